//! Little-endian values, written to bytes or straight into a hash, and read back with checks.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use crate::error::{Error, ErrorKind, Result};
use crate::hash::Mixer;
use crate::map::{Map, Shape, Spot};
use crate::point::Point;

/// A column that is nothing but bytes, or 32-bit words.
#[derive(Clone, Copy)]
pub(crate) enum Plain<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u32]),
    /// The bits of floats. A word among them that is no float must not use its top bit.
    Floats(&'a [u32]),
}

pub(crate) trait Sink: Sized {
    fn bytes(&mut self, bytes: &[u8]);

    fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    fn u64(&mut self, value: u64) {
        self.bytes(&value.to_le_bytes());
    }

    fn u8(&mut self, value: u8) {
        self.bytes(&[value]);
    }

    /// The sign of a zero can differ between platforms, and never matters.
    #[inline(always)]
    fn f32(&mut self, value: f32) {
        self.u32((value + 0.0).to_bits());
    }

    #[inline(always)]
    fn pair(&mut self, [x, y]: [f32; 2]) {
        self.u64(u64::from((y + 0.0).to_bits()) << 32 | u64::from((x + 0.0).to_bits()));
    }

    /// A whole column, without its length.
    fn words(&mut self, words: &[u32]) {
        let (pairs, rest) = words.as_chunks();
        pairs.iter().for_each(|&[low, high]| self.u64(u64::from(high) << 32 | u64::from(low)));
        rest.iter().for_each(|&word| self.u32(word));
    }

    /// For each number below `count`, whether a set holds it. It holds no others.
    fn flags(&mut self, set: &FixedBitSet, count: usize) {
        (0..count).for_each(|number| self.u8(set[number].into()));
    }

    /// Says whether it has taken a plain column in one go. If not, it wants the values one by one.
    fn take_whole(&mut self, _column: Plain) -> bool {
        false
    }

    /// Values in turn, without their number.
    fn each<T>(&mut self, values: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        values.into_iter().for_each(|value| write(self, value));
    }

    #[inline(always)]
    fn option<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.u8(value.is_some().into());
        if let Some(value) = value {
            write(self, value);
        }
    }

    fn list<T>(
        &mut self,
        values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        write: impl FnMut(&mut Self, T),
    ) {
        let values = values.into_iter();
        self.u32(values.len() as u32);
        self.each(values, write);
    }

    fn point(&mut self, point: Point) {
        self.pair(point.at.into());
        self.option(point.height, Self::f32);
    }

    fn shape(&mut self, shape: Shape) {
        self.pair(shape.centre());
        self.option(shape.radius(), Self::f32);
        if shape.radius().is_none() {
            self.pair(shape.size());
            self.f32(shape.degrees());
        }
    }

    #[inline(always)]
    fn spot(&mut self, map: &Map, spot: Spot) {
        self.pair(spot.at.into());
        self.u32(map.layer_of(spot.node) as u32);
    }
}

impl Sink for Vec<u8> {
    fn bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

impl Sink for Mixer {
    fn bytes(&mut self, bytes: &[u8]) {
        std::hash::Hasher::write(self, bytes);
    }

    #[inline]
    fn u8(&mut self, value: u8) {
        self.word(value.into());
    }

    #[inline]
    fn u32(&mut self, value: u32) {
        self.word(value.into());
    }

    #[inline]
    fn u64(&mut self, value: u64) {
        self.word(value);
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::SnapshotDamaged, format!("the snapshot is damaged: {cause}"))
}

/// Errors give the cause alone. The caller adds the place.
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
}

pub(super) fn ensure(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(fault)) }
}

impl Reader<'_> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| Error::invalid("its contents end early"))?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// A `u16`, which takes four bytes.
    pub fn small(&mut self) -> Result<u16> {
        self.u32()?.try_into().map_err(|_| Error::invalid("a number is too large"))
    }

    pub fn skip(&mut self, bytes: usize) -> Result<()> {
        self.rest = self.rest.get(bytes..).ok_or_else(|| Error::invalid("its contents end early"))?;
        Ok(())
    }

    pub fn bool(&mut self) -> Result<bool> {
        self.choice(&[false, true])
    }

    /// The option that a byte numbers.
    pub fn choice<T: Copy>(&mut self, options: &[T]) -> Result<T> {
        options.get(usize::from(self.u8()?)).copied().ok_or_else(|| Error::invalid("a tag is unknown"))
    }

    pub fn f32(&mut self) -> Result<f32> {
        let value = f32::from_bits(self.u32()?);
        ensure(value.is_finite(), "a number is not finite").map(|()| value)
    }

    /// A vector that is no longer than `most`, but for rounding.
    pub fn vector(&mut self, most: f32) -> Result<Vec2> {
        let vector = Vec2::new(self.f32()?, self.f32()?);
        ensure(vector.length() <= most * 1.001, "a vector is too long").map(|()| vector)
    }

    pub fn option<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.bool()?.then(|| read(self)).transpose()
    }

    /// Grows as it reads, so a false length allocates nothing.
    pub fn list<T>(&mut self, most: usize, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let length = self.u32()? as usize;
        ensure(length <= most.min(self.rest.len()), "a list is longer than it can be")?;
        (0..length).map(|_| read(self)).collect()
    }

    pub fn point(&mut self) -> Result<Point> {
        let point = Point { at: Vec2::new(self.f32()?, self.f32()?), height: self.option(Self::f32)? };
        point.check("a point").map(|()| point)
    }

    pub fn spot(&mut self, map: &Map) -> Result<Spot> {
        let (at, layer) = (Vec2::new(self.f32()?, self.f32()?), self.u32()? as usize);
        let cell = crate::geometry::cell_of(at);
        ensure(map.layer_area(layer).is_some_and(|area| area.contains(cell)), "a place is off its layer")?;
        Ok(Spot { at, node: map.node_on(layer, cell) })
    }
}
