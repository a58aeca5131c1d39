//! Units that keep a target in range, or wait for room there.

use super::Thinker;
use crate::sim::clock::Moment;
use crate::sim::places;
use crate::sim::steer::felt;
use crate::sim::units::{Activity, Placing, Task, need};

impl Thinker<'_, '_> {
    /// Asks for a place in range if it is near enough to pick one, and a follower for where its target has gone.
    pub(super) fn ask_for_lead(&mut self, task: &Task) {
        let record = &self.mind.orders[task.record];
        let is_near = self.unit.remaining() < places::picking_distance(record, self.kind);
        let is_due = match task.placing {
            Placing::Open => is_near || record.follows(),
            Placing::Place => {
                is_near
                    && (record.quarry.is_some_and(|quarry| {
                        quarry.velocity != glam::Vec2::ZERO || self.felt.moment == Moment::Glance
                    }) || self.unit.needs(need::HELP)
                        || self.is_taken(task.goal))
            }
            Placing::NoRoom => self.felt.moment == Moment::Glance,
            Placing::Wanted | Placing::Station => false,
        };
        if is_due {
            self.unit.set_need(need::LEAD, true);
        }
    }

    pub(super) fn engage(&mut self) {
        self.stop_as(Activity::InRange);
    }

    pub(super) fn wait_near_by(&mut self) {
        self.stop_as(Activity::Waiting);
    }

    fn stop_as(&mut self, activity: Activity) {
        self.unit.drop_route();
        self.unit.duty.task_mut().into_iter().for_each(|task| task.placing = Placing::Open);
        self.unit.begin(activity);
        self.unit.delay.lost = 0.0;
    }

    pub(super) fn stay_in_range(&mut self, task: &Task) {
        if !self.is_in_range(task) {
            self.unit.set_off();
            self.unit.set_need(need::LEAD, true);
        }
    }

    pub(super) fn wait_for_room(&mut self, task: &Task) {
        if !self.mind.orders[task.record].follows() {
            // It has waited for the map to have a way.
            if task.reachable && task.placing != Placing::Wanted && !self.unit.needs(need::PATH) {
                self.unit.set_off();
            }
            return;
        }
        if self.is_in_range(task) && !self.felt.has(felt::SQUEEZED) {
            self.engage();
        } else if self.felt.moment == Moment::Glance
            || !self.felt.has(felt::TOUCHES_STANDING)
                && self.mind.orders[task.record].quarry.is_some_and(|quarry| quarry.velocity != glam::Vec2::ZERO)
        {
            self.unit.set_need(need::LEAD, true);
        }
    }
}
