//! Structs that begin with their size, so that a later release can add fields and old programs still run.
//! A new field must begin at or past the present size, not in the padding before it.

use crate::pointers::{List, Out, Ref, null};
use crate::status::{Failure, Outcome};

/// # Safety
/// The type is `repr(C)`, and its first field is its size as a `u32`.
pub unsafe trait Growable: Copy {
    const NAME: &str;
    const DEFAULT: Self;

    /// The fields past a smaller size keep their defaults.
    fn read(value: &Ref<Self>) -> Outcome<Self> {
        // SAFETY: the caller promises null, or a struct of the size that it begins with.
        unsafe { read_at(value.raw()) }
    }

    /// # Safety
    /// `count` is the length that the caller gave for this list.
    unsafe fn read_list(list: &List<Self>, count: usize) -> impl Iterator<Item = Outcome<Self>> {
        let mut next = list.raw();
        (0..count).map(move |_| {
            // SAFETY: the caller promises `count` structs, each as long as it says.
            let (value, size) = unsafe { (read_at(next)?, next.cast::<u32>().read()) };
            next = next.wrapping_byte_add(size as usize);
            Ok(value)
        })
    }

    /// Writes the first `size` bytes, and records that size in them.
    ///
    /// # Safety
    /// `size` is the one that the caller gave for this struct.
    unsafe fn write(self, out: Out<Self>, size: usize) -> Outcome {
        if out.raw().is_null() {
            return Err(null(Self::NAME));
        }
        check_size::<Self>(size)?;
        // SAFETY: the caller promises room for `size` bytes, which is at least a `u32` and at most all of `self`.
        unsafe {
            out.raw().cast::<u8>().copy_from_nonoverlapping((&raw const self).cast(), size);
            out.raw().cast::<u32>().write(size as u32);
        }
        Ok(())
    }
}

/// # Safety
/// `start` is null, or points to as many valid bytes as its first `u32` says.
unsafe fn read_at<T: Growable>(start: *const T) -> Outcome<T> {
    if start.is_null() {
        return Err(null(T::NAME));
    }
    // SAFETY: every version of the struct begins with its size.
    let size = unsafe { start.cast::<u32>().read() } as usize;
    check_size::<T>(size)?;
    let mut value = T::DEFAULT;
    // SAFETY: both have at least `size` bytes, which end between two fields.
    unsafe { (&raw mut value).cast::<u8>().copy_from_nonoverlapping(start.cast(), size) };
    Ok(value)
}

fn check_size<T: Growable>(size: usize) -> Outcome {
    let (name, known) = (T::NAME, size_of::<T>());
    if size > 0 && size <= known && size.is_multiple_of(align_of::<T>()) {
        return Ok(());
    }
    Err(Failure::invalid(format!(
        "`{name}` has the size {size}, where this library knows {known}: it was not initialised, or the header is newer"
    )))
}

/// Defines a growable struct, with each field's default after `=`. If it `builds` one of the library's values, `refine`
/// passes each field that differs from its default to the method after `=>`. The generator reads this form, with one
/// line for a field, and gives C# the same methods.
macro_rules! growable {
    (
        $(#[$doc:meta])*
        pub struct $name:ident as $label:literal builds $built:ty {
            $($(#[$field_doc:meta])* pub $field:ident: $kind:ty = $default:expr $(=> $method:ident)?,)*
        }
    ) => {
        growable! { $(#[$doc])* pub struct $name as $label { $($(#[$field_doc])* pub $field: $kind = $default,)* } }

        impl $name {
            fn refine(&self, mut built: $built) -> $built {
                $($(if self.$field != Self::DEFAULT.$field {
                    built = built.$method(self.$field);
                })?)*
                built
            }
        }
    };
    (
        $(#[$doc:meta])*
        pub struct $name:ident as $label:literal {
            $($(#[$field_doc:meta])* pub $field:ident: $kind:ty = $default:expr,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name {
            pub size: u32,
            $($(#[$field_doc])* pub $field: $kind,)*
        }

        // SAFETY: it is `repr(C)`, and begins with its size.
        unsafe impl Growable for $name {
            const NAME: &str = $label;
            const DEFAULT: Self = Self { size: 0, $($field: $default,)* };
        }
    };
}
pub(crate) use growable;
