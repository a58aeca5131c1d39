//! What calls give back.

use warpath::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId, OrderId, UnitId};

use crate::array::{Column, Packed};
use crate::input::Bytes;
use crate::{Array, Type, Value};

/// In a column of ids, stands for none.
pub(crate) const NO_ID: u64 = u64::MAX;

pub(crate) trait Output<'a> {
    fn kind() -> Type;

    fn into_value(self) -> Value<'a>;
}

macro_rules! outputs {
    ($($($rust:ty),*: $typescript:literal, $python:literal, |$value:pat_param| $made:expr;)*) => {$($(
        impl<'a> Output<'a> for $rust {
            fn kind() -> Type {
                Type::Spelt($typescript, $python)
            }

            fn into_value(self) -> Value<'a> {
                let $value = self;
                $made
            }
        }
    )*)*};
}

outputs! {
    (): "void", "None", |()| Value::Nothing;
    bool: "boolean", "bool", |truth| Value::Bool(truth);
    f32: "number", "float", |number| Value::Number(number.into());
    i32, u32, usize: "number", "int", |count| Value::Count(count as i64);
    u64: "bigint", "int", |number| Value::Id(number);
    UnitId, ClassId, ObstacleId, BridgeId, LinkId, AvoidanceId, OrderId: "bigint", "int", |id| Value::Id(id.to_bits());
    &'static str: "string", "str", |text| Value::Text(text.into());
    String: "string", "str", |text| Value::Text(text.into());
    Bytes: "Uint8Array", "bytes", |bytes| Value::Bytes(bytes.0);
    [f32; 2]: "Pair", "tuple[float, float]", |pair| tuple(pair);
    [u32; 2]: "Pair", "tuple[int, int]", |pair| tuple(pair);
    [f32; 3]: "Place", "tuple[float, float, float]", |place| tuple(place);
    [u32; 4]: "Area", "tuple[int, int, int, int]", |area| tuple(area);
}

fn tuple<'a>(values: impl IntoIterator<Item = impl Output<'a>>) -> Value<'a> {
    Value::Tuple(values.into_iter().map(Output::into_value).collect())
}

/// A number of ticks, which may pass 32 bits but is no `bigint`.
pub(crate) struct Count(pub u64);

outputs! {
    Count: "number", "int", |count| Value::Count(count.0 as i64);
}

impl<'a, T: Output<'a>> Output<'a> for Option<T> {
    fn kind() -> Type {
        T::kind().optional()
    }

    fn into_value(self) -> Value<'a> {
        self.map_or(Value::Nothing, T::into_value)
    }
}

impl<'a, T: Output<'a>> Output<'a> for Vec<T> {
    fn kind() -> Type {
        Type::List(Box::new(T::kind()))
    }

    fn into_value(self) -> Value<'a> {
        Value::List(self.into_iter().map(T::into_value).collect())
    }
}

impl<'a, T: Packed> Output<'a> for Column<T> {
    fn kind() -> Type {
        Type::Array(T::ELEMENT)
    }

    fn into_value(self) -> Value<'a> {
        Value::Array(Array::of::<T>(self))
    }
}

impl<'a, T: Packed> Output<'a> for &'a [T] {
    fn kind() -> Type {
        Type::Array(T::ELEMENT)
    }

    fn into_value(self) -> Value<'a> {
        let mut array = Array::of::<T>(bytemuck::cast_slice::<T, u8>(self));
        array.is_lent = true;
        Value::Array(array)
    }
}

/// A column that is cut into rows of a width.
pub(crate) struct Table<T>(pub Column<T>, pub usize);

impl<'a, T: Packed> Output<'a> for Table<T> {
    fn kind() -> Type {
        Type::Array(T::ELEMENT)
    }

    fn into_value(self) -> Value<'a> {
        Value::Array(Array::new(T::ELEMENT, Some(self.1), self.0))
    }
}

/// Implements `Output` for a value that becomes an object or a dictionary: each key, its type, and its value.
macro_rules! record {
    ($(
        $(#[doc = $doc:literal])*
        $title:literal = |$whole:pat_param, $rust:ty| { $($(#[doc = $key_doc:literal])* $key:ident: $kind:ty = $made:expr,)* }
    )*) => {$(
        impl<'a> $crate::output::Output<'a> for $rust {
            fn kind() -> $crate::Type {
                let fields = vec![$($crate::Field {
                    name: stringify!($key),
                    doc: concat!($($key_doc),*),
                    kind: <$kind as $crate::output::Output>::kind(),
                }),*];
                $crate::Type::Record { name: $title, doc: concat!($($doc),*), fields, is_argument: false, one_of: &[] }
            }

            fn into_value(self) -> $crate::Value<'a> {
                let $whole = self;
                $crate::Value::Record(vec![$((stringify!($key), <$kind as $crate::output::Output>::into_value($made))),*])
            }
        }
    )*};
}
pub(crate) use record;

/// An enum that scripts see as a word, or in a column as that word's index.
pub(crate) trait Choice: Copy {
    const WORDS: &[&str];

    /// `u8::MAX` for a variant that is not listed.
    fn code(self) -> u8;
}

macro_rules! choice {
    ($($title:literal = $rust:ty { $($variant:pat => $word:literal,)* })*) => {$(
        impl $crate::output::Choice for $rust {
            const WORDS: &[&str] = &[$($word),*];

            fn code(self) -> u8 {
                [$(matches!(self, $variant)),*].iter().position(|&is| is).map_or(u8::MAX, |code| code as u8)
            }
        }

        impl<'a> $crate::output::Output<'a> for $rust {
            fn kind() -> $crate::Type {
                $crate::Type::Choice { name: $title, words: vec![$($word),*] }
            }

            fn into_value(self) -> $crate::Value<'a> {
                use $crate::output::Choice;
                Self::WORDS.get(usize::from(self.code())).copied().into_value()
            }
        }
    )*};
}
pub(crate) use choice;

/// All words of a choice, in the order of their codes.
pub(crate) struct Words<T>(std::marker::PhantomData<T>);

pub(crate) fn words<T>() -> Words<T> {
    Words(std::marker::PhantomData)
}

impl<'a, T: Choice + Output<'a>> Output<'a> for Words<T> {
    fn kind() -> Type {
        Vec::<T>::kind()
    }

    fn into_value(self) -> Value<'a> {
        T::WORDS.to_vec().into_value()
    }
}
