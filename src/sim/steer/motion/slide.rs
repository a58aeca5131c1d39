//! Makes as much of a wanted step as walls, neighbours and a leash allow.

use super::{Mover, capped};
use glam::Vec2;

use crate::map::Spot;
use crate::search::Mark;
use crate::sim::steer::mover::{HalfPlane, advance};
use crate::sim::steer::rules::rest::least_step;
use crate::sim::steer::rules::right_of_way::{is_passing_through, is_urgent};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, Tether};

/// How far inside its range a follower is kept, so that rounding leaves it there.
const RANGE_SLACK: f32 = 0.004;
/// A disc that a unit does not leave.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    centre: Vec2,
    radius: f32,
}

impl Mover<'_, '_> {
    /// Makes as much of a step as walls, neighbours and its leash allow, and gives that.
    pub(super) fn slide(&mut self, wanted: Vec2, wants_to_stand: bool) -> Vec2 {
        let leash = if self.me.stands() { self.leash() } else { None };
        self.slide_within(wanted, leash, if wants_to_stand { self.least_step().max(f32::MIN_POSITIVE) } else { 0.0 })
    }

    /// `least_step` is 0 for a unit that wants to move.
    #[inline(always)]
    pub(super) fn slide_within(&mut self, wanted: Vec2, leash: Option<Leash>, least_step: f32) -> Vec2 {
        let wants_to_stand = least_step > 0.0;
        let (view, spot, response, clock) = (self.view, self.unit.spot(), self.response, &self.frame.clock);
        let wanted = capped(wanted + self.unit.gait.carry, self.me.stride);
        let mut count = self.guards.len() - 1;
        if let Some(Leash { centre, radius }) = leash {
            let (normal, distance) = (spot.at - centre).normalize_and_length();
            (self.guards[count], count) = (HalfPlane { normal, room: (radius - distance).max(0.0) }, count + 1);
        }
        self.walls.clear();
        let mut end = advance(view, spot, wanted, &self.guards[..count], self.walls);
        if let Some(leash) = leash {
            end = self.kept_in(leash, end, count);
        }
        let edging = self.wish.pace * clock.step * EDGING;
        if self.is_reluctant(end.at - spot.at, edging) {
            self.walls.clear();
            end = advance(view, spot, capped(end.at - spot.at, edging), &self.guards[..count], self.walls);
            if let Some(leash) = leash {
                end = self.kept_in(leash, end, count);
            }
        }
        // The line from one row of a trace to the next must be open too.
        let start = Spot { at: (*self.unit.previous_position).into(), node: *self.unit.previous_node };
        let cuts_a_corner =
            clock.steps > 1 && start != spot && view.leeway(start, end.at).is_none_or(|slide| slide.node != end.node);
        if cuts_a_corner || wants_to_stand && end.at.distance(spot.at) < least_step {
            end = spot;
        }
        let mut height = view.height_at(end);
        let refusal = response.headroom.refusal(height - *self.unit.height);
        if refusal != 0 {
            (end, height) = (spot, *self.unit.height);
        }

        let (step, gait) = (end.at - spot.at, &mut *self.unit.gait);
        let is_free = !wants_to_stand & (end.at == spot.at + wanted);
        gait.carry = if is_free { wanted - step } else { Vec2::ZERO };
        gait.velocity = if is_free { wanted } else { step } * (1.0 / clock.step);
        let is_pressed = (response.push != Vec2::ZERO) | !is_free;
        let gives_way = (response.swerve != 0.0) | (response.speed < self.wish.speed) | self.me.is_yielding();
        gait.flags |= Gait::JOSTLED * u16::from(is_pressed | gives_way);
        gait.flags = gait.flags & !Gait::LEANS | if wants_to_stand { 0 } else { refusal };
        (*self.unit.position, *self.unit.node, *self.unit.height) = (end.at.into(), end.node, height);
        *self.unit.velocity = ((end.at - start.at) * clock.hz).into();
        if is_free { wanted } else { step }
    }

    /// Whether a step would reverse the last one on a nudge that may not last. Notes the step if not.
    #[inline(always)]
    fn is_reluctant(&mut self, step: Vec2, edging: f32) -> bool {
        let (gait, square) = (&mut *self.unit.gait, step.length_squared());
        if square <= edging * edging {
            gait.against = gait.against.saturating_sub(1);
            return false;
        }
        let is_against = step.dot(Vec2::new(gait.trend[0].into(), gait.trend[1].into())) < 0.0;
        gait.against = if is_against { gait.against.saturating_add(1) } else { 0 };
        let is_nudged = || match self.unit.activity {
            Activity::Travelling(_) => {
                let precedence = &*self.unit.precedence;
                let takes_its_turn = precedence.committed && step.dot(self.wish.direction) > 0.0;
                gait.has(Gait::JOSTLED) && gait.rolling == 0.0 && !precedence.yielding.is_on() && !takes_its_turn
            }
            Activity::InRange | Activity::AwaitingRoom | Activity::Barred(_) => true,
            _ => false,
        };
        if is_against && gait.against < self.frame.clock.reluctance && is_nudged() && gait.shoved == 0 {
            return true;
        }
        let trend = step * (127.0 / step.abs().max_element());
        (gait.trend, gait.against) = ([trend.x as i8, trend.y as i8], 0);
        false
    }

    fn least_step(&self) -> f32 {
        let quiet = if let Activity::Resting(rest) = *self.unit.activity { rest.quiet } else { 0.0 };
        (self.me.radius * least_step(quiet, self.response.squeezed) * (self.frame.clock.step * STEP_RATE))
            .min(self.me.stride * 0.5)
    }

    /// Keeps an idle unit near its home, unless it makes way for one that is passing through, and a
    /// follower in range.
    fn leash(&self) -> Option<Leash> {
        if self.unit.gait.rolling != 0.0 || self.unit.gait.shoved > 0 {
            return None;
        }
        match (&*self.unit.activity, self.unit.duty.task()) {
            (Activity::Resting(rest), _) => {
                let (home, yielding) = (self.unit.duty.home()?, &self.unit.precedence.yielding);
                let is_squeezed_out = (home.tether != Tether::InRange || rest.quiet > RANGE_PATIENCE)
                    && self.response.squeezed
                    && !self.response.mover_near;
                let lets_by =
                    is_passing_through(yielding.rank) && (home.tether == Tether::Loose || is_urgent(yielding.rank));
                let is_released = if yielding.is_on() { lets_by } else { is_squeezed_out };
                (!is_released).then_some(Leash { centre: home.centre, radius: home.radius })
            }
            (Activity::InRange, Some(task)) => {
                let record = &self.frame.orders[task.order];
                let mark @ Mark::Unit(point, radius) = record.mark(&task, self.frame.map)? else { return None };
                Some(Leash { centre: point.at, radius: record.range(&mark) + radius + self.me.radius - RANGE_SLACK })
            }
            _ => None,
        }
    }

    /// A step along the rim of a disc leaves it, so it is bent back in.
    fn kept_in(&mut self, Leash { centre, radius }: Leash, end: Spot, guards: usize) -> Spot {
        let spot = self.unit.spot();
        let most = radius.max(spot.at.distance(centre));
        if end.at.distance(centre) <= most {
            return end;
        }
        let inside = centre + (end.at - centre).clamp_length_max((most - RANGE_SLACK * 0.25).max(0.0));
        self.walls.clear();
        let end = advance(self.view, spot, inside - spot.at, &self.guards[..guards], self.walls);
        if end.at.distance(centre) <= most { end } else { spot }
    }
}
