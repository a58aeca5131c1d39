//! The first pass: what each unit wants, and how the others see it.

use glam::Vec2;

use super::body::{Body, FLOW_UNITS, NO_ORDER, Stance};
use super::frame::{Frame, Wish};
use super::rules::right_of_way::own_rank;
use super::storeys::Storey;
use super::vehicle;
use crate::geometry::{at_least, at_most};

use crate::search::Hindrance;
use crate::sim::kinds::Kind;
use crate::sim::routes::turn_corners;
use crate::sim::tuning::{
    ARRIVING, CLOSING_DIAMETERS, CLOSING_SHARE, CORNER_ROOM, CROWDED_CORNER_ROOM, HEADWAY, HORIZON, HURRY, JAM_TIME,
    NEAR, ON_POINT, STALL_TIME, STAND_MARGIN_SHARE, STUCK_TIME,
};
use crate::sim::units::{Activity, Gait, Placing, RowMut, Run};

/// A unit begins to turn a corner this many steps before it.
const TURNING_STEPS: f32 = 1.5;

impl Wish {
    #[inline]
    fn toward(self, from: Vec2, to: Vec2, speed: f32) -> Self {
        let distance = from.distance(to);
        let is_going = (distance > 0.0) & (distance < f32::INFINITY) & (speed > 0.0);
        if is_going { Self { direction: (to - from) * (1.0 / distance), speed, distance, ..self } } else { self }
    }

    fn at_velocity(self, velocity: Vec2) -> Self {
        Self { distance: f32::MAX, ..self.toward(Vec2::ZERO, velocity, velocity.length().min(self.pace)) }
    }
}

impl Frame<'_> {
    /// Moves a unit's aim on, past the corners that it has come to.
    #[inline(always)]
    pub fn pass_corners(&self, unit: &mut RowMut, pace: f32) {
        let Activity::Travelling(travel) = &*unit.activity else { return };
        if !unit.route.exists || unit.route.on_last_leg() {
            return;
        }
        let (view, kind, gait) = (self.view(unit), self.kind(unit.class.index()), &*unit.gait);
        let (spot, reach) = (unit.spot(), TURNING_STEPS * at_most(pace, gait.group_pace) * self.clock.step);
        let is_within = |range: f32| spot.at.distance_squared(unit.route.aim.at) < (reach + range) * (reach + range);
        if !is_within(kind.radius + HORIZON) {
            return;
        }
        let glances = gait.has(Gait::JOSTLED) && self.step.wrapping_add(unit.id.index).is_multiple_of(2);
        let room = if gait.slow > 0.0 { CROWDED_CORNER_ROOM } else { CORNER_ROOM };
        // A vehicle that gets nowhere may be cutting a corner by a gap that it does not fit.
        let is_getting_on = || travel.without_progress < JAM_TIME || gait.slow >= STUCK_TIME;
        // Sight does not tell of standing units, so a detour that has failed before is followed exactly.
        let has_failed = || travel.retries > 1 || unit.duty.is_deadlocked(unit.spot().at);
        let may_cut = unit.route.hindrance == Hindrance::None || !has_failed();
        let crowding = (may_cut && if kind.vehicle.is_some() { is_getting_on() } else { glances }).then_some(room);
        if crowding.is_some() || is_within(ON_POINT) {
            turn_corners(view, self.corners, unit.route, spot, reach, crowding);
        }
    }

    /// A unit's full speed where it stands.
    #[inline(always)]
    pub fn pace(&self, unit: &RowMut) -> f32 {
        self.kind(unit.class.index()).pace_on(self.view(unit), *unit.node) * unit.gait.factor
    }

    /// The usual case, for which [`walk_route`](Self::walk_route) gives the wish.
    #[inline(always)]
    pub fn walks_its_route(&self, unit: &RowMut) -> bool {
        let is_walker = self.kind(unit.class.index()).vehicle.is_none();
        matches!(unit.activity, Activity::Travelling(_)) & unit.route.exists & is_walker
    }

    #[inline(always)]
    pub fn walk_route(&self, unit: &RowMut, pace: f32) -> Wish {
        let wish = Wish { pace, ..Wish::default() }.toward(
            unit.spot().at,
            unit.route.aim.at,
            at_most(pace, unit.gait.group_pace),
        );
        Wish { is_near: is_near(self.kind(unit.class.index()), wish.distance + unit.route.beyond), ..wish }
    }

    #[inline(never)]
    pub fn set_any_body(&self, unit: &RowMut, body: &mut Body) {
        *body = self.body(unit, &self.desire(unit), false);
    }

    #[inline(never)]
    fn desire(&self, unit: &RowMut) -> Wish {
        if !unit.activity.is_on_map() {
            return Wish::default();
        }
        let (still, at) = (Wish { pace: self.pace(unit), ..Wish::default() }, unit.spot().at);
        match *unit.activity {
            Activity::Travelling(_) if unit.route.exists => self.follow_route(unit, still.pace),
            Activity::Travelling(_) => self.set_off(unit, still),
            Activity::Driven(direction) => still.at_velocity(direction * still.pace),
            Activity::Unfolding(place) => still.toward(at, place, still.pace),
            Activity::InRange => self.keep_range(unit, still),
            _ => still,
        }
    }

    /// Sets the wish from which a body was made. That of a walker on its route can be read off the body.
    #[inline(always)]
    pub fn recall_desire(&self, run: &mut Run, index: usize, me: &Body, wish: &mut Wish) {
        let unit = run.row(index);
        if !(self.walks_its_route(&unit) & (me.intent != Vec2::ZERO) & !me.is_yielding() & (unit.gait.shoved == 0)) {
            return *wish = self.desire(&run.row(index));
        }
        let (pace, distance) = (me.stride * self.clock.pace_of_stride, me.at.distance(unit.route.aim.at));
        let is_near = is_near(self.kind(me.class.into()), distance + unit.route.beyond);
        *wish = Wish { direction: me.intent, speed: at_most(pace, unit.gait.group_pace), distance, pace, is_near };
    }

    fn follow_route(&self, unit: &RowMut, pace: f32) -> Wish {
        let mut wish = self.walk_route(unit, pace);
        if let Some(limits) = &self.kind(unit.class.index()).vehicle {
            let rolls_on = unit.duty.task().is_some_and(|task| task.has_next || task.placing == Placing::Station);
            wish.speed = wish.speed.min(vehicle::route_speed(
                limits,
                unit.route,
                self.corners,
                &wish,
                rolls_on,
                self.clock.step,
            ));
        }
        wish
    }

    /// A unit that has no path yet makes straight for its goal.
    fn set_off(&self, unit: &RowMut, still: Wish) -> Wish {
        let (Some(task), at) = (unit.duty.task(), unit.spot().at) else { return still };
        let speed = still.pace.min(unit.gait.group_pace);
        if task.placing.has_goal() {
            return still.toward(at, task.goal.at, speed);
        }
        match self.orders[task.order].zone(&task, self.map, self.kind(unit.class.index()).radius) {
            Some(zone) if zone.excess(at) > 0.0 => still.toward(at, at + zone.inward(at) * zone.excess(at), speed),
            _ => still,
        }
    }

    /// A follower in range moves only when its target is about to leave it, or to come too close.
    fn keep_range(&self, unit: &RowMut, still: Wish) -> Wish {
        let (Some(task), Some(zone)) = (unit.duty.task(), self.zone(unit)) else { return still };
        let record = &self.orders[task.order];
        let Some(quarry) = record.quarry.filter(|quarry| quarry.velocity != Vec2::ZERO) else { return still };
        let (at, depth) = (unit.spot().at, record.depth(&task, self.map));
        let (inward, margin) = (zone.inward(at), depth * STAND_MARGIN_SHARE);
        let (excess, parting) = (zone.excess(at), quarry.velocity.dot(inward));
        let speed = if parting > 0.0 {
            // It closes in, which leaves room for those behind it.
            let margin =
                margin.max((depth * CLOSING_SHARE).min(CLOSING_DIAMETERS * self.kind(unit.class.index()).diameter()));
            (parting + (excess + margin) / HEADWAY).max(0.0)
        } else if record.order.beyond > 0.0 {
            (parting + (excess + depth - margin) / HEADWAY).min(0.0)
        } else {
            0.0
        };
        still.at_velocity(inward * speed)
    }

    #[inline(always)]
    pub fn body(&self, unit: &RowMut, wish: &Wish, asleep: bool) -> Body {
        let (class, at, yielding) = (unit.class.index(), unit.spot().at, &unit.precedence.yielding);
        let (mut remaining, mut without_flow, mut stuck) = (0.0, u16::MAX, unit.gait.slow >= STUCK_TIME);
        let stance = match &*unit.activity {
            Activity::Crossing(_) | Activity::Stowed(_) => Stance::Absent,
            _ if unit.gait.factor == 0.0 => Stance::Holding,
            Activity::Travelling(travel) => {
                remaining = if unit.route.exists { wish.distance + unit.route.beyond } else { wish.distance };
                if let Some(task) = unit.duty.task() {
                    without_flow = ((travel.without_flow * FLOW_UNITS + 0.99) as u32).min(u16::MAX.into()) as u16;
                    stuck |= travel.without_flow >= STALL_TIME;
                    remaining = if task.placing == Placing::Station { ARRIVING } else { remaining };
                }
                if unit.duty.task().is_some() { Stance::Moving } else { Stance::Idle }
            }
            Activity::Driven(_) => {
                remaining = ARRIVING;
                Stance::Moving
            }
            Activity::InRange if wish.speed > 0.0 => Stance::Moving,
            Activity::InRange => Stance::Engaged,
            Activity::Resting(_) => Stance::Idle,
            Activity::Holding(_) => Stance::Holding,
            Activity::Barred(_) | Activity::AwaitingRoom => Stance::Waiting,
            Activity::Unfolding(_) => Stance::Ghost,
        };
        let kind = self.kind(class);
        let stride = match unit.gait.shoved {
            0 => wish.pace * self.clock.step * HURRY,
            _ => unit.shove.length(),
        };
        let flag = |flag: u8, is_on: bool| flag * u8::from(is_on);
        Body {
            at,
            velocity: unit.gait.velocity,
            intent: if yielding.is_on() { yielding.direction } else { wish.direction },
            rank: own_rank(unit, kind).min(unit.precedence.borrowed).min(yielding.rank),
            radius: kind.radius,
            // A vehicle that has been slowed down is still braking.
            stride: at_least(stride, unit.gait.rolling.abs() * self.clock.step),
            height: *unit.height,
            team: *unit.team,
            remaining,
            order: unit.duty.task().map_or(NO_ORDER, |task| task.order as u16 & (NO_ORDER >> 1)),
            without_flow,
            stance,
            class: class as u8,
            storey: Storey::new(kind.flying || self.map.is_ground(*unit.node), unit.gait),
            flags: flag(Body::ASLEEP, asleep)
                | flag(Body::STUCK, stuck)
                | flag(Body::YIELDING, yielding.is_on())
                | flag(Body::PASSES_FRIENDS, unit.gait.has(Gait::PASSES_FRIENDS))
                | flag(Body::INSISTS, unit.route.insists)
                | flag(Body::FLIES, kind.flying),
            mass: kind.mass,
        }
    }
}

#[inline(always)]
fn is_near(kind: &Kind, remaining: f32) -> bool {
    remaining < NEAR + 1.0 + 2.0 * kind.diameter()
}
