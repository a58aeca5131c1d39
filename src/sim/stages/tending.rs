//! What each order needs from tick to tick: its target, its pace, and stands for its units.

use glam::Vec2;

use crate::point::Point;
use crate::sim::event::EventKind;
use crate::sim::orders::{Goal, Quarry};
use crate::sim::standing::Standing;
use crate::sim::tuning::{BEAT, SLOW_SHARE};
use crate::sim::units::{Activity, Gait, Placing, Travel};
use crate::sim::world::World;

impl World {
    pub(in crate::sim) fn tend_orders(&mut self, slots: &[u32], standing: &mut Standing) {
        crate::profile::zone!("tend orders");
        // The budget may run out, so the first turn goes round.
        let first = self.state.ticks.wrapping_mul(slots.len() as u64 / 7 + 1) % slots.len().max(1) as u64;
        let (later, sooner) = slots.split_at(first as usize);
        for &slot in sooner.iter().chain(later) {
            let record = &self.state.orders[slot];
            if record.live == 0 {
                continue;
            }
            let (order, is_due) = (record.order, self.state.clock.is_due(self.state.ticks, BEAT, slot));
            if record.march.is_some() {
                if is_due {
                    self.march_on(slot, standing);
                }
                continue;
            }
            if order.keep_together {
                self.keep_together(slot);
            }
            if !matches!(order.goal, Goal::Point(_)) || order.within > 0.0 {
                self.seek_ranges(slot, standing);
            }
        }
    }

    /// Looks where every followed unit is, and ends the orders whose target has gone.
    pub(in crate::sim) fn track_targets(&mut self, slots: &[u32]) {
        for &slot in slots {
            let (record, map) = (&self.state.orders[slot], &self.planner.map);
            let is_lost = match record.order.goal {
                _ if record.live == 0 => false,
                Goal::Point(_) | Goal::Away(_) => false,
                Goal::Unit(target) => {
                    let row = self.state.roster.find(target);
                    self.state.orders[slot].quarry = row.and_then(|row| self.quarry(row));
                    self.state.orders[slot].quarry.is_none()
                }
                Goal::Obstacle(target) => map.obstacle(target).is_err(),
                Goal::Nearest | Goal::Patrol => {
                    let gone = record.targets.iter().filter(|target| target.mark(map).is_err()).count();
                    let is_lost = gone == record.targets.len();
                    if gone > 0 && !is_lost {
                        self.pass_over_lost_targets(slot);
                    }
                    is_lost
                }
            };
            for number in 0..if is_lost { self.state.orders[slot].members.len() } else { 0 } {
                if let Some(row) = self.state.member_row(slot, number) {
                    self.finish(row, EventKind::TargetLost, None, None);
                }
            }
        }
    }

    fn quarry(&self, row: usize) -> Option<Quarry> {
        let (units, kind) = (&self.state.roster.columns, self.kind_of(row));
        let spot = units.footing(row);
        let point = if kind.flying { spot.at.into() } else { Point::of(&self.planner.map, spot) };
        // A unit that is only jostled is not going anywhere.
        let is_going =
            matches!(units.activities[row], Activity::Travelling(_) | Activity::Driven(_) | Activity::InRange);
        let (gait, least) = (&units.gaits[row], kind.speed * units.gaits[row].factor * SLOW_SHARE);
        let is_steady =
            gait.slow == 0.0 && gait.against == 0 && (gait.velocity.length() > least || !gait.has(Gait::JOSTLED));
        let velocity = if is_going && is_steady && !gait.has(Gait::DRIFTING) { gait.velocity } else { Vec2::ZERO };
        (!matches!(units.activities[row], Activity::Stowed(_))).then_some(Quarry {
            point,
            radius: kind.radius,
            velocity,
            is_settled: units.task(row).is_none(),
        })
    }

    /// Has those whose own target has gone take another of the order's.
    fn pass_over_lost_targets(&mut self, slot: u32) {
        for number in 0..self.state.orders[slot].members.len() {
            let Some(row) = self.state.member_row(slot, number) else { continue };
            let (record, task) = (&self.state.orders[slot], self.state.roster.columns.task(row));
            if task.is_some_and(|task| task.target.is_some() && record.mark(&task, &self.planner.map).is_none()) {
                self.take_next_target(row);
            }
        }
    }

    /// Sends a unit on patrol to its next point, and has one that goes to the nearest target choose again.
    pub(super) fn take_next_target(&mut self, row: usize) {
        let mut unit = self.state.roster.columns.row(row);
        let Some(task) = unit.duty.task_mut() else { return };
        let record = &self.state.orders[task.order];
        let next = task.target.map_or(0, |target| usize::from(target) + 1) % record.targets.len().max(1);
        task.target = (record.order.goal == Goal::Patrol).then_some(next as u16);
        task.ranged =
            record.targets.get(next).is_some_and(|target| crate::sim::lifecycle::is_ranged(&record.order, target));
        (task.placing, task.reachable) = (Placing::Target, true);
        unit.drop_route();
        unit.take_up(Activity::Travelling(Travel::FRESH));
        unit.ask_for_path();
    }

    /// The pace of the slowest member that is still on its way.
    pub(super) fn slowest_pace(&self, slot: u32) -> f32 {
        let units = &self.state.roster.columns;
        let can_come = |row: usize| units.task(row).is_some_and(|task| task.reachable);
        let is_anyone_able = self.state.member_rows(slot).any(can_come);
        let is_on_its_way = |&row: &usize| {
            (can_come(row) || !is_anyone_able) && matches!(units.activities[row], Activity::Travelling(_))
        };
        let paces = self.state.member_rows(slot).filter(is_on_its_way).map(|row| self.pace_of(row));
        paces.filter(|&pace| pace > 0.0).fold(f32::MAX, f32::min)
    }

    fn keep_together(&mut self, slot: u32) {
        let pace = self.slowest_pace(slot);
        for number in 0..self.state.orders[slot].members.len() {
            if let Some(row) = self.state.member_row(slot, number) {
                self.state.roster.columns.gaits[row].group_pace = pace;
            }
        }
    }
}
