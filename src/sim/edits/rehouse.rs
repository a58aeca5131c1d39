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
use crate::sim::tuning::SQUEEZED;
use crate::sim::world::World;

/// Places are kept in square blocks of 2 to this power cells.
const BLOCK_SHIFT: i32 = 3;

/// The places of a region, by block. Those that are found taken are dropped, so that each is tried once.
#[derive(Clone)]
struct Vacancies {
    blocks: Vec<(IVec2, Vec<Spot>)>,
    /// The block that was last asked from, and those with places left, with their gaps to it, farthest first.
    from: Option<IVec2>,
    by_gap: Vec<(u32, usize)>,
}

fn block_of(at: Vec2) -> IVec2 {
    at.as_ivec2() >> BLOCK_SHIFT
}

impl Vacancies {
    fn new(mut places: Vec<Spot>) -> Self {
        places.sort_by_key(|spot| block_of(spot.at).to_array());
        let blocks = places.chunk_by(|a, b| block_of(a.at) == block_of(b.at));
        Self {
            blocks: blocks.map(|places| (block_of(places[0].at), places.to_vec())).collect(),
            from: None,
            by_gap: Vec::new(),
        }
    }

    fn nearest(&mut self, at: Vec2, is_free: impl Fn(Spot) -> bool) -> Option<Spot> {
        let (side, from) = ((1 << BLOCK_SHIFT) as f32, block_of(at));
        if self.from.replace(from) != Some(from) {
            self.blocks.retain(|(_, places)| !places.is_empty());
            let gap =
                |block: IVec2| (((block - from).abs() - 1).max(IVec2::ZERO) << BLOCK_SHIFT).length_squared() as u32;
            self.by_gap.clear();
            self.by_gap.extend(self.blocks.iter().enumerate().map(|(index, (block, _))| (gap(*block), index)));
            self.by_gap.sort_unstable_by(|a, b| b.cmp(a));
        }
        while self.by_gap.pop_if(|&mut (_, index)| self.blocks[index].1.is_empty()).is_some() {}
        let gap = |block: IVec2| at.distance_squared(at.clamp(block.as_vec2() * side, (block + 1).as_vec2() * side));
        let (mut least, mut best) = (f32::MAX, None);
        for &(least_gap, index) in self.by_gap.iter().rev() {
            let (block, places) = &mut self.blocks[index];
            if least <= least_gap as f32 {
                break;
            }
            while gap(*block) < least
                && let Some(nearest) =
                    (0..places.len()).min_by_key(|&place| places[place].at.distance_squared(at).to_bits())
                && let distance = places[nearest].at.distance_squared(at)
                && distance < least
            {
                if is_free(places[nearest]) {
                    (least, best) = (distance, Some(places[nearest]));
                    break;
                }
                places.swap_remove(nearest);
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
    // For each region, the places that may be free, and all of them.
    let vacancies_of = |region: &mut Region| {
        let view = world.planner.view(region.class);
        region.nodes.retain(|&node| view.has(node, flag::STANDABLE));
        let all = Vacancies::new(region.nodes.iter().map(|&node| view.stand(node)).collect());
        [all.clone(), all]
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
