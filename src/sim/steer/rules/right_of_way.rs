//! Who makes way for whom.
//!
//! All units stand in one order of rank, so the strongest of any jam can always go on. Those in its
//! way take over its rank while they make way, and so do those in its file.

use glam::Vec2;

use crate::geometry::DIRECTIONS;
use crate::map::Spot;
use crate::nav::{NavGrid, flag};
use crate::sim::kinds::{Kind, LIGHTEST};
use crate::sim::steer::body::{Body, NO_ORDER, Stance};
use crate::sim::tuning::{ARRIVING, JAM_TIME, OPPOSED, PASSING_ROOM, PRESSED, SAME_WAY, STUCK_TIME};
use crate::sim::units::{Activity, Precedence, RowMut, Tether};

/// From its high bits down, a rank holds the tier, the lightness, the tick and the order that began
/// the journey, the unit's index, and the number of units that it has been handed through.
const LIGHTNESS_BITS: u32 = 4;
const TICK_BITS: u32 = 22;
const ORDER_BITS: u32 = 7;
const INDEX_BITS: u32 = 20;
/// The upper half of these marks a push that is not worth leaving home for.
const HANDOVERS: u64 = 1 << 8;
/// A unit that makes way heeds those within this share of its look.
const YIELDING_LOOK: f32 = 0.6;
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

/// A neighbour, relative to the unit.
pub struct Meeting<'a> {
    pub other: &'a Body,
    pub offset: Vec2,
    pub normal: Vec2,
    pub distance: f32,
    /// The two radii together.
    pub contact: f32,
    /// Whether they may squeeze past each other.
    pub soft: bool,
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

#[inline]
fn is_committed(rank: u64) -> bool {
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

/// Whether a rank comes from a unit that is being let out of a dead end.
#[inline]
pub fn is_let_out(rank: u64) -> bool {
    rank < first_of(Tier::Driven)
}

#[inline]
fn first_of(tier: Tier) -> u64 {
    rank(tier, 0, 0, 0, 0)
}

/// Has a unit keep a rank that was lent to it until it is through the passage. Otherwise the front
/// of a file would lose it as soon as it got going. From outside, only a rank that is less than
/// `turn` ticks old can be joined, so that the other end gets its turn.
pub fn join_file(precedence: &mut Precedence, lent: u64, tick: u32, turn: u32) {
    let since = (seniority(lent) >> ORDER_BITS) as u32;
    let age = tick.wrapping_sub(since) & ((1 << TICK_BITS) - 1);
    if is_committed(lent) && !precedence.demoted && (precedence.committed || age < turn) {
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

#[inline]
fn can_be_handed_on(rank: u64) -> bool {
    rank % (HANDOVERS / 2) < HANDOVERS / 2 - 1
}

/// Whether a rank comes from a unit that is passing through, and not from one that is arriving.
#[inline]
pub fn is_passing_through(rank: u64) -> bool {
    rank % HANDOVERS < HANDOVERS / 2
}

/// The rank that a unit takes on to make way for another. One that has arrived in a range gives that
/// up only for one that is passing through, or jammed.
pub fn handed_rank(other: &Body, keeps_a_range: bool) -> u64 {
    let is_held_up = other.stuck && (!keeps_a_range || other.seconds_without_flow() >= JAM_TIME);
    let is_arriving = other.remaining < ARRIVING && other.order != NO_ORDER && !is_held_up || other.stands();
    other.rank.saturating_add(1) | if is_arriving && !other.yielding { HANDOVERS / 2 } else { 0 }
}

/// The rank that a stronger unit of its file lends it: one that it holds up, or one that leads it.
/// No two lend to each other, since the one is stuck and the other is not.
#[inline]
pub fn lent_rank(me: &Body, direction: Vec2, meeting: &Meeting) -> Option<u64> {
    let &Meeting { other, offset, contact, .. } = meeting;
    let is_in_file = other.intent.dot(direction) > SAME_WAY && other.intent.perp_dot(offset).abs() < contact;
    let is_behind = offset.dot(other.intent + direction) < 0.0;
    let lends = if is_behind { other.stuck } else { !other.stuck && !other.yielding && other.stance == Stance::Moving };
    (is_in_file && lends && me.stance != Stance::Holding && can_be_handed_on(other.rank)).then(|| other.rank + 1)
}

/// Whether a unit that wants to go in `direction` stands in the way of a stronger one that cannot simply pass.
pub fn must_yield(me: &Body, direction: Vec2, own_rank: u64, look: f32, meeting: &Meeting) -> bool {
    let &Meeting { other, offset, normal, distance, contact, soft } = meeting;
    let in_its_lane = offset.dot(other.intent) < 0.0 && other.intent.perp_dot(offset).abs() < contact;
    let pressed = distance < contact * PRESSED || me.yielding && distance < contact + look * YIELDING_LOOK;
    if !in_its_lane || !can_be_handed_on(other.rank) {
        return false;
    }
    match me.stance {
        Stance::Holding | Stance::Ghost | Stance::Absent => false,
        Stance::Engaged => soft && pressed && other.stuck,
        Stance::Idle | Stance::Waiting => {
            soft && if other.yielding {
                pressed && (other.stuck || me.yielding)
            } else {
                other.remaining > distance - contact
            }
        }
        // It is making way for this unit's own group.
        Stance::Moving if other.yielding && other.order != me.order && seniority(other.rank) == seniority(own_rank) => {
            false
        }
        Stance::Moving => {
            let (facing, agreement) = (direction.dot(normal), direction.dot(other.intent));
            let is_jammed = me.seconds_without_flow().min(other.seconds_without_flow()) >= JAM_TIME * 0.5;
            let is_in_a_chain = me.yielding || other.yielding;
            if is_committed(other.rank) && agreement < OPPOSED && facing > 0.0 {
                return true;
            }
            // Given a moment, lanes form by themselves, and they are far quicker than backing out.
            let is_due = me.yielding || other.stuck && (other.yielding || other.seconds_without_flow() >= STUCK_TIME);
            is_due
                && pressed
                && (agreement < OPPOSED && facing > -SAME_WAY || facing > 0.0 && (is_jammed || is_in_a_chain))
        }
    }
}

/// The direction in which a unit leaves another's way: aside if it can, and else back.
pub fn way_out(view: NavGrid, spot: Spot, other: &Body, is_idle: bool) -> Option<Vec2> {
    let away = (spot.at - other.at).normalize_or(other.intent);
    let right = other.intent.perp();
    let aside = if right.dot(away) > 0.05 { right } else { -right };
    let best = (aside + away * if other.stuck { 0.6 } else { 0.1 }).normalize_or(away);
    let is_open = |direction: &Vec2| view.leeway(spot, spot.at + *direction * WAY_OUT_FEELER).is_some();
    if view.has(spot.node, flag::OPEN) || is_open(&best) {
        return Some(best);
    }
    if is_idle && !other.stuck {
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

    fn mover(x: f32, intent: Vec2, rank: u64) -> Body {
        let at = Vec2::new(x, 0.0);
        Body {
            at,
            intent,
            rank,
            radius: 0.5,
            stance: Stance::Moving,
            stuck: true,
            without_flow: 256,
            ..Body::default()
        }
    }

    fn meeting<'a>(me: &Body, other: &'a Body) -> Meeting<'a> {
        let offset = other.at - me.at;
        Meeting { other, offset, normal: offset.normalize(), distance: offset.length(), contact: 1.0, soft: true }
    }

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
    fn a_stuck_unit_lends_its_rank_forward_and_has_the_oncoming_yield() {
        let [strong, weak] = [1, 2].map(|since| rank(Tier::Ordered, 4, since, 0, 0));
        let pusher = mover(0.0, Vec2::X, strong);
        let (leader, oncoming) = (mover(1.0, Vec2::X, weak), mover(1.0, Vec2::NEG_X, weak));
        assert_eq!(lent_rank(&leader, Vec2::X, &meeting(&leader, &pusher)), Some(strong + 1));
        assert!(!must_yield(&leader, Vec2::X, weak, 0.5, &meeting(&leader, &pusher)));
        assert_eq!(lent_rank(&oncoming, Vec2::NEG_X, &meeting(&oncoming, &pusher)), None);
        assert!(must_yield(&oncoming, Vec2::NEG_X, weak, 0.5, &meeting(&oncoming, &pusher)));
    }
}
