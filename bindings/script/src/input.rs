//! Reads what a script passes. Nothing is coerced, and an error names the argument or key.

use std::fmt;

use warpath::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId, OrderId, Point, Target, UnitId};

use crate::object::Fields;
use crate::{Array, Failure, Field, Language, Result, Type, Value};

/// An argument, or a key within one.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub language: Language,
    pub parent: Option<&'a Name<'a>>,
    pub key: &'a str,
}

impl<'a> Name<'a> {
    pub fn child(&'a self, key: &'a str) -> Self {
        Self { parent: Some(self), key, ..*self }
    }

    pub fn must_be(&self, what: &str) -> Failure {
        Failure::invalid(format!("`{self}` must be {what}"))
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(parent) = self.parent {
            write!(f, "{parent}.")?;
        }
        f.write_str(&self.language.name(self.key))
    }
}

pub(crate) trait Input: Sized {
    fn kind() -> Type;

    fn read(value: &Value, name: &Name) -> Result<Self>;

    fn list_kind() -> Type {
        Type::Sequence(Box::new(Self::kind()))
    }

    /// A list of these.
    fn read_array(array: &Array, name: &Name) -> Result<Vec<Self>> {
        let mut list = Vec::with_capacity(array.values().len());
        for value in array.values() {
            list.push(Self::read(&value, name)?);
        }
        Ok(list)
    }

    /// The keys that it takes up as a part of an object.
    fn fields(name: &'static str, doc: &'static str) -> Vec<Field> {
        vec![Field { name, doc, kind: Self::kind() }]
    }

    fn take(fields: &mut Fields, key: &'static str) -> Result<Self> {
        fields.take(key)
    }
}

/// Implements `Input` by the types of one and of a list, what it must be, and a pattern for each form that it has.
macro_rules! inputs {
    ($($rust:ty: $one:expr, $many:expr, $what:literal, $($form:pat $(if $test:expr)? => $made:expr),*;)*) => {$(
        impl Input for $rust {
            fn kind() -> Type {
                $one
            }

            fn list_kind() -> Type {
                $many
            }

            #[inline]
            fn read(value: &Value, name: &Name) -> Result<Self> {
                match *value {
                    $($form $(if $test)? => Ok($made),)*
                    _ => Err(name.must_be($what)),
                }
            }
        }
    )*};
}

const NUMBERS: Type = Type::Spelt("Numbers", "ArrayLike");

inputs! {
    f32: Type::Spelt("number", "float"), NUMBERS, "a number",
        Value::Number(number) => number as f32,
        Value::Id(number) => number as f32;
    u32: Type::Spelt("number", "SupportsIndex"), NUMBERS, "a whole number from 0",
        Value::Number(number) if f64::from(number as u32) == number => number as u32,
        Value::Id(number) if number <= u32::MAX.into() => number as u32;
    i32: Type::Spelt("number", "SupportsIndex"), NUMBERS, "a whole number",
        Value::Number(number) if f64::from(number as i32) == number => number as i32,
        Value::Id(number) if number <= i32::MAX as u64 => number as i32;
    u64: Type::Spelt("bigint", "SupportsIndex"), NUMBERS, "an integer of 64 bits",
        Value::Id(number) => number;
    bool: Type::Spelt("boolean", "bool"), NUMBERS, "true or false",
        Value::Bool(truth) => truth;
}

macro_rules! ids {
    ($($id:ty),*) => {
        inputs! {$(
            $id: Type::Spelt("bigint", "SupportsIndex"), Type::Spelt("Ids", "Ids"), "an id",
                Value::Id(bits) => Self::from_bits(bits);
        )*}
    };
}
ids!(UnitId, ClassId, ObstacleId, BridgeId, LinkId, AvoidanceId, OrderId);

/// A snapshot, a recording, or commands.
pub(crate) struct Bytes(pub Vec<u8>);

impl Input for Bytes {
    fn kind() -> Type {
        Type::Spelt("Uint8Array", "bytes")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        match value {
            Value::Array(array) if array.element.size() == 1 => Ok(Self(array.bytes().to_vec())),
            _ => Err(name.must_be("bytes")),
        }
    }
}

impl<T: Input> Input for Option<T> {
    fn kind() -> Type {
        T::kind().optional()
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        if matches!(value, Value::Nothing) { Ok(None) } else { T::read(value, name).map(Some) }
    }
}

impl<T: Input> Input for Vec<T> {
    fn kind() -> Type {
        T::list_kind()
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        match value {
            Value::List(values) => values.iter().map(|value| T::read(value, name)).collect(),
            Value::Array(array) => T::read_array(array, name),
            _ => Err(name.must_be("an array")),
        }
    }
}

fn exactly<T: Input, const N: usize>(value: &Value, name: &Name) -> Result<[T; N]> {
    Vec::read(value, name)?.try_into().map_err(|_| name.must_be(&format!("{N} numbers")))
}

/// The rows of an array. A flat one is cut into rows of `width`.
fn rows<T>(array: &Array, width: usize, name: &Name, what: &str, make: impl Fn(&[f32]) -> Option<T>) -> Result<Vec<T>> {
    let numbers = f32::read_array(array, name)?;
    let rows = numbers.chunks(array.width.unwrap_or(width).max(1)).map(make);
    rows.collect::<Option<_>>().ok_or_else(|| name.must_be(what))
}

impl Input for [f32; 2] {
    fn kind() -> Type {
        Type::Spelt("Pair | Floats", "Point")
    }

    fn list_kind() -> Type {
        Type::Spelt("readonly Pair[] | Floats", "ArrayLike")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        exactly(value, name)
    }

    fn read_array(array: &Array, name: &Name) -> Result<Vec<Self>> {
        rows(array, 2, name, "pairs of numbers", |row| row.try_into().ok())
    }
}

macro_rules! areas {
    ($($number:ty),*) => {$(
        impl Input for [$number; 4] {
            fn kind() -> Type {
                Type::Spelt("Area", "Area")
            }

            fn read(value: &Value, name: &Name) -> Result<Self> {
                exactly(value, name)
            }
        }
    )*};
}
areas!(f32, u32);

impl Input for [f32; 3] {
    fn kind() -> Type {
        Type::Spelt("Readonly<Place> | Floats", "Point")
    }

    fn list_kind() -> Type {
        Type::Spelt("ReadonlyArray<Readonly<Place>> | Floats", "ArrayLike")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        exactly(value, name)
    }

    fn read_array(array: &Array, name: &Name) -> Result<Vec<Self>> {
        rows(array, 3, name, "rows of x, y and height", |row| row.try_into().ok())
    }
}

fn point(numbers: &[f32]) -> Option<Point> {
    match *numbers {
        [x, y] => Some([x, y].into()),
        [x, y, height] => Some(Point::at_height([x, y], height)),
        _ => None,
    }
}

impl Input for Point {
    fn kind() -> Type {
        Type::Spelt("Point", "Point")
    }

    fn list_kind() -> Type {
        Type::Spelt("Points", "ArrayLike")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        point(&Vec::read(value, name)?).ok_or_else(|| name.must_be("[x, y] or [x, y, height]"))
    }

    fn read_array(array: &Array, name: &Name) -> Result<Vec<Self>> {
        rows(array, 2, name, "rows of x and y, or of x, y and height", point)
    }
}

impl Input for Target {
    fn kind() -> Type {
        Type::Spelt("Target", "Target")
    }

    fn list_kind() -> Type {
        Type::Spelt("readonly Target[] | Floats | BigUint64Array", "Sequence[Target] | NDArray[Any]")
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        match value {
            Value::Id(_) => Input::read(value, name).map(Self::Obstacle),
            _ => Input::read(value, name).map(Self::Point),
        }
    }

    fn read_array(array: &Array, name: &Name) -> Result<Vec<Self>> {
        Ok(match (array.values().next(), array.width) {
            (Some(Value::Id(_)), None) => ObstacleId::read_array(array, name)?.into_iter().map(Self::from).collect(),
            _ => Point::read_array(array, name)?.into_iter().map(Self::from).collect(),
        })
    }
}

/// A value for every cell, row by row from the north.
pub(crate) struct Grid<T> {
    pub cells: Vec<T>,
    /// The length of a row, if the array says.
    pub width: Option<usize>,
}

impl<T: Input> Input for Grid<T> {
    fn kind() -> Type {
        NUMBERS
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        let width = if let Value::Array(array) = value { array.width } else { None };
        Ok(Self { cells: Vec::read(value, name)?, width })
    }
}

/// In a grid, true or any number but 0.
pub(crate) struct Flag(pub bool);

inputs! {
    Flag: NUMBERS, NUMBERS, "numbers, or true and false",
        Value::Bool(truth) => Self(truth),
        Value::Number(number) => Self(number != 0.0),
        Value::Id(number) => Self(number != 0);
}
