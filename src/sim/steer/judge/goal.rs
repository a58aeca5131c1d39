//! Whether a unit on an order has come to its goal, its range or a link.

use super::Judge;
use glam::Vec2;

use crate::nav::flag;
use crate::search::{Hindrance, Zone};
use crate::sim::routes::sees;
use crate::sim::steer::frame::Verdict;
use crate::sim::steer::rules::arrival::{self, Approach};
use crate::sim::steer::rules::right_of_way::is_between_walls;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing, Task, Travel};

impl Judge<'_, '_> {
    pub(super) fn arrival(
        &mut self,
        travel: &mut Travel,
        task: &Task,
        approach: &Approach,
        at_end: bool,
        on_beat: bool,
    ) -> Option<Verdict> {
        let record = &self.frame.orders[task.order];
        let passing_room =
            CLOSE + approach.diameter * if task.placing.has_goal() { 1.0 } else { (record.live as f32).sqrt() };
        let is_passing =
            task.has_next && !task.ranged && approach.remaining < passing_room && self.unit.route.on_last_leg();
        if at_end && task.seeks_stand() && task.reachable && travel.new_places < MOST_NEW_PLACES {
            travel.new_places += 1;
            return Some(Verdict::NewPlaces);
        }
        if at_end || is_passing && approach.is_good_enough {
            return Some(if at_end { Verdict::AtGoal } else { Verdict::Done });
        }
        // The last of a large order stay at its rim, and do not plough through it to a gap.
        let (strength, from_target) = (record.members.len() as f32, self.me.at.distance(record.anchor.at));
        let is_last =
            (record.live as f32) < strength * STRAGGLERS && task.placing == Placing::Place && !approach.is_loose;
        let is_at_the_rim = approach.touching > 0 && from_target < GROUP_RADIUS * approach.diameter * strength.sqrt();
        if is_last
            && is_at_the_rim
            && approach.remaining > ARRIVING
            && self.view.is_level(task.goal.node, *self.unit.node)
        {
            return Some(Verdict::Done);
        }
        // A crowd without places makes for one spot if its target is out of reach, so it stops at those who are there.
        let is_cut_off = !task.reachable && !task.placing.has_goal() && record.members.len() >= CROWD_ORDER;
        let gathered = || CLOSE + GATHERED_RADIUS * approach.diameter * (strength - record.live as f32).max(1.0).sqrt();
        if is_cut_off && approach.touching > 1 && approach.remaining < gathered() && self.is_level_with_end() {
            return Some(Verdict::Done);
        }
        let meets_a_crowd = approach.touching > 0 && self.me.is_stuck();
        if task.placing == Placing::Provisional && on_beat && (approach.remaining < ARRIVING || meets_a_crowd) {
            return Some(Verdict::CheckPlaces);
        }
        let verdict = arrival::judge(approach, travel);
        if verdict == Some(Verdict::NewPlaces) {
            travel.new_places += 1;
            travel.retry_in = REGROUP_TIME + REGROUP_TIME_EACH * record.live as f32;
        }
        verdict
    }

    fn is_level_with_end(&self) -> bool {
        self.view.is_level(self.unit.route.end.node, *self.unit.node)
    }

    pub(super) fn ends_by_a_wall(&self) -> bool {
        !self.view.has(self.unit.route.end.node, flag::OPEN)
    }

    pub(super) fn check_lane(&self, task: &Task) -> Option<Verdict> {
        let may_end_here = || !(task.ranged && task.reachable) || !self.follows() && self.is_in_range();
        let ends_there = !task.has_next && self.unit.route.hindrance < Hindrance::Blocked;
        let is_in_a_lane = || is_between_walls(self.view, self.unit.spot(), self.wish.direction, LANE_ROOM);
        (self.response.touching > 0 && ends_there && self.ends_by_a_wall() && is_in_a_lane() && may_end_here())
            .then_some(Verdict::CheckLane)
    }

    pub(super) fn approach(&self, task: &Task, remaining: f32, has_range: bool, is_in_range: bool) -> Approach {
        let (response, diameter) = (self.response, 2.0 * self.me.radius);
        let crowd =
            ARRIVING * self.me.radius.max(0.5) + diameter * (self.frame.orders[task.order].members.len() as f32).sqrt();
        let is_with_the_crowd = || remaining < crowd && self.is_level_with_end();
        Approach {
            remaining,
            diameter,
            is_near: self.wish.is_near,
            is_in_crowd: remaining < crowd,
            is_good_enough: if has_range && task.reachable { is_in_range } else { is_with_the_crowd() },
            is_loose: task.has_next || has_range,
            is_alone: task.placing == Placing::Target,
            goal_taken: response.goal_taken,
            touching: response.touching,
            is_pushed: response.push != Vec2::ZERO,
        }
    }

    /// A follower, or a unit that found no room in range, stops where it meets those who stand.
    pub(super) fn without_room(
        &mut self,
        travel: &Travel,
        task: &Task,
        at_end: bool,
        is_stopped: bool,
    ) -> Option<Verdict> {
        let is_outside = |zone: Zone| zone.excess(self.unit.spot().at) > STAND_DISTANCE + 4.0 * self.me.radius;
        let meets_the_ring = self.response.touching > 0 && !self.frame.zone(self.unit).is_none_or(is_outside);
        let stops = match task.placing {
            Placing::NoRoom => at_end || meets_the_ring || is_stopped && travel.without_flow > STUCK_TIME,
            _ => {
                let is_held_up = travel.without_progress > FOLLOWER_PATIENCE && !self.unit.precedence.yielding.is_on();
                let is_in_the_press =
                    self.response.touches_blocker || self.response.touches_the_ring || self.response.barred_ahead;
                at_end && (!task.reachable || self.unit.route.hindrance != Hindrance::None)
                    || is_held_up && is_in_the_press
            }
        };
        if stops && !self.follows() {
            return Some(Verdict::Done);
        }
        if stops {
            self.unit.drop_route();
            self.unit.begin(Activity::AwaitingRoom);
            self.unit.duty.task_mut().into_iter().for_each(|task| task.placing = Placing::Target);
        }
        None
    }

    pub(super) fn follows(&self) -> bool {
        self.unit.duty.task().is_some_and(|task| task.ranged && self.frame.orders[task.order].follows())
    }

    pub(super) fn engage(&mut self) {
        self.unit.drop_route();
        self.unit.begin(Activity::InRange);
        self.unit.duty.task_mut().into_iter().for_each(|task| task.placing = Placing::Target);
    }

    pub(super) fn is_in_range(&self) -> bool {
        let (Some(task), Some(zone), spot) = (self.unit.duty.task(), self.frame.zone(self.unit), self.unit.spot())
        else {
            return false;
        };
        let record = &self.frame.orders[task.order];
        let is_too_close = record.follows()
            && record.order.beyond > 0.0
            && -zone.excess(spot.at) > record.depth(&task, self.frame.map);
        !is_too_close && zone.holds(self.view, spot)
    }

    /// A unit with a place or a stand of its own walks on to it, so that it leaves room for those behind.
    pub(super) fn may_stop_in_range(&self, task: &Task, at_end: bool, is_slow: bool) -> bool {
        let has_company = self.frame.orders[task.order].live > 1 && !self.follows() || self.response.mover_near;
        let walks_on = task.placing == Placing::Unplaced || task.placing.has_goal() && has_company && !task.has_next;
        at_end || !self.response.squeezed && (!walks_on || is_slow && task.placing == Placing::Stand)
    }

    /// Whether a vehicle will still be in a zone when it has braked.
    pub(super) fn has_slowed_down(&self, zone: &Zone) -> bool {
        let Some(limits) = self.frame.kind(self.me.class.into()).vehicle else { return true };
        let velocity = self.unit.gait.velocity;
        let braking = velocity * (self.unit.gait.rolling.abs() / (2.0 * limits.acceleration));
        braking.length() < HOME_DEPTH && zone.excess(self.unit.spot().at + braking) <= 0.0
    }

    pub(super) fn on_point(&self) -> f32 {
        let is_ranged = self.unit.duty.task().is_some_and(|task| task.ranged);
        match self.frame.kind(self.me.class.into()).vehicle {
            Some(limits) if !is_ranged || limits.turn_radius > 0.0 && !self.follows() => PARKING,
            _ => ON_POINT,
        }
    }

    /// The end of a route may lie right above or below the unit.
    pub(super) fn is_on_end_layer(&self) -> bool {
        let (spot, end) = (self.unit.spot(), self.unit.route.end);
        spot.node == end.node || self.view.leeway(spot, end.at).is_some_and(|slide| slide.node == end.node)
    }

    pub(super) fn is_at_link(&self) -> bool {
        let (route, spot) = (&*self.unit.route, self.unit.spot());
        route.link.is_some()
            && spot.at.distance(route.target.at) < self.me.radius + LINK_REACH
            && sees(self.view, spot, route.target, BEARING_SIGHT).is_some()
    }
}
