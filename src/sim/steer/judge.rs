//! After a unit's step: has it arrived, drifted, stopped gaining ground, or come to rest?

use glam::Vec2;

use super::body::{Body, FLOW_UNITS};
use super::frame::{Frame, Response, Verdict, Wish};
use super::rules::arrival::{self, Approach};
use super::rules::right_of_way::{is_in_single_file, join_file};
use super::rules::stall::Stride;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::search::{Hindrance, Zone};
use crate::sim::routes::{Bearing, sees, take_bearing};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, Home, Placing, Rest, RowMut, Task, Tether, Travel, UnitState};

/// A unit looks where it is in one of this many beats.
const BEARING_BEATS: u32 = 2;
/// A unit that is this far outside its home walks back.
const HOME_SLACK: f32 = 0.02;

/// A unit that has made its step.
pub(super) struct Judge<'a, 'b> {
    pub frame: &'a Frame<'a>,
    pub view: NavGrid<'a>,
    pub unit: &'a mut RowMut<'b>,
    pub me: &'a Body,
    pub wish: &'a Wish,
    pub response: &'a Response,
    /// It is a vehicle that is freely turning round, or it is being knocked back.
    pub is_excused: bool,
}

impl Judge<'_, '_> {
    /// All that most units need: those that are simply on their way. Says whether this one needs [`judge`](Self::judge).
    #[inline(always)]
    pub fn count_step(&mut self, bodies: &[Body]) -> bool {
        !matches!(*self.unit.activity, Activity::Travelling(_)) || self.unit.task.is_none() || self.on_order(bodies)
    }

    #[inline(never)]
    pub fn judge(&mut self) -> Option<Verdict> {
        let (Activity::Travelling(mut travel), Some(task)) = (*self.unit.activity, *self.unit.task) else {
            return self.otherwise();
        };
        let (remaining, beat) = (
            self.unit.route.remaining(self.unit.spot().at),
            self.frame.clock.beat_of(self.frame.step, self.unit.id.index),
        );
        let verdict = self.look_closer(&mut travel, &task, remaining, beat, self.is_queued());
        if let Activity::Travelling(kept) = self.unit.activity {
            *kept = travel;
        }
        verdict
    }

    #[inline(always)]
    fn is_queued(&self) -> bool {
        let response = self.response;
        response.mover_ahead
            | self.unit.precedence.yielding.is_on()
            | !response.touches_blocker & (response.touching > 0)
    }

    fn otherwise(&mut self) -> Option<Verdict> {
        let is_shoved = self.unit.shove.steps_left > 0;
        match *self.unit.activity {
            Activity::Resting(rest) => return self.at_rest(rest).filter(|_| !is_shoved),
            Activity::Holding(_) if is_shoved => {}
            Activity::Holding(left) => {
                *self.unit.activity = Activity::Holding(left.saturating_sub(1));
                return (left <= 1).then_some(Verdict::Sleep);
            }
            Activity::Travelling(travel) => self.on_way_home(travel),
            Activity::Unfolding(place)
                if place.distance(self.unit.spot().at) < PARKING || self.me.stuck || self.wish.pace == 0.0 =>
            {
                self.unit.begin(Activity::IDLE);
            }
            Activity::InRange if !self.is_in_range() => {
                self.unit.begin(Activity::Travelling(Travel::FRESH));
                self.unit.ask_for_path();
            }
            Activity::AwaitingRoom if self.is_in_range() && !self.response.squeezed => {
                self.engage();
            }
            Activity::Barred(waited) => return self.barred(waited + self.frame.clock.step),
            _ => {}
        }
        None
    }

    fn at_rest(&mut self, mut rest: Rest) -> Option<Verdict> {
        let (response, is_still) =
            (self.response, self.unit.gait.velocity == Vec2::ZERO && self.unit.gait.rolling == 0.0);
        let speed = self.unit.gait.velocity.length() / self.me.radius;
        let is_new = rest.quiet == 0.0;
        let must_get_free = rest.count(self.frame.clock.step, speed, response.squeezed, response.mover_near);
        *self.unit.activity = Activity::Resting(rest);
        if is_new && response.piled as usize >= PILE {
            return Some(Verdict::Piled);
        }
        if must_get_free {
            return None;
        }
        let can_walk = self.wish.pace > 0.0;
        match self.unit.home.filter(|home| home.returns > 0 && can_walk && self.is_away_from(home, 1.0)) {
            Some(home) if rest.quiet > QUIET_TIME => {
                *self.unit.home = Some(Home { returns: home.returns - 1, ..home });
                self.unit.begin(Activity::Travelling(Travel::FRESH));
                (self.unit.precedence.since, self.unit.precedence.demoted) = (self.frame.tick as u32, false);
                self.unit.ask_for_path();
                None
            }
            Some(_) => None,
            None => {
                let facing = self.unit.home.map_or(Vec2::ZERO, |home| home.facing);
                let is_turning =
                    can_walk && facing != Vec2::ZERO && facing.distance(Vec2::from(*self.unit.heading)) > 0.01;
                (is_still && !is_turning && !self.unit.precedence.yielding.is_on()).then_some(Verdict::Sleep)
            }
        }
    }

    /// `share` is below 1 for a unit on its way back, which goes well inside.
    fn is_away_from(&self, home: &Home, share: f32) -> bool {
        let (spot, is_vehicle) = (self.unit.spot(), self.frame.kind(self.me.class.into()).vehicle.is_some());
        let is_off = match home.tether {
            Tether::Slot => {
                spot.at.distance(home.spot.at) > SLOT_SLACK * share + if is_vehicle { self.me.radius } else { 0.0 }
            }
            Tether::Loose => spot.at.distance(home.centre) > (home.radius + HOME_SLACK) * share,
            Tether::InRange => spot.at.distance(home.centre) > home.radius * (0.75 + 0.25 * share) + HOME_SLACK * 0.01,
        };
        is_off
            || !self.view.is_level(home.spot.node, spot.node)
                && self.view.map.layer_of(home.spot.node) != self.view.map.layer_of(spot.node)
    }

    fn on_way_home(&mut self, mut travel: Travel) {
        if *self.unit.wait > 0 {
            return;
        }
        let remaining = self.unit.route.remaining(self.unit.spot().at);
        travel.count(self.stride(remaining, f32::MAX));
        *self.unit.activity = Activity::Travelling(travel);
        let is_back = remaining < self.on_point() || self.unit.home.is_none_or(|home| !self.is_away_from(&home, 0.3));
        let is_at_a_link = self.unit.route.link.is_some();
        if is_back
            || is_at_a_link
            || self.unit.gait.slow > RETURN_STUCK_TIME
            || travel.without_flow > RETURN_PATIENCE
            || travel.without_progress > RETURN_PATIENCE + if self.is_excused { SHUFFLE_TIME } else { 0.0 }
        {
            // A way home that is barred is likely to stay so.
            self.unit.home.iter_mut().for_each(|home| home.returns >>= u8::from(!is_back));
            self.unit.drop_route();
            self.unit.begin(Activity::IDLE);
        } else if self.is_lost(self.frame.clock.beat_of(self.frame.step, self.unit.id.index), &travel) {
            self.unit.ask_for_path();
        }
    }

    fn barred(&mut self, waited: f32) -> Option<Verdict> {
        *self.unit.activity = Activity::Barred(waited);
        if waited > PATIENCE {
            return Some(Verdict::GaveUp);
        }
        // The members of an order ask together, so that one search serves them all.
        let order = self.unit.task.map_or(0, |task| task.order);
        let is_due = self.frame.clock.is_due(self.frame.tick, BARRED_RETRY_TIME, order) && *self.unit.wait == 0;
        is_due.then(|| self.replan())
    }

    #[inline(always)]
    fn stride(&self, remaining: f32, flow_ahead: f32) -> Stride {
        let (seconds, is_yielding) = (self.frame.clock.step, self.unit.precedence.yielding.is_on());
        Stride { seconds, remaining, speed: self.wish.speed, flow_ahead, is_yielding, is_excused: self.is_excused }
    }

    #[inline(always)]
    fn on_order(&mut self, bodies: &[Body]) -> bool {
        let is_queued = self.is_queued();
        let (response, remaining) = (self.response, self.unit.route.remaining(self.unit.spot().at));
        let ahead = response.make_way.map_or(response.flow_ahead, |row| bodies[row as usize].without_flow);
        let mut stride = self.stride(remaining, f32::from(ahead) * (1.0 / FLOW_UNITS));
        let (Activity::Travelling(travel), Some(task)) = (&mut *self.unit.activity, &*self.unit.task) else {
            return true;
        };
        let is_slow = self.unit.gait.slow >= STUCK_TIME;
        stride.is_excused |= (task.placing == Placing::Station) & !is_slow | (self.wish.pace == 0.0);
        let has_progressed = self.unit.route.exists && travel.count(stride);
        let precedence = &mut *self.unit.precedence;
        precedence.demoted &= !has_progressed;
        if has_progressed && (precedence.committed || !self.view.has(*self.unit.node, flag::ROOMY)) {
            let spot = Spot { at: (*self.unit.position).into(), node: *self.unit.node };
            let is_inside = is_in_single_file(self.view, spot, self.wish.direction);
            if is_inside && !precedence.committed {
                precedence.since = self.frame.tick as u32;
            }
            // A bend has room to the side, and is no end of the passage.
            precedence.committed = is_inside || precedence.committed && !self.view.has(spot.node, flag::ROOMY);
        }
        if response.borrowed != u64::MAX {
            join_file(precedence, response.borrowed, self.frame.tick as u32, self.frame.clock.ticks_in(TURN_TIME));
        }
        let is_held_up = is_slow | stride.is_yielding;
        *self.unit.state = match is_held_up {
            _ if *self.unit.wait > 0 => UnitState::Planning,
            true if is_queued => UnitState::Queued,
            true => UnitState::Blocked,
            false => UnitState::Moving,
        };
        let is_special = task.ranged | task.has_next | self.unit.route.link.is_some() | self.wish.is_near | is_held_up;
        let is_troubled = (travel.without_progress > STALL_TIME) | (remaining < ARRIVING);
        let is_due = |beat: u32| is_troubled | self.unit.gait.has(Gait::JOSTLED) & beat.is_multiple_of(BEARING_BEATS);
        is_special || self.frame.clock.beat_of(self.frame.step, self.unit.id.index).is_some_and(is_due)
    }

    fn look_closer(
        &mut self,
        travel: &mut Travel,
        task: &Task,
        remaining: f32,
        beat: Option<u32>,
        is_queued: bool,
    ) -> Option<Verdict> {
        let (response, is_slow) = (self.response, self.unit.gait.slow >= STUCK_TIME);
        let at_end = self.unit.route.on_last_leg() && remaining < self.on_point() && self.is_on_end_layer();
        let zone = self.frame.zone(self.unit);
        let is_in_range = zone.is_some() && self.is_in_range();
        if let Some(zone) = zone.filter(|_| is_in_range && self.may_stop_in_range(task, at_end, is_slow)) {
            if self.follows() {
                self.engage();
                return None;
            }
            if self.has_slowed_down(&zone) {
                return Some(if at_end { Verdict::AtGoal } else { Verdict::Done });
            }
        }
        if !self.unit.route.exists || self.wish.pace == 0.0 {
            return None;
        }
        if self.is_at_link() {
            return Some(Verdict::EnterLink);
        }
        let is_stopped =
            at_end || response.barred_ahead || is_slow && !response.mover_ahead && response.touches_blocker;
        if *self.unit.wait == 0 && task.placing != Placing::Station {
            match self.unit.route.hindrance {
                Hindrance::Blocked if is_stopped && !self.follows() => self.unit.begin(Activity::Barred(0.0)),
                Hindrance::Blocked if !self.follows() => {}
                _ if self.follows() || task.placing == Placing::NoRoom => {
                    if let Some(verdict) = self.without_room(travel, task, at_end, is_stopped) {
                        return Some(verdict);
                    }
                }
                _ if remaining > ARRIVING && response.touching == 0 && !self.wish.is_near && !task.has_next => {}
                _ => {
                    let approach = self.approach(task, remaining, zone.is_some(), is_in_range);
                    if let Some(verdict) = self.arrival(travel, task, &approach, at_end, beat.is_some()) {
                        return Some(verdict);
                    }
                }
            }
        }
        if !matches!(self.unit.activity, Activity::Travelling(_)) {
            return None;
        }
        self.keep_going(travel, beat, is_queued && is_slow)
    }

    /// The rules for a unit that is held up or has drifted.
    fn keep_going(&mut self, travel: &mut Travel, beat: Option<u32>, is_queued: bool) -> Option<Verdict> {
        let (clock, is_yielding) = (&self.frame.clock, self.unit.precedence.yielding.is_on());
        if travel.is_hopeless(self.response.touches_blocker, self.response.touching > 0 && !self.response.mover_ahead)
            && !self.follows()
        {
            return Some(Verdict::GaveUp);
        }
        let is_strong = !is_yielding && (travel.without_flow >= JAM_TIME || !is_queued);
        if is_strong && travel.should_give_up_rank(clock.step) {
            (self.unit.precedence.demoted, self.unit.precedence.since) = (true, self.frame.tick as u32);
        }
        if is_yielding || *self.unit.wait > 0 {
            return None;
        }
        let before = self.unit.route.remaining(self.unit.spot().at);
        let is_lost =
            self.is_lost(beat, travel) && !(is_queued && self.response.mover_ahead && travel.without_flow < STALL_TIME);
        let change = self.unit.route.remaining(self.unit.spot().at) - before;
        (travel.best, travel.recent) = (travel.best + change, travel.recent + change);
        // Neighbours that jostle can keep up a false flow.
        let presses_in_vain = self.response.touches_blocker && self.unit.gait.slow >= JAM_TIME;
        let wants_path = is_lost || presses_in_vain || travel.is_stalled(self.response.mover_ahead || is_queued);
        (wants_path && travel.take_retry()).then(|| self.replan())
    }

    /// Has a jostled unit look where it is, in some beats.
    fn is_lost(&mut self, beat: Option<u32>, travel: &Travel) -> bool {
        let is_due = beat.is_some_and(|beat| beat.is_multiple_of(BEARING_BEATS));
        if !(is_due && self.unit.gait.has(Gait::JOSTLED) && self.unit.route.exists) {
            return false;
        }
        let (spot, minds_terrain) = (self.unit.spot(), travel.without_progress < STALL_TIME);
        let bearing = take_bearing(self.view, self.frame.corners, self.unit.route, spot, minds_terrain);
        self.unit.gait.set(Gait::JOSTLED, bearing != Bearing::OnLine);
        bearing == Bearing::Lost
    }

    fn arrival(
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
        let meets_a_crowd = approach.touching > 0 && self.me.stuck;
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

    fn approach(&self, task: &Task, remaining: f32, has_range: bool, is_in_range: bool) -> Approach {
        let (response, diameter, spot) = (self.response, 2.0 * self.me.radius, self.unit.spot());
        let crowd =
            ARRIVING * self.me.radius.max(0.5) + diameter * (self.frame.orders[task.order].members.len() as f32).sqrt();
        let is_level = || self.view.is_level(self.unit.route.end.node, spot.node);
        Approach {
            remaining,
            diameter,
            is_near: self.wish.is_near,
            is_in_crowd: remaining < crowd,
            is_good_enough: if has_range && task.reachable { is_in_range } else { remaining < crowd && is_level() },
            is_loose: task.has_next || has_range,
            is_alone: task.placing == Placing::Target,
            goal_taken: response.goal_taken,
            touching: response.touching,
            is_pushed: response.push != Vec2::ZERO,
        }
    }

    /// A follower, or a unit that found no room in range, stops where it meets those who stand.
    fn without_room(&mut self, travel: &Travel, task: &Task, at_end: bool, is_stopped: bool) -> Option<Verdict> {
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
            self.unit.task.iter_mut().for_each(|task| task.placing = Placing::Target);
        }
        None
    }

    fn replan(&mut self) -> Verdict {
        self.unit.ask_for_path();
        Verdict::Replan
    }

    fn follows(&self) -> bool {
        self.unit.task.is_some_and(|task| task.ranged && self.frame.orders[task.order].follows())
    }

    fn engage(&mut self) {
        self.unit.drop_route();
        self.unit.begin(Activity::InRange);
        self.unit.task.iter_mut().for_each(|task| task.placing = Placing::Target);
    }

    fn is_in_range(&self) -> bool {
        let (Some(task), Some(zone), spot) = (&*self.unit.task, self.frame.zone(self.unit), self.unit.spot()) else {
            return false;
        };
        let record = &self.frame.orders[task.order];
        let is_too_close =
            record.follows() && record.order.beyond > 0.0 && -zone.excess(spot.at) > record.depth(task, self.frame.map);
        !is_too_close && zone.holds(self.view, spot)
    }

    /// A unit with a place or a stand of its own walks on to it, so that it leaves room for those behind.
    fn may_stop_in_range(&self, task: &Task, at_end: bool, is_slow: bool) -> bool {
        let has_company = self.frame.orders[task.order].live > 1 && !self.follows() || self.response.mover_near;
        let walks_on = task.placing == Placing::Unplaced || task.placing.has_goal() && has_company && !task.has_next;
        at_end || !self.response.squeezed && (!walks_on || is_slow && task.placing == Placing::Stand)
    }

    /// Whether a vehicle will still be in a zone when it has braked.
    fn has_slowed_down(&self, zone: &Zone) -> bool {
        let Some(limits) = self.frame.kind(self.me.class.into()).vehicle else { return true };
        let velocity = self.unit.gait.velocity;
        let braking = velocity * (self.unit.gait.rolling.abs() / (2.0 * limits.acceleration));
        braking.length() < HOME_DEPTH && zone.excess(self.unit.spot().at + braking) <= 0.0
    }

    fn on_point(&self) -> f32 {
        let is_ranged = self.unit.task.is_some_and(|task| task.ranged);
        match self.frame.kind(self.me.class.into()).vehicle {
            Some(limits) if !is_ranged || limits.turn_radius > 0.0 && !self.follows() => PARKING,
            _ => ON_POINT,
        }
    }

    /// The end of a route may lie right above or below the unit.
    fn is_on_end_layer(&self) -> bool {
        let (spot, end) = (self.unit.spot(), self.unit.route.end);
        spot.node == end.node || self.view.leeway(spot, end.at).is_some_and(|slide| slide.node == end.node)
    }

    fn is_at_link(&self) -> bool {
        let (route, spot) = (&*self.unit.route, self.unit.spot());
        route.link.is_some()
            && spot.at.distance(route.target.at) < self.me.radius + LINK_REACH
            && sees(self.view, spot, route.target, BEARING_SIGHT).is_some()
    }
}
