//! The pointers that a caller passes. Only the caller makes them, and `warpath.h` has it promise that each is null or
//! valid for the whole call. The generator writes them as plain pointers.

use crate::status::{Failure, Outcome, Status};

/// `const T *`, to one value.
#[repr(transparent)]
pub struct Ref<T>(*const T);

/// `T *`, to one value that nothing else uses during the call.
#[repr(transparent)]
pub struct Mut<T>(*mut T);

/// `T *`, to room for one value.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// `const T *`, to as many values as another argument says.
#[repr(transparent)]
pub struct List<T>(*const T);

/// `T *`, to room for as many values as another argument says.
#[repr(transparent)]
pub struct Buffer<T>(*mut T);

pub fn null(name: &str) -> Failure {
    Failure::new(Status::NullPointer, format!("`{name}` is null"))
}

impl<T> Ref<T> {
    pub fn get(&self, name: &str) -> Outcome<&T> {
        // SAFETY: the caller promises a valid value, or null.
        unsafe { self.0.as_ref() }.ok_or_else(|| null(name))
    }

    pub fn raw(&self) -> *const T {
        self.0
    }
}

impl<T> Mut<T> {
    pub fn get(&mut self, name: &str) -> Outcome<&mut T> {
        // SAFETY: the caller promises a valid value that nothing else uses, or null.
        unsafe { self.0.as_mut() }.ok_or_else(|| null(name))
    }

    pub fn is(&self, other: &Ref<T>) -> bool {
        std::ptr::eq(self.0, other.0)
    }

    /// Takes a handle back.
    ///
    /// # Safety
    /// It is null, or came from [`handle`] and is not used again.
    pub unsafe fn take(self) -> Option<Box<T>> {
        // SAFETY: `handle` made it with `Box::into_raw`.
        (!self.0.is_null()).then(|| unsafe { Box::from_raw(self.0) })
    }
}

/// Hands a value over to the caller.
pub fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

impl<T> Out<T> {
    /// Writes what `make` gives. A null is refused before `make` can change anything.
    pub fn fill(self, name: &str, make: impl FnOnce() -> Outcome<T>) -> Outcome {
        if self.0.is_null() {
            return Err(null(name));
        }
        self.offer(make()?);
        Ok(())
    }

    /// Writes a value, unless the caller passed null because it has no use for it.
    pub fn offer(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: the caller promises room for a value.
            unsafe { self.0.write(value) }
        }
    }

    pub fn raw(&self) -> *mut T {
        self.0
    }
}

impl<T> List<T> {
    /// # Safety
    /// `count` is the length that the caller gave for this list.
    pub unsafe fn get(&self, name: &str, count: usize) -> Outcome<&[T]> {
        // SAFETY: the caller promises `count` valid values for the whole call.
        unsafe { slice(name, self.0, count) }
    }

    /// A copy in the library's own type. The list may be a column of the world that the call changes.
    ///
    /// # Safety
    /// `count` is the length that the caller gave for this list.
    pub unsafe fn copy<U>(&self, name: &str, count: usize) -> Outcome<Vec<U>>
    where
        T: Copy + Into<U>,
    {
        // SAFETY: the caller of this function promises it.
        Ok(unsafe { self.get(name, count) }?.iter().map(|&value| value.into()).collect())
    }

    pub fn raw(&self) -> *const T {
        self.0
    }
}

/// # Safety
/// `start` is null, or points to `count` values that stay valid while the slice is used.
pub unsafe fn slice<'a, T>(name: &str, start: *const T, count: usize) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if start.is_null() {
        return Err(null(name));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format!("`{name}` cannot have {count} entries")));
    }
    // SAFETY: it is not null, and the rest is promised.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// A buffer whose capacity is known.
pub struct Room<T> {
    start: *mut T,
    capacity: usize,
}

impl<T> Buffer<T> {
    /// The same as `room`, where null means that the caller has no use for the values.
    ///
    /// # Safety
    /// `capacity` is the one that the caller gave for this buffer.
    pub unsafe fn optional(self, capacity: usize) -> Room<T> {
        Room { start: self.0, capacity: if self.0.is_null() { 0 } else { capacity } }
    }

    /// # Safety
    /// `capacity` is the one that the caller gave for this buffer.
    pub unsafe fn room(self, name: &str, capacity: usize) -> Outcome<Room<T>> {
        if self.0.is_null() && capacity > 0 {
            return Err(null(name));
        }
        Ok(Room { start: self.0, capacity })
    }
}

impl<T> Room<T> {
    /// Writes the values that fit, and counts them all.
    pub fn write(self, values: impl IntoIterator<Item = impl Into<T>>) -> usize {
        values.into_iter().fold(0, |index, value| {
            if index < self.capacity {
                // SAFETY: the caller promises room for `capacity` values.
                unsafe { self.start.add(index).write(value.into()) }
            }
            index + 1
        })
    }
}
