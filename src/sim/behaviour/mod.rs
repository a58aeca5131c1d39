//! What units do: the wish of each, and what it makes of its step.
//!
//! A unit thinks in parallel with the others, and changes only its own row. What touches more is a [`Verdict`], which one
//! thread acts on in the order of the rows.

mod following;
mod groups;
mod journey;
mod links;
mod piles;
mod rest;
mod targets;
mod thinking;
mod verdicts;
mod wheels;
mod wish;

pub(super) use groups::tend_groups;
pub(super) use links::cross_links;
pub(super) use targets::track_targets;
pub(super) use thinking::think;
pub(super) use verdicts::act_on;
pub(super) use wish::renew_wishes;

use super::kinds::Kind;
use super::orders::Book;
use super::routes::Waypoint;
use super::spatial::Index;
use super::steer::{Felt, Terrain};
use super::units::{RowMut, Task};
use crate::nav::NavGrid;
use crate::search::Zone;

/// All that is the same for every unit.
pub(super) struct Mind<'a> {
    pub terrain: &'a Terrain<'a>,
    pub orders: &'a Book,
    pub corners: &'a [Waypoint],
    pub tick: u64,
}

impl Mind<'_> {
    #[inline]
    fn kind(&self, unit: &RowMut) -> &Kind {
        &self.terrain.kinds[unit.class.index()]
    }

    /// Where a unit with a range has done what its order asks.
    #[inline(always)]
    fn zone(&self, unit: &RowMut, task: &Task) -> Option<Zone> {
        if task.ranged { self.orders[task.record].zone(task, self.terrain.map, self.kind(unit)) } else { None }
    }
}

/// A unit that has made its step.
struct Thinker<'a, 'b> {
    mind: &'a Mind<'a>,
    index: &'a Index,
    view: NavGrid<'a>,
    kind: &'a Kind,
    row: usize,
    unit: RowMut<'b>,
    felt: &'a Felt,
    verdicts: &'a mut Vec<(u32, Verdict)>,
}

impl Thinker<'_, '_> {
    fn say(&mut self, verdict: Verdict) {
        self.verdicts.push((self.row as u32, verdict));
    }

    fn is_in_range(&self, task: &Task) -> bool {
        let (record, spot) = (&self.mind.orders[task.record], self.unit.spot());
        self.mind.zone(&self.unit, task).is_some_and(|zone| {
            !record.is_too_close(task, self.mind.terrain.map, zone.excess(spot.at)) && zone.holds(self.view, spot)
        })
    }
}

/// What a unit needs done that touches more than its own row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    AtGoal,
    /// It is in range, or as near as it needs to be.
    Done,
    /// A standing unit is on its goal.
    GoalTaken,
    /// The standing units that it is going round or pushing through may be the crowd at its target.
    AmongStanders,
    /// It is near, and its order's places are out of date.
    CheckPlaces,
    /// The unit in this row, if any, holds it up.
    HeldBy(Option<u32>),
    /// The route of the unit in this row may suit it better.
    Trade(u32),
    Replanned,
    EnterLink,
    Piled,
    /// It rests away from its home.
    Displaced,
    /// It rests, overlaps too much, and pushes do not help.
    Wedged,
    /// It no longer claims its home, and is about to sleep away from that or on top of others.
    LastLook {
        is_squeezed: bool,
    },
    Sleep,
}
