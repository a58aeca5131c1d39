//! A unit as its neighbours see it during a tick.

use glam::Vec2;

use super::mind::{Mind, Mode};
use super::units::Columns;
use crate::map::Map;

/// Room in a rank for the number of units that it has been handed through.
pub(crate) const HANDOVERS: u64 = 1 << 6;
/// A unit with less than this many cells left is arriving, and not passing through.
pub(crate) const ARRIVING: f32 = 10.0;
const NO_ORDER: u16 = 1 << 15;
const INDEX_BITS: u32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stance {
    Moving,
    /// It has an order, but standing units bar its way and it has stopped.
    Barred,
    #[default]
    Idle,
    Holding,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Body {
    pub at: Vec2,
    pub velocity: Vec2,
    pub intent: Vec2,
    /// The lower has the right of way: driven units, then older orders.
    pub rank: u64,
    pub radius: f32,
    pub height: f32,
    pub body_height: f32,
    pub team: u32,
    /// The length of route that it has left.
    pub remaining: f32,
    /// The low bits of its order's number.
    pub order: u16,
    pub since_flow: u16,
    pub stance: Stance,
    pub class: u8,
    pub demotions: u8,
    pub on_ground: bool,
    /// It will not move in this tick.
    pub asleep: bool,
    /// It has hardly moved for a moment, or gained no ground for a second.
    pub stuck: bool,
    pub yielding: bool,
}

const _: () = assert!(size_of::<Body>() == 64, "a body is one cache line");

/// A unit's rank when it makes way for nobody.
#[inline]
pub(crate) fn own_rank(mind: &Mind, index: u32) -> u64 {
    let seniority = match &mind.mode {
        Mode::Driven(_) => 0,
        Mode::Ordered(task) => (u64::from(mind.progress.demotions.min(30)) << 32) + u64::from(task.order.0 as u32) + 1,
        Mode::Returning => 32 << 32,
        _ => return u64::MAX,
    };
    (seniority << INDEX_BITS | u64::from(index)) * HANDOVERS
}

/// The part of a rank that the units of an order share.
pub(crate) fn seniority(rank: u64) -> u64 {
    (rank / HANDOVERS) >> INDEX_BITS
}

impl Body {
    #[inline]
    pub fn of(units: &Columns, row: usize, map: &Map, moment: u32) -> Self {
        let (mind, class) = (&units.minds[row], units.classes[row].index());
        let (at, kind) = (Vec2::from(units.positions[row]), &map.classes[class].1);
        let stance = match mind.mode {
            Mode::Idle | Mode::Returning => Stance::Idle,
            Mode::Holding(_) => Stance::Holding,
            Mode::Ordered(_) if mind.progress.barred > 0 => Stance::Barred,
            Mode::Ordered(_) | Mode::Driven(_) => Stance::Moving,
        };
        Self {
            at,
            velocity: units.velocities[row].into(),
            intent: mind.intent,
            rank: mind.yielding.map_or_else(|| own_rank(mind, units.ids[row].index), |(rank, _)| rank),
            radius: kind.radius,
            height: units.heights[row],
            body_height: kind.height,
            team: units.teams[row],
            remaining: if matches!(mind.mode, Mode::Driven(_)) { ARRIVING } else { mind.route.remaining(at) },
            order: mind.task().map_or(NO_ORDER, |task| task.order.0 as u16 & !NO_ORDER),
            since_flow: if mind.task().is_some() {
                mind.progress.since_flow.min(u16::MAX.into()) as u16
            } else {
                u16::MAX
            },
            stance,
            class: class as u8,
            demotions: mind.progress.demotions.min(30) as u8,
            on_ground: map.is_ground(units.nodes[row]),
            asleep: mind.restless.is_none(),
            stuck: mind.progress.slow >= moment || mind.task().is_some() && mind.progress.since_flow >= 4 * moment,
            yielding: mind.yielding.is_some(),
        }
    }

    #[inline]
    pub fn shares_layer(&self, other: &Self) -> bool {
        let apart = (self.height - other.height).abs();
        self.on_ground & other.on_ground | (apart < self.body_height) & (apart < other.body_height)
    }

    /// The rank that a unit takes on to make way for this one. The upper half of the handovers
    /// marks a push that is not worth leaving home for.
    pub fn handed_rank(&self) -> u64 {
        let is_arriving = !self.yielding && (self.remaining < ARRIVING && self.order != NO_ORDER || self.stands());
        self.rank.saturating_add(if is_arriving { HANDOVERS / 2 } else { 1 })
    }

    #[inline]
    pub fn stands(&self) -> bool {
        matches!(self.stance, Stance::Idle | Stance::Holding)
    }
}
