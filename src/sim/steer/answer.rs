//! How units answer their neighbours: guard, part, queue and swerve.
//!
//! Friends that pass each other push only sideways, and nobody pushes one that is stuck. So no pressure builds up in a
//! crowd, and two that meet flow through each other.

use glam::Vec2;

use super::lanes::Bodies;
use crate::hash::Mixer;
use crate::sim::spatial::seen;
use crate::sim::tuning::{
    ALIGNED, AT_EASE, BRUSHING, CRAWL, FRIEND_LIMIT, HEAVY, HURRY, MARKEDLY, OPPOSED, REACTION_TIME, ROUNDING,
    SHARP_TURN, SNUG, SQUEEZED, TOUCH,
};
use crate::sim::units::{Wish, flag};
use crate::simd::{Floats, Line, MOST_LANES, Mask, Simd, TINY, Vectors, Words};

/// Discs that began closer than this share are not guarded, so that a pile can unfold.
pub(super) const PILED: f32 = 0.45;
/// In a push, a unit on the move weighs this many times its mass. One that goes first weighs that many times again.
const MOVER_WEIGHT: f32 = 3.0;
/// A unit counts on the one ahead to hurry, and to gain this share of its own speed unless that one is stuck. Otherwise
/// each rank would go a little slower than the last, and a dense crowd would stop itself.
const PRESS: f32 = 0.2;
/// How much less it swerves for a unit at the edge of its lane than for one dead ahead.
const SWERVE_FALLOFF: f32 = 0.8;
/// Sums count this many to a cell. The longest list of the largest overlaps still fits.
const FIXED_POINT: f32 = 65536.0;
/// Two centres nearer than this are on one point.
const COINCIDENT: f32 = 1e-5;

/// Units that look round, one in each lane.
pub(super) struct Lookers<S: Simd> {
    pub me: Bodies<S>,
    pub rows: Words<S>,
    /// That of each one's side.
    pub badge: Words<S>,
    /// The speed that it wants, and the distance to its aim.
    pub speed: Floats<S>,
    pub distance: Floats<S>,
    /// How far beyond touching it looks.
    pub look: Floats<S>,
}

/// How far each unit may step towards one neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guards {
    pub normal: [Line; 2],
    pub room: Line,
    pub rows: [u32; MOST_LANES],
}

/// What the units have made of their neighbours so far.
pub(super) struct Answers<S: Simd> {
    push: [Words<S>; 2],
    /// The sum of its shares of the overlaps.
    pressure: Words<S>,
    swerve: Words<S>,
    /// The most speed that those ahead leave it.
    pub speed: Floats<S>,
    /// The row of the unit that is most in its way, and how little room that leaves.
    pub blocker: Words<S>,
    clearance: Floats<S>,
    /// How far its height may rise and fall in this step.
    pub headroom: [Floats<S>; 2],
    /// Whether it overlaps another more than it may at rest.
    pub squeezed: Mask<S>,
    pub mover_near: Mask<S>,
    pub touches_standing: Mask<S>,
    /// The number of units that it lies right on top of.
    pub piled: Words<S>,
}

/// A neighbour of each, relative to the unit.
struct Meeting<S: Simd> {
    other: Bodies<S>,
    rows: Words<S>,
    /// The lanes in which the two can touch at all.
    meets: Mask<S>,
    offset: Vectors<S>,
    normal: Vectors<S>,
    distance: Floats<S>,
    contact: Floats<S>,
    /// Whether they may squeeze past each other.
    soft: Mask<S>,
    /// Whether the unit is so much the heavier friend that it need not give way.
    outweighs: Mask<S>,
    same_way: Mask<S>,
    /// Positive where the other is ahead, along the two units' common way.
    lead: Floats<S>,
}

impl<S: Simd> Answers<S> {
    #[inline(always)]
    pub fn new(simd: S, speed: Floats<S>) -> Self {
        let (zero, far, no) = (Words::splat(simd, 0), Floats::splat(simd, Wish::BOUNDLESS), Mask::none(simd));
        Self {
            push: [zero; 2],
            pressure: zero,
            swerve: zero,
            speed,
            blocker: Words::splat(simd, u32::MAX),
            clearance: far,
            headroom: [far; 2],
            squeezed: no,
            mover_near: no,
            touches_standing: no,
            piled: zero,
        }
    }

    /// A step that undoes overlaps. Pushes from many sides are scaled down to one, or they would overshoot and shake.
    #[inline(always)]
    pub fn push(&self) -> Vectors<S> {
        let scale = 1.0 / self.pressure.to_floats().at_least(FIXED_POINT);
        Vectors { x: self.push[0].to_floats(), y: self.push[1].to_floats() } * scale
    }

    /// How hard to turn right, or left if negative, as a share of its speed.
    #[inline(always)]
    pub fn swerve(&self) -> Floats<S> {
        (self.swerve.to_floats() * (1.0 / FIXED_POINT)).limited(1.0)
    }
}

impl<S: Simd> Lookers<S> {
    /// Has each lane of `listed` answer one neighbour. Also gives the lanes in which that is a sleeper who should wake.
    #[inline(always)]
    pub fn answer(
        &self,
        other: Bodies<S>,
        rows: Words<S>,
        listed: Mask<S>,
        sums: &mut Answers<S>,
    ) -> (Guards, Mask<S>) {
        let meeting = self.meet(other, rows, listed, sums);
        let wakes = self.part(&meeting, sums);
        self.avoid(&meeting, sums);
        if self.me.has(flag::IN_FILE).any() {
            self.fall_in(&meeting, sums);
        }
        (self.guard(&meeting), wakes)
    }

    #[inline(always)]
    fn meet(&self, other: Bodies<S>, rows: Words<S>, listed: Mask<S>, sums: &mut Answers<S>) -> Meeting<S> {
        let (me, either) = (&self.me, self.me.flags | other.flags);
        let (offset, contact) = (other.at - me.at, me.radius + other.radius);
        let distance = offset.length();
        let mut normal = offset * (1.0 / distance.at_least(TINY));
        let is_coincident = listed & distance.below(COINCIDENT);
        if is_coincident.any() {
            let partings = partings(self.rows.to_line(), rows.to_line());
            normal = is_coincident.pick_vectors(Vectors::load(distance.simd(), &partings), normal);
        }

        let is_friend = me.team.equals(other.team) | other.allies.has(self.badge);
        let is_apart =
            me.flags.differences(other.flags).has(seen::FLIES) | is_friend & either.has(flag::PASSES_FRIENDS);
        let mut meets = listed & !is_apart;
        if (meets & either.has(seen::ON_DECK)).any() {
            meets = meets & !self.is_on_another_storey(&other, distance, meets & either.has(seen::ON_DECK), sums);
        }

        let must_go_round = other.mass.not_below(me.mass * HEAVY) & !other.has(flag::GOES) & !me.has(flag::INSISTS);
        // A crowd that begins to hold must squeeze, to pass its pressure outward.
        let both = me.flags & other.flags;
        let gives = !either.has(flag::FIRM) | both.has(flag::FIRM) & both.has(flag::FRESH);
        Meeting {
            rows,
            meets,
            offset,
            normal,
            distance,
            contact,
            soft: is_friend & gives & !must_go_round,
            outweighs: is_friend & me.mass.not_below(other.mass * HEAVY) & !other.has(flag::INSISTS | flag::FIRM),
            lead: offset.dot(me.intent + other.intent),
            // Those who come to narrows along the wall from either side are one queue.
            same_way: me.intent.dot(other.intent).above(both.has(flag::MERGES).pick(-ALIGNED, 0.0)),
            other,
        }
    }

    /// Also keeps a unit from stepping up or down into one that it would overlap too much. It then leans: it meets that
    /// one, the two part, and it goes on.
    #[inline(always)]
    fn is_on_another_storey(
        &self,
        other: &Bodies<S>,
        distance: Floats<S>,
        lanes: Mask<S>,
        sums: &mut Answers<S>,
    ) -> Mask<S> {
        let (me, above) = (&self.me, other.height - self.me.height);
        let gap = above.abs() - me.body_height.at_most(other.body_height);
        let is_apart = lanes & gap.not_below(me.lean + other.lean);
        let reach = (me.radius + other.radius) * BRUSHING + (me.stride + other.stride).only(is_apart);
        // The other takes the other half of the room.
        let room = (lanes & gap.not_below(0.0) & distance.below(reach)).pick(gap * (0.5 - ROUNDING), Wish::BOUNDLESS);
        sums.headroom[0] = sums.headroom[0].at_most(above.above(0.0).pick(room, Wish::BOUNDLESS));
        sums.headroom[1] = sums.headroom[1].at_most(above.below(0.0).pick(room, Wish::BOUNDLESS));
        is_apart
    }

    /// Each closes at most half of the room that is left, so the limit is never passed.
    #[inline(always)]
    fn guard(&self, meeting: &Meeting<S>) -> Guards {
        let &Meeting { ref other, meets, distance, contact, soft, .. } = meeting;
        let brushes = (self.me.flags & other.flags).has(flag::GOES);
        let limit = soft.pick(FRIEND_LIMIT, brushes.pick(BRUSHING, SNUG));
        let room = ((distance - contact * limit) * 0.5).at_least(0.0);
        let room = (meets & distance.above(contact * PILED)).pick(room, Wish::BOUNDLESS);
        Guards { normal: meeting.normal.to_lines(), room: room.to_line(), rows: meeting.rows.to_line() }
    }

    /// Has the other push it out of an overlap.
    #[inline(always)]
    fn part(&self, meeting: &Meeting<S>, sums: &mut Answers<S>) -> Mask<S> {
        let &Meeting { ref other, meets, offset, normal, distance, contact, soft, outweighs, same_way, .. } = meeting;
        let (me, goes, it_goes) = (&self.me, self.me.has(flag::GOES), other.has(flag::GOES));
        sums.mover_near |= meets & it_goes;
        sums.touches_standing |= meets & !it_goes & distance.below(contact + TOUCH);
        let overlap = contact * (soft & !same_way).pick(AT_EASE, SNUG) - distance;
        let overlaps = meets & overlap.above(0.0);
        if !overlaps.any() {
            return overlaps;
        }
        let ahead = meeting.lead.only(soft & same_way);
        let (own, others) = (weight_of(me, ahead.below(0.0)), weight_of(other, ahead.above(0.0)));
        let share = (others / (others + own)).only(overlaps & !outweighs) * FIXED_POINT;

        // One that is stuck or goes first needs room wherever it can get it.
        let ploughs = other.has(flag::FIRST) | !goes & other.has(seen::STUCK);
        let passes = soft & (goes | it_goes) & !same_way & !ploughs;
        let right = goes.pick_vectors(me.intent, other.intent).perp();
        let is_to_the_right = right.dot(offset).above(goes.pick(COINCIDENT, -COINCIDENT));
        let push = passes.pick_vectors(right * is_to_the_right.pick(1.0, -1.0), normal) * (overlap * -share);
        sums.push[0] += push.x.whole();
        sums.push[1] += push.y.whole();
        sums.pressure += share.whole();
        sums.squeezed |= overlaps & distance.below(contact * SQUEEZED);
        sums.piled += (overlaps & distance.not_above(contact * PILED)).pick_words(1, 0);
        let disturbs = me.has(flag::GOES | flag::FRESH) | !me.velocity.is_zero();
        overlaps & disturbs & other.has(seen::ASLEEP) & !other.has(flag::FIRM)
    }

    /// Has a vehicle drop behind another beside it, which is nearer to the gap that both make for.
    #[inline(always)]
    fn fall_in(&self, meeting: &Meeting<S>, sums: &mut Answers<S>) {
        let &Meeting { ref other, meets, offset, contact, same_way, rows, .. } = meeting;
        let ahead = offset.dot((self.me.intent + other.intent).direction());
        let is_behind = ahead.above(0.0) | ahead.equals(0.0) & rows.below(self.rows);
        let yields =
            meets & same_way & is_behind & (self.me.flags & other.flags).has(flag::IN_FILE) & !self.me.has(flag::FIRST);
        let following = (other.velocity.dot(self.me.intent) + (ahead - contact) * (1.0 / REACTION_TIME)).at_least(0.0);
        sums.speed = sums.speed.at_most(yields.pick(following, Wish::BOUNDLESS));
        // Any that is right in its way counts for more.
        let clearance = self.look + contact + ahead;
        let is_tighter = clearance.below(sums.clearance) | clearance.equals(sums.clearance) & rows.below(sums.blocker);
        (sums.clearance, sums.blocker) = (
            (yields & is_tighter).pick(clearance, sums.clearance),
            (yields & is_tighter).pick_words(rows, sums.blocker),
        );
    }

    /// Has a unit that wants to move queue behind the other, or swerve.
    #[inline(always)]
    fn avoid(&self, meeting: &Meeting<S>, sums: &mut Answers<S>) {
        let &Meeting { ref other, meets, offset, distance, contact, soft, outweighs, same_way, rows, .. } = meeting;
        let (me, gap) = (&self.me, distance - contact);
        let (ahead, aside) = (offset.dot(me.intent), me.intent.perp_dot(offset));
        let is_before_aim = (ahead - contact).not_above(self.distance);
        let is_in_the_way =
            meets & ahead.above(0.0) & aside.abs().below(contact) & gap.below(self.look) & is_before_aim;
        if !is_in_the_way.any() {
            return;
        }
        let (its_speed, is_stuck) = (other.velocity.dot(me.intent), other.has(seen::STUCK));
        // A pack stays abreast along a wall too, unless that is one of narrows.
        let has_room = me.has(seen::IN_THE_OPEN) | other.has(flag::ENGAGED) & !me.has(flag::MERGES);
        // One that has its target in range only keeps up with that.
        let is_slower = me.stride.above(other.stride * MARKEDLY) | other.has(flag::ENGAGED) & !me.has(flag::ENGAGED);
        let overtakes = is_slower & has_room & !is_stuck;
        let leads = same_way & meeting.lead.above(0.0) & aside.abs().below(contact * BRUSHING);
        let queues = is_in_the_way & leads & !((overtakes | outweighs & !is_stuck) & soft) & !me.has(flag::FIRST);
        // It closes the gap no faster than that opens, so it may slip by one that is off its line.
        let its_pace = other.velocity.dot(other.intent).at_least(other.velocity.dot(meeting.normal));
        let opening = its_pace * HURRY
            + (self.speed * PRESS).only(!is_stuck)
            + (distance - contact * SNUG) * (1.0 / REACTION_TIME);
        let following = opening.at_least(0.0) / me.intent.dot(meeting.normal).at_least(SHARP_TURN);
        sums.speed = sums.speed.at_most(queues.pick(following, Wish::BOUNDLESS));

        let clearance = gap + aside.abs() * 0.5;
        let is_tighter = clearance.below(sums.clearance) | clearance.equals(sums.clearance) & rows.below(sums.blocker);
        let blocks = is_in_the_way & is_tighter & (leads | !same_way);
        (sums.clearance, sums.blocker) =
            (blocks.pick(clearance, sums.clearance), blocks.pick_words(rows, sums.blocker));

        let for_leader = has_room.pick(is_stuck.pick(CRAWL, 1.0), 0.0);
        // In a queue it edges aside no faster than it gets on.
        let for_leader = for_leader * queues.pick((following / self.speed.at_least(TINY) + CRAWL).at_most(1.0), 1.0);
        let weight = same_way.pick(for_leader, (outweighs & soft).pick(0.0, 1.0));
        let closing = overtakes.pick(1.0, (1.0 - its_speed / self.speed.at_least(TINY)).at_least(0.0).at_most(1.0));
        let nearness = (1.0 - gap / self.look).at_most(1.0) * (1.0 - aside.abs() / contact * SWERVE_FALLOFF);
        // It passes on the right unless the other is there already. It insists on that between walls, so that oncoming
        // traffic sorts into lanes, and among those who go its way on the outside of the next turn.
        let outside = me.has(flag::BENDS_LEFT).pick(BRUSHING, me.has(flag::BENDS_RIGHT).pick(-BRUSHING, 0.0));
        let is_oncoming = me.intent.dot(other.intent).below(OPPOSED);
        let tolerance = same_way.pick(outside, (is_oncoming & !me.has(seen::IN_THE_OPEN)).pick(BRUSHING, 1.0 - SNUG));
        let swerve = (weight * closing * nearness * FIXED_POINT).negated_if(aside.above(contact * tolerance));
        sums.swerve += swerve.only(is_in_the_way).whole();
    }
}

#[inline(always)]
fn weight_of<S: Simd>(body: &Bodies<S>, leads: Mask<S>) -> Floats<S> {
    // Of two friends at narrows the one behind takes nearly all of the push, so no arch forms before the mouth.
    body.mass
        * (leads & body.has(flag::MERGES)).pick(MOVER_WEIGHT * MOVER_WEIGHT, 1.0)
        * body.has(flag::GOES).pick(MOVER_WEIGHT, 1.0)
        * body.has(flag::FIRST).pick(MOVER_WEIGHT, 1.0)
}

/// Opposite directions for two units on one point.
#[cold]
fn partings(rows: [u32; MOST_LANES], others: [u32; MOST_LANES]) -> [Line; 2] {
    let own = |row: u32| {
        let hash = Mixer::of_words([row]);
        Vec2::new(f32::from(hash as u16), f32::from((hash >> 16) as u16))
    };
    let partings: [Vec2; MOST_LANES] = std::array::from_fn(|lane| {
        let (row, other) = (rows[lane], others[lane]);
        (own(other) - own(row)).normalize_or(if row < other { Vec2::X } else { Vec2::NEG_X })
    });
    [partings.map(|way| way.x), partings.map(|way| way.y)]
}
