//! Finds a unit a free place in a range, and the way round the others to it.

use glam::Vec2;

use crate::map::Spot;
use crate::nav::NavGrid;
use crate::search::{Bystanders, Disc, Hindrance, Zone};
use crate::sim::routes::{Route, Waypoint, along_ground};
use crate::sim::standing::{ORBITING_MASS, Standing, WAITING_MASS};
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Duty, Placing, Task, Travel};
use crate::sim::world::World;

/// The diameters of walking round that it is worth to stay one ring farther out, and not to cross a wall.
const RING_TOLL: f32 = 1.5;
const WALL_TOLL: f32 = 12.0;
/// The share of the usual step by which a unit feels for a tight gap.
const TIGHT_STEP: f32 = 0.25;
/// The most corners of a way round a ring.
const MOST_ORBIT_CORNERS: usize = 24;

/// The band inside a zone's edge in which units stand.
pub(super) struct Ring {
    pub zone: Zone,
    /// How far into the zone it reaches, and how far inside either edge a stand lies.
    pub depth: f32,
    pub margin: f32,
    /// The unit comes from inside it.
    pub backs_off: bool,
}

impl Ring {
    /// The nearest point that lies so much deeper than the first stands.
    pub fn onto(&self, at: Vec2, deeper: f32) -> Vec2 {
        let depth = if self.backs_off { self.depth - self.margin - deeper } else { self.margin + deeper };
        at + self.zone.inward(at).try_normalize().unwrap_or(Vec2::X) * (self.zone.excess(at) + depth)
    }

    /// A step along it, to the left or right as `length` is above or below 0.
    fn along(&self, at: Vec2, deeper: f32, length: f32) -> Vec2 {
        self.onto(at + self.zone.inward(at).perp() * length, deeper)
    }
}

/// A free place, and the signed length round the ring to it.
#[derive(Clone, Copy)]
struct Stand {
    spot: Spot,
    round: f32,
    cost: f32,
}

/// Looks for a stand to one side along a ring.
struct Walker {
    side: f32,
    at: Vec2,
    /// Its spot, while the ground has led there.
    joined: Option<Spot>,
    /// How far it has come, and its next step.
    length: f32,
    next: f32,
}

impl World {
    /// Has a unit claim the free stand that is nearest to where it would enter, or note that there is none.
    pub(super) fn take_stand(&mut self, row: usize, ring: &Ring, entry: Spot, standing: &mut Standing) {
        standing.list_with_claims(self);
        let Some(task) = self.state.roster.columns.task(row) else { return };
        let (stand, work) = self.nearest_stand(row, ring, entry, standing);
        self.stats.work += work;
        let goal = stand.map_or(entry, |stand| stand.spot);
        if stand.is_none() && task.placing == Placing::NoRoom {
            return;
        }
        let placing = if stand.is_some() { Placing::Stand } else { Placing::NoRoom };
        let route = self.way_to_stand(row, ring, goal, stand.map(|stand| stand.round), standing);
        // One that waits sets off only by a way that is open, or else now and then by a search.
        let is_waiting = self.state.roster.columns.activities[row] == Activity::AwaitingRoom;
        if is_waiting && (stand.is_none() || route.is_none() && !self.is_second_thought(row)) {
            return;
        }
        // Renewed orders must not bring a search each.
        if let (Activity::Travelling(travel), Some(_), None) =
            (&mut self.state.roster.columns.activities[row], stand, route)
        {
            if travel.retry_in > 0.0 && self.state.roster.columns.routes[row].exists {
                self.state.roster.columns.waits[row] = 0;
                return;
            }
            travel.retry_in = 2.0 * RETRY_TIME;
        }
        if stand.is_some() {
            standing.claims.add(self.disc_of(row, goal, None));
        }
        let mut unit = self.state.roster.columns.row(row);
        *unit.duty = Duty::Task(Task { placing, goal, reachable: true, ..task });
        if is_waiting && route.is_some() {
            unit.begin(Activity::Travelling(Travel::FRESH));
        }
        match route {
            Some(route) => {
                unit.set_route(route);
                *unit.wait = 0;
            }
            None if stand.is_some() || !unit.route.exists => unit.ask_for_path(),
            None => {}
        }
    }

    fn nearest_stand(&self, row: usize, ring: &Ring, entry: Spot, standing: &Standing) -> (Option<Stand>, u64) {
        let (view, kind, team) = (self.view_of(row), self.kind_of(row), self.state.roster.columns.teams[row]);
        // One that has had to wait takes a tighter gap, and its neighbours close up.
        let is_waiting =
            self.state.roster.columns.activities[row] == Activity::AwaitingRoom && self.rings_a_settled_unit(row);
        let (others, radius) = (
            standing.seen_by(team),
            kind.radius * (2.0 * if is_waiting { TIGHT_STAND_SPACING } else { STAND_SPACING } - 1.0),
        );
        let (stride, spacing) = (kind.radius * STAND_STEP, kind.diameter() * STAND_SPACING);
        // A whole stride could step over a gap that a neighbour has just left.
        let least_step = if is_waiting { stride * TIGHT_STEP } else { stride };
        let (mut best, mut work) = (None::<Stand>, 0);
        let room = (ring.depth - ring.margin).max(0.0);
        for number in (0..MOST_RINGS).take_while(|&number| number == 0 || (number as f32 - 0.5) * spacing < room) {
            let (deeper, toll) =
                ((number as f32 * spacing).min(room - ON_POINT).max(0.0), number as f32 * RING_TOLL * spacing);
            let start = ring.onto(entry.at, deeper);
            let first = along_ground(view, entry, start).map(|(spot, _)| spot);
            let mut walkers = [1.0, -1.0].map(|side| Walker { side, at: start, joined: first, length: 0.0, next: 0.0 });
            walkers[1].next = stride;
            loop {
                let (apart, walked) = (walkers[0].at.distance(walkers[1].at), walkers[0].length + walkers[1].length);
                let turn = usize::from(walkers[1].length + walkers[1].next < walkers[0].length + walkers[0].next);
                let Walker { side, at, joined, length, next } = &mut walkers[turn];
                *length += *next;
                let have_met = apart < *next + stride * 0.5 && walked > 2.0 * (apart + stride);
                if have_met
                    || *length > MOST_STAND_STEPS as f32 * stride
                    || best.is_some_and(|best| best.cost <= toll + *length)
                {
                    break;
                }
                if *length > 0.0 {
                    *at = ring.along(*at, deeper, *side * *next);
                    *joined = joined.and_then(|from| along_ground(view, from, *at)).map(|(spot, _)| spot);
                }
                (*next, work) = (stride, work + 1);
                let cost = toll + *length + if joined.is_some() { 0.0 } else { WALL_TOLL * spacing };
                let spot = joined.or_else(|| view.locate(*at, Some(view.height_at(entry))));
                let Some(spot) = spot.filter(|_| best.is_none_or(|best| cost < best.cost)) else { continue };
                // A unit that covers this place covers the next few too.
                let mut covers = |disc: &Disc| {
                    let depth = radius + disc.radius - disc.at.distance(spot.at);
                    let covers = depth > 0.0
                        && disc.mass != WAITING_MASS
                        && disc.shares_layer(view, spot.node, kind.body_height);
                    *next = if covers { depth.max(least_step) } else { stride };
                    covers
                };
                if [others, &standing.claims].iter().all(|discs| !discs.any_near(spot.at, spot.at, radius, &mut covers))
                    && view.is_clear(spot)
                    && ring.zone.holds(view, spot)
                    && (spot == entry || self.is_joined(row, view, entry, spot))
                {
                    best = Some(Stand { spot, round: *side * *length, cost });
                }
            }
        }
        (best, work)
    }

    /// In a brawl the gaps come and go, and pressing for one only shakes the crowd.
    fn rings_a_settled_unit(&self, row: usize) -> bool {
        let quarry = self.state.roster.columns.task(row).and_then(|task| self.state.orders[task.order].quarry);
        quarry.is_some_and(|quarry| quarry.is_settled)
    }

    fn is_joined(&self, row: usize, view: NavGrid, from: Spot, to: Spot) -> bool {
        view.sight(from, to).is_some() || {
            let network = self.network_of(row);
            let ends = network.tie(from, None).zip(network.tie(to, None));
            ends.is_some_and(|(from, to)| self.planner.can_reach(network, &from, &to))
        }
    }

    /// Straight there, or round the outside of those who stand, if the map lets it.
    fn way_to_stand(
        &mut self,
        row: usize,
        ring: &Ring,
        goal: Spot,
        round: Option<f32>,
        standing: &Standing,
    ) -> Option<Route> {
        let (units, view, kind) = (&self.state.roster.columns, self.view_of(row), self.kind_of(row));
        let (spot, bystanders) = (units.spot(row), self.bystanders_of(row, standing.seen_by(units.teams[row])));
        let is_settled = self.rings_a_settled_unit(row);
        let bystanders = Bystanders { mass: if is_settled { ORBITING_MASS } else { bystanders.mass }, ..bystanders };
        let is_open = |from: Spot, to: Spot| view.sight(from, to).is_some();
        let is_clear = |from: Spot, to: Spot| {
            bystanders.brushed(from, to.at).is_some_and(|friends| friends == 0 || is_settled) && is_open(from, to)
        };
        let Some(round) = round.filter(|round| round.abs() > kind.diameter() * 0.5 && !is_clear(spot, goal)) else {
            // It presses on friends in range, who can move inward.
            let is_at_the_gap = spot.at.distance(goal.at) < 2.0 * kind.diameter();
            let mass = if ring.depth > kind.diameter() || is_at_the_gap && is_settled {
                f32::INFINITY
            } else {
                bystanders.mass
            };
            let pressing = Bystanders { mass, ..bystanders };
            let is_straight = is_open(spot, goal) && (round.is_none() || pressing.brushed(spot, goal.at).is_some());
            return is_straight.then(|| Route::straight(spot, goal));
        };

        let outside = -kind.diameter() * ORBIT;
        let stride = (kind.diameter().max(round.abs() / (MOST_ORBIT_CORNERS / 3) as f32)).copysign(round);
        let (mut corners, mut count) = ([Waypoint::default(); MOST_ORBIT_CORNERS], 0);
        let (mut from, mut at, last) = (spot, ring.onto(spot.at, outside), ring.onto(goal.at, outside));
        while count == 0 || !is_clear(from, goal) && from.at != last {
            at = if at.distance(last) < stride.abs() * 1.2 { last } else { ring.along(at, outside, stride) };
            from = Spot { at, node: bystanders.passage(from, at)?.node };
            *corners.get_mut(count)? = Waypoint::at(from);
            count += 1;
        }
        if !is_open(from, goal) {
            return None;
        }
        self.stats.work += SIGHT_WORK * 2 * count as u64;
        Waypoint::measure(&mut corners[..count]);
        let first = self.state.arena.add(&corners[..count]);
        let route = Route::along(self.state.arena.corners(), spot, first, count as u32, goal);
        Some(Route { hindrance: Hindrance::Avoided, ..route })
    }
}
