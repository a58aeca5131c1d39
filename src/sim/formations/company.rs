//! Who a formation's frame goes by. Members that are cut off, rooted or far from the rest have no say.

use glam::Vec2;

use super::shapes::middle_of;
use crate::geometry::compare;
use crate::map::Spot;
use crate::point::Point;
use crate::search::{End, Searcher};
use crate::sim::tuning::{PACKING, WIDE};
use crate::sim::world::World;

/// A member that has a footing on the map.
#[derive(Clone, Copy)]
pub(super) struct Comer {
    /// Its place in the caller's list.
    pub index: usize,
    pub row: usize,
    pub start: End,
    /// By how much it misses the target at best, or `None` if it gets there.
    pub shortfall: Option<f32>,
}

/// Finds out how near to the target each unit can come.
pub(super) fn muster(world: &World, searcher: &mut Searcher, rows: &[usize], target: Point) -> Vec<Comer> {
    let mut known = std::collections::BTreeMap::new();
    let comer = |(index, &row): (usize, &usize)| {
        let network = world.network_of(row);
        let mut start = network.start_at(Point::of(&world.planner.map, world.units().footing(row)))?;
        let party = (world.class_of(row), world.units().teams[row], network.surface_of(&start));
        let shortfall = searcher.reach.join(network, &mut start, target).is_none().then(|| {
            let nearest = || searcher.reach.goal_for(network, &mut start, target).0.spot.at.distance(target.at);
            *known.entry(party).or_insert_with(nearest)
        });
        Some(Comer { index, row, start, shortfall })
    };
    rows.iter().enumerate().filter_map(comer).collect()
}

/// About the radius of the crowd that some units make.
pub(super) fn crowd_radius(world: &World, rows: impl Iterator<Item = usize>) -> f32 {
    PACKING * rows.map(|row| world.kind_of(row).radius * world.kind_of(row).radius).sum::<f32>().sqrt()
}

/// Those of `rows`, which is not empty, that can move and stand together.
pub(super) fn main_body(world: &World, rows: &[usize]) -> Vec<usize> {
    let (units, mut body) = (world.units(), rows.to_vec());
    let can_move = |&row: &usize| units.gaits[row].factor > 0.0;
    if body.iter().any(can_move) {
        body.retain(can_move);
    }
    let at = |row: usize| units.footing(row).at;
    let median = |axis: usize| {
        let mut values: Vec<f32> = body.iter().map(|&row| at(row)[axis]).collect();
        *values.select_nth_unstable_by(body.len() / 2, |a, b| compare(*a, *b)).1
    };
    let median = Vec2::new(median(0), median(1));
    let heart = body.iter().map(|&row| at(row)).min_by_key(|at| at.distance(median).to_bits()).unwrap_or(median);
    let reach = WIDE + crowd_radius(world, body.iter().copied());
    body.retain(|&row| at(row).distance(heart) <= reach);
    body
}

/// The unit whose way all can take, and the middle of the body if it can see that.
pub(super) fn leader_of(world: &World, body: &[usize], may_lead: impl Fn(usize) -> bool) -> (usize, Spot) {
    let (units, middle) = (world.units(), middle_of(world, body));
    let rank = |&row: &usize| {
        let kind = world.kind_of(row);
        (!may_lead(row), kind.flying, !kind.radius.to_bits(), units.footing(row).at.distance(middle).to_bits())
    };
    let leader = body.iter().copied().min_by_key(rank).unwrap_or_default();
    let spot = units.footing(leader);
    (leader, world.view_of(leader).passage(spot, middle).map_or(spot, |slide| Spot { at: middle, node: slide.node }))
}
