//! What a stronger neighbour does to a unit: lend it its rank, or have it make way.

use super::answers::{Answers, NOBODY};
use super::{Meeting, Scene};
use crate::sim::steer::body::Stance;
use crate::sim::steer::rules::right_of_way::Ranks;
use crate::sim::tuning::{JAM_TIME, OPPOSED, PRESSED, SAME_WAY, STUCK_TIME};
use crate::simd::{Mask, pick, pick_words};

/// A unit that makes way heeds those within this share of its look.
const YIELDING_LOOK: f32 = 0.6;

impl Scene<'_> {
    #[inline(always)]
    pub(super) fn compare_ranks(&self, meeting: &Meeting, is_seen: Mask, answers: &mut Answers) {
        let (me, other) = (&self.me, &meeting.other);
        let matters = other.is_stuck() | me.is_yielding() | me.stands() | !self.outlook.in_the_open();
        let is_stronger = other.rank.is_below(answers.strongest) & other.rank.can_be_handed_on();
        let counts = is_seen & matters & is_stronger & !me.is(Stance::Holding);
        if counts.none() {
            return;
        }
        let is_in_line = counts & other.intent.perp_dot(meeting.offset).abs().simd_lt(meeting.contact);
        let lends = is_in_line & self.is_lent_to(meeting);
        let is_behind_it = meeting.offset.dot(other.intent).simd_lt(0.0);
        let mut yields = is_in_line & is_behind_it & !lends & !(meeting.outweighs & me.stands());
        if yields.any() {
            yields &= self.must_yield(meeting);
        }
        answers.strongest = Ranks::pick(lends | yields, other.rank, answers.strongest);
        answers.lender = pick_words(lends, meeting.rows, answers.lender);
        answers.make_way = pick_words(yields, meeting.rows, pick_words(lends, NOBODY, answers.make_way));
    }

    /// Whether a stronger unit in its line lends it its rank: one that it holds up, or one that leads it.
    /// No two lend to each other, since the one is stuck and the other is not.
    #[inline(always)]
    fn is_lent_to(&self, &Meeting { ref other, offset, .. }: &Meeting) -> Mask {
        let direction = self.outlook.direction;
        let is_behind = offset.dot(other.intent + direction).simd_lt(0.0);
        let leads = !other.is_stuck() & !other.is_yielding() & other.is(Stance::Moving);
        other.intent.dot(direction).simd_gt(SAME_WAY) & pick(is_behind, other.is_stuck(), leads)
    }

    /// Whether a stronger unit in whose lane it is cannot simply pass.
    #[inline(always)]
    fn must_yield(&self, meeting: &Meeting) -> Mask {
        let (&Meeting { ref other, distance, contact, soft, .. }, me) = (meeting, &self.me);
        let pressed = distance.simd_lt(contact * PRESSED)
            | me.is_yielding() & distance.simd_lt(contact + self.outlook.look * YIELDING_LOOK);
        let while_idle = pick(
            other.is_yielding(),
            pressed & (other.is_stuck() | me.is_yielding()),
            other.remaining.simd_gt(distance - contact),
        );
        me.is(Stance::Engaged) & soft & pressed & other.is_stuck()
            | me.is_either(Stance::Idle, Stance::Waiting) & soft & while_idle
            | me.is(Stance::Moving) & self.must_yield_on_the_move(meeting, pressed)
    }

    #[inline(always)]
    fn must_yield_on_the_move(&self, &Meeting { ref other, normal, .. }: &Meeting, pressed: Mask) -> Mask {
        let (me, direction) = (&self.me, self.outlook.direction);
        let yields_to_its_group =
            other.is_yielding() & !me.shares_order(other) & other.rank.is_as_senior_as(self.outlook.own_rank);
        let (facing, is_opposed) = (direction.dot(normal), direction.dot(other.intent).simd_lt(OPPOSED));
        let meets_a_file = other.rank.is_committed() & is_opposed & facing.simd_gt(0.0);
        let is_jammed = me.has_had_no_flow_for(JAM_TIME * 0.5) & other.has_had_no_flow_for(JAM_TIME * 0.5);
        let is_in_a_chain = me.is_yielding() | other.is_yielding();
        // Given a moment, lanes form by themselves, and they are far quicker than backing out.
        let is_due =
            me.is_yielding() | other.is_stuck() & (other.is_yielding() | other.has_had_no_flow_for(STUCK_TIME));
        let blocks = is_opposed & facing.simd_gt(-SAME_WAY) | facing.simd_gt(0.0) & (is_jammed | is_in_a_chain);
        !yields_to_its_group & (meets_a_file | is_due & pressed & blocks)
    }
}
