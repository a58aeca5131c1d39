//! What keeps units apart: guards on a step, and pushes out of an overlap.

use super::answers::Answers;
use super::{Meeting, Outlook, Scene};
use crate::sim::steer::body::{Body, Stance};
use crate::sim::tuning::*;
use crate::simd::{Floats, Mask, Vectors, at_least, at_most, has, ones, pick};

impl Scene<'_> {
    /// How far it may step towards the other, and whether that can shorten its step. Each closes at most half of the room
    /// that is left, so the limit is never passed.
    #[inline(always)]
    pub(super) fn guard(&self, &Meeting { ref other, distance, contact, soft, .. }: &Meeting) -> (Floats, Mask) {
        let (me, flags) = (&self.me, self.outlook.flags);
        let brushes = me.shares_stance(other) & (other.is(Stance::Moving) | has(flags, Outlook::CRAMPED))
            | has(flags, Outlook::TRAPPED);
        let limit = pick(soft, FRIEND_LIMIT, pick(brushes, BRUSHING_LIMIT, FIRM_LIMIT));
        let room = (distance - contact * limit) * pick(other.has(Body::ASLEEP), 1.0, 0.5);
        (at_least(room, 0.0), room.simd_lt(me.stride) & distance.simd_gt(contact * PILED))
    }

    /// Has the other push it out of an overlap. Says whether that is a sleeper who should wake.
    #[inline(always)]
    pub(super) fn separate(&self, meeting: &Meeting, is_seen: Mask, answers: &mut Answers) -> Mask {
        let &Meeting { ref other, distance, contact, soft, .. } = meeting;
        let overlap = contact * pick(soft, self.outlook.rest, FIRM_REST) - distance;
        let overlaps = is_seen & overlap.simd_gt(0.0);
        if overlaps.any() {
            let share = overlaps & self.share_of_push(meeting);
            answers.push = answers.push - self.line_of_push(meeting) * (overlap * share);
            answers.pressure += share;
            answers.squeezed |= overlaps & distance.simd_lt(contact * SQUEEZED);
            answers.piled += ones(overlaps & distance.simd_le(contact * PILED));
        }
        answers.mover_near |= is_seen & (other.is(Stance::Moving) | other.is_yielding() | !other.intent.is_zero());
        answers.order_near |= is_seen & other.rank.is_for_an_order();
        other.has(Body::ASLEEP) & other.is(Stance::Idle) & (overlaps | soft & self.outlook.speed.simd_gt(0.0))
    }

    /// The heavier and the busier unit gives less.
    #[inline(always)]
    fn share_of_push(&self, &Meeting { ref other, soft, outweighs, .. }: &Meeting) -> Floats {
        let (me, outlook) = (&self.me, &self.outlook);
        let its_weight = other.mass * pick(soft & other.is(Stance::Moving), MOVER_WEIGHT, 1.0);
        let weight = me.mass * pick(soft & me.is(Stance::Moving), MOVER_WEIGHT, 1.0);
        // A friend that is wedged cannot make way, so only its guard holds a jammed unit back.
        let is_jammed = me.is(Stance::Moving) & me.has_an_order() & me.has_had_no_flow_for(JAM_TIME);
        // Those that have wedged it in would push it straight back.
        let is_leaving = outlook.own_rank.is_let_out();
        let squeezes_past = soft & (is_jammed & other.is_yielding() & other.is(Stance::Idle) | is_leaving);
        let stands_firm = outweighs & !other.is(Stance::Holding) & !has(outlook.flags, Outlook::CRAMPED);
        at_most(its_weight / (its_weight + weight), MOST_PUSH_SHARE) & !(stands_firm | squeezes_past)
    }

    /// A friend that is getting by pushes aside, and does not plough the unit along.
    #[inline(always)]
    fn line_of_push(&self, &Meeting { ref other, normal, soft, .. }: &Meeting) -> Vectors {
        let (me, parting) = (&self.me, other.intent.dot(normal));
        let is_overtaken =
            other.stride.simd_gt(me.stride * OVERTAKING) & self.outlook.in_the_open() & parting.simd_lt(0.0);
        let gets_by = (me.stands() | is_overtaken) & !other.is_stuck() | me.intent.dot(other.intent).simd_lt(ONCOMING);
        normal - other.intent * (soft & other.is(Stance::Moving) & gets_by & parting)
    }
}
