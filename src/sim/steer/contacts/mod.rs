//! How units answer their neighbours: guard, separate, sidestep, slow down and make way.
//!
//! Four units go through it together, one in each SIMD lane, and meet their neighbours in the order of their lists.

mod answers;
mod avoidance;
mod outlook;
mod precedence;
mod sieve;

use glam::Vec2;

use super::bodies::Bodies;
use super::body::{Body, Stance};
use super::frame::{Frame, Response};
use super::mover::HalfPlane;
use super::storeys::Headroom;
use crate::hash::Mixer;
use crate::sim::tuning::*;
use crate::simd::{
    Floats, LANE_NUMBERS, LANES, Mask, Vectors, Words, at_least, at_most, each, has, is_set, lanes_in, ones, pick,
    same, words,
};
use answers::Answers;
pub(super) use outlook::Outlook;
use outlook::Outlooks;
pub(super) use sieve::sieve;

/// Two centres nearer than this are on one point.
const COINCIDENT: f32 = 1e-5;
/// Units come level from this share of their limit of contact, so that those who stand right at it can.
const LEVELLING: f32 = 0.98;

/// Four units, looking round.
pub(super) struct Scene<'a> {
    frame: &'a Frame<'a>,
    bodies: &'a [Body],
    rows: [u32; LANES],
    me: Bodies,
    outlook: Outlooks,
}

/// A neighbour of each, relative to the unit.
struct Meeting {
    rows: Words,
    other: Bodies,
    offset: Vectors,
    normal: Vectors,
    distance: Floats,
    /// The two radii together.
    contact: Floats,
    /// Whether they may squeeze past each other.
    soft: Mask,
    /// Whether the unit is so much the heavier friend that it need not give way.
    outweighs: Mask,
}

/// The neighbours of some units, and what comes of them besides a [`Response`].
#[derive(Debug, Default)]
pub(super) struct Contacts {
    /// Rows, unit after unit.
    pub near: Vec<u32>,
    /// Those on a unit's step begin where its neighbours do.
    pub guards: Vec<HalfPlane>,
    /// The rows of a unit, and of a sleeper that it presses on.
    pub sleepers: Vec<(u32, u32)>,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(frame: &'a Frame<'a>, bodies: &'a [Body], outlooks: [&Outlook; LANES]) -> Self {
        let rows = each(outlooks, |outlook| outlook.row);
        let me = Bodies::of(each(rows, |row| &bodies[row as usize]));
        Self { frame, bodies, rows, me, outlook: Outlooks::of(outlooks) }
    }

    /// Each unit has `counts` neighbours from `firsts` on. Gives its response and the number of its guards to `take`.
    #[inline(always)]
    pub fn respond(
        &self,
        [firsts, counts]: [[u32; LANES]; 2],
        contacts: &mut Contacts,
        mut take: impl FnMut(usize, Response, u32),
    ) {
        let (mut answers, mut guarded) = (Answers::new(&self.outlook), Words::ZERO);
        let mut headrooms = [Headroom::default(); LANES];
        for number in 0..counts.into_iter().fold(0, u32::max) {
            let is_listed: Mask = bytemuck::cast(words(counts, |count| count).simd_gt(Words::splat(number as i32)));
            let rows = each(LANE_NUMBERS, |lane| contacts.near[(firsts[lane] + number.min(counts[lane] - 1)) as usize]);
            let (meeting, meets) = self.meet(rows, is_listed, &mut headrooms);

            let (room, is_needed) = self.guard(&meeting);
            if (meets & is_needed).any() {
                let places = (words(firsts, |first| first) + guarded).to_array();
                for (lane, place) in places.into_iter().enumerate() {
                    let guard = HalfPlane { normal: meeting.normal.get(lane), room: room.as_array()[lane] };
                    contacts.guards[place as usize] = guard;
                }
                guarded += ones(meets & is_needed);
            }

            let is_seen = meets & meeting.distance.simd_le(meeting.contact + self.outlook.look);
            let disturbs = is_seen & self.separate(&meeting, is_seen, &mut answers);
            contacts.sleepers.extend(lanes_in(disturbs).map(|lane| (self.rows[lane], rows[lane])));
            self.compare_ranks(&meeting, is_seen, &mut answers);
            let is_going = is_seen & self.outlook.speed.simd_gt(0.0);
            if is_going.any() {
                self.avoid(&meeting, is_going, &mut answers);
                self.weigh_trade(&meeting, is_going, &mut answers);
            }
        }
        answers.limit_pressure();
        for (lane, headroom) in headrooms.into_iter().enumerate() {
            take(lane, answers.response(lane, self.bodies, headroom), guarded.as_array()[lane] as u32);
        }
    }

    /// Also says in which lanes the two can touch at all.
    #[inline(always)]
    fn meet(&self, rows: [u32; LANES], is_listed: Mask, headrooms: &mut [Headroom; LANES]) -> (Meeting, Mask) {
        let (me, other) = (&self.me, Bodies::of(each(rows, |row| &self.bodies[row as usize])));
        let is_friend = same(me.team, other.team);
        let mut meets = is_listed & !(is_friend & (me.has(Body::PASSES_FRIENDS) | other.has(Body::PASSES_FRIENDS)));
        // Two units on the ground always meet.
        let is_far_in_height = (other.height - me.height).abs().simd_ge(self.frame.least_height);
        let may_pass_over = meets & (me.is_on_deck() | other.is_on_deck()) & is_far_in_height;
        if may_pass_over.any() {
            meets &= !self.pass_over(rows, may_pass_over, headrooms);
        }

        let offset = other.at - me.at;
        let distance = offset.length();
        let (mut normal, is_coincident) = (offset * (1.0 / distance), distance.simd_le(COINCIDENT));
        if is_coincident.any() {
            normal = Vectors::pick(is_coincident, partings(self.rows, rows), normal);
        }
        let must_go_round = is_heavy(other.mass, me.mass) & !other.is(Stance::Moving) & !me.has(Body::INSISTS);
        let meeting = Meeting {
            rows: words(rows, |row| row),
            offset,
            normal,
            distance,
            contact: me.radius + other.radius,
            soft: is_friend & self.is_soft_to(&other) & !must_go_round,
            outweighs: is_friend & is_heavy(me.mass, other.mass) & !other.has(Body::INSISTS),
            other,
        };
        (meeting, meets)
    }

    /// Whether it may squeeze against a friend. A crowd that begins to hold must, to pass its pressure outward.
    #[inline(always)]
    fn is_soft_to(&self, other: &Bodies) -> Mask {
        let while_holding = other.is(Stance::Holding) & !other.has(Body::ASLEEP)
            | other.is(Stance::Idle) & has(self.outlook.flags, Outlook::MAY_SHOVE);
        pick(self.me.is(Stance::Holding), while_holding, !other.is(Stance::Holding))
    }

    /// How far it may step towards the other, and whether that can shorten its step. Each closes at most half of the room
    /// that is left, so the limit is never passed.
    #[inline(always)]
    fn guard(&self, &Meeting { ref other, distance, contact, soft, .. }: &Meeting) -> (Floats, Mask) {
        let (me, flags) = (&self.me, self.outlook.flags);
        let brushes = me.shares_stance(other) & (other.is(Stance::Moving) | has(flags, Outlook::CRAMPED))
            | has(flags, Outlook::TRAPPED);
        let limit = pick(soft, FRIEND_LIMIT, pick(brushes, BRUSHING_LIMIT, FIRM_LIMIT));
        let room = (distance - contact * limit) * pick(other.has(Body::ASLEEP), 1.0, 0.5);
        (at_least(room, 0.0), room.simd_lt(me.stride) & distance.simd_gt(contact * PILED))
    }

    /// Has the other push it out of an overlap. Says whether that is a sleeper who should wake.
    #[inline(always)]
    fn separate(&self, meeting: &Meeting, is_seen: Mask, answers: &mut Answers) -> Mask {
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

    /// Those of some lanes in which the two are on different storeys.
    #[inline(never)]
    fn pass_over(&self, rows: [u32; LANES], lanes: Mask, headrooms: &mut [Headroom; LANES]) -> Mask {
        bytemuck::cast(std::array::from_fn::<_, LANES, _>(|lane| {
            let [me, other] = [self.rows[lane], rows[lane]].map(|row| &self.bodies[row as usize]);
            -i32::from(is_set(lanes, lane) && !meet_across_storeys(self.frame, me, other, &mut headrooms[lane]))
        }))
    }
}

/// Whether two units meet, of which one is on a deck. It gets no nearer in height to one that it would overlap too much.
fn meet_across_storeys(frame: &Frame, me: &Body, other: &Body, headroom: &mut Headroom) -> bool {
    let [mine, its] = [me, other].map(|body| frame.kind(body.class.into()).body_height);
    let (body_height, above) = (mine.min(its), other.height - me.height);
    let lean = |body: &Body| body.storey.lean() * frame.views[usize::from(body.class)].grid.traits.max_step;
    let meets = above.abs() < body_height || (above + lean(other) - lean(me)).abs() < body_height;
    let (is_friend, holds) = (me.team == other.team, me.stance == Stance::Holding || other.stance == Stance::Holding);
    let limit = LEVELLING * if is_friend && !holds { FRIEND_LIMIT } else { BRUSHING_LIMIT };
    let unguarded = if meets { 0.0 } else { me.stride + other.stride };
    let is_close = me.at.distance(other.at) < (me.radius + other.radius) * limit + unguarded;
    if is_close && above.abs() >= body_height {
        headroom.keep_from(above, body_height);
    }
    meets
}

#[inline(always)]
fn is_heavy(mass: Floats, other: Floats) -> Mask {
    // Rounding must not decide for masses such as 0.1 and 1.
    mass.simd_ge(other * (HEAVY - 1e-4))
}

/// Opposite directions for two units on one point.
#[cold]
fn partings(rows: [u32; LANES], others: [u32; LANES]) -> Vectors {
    let own = |row: u32| {
        let hash = Mixer::of_words([row]);
        Vec2::new(f32::from(hash as u16), f32::from((hash >> 16) as u16))
    };
    crate::simd::vectors(LANE_NUMBERS, |lane| {
        let (row, other) = (rows[lane], others[lane]);
        (own(other) - own(row)).normalize_or(if row < other { Vec2::X } else { Vec2::NEG_X })
    })
}
