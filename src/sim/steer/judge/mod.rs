//! After a unit's step: has it arrived, drifted, stopped gaining ground, or come to rest?

mod goal;
mod waiting;

use super::body::{Body, FLOW_UNITS};
use super::frame::{Frame, Response, Verdict, Wish};
use super::rules::right_of_way::{is_committed, is_in_single_file, join_file};
use super::rules::stall::Stride;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::search::Hindrance;
use crate::sim::routes::{Bearing, take_bearing};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, Placing, RowMut, Task, Travel, UnitState};

/// A unit looks where it is in one of this many beats, and in the open in one of the next.
const BEARING_BEATS: u32 = 2;
const OPEN_BEARING_BEATS: u32 = 6;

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
        !matches!(*self.unit.activity, Activity::Travelling(_))
            || self.unit.duty.task().is_none()
            || self.on_order(bodies)
    }

    #[inline(never)]
    pub fn judge(&mut self) -> Option<Verdict> {
        let (Activity::Travelling(mut travel), Some(task)) = (*self.unit.activity, self.unit.duty.task()) else {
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

    #[inline(always)]
    fn stride(&self, remaining: f32, flow_ahead: f32) -> Stride {
        let (seconds, is_yielding) = (self.frame.clock.step, self.unit.precedence.yielding.is_on());
        Stride { seconds, remaining, speed: self.wish.speed, flow_ahead, is_yielding, is_excused: self.is_excused }
    }

    #[inline(always)]
    fn on_order(&mut self, bodies: &[Body]) -> bool {
        let (is_queued, may_meet_a_file) = (self.is_queued(), self.response.touching > 0 && self.ends_by_a_wall());
        let (response, remaining) = (self.response, self.unit.route.remaining(self.unit.spot().at));
        let ahead = response.make_way.map_or(response.flow_ahead, |row| bodies[row as usize].without_flow);
        let mut stride = self.stride(remaining, f32::from(ahead) * (1.0 / FLOW_UNITS));
        let (Activity::Travelling(travel), Some(task)) = (&mut *self.unit.activity, self.unit.duty.task()) else {
            return true;
        };
        let is_slow = self.unit.gait.slow >= STUCK_TIME;
        stride.is_excused |= (task.placing == Placing::Station) & !is_slow | (self.wish.pace == 0.0);
        let has_progressed = self.unit.route.exists && travel.count(stride);
        let precedence = &mut *self.unit.precedence;
        precedence.demoted &= !has_progressed;
        // One that gives way keeps its place in the line for a passage, behind those who are in it.
        if stride.is_yielding & precedence.committed {
            precedence.since = self.frame.tick as u32;
        }
        let gets_on = has_progressed | (travel.without_flow == 0.0) & (self.unit.gait.slow == 0.0);
        let may_be_inside = precedence.committed | !self.view.has(*self.unit.node, flag::ROOMY);
        if may_be_inside && gets_on && self.frame.step.wrapping_add(self.unit.id.index).is_multiple_of(2) {
            let spot = Spot { at: (*self.unit.position).into(), node: *self.unit.node };
            let is_inside = is_in_single_file(self.view, spot, self.wish.direction);
            if is_inside && !precedence.committed {
                precedence.since = self.frame.tick as u32;
            }
            // A bend has room to the side, and is no end of the passage.
            precedence.committed = is_inside || precedence.committed && !self.view.has(spot.node, flag::ROOMY);
            precedence.cornered &= precedence.committed;
        }
        if is_committed(response.borrowed) {
            join_file(precedence, response.borrowed, self.frame.tick as u32, self.frame.clock.ticks_in(TURN_TIME));
        }
        let is_held_up = is_slow | stride.is_yielding;
        *self.unit.state = match is_held_up {
            _ if *self.unit.wait > 0 => UnitState::Planning,
            true if is_queued => UnitState::Queued,
            true => UnitState::Blocked,
            false => UnitState::Moving,
        };
        let is_special = task.ranged
            | task.has_next
            | self.unit.route.link.is_some()
            | self.wish.is_near
            | is_held_up
            | may_meet_a_file;
        let is_troubled = (travel.without_progress > STALL_TIME) | (remaining < ARRIVING);
        let is_due = |beat: u32| is_troubled | self.unit.gait.has(Gait::JOSTLED) & self.takes_bearing(beat);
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
        let mills_about = self.wish.is_near && travel.without_progress > CLOSE_PATIENCE;
        if *self.unit.wait == 0 && task.placing != Placing::Station {
            match self.unit.route.hindrance {
                Hindrance::Blocked if (is_stopped || mills_about) && !self.follows() => {
                    self.unit.begin(Activity::Barred(0.0))
                }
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
        self.keep_going(travel, beat, is_queued && is_slow).or_else(|| self.check_lane(task))
    }

    /// The rules for a unit that is held up or has drifted.
    fn keep_going(&mut self, travel: &mut Travel, beat: Option<u32>, is_queued: bool) -> Option<Verdict> {
        let (clock, is_yielding) = (&self.frame.clock, self.unit.precedence.yielding.is_on());
        // The place nearest to a target that is cut off may lie at the end of a lane that is full.
        let is_cut_off = self.unit.duty.task().is_some_and(|task| !task.reachable);
        let has_come_near = is_cut_off && travel.without_progress > CUT_OFF_PATIENCE && travel.best < 2.0 * ARRIVING;
        let is_shuffled = self.response.touching > 0 && !self.response.mover_ahead;
        if (has_come_near || travel.is_hopeless(self.response.touches_blocker, is_shuffled)) && !self.follows() {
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
        // A unit that is led back again and again must not count each return as progress.
        (travel.best, travel.recent) = (travel.best + change.min(0.0), travel.recent + change);
        // Neighbours that jostle can keep up a false flow.
        let dithers = !self.response.mover_ahead && travel.without_progress >= JAM_TIME;
        let presses_in_vain = self.response.touches_blocker && (self.unit.gait.slow >= JAM_TIME || dithers);
        let wants_path = is_lost || presses_in_vain || travel.is_stalled(self.response.mover_ahead || is_queued);
        (wants_path && travel.take_retry()).then(|| self.replan())
    }

    #[inline(always)]
    fn takes_bearing(&self, beat: u32) -> bool {
        beat.is_multiple_of(if self.view.has(*self.unit.node, flag::OPEN) { OPEN_BEARING_BEATS } else { BEARING_BEATS })
    }

    /// Has a jostled unit look where it is, in some beats.
    fn is_lost(&mut self, beat: Option<u32>, travel: &Travel) -> bool {
        let is_due = beat.is_some_and(|beat| self.takes_bearing(beat));
        if !(is_due && self.unit.gait.has(Gait::JOSTLED) && self.unit.route.exists) {
            return false;
        }
        let (spot, minds_terrain) = (self.unit.spot(), travel.without_progress < STALL_TIME);
        let bearing = take_bearing(self.view, self.frame.corners, self.unit.route, spot, minds_terrain);
        self.unit.gait.set(Gait::JOSTLED, bearing != Bearing::OnLine);
        bearing == Bearing::Lost
    }

    fn replan(&mut self) -> Verdict {
        self.unit.ask_for_path();
        Verdict::Replan
    }
}
