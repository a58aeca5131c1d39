//! Values that are stored field by field, so that one list of fields serves writing and reading.

use std::collections::VecDeque;

use glam::Vec2;

use super::codec::{Plain, Reader, Sink};
use crate::error::Result;
use crate::geometry::Area;
use crate::limits::MAX_COORDINATE;
use crate::map::{ClassId, Map, ObstacleId, Spot};
use crate::point::Point;
use crate::sim::{OrderId, UnitId};

pub(super) trait Stored: Sized {
    fn write(&self, out: &mut impl Sink, map: &Map);
    fn read(input: &mut Reader, map: &Map) -> Result<Self>;

    fn as_plain(_values: &[Self]) -> Option<Plain<'_>> {
        None
    }

    /// A whole column, without its length.
    #[inline(always)]
    fn write_all(values: &[Self], out: &mut impl Sink, map: &Map) {
        if !Self::as_plain(values).is_some_and(|column| out.take_whole(column)) {
            out.each(
                values,
                #[inline(always)]
                |out, value| value.write(out, map),
            );
        }
    }
}

macro_rules! plain {
    ($kind:ident) => {
        fn as_plain(values: &[Self]) -> Option<crate::snapshot::codec::Plain<'_>> {
            Some(crate::snapshot::codec::Plain::$kind(bytemuck::cast_slice(values)))
        }
    };
}

/// Stores a struct as the listed fields, which must be all of them. Those after `but` are left out, and read as given.
/// `as` names the kind of [`Plain`] column that it makes, if any.
macro_rules! stored_struct {
    ($name:ident $(as $plain:ident)? { $($field:ident),* $(,)? } $(but { $($other:ident: $value:expr),* })?) => {
        impl Stored for $name {
            $(crate::snapshot::stored::plain!($plain);)?

            #[inline(always)]
            fn write(&self, out: &mut impl Sink, map: &Map) {
                let Self { $($field,)* $($($other: _,)*)? } = self;
                $($field.write(out, map);)*
            }

            fn read(input: &mut Reader, map: &Map) -> Result<Self> {
                Ok(Self { $($field: Stored::read(input, map)?,)* $($($other: $value,)*)? })
            }
        }
    };
}

/// Stores an enum as a tag, and the variant's value if it has one. A released tag never changes.
macro_rules! stored_enum {
    ($name:ident $(as $plain:ident)? { $($tag:literal => $variant:ident $(($value:ident))?),* $(,)? }) => {
        impl Stored for $name {
            $(crate::snapshot::stored::plain!($plain);)?

            #[inline(always)]
            fn write(&self, out: &mut impl Sink, _map: &Map) {
                match self {
                    $(Self::$variant $(($value))? => {
                        out.u8($tag);
                        $($value.write(out, _map);)?
                    })*
                }
            }

            fn read(input: &mut Reader, _map: &Map) -> Result<Self> {
                match input.u8()? {
                    $($tag => {
                        $(let $value = Stored::read(input, _map)?;)?
                        Ok(Self::$variant $(($value))?)
                    })*
                    _ => Err(crate::error::Error::invalid("a tag is unknown")),
                }
            }
        }
    };
}

pub(super) use {plain, stored_enum, stored_struct};

/// Stores a type by two closures.
macro_rules! stored_by {
    ($($name:ty $(as $plain:ident)?: |$out:ident, $value:ident| $write:expr, |$input:ident| $read:expr;)*) => {$(
        impl Stored for $name {
            $(plain!($plain);)?

            #[inline(always)]
            fn write(&self, $out: &mut impl Sink, _: &Map) {
                let $value = *self;
                $write;
            }

            fn read($input: &mut Reader, _: &Map) -> Result<Self> {
                $read
            }
        }
    )*};
}

stored_by! {
    bool: |out, value| out.u8(value.into()), |input| input.bool();
    u8 as Bytes: |out, value| out.u8(value), |input| input.u8();
    i8: |out, value| out.u8(value.cast_unsigned()), |input| input.u8().map(u8::cast_signed);
    u16: |out, value| out.u32(value.into()), |input| input.small();
    i32: |out, value| out.u32(value.cast_unsigned()), |input| input.u32().map(u32::cast_signed);
    u32 as Words: |out, value| out.u32(value), |input| input.u32();
    u64: |out, value| out.u64(value), |input| input.u64();
    f32 as Floats: |out, value| out.f32(value), |input| input.f32();
    Vec2 as Floats: |out, value| out.pair(value.into()), |input| input.vector(2.0 * MAX_COORDINATE);
    Point: |out, value| out.point(value), |input| input.point();
    UnitId as Words: |out, value| out.u64(value.to_bits()), |input| input.u64().map(UnitId::from_bits);
    ClassId as Words: |out, value| out.u64(value.to_bits()), |input| input.u64().map(ClassId::from_bits);
    ObstacleId: |out, value| out.u64(value.to_bits()), |input| input.u64().map(ObstacleId::from_bits);
    OrderId: |out, value| out.u64(value.to_bits()), |input| input.u64().map(OrderId::from_bits);
}

impl Stored for Spot {
    #[inline(always)]
    fn write(&self, out: &mut impl Sink, map: &Map) {
        out.spot(map, *self);
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        input.spot(map)
    }
}

impl Stored for Area {
    fn write(&self, out: &mut impl Sink, _: &Map) {
        out.words(&self.to_rect());
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        map.checked_area(Stored::read(input, map)?)
    }
}

impl<T: Stored> Stored for Option<T> {
    #[inline(always)]
    fn write(&self, out: &mut impl Sink, map: &Map) {
        out.option(
            self.as_ref(),
            #[inline(always)]
            |out, value| value.write(out, map),
        );
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        input.option(|input| T::read(input, map))
    }
}

impl<T: Stored> Stored for Box<T> {
    #[inline(always)]
    fn write(&self, out: &mut impl Sink, map: &Map) {
        // As an item of its own, so that a digest can stay in registers in a column of which few have a box.
        out.each([&**self], |out, value| value.write(out, map));
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        T::read(input, map).map(Box::new)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut impl Sink, map: &Map) {
        out.u32(self.len() as u32);
        T::write_all(self, out, map);
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        input.list(usize::MAX, |input| T::read(input, map))
    }
}

impl<T: Stored> Stored for VecDeque<T> {
    fn write(&self, out: &mut impl Sink, map: &Map) {
        out.list(self, |out, value| value.write(out, map));
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        Vec::read(input, map).map(Self::from)
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn as_plain(values: &[Self]) -> Option<Plain<'_>> {
        T::as_plain(values.as_flattened())
    }

    fn write(&self, out: &mut impl Sink, map: &Map) {
        self.iter().for_each(|value| value.write(out, map));
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        let mut values = [T::default(); N];
        values.iter_mut().try_for_each(|value| T::read(input, map).map(|read| *value = read)).map(|()| values)
    }
}
