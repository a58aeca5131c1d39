//! Finds the nearest place where a unit is out of another's way, and the path there.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, segment_gap_squared};
use crate::map::{Node, Spot};
use crate::nav::{Corner, NavGrid, Smoother};
use crate::search::{CELL, Limits, Pace, Rules};
use crate::sim::routes::{PART_OF_IT, Waypoint, sees};
use crate::sim::tuning::{
    BRUSHING, CLOSE_BY, FAR, FRIEND_LIMIT, HOME_RADIUS, MARKEDLY, NEAR, SLACK, SMALL_SEARCH, SQUEEZED, WIDE,
};
use crate::sim::units::{Activity, Home, Tether};
use crate::sim::world::World;

/// The kind of place that a unit looks for.
#[derive(Clone, Copy)]
pub(super) enum Sought<'a> {
    /// One that lets the units in these rows pass.
    OffTheWayOf(&'a [usize]),
    /// Any that is free.
    Nearest,
    /// One in its home, by a way on which it meets nobody.
    AtHome(Home),
}

/// A place out of the way.
pub(super) struct Bay {
    /// From where the unit stands.
    pub path: Vec<Waypoint>,
    /// The last point of it that is in the way.
    pub exit: Vec2,
    pub cost: f32,
}

/// The legs that a unit is about to walk.
pub(super) fn way_ahead(world: &World, row: usize) -> impl Iterator<Item = [Vec2; 2]> {
    let legs = world.units().routes[row].legs(world.state.arena.corners(), world.units().footing(row));
    legs.filter(|(from, _)| from.link.is_none()).scan(FAR, |left, (from, to)| {
        let (from, reach) = (from.spot.at, *left);
        *left -= from.distance(to.at);
        (reach > 0.0).then(|| [from, from.move_towards(to.at, reach)])
    })
}

/// How far a unit in a bay keeps from a passer's way.
pub(super) fn berth(world: &World, row: usize, passer: usize) -> f32 {
    (world.kind_of(row).radius + world.kind_of(passer).radius)
        * if world.are_friends(row, passer) { BRUSHING } else { 1.0 }
}

/// Whether a unit has no room to squeeze by another where that one stands.
pub(super) fn is_cork(world: &World, row: usize, other: usize) -> bool {
    let contact = world.kind_of(row).radius + world.kind_of(other).radius;
    world.view_of(other).narrow_at(world.units().spot(other), contact * (1.0 + BRUSHING)).is_some()
}

/// Whether two units have come as close as they may, so that neither can step any nearer.
pub(super) fn are_jammed(world: &World, row: usize, other: usize) -> bool {
    let contact = world.kind_of(row).radius + world.kind_of(other).radius;
    let limit = if world.are_friends(row, other) { FRIEND_LIMIT } else { BRUSHING };
    world.units().at(row).distance(world.units().at(other)) < contact * limit * MARKEDLY
}

/// The nearest stand point that a unit can walk to without getting any nearer to another.
fn step_back(world: &World, row: usize, other: usize) -> Option<Node> {
    let (view, spot, from) = (world.view_of(row), world.units().spot(row), world.units().at(other));
    let cells = Area::cell(spot.at.as_ivec2()).grown(1).clipped(view.map.bounds).cells();
    let stands = cells
        .flat_map(|cell| view.usable_at(cell))
        .filter(|&node| view.is_standable(node))
        .map(|node| view.stand(node));
    let leads_away =
        |stand: &Spot| (stand.at - spot.at).dot(spot.at - from) > 0.0 && sees(view, spot, *stand, PART_OF_IT).is_some();
    stands.filter(leads_away).min_by_key(|stand| stand.at.distance(spot.at).to_bits()).map(|stand| stand.node)
}

struct Search<'a> {
    world: &'a World,
    view: NavGrid<'a>,
    row: usize,
    passers: &'a [usize],
    /// The legs to keep off, each with its berth squared.
    ways: Vec<([Vec2; 2], f32)>,
    /// The ends of those ways that would shut it in, since a passer stays there.
    plugs: Vec<(Vec2, f32)>,
    /// The passers that it has no room to get by: where each stands, its direction, and their contact.
    corks: Vec<(Vec2, Vec2, f32)>,
    /// The passer that it has to back away from.
    jammed: Option<usize>,
    home: Option<Home>,
    /// The home that it has to slip into.
    goal: Option<Home>,
    /// Of the node that is being expanded, or `None` if it cannot be passed.
    toll: Option<f32>,
    is_first: bool,
}

impl Search<'_> {
    fn is_in_the_way(&self, at: Vec2) -> bool {
        self.ways.iter().any(|&([from, to], berth)| segment_gap_squared(at, from, to) < berth)
    }

    /// The toll for passing a spot and that for standing there.
    fn tolls_at(&self, spot: Spot) -> Option<[f32; 2]> {
        let (world, kind) = (self.world, self.world.kind_of(self.row));
        let (mut is_barred, mut meets_passer, mut is_taken) = (false, false, false);
        world.for_each_within(spot.at, kind.radius * SQUEEZED, |other, gap| {
            let units = world.units();
            if other != self.row
                && world.disc_of(other, units.spot(other)).shares_layer(self.view, spot.node, kind.body_height)
            {
                is_barred |= world.is_firm_to(other, self.row) || self.goal.is_some();
                let is_passer = self.passers.contains(&other) && gap < kind.radius * 0.5;
                meets_passer |= is_passer;
                is_barred |= is_passer && self.jammed == Some(other);
                is_taken = true;
            }
        });
        // In cells of walking. To get past the passer is the last resort, and others weigh more with each try that fails.
        let crowding = f32::from(is_taken) * (1.0 + world.units().delays[self.row].lost);
        let passing = if meets_passer && !self.is_first { WIDE + crowding } else { crowding };
        (!is_barred || self.is_first).then_some([passing, CLOSE_BY * crowding])
    }
}

impl Rules for Search<'_> {
    fn estimate(&self, cell: IVec2) -> u64 {
        self.goal.map_or(0, |home| (home.excess(self.view.stand_point(cell)).max(0.0) * CELL) as u64)
    }

    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64> {
        let at = self.view.stand_point(cell);
        let tolls = self.tolls_at(Spot { at, node });
        // Beyond such a plug it could never get home again.
        let strays = self.home.is_some_and(|home| at.distance(home.spot.at) > HOME_RADIUS * 0.5);
        let is_plugged = strays && self.plugs.iter().any(|&(plug, reach)| plug.distance(at) < reach);
        let is_behind = |&(cork, forward, contact): &(Vec2, Vec2, f32)| {
            cork.distance(at) < contact + NEAR && (at - cork).dot(forward) < 0.0
        };
        if self.corks.iter().any(is_behind) {
            // One that stood has the passer back out if there is no bay ahead. In a circle, the passer would be asked itself.
            let toll = self.world.units().activities[self.row].stands().then_some(WIDE);
            self.toll = if std::mem::take(&mut self.is_first) { Some(0.0) } else { toll };
            return None;
        }
        (self.toll, self.is_first) = (tolls.filter(|_| !is_plugged).map(|[passing, _]| passing), false);
        let [_, standing] = tolls.filter(|_| !is_plugged && !self.is_in_the_way(at))?;
        // Behind a passer it is out of the way only where that one can get by.
        let is_still_a_cork = |&(cork, forward, contact): &(Vec2, Vec2, f32)| {
            (at - cork).dot(forward) < 0.0
                && self.view.narrow_at(Spot { at, node }, contact * (1.0 + BRUSHING)).is_some()
        };
        let misses = |home: Home| {
            home.excess(at) >= 0.0 || self.view.map.layer_of(home.spot.node) != self.view.map.layer_of(node)
        };
        if self.passers.is_empty() && standing > 0.0
            || self.goal.is_some_and(misses)
            || self.corks.iter().any(is_still_a_cork)
        {
            return None;
        }
        let off_home =
            self.home.filter(|home| home.tether == Tether::InRange).map_or(0.0, |home| home.excess(at).max(0.0));
        Some(((standing + off_home * CLOSE_BY) * CELL) as u64)
    }

    fn allow(&mut self, _node: Node, _cell: IVec2, moves: u8) -> u8 {
        if self.toll.is_some() { moves } else { 0 }
    }

    fn toll(&self, _direction: usize, _next: Node) -> u64 {
        (self.toll.unwrap_or(0.0) * CELL) as u64
    }
}

/// The cheapest place of a kind. Adds to `work`.
pub(super) fn find_bay(world: &World, row: usize, sought: Sought, work: &mut u64) -> Option<Bay> {
    let passers = if let Sought::OffTheWayOf(passers) = sought { passers } else { &[] };
    let goal = if let Sought::AtHome(home) = sought { Some(home) } else { None };
    let (units, view, kind) = (world.units(), world.view_of(row), world.kind_of(row));
    let (spot, home) = (units.spot(row), units.duties[row].home());
    let mut search = Search {
        world,
        view,
        row,
        passers,
        ways: Vec::new(),
        plugs: Vec::new(),
        corks: Vec::new(),
        // One that is on its way steers round whatever room it is given.
        jammed: passers
            .first()
            .copied()
            .filter(|&passer| units.activities[passer] != Activity::Travelling && are_jammed(world, row, passer)),
        home,
        goal,
        toll: None,
        is_first: true,
    };
    for &passer in passers {
        let (berth, at, end) = (berth(world, row, passer), units.at(passer), units.routes[passer].end);
        search.ways.extend(way_ahead(world, passer).chain([[at; 2]]).map(|leg| (leg, berth * berth)));
        let contact = kind.radius + world.kind_of(passer).radius;
        let forward = way_ahead(world, passer).find_map(|[from, to]| (to - from).try_normalize());
        let forward = forward.filter(|&forward| (spot.at - at).dot(forward) > 0.0 && is_cork(world, row, passer));
        search.corks.extend(forward.map(|forward| (at, forward, contact)));
        let stays = units.task(passer).is_none_or(|task| !task.has_next) && units.errand(passer).is_none();
        let is_narrow = world.view_of(passer).narrow_at(end, 2.0 * berth).is_some();
        search
            .plugs
            .extend((stays && units.routes[passer].exists && is_narrow).then_some((end.at, kind.radius.max(SLACK))));
    }
    let fine = &mut world.planner.searchers.borrow().fine;
    fine.work = 0;
    let limits = Limits { expansions: SMALL_SEARCH, ..Limits::NONE };
    let back = search.jammed.and_then(|passer| step_back(world, row, passer));
    search.jammed = search.jammed.filter(|_| back.is_some());
    let end = fine.reset(view).seed(back.or_else(|| view.nearest_stand(spot))?, 0.0).run(
        view,
        Pace::Even(1.0),
        limits,
        &mut search,
    );
    *work += 2 * u64::from(fine.work);
    let (end, mut corners) = (end?, vec![Corner::new(spot, 0.0)]);
    fine.unroll(view, end, &mut corners, |_, _| {});
    Smoother::thorough(|from, to| view.passage(from, to)).pull(&mut corners);
    let mut path: Vec<Waypoint> = corners.iter().map(|corner| Waypoint::at(corner.spot())).collect();
    path.extend((path.len() == 1).then_some(path[0]));
    Waypoint::measure(&mut path);
    Some(Bay { exit: exit_of(&path, |at| search.is_in_the_way(at)), cost: fine.cost(end)?, path })
}

/// Goes back from the end of a path, a half cell at a time.
fn exit_of(path: &[Waypoint], is_in_the_way: impl Fn(Vec2) -> bool) -> Vec2 {
    let points = path.windows(2).rev().flat_map(|leg| {
        let steps = (2.0 * (leg[1].along - leg[0].along)) as u32 + 1;
        (1..=steps).map(move |step| leg[1].spot.at.lerp(leg[0].spot.at, step as f32 / steps as f32))
    });
    points.into_iter().find(|&at| is_in_the_way(at)).unwrap_or(path[0].spot.at)
}
