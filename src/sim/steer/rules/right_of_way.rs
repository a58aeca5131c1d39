//! Who makes way for whom.
//!
//! All units stand in one order of rank, so the strongest of any jam can always go on. Those in its
//! way take over its rank while they make way, and so do those in its file.

use glam::Vec2;

use crate::geometry::DIRECTIONS;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::sim::kinds::{Kind, LIGHTEST};
use crate::sim::steer::body::{Body, NO_ORDER};
use crate::sim::tuning::{ARRIVING, JAM_TIME, PASSING_ROOM, STUCK_TIME};
use crate::sim::units::{Activity, Precedence, RowMut, Tether};
use crate::simd::{LANES, Mask, Words, pick_words, same, words};

/// From its high bits down, a rank holds the tier, the lightness, the tick and the order that began
/// the journey, the unit's index, and the number of units that it has been handed through.
const LIGHTNESS_BITS: u32 = 4;
const TICK_BITS: u32 = 22;
const ORDER_BITS: u32 = 7;
const INDEX_BITS: u32 = 20;
/// The upper half of these marks a push that is not worth leaving home for.
const HANDOVERS: u64 = 1 << 8;
/// How far it feels for walls when it picks a way out.
const WAY_OUT_FEELER: f32 = 0.5;
/// What is wider than this many times the room for passing is open ground.
const WIDEST_PASSAGE: f32 = 3.0;

#[derive(Clone, Copy)]
enum Tier {
    /// Being let out of a dead end.
    Leaving,
    Driven,
    Committed,
    Ordered,
    Demoted,
    /// Returning from farther than was promised.
    Straying,
    Returning,
}

#[inline]
fn rank(tier: Tier, lightness: u8, since: u32, order: u8, index: u32) -> u64 {
    let class = (tier as u64) << LIGHTNESS_BITS | u64::from(lightness);
    let journey = (class << TICK_BITS | u64::from(since) & ((1 << TICK_BITS) - 1)) << ORDER_BITS
        | u64::from(order) & ((1 << ORDER_BITS) - 1);
    (journey << INDEX_BITS | u64::from(index)) * HANDOVERS
}

/// A unit's rank when it neither makes way nor follows a stronger one.
#[inline(always)]
pub fn own_rank(unit: &RowMut, kind: &Kind) -> u64 {
    let (tier, lightness) = match unit.activity {
        Activity::Driven(_) => (Tier::Driven, kind.lightness),
        Activity::Travelling(_) if unit.duty.task().is_none() => match unit.duty.home() {
            Some(home) if home.tether == Tether::WayOut => (Tier::Leaving, kind.lightness),
            Some(home) if home.is_urgent() => (Tier::Straying, kind.lightness),
            _ => (Tier::Returning, kind.lightness),
        },
        Activity::Travelling(_) if unit.precedence.cornered => (Tier::Leaving, kind.lightness),
        Activity::Travelling(_) if unit.precedence.demoted => (Tier::Demoted, LIGHTEST),
        Activity::Travelling(_) if unit.precedence.committed => (Tier::Committed, kind.lightness),
        Activity::Travelling(_) => (Tier::Ordered, kind.lightness),
        _ => return u64::MAX,
    };
    rank(tier, lightness, unit.precedence.since, unit.precedence.order, unit.id.index)
}

/// The part of a rank that the units of an order share.
#[inline]
fn seniority(rank: u64) -> u64 {
    (rank / HANDOVERS) >> INDEX_BITS
}

/// Whether a rank comes from a unit in a passage that is too narrow for two.
#[inline]
pub fn is_committed(rank: u64) -> bool {
    seniority(rank) >> (ORDER_BITS + TICK_BITS + LIGHTNESS_BITS) == Tier::Committed as u64
}

/// Whether a rank comes from a unit that is ordered or driven.
#[inline]
pub fn is_for_an_order(rank: u64) -> bool {
    (first_of(Tier::Driven)..first_of(Tier::Straying)).contains(&rank)
}

/// Whether a rank comes from a unit that must get by, even if others have to leave their range or slot.
#[inline]
pub fn is_urgent(rank: u64) -> bool {
    rank < first_of(Tier::Returning)
}

#[inline]
fn first_of(tier: Tier) -> u64 {
    rank(tier, 0, 0, 0, 0)
}

/// Four ranks, each as two halves.
#[derive(Clone, Copy)]
pub struct Ranks {
    pub low: Words,
    pub high: Words,
}

impl Ranks {
    #[inline(always)]
    pub fn of(ranks: [u64; LANES]) -> Self {
        Self { low: words(ranks, |rank| rank as u32), high: words(ranks, |rank| (rank >> 32) as u32) }
    }

    #[inline(always)]
    pub fn pick(mask: Mask, then: Self, otherwise: Self) -> Self {
        Self { low: pick_words(mask, then.low, otherwise.low), high: pick_words(mask, then.high, otherwise.high) }
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> Mask {
        is_less(self.high, other.high) | same(self.high, other.high) & is_less(self.low, other.low)
    }

    #[inline(always)]
    pub fn is_as_senior_as(self, other: Self) -> Mask {
        same(self.high, other.high) & same((self.low ^ other.low) >> (HANDOVERS.ilog2() + INDEX_BITS), Words::ZERO)
    }

    #[inline(always)]
    pub fn is_for_an_order(self) -> Mask {
        self.is_before(Tier::Straying) & !self.is_let_out()
    }

    #[inline(always)]
    pub fn is_committed(self) -> Mask {
        self.is_before(Tier::Ordered) & !self.is_before(Tier::Committed)
    }

    /// Whether it comes from a unit that is being let out of a dead end.
    #[inline(always)]
    pub fn is_let_out(self) -> Mask {
        self.is_before(Tier::Driven)
    }

    #[inline(always)]
    pub fn can_be_handed_on(self) -> Mask {
        let most = Words::splat((HANDOVERS / 2 - 1) as i32);
        !same(self.low & most, most)
    }

    #[inline(always)]
    fn is_before(self, tier: Tier) -> Mask {
        is_less(self.high, Words::splat((first_of(tier) >> 32) as i32))
    }
}

#[inline(always)]
fn is_less(a: Words, b: Words) -> Mask {
    bytemuck::cast(a.cast_unsigned().simd_lt(b.cast_unsigned()))
}

/// Has a unit keep a committed rank that was lent to it until it is through the passage. Otherwise the front
/// of a file would lose it as soon as it got going. From outside, only a rank that is less than
/// `turn` ticks old can be joined, so that the other end gets its turn.
pub fn join_file(precedence: &mut Precedence, lent: u64, tick: u32, turn: u32) {
    let since = (seniority(lent) >> ORDER_BITS) as u32;
    let age = tick.wrapping_sub(since) & ((1 << TICK_BITS) - 1);
    if !precedence.demoted && (precedence.committed || age < turn) {
        (precedence.committed, precedence.since, precedence.order) =
            (true, tick.wrapping_sub(age), seniority(lent) as u8);
    }
}

/// Whether a unit that goes in `direction` has no room to pass another.
pub fn is_in_single_file(view: NavGrid, spot: Spot, direction: Vec2) -> bool {
    !view.has(spot.node, flag::ROOMY) && is_between_walls(view, spot, direction, PASSING_ROOM)
}

/// Whether a unit that goes in `direction` cannot move so many radii to either side.
pub fn is_between_walls(view: NavGrid, spot: Spot, direction: Vec2, radii: f32) -> bool {
    let aside = direction.perp() * (view.grid.traits.radius * radii);
    [aside, -aside].iter().all(|&aside| view.leeway(spot, spot.at + aside).is_none())
}

/// Whether a rank comes from a unit that is passing through, and not from one that is arriving.
#[inline]
pub fn is_passing_through(rank: u64) -> bool {
    rank % HANDOVERS < HANDOVERS / 2
}

/// The rank that a unit takes on to make way for another. One that has arrived in a range gives that
/// up only for one that is passing through, or jammed.
pub fn handed_rank(other: &Body, keeps_a_range: bool) -> u64 {
    let is_held_up = other.is_stuck() && (!keeps_a_range || other.seconds_without_flow() >= JAM_TIME);
    let is_arriving = other.remaining < ARRIVING && other.order != NO_ORDER && !is_held_up || other.stands();
    other.rank.saturating_add(1) | if is_arriving && !other.is_yielding() { HANDOVERS / 2 } else { 0 }
}

/// The direction in which a unit leaves another's way: aside if it can, and else back.
pub fn way_out(view: NavGrid, spot: Spot, other: &Body, is_idle: bool) -> Option<Vec2> {
    let away = (spot.at - other.at).normalize_or(other.intent);
    let right = other.intent.perp();
    let aside = if right.dot(away) > 0.05 { right } else { -right };
    let best = (aside + away * if other.is_stuck() { 0.6 } else { 0.1 }).normalize_or(away);
    let is_open = |direction: &Vec2| view.leeway(spot, spot.at + *direction * WAY_OUT_FEELER).is_some();
    if view.has(spot.node, flag::OPEN) || is_open(&best) {
        return Some(best);
    }
    if is_idle && !other.is_stuck() {
        return None;
    }
    let score = |direction: &Vec2| ((direction.dot(away) + direction.dot(best) * 0.5) * 1024.0) as i32;
    let directions = DIRECTIONS.iter().map(|step| step.as_vec2().normalize());
    directions.filter(|direction| direction.dot(away) > -0.35).filter(is_open).max_by_key(score).or(Some(away))
}

/// Whether a unit is at the wall of a passage in which another that comes at it has room to go round. Out in the open
/// it may be at the mouth of a lane, which it must clear.
pub fn can_be_gone_round(view: NavGrid, spot: Spot, other: &Body) -> bool {
    let is_open = |to: Vec2| view.leeway(spot, to).is_some();
    let room = (view.grid.traits.radius + other.radius) * 2.0;
    // One that has come to a halt has evidently found none.
    other.seconds_without_flow() < STUCK_TIME
        && is_for_an_order(other.rank)
        && other.remaining > ARRIVING
        && [other.intent.perp(), -other.intent.perp()].into_iter().any(|aside| {
            !is_open(spot.at - aside * WAY_OUT_FEELER)
                && is_open(spot.at + aside * room)
                && is_open(other.at + aside * room)
                && !is_open(spot.at + aside * (room * WIDEST_PASSAGE))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_heavy_go_before_the_old_and_the_demoted_go_last() {
        let ranks = [
            rank(Tier::Driven, LIGHTEST, 900, 0, 7),
            rank(Tier::Ordered, 3, 800, 0, 6),
            rank(Tier::Ordered, 4, 10, 9, 5),
            rank(Tier::Ordered, 4, 11, 0, 4),
            rank(Tier::Demoted, LIGHTEST, 0, 0, 3),
            rank(Tier::Returning, 0, 0, 0, 2),
        ];
        assert!(ranks.is_sorted());
    }

    #[test]
    fn ranks_in_lanes_agree_with_single_ones() {
        let tiers = [Tier::Leaving, Tier::Driven, Tier::Committed, Tier::Demoted, Tier::Straying, Tier::Returning];
        let ranks_of = |tier| [rank(tier, 0, 0, 0, 0), rank(tier, 0, 0, 8, 1), rank(tier, LIGHTEST, 9, 0, 7) + 1];
        let ranks: Vec<u64> = tiers.into_iter().flat_map(ranks_of).chain([u64::MAX]).collect();
        for (&a, &b) in ranks.iter().flat_map(|a| ranks.iter().map(move |b| (a, b))) {
            let [first, second] = [a, b].map(|rank| Ranks::of([rank; LANES]));
            assert_eq!(first.is_below(second).all(), a < b);
            assert_eq!(first.is_as_senior_as(second).all(), seniority(a) == seniority(b));
            assert_eq!(
                [first.is_for_an_order().all(), first.is_committed().all()],
                [is_for_an_order(a), is_committed(a)]
            );
        }
    }
}
