//! A unit on its way: it turns corners, keeps its bearings, notices what holds it up, and arrives.

use super::wheels::is_manoeuvring;
use super::{Thinker, Verdict};
use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::clock::Moment;
use crate::sim::routes::{Bearing, PART_OF_IT, Route, sees, take_bearing, turn_corners};
use crate::sim::routes::{Lane, enter_lane};
use crate::sim::spatial::{Body, seen};
use crate::sim::steer::felt;
use crate::sim::traffic;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Placing, Task, UnitId, flag, need};

impl Thinker<'_, '_> {
    pub(super) fn travel(&mut self, task: &Task) {
        if self.unit.gait.factor == 0.0 {
            return;
        }
        self.turn_corners();
        let is_over = if task.ranged { self.comes_into_range(task) } else { self.comes_to_goal(task) };
        if !is_over && self.unit.route.exists && !self.comes_to_link() && self.felt.moment >= Moment::Beat {
            self.watch_the_way();
            self.seek_partner(task);
        }
    }

    /// It has no order, so it does not try for long.
    pub(super) fn walk_home(&mut self) {
        self.turn_corners();
        let is_back = self.unit.duty.home().is_none_or(|home| self.is_well_inside(&home));
        if is_back || self.unit.gait.factor == 0.0 || self.is_at_end() && !self.unit.needs(need::PATH) {
            self.unit.drop_route();
            self.unit.begin(Activity::Resting);
        } else if self.unit.route.exists && !self.comes_to_link() && self.felt.moment >= Moment::Beat {
            self.watch_the_way();
        }
    }

    pub(super) fn make_way(&mut self) {
        self.turn_corners();
        if self.is_at_end() {
            let spot = self.unit.spot();
            self.unit.set_route(Route::NONE);
            self.unit.route.from = spot;
        } else if self.unit.route.exists && self.felt.moment >= Moment::Beat {
            self.say(Verdict::HeldBy(self.felt.blocker));
        }
    }

    /// Moves its aim on, past the corners that it has come to.
    fn turn_corners(&mut self) {
        let (spot, reach, unit) = (self.unit.spot(), self.index.bodies[self.row].stride, &mut self.unit);
        if !unit.route.exists
            || unit.route.on_last_leg()
            || spot.at.distance(unit.route.aim.at) > self.kind.radius + HORIZON + reach
        {
            return;
        }
        let room = if unit.gait.slow > 0.0 { 2.0 * SLACK } else { SLACK };
        // Sight does not tell of standing units, so a detour that has failed before is followed exactly.
        let may_cut = unit.route.hindrance == Hindrance::None || unit.delay.lost < DEADLOCKED;
        let crowding = (may_cut && unit.gait.has(flag::JOSTLED)).then_some(room);
        turn_corners(self.view, self.mind.corners, unit.route, spot, reach, crowding);
    }

    pub(super) fn is_at_end(&self) -> bool {
        let (spot, route) = (self.unit.spot(), &*self.unit.route);
        let is_exact = !self.kind.is_vehicle
            || self.unit.duty.task().is_some_and(|task| task.ranged) && !self.kind.has_turning_circle();
        // The end of a route may lie right above or below the unit.
        route.exists
            && route.on_last_leg()
            && !is_manoeuvring(&self.unit)
            && spot.at.distance(route.end.at) < if is_exact { ON_POINT } else { TOUCH }
            && (spot.node == route.end.node
                || self.view.leeway(spot, route.end.at).is_some_and(|slide| slide.node == route.end.node))
    }

    /// Says whether its journey is over for now.
    fn comes_to_goal(&mut self, task: &Task) -> bool {
        let (route, remaining) = (&*self.unit.route, self.unit.remaining());
        if !route.exists || self.unit.needs(need::PATH) || matches!(task.placing, Placing::Station | Placing::Wanted) {
            return false;
        }
        let (record, is_at_end) = (&self.mind.orders[task.record], self.is_at_end());
        let is_arriving =
            remaining < ARRIVING || self.felt.has(felt::TOUCHES_STANDING) && remaining < ARRIVING * ARRIVING;
        let passing_room = || {
            let crowd = if task.placing == Placing::Open { record.crowd_radius(self.kind.radius) } else { 0.0 };
            TOUCH + self.kind.diameter() + crowd
        };
        let verdict = match route.hindrance {
            Hindrance::Blocked if is_at_end => {
                self.unit.begin(Activity::Barred);
                return true;
            }
            Hindrance::Blocked => return false,
            _ if task.placing == Placing::Place
                && record.is_outdated
                && remaining < ARRIVING + record.crowd_radius(self.kind.radius) =>
            {
                Verdict::CheckPlaces
            }
            Hindrance::Occupied if is_at_end => Verdict::GoalTaken,
            _ if is_at_end => Verdict::AtGoal,
            _ if task.has_next && remaining < passing_room() && route.on_last_leg() => Verdict::Done,
            _ if self.felt.moment >= Moment::Beat && is_arriving && self.is_taken(route.end) => Verdict::GoalTaken,
            _ if self.is_among_standers() => Verdict::AmongStanders,
            _ => return false,
        };
        self.say(verdict);
        matches!(verdict, Verdict::AtGoal | Verdict::Done) || is_at_end
    }

    /// Whether it goes along or far round standing units, or pushes through them alone and far from its place.
    fn is_among_standers(&self) -> bool {
        let (remaining, touches) = (self.unit.remaining(), self.felt.has(felt::TOUCHES_STANDING));
        if self.unit.route.hindrance == Hindrance::Avoided {
            return self.felt.moment >= Moment::Beat && (touches || self.unit.route.goes_far_round(self.unit.at()));
        }
        self.felt.moment == Moment::Glance && touches && remaining > ARRIVING && !self.felt.has(felt::MOVER_NEAR)
    }

    /// Whether a standing unit leaves it no room on a spot.
    pub(super) fn is_taken(&self, spot: Spot) -> bool {
        let (me, mut is_taken) = (&self.index.bodies[self.row], false);
        let flags = (me.flags & !seen::ON_DECK) | (seen::ON_DECK * u32::from(!self.view.map.is_ground(spot.node)));
        let there = Body { at: spot.at, height: self.view.height_at(spot), flags, ..*me };
        self.index.for_each_within(spot.at, me.radius, |row| {
            let other = &self.index.bodies[row];
            let share = if other.team == me.team && !other.has(flag::FIRM) { BRUSHING } else { SQUEEZED };
            is_taken |= row != self.row
                && other.stands()
                && other.at.distance(spot.at) < (me.radius + other.radius) * share
                && other.is_level_with(&there)
                && !(other.team == me.team && (me.flags | other.flags) & flag::PASSES_FRIENDS != 0);
        });
        is_taken
    }

    /// Says whether its journey is over for now.
    fn comes_into_range(&mut self, task: &Task) -> bool {
        let (record, is_at_end) = (&self.mind.orders[task.record], self.is_at_end() && !self.unit.needs(need::PATH));
        let is_in_range = self.is_in_range(task);
        if is_in_range && (is_at_end || self.may_stop_in_range(task)) {
            match record.follows() {
                true => self.engage(),
                false => self.say(if is_at_end { Verdict::AtGoal } else { Verdict::Done }),
            }
            return true;
        }
        if self.felt.moment >= Moment::Beat || is_at_end {
            self.ask_for_lead(task);
        }
        let meets_the_ring = self.felt.has(felt::TOUCHES_STANDING) && self.unit.remaining() < ARRIVING;
        let has_no_room = task.placing == Placing::NoRoom && (is_at_end || meets_the_ring);
        let is_cut_off = !task.reachable && (is_at_end || meets_the_ring && self.is_taken(self.unit.route.end));
        match self.unit.route.hindrance {
            _ if record.follows() && (has_no_room || is_cut_off) => self.wait_near_by(),
            Hindrance::Blocked | Hindrance::Occupied if is_at_end && record.follows() => self.wait_near_by(),
            Hindrance::Blocked if is_at_end => self.unit.begin(Activity::Barred),
            _ if has_no_room || is_cut_off => self.say(Verdict::Done),
            // Its place is not in range after all.
            _ if is_at_end && !record.follows() => {
                self.unit.delay.lost += SETBACK;
                let placing = if self.unit.delay.lost > DEADLOCKED { Placing::NoRoom } else { Placing::Open };
                self.unit.duty.task_mut().into_iter().for_each(|task| task.placing = placing);
                self.unit.ask_for_path();
            }
            _ => return false,
        }
        true
    }

    /// A unit with a place of its own walks on to it, so that it leaves room for those behind. In a brawl it strikes
    /// as soon as it can.
    fn may_stop_in_range(&self, task: &Task) -> bool {
        let (record, gait) = (&self.mind.orders[task.record], &*self.unit.gait);
        let has_company =
            record.members.len() > 1 && !record.follows() || self.felt.has(felt::MOVER_NEAR) && !record.is_a_brawl();
        let walks_on =
            task.placing == Placing::Wanted || task.placing == Placing::Place && has_company && !task.has_next;
        // A vehicle must still be in range when it has braked.
        let braking = gait.velocity * (gait.rolling.abs() / (2.0 * self.kind.limits.acceleration));
        let can_stop = || {
            let stays_in_range = |zone: crate::search::Zone| zone.excess(self.unit.at() + braking) <= 0.0;
            record.follows() || braking.length() < 1.0 && self.mind.zone(&self.unit, task).is_some_and(stays_in_range)
        };
        !self.felt.has(felt::SQUEEZED)
            && (!walks_on || gait.stalled > HELD_TIME && task.placing == Placing::Place)
            && can_stop()
    }

    fn comes_to_link(&mut self) -> bool {
        let (route, spot) = (&*self.unit.route, self.unit.spot());
        let is_there = route.link.is_some()
            && spot.at.distance(route.target.at) < self.kind.radius + LINK_REACH
            && sees(self.view, spot, route.target, PART_OF_IT).is_some();
        if is_there {
            self.say(Verdict::EnterLink);
        }
        is_there
    }

    fn watch_the_way(&mut self) {
        self.keep_record();
        let is_in_vain = self.unit.gait.stalled > HELD_TIME || self.unit.delay.lost > PATIENCE || self.pushes_in_vain();
        let is_held = is_in_vain && *self.unit.group_pace > 0.0;
        if is_held {
            self.say(Verdict::HeldBy(self.felt.blocker));
        } else {
            self.get_on();
        }
        let is_due = self.felt.moment == Moment::Glance
            || !self.view.has(*self.unit.node, crate::nav::flag::OPEN) && self.unit.gait.slow > 0.0;
        if is_due && self.unit.gait.has(flag::JOSTLED) && !self.unit.needs(need::PATH) && !is_manoeuvring(&self.unit) {
            self.keep_bearings(is_held);
        }
        if self.felt.blocker.is_some() {
            self.take_corner_wider();
        }
        traffic::look_for_narrows(self.view, self.mind.corners, self.mind.terrain, &mut self.unit);
    }

    /// All shortest ways meet at a corner, so a unit that others slow down before one uses the room beside it.
    fn take_corner_wider(&mut self) {
        let (spot, route) = (self.unit.spot(), &mut *self.unit.route);
        let hugs_a_wall = route.bend != 0
            && route.hindrance == Hindrance::None
            && !self.view.has(route.target.node, crate::nav::flag::OPEN);
        let is_slowed = self.unit.gait.slow > 0.0;
        let distance = spot.at.distance(route.target.at);
        if is_slowed && hugs_a_wall && distance < WIDE && route.aim == route.target {
            let share = Lane::share_by_chance(self.unit.id.index);
            let lane = route.lane;
            route.lane = Lane { share, width: self.kind.diameter() * 2.0 + distance, ..lane };
            enter_lane(self.view, self.mind.corners, route, spot);
            route.lane = lane;
        }
    }

    /// In narrows, pushing only moves a friend farther down them. A giant that arrives would sweep its friends from home.
    fn pushes_in_vain(&self) -> bool {
        let is_in_narrows = self.unit.needs(need::TURN) && !self.view.has(*self.unit.node, crate::nav::flag::ROOMY);
        let sweeps = self.kind.diameter() > HOME_RADIUS && self.unit.remaining() < ARRIVING + self.kind.diameter();
        (is_in_narrows || sweeps)
            && self.unit.duty.task().is_some()
            && self.felt.has(felt::TOUCHES_STANDING)
            && self.felt.blocker.is_some_and(|blocker| self.index.bodies[blocker as usize].stands())
    }

    /// Walking beyond its record stops the clock. Going to and fro just short of it does not.
    fn keep_record(&mut self) {
        let (remaining, unit) = (self.unit.remaining(), &mut self.unit);
        let has_a_goal = |task: Task| task.placing != Placing::Station && !self.mind.orders[task.record].follows();
        if remaining < unit.delay.record - SLACK && unit.route.hindrance != Hindrance::Blocked {
            let has_walked = unit.gait.slow < HELD_TIME && unit.gait.stalled < HELD_TIME && !unit.needs(need::HELP);
            (unit.delay.record, unit.delay.lost) = (remaining, if has_walked { 0.0 } else { unit.delay.lost });
        } else if (0.0..ARRIVING).contains(&(remaining - unit.delay.record + SLACK))
            && !unit.needs(need::HELP)
            && unit.duty.task().is_some_and(has_a_goal)
        {
            let pace = (self.kind.speed * unit.gait.factor).min(*unit.group_pace).min(1.0);
            unit.delay.lost += self.mind.terrain.clock.beat() * FORBEARANCE * pace;
        }
    }

    fn get_on(&mut self) {
        let unit = &mut self.unit;
        if unit.needs(need::HELP) {
            (unit.delay.blocker, unit.delay.waited, unit.delay.is_first) = (UnitId::NOBODY, 0.0, false);
            // It has fallen behind its group's front, and would walk out to an outer lane alone.
            if !unit.route.is_two_way() {
                unit.route.lane.width = unit.route.lane.width.min(WIDE);
            }
            unit.set_need(need::HELP, false);
            unit.show_state();
        }
    }

    fn keep_bearings(&mut self, is_held: bool) {
        let spot = self.unit.spot();
        let bearing = take_bearing(self.view, self.mind.corners, self.unit.route, spot, !is_held);
        self.unit.gait.set(flag::JOSTLED, bearing != Bearing::OnLine);

        // In a queue, the way shows again as it moves up, but not for one that is being carried back.
        let is_queued = self.felt.blocker.is_some()
            && self.unit.gait.slow > 0.0
            && self.unit.remaining() < self.unit.delay.record + NEAR;
        if matches!(bearing, Bearing::LedBack | Bearing::Lost) && self.felt.blocker.is_none() {
            self.unit.delay.lost += SETBACK;
        }
        if bearing == Bearing::Lost
            && !is_queued
            && self.unit.delay.take_retry(self.mind.tick, self.mind.terrain.clock.ticks_in(HELD_TIME))
        {
            self.unit.ask_for_path();
            self.say(Verdict::Replanned);
        }
    }

    /// Offers a trade of routes to the unit before it, if that may shorten the longer one. Each would walk to the other's line.
    fn seek_partner(&mut self, task: &Task) {
        let Some(row) = self.felt.blocker.filter(|_| task.placing == Placing::Place) else { return };
        let (me, other) = (&self.index.bodies[self.row], &self.index.bodies[row as usize]);
        let offset = other.at - me.at;
        let gain = me.remaining * offset.dot(me.intent) - other.remaining * offset.dot(other.intent);
        if gain > offset.length_squared() && other.radius == me.radius && !other.stands() {
            self.say(Verdict::Trade(row));
        }
    }
}
