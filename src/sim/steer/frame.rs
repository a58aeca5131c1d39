//! What the passes share during a step, and what they hand on.

use glam::Vec2;

use super::heading::Facing;
use super::storeys::Headroom;
use crate::limits::MAX_CLASSES;
use crate::map::Map;
use crate::nav::NavGrid;
use crate::search::Zone;
use crate::sim::clock::Clock;
use crate::sim::kinds::Kind;
use crate::sim::orders::Book;
use crate::sim::routes::Waypoint;
use crate::sim::units::RowMut;

/// All that is the same for every unit.
pub(super) struct Frame<'a> {
    pub views: [NavGrid<'a>; MAX_CLASSES],
    pub kinds: [Kind; MAX_CLASSES],
    /// The least body height of any class.
    pub least_height: f32,
    pub map: &'a Map,
    pub orders: &'a Book,
    pub corners: &'a [Waypoint],
    pub clock: Clock,
    pub tick: u64,
    /// The number of this step, counted over all ticks.
    pub step: u32,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn kind(&self, class: usize) -> &Kind {
        &self.kinds[class % MAX_CLASSES]
    }

    #[inline(always)]
    pub fn view(&self, unit: &RowMut) -> NavGrid<'a> {
        self.views[unit.class.index() % MAX_CLASSES].for_team(Some(*unit.team))
    }

    /// Where a unit with a range has done what its order asks.
    #[inline]
    pub fn zone(&self, unit: &RowMut) -> Option<Zone> {
        let task = unit.duty.task().filter(|task| task.ranged)?;
        self.orders[task.order].zone(&task, self.map, self.kind(unit.class.index()).radius)
    }
}

/// What a unit would do if it were alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    /// Of length 1, or zero.
    pub direction: Vec2,
    pub speed: f32,
    /// To the point that it is heading for.
    pub distance: f32,
    /// Its full speed on its terrain.
    pub pace: f32,
    /// The end of its route is near.
    pub is_near: bool,
}

/// What a unit makes of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Response {
    /// A step that undoes overlaps.
    pub push: Vec2,
    /// How hard to turn right, or left if negative.
    pub swerve: f32,
    pub speed: f32,
    /// The least `without_flow` among the movers in its way.
    pub flow_ahead: u16,
    /// The row of the strongest unit that it should make way for.
    pub make_way: Option<u32>,
    /// The strongest rank in its file.
    pub borrowed: u64,
    /// The row of a unit of its group whose route may suit it better.
    pub partner: Option<u32>,
    /// Whether it overlaps another more than it may at rest.
    pub squeezed: bool,
    pub mover_near: bool,
    /// Whether one of those is on an order, or makes way for one that is.
    pub order_near: bool,
    pub mover_ahead: bool,
    pub barred_ahead: bool,
    /// Whether it touches a standing unit that does not give way to it.
    pub touches_blocker: bool,
    /// Whether it touches a follower that is in range, or waits for room.
    pub touches_the_ring: bool,
    /// The standing units that it touches.
    pub touching: u32,
    /// The units that it lies right on top of.
    pub piled: u32,
    /// The distance to the rim of a standing unit that is on its goal.
    pub goal_taken: Option<f32>,
    pub headroom: Headroom,
}

impl Response {
    /// That of a unit with no neighbours.
    #[inline(always)]
    pub fn alone(wish: &Wish) -> Self {
        Self { speed: wish.speed, flow_ahead: u16::MAX, borrowed: u64::MAX, ..Self::default() }
    }
}

/// What one pass hands to the next, for one unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// Its place in the run.
    pub index: usize,
    pub in_the_open: bool,
    /// It is driven or makes way, so it neither swerves nor follows.
    pub goes_straight: bool,
    /// It is a vehicle that is freely turning round, or it is being knocked back.
    pub is_excused: bool,
    pub wish: Wish,
    pub response: Response,
    /// Where its guards begin among those of the batch, and how many they are.
    pub first_guard: u32,
    pub guards: u32,
    /// Its velocity if it walks.
    pub steered: Vec2,
    pub facing: Facing,
}

/// What a unit needs done that touches more than its own row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    AtGoal,
    /// It is in range, or as near as other units allow.
    Done,
    GaveUp,
    /// It is near, with a place that has not been held against those of others.
    CheckPlaces,
    NewPlaces,
    /// It has come up against standing units in a lane, and its goal may be in that lane too.
    CheckLane,
    /// It has asked for a new path.
    Replan,
    EnterLink,
    /// On its way home, it has wedged friends in.
    LetOut,
    Piled,
    Sleep,
}

/// What a job leaves for the calling thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub verdicts: Vec<(u32, Verdict)>,
    pub trades: Vec<(u32, u32)>,
    pub wake: Vec<u32>,
}
