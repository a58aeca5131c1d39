//! How a unit that wants to move deals with those in its way: follow, sidestep or trade routes.

use super::answers::Answers;
use super::{Meeting, Outlook, Scene};
use crate::sim::steer::body::Stance;
use crate::sim::tuning::*;
use crate::simd::{Floats, Mask, at_least, at_most, has, ones, pick, pick_words};

/// A standing friend is on a goal if it is within this share of contact of it.
const GOAL_TAKEN: f32 = 0.75;
/// The cost of a trade of routes, for each squared cell between the two units.
const TRADE_TOLL: f32 = 1.1;

/// A neighbour that is in a unit's way.
struct Obstruction {
    /// To the right of the unit's line.
    aside: Floats,
    /// Along that line.
    its_speed: Floats,
    same_way: Mask,
    is_oncoming: Mask,
    /// Whether the unit wants to go clearly faster than the other can.
    is_faster: Mask,
}

impl Scene<'_> {
    #[inline(always)]
    pub(super) fn avoid(&self, meeting: &Meeting, is_going: Mask, answers: &mut Answers) {
        let &Meeting { ref other, offset, distance, contact, .. } = meeting;
        let (outlook, direction, moves) = (&self.outlook, self.outlook.direction, other.is(Stance::Moving));
        let (ahead, aside) = (offset.dot(direction), direction.perp_dot(offset));
        let is_ahead = is_going & ahead.simd_gt(0.0) & aside.abs().simd_lt(contact);
        if (is_going & !moves).any() {
            self.feel_the_standing(meeting, is_going, is_ahead, answers);
        }
        answers.flow_ahead = at_most(answers.flow_ahead, pick(is_ahead, other.without_flow(), f32::MAX));
        answers.mover_ahead |= is_ahead & moves;
        let is_in_the_way = is_ahead & (ahead - contact * QUEUE_SPACING).simd_le(outlook.distance);
        if is_in_the_way.none() {
            return;
        }

        let (its_speed, agreement) = (other.velocity.dot(direction), other.intent.dot(direction));
        let (same_way, is_oncoming) = (moves & agreement.simd_gt(SAME_WAY), moves & agreement.simd_lt(ONCOMING));
        // One that keeps up with its target has no route, and goes no faster than that.
        let its_pace = pick(other.remaining.simd_eq(0.0), its_speed, other.stride * self.frame.clock.pace_of_stride);
        let is_faster = outlook.speed.simd_gt(its_pace * OVERTAKING);

        let leads =
            same_way & offset.dot(direction + other.intent).simd_gt(0.0) & aside.abs().simd_lt(contact * QUEUE_LANE);
        let overtakes = is_faster & outlook.in_the_open() & !other.is_stuck() & meeting.soft;
        let follows = is_in_the_way & leads & !overtakes & !self.me.has_had_no_flow_for(JAM_TIME);
        let spacing = contact * pick(other.is_stuck(), QUEUE_SPACING, MARCH_SPACING);
        let following = at_least(its_speed + (distance - spacing) * (1.0 / HEADWAY), 0.0);
        answers.speed = at_most(answers.speed, pick(follows, following, f32::MAX));

        let obstruction = Obstruction { aside, its_speed, same_way, is_oncoming, is_faster };
        answers.swerve += is_in_the_way & self.swerve(meeting, &obstruction);
    }

    #[inline(always)]
    fn feel_the_standing(&self, meeting: &Meeting, is_going: Mask, is_ahead: Mask, answers: &mut Answers) {
        let &Meeting { ref other, distance, contact, soft, .. } = meeting;
        let (outlook, gap) = (&self.outlook, distance - contact);
        let touches = is_going & gap.simd_lt(TOUCH);
        answers.touches_the_ring |= touches & other.is_either(Stance::Engaged, Stance::Waiting);
        answers.touching += ones(touches & other.stands());
        answers.touches_blocker |= touches & other.stands() & !soft;
        answers.barred_ahead |= touches & is_ahead & other.is(Stance::Waiting);
        let is_on_goal = (outlook.goal - other.at).length().simd_lt(contact * pick(soft, GOAL_TAKEN, FIRM_LIMIT));
        let takes_goal = is_going & other.stands() & has(outlook.flags, Outlook::NEAR) & is_on_goal;
        answers.goal_taken = pick(takes_goal, gap, answers.goal_taken);
    }

    /// How hard to turn right, or left if negative.
    #[inline(always)]
    fn swerve(&self, meeting: &Meeting, obstruction: &Obstruction) -> Floats {
        let &Meeting { ref other, distance, contact, soft, outweighs, .. } = meeting;
        let &Obstruction { aside, its_speed, same_way, is_oncoming, is_faster } = obstruction;
        let (outlook, in_the_open) = (&self.outlook, self.outlook.in_the_open());
        let for_leader = pick(
            other.is_stuck(),
            in_the_open & Floats::splat(SWERVE_LEADER),
            (is_faster | in_the_open) & Floats::splat(SWERVE_OVERTAKING),
        );
        let for_standing = pick(soft & other.is(Stance::Idle), SWERVE_IDLE_FRIEND, SWERVE_FIRM);
        let for_crossing = pick(soft & is_oncoming, SWERVE_ONCOMING_FRIEND, SWERVE_CROSSING);
        let for_others = !(outweighs & soft) & pick(other.is(Stance::Moving), for_crossing, for_standing);
        let weight = pick(same_way, for_leader, for_others);

        let closing = at_most(at_least((outlook.speed - its_speed) / outlook.speed, 0.0), MOST_SWERVE);
        let closing = pick(same_way & is_faster, 1.0, closing);
        let nearness =
            at_most(1.0 - (distance - contact) / outlook.look, 1.0) * (1.0 - aside.abs() / contact * SWERVE_FALLOFF);
        let tolerance = pick(is_oncoming & !in_the_open, KEEP_RIGHT_BETWEEN_WALLS, KEEP_RIGHT);
        let tolerance = pick(same_way, outlook.passing_side, tolerance);
        weight.flipsign(aside.simd_gt(contact * tolerance)) * closing * nearness
    }

    /// Keeps the one of its group with whom a trade of routes may shorten the longer most. Each would walk to the other's line.
    #[inline(always)]
    pub(super) fn weigh_trade(&self, meeting: &Meeting, is_going: Mask, answers: &mut Answers) {
        let (&Meeting { ref other, offset, rows, .. }, me) = (meeting, &self.me);
        let seeks_partner = is_going & has(self.outlook.flags, Outlook::SEEKS_PARTNER);
        if seeks_partner.none() {
            return;
        }
        let gain = me.remaining * offset.dot(self.outlook.direction)
            - other.remaining * offset.dot(other.intent)
            - offset.length_squared() * TRADE_TOLL;
        let is_best = seeks_partner & me.shares_order(other) & me.shares_class(other) & gain.simd_gt(answers.best_gain);
        answers.best_gain = pick(is_best, gain, answers.best_gain);
        answers.partner = pick_words(is_best, rows, answers.partner);
    }
}
