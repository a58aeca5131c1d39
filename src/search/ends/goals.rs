//! The ends that one search may stop at.

use glam::{IVec2, Vec2};

use super::locate::End;
use super::zone::Zone;
use crate::map::Node;
use crate::nav::NavGrid;
use crate::search::kernel::Ruler;

/// A way that costs no more than this times the straight line cannot be bettered.
pub(crate) const ROUNDING: f32 = 1.001;
/// With more zones than this, an estimate costs more than it saves.
const MOST_ESTIMATED: usize = 16;

/// One of the zones that a query would take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub zone: Zone,
    /// Its place among the query's marks.
    pub number: usize,
    /// How far the start lies outside it.
    pub excess: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Goals<'a> {
    /// Sorted by the node that they are tied to.
    pub ends: &'a [End],
    /// What they lie in. Empty if there is one end, and it is the goal itself.
    pub candidates: &'a [Candidate],
}

impl<'a> Goals<'a> {
    pub fn one(end: &'a End) -> Self {
        Self { ends: std::slice::from_ref(end), candidates: &[] }
    }

    pub fn sole_end(self) -> Option<&'a End> {
        self.ends.first().filter(|_| self.candidates.is_empty())
    }

    /// No end is nearer to a point than this, on the ground plane.
    #[inline]
    pub fn distance(self, at: Vec2) -> f32 {
        match self.sole_end() {
            Some(end) => at.distance(end.spot.at),
            None => self.candidates.iter().fold(f32::MAX, |least, next| least.min(next.zone.excess(at))).max(0.0),
        }
    }

    /// A lower bound on the cost of walking from a cell to an end.
    #[inline]
    pub fn estimate(self, view: NavGrid, ruler: Ruler, cell: IVec2) -> u64 {
        match self.sole_end() {
            Some(end) => ruler.octile(cell, end.cell),
            None if self.candidates.len() > MOST_ESTIMATED => 0,
            None => ruler.straight(self.distance(view.stand_point(cell))),
        }
    }

    /// The end that is nearest to a node's stand point, of those that are tied to it.
    #[inline]
    pub fn tied_to(self, view: NavGrid, node: Node) -> Option<&'a End> {
        let tied =
            self.ends[self.ends.partition_point(|end| end.via < node)..].iter().take_while(|end| end.via == node);
        tied.min_by_key(|end| end.tie_cost(view).to_bits())
    }
}
