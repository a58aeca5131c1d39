//! The library's values, as scripts read them.

use std::borrow::Cow;

use warpath::{
    Aim, Arms, Bridge, BridgeId, Class, Crossing, Difference, Event, EventKind, Link, LinkId, Obstacle, ObstacleId,
    OrderId, Reason, Site, Status, Target, TickStats, UnitDifference, UnitId, UnitOrder, UnitState, Wait, WaitReason,
};

use crate::array::{Column, column};
use crate::options::terrain;
use crate::output::{Choice, Count, NO_ID, Output, choice, record};
use crate::{Type, Value};

choice! {
    "UnitState" = UnitState {
        Self::Idle => "idle",
        Self::Holding => "holding",
        Self::Planning => "planning",
        Self::Moving => "moving",
        Self::Queued => "queued",
        Self::Blocked => "blocked",
        Self::Driven => "driven",
        Self::InRange => "in_range",
        Self::Crossing => "crossing",
        Self::Stowed => "stowed",
    }
    "EventKind" = EventKind {
        Self::Arrived => "arrived",
        Self::Nearest => "nearest",
        Self::Cancelled => "cancelled",
        Self::Failed => "failed",
        Self::LostGround => "lost_ground",
        Self::TargetLost => "target_lost",
    }
    "Reason" = Reason {
        Self::NoWay => "no_way",
        Self::Barred => "barred",
        Self::NoRoom => "no_room",
    }
    "WaitReason" = WaitReason {
        Self::Queue => "queue",
        Self::MakingWay => "making_way",
        Self::Turn => "turn",
        Self::Barred => "barred",
        Self::NoWay => "no_way",
    }
    "PathStatus" = Status {
        Self::Found => "found",
        Self::Nearest => "nearest",
        Self::Failed => "failed",
        Self::Blocked => "blocked",
    }
    "Site" = Site {
        Self::Fits => "fits",
        Self::OffMap => "off_map",
        Self::Solid(_) => "solid",
        Self::Water(_) => "water",
        Self::Uneven(_) => "uneven",
        Self::Obstacle(_) => "obstacle",
    }
}

impl<'a> Output<'a> for Aim {
    fn kind() -> Type {
        Type::Spelt("Aim", "Aim")
    }

    fn into_value(self) -> Value<'a> {
        Value::Record(vec![match self {
            Self::Point(point) => ("point", point.position().into_value()),
            Self::Unit(unit) => ("unit", unit.into_value()),
            Self::Obstacle(obstacle) => ("obstacle", obstacle.into_value()),
            Self::Away(threat) => ("away_from", threat.into_value()),
            _ => return Value::Nothing,
        }])
    }
}

impl<'a> Output<'a> for Target {
    fn kind() -> Type {
        Type::Spelt("Target", "Target")
    }

    fn into_value(self) -> Value<'a> {
        match self {
            Self::Point(point) => match (point.position(), point.height()) {
                ([x, y], Some(height)) => [x, y, height].into_value(),
                (position, None) => position.into_value(),
            },
            Self::Obstacle(obstacle) => obstacle.into_value(),
            _ => Value::Nothing,
        }
    }
}

/// An index in a column, where -1 stands for none.
pub(crate) fn or_minus_one(index: Option<usize>) -> i32 {
    index.map_or(-1, |index| index as i32)
}

/// Events, or orders, as one array for each key.
pub(crate) struct Columns<T>(pub T);

/// Some fields of the order that each unit is on. They are gathered in one pass.
#[derive(Default)]
pub(crate) struct Orders {
    ids: Vec<u64>,
    aims: Vec<u8>,
    points: Vec<[f32; 2]>,
    targets: Vec<u64>,
    within: Vec<f32>,
    queued: Vec<u32>,
}

impl Orders {
    pub fn new(count: usize) -> Self {
        Self {
            ids: vec![NO_ID; count],
            aims: vec![0; count],
            points: vec![[f32::NAN; 2]; count],
            targets: vec![NO_ID; count],
            within: vec![0.0; count],
            queued: vec![0; count],
        }
    }

    pub fn set(&mut self, row: usize, order: &UnitOrder) {
        (self.ids[row], self.within[row], self.queued[row]) = (order.id.to_bits(), order.within, order.queued as u32);
        match order.aim {
            Some(Aim::Point(point)) => (self.aims[row], self.points[row]) = (2, point.position()),
            Some(Aim::Unit(unit)) => (self.aims[row], self.targets[row]) = (3, unit.to_bits()),
            Some(Aim::Obstacle(obstacle)) => (self.aims[row], self.targets[row]) = (4, obstacle.to_bits()),
            Some(Aim::Away(threat)) => (self.aims[row], self.points[row]) = (5, threat),
            _ => self.aims[row] = 1,
        }
    }
}

/// A site's verdict with what is in the way.
pub(crate) struct SiteReport(pub Site);

record! {
    /// Every order ends in exactly one event for each of its units.
    "UnitEvent" = |event, Event| {
        unit: UnitId = event.unit(),
        kind: EventKind = event.kind(),
        /// The order that it ends, if the unit had one.
        order: Option<OrderId> = event.order(),
        /// Why it came no nearer.
        reason: Option<Reason> = event.reason(),
        /// The nearest of the units that barred its way.
        blocker: Option<UnitId> = event.blocker(),
        /// The index of the order's target that it was going to.
        target: Option<usize> = event.target(),
    }

    /// Events, with a row for each.
    "EventColumns" = |Columns(events), Columns<Cow<'_, [Event]>>| {
        units: Column<UnitId> = column(events.iter().map(Event::unit)),
        /// Indices into the event names.
        kinds: Column<u8> = column(events.iter().map(|event| event.kind().code())),
        /// The orders that they end, or `NO_ID`.
        orders: Column<u64> = column(events.iter().map(|event| event.order().map_or(NO_ID, OrderId::to_bits))),
        /// Indices into the reason names, or 255.
        reasons: Column<u8> = column(events.iter().map(|event| event.reason().map_or(u8::MAX, Reason::code))),
        /// Units, or `NO_ID`.
        blockers: Column<u64> = column(events.iter().map(|event| event.blocker().map_or(NO_ID, UnitId::to_bits))),
        /// Indices into the orders' targets, or -1.
        targets: Column<i32> = column(events.iter().map(|event| or_minus_one(event.target()))),
    }

    "UnitOrder" = |order, UnitOrder| {
        id: OrderId = order.id,
        /// None until it has chosen the nearest of several targets.
        aim: Option<Aim> = order.aim,
        within: f32 = order.within,
        /// The number of orders that are queued behind it.
        queued: usize = order.queued,
        facing: Option<f32> = order.facing,
        keep_together: bool = order.keep_together,
        fight: bool = order.fight,
        breach: bool = order.breach,
        persist: bool = order.persist,
        clear_shot: bool = order.clear_shot,
    }

    /// What holds a unit up.
    "Wait" = |wait, Wait| {
        unit: Option<UnitId> = wait.unit,
        reason: WaitReason = wait.reason,
        /// For how long so far.
        seconds: f32 = wait.seconds,
    }

    "Arms" = |arms, Arms| {
        sight: f32 = arms.sight(),
        within: f32 = arms.within(),
        hits_ground: bool = arms.hits_ground(),
        hits_air: bool = arms.hits_air(),
        clear_shot: bool = arms.clear_shot(),
    }

    /// The order that each row is on.
    "OrderColumns" = |orders, Orders| {
        /// `NO_ID` where it has none.
        ids: Column<u64> = Column(orders.ids),
        /// 0 without an order, 1 while undecided, 2 to a point, 3 after a unit, 4 to an obstacle, 5 away from a point.
        aims: Column<u8> = Column(orders.aims),
        /// x and y of that point, or NaN.
        points: Column<[f32; 2]> = Column(orders.points),
        /// That unit or obstacle, or `NO_ID`.
        targets: Column<u64> = Column(orders.targets),
        within: Column<f32> = Column(orders.within),
        /// The number of orders that are queued behind it.
        queued: Column<u32> = Column(orders.queued),
    }

    "Crossing" = |way, Crossing| {
        /// None if it has been removed meanwhile.
        link: Option<LinkId> = way.link,
        /// From 0 to 1.
        progress: f32 = way.progress,
        from: [f32; 3] = way.from,
        to: [f32; 3] = way.to,
    }

    /// What the last tick did.
    "Stats" = |stats, &TickStats| {
        /// Paths solved.
        searches: usize = stats.searches,
        /// Units whose position changed.
        moving: usize = stats.moving,
        /// Units that still wait for a path.
        waiting: usize = stats.waiting,
    }

    "UnitDifference" = |unit, &UnitDifference| {
        /// The low 32 bits of its id.
        index: usize = unit.index(),
        fields: Vec<&'static str> = unit.fields().to_vec(),
    }

    /// Where two games part.
    "Difference" = |difference, Difference| {
        /// The first tick at which a unit stands elsewhere or is missing, or else the first with any difference.
        tick: Count = Count(difference.tick()),
        units: Vec<&UnitDifference> = difference.units().iter().collect(),
        /// What differs besides the units.
        fields: Vec<&'static str> = difference.fields().to_vec(),
        /// A few lines for a log.
        report: String = difference.to_string(),
    }

    "SiteReport" = |SiteReport(site), SiteReport| {
        verdict: Site = site,
        /// The cell that is solid or water, or one of two that are too uneven.
        cell: Option<[u32; 2]> = match site {
            Site::Solid(cell) | Site::Water(cell) | Site::Uneven([cell, _]) => Some(cell),
            _ => None,
        },
        /// The obstacle that is in the way.
        obstacle: Option<ObstacleId> = if let Site::Obstacle(obstacle) = site { Some(obstacle) } else { None },
    }

    "Bridge" = |(id, bridge), (BridgeId, &Bridge)| {
        id: BridgeId = id,
        rect: [u32; 4] = bridge.rect(),
        height: f32 = bridge.height(),
        intact: bool = bridge.is_intact(),
    }

    "Obstacle" = |(id, obstacle), (ObstacleId, &Obstacle)| {
        id: ObstacleId = id,
        centre: [f32; 2] = obstacle.shape().centre(),
        /// A circle gives its diameter twice.
        size: [f32; 2] = obstacle.shape().size(),
        degrees: f32 = obstacle.shape().degrees(),
        round: bool = obstacle.shape().radius().is_some(),
        /// The teams that pass it, if it is a gate.
        open_to: Option<Vec<u32>> = obstacle.open_to().map(<[u32]>::to_vec),
        /// The bridge on whose deck it stands.
        bridge: Option<BridgeId> = obstacle.bridge(),
        /// The seconds that breaking it takes, if it can be broken.
        breach: Option<f32> = obstacle.breach(),
        hidden_from: Vec<u32> = obstacle.hidden_from().to_vec(),
        low: bool = obstacle.is_low(),
        walkable: bool = obstacle.is_walkable(),
    }

    "UnitClass" = |class, &Class| {
        radius: f32 = class.radius(),
        speed: f32 = class.speed(),
        wall_radius: f32 = class.wall_radius(),
        max_step: f32 = class.max_step(),
        max_slope: Option<f32> = class.max_slope(),
        height: f32 = class.height(),
        /// By a terrain's index.
        speed_on: Vec<f32> = (0..=u8::MAX).map_while(|index| terrain(index).ok()).map(|it| class.speed_on(it)).collect(),
        mass: f32 = class.mass(),
        acceleration: Option<f32> = class.acceleration(),
        turn_rate: Option<f32> = class.turn_rate(),
        turn_radius: f32 = class.turn_radius(),
        reverse_speed: f32 = class.reverse_speed(),
        flying: bool = class.is_flying(),
    }

    "Link" = |(id, link), (LinkId, &Link)| {
        id: LinkId = id,
        from: [f32; 2] = link.from().position(),
        to: [f32; 2] = link.to().position(),
        seconds: f32 = link.seconds(),
        both_ways: bool = link.is_both_ways(),
        capacity: Option<u32> = link.capacity(),
        open: bool = link.is_open(),
    }
}
