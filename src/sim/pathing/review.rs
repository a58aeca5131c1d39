//! Asks for new paths where the map has broken them, or a better way may have opened.

use glam::Vec2;

use crate::geometry::{Area, at_least, at_most, capsule_hits_box};
use crate::map::Spot;
use crate::point::Point;
use crate::search::{Hindrance, Mark};
use crate::sim::kinds::largest_radius;
use crate::sim::openings::{Cause, Opening};
use crate::sim::places::want_place;
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{ARMY, JOB, LONGEST_DETOUR, MARKEDLY, NEAR, REVIEW_TIME};
use crate::sim::units::{Activity, Placing, Task, need};
use crate::sim::world::World;

/// Ground of another pace is worth one if it could save this share of the route. A search may overlook less.
const WORTH_A_ROAD: f32 = 0.04;

pub(in crate::sim) fn review_routes(world: &mut World) {
    let has_second_thoughts =
        !world.state.openings.0.is_empty() && world.state.clock.is_due(world.state.ticks, REVIEW_TIME, 0);
    if !world.state.edited.is_empty() {
        crate::profile::zone!("review routes");
        world.planner.prepare();
        let edited = Edited::of(world);
        let suspects = suspect_corners(world, &edited);
        let remedies: Vec<_> =
            look_at_the_awake(world, |world, row| remedy_after_edits(world, row, &edited, &suspects)).collect();
        for (row, remedy) in remedies {
            match remedy {
                Remedy::Place => want_place(world, row),
                Remedy::Path => world.unit(row).ask_for_path(),
            }
        }
        world.state.edited.clear();
    }
    if has_second_thoughts {
        crate::profile::zone!("second thoughts");
        let mut openings = std::mem::take(&mut world.state.openings);
        let is_all_vacated = openings.0.iter().all(|opening| opening.cause == Cause::Vacated);
        let gainers = look_at_the_awake(world, |world, row| {
            let may_care = !is_all_vacated || world.units().routes[row].hindrance != Hindrance::None;
            (may_care && may_gain(world, row, &openings.0)).then_some(())
        });
        gainers.for_each(|(row, ())| world.state.roster.columns.needs[row] |= need::SECOND_THOUGHT);
        reclaim_places(world, &openings.0);
        wake_the_homeless(world, &openings.0);
        openings.0.clear();
        world.state.openings = openings;
    }
    ask_in_turn(world);
}

/// Spreads the searches of those who may gain over the ticks until the next review. In a great battle there are thousands.
fn ask_in_turn(world: &mut World) {
    let (period, mut rows) = (world.state.clock.ticks_in(REVIEW_TIME), Vec::new());
    world.state.roster.list_in_need(need::SECOND_THOUGHT, &mut rows);
    let ticks_left = period - world.state.ticks as u32 % period;
    rows.truncate(rows.len().div_ceil(ticks_left as usize).max(ARMY));
    for row in rows {
        let mut unit = world.unit(row as usize);
        unit.set_need(need::SECOND_THOUGHT, false);
        if unit.route.exists && unit.activity.is_under_way() {
            unit.ask_for_path();
        }
    }
}

/// What `look` finds, in the order of the rows.
fn look_at_the_awake<T: Send, F: Fn(&World, usize) -> Option<T> + Sync>(
    world: &World,
    look: F,
) -> impl Iterator<Item = (usize, T)> + use<T, F> {
    let rows: Vec<usize> = world.state.roster.awake().ones().collect();
    let jobs: Vec<&[usize]> = rows.chunks(JOB).collect();
    let findings: Vec<Vec<(usize, T)>> = world
        .planner
        .workers
        .map(&jobs, |rows| rows.iter().filter_map(|&row| Some((row, look(world, row)?))).collect());
    findings.into_iter().flatten()
}

enum Remedy {
    Place,
    Path,
}

fn remedy_after_edits(world: &World, row: usize, edited: &Edited, suspects: &[u32]) -> Option<Remedy> {
    let units = world.units();
    // The path that it waits for will tell, unless that leads to a place which only stands in for the target.
    let will_learn = |task: &Task| units.needs(row, need::PATH) && !task.placing.has_goal();
    let has_come_in_reach = |task: &Task| !task.reachable && !will_learn(task) && may_reach(world, row, task);
    match units.task(row).filter(has_come_in_reach) {
        Some(task) => Some(if task.placing.has_goal() { Remedy::Place } else { Remedy::Path }),
        None => (units.routes[row].exists && is_broken(world, row, edited, suspects)).then_some(Remedy::Path),
    }
}

/// What has been edited in this tick.
struct Edited<'a> {
    areas: &'a [Area],
    /// A box round them all.
    low: Vec2,
    high: Vec2,
}

impl<'a> Edited<'a> {
    fn of(world: &'a World) -> Self {
        let all = world.state.edited.iter().copied().reduce(Area::union).unwrap_or_default();
        Self { areas: &world.state.edited, low: all.min.as_vec2(), high: all.max.as_vec2() }
    }

    /// Whether a leg passes within `margin` of any of it.
    #[inline(always)]
    fn touches(&self, from: Spot, to: Spot, margin: f32) -> bool {
        let (from, to) = (from.at, to.at);
        let spans = |from: f32, to: f32, low: f32, high: f32| {
            (at_most(from, to) - margin < high) & (at_least(from, to) + margin >= low)
        };
        let is_across = |low: Vec2, high: Vec2| spans(from.x, to.x, low.x, high.x) & spans(from.y, to.y, low.y, high.y);
        is_across(self.low, self.high)
            && self.areas.iter().map(|area| (area.min.as_vec2(), area.max.as_vec2())).any(|(low, high)| {
                let middle = (low + high) * 0.5;
                is_across(low, high) && capsule_hits_box(from - middle, to - middle, margin, (high - low) * 0.5)
            })
    }
}

/// The places in the arena of the corners from which an edit may have cut the leg to the next. Many routes share each.
fn suspect_corners(world: &World, edited: &Edited) -> Vec<u32> {
    let (margin, mut suspects) = (largest_radius(&world.kinds) + NEAR, Vec::new());
    for (place, [from, to]) in (0..).zip(world.state.arena.corners().array_windows()) {
        if from.link.is_some() || edited.touches(from.spot, to.spot, margin) {
            suspects.push(place);
        }
    }
    suspects
}

fn is_broken(world: &World, row: usize, edited: &Edited, suspects: &[u32]) -> bool {
    let (route, margin) = (&world.units().routes[row], world.kind_of(row).radius + NEAR);
    let (footing, stored) = (world.units().footing(row), route.stored(world.state.arena.corners()));
    let is_touched = |from: Spot, to: Spot| edited.touches(from, to, margin);
    let first_suspect = suspects.get(suspects.partition_point(|&place| place < route.next));
    let may_be_cut = route.link.is_some()
        || first_suspect.is_some_and(|&place| ((place - route.next) as usize) + 1 < stored.len())
        || is_touched(footing, route.aim)
        || route.aim != route.target && is_touched(route.aim, route.target)
        || is_touched(route.target, stored.first().map_or(route.end, |first| first.spot))
        || stored.last().is_some_and(|last| last.link.is_some() || is_touched(last.spot, route.end));
    if !may_be_cut {
        return false;
    }
    let is_open = |from: Spot, to: Spot| {
        world.network_of(row).view.leeway(from, to.at).is_some_and(|slide| slide.node == to.node)
    };
    let is_cut = |(leg, (from, to)): (usize, (Waypoint, Spot))| match from.link {
        Some(_) => world.network_of(row).link_between(from.spot, Point::of(&world.planner.map, to)).is_none(),
        // A unit beside its line may see less than the line does.
        None => is_touched(from.spot, to) && !is_open(from.spot, to) && (leg > 0 || !is_open(route.from, to)),
    };
    route.legs(world.state.arena.corners(), footing).enumerate().any(is_cut)
}

/// Whether the bare map may now have a way to a target that it had none to.
fn may_reach(world: &World, row: usize, task: &Task) -> bool {
    let mark = world.state.orders[task.record].mark(task, &world.planner.map);
    let Some(Mark::Point(target)) = mark.filter(|_| !task.ranged && task.target.is_none()) else { return true };
    let network = world.network_of(row);
    let start = network.start_at(Point::of(&world.planner.map, world.units().footing(row)));
    start.is_some_and(|mut start| world.planner.searchers.borrow().reach.join(network, &mut start, target).is_some())
}

fn may_gain(world: &World, row: usize, openings: &[Opening]) -> bool {
    let (units, route) = (world.units(), &world.units().routes[row]);
    if !route.exists
        || !units.activities[row].is_under_way()
        || units.task(row).is_none_or(|task| task.placing == Placing::Station)
    {
        return false;
    }
    let (at, remaining) = (units.at(row), units.remaining(row));
    let worth_a_search = remaining / MARKEDLY - NEAR;
    let has_links = || route.points(world.state.arena.corners()).any(|corner| corner.link.is_some());
    openings.iter().any(|opening| {
        let shortest = opening.shortest_way(at, route.end.at);
        match opening.cause {
            Cause::Vacated if route.hindrance >= Hindrance::Occupied => {
                opening.distance_to(route.end.at) < NEAR + world.kind_of(row).diameter()
            }
            _ if route.hindrance >= Hindrance::Occupied || units.activities[row] == Activity::Barred => true,
            Cause::Vacated if route.hindrance == Hindrance::None => false,
            Cause::Repriced if units.task(row).is_none_or(|task| !world.state.orders[task.record].order.breach) => {
                false
            }
            // Breaking something has become cheaper, or dearer.
            Cause::Repriced if opening.distance_to(at) < NEAR => true,
            // It can save no more than it took to walk round.
            Cause::Widened => {
                let size = opening.ends[0].size().as_vec2().length();
                shortest < worth_a_search && remaining - size * LONGEST_DETOUR < remaining / MARKEDLY
            }
            _ => shortest < worth_a_search || opening.cause == Cause::Cleared && has_links(),
        }
    }) || may_gain_from_prices(world, row, openings)
}

/// Whether a route runs into a new area to avoid, or enough ground near it has changed its pace.
fn may_gain_from_prices(world: &World, row: usize, openings: &[Opening]) -> bool {
    let repriced = || openings.iter().filter(|opening| opening.cause == Cause::Repriced);
    if repriced().next().is_none() {
        return false;
    }
    let (units, route, network) = (world.units(), &world.units().routes[row], world.network_of(row));
    let (footing, remaining) = (units.footing(row), units.remaining(row));
    let pays_there = |(from, to): (Waypoint, Spot)| {
        let is_there = |opening: &Opening| network.avoids_part_of(from.spot.at, to.at, opening.ends[0]);
        from.link.is_none() && repriced().any(is_there)
    };
    if network.has_tolls() && route.legs(world.state.arena.corners(), footing).any(pays_there) {
        return true;
    }
    // The pieces of one road count together.
    let (mut length, mut shortest) = (0.0, f32::INFINITY);
    for opening in repriced() {
        let way = opening.shortest_way(footing.at, route.end.at);
        if way < remaining * LONGEST_DETOUR {
            (length, shortest) = (length + opening.ends[0].size().as_vec2().length(), shortest.min(way));
        }
    }
    // In cells at the unit's present pace, were the class's slowest ground to have become its fastest.
    let saving = length * (network.view.grid.traits.slowest() - 1.0) / network.view.weight(footing.node).max(1.0);
    shortest < remaining + saving && saving > remaining * WORTH_A_ROAD + NEAR
}

/// Where standing units have left, places may be better and full targets have room again.
fn reclaim_places(world: &mut World, openings: &[Opening]) {
    let radius = largest_radius(&world.kinds);
    let orders = &world.state.orders;
    let slots: Vec<u32> =
        orders.slots().filter(|&slot| orders[slot].crowded || !orders[slot].full.is_empty()).collect();
    for slot in slots {
        let record = &world.state.orders[slot];
        let size = record.order.within + record.crowd_radius(radius);
        let is_outdated = record.crowded && openings.iter().any(|opening| opening.distance_to(record.anchor.at) < size);
        let record = &mut world.state.orders[slot];
        record.is_outdated |= is_outdated && record.formation.is_none() && !record.follows();
        record.crowded &= !record.follows();
        record.full.clear();
    }
}

/// Has the sleepers beside an opening look again, if they have given up their homes for want of room.
fn wake_the_homeless(world: &mut World, openings: &[Opening]) {
    let mut rows = Vec::new();
    for area in openings.iter().filter(|opening| opening.cause != Cause::Repriced).map(|opening| opening.ends[0]) {
        let (middle, reach) = ((area.min + area.max).as_vec2() * 0.5, area.size().as_vec2().length() * 0.5 + NEAR);
        world.index.for_each_within(middle, reach, |row| {
            let is_homeless = || world.units().duties[row].home().is_some_and(|home| !home.is_claimed());
            let is_due =
                !world.state.roster.awake()[row] && is_homeless() && world.units().at(row).distance(middle) < reach;
            rows.extend(is_due.then_some(row));
        });
    }
    rows.into_iter().for_each(|row| world.wake(row));
}
