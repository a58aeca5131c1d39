//! Rule A: passages own their traffic.
//!
//! A unit claims the whole narrow stretch before it, or waits clear of its mouth. The claims are made anew in each beat
//! from the units' routes, so an edit or a new order leaves none behind.

use std::cmp::Reverse;
use std::ops::Range;

use glam::Vec2;

use super::single_file::{InFile, let_in_one_by_one};
use crate::geometry::{closest_on_segment, sort_key};
use crate::hash::LookupMap;
use crate::map::{Node, Spot};
use crate::nav::{Narrow, NavGrid};
use crate::sim::kinds::{Kind, widest_on_the_ground};
use crate::sim::routes::{Route, Waypoint, along_ground};
use crate::sim::steer::Terrain;
use crate::sim::tuning::{
    ALIKE, CLOSE_BY, DEADLOCKED, HORIZON, LINING_UP, NEAR, OPPOSED, REACTION_TIME, ROUNDING, SNUG, WIDE,
};
use crate::sim::units::{Activity, RowMut, need};
use crate::sim::world::World;

/// The longest stretch that a unit claims.
const LONGEST_CLAIM: f32 = 96.0;
/// A passage changes its direction once somebody has waited this much longer than it takes to pass. Each change wastes
/// time, so a crowd waits as much again for each of its units, up to the next.
const TURN_TIME: f32 = 1.0;
const LONGEST_TURN: f32 = 20.0;

/// How far from a mouth a unit asks for its turn.
#[inline]
pub(in crate::sim) fn approach(kind: &Kind, factor: f32) -> f32 {
    let speed = kind.speed * factor;
    NEAR + kind.diameter() + kind.limits.turn_radius * LINING_UP + speed * speed / (2.0 * kind.limits.acceleration)
}

/// The width from which a passage lets a class by any other.
fn wide_enough(kind: &Kind, widest: f32) -> f32 {
    2.0 * (kind.radius + widest) * SNUG
}

/// Offers `visit` each cell of a route with how far along it lies, its direction and its passage if that is narrow,
/// until it refuses one. Says whether it has come to the end.
#[inline]
fn walk_narrows(
    view: NavGrid,
    (route, corners): (&Route, &[Waypoint]),
    (spot, wide): (Spot, f32),
    mut visit: impl FnMut(f32, Vec2, Option<Narrow>) -> bool,
) -> bool {
    // From beside its line, a unit's straight way may end in the wall next to a mouth.
    let on_line = closest_on_segment(spot.at, route.from.at, route.target.at);
    let is_beside = route.aim == route.target && on_line.distance(spot.at) < HORIZON;
    let start = is_beside.then(|| along_ground(view, spot, on_line)).flatten().map_or(spot, |(start, _)| start);
    let mut length = 0.0;
    for (from, to) in route.legs(corners, start) {
        let (direction, leg) = (to.at - from.spot.at).normalize_and_length();
        let goes_on = match from.link.map(|slot| view.map.link_in_slot(slot.into())) {
            Some(Some((_, link))) if link.capacity().is_some() && link.both_ways => {
                visit(length, Vec2::X, Some(Narrow::at(from.spot.node)))
                    && visit(length, Vec2::NEG_X, Some(Narrow::at(to.node)))
            }
            Some(_) => true,
            None => {
                let each = |along: f32, narrow| visit(length + along, direction, narrow);
                let goes_on = leg < ROUNDING || view.narrows_along(from.spot, to.at, wide, each);
                length += leg;
                goes_on
            }
        };
        if !goes_on {
            return false;
        }
    }
    true
}

/// Has a unit that nears narrows ask for its turn. It looks at each cell of its route once.
#[inline]
pub(in crate::sim) fn look_for_narrows(view: NavGrid, corners: &[Waypoint], terrain: &Terrain, unit: &mut RowMut) {
    let (kind, remaining) = (&terrain.kinds[unit.class.index()], unit.remaining());
    let near = approach(kind, unit.gait.factor) + kind.speed * unit.gait.factor * 2.0 * terrain.clock.beat();
    let glance = kind.speed * unit.gait.factor * terrain.clock.glance();
    if kind.flying || unit.needs(need::TURN) || remaining - unit.delay.clear_until > near + glance {
        return;
    }
    let mut clear = 0.0;
    let wide = wide_enough(kind, terrain.widest_radius);
    let is_open = walk_narrows(view, (unit.route, corners), (unit.spot(), wide), |along, _, narrow| {
        clear = along;
        narrow.is_none() && along < WIDE + near + glance
    });
    let clear = if is_open { remaining + near + glance + 1.0 } else { clear };
    unit.delay.clear_until = remaining - clear;
    unit.set_need(need::TURN, clear <= near);
}

/// A stand point of a passage, as one unit wants to pass it.
#[derive(Clone, Copy, Debug)]
struct Cell {
    node: Node,
    direction: Vec2,
    width: f32,
}

/// A unit before narrows, or in them.
#[derive(Clone, Debug)]
struct Applicant {
    row: u32,
    cells: Range<usize>,
    is_inside: bool,
    /// The cells to its mouth.
    distance: f32,
    /// From the first of them to the last.
    length: f32,
}

/// Those who pass one node in one direction, or wait to.
#[derive(Clone, Copy, Debug)]
struct Claim {
    direction: Vec2,
    /// The greatest among them, and the first of them.
    radius: f32,
    row: u32,
    is_granted: bool,
    /// The place of the next claim on the node.
    next: Option<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    rows: Vec<u32>,
    applicants: Vec<Applicant>,
    cells: Vec<Cell>,
    first_claims: LookupMap<Node, u32>,
    claims: Vec<Claim>,
    /// How many wait to leave a passage by a node.
    crowds: LookupMap<Node, u32>,
    /// The row of the unit on its way home that is to enter by a node next.
    homeward: LookupMap<Node, u32>,
}

pub(super) fn give_turns(world: &mut World, scratch: &mut Scratch) {
    world.state.roster.list_in_need(need::TURN, &mut scratch.rows);
    scratch.list_applicants(world);
    let (units, mut applicants) = (world.units(), std::mem::take(&mut scratch.applicants));
    applicants.sort_unstable_by_key(|&Applicant { row, is_inside, distance, .. }| {
        // Of those who only go home, the one that goes deepest comes first, or it would have to get past the others.
        let is_homeward = units.task(row as usize).is_none();
        let claim =
            if is_homeward { units.remaining(row as usize) - distance } else { units.gaits[row as usize].stalled };
        // Others are to wait for one that walks, which has a blocker of its own, before one that is on a link.
        let is_on_a_link = units.activities[row as usize] == Activity::Crossing;
        let keeps_turn = !is_homeward && keeps_turn(world, row as usize);
        (!is_inside, is_on_a_link, is_homeward, !keeps_turn, Reverse(sort_key(claim)), row)
    });
    let mut file = Vec::new();
    for applicant in applicants.drain(..) {
        let row = applicant.row as usize;
        let rival = match applicant.is_inside {
            true => None,
            false => scratch.rival_of(world, &applicant).or_else(|| scratch.first_homeward(world, &applicant)),
        };
        // Its wait begins once its own stream has left, or the direction would turn again before the others are under way.
        if rival.is_some() && scratch.is_cut_off_from_its_stream(world, &applicant) {
            world.state.roster.columns.gaits[row].stalled = 0.0;
        }
        if rival.is_none() || scratch.is_overdue(world, &applicant) {
            scratch.claim(&applicant, world.kind_of(row).radius, rival.is_none());
        }
        match rival.is_none().then(|| scratch.place_in_file(world, &applicant)).flatten() {
            Some(place) => file.push(place),
            None => set_turn(world, row, rival),
        }
    }
    for (row, leader) in let_in_one_by_one(world, &mut file) {
        set_turn(world, row, leader);
        world.state.roster.columns.delays[row].has_turn = true;
    }
    scratch.applicants = applicants;
    scratch.first_claims.clear();
    scratch.claims.clear();
    scratch.crowds.clear();
    scratch.homeward.clear();
}

/// One that is held up before the mouth gives its turn back, but not before rules B and C have seen it held. Wheels in
/// a file that moves keep theirs, since they could not step aside there.
fn keeps_turn(world: &World, row: usize) -> bool {
    let delay = &world.units().delays[row];
    delay.has_turn
        && (delay.waited < REACTION_TIME || world.kind_of(row).has_turning_circle() && delay.lost < DEADLOCKED)
}

/// It has its turn unless there is a rival.
fn set_turn(world: &mut World, row: usize, rival: Option<u32>) {
    let units = &mut world.state.roster.columns;
    let blocker = rival.map(|rival| units.ids[rival as usize]);
    units.delays[row].has_turn = rival.is_none();
    match (units.activities[row], blocker) {
        (Activity::Travelling, Some(_)) => {
            units.row(row).begin(Activity::AwaitingTurn);
            units.gaits[row].stalled = 0.0;
        }
        (Activity::AwaitingTurn, None) if !units.needs(row, need::CARRYING) => {
            units.row(row).begin(Activity::Travelling)
        }
        _ => {}
    }
    units.delays[row].blocker = blocker.unwrap_or(units.delays[row].blocker);
}

impl Scratch {
    fn list_applicants(&mut self, world: &mut World) {
        let widest = widest_on_the_ground(&world.kinds);
        self.cells.clear();
        for &row in &self.rows {
            match stretch_before(world, row as usize, widest, &mut self.cells) {
                Some(applicant) => {
                    if world.units().activities[row as usize] == Activity::AwaitingTurn {
                        *self.crowds.entry(self.exit_of(&applicant)).or_default() += 1;
                    }
                    self.applicants.push(applicant);
                }
                None => {
                    set_turn(world, row as usize, None);
                    let mut unit = world.unit(row as usize);
                    unit.set_need(need::TURN, false);
                    (unit.delay.has_turn, unit.delay.clear_until) = (false, crate::sim::units::Wish::BOUNDLESS);
                }
            }
        }
    }

    /// `None` unless it has wheels, and is before a passage that takes one at a time.
    fn place_in_file(&self, world: &World, applicant: &Applicant) -> Option<InFile> {
        let (kind, cells) = (world.kind_of(applicant.row as usize), &self.cells[applicant.cells.clone()]);
        let view = world.view_of(applicant.row as usize);
        let is_single = || cells.iter().any(|cell| cell.width < 2.0 * kind.diameter() * SNUG);
        (kind.has_turning_circle() && !applicant.is_inside && is_single()).then(|| InFile {
            passage: self.exit_of(applicant),
            distance: applicant.distance,
            mouth: view.stand_point(view.map.cell_of(cells[0].node)),
            axis: cells[cells.len() / 2].direction,
            row: applicant.row,
        })
    }

    fn exit_of(&self, applicant: &Applicant) -> Node {
        self.cells[applicant.cells.clone()].last().map_or(0, |cell| cell.node)
    }

    /// Whether it has waited for its turn so long that no more may enter from the other side.
    fn is_overdue(&self, world: &World, applicant: &Applicant) -> bool {
        let (units, row) = (world.units(), applicant.row as usize);
        let passing = applicant.length / world.pace_of(row).max(crate::limits::MIN_SPEED);
        let crowd = self.crowds.get(&self.exit_of(applicant)).map_or(0.0, |&crowd| crowd as f32);
        let for_the_crowd = (crowd * TURN_TIME).min(LONGEST_TURN);
        units.activities[row] == Activity::AwaitingTurn
            && units.task(row).is_some()
            && units.gaits[row].stalled > TURN_TIME + passing + for_the_crowd
    }

    fn claims_on(&self, cell: &Cell) -> impl Iterator<Item = &Claim> {
        let first = self.first_claims.get(&cell.node).map(|&first| &self.claims[first as usize]);
        std::iter::successors(first, |claim| claim.next.map(|next| &self.claims[next as usize]))
    }

    /// Whether the passage is still used in its direction, and in no other.
    fn is_cut_off_from_its_stream(&self, world: &World, applicant: &Applicant) -> bool {
        let cells = self.cells[applicant.cells.clone()].iter();
        let mut granted = cells
            .flat_map(|cell| {
                self.claims_on(cell).filter(|claim| claim.is_granted).map(|claim| claim.direction.dot(cell.direction))
            })
            .peekable();
        world.units().task(applicant.row as usize).is_some()
            && granted.peek().is_some()
            && granted.all(|likeness| likeness >= OPPOSED)
    }

    /// The row of a unit that an applicant has to wait for.
    fn rival_of(&self, world: &World, applicant: &Applicant) -> Option<u32> {
        let (row, keeps_turn) = (applicant.row as usize, keeps_turn(world, applicant.row as usize));
        let (radius, task) = (world.kind_of(row).radius, world.units().task(row));
        let is_hunting =
            |row: usize| world.units().task(row).is_some_and(|task| world.state.orders[task.record].follows());
        self.cells[applicant.cells.clone()].iter().find_map(|cell| {
            let is_in_the_way = |claim: &&Claim| {
                let rival = claim.row as usize;
                // One that is only going home stays out of a passage that is in use.
                (claim.direction.dot(cell.direction) < OPPOSED || task.is_none() && world.units().task(rival).is_some())
                    && cell.width < 2.0 * (radius + claim.radius) * SNUG
                    && (claim.is_granted || !keeps_turn)
                    && (world.are_friends(row, rival) || !is_hunting(row) && !is_hunting(rival))
            };
            self.claims_on(cell).find(is_in_the_way).map(|claim| claim.row)
        })
    }

    /// Those who go home enter one by one. Gives the one whose turn it is, if that is another.
    fn first_homeward(&mut self, world: &World, applicant: &Applicant) -> Option<u32> {
        let mouth = self.cells[applicant.cells.clone()]
            .first()
            .filter(|_| world.units().task(applicant.row as usize).is_none())?;
        Some(*self.homeward.entry(mouth.node).or_insert(applicant.row)).filter(|&first| first != applicant.row)
    }

    fn claim(&mut self, applicant: &Applicant, radius: f32, is_granted: bool) {
        for cell in &self.cells[applicant.cells.clone()] {
            let first = self.first_claims.get(&cell.node).copied();
            let mut places = std::iter::successors(first, |&place| self.claims[place as usize].next);
            let is_alike = |&place: &u32| {
                let claim = &self.claims[place as usize];
                claim.is_granted == is_granted && claim.direction.dot(cell.direction) > ALIKE
            };
            match places.find(is_alike) {
                Some(place) => self.claims[place as usize].radius = self.claims[place as usize].radius.max(radius),
                None => {
                    self.first_claims.insert(cell.node, self.claims.len() as u32);
                    self.claims.push(Claim {
                        direction: cell.direction,
                        radius,
                        row: applicant.row,
                        is_granted,
                        next: first,
                    });
                }
            }
        }
    }
}

/// Adds the cells of the passage that a unit is in or close before, if there is one.
fn stretch_before(world: &World, row: usize, widest: f32, cells: &mut Vec<Cell>) -> Option<Applicant> {
    let (units, view, kind) = (world.units(), world.view_of(row), world.kind_of(row));
    if !matches!(units.activities[row], Activity::Travelling | Activity::AwaitingTurn | Activity::Crossing) {
        return None;
    }
    // One that waits may be pushed back a little.
    let near = approach(kind, units.gaits[row].factor) + world.pace_of(row) * 2.0 * world.state.clock.beat();
    let near = near + if units.activities[row] == Activity::AwaitingTurn { kind.diameter() } else { 0.0 };
    let (first, mut span) = (cells.len(), None::<[f32; 2]>);
    let way = (&units.routes[row], world.state.arena.corners());
    walk_narrows(view, way, (units.footing(row), wide_enough(kind, widest)), |along, direction, narrow| {
        let end =
            span.map_or(near, |[mouth, last]| (last + CLOSE_BY + 2.0 * kind.diameter()).min(mouth + LONGEST_CLAIM));
        if let Some(narrow) = narrow.filter(|_| along <= end) {
            span = Some([span.map_or(along, |[mouth, _]| mouth), along]);
            cells.extend(narrow.nodes(view).map(|node| Cell { node, direction, width: narrow.width }));
        }
        along <= end
    });
    let [mouth, last] = span?;
    let is_inside = mouth == 0.0 || units.activities[row] == Activity::Crossing;
    Some(Applicant { row: row as u32, cells: first..cells.len(), is_inside, distance: mouth, length: last - mouth })
}
