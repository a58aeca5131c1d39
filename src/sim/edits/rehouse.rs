//! Sets the units that an edit has left in a wall on the nearest clear places.

use glam::{IVec2, Vec2};

use super::witnesses::{Region, Witness};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::flag;
use crate::point::Point;
use crate::search::Discs;
use crate::sim::event::EventKind;
use crate::sim::lifecycle::{end_orders, set_down};
use crate::sim::tuning::{BLOCK_SHIFT, SQUEEZED};
use crate::sim::world::World;

/// The places of a region, by block. Those that are found taken are dropped, so that each is tried once.
struct Vacancies {
    blocks: Vec<Block>,
    /// The block of the map that was last asked from, and those of its own with places left, with their gaps to it,
    /// farthest first.
    from: Option<IVec2>,
    by_gap: Vec<(u32, usize)>,
}

struct Block {
    places: Vec<Spot>,
    /// A box round them.
    low: Vec2,
    high: Vec2,
}

impl Block {
    fn new(places: &[Spot]) -> Self {
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| places.iter().map(|place| place.at).fold(places[0].at, pick);
        Self { places: places.to_vec(), low: corner(Vec2::min), high: corner(Vec2::max) }
    }

    /// The square of the distance from another box.
    fn gap(&self, low: Vec2, high: Vec2) -> f32 {
        (self.low - high).max(low - self.high).max(Vec2::ZERO).length_squared()
    }
}

fn block_of(at: Vec2) -> IVec2 {
    at.as_ivec2() >> BLOCK_SHIFT
}

impl Vacancies {
    fn new(mut places: Vec<Spot>) -> Self {
        places.sort_by_cached_key(|spot| block_of(spot.at).to_array());
        let blocks = places.chunk_by(|a, b| block_of(a.at) == block_of(b.at));
        Self { blocks: blocks.map(Block::new).collect(), from: None, by_gap: Vec::new() }
    }

    fn sort_blocks_from(&mut self, from: IVec2) {
        let [low, high] = [from, from + 1].map(|corner| (corner << BLOCK_SHIFT).as_vec2());
        self.blocks.retain(|block| !block.places.is_empty());
        self.by_gap.clear();
        self.by_gap.extend(self.blocks.iter().enumerate().map(|(index, block)| (block.gap(low, high) as u32, index)));
        self.by_gap.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn nearest(&mut self, at: Vec2, is_free: impl Fn(Spot) -> bool) -> Option<Spot> {
        if self.from.replace(block_of(at)) != Some(block_of(at)) {
            self.sort_blocks_from(block_of(at));
        }
        while self.by_gap.pop_if(|&mut (_, index)| self.blocks[index].places.is_empty()).is_some() {}
        // Asking whether a place is free is the dear part, so only the nearest of all is asked about.
        loop {
            let (block, place) = self.nearest_listed(at)?;
            let places = &mut self.blocks[block].places;
            if is_free(places[place]) {
                return Some(places[place]);
            }
            places.swap_remove(place);
        }
    }

    /// The number of its block, and its own there.
    fn nearest_listed(&self, at: Vec2) -> Option<(usize, usize)> {
        let (mut least, mut best) = (f32::MAX, None);
        for &(least_gap, index) in self.by_gap.iter().rev() {
            let block = &self.blocks[index];
            if least <= least_gap as f32 {
                break;
            }
            if block.gap(at, at) < least {
                for (number, place) in block.places.iter().enumerate() {
                    let distance = place.at.distance_squared(at);
                    (least, best) = if distance < least { (distance, Some((index, number))) } else { (least, best) };
                }
            }
        }
        best
    }
}

/// Sets each unit on the nearest clear place of its region, and clear of other units if it can.
pub(super) fn rehouse(world: &mut World, displaced: &[Witness], mut regions: Vec<Region>, area: Area) {
    let (mut ids, mut others): (Vec<_>, _) = (displaced.iter().map(|unit| unit.id).collect(), Discs::default());
    ids.sort_unstable();
    let stays = |row: usize| ids.binary_search(&world.units().ids[row]).is_err();
    let cells =
        regions.iter().flat_map(|region| &region.nodes).map(|&node| Area::cell(world.planner.map.cell_of(node)));
    world.list_units_in(cells.fold(area, Area::union), stays, &mut others);
    others.reserve(displaced.len());
    // For each region, the places that may be free, and those beside walls. One of these is the nearest of all.
    let vacancies_of = |region: &mut Region| {
        let (view, kind) = (world.planner.view(region.class), &world.kinds[region.class]);
        region.nodes.retain(|&node| view.has(node, flag::STANDABLE));
        let stands = region.nodes.iter().map(|&node| view.stand(node));
        let free =
            stands.clone().filter(|&place| !others.overlap(view, place, kind.radius * SQUEEZED, kind.body_height));
        let beside_walls = stands.filter(|place| view.moves(place.node) != 0xFF);
        [Vacancies::new(free.collect()), Vacancies::new(beside_walls.collect())]
    };
    let mut vacancies: Vec<[Vacancies; 2]> = regions.iter_mut().map(vacancies_of).collect();

    // Neighbours go one after another, so that they share the sorting of the blocks.
    let mut displaced: Vec<_> = displaced.iter().collect();
    displaced.sort_by_cached_key(|unit| world.find(unit.id).map(|row| block_of(world.units().at(row)).to_array()));
    for witness in displaced {
        let Some(row) = world.find(witness.id) else { continue };
        let (spot, view, kind) = (world.units().spot(row), world.view_of(row), world.kind_of(row));
        let nodes = witness.region.map_or(&[][..], |region| &regions[region].nodes);
        let is_connected = |near: &Spot| view.nearest_stand(*near).is_some_and(|via| nodes.binary_search(&via).is_ok());
        // A unit that has just dropped from a deck is connected to where it landed.
        let may_take = |near: &Spot| near.at.distance(spot.at) <= kind.radius || is_connected(near);
        let nudged = view.pushed_clear(spot);
        let mut nearest = |list: usize, is_free: &dyn Fn(Spot) -> bool| {
            let listed = witness.region.and_then(|region| vacancies[region][list].nearest(spot.at, is_free));
            let distance = |place: &Spot| place.at.distance_squared(spot.at);
            let is_nearest = |near: &Spot| listed.is_none_or(|listed| distance(near) <= distance(&listed));
            nudged.filter(|near| is_nearest(near) && is_free(*near) && may_take(near)).or(listed)
        };
        let is_free =
            |place| !others.overlap(view, place, kind.radius * SQUEEZED, kind.body_height) && view.is_clear(place);
        let place = nearest(0, &is_free)
            .or_else(|| nearest(1, &|place| view.is_clear(place)))
            .or_else(|| view.closest_clear(Point::of(&world.planner.map, spot)));
        if let Some(place) = place {
            others.add(world.disc_of(row, place));
            set_down(world, row, place);
        } else {
            end_orders(world, row, EventKind::Failed);
            world.remove_unit(row);
        }
    }
}
