//! Lays a formation out on the ground at its target.

use glam::Vec2;

use super::company::{Comer, crowd_radius, leader_of, main_body, muster};
use super::frame::point_along;
use super::shapes::slots_for;
use super::slotless::{Ground, Place, gather, place_beside_slots};
use crate::geometry::Area;
use crate::map::Spot;
use crate::point::Point;
use crate::search::{Destination, Discs, Request, Searcher};
use crate::sim::orders::{Formation, Layout};
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{ARRIVING, FAR_ROUND, HORIZON, LONG_SEARCH, NEAR, QUERY_WORK, SQUEEZED};
use crate::sim::world::World;

/// A formation at its target.
#[derive(Default)]
pub(super) struct Parade {
    /// One for each unit.
    pub places: Vec<Place>,
    pub front: Vec2,
    /// The rows of those who can march there together, and of the one whose way they take.
    pub body: Vec<usize>,
    pub leader: usize,
    /// The way of their centre. It is empty if it takes a link.
    pub route: Vec<Waypoint>,
    pub work: u64,
}

/// Where each unit would stand. `front` is zero for the way that they come.
pub(crate) fn places_for(
    world: &World,
    rows: &[usize],
    target: Point,
    front: Vec2,
    formation: &Formation,
) -> Vec<Spot> {
    lay_out(world, rows, target, front, formation).places.iter().map(|place| place.spot).collect()
}

pub(super) fn lay_out(world: &World, rows: &[usize], target: Point, front: Vec2, formation: &Formation) -> Parade {
    let (units, mut searcher) = (world.units(), world.planner.searchers.borrow());
    let mut places: Vec<_> = rows.iter().map(|&row| Place { spot: units.footing(row), reachable: false }).collect();
    let comers = muster(world, &mut searcher, rows, target);
    let Some(least) = comers.iter().map(|comer| comer.shortfall.unwrap_or(0.0)).reduce(f32::min) else {
        return Parade { places, front, ..Parade::default() };
    };
    // One that is too wide for the target itself may still have room in its slot.
    let most = least + NEAR + crowd_radius(world, rows.iter().copied());
    let (company, cut_off): (Vec<Comer>, Vec<Comer>) =
        comers.iter().partition(|comer| comer.shortfall.unwrap_or(0.0) <= most);
    let company_rows: Vec<usize> = company.iter().map(|comer| comer.row).collect();
    let is_anyone_able = company.iter().any(|comer| comer.shortfall.is_none());
    let is_best = |comer: &&Comer| comer.shortfall.is_none_or(|shortfall| !is_anyone_able && shortfall <= least + NEAR);
    let mut best: Vec<usize> = company.iter().filter(is_best).map(|comer| comer.row).collect();
    best.sort_unstable();
    let mut body = main_body(world, &company_rows);
    if !body.iter().any(|row| best.binary_search(row).is_ok()) {
        body = main_body(world, &best);
    }
    let (leader, start) = leader_of(world, &body, |row| best.binary_search(&row).is_ok());

    let (mut route, is_reached) = path_of(world, &mut searcher, leader, start, target);
    let has_links = searcher.path.iter().any(|corner| corner.link().is_some());
    let mut work = u64::from(searcher.work()) + QUERY_WORK * (1 + rows.len() as u64);
    let Waypoint { spot: centre, along: length, .. } = route[route.len() - 1];
    let came = (centre.at - point_along(&route, (length - HORIZON).max(0.0))).try_normalize();
    let front = front.try_normalize().or(came).unwrap_or(units.headings[leader].into());
    let turn = if formation.layout == Layout::Keep { Vec2::X } else { front };
    let slots: Vec<Vec2> =
        slots_for(world, &company_rows, turn, formation).iter().map(|&slot| centre.at + turn.rotate(slot)).collect();

    let height = Some(world.view_of(leader).height_at(centre));
    let mut ground = Ground { leader, centre, height, taken: others_at(world, rows, &slots, centre.at, leader) };
    let (mut walks, mut slotless) = (Walks::default(), Vec::new());
    for (mut comer, slot) in company.into_iter().zip(slots) {
        let (row, kind) = (comer.row, world.kind_of(comer.row));
        let spot = searcher
            .reach
            .join(world.network_of(row), &mut comer.start, Point { at: slot, height })
            .map(|end| end.spot);
        let is_free =
            |&spot: &Spot| !ground.taken.overlap(world.view_of(row), spot, kind.radius * SQUEEZED, kind.body_height);
        match spot.filter(is_free).filter(|&spot| walks.is_short(world, &mut searcher, row, spot, &ground)) {
            Some(spot) => places[comer.index] = Place { spot, reachable: is_reached },
            None => slotless.push((comer, slot)),
        }
    }
    drop(searcher);
    let mut has_slot = vec![false; rows.len()];
    comers.iter().for_each(|comer| has_slot[comer.index] = true);
    cut_off.iter().chain(slotless.iter().map(|(comer, _)| comer)).for_each(|comer| has_slot[comer.index] = false);
    for index in (0..rows.len()).filter(|&index| has_slot[index]) {
        ground.taken.add(world.disc_of(rows[index], places[index].spot));
    }
    work += walks.work + place_beside_slots(world, &slotless, &mut ground, &mut places);
    slotless.iter().for_each(|(comer, _)| places[comer.index].reachable &= is_reached);
    work += gather(world, cut_off, target, &mut ground.taken, &mut places);
    if has_links {
        route.clear();
    }
    Parade { places, front, body, leader, route, work }
}

/// A path on the bare map, which is never empty, and whether it gets there.
fn path_of(world: &World, searcher: &mut Searcher, row: usize, from: Spot, to: Point) -> (Vec<Waypoint>, bool) {
    let request = Request {
        from: Point::of(&world.planner.map, from),
        to: Destination::Point(to, 0.0),
        exact: false,
        bystanders: None,
    };
    let is_reached = searcher.solve(world.network_of(row), request).is_some_and(|outcome| outcome.reachable);
    let mut path: Vec<Waypoint> = searcher.path.iter().map(|corner| Waypoint::at(corner.spot())).collect();
    path.extend(path.is_empty().then_some(Waypoint::at(from)));
    Waypoint::measure(&mut path);
    (path, is_reached)
}

/// The units that stand about the slots, as far as the leader knows.
fn others_at(world: &World, members: &[usize], slots: &[Vec2], centre: Vec2, leader: usize) -> Discs {
    let area = slots.iter().fold(Area::cell(centre.as_ivec2()), |area, &at| area.union(Area::around(at, at, HORIZON)));
    let (units, mut members, mut others) = (world.units(), members.to_vec(), Discs::default());
    members.sort_unstable();
    let is_in_the_way = |row: usize| {
        units.activities[row].stands()
            && world.state.teams.sees(units.teams[leader], units.ids[row].index)
            && members.binary_search(&row).is_err()
    };
    world.list_units_in(area, is_in_the_way, &mut others);
    others
}

/// Tells which slots are near to the centre on foot. Once it has done the work of a long search, the rest count as far.
#[derive(Default)]
struct Walks {
    /// Spots out of the centre's sight, each with the length of the walk there. They answer for the slots that they see.
    known: Vec<(Spot, f32)>,
    work: u64,
}

impl Walks {
    fn is_short(&mut self, world: &World, searcher: &mut Searcher, row: usize, spot: Spot, ground: &Ground) -> bool {
        let (view, centre) = (world.view_of(row), ground.centre);
        let sees = |to: Spot| view.leeway(spot, to.at).is_some_and(|slide| slide.node == to.node);
        if world.kind_of(row).flying || sees(centre) {
            return true;
        }
        let longest = FAR_ROUND * spot.at.distance(centre.at) + ARRIVING;
        let nearest = self.known.iter().min_by_key(|(known, _)| known.at.distance(spot.at).to_bits());
        match nearest.filter(|&&(known, _)| sees(known)).map(|&(known, walk)| (walk, known.at.distance(spot.at))) {
            Some((walk, apart)) if walk + apart <= longest => return true,
            Some((walk, apart)) if walk - apart > longest => return false,
            _ if self.work > LONG_SEARCH.into() => return false,
            _ => {}
        }
        let (path, _) = path_of(world, searcher, row, spot, Point { at: centre.at, height: ground.height });
        self.work += u64::from(searcher.work()) + QUERY_WORK;
        let end = path[path.len() - 1];
        let walk = end.along + end.spot.at.distance(centre.at);
        self.known.push((spot, walk));
        walk <= longest
    }
}
