//! Plans manoeuvres for the vehicles that have asked, on a share of the budget.

use glam::Vec2;

use crate::map::Spot;
use crate::search::{Bystanders, Chassis, Discs, Drive, Ending, Gear, Leg, Pose};
use crate::sim::clock::in_turn;
use crate::sim::orders::Book;
use crate::sim::tuning::{
    CANDIDATES, CLOSE_BY, HALF_SHARE, MARKEDLY, MOST_TRIES, SHORTENINGS, SIDE_SHARE, SMALL_SEARCH, STRAIGHT, TOUCH,
};
use crate::sim::units::{Activity, Duty, Manoeuvre, Phase, Placing, need};
use crate::sim::world::World;

#[derive(Debug, Default)]
pub(in crate::sim) struct Garage {
    rows: Vec<u32>,
    route: Vec<Spot>,
    others: Discs,
}

/// The heading that a unit's order is to leave it with, or zero.
#[inline]
pub(in crate::sim) fn last_facing(orders: &Book, duty: &Duty) -> Vec2 {
    let stops = duty.task().filter(|task| !task.has_next && !task.ranged && task.placing != Placing::Station);
    stops.map_or(Vec2::ZERO, |task| orders[task.record].facing)
}

pub(in crate::sim) fn plan_manoeuvres(world: &mut World, garage: &mut Garage) {
    if !world.kinds.iter().any(|kind| kind.has_turning_circle()) {
        return;
    }
    crate::profile::zone!("manoeuvres");
    let mut rows = std::mem::take(&mut garage.rows);
    world.state.roster.list_in_need(need::MANOEUVRE, &mut rows);

    let end = world.stats.work + world.sixteenths(SIDE_SHARE);
    for &row in in_turn(&rows, world.state.ticks) {
        if world.stats.work >= end {
            break;
        }
        let (manoeuvre, work) = garage.plan(world, row as usize);
        world.stats.work += work;
        let mut unit = world.unit(row as usize);
        unit.set_need(need::MANOEUVRE, false);
        unit.change_extras(|extras| extras.manoeuvre = manoeuvre);
    }
    garage.rows = rows;
}

impl Garage {
    /// Also gives the work done.
    fn plan(&mut self, world: &World, row: usize) -> (Option<Manoeuvre>, u64) {
        let (units, kind, activity) = (world.units(), world.kind_of(row), world.units().activities[row]);
        let Some(chassis) = Chassis::of(&world.planner.map.classes[world.class_of(row)].1) else { return (None, 0) };
        self.list_route(world, row, chassis);
        let (&[_, next, ..], Some(&last)) = (&self.route[..], self.route.last()) else { return (None, 0) };
        let (rolling, is_whole) = (units.gaits[row].rolling, units.routes[row].exists && last == units.routes[row].end);
        let braking = rolling * rolling / (2.0 * kind.limits.acceleration);
        let facing = last_facing(&world.state.orders, &units.duties[row]);
        let drive = Drive {
            chassis,
            from: Pose { spot: units.spot(row), heading: units.headings[row].into() },
            gear: (braking > TOUCH).then_some(if rolling > 0.0 { Gear::Forward } else { Gear::Reverse }),
            route: &self.route,
            facing: Some(facing).filter(|&facing| facing != Vec2::ZERO && is_whole && activity == Activity::Travelling),
            to_the_end: activity == Activity::MakingWay,
            bystanders: None,
            work_limit: world.sixteenths(HALF_SHARE).min(world.sixteenths(16).saturating_sub(world.stats.work)) as u32,
        };
        let (network, mut searcher) = (world.network_of(row), world.planner.searchers.borrow());
        // A wider circle than its tightest leaves it something to steer with.
        let eased = Drive { chassis: chassis.eased(MARKEDLY), work_limit: SMALL_SEARCH, ..drive };
        let (mut ending, mut work) = (searcher.manoeuvre(network, &eased), u64::from(searcher.work()));
        if let Ending::BoxedIn(_) | Ending::OutOfWork(_) = ending {
            ending = searcher.manoeuvre(network, &drive);
            work += u64::from(searcher.work());
        }
        let mut legs = searcher.legs().to_vec();
        if !legs.is_empty() && list_others(world, row, chassis, &mut self.others) {
            let bystanders = Bystanders { passes: None, ..world.bystanders_among(row, &self.others) };
            if legs.iter().any(|leg| bystanders.brushed(leg.from.spot, leg.to.spot.at).is_none()) {
                let among = Drive { bystanders: Some(bystanders), work_limit: SMALL_SEARCH, ..eased };
                if let found @ (Ending::Joined(_) | Ending::Arrived) = searcher.manoeuvre(network, &among) {
                    (ending, legs) = (found, searcher.legs().to_vec());
                }
                work += u64::from(searcher.work());
            }
        }
        if let Some(leg) = backing_out(world, row, &legs, next) {
            (ending, legs) = (Ending::BoxedIn(1), vec![leg]);
        }
        let (phase, goal) = match ending {
            _ if braking > TOUCH && room_to_brake(&legs, ending, drive.gear) < braking - TOUCH => {
                (Phase::Braking, next)
            }
            Ending::Arrived if is_whole => (Phase::Parking, last),
            Ending::Arrived => (Phase::Joining, last),
            Ending::BoxedIn(_) | Ending::OutOfWork(_) if legs.is_empty() => (Phase::Pivoting, next),
            Ending::Joined(corner) | Ending::BoxedIn(corner) | Ending::OutOfWork(corner) => {
                (Phase::Joining, self.route.get(corner).copied().unwrap_or(last))
            }
        };
        legs.reverse();
        legs.truncate(if phase == Phase::Braking { 0 } else { legs.len() });
        let goal = if activity == Activity::Driven { units.facings[row] } else { goal.at };
        (Some(Manoeuvre { phase, goal, legs }), work)
    }

    /// Lists the route up to its first link, from where its present leg began.
    fn list_route(&mut self, world: &World, row: usize, chassis: Chassis) {
        let (units, spot) = (world.units(), world.units().spot(row));
        let route = &units.routes[row];
        self.route.clear();
        if !units.activities[row].is_on_map() {
            return;
        }
        if units.activities[row] == Activity::Driven {
            let ahead = SHORTENINGS.map(|share| spot.at + units.facings[row] * (share * 2.0 * chassis.run_up()));
            let open = |at: Vec2| world.view_of(row).passage(spot, at).map(|slide| Spot { at, node: slide.node });
            return self.route.extend([spot].into_iter().chain(ahead.into_iter().find_map(open)));
        }
        self.route.push(if route.aim == route.target { route.from } else { spot });
        for point in route.points(world.state.arena.corners()).take(MOST_TRIES) {
            self.route.push(point.spot);
            if point.link.is_some() {
                break;
            }
        }
    }
}

/// Lists the units near by that will not have moved on, and says whether there are any.
fn list_others(world: &World, row: usize, chassis: Chassis, others: &mut Discs) -> bool {
    let units = world.units();
    let passer = units.errand(row).map(|errand| errand.passer);
    let is_in_the_way =
        |other: usize| other != row && (units.activities[other].stands() || Some(units.ids[other]) == passer);
    world.list_units_within(units.at(row), chassis.run_up(), is_in_the_way, others);
    !others.is_empty()
}

/// The straight in reverse to the next corner, if that is better than legs that shunt to and fro.
fn backing_out(world: &World, row: usize, legs: &[Leg], corner: Spot) -> Option<Leg> {
    let (spot, shunts) = (world.units().spot(row), legs.windows(2).filter(|pair| pair[0].gear != pair[1].gear).count());
    let (heading, length) = (spot.at - corner.at).normalize_and_length();
    let is_better = shunts > CANDIDATES
        && (1.0..CLOSE_BY * shunts as f32).contains(&length)
        && heading.dot(world.units().headings[row].into()) > STRAIGHT
        && world.view_of(row).leeway(spot, corner.at).is_some();
    let (from, to) = (Pose { spot, heading }, Pose { spot: corner, heading });
    is_better.then_some(Leg { from, to, gear: Gear::Reverse, length, curvature: 0.0 })
}

/// The cells before a vehicle that rolls in a gear has to stand.
fn room_to_brake(legs: &[Leg], ending: Ending, gear: Option<Gear>) -> f32 {
    let run = legs.iter().take_while(|leg| Some(leg.gear) == gear);
    let rolls_on =
        matches!(ending, Ending::Joined(_)) && gear == Some(Gear::Forward) && run.clone().count() == legs.len();
    if rolls_on { f32::MAX } else { run.map(|leg| leg.length).sum() }
}
