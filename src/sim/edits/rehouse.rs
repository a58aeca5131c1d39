//! Sets the units that an edit has left in a wall on the nearest clear places.

use glam::{IVec2, Vec2};

use super::witnesses::{Region, Witness, nearest_stand};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::flag;
use crate::point::Point;
use crate::search::Discs;
use crate::sim::event::EventKind;
use crate::sim::tuning::SQUEEZED;
use crate::sim::world::World;

/// Places are kept in square blocks of 2 to this power cells.
const BLOCK_SHIFT: i32 = 3;

/// The places of a region, by block. Those that are found taken are dropped, so that each is tried once.
#[derive(Clone)]
struct Vacancies(Vec<(IVec2, Vec<Spot>)>);

impl Vacancies {
    fn new(mut places: Vec<Spot>) -> Self {
        let block = |spot: &Spot| spot.at.as_ivec2() >> BLOCK_SHIFT;
        places.sort_by_key(|spot| block(spot).to_array());
        Self(places.chunk_by(|a, b| block(a) == block(b)).map(|places| (block(&places[0]), places.to_vec())).collect())
    }

    fn nearest(&mut self, at: Vec2, is_free: impl Fn(Spot) -> bool) -> Option<Spot> {
        let side = (1 << BLOCK_SHIFT) as f32;
        let gap = |block: IVec2| at.distance_squared(at.clamp(block.as_vec2() * side, (block + 1).as_vec2() * side));
        let mut best: Option<(f32, Spot)> = None;
        let first = (0..self.0.len()).min_by_key(|&index| gap(self.0[index].0).to_bits());
        for index in first.into_iter().chain(0..self.0.len()) {
            let (block, places) = &mut self.0[index];
            if best.is_some_and(|(least, _)| least <= gap(*block)) {
                continue;
            }
            places.retain(|&place| {
                let distance = place.at.distance_squared(at);
                let is_nearer = best.is_none_or(|(least, _)| distance < least);
                let stays = !is_nearer || is_free(place);
                best = if is_nearer && stays { Some((distance, place)) } else { best };
                stays
            });
        }
        self.0.retain(|(_, places)| !places.is_empty());
        best.map(|(_, place)| place)
    }
}

impl World {
    /// Sets each unit on the nearest clear place of its region, and clear of other units if it can.
    pub(super) fn rehouse(&mut self, displaced: &[Witness], mut regions: Vec<Region>, area: Area) {
        let (mut ids, mut others): (Vec<_>, _) = (displaced.iter().map(|unit| unit.id).collect(), Discs::default());
        ids.sort_unstable();
        let stays = |row: usize| ids.binary_search(&self.state.roster.columns.ids[row]).is_err();
        let cells =
            regions.iter().flat_map(|region| &region.nodes).map(|&node| Area::cell(self.planner.map.cell_of(node)));
        self.list_units_in(cells.fold(area, Area::union), stays, &mut others);
        // For each region, the places that may be free, and all of them.
        let vacancies_of = |region: &mut Region| {
            let view = self.planner.view(region.class);
            region.nodes.retain(|&node| view.has(node, flag::STANDABLE));
            let all = Vacancies::new(region.nodes.iter().map(|&node| view.stand(node)).collect());
            [all.clone(), all]
        };
        let mut vacancies: Vec<[Vacancies; 2]> = regions.iter_mut().map(vacancies_of).collect();

        for witness in displaced {
            let Some(row) = self.state.roster.find(witness.id) else { continue };
            let (spot, view, kind) = (self.state.roster.columns.spot(row), self.view_of(row), self.kind_of(row));
            let nodes = witness.region.map_or(&[][..], |region| &regions[region].nodes);
            let is_connected =
                |near: &Spot| nearest_stand(view, *near).is_some_and(|via| nodes.binary_search(&via).is_ok());
            // A unit that has just dropped from a deck is connected to where it landed.
            let nudged =
                view.pushed_clear(spot).filter(|near| near.at.distance(spot.at) <= kind.radius || is_connected(near));
            let mut nearest = |list: usize, is_free: &dyn Fn(Spot) -> bool| {
                let listed = witness.region.and_then(|region| vacancies[region][list].nearest(spot.at, is_free));
                let places = nudged.filter(|&near| is_free(near)).into_iter().chain(listed);
                places.min_by_key(|place| place.at.distance_squared(spot.at).to_bits())
            };
            let is_free =
                |place| !others.overlap(view, place, kind.radius * SQUEEZED, kind.body_height) && view.is_clear(place);
            let place = nearest(0, &is_free)
                .or_else(|| nearest(1, &|place| view.is_clear(place)))
                .or_else(|| view.closest_clear(Point::of(&self.planner.map, spot)));
            if let Some(place) = place {
                others.add(self.disc_of(row, place, None));
                self.set_down(row, place);
            } else {
                self.end_orders(row, EventKind::Failed);
                self.remove_unit(row);
            }
        }
    }
}
