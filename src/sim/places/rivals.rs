//! The standing units and the claimed stands that one search for a stand has to keep off.

use glam::Vec2;

use crate::geometry::{Area, cell_of};
use crate::search::{Disc, Discs, Firmness};
use crate::sim::tuning::ON_POINT;

/// Listing the discs of this many cells costs as much as looking round one place.
const CELLS_A_LOOK: usize = 24;
/// The list of a larger area would take longer to go through than such a look.
const LARGEST_AREA: usize = 100;

pub(super) struct Rivals<'a> {
    sources: [&'a Discs; 2],
    /// The stand that the unit has, and the radius that it needs.
    own: Option<Vec2>,
    radius: f32,
    /// Where it will look, and how often it has so far.
    expected: Area,
    looks: usize,
    /// All that count for the places in an area.
    listed: (Area, &'a mut Vec<Disc>),
}

impl<'a> Rivals<'a> {
    pub fn new(sources: [&'a Discs; 2], own: Option<Vec2>, radius: f32, scratch: &'a mut Vec<Disc>) -> Self {
        Self { sources, own, radius, expected: Area::default(), looks: 0, listed: (Area::default(), scratch) }
    }

    /// Says where the next places will lie. That makes a search quicker, and changes no answer.
    pub fn expect(&mut self, area: Area) {
        self.expected = area;
    }

    /// How far from a place the rivals on it leave no room either: in one direction, or else in all. 0 if it is free.
    #[inline]
    pub fn covered_for(&mut self, at: Vec2, direction: Option<Vec2>, is_level: impl Fn(&Disc) -> bool) -> f32 {
        let cell = cell_of(at);
        if !self.listed.0.contains(cell) {
            self.looks += 1;
            let pays = (self.looks - 1) * CELLS_A_LOOK >= self.expected.count();
            if pays && self.expected.contains(cell) && self.expected.count() <= LARGEST_AREA {
                self.list();
            }
        }
        let mut farthest = 0.0f32;
        let mut meet = |disc: &Disc| {
            let (contact, offset) = (self.radius + disc.radius, disc.at - at);
            let inside = contact * contact - offset.length_squared();
            if inside > 0.0 && self.counts(disc) && is_level(disc) {
                // A ring bends away from the straight line, so the step ends just outside.
                let to_the_rim = |ahead: f32| ahead + (ahead * ahead + inside).sqrt() + ON_POINT;
                let length = direction.map_or_else(|| contact - offset.length(), |way| to_the_rim(offset.dot(way)));
                farthest = farthest.max(length);
            }
            false
        };
        match self.listed.0.contains(cell) {
            true => self.listed.1.iter().for_each(|disc| _ = meet(disc)),
            false => self.sources.iter().for_each(|discs| _ = discs.any_near(at, at, self.radius, &mut meet)),
        }
        farthest
    }

    #[inline]
    fn counts(&self, disc: &Disc) -> bool {
        disc.firmness != Firmness::Waiting && Some(disc.at) != self.own
    }

    #[inline(never)]
    fn list(&mut self) {
        let (low, high, mut list) =
            (self.expected.min.as_vec2(), self.expected.max.as_vec2(), std::mem::take(self.listed.1));
        list.clear();
        for discs in self.sources {
            discs.any_near(low, high, self.radius, |disc| {
                let is_near = (disc.at - disc.at.clamp(low, high)).abs().max_element() < self.radius + disc.radius;
                list.extend((is_near && self.counts(disc)).then_some(*disc));
                false
            });
        }
        (self.listed.0, *self.listed.1) = (self.expected, list);
    }
}
