//! Breaks the jams that right of way cannot: those in which nobody has room to make way.

use crate::geometry::direction_of;
use crate::hash::Mixer;
use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, UnitState};
use crate::sim::world::World;

/// The directions that a unit tries when it backs off.
const TRIES: u32 = 8;

impl World {
    /// Counts a unit's asking for a new path, and gives its setbacks. In a deadlock it backs off
    /// instead, by the toss of a coin, so that two who bar each other do not both.
    pub(super) fn count_setback(&mut self, row: usize) -> u8 {
        let unit = self.state.roster.columns.row(row);
        let is_jammed = matches!(*unit.activity, Activity::Travelling(travel) if travel.without_flow >= JAM_TIME);
        let is_barred = *unit.state == UnitState::Blocked || unit.route.hindrance == Hindrance::Blocked;
        let at = unit.spot().at;
        let Some(task) = unit.duty.task_mut().filter(|_| is_jammed || is_barred) else { return 0 };
        task.setbacks.add(at, if is_barred { BLOCKER_SETBACK } else { JAM_SETBACK });
        let (count, toss) = (task.setbacks.count, Mixer::of_words([unit.id.index, self.state.ticks as u32]));
        if is_jammed
            && count >= DEADLOCK_SETBACKS
            && unit.route.hindrance < Hindrance::Blocked
            && toss.is_multiple_of(3)
        {
            self.back_off(row, (toss >> 8) as u32);
        } else if count >= LETTING_OUT_SETBACKS && unit.route.remaining(at) > ARRIVING {
            self.let_friends_out(row);
        }
        count
    }

    /// Has a unit walk to some point nearby before it goes on along its route.
    fn back_off(&mut self, row: usize, toss: u32) {
        let (view, units) = (self.view_of(row), &self.state.roster.columns);
        let (spot, mut route, distance) =
            (units.spot(row), units.routes[row], BACKING_OFF + self.kind_of(row).diameter());
        let eighths = (0..TRIES).map(|turn| direction_of((toss.wrapping_add(3 * turn) % TRIES * 360 / TRIES) as f32));
        let mut back = eighths.filter(|way| way.dot(route.aim.at - spot.at) < 0.0).map(|way| spot.at + way * distance);
        let Some(aim) = back.find_map(|at| view.leeway(spot, at).map(|slide| Spot { at, node: slide.node })) else {
            return;
        };
        route.aim = aim;
        route.measure(self.state.arena.corners());
        let mut unit = self.state.roster.columns.row(row);
        unit.set_route(route);
        *unit.wait = 0;
    }
}
