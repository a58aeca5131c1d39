//! The corners of all routes, one after another. Several units may share a range of them.

use crate::growth::{reserve_closely, resize_closely, trim};
use crate::map::Spot;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Waypoint {
    pub spot: Spot,
    /// The length from the first corner that was added with it. Links have no length.
    pub along: f32,
    /// The slot of the link that leads on from here.
    pub link: Option<u16>,
}

impl Waypoint {
    pub fn at(spot: Spot) -> Self {
        Self { spot, ..Self::default() }
    }

    /// The length of the leg from here to a spot.
    #[inline]
    pub fn length_to(&self, spot: Spot) -> f32 {
        if self.link.is_some() { 0.0 } else { self.spot.at.distance(spot.at) }
    }

    /// Sets the `along` of each.
    pub fn measure(corners: &mut [Self]) {
        for index in 1..corners.len() {
            corners[index].along = corners[index - 1].along + corners[index - 1].length_to(corners[index].spot);
        }
    }
}

/// Where corners lie in it never reaches a result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    corners: Vec<Waypoint>,
    /// Its length after the last collection.
    kept: usize,
    /// For a collection: the number of ranges over each corner, and then its new place.
    places: Vec<i32>,
}

impl Arena {
    #[inline]
    pub fn corners(&self) -> &[Waypoint] {
        &self.corners
    }

    /// Gives the place of the first.
    pub fn add(&mut self, corners: &[Waypoint]) -> u32 {
        reserve_closely(&mut self.corners, corners.len());
        self.corners.extend_from_slice(corners);
        (self.corners.len() - corners.len()) as u32
    }

    /// Whether enough has been added to pay for a collection over so many routes.
    pub fn wants_collecting(&self, routes: usize) -> bool {
        self.corners.len() > self.kept + self.kept / 8 + routes / 8 + 64
    }

    /// Drops the corners outside all `ranges`, each a start and a length.
    pub fn collect(&mut self, ranges: impl Iterator<Item = (u32, u32)>) {
        self.places.clear();
        resize_closely(&mut self.places, self.corners.len() + 1);
        for (start, length) in ranges.filter(|&(_, length)| length > 0) {
            self.places[start as usize] += 1;
            self.places[(start + length) as usize] -= 1;
        }
        let (mut users, mut kept) = (0, 0);
        for (index, place) in self.places.iter_mut().enumerate() {
            users += std::mem::replace(place, kept as i32);
            if users > 0 {
                self.corners[kept] = self.corners[index];
                kept += 1;
            }
        }
        self.corners.truncate(kept);
        trim(&mut self.corners, kept);
        self.kept = kept;
    }

    /// Where the last collection put a corner.
    pub fn new_place(&self, old: u32) -> u32 {
        self.places.get(old as usize).map_or(0, |&place| place as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_collection_keeps_shared_corners_once_and_drops_the_rest() {
        let corners: Vec<_> = (0..8).map(|node| Waypoint::at(Spot { node, ..Spot::default() })).collect();
        let mut arena = Arena::default();
        arena.add(&corners);
        arena.collect([(1, 3), (2, 2), (6, 1), (5, 0)].into_iter());
        assert_eq!([1, 2, 6].map(|old| arena.new_place(old)), [0, 1, 3]);
        assert_eq!(arena.corners().iter().map(|corner| corner.spot.node).collect::<Vec<_>>(), [1, 2, 3, 6]);
    }
}
