//! After a unit's step: has it arrived, drifted, stopped gaining ground, or come to rest?

use glam::Vec2;

use super::UnitState;
use super::body::ARRIVING;
use super::cramp::Cramp;
use super::crowd::Response;
use super::follow::{Bearing, ON_POINT, Wish, take_bearing};
use super::mind::{Goal, Home, Mode, Task};
use super::steer::Frame;
use super::units::RowMut;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::search::Hindrance;

/// New paths that bring a unit no nearer, after which it gives up.
const MOST_RETRIES: u32 = 16;
/// New places that it tries when it finds its own taken.
const MOST_NEW_PLACES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    AtGoal,
    /// It is as near as the map and other units allow.
    Done,
    GaveUp,
    /// Its group needs new places.
    Regroup,
    /// It has asked for a new path.
    Replan,
}

impl Frame<'_> {
    #[inline]
    pub fn judge(
        &self,
        view: NavGrid,
        unit: &mut RowMut,
        wish: &Wish,
        response: &Response,
        beat: u32,
    ) -> Option<Verdict> {
        let progress = &mut unit.mind.progress;
        let is_slow = wish.speed > 0.0 && Vec2::from(*unit.velocity).dot(wish.direction) < wish.speed * 0.25;
        progress.slow = if is_slow { progress.slow.saturating_add(1) } else { progress.slow / 2 };
        match unit.mind.mode {
            Mode::Ordered(ref task) => return self.judge_order(view, unit, &{ *task }, wish, response, beat),
            Mode::Idle => self.judge_rest(view, unit, response),
            Mode::Holding(left) => {
                unit.mind.mode = Mode::Holding(left.saturating_sub(1));
                unit.mind.restless = (left > 1).then_some(1);
            }
            Mode::Returning => {
                let spot = Spot { at: (*unit.position).into(), node: *unit.node };
                let left = unit.mind.route.remaining(spot.at);
                let is_home = |home: Home| left < home.radius - 1.3 && home.is_level(view, spot);
                let is_back = *unit.wait == 0 && (left < 0.05 || unit.mind.home.is_none_or(is_home));
                let gained = *unit.wait > 0 || left < progress.record - 0.1;
                if gained && *unit.wait == 0 {
                    progress.record = left;
                }
                progress.since_flow = if gained { 0 } else { progress.since_flow.saturating_add(1) };
                if is_back || progress.slow >= self.clock.second || progress.since_flow > 2 * self.clock.second {
                    // A way home that is barred is likely to stay so.
                    let spent = u32::from(!is_back);
                    let home = unit.mind.home.map(|home| Home { returns: home.returns.saturating_sub(spent), ..home });
                    unit.begin(Mode::Idle);
                    (unit.mind.home, unit.mind.progress.slow) = (home, 0);
                }
            }
            Mode::Driven(_) => {}
        }
        None
    }

    fn judge_rest(&self, view: NavGrid, unit: &mut RowMut, response: &Response) {
        let (spot, mind) = (unit.spot(), &mut *unit.mind);
        let quiet = if response.mover_near { 1 } else { mind.restless.unwrap_or(0).saturating_add(1) };
        mind.restless = Some(quiet);
        let step = Vec2::from(*unit.velocity).length() * self.clock.dt / view.grid.traits.radius;
        if Cramp::count(mind, response, step, &self.clock) {
            return;
        }
        let is_away =
            |home: &Home| home.excess(spot.at) > 0.02 + (home.radius - 3.5).max(0.0) || !home.is_level(view, spot);
        match mind.home.filter(|home| home.returns > 0 && is_away(home)) {
            Some(home) if quiet > self.clock.moment => {
                unit.begin(Mode::Returning);
                unit.mind.home = Some(Home { returns: home.returns - 1, ..home });
                unit.ask_for_path();
            }
            None if *unit.velocity == [0.0; 2] && mind.yielding.is_none() => {
                (mind.restless, mind.progress.slow) = (None, 0);
            }
            _ => {}
        }
    }

    #[inline]
    fn judge_order(
        &self,
        view: NavGrid,
        unit: &mut RowMut,
        task: &Task,
        wish: &Wish,
        response: &Response,
        beat: u32,
    ) -> Option<Verdict> {
        let (clock, spot, mind) = (&self.clock, unit.spot(), &mut *unit.mind);
        let (progress, route) = (&mut mind.progress, &mut mind.route);
        if task.goal == Goal::Target && task.is_in_range(spot.at) {
            return Some(Verdict::Done);
        }
        if *unit.wait > 0 {
            *unit.state = if progress.barred > 0 { UnitState::Blocked } else { UnitState::Planning };
            return None;
        }
        let remaining = route.remaining(spot.at);
        let gained = mind.yielding.is_none() && remaining < progress.record - (wish.speed * 0.1).clamp(1e-4, 0.1);
        if gained || mind.yielding.is_some() {
            progress.record = remaining;
        }
        if remaining < progress.best - (wish.speed * 0.5).clamp(1e-3, 0.5) {
            (progress.best, progress.wasted) = (remaining, 0);
        } else if gained || wish.goal.is_some() && response.touching > 0 {
            progress.wasted = progress.wasted.saturating_add(if gained && progress.slow > 0 { 3 } else { 1 });
        }
        let ahead = response.make_way.map_or(response.since_flow, |row| self.bodies[row as usize].since_flow.into());
        progress.since_flow = if gained { 0 } else { progress.since_flow.min(ahead).saturating_add(1) };
        progress.cooldown = progress.cooldown.saturating_sub(1);
        let (is_slow, at_end) = (progress.slow >= clock.moment, remaining < ON_POINT);
        *unit.state = match is_slow || mind.yielding.is_some() {
            true if response.mover_ahead || mind.yielding.is_some() => UnitState::Queued,
            true => UnitState::Blocked,
            false => UnitState::Moving,
        };

        // Most units are simply on their way.
        let is_clear = gained & !is_slow & !at_end & wish.goal.is_none() & (route.hindrance != Hindrance::Blocked);
        if is_clear & !(progress.jostled & beat.is_multiple_of(8)) & (progress.wasted < clock.second) {
            return None;
        }
        if route.hindrance == Hindrance::Blocked {
            if at_end || progress.barred > 0 || response.barred_ahead || is_slow && !response.mover_ahead {
                (progress.barred, *unit.state) = (progress.barred.saturating_add(1), UnitState::Blocked);
                if progress.barred > clock.patience() {
                    return Some(Verdict::GaveUp);
                }
                return (progress.cooldown == 0).then(|| self.retry(unit));
            }
        } else if at_end && route.on_last_leg() {
            return Some(Verdict::AtGoal);
        } else if let Some(goal) = wish.goal {
            // A unit on its way to a waypoint passes it by, and one in range has done its job.
            let is_loose = !unit.queue.is_empty() || task.is_in_range(spot.at);
            let is_close = goal.distance(spot.at) < 0.5 + 2.0 * view.grid.traits.radius;
            if let Some(gap) = response.goal_taken {
                let is_alone = task.goal == Goal::Target && response.touching <= 1 && task.within == 0.0;
                if is_loose || progress.retries >= MOST_NEW_PLACES || is_alone && gap < 0.05 {
                    return Some(Verdict::Done);
                }
                if !is_alone && progress.cooldown == 0 {
                    (progress.retries, progress.cooldown) = (progress.retries + 1, clock.second);
                    return Some(Verdict::Regroup);
                }
            }
            let is_level = route.end().is_some_and(|end| view.is_level(end.node, spot.node));
            let is_good_enough = task.within == 0.0 && is_level || is_loose;
            let is_jostled = response.touching > 0 || is_close && response.push != Vec2::ZERO;
            let seconds = if !is_good_enough {
                5
            } else if is_close {
                1
            } else {
                2
            };
            if is_close && !unit.queue.is_empty()
                || is_jostled && progress.since_flow.max(progress.wasted) > seconds * clock.second
            {
                return Some(Verdict::Done);
            }
        }

        // Behind friends who have arrived, there is no more room.
        let is_arriving =
            route.hindrance != Hindrance::Blocked && remaining < ARRIVING * view.grid.traits.radius.max(1.0);
        let is_crowded = response.touching > 0 && route.hindrance != Hindrance::Blocked;
        let is_jammed =
            progress.since_flow > clock.patience() && (is_slow || progress.since_flow > 3 * clock.patience());
        let is_hopeless = is_jammed || progress.retries > MOST_RETRIES || progress.wasted > 2 * clock.patience();
        if is_hopeless || is_arriving && is_crowded && progress.since_flow > 4 * clock.second {
            let is_there = is_arriving || is_crowded && task.goal != Goal::Target;
            return Some(if is_there { Verdict::Done } else { Verdict::GaveUp });
        }
        // Those who should give way may be in a dead end. Then it is this unit's turn.
        let is_due = progress.since_flow.wrapping_add(1).is_multiple_of(2 * clock.second);
        progress.demotions += u32::from(is_due && mind.yielding.is_none() && progress.demotions < 30);
        progress.demotions = progress.demotions.max(response.demotions);
        let stalled = progress.since_flow >= if response.mover_ahead { 3 * clock.second } else { clock.second / 2 + 1 };
        // Neighbours that jostle can keep up a false flow.
        let stalled = stalled || response.touching > 0 && progress.slow >= 3 * clock.second;
        let mut drifted = false;
        if progress.jostled && beat.is_multiple_of(8) {
            let bearing = take_bearing(view, route, spot, progress.wasted < clock.second / 2);
            (progress.jostled, drifted) = (bearing != Bearing::OnLine, bearing == Bearing::Lost);
            progress.record += route.remaining(spot.at) - remaining;
        }
        let is_lost = drifted && !(is_slow && response.mover_ahead);
        (progress.cooldown == 0 && mind.yielding.is_none() && (stalled || is_lost)).then(|| self.retry(unit))
    }

    /// Asks for a new path, and waits longer each time that brings it no nearer.
    fn retry(&self, unit: &mut RowMut) -> Verdict {
        let (at, progress) = (unit.spot().at, &mut unit.mind.progress);
        if at.distance(progress.retried_at) > 6.0 {
            (progress.retries, progress.retried_at) = (0, at);
        }
        progress.cooldown = (2 * self.clock.moment) << progress.retries.min(2);
        progress.retries += 1;
        unit.ask_for_path();
        Verdict::Replan
    }
}
