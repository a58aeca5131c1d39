//! Which unit of a run is in which lane, and so how its columns come into lanes and back.

use crate::simd::{Floats, Line, MOST_LANES, Mask, Simd, Vectors, Words, for_lanes, lanes, lines_of};

/// The places of some units in their run, with the last one again in the lanes that are left over.
pub(super) type Indices = [usize; MOST_LANES];

pub(super) struct Seats<S: Simd> {
    pub simd: S,
    pub indices: Indices,
    /// The number of lanes that hold a unit of their own.
    count: usize,
    /// Whether the units fill the lanes and follow each other in their run, as most do.
    is_unbroken: bool,
}

impl<S: Simd> Seats<S> {
    /// There must be at least one of the rising `places`, and no more than lanes.
    #[inline(always)]
    pub fn new(simd: S, places: &[u16]) -> Self {
        let (count, first, last) = (places.len(), usize::from(places[0]), usize::from(places[places.len() - 1]));
        let is_unbroken = count == lanes::<S>() && last - first == count - 1;
        let indices = match is_unbroken {
            true => for_lanes::<S, _>(|lane| first + lane),
            false => for_lanes::<S, _>(|lane| places[lane.min(count - 1)].into()),
        };
        Self { simd, indices, count, is_unbroken }
    }

    /// The lanes that hold a unit of their own.
    #[inline(always)]
    pub fn used(&self) -> Mask<S> {
        Mask::first(self.simd, self.count)
    }

    /// In a run that begins at row `first`.
    #[inline(always)]
    pub fn rows(&self, first: usize) -> Words<S> {
        Words::load(self.simd, &for_lanes::<S, _>(|lane| (first + self.indices[lane]) as u32))
    }

    #[inline(always)]
    pub fn read(&self, column: &[u32]) -> Words<S> {
        match self.is_unbroken {
            true => Words::load(self.simd, &column[self.indices[0]..]),
            false => Words::load(self.simd, &self.picked(column)),
        }
    }

    #[inline(always)]
    pub fn read_pairs(&self, column: &[[f32; 2]]) -> Vectors<S> {
        match self.is_unbroken {
            true => Vectors::load_pairs(self.simd, &column[self.indices[0]..]),
            false => Vectors::load_pairs(self.simd, &self.picked(column)),
        }
    }

    #[inline(always)]
    pub fn write(&self, values: Words<S>, column: &mut [u32]) {
        self.put(&values.to_line(), column);
    }

    #[inline(always)]
    pub fn write_pairs(&self, vectors: Vectors<S>, column: &mut [[f32; 2]]) {
        let mut pairs = [[0.0; 2]; MOST_LANES];
        vectors.store_pairs(&mut pairs);
        self.put(&pairs, column);
    }

    /// Writes a line for each unit, from a vector for each of its words.
    #[inline(always)]
    pub fn write_lines(&self, words: [Floats<S>; MOST_LANES], column: &mut [Line]) {
        let mut lines = [[0.0; MOST_LANES]; MOST_LANES];
        lines_of(words, &mut lines);
        // The last unit's own lane overwrites those that are left over.
        for lane in (0..lanes::<S>()).rev() {
            column[self.indices[lane]] = lines[lane];
        }
    }

    #[inline(always)]
    fn picked<T: Copy + Default>(&self, column: &[T]) -> [T; MOST_LANES] {
        for_lanes::<S, _>(|lane| column[self.indices[lane]])
    }

    #[inline(always)]
    fn put<T: Copy>(&self, values: &[T; MOST_LANES], column: &mut [T]) {
        match self.is_unbroken {
            true => column[self.indices[0]..][..lanes::<S>()].copy_from_slice(&values[..lanes::<S>()]),
            false => {
                self.indices.iter().zip(values).take(self.count).for_each(|(&index, &value)| column[index] = value)
            }
        }
    }
}
