//! Keeps few of the portals round a gate.
//!
//! The rim of a turned gate is a staircase, each step of which is a portal. One can stand in for those a
//! few moves from it, on both its sides. And where two gates overlap, the way into both at once is as good
//! as through one of them first. Only portals with both sides in one patch are thinned out, since a patch
//! knows no sectors but its own.

use std::cmp::Reverse;

use super::nearby::{NEARBY, Nearby};
use super::portals::{PortalSide, PortalSides};
use super::sector::PatchMoves;
use crate::geometry::DIRECTIONS;
use crate::nav::grid::{NavGrid, Place};

/// A portal within the patch.
#[derive(Clone, Copy)]
struct Portal {
    /// Their places among the patch's.
    sides: [usize; 2],
    /// How many gates it enters, leaves or grazes.
    gates_crossed: usize,
}

/// A portal that stays, taken in one direction, with the cells that each of its sides can stand in for.
#[derive(Clone, Copy)]
struct Kept {
    portal: Portal,
    near: [Nearby; 2],
}

pub(super) fn thin_out(view: NavGrid, place: Place, moves: &PatchMoves, sides: &mut PortalSides) {
    let mut thinner = Thinner { view, sides, kept: Vec::new(), rows: Vec::new() };
    let mut is_dropped = vec![false; thinner.sides.len()];
    for portal in thinner.inner_portals(place) {
        match thinner.stand_in_for(portal) {
            None => thinner.keep(portal, moves),
            Some(stand_in) => {
                for (dropped, serving) in portal.sides.into_iter().zip(stand_in) {
                    let (side, serving) = (thinner.sides[dropped], &mut thinner.sides[serving]);
                    side.stretch().for_each(|cell| serving.also.insert(cell - serving.cell));
                    is_dropped[dropped] = true;
                }
            }
        }
    }
    let mut is_dropped = is_dropped.into_iter();
    sides.retain(|_| is_dropped.next() == Some(false));
}

struct Thinner<'a> {
    view: NavGrid<'a>,
    sides: &'a mut [PortalSide],
    /// Each in both directions, sorted by the row of its first side.
    kept: Vec<Kept>,
    rows: Vec<i32>,
}

impl Thinner<'_> {
    /// Those that can stand in for most come first.
    fn inner_portals(&self, place: Place) -> Vec<Portal> {
        let (view, keys) = (self.view, self.sides.iter().map(PortalSide::key).collect::<Vec<_>>());
        let mut ranked = Vec::new();
        for (first, side) in self.sides.iter().enumerate() {
            if !side.is_first() || !place.area.contains(side.cell + DIRECTIONS[side.direction]) {
                continue;
            }
            // The other side is nearly always found soon after it.
            let (back, mut others) = (side.other_key(view), (first..keys.len()).chain(0..first));
            let Some(other) = others.find(|&other| keys[other] == back) else { continue };
            let (gates, gates_crossed) = view.count_gates(side.node, side.direction);
            let rank = (gates_crossed, gates, Reverse(side.stretch().count()), first);
            ranked.push((rank, Portal { sides: [first, other], gates_crossed }));
        }
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, portal)| portal).collect()
    }

    fn keep(&mut self, portal: Portal, moves: &PatchMoves) {
        let [one, other] = portal.sides.map(|side| (side, Nearby::within_reach(&moves.inner, self.sides[side].cell)));
        for [from, to] in [[one, other], [other, one]] {
            let row = self.sides[from.0].cell.y;
            let place = self.rows.partition_point(|&earlier| earlier <= row);
            self.rows.insert(place, row);
            self.kept.insert(place, Kept { portal: Portal { sides: [from.0, to.0], ..portal }, near: [from.1, to.1] });
        }
    }

    /// The sides that serve those of a portal, if one that stays does as well, or two in a row.
    fn stand_in_for(&self, portal: Portal) -> Option<[usize; 2]> {
        let [from, to] = portal.sides;
        let gates_of = |side: usize| self.view.gates_of(self.sides[side].node, self.sides[side].direction);
        let needs_no_more =
            |kept: &&Kept| gates_of(kept.portal.sides[0]).all(|gate| gates_of(from).any(|own| own == gate));
        let is_simpler = |kept: &&Kept| kept.portal.gates_crossed < portal.gates_crossed;
        self.kept_near(from).filter(needs_no_more).find_map(|first| {
            let [entry, between] = first.portal.sides;
            if self.serves(first, 1, to) {
                return Some([entry, between]);
            }
            let mut seconds = self.kept_near(between).take(if is_simpler(&first) { usize::MAX } else { 0 });
            let second =
                seconds.find(|second| is_simpler(second) && self.serves(second, 1, to) && needs_no_more(second))?;
            Some([entry, second.portal.sides[1]])
        })
    }

    /// Those whose first side can stand in for a side.
    fn kept_near(&self, side: usize) -> impl Iterator<Item = &Kept> {
        let row = self.sides[side].cell.y;
        let [first, end] = [row - NEARBY, row + NEARBY + 1].map(|limit| self.rows.partition_point(|&row| row < limit));
        self.kept[first..end].iter().filter(move |kept| self.serves(kept, 0, side))
    }

    #[inline]
    fn serves(&self, kept: &Kept, end: usize, side: usize) -> bool {
        let (own, other) = (&self.sides[kept.portal.sides[end]], &self.sides[side]);
        let holds = |cell| kept.near[end].holds(cell - own.cell);
        holds(other.cell) && other.stretch().all(holds) && self.view.weight(own.node) == self.view.weight(other.node)
    }
}
