//! How units answer their neighbours: guard, separate, sidestep, slow down and make way.
//!
//! Four units go through it together, one in each SIMD lane, and meet their neighbours in the order of their lists.

mod answers;
mod avoidance;
mod levels;
mod outlook;
mod precedence;
mod separation;
mod sieve;

use glam::Vec2;

use super::bodies::Bodies;
use super::body::{Body, Stance};
use super::frame::{Frame, Response};
use super::mover::HalfPlane;
use super::storeys::Headroom;
use crate::hash::Mixer;
use crate::sim::tuning::HEAVY;
use crate::simd::{
    Floats, LANE_NUMBERS, LANES, Mask, Vectors, Words, each, has, lanes_in, ones, pick, same, vectors, words,
};
use answers::Answers;
pub(super) use outlook::Outlook;
use outlook::Outlooks;
pub(super) use sieve::sieve;

/// Two centres nearer than this are on one point.
const COINCIDENT: f32 = 1e-5;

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
    vectors(LANE_NUMBERS, |lane| {
        let (row, other) = (rows[lane], others[lane]);
        (own(other) - own(row)).normalize_or(if row < other { Vec2::X } else { Vec2::NEG_X })
    })
}
