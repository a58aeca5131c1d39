//! Chooses the landmarks: for each connected part of the map, the portals nearest to 16 points round
//! its bounding box. The choice has no history, and few edits change it.

use std::sync::Arc;

use glam::IVec2;

use super::table::COUNT;
use crate::geometry::Area;
use crate::nav::hierarchy::{Graph, Patch};

/// Round a box, in quarters of its sides.
const QUARTERS: [[i32; 2]; COUNT] = [
    [0, 0],
    [1, 0],
    [2, 0],
    [3, 0],
    [4, 0],
    [4, 1],
    [4, 2],
    [4, 3],
    [4, 4],
    [3, 4],
    [2, 4],
    [1, 4],
    [0, 4],
    [0, 3],
    [0, 2],
    [0, 1],
];

/// For one connected part, the points and the sector that is nearest to each.
#[derive(Clone, Debug)]
pub(super) struct Sites {
    points: [IVec2; COUNT],
    sectors: [u32; COUNT],
}

impl Sites {
    /// For each connected part that has a portal. `areas` holds each patch's cells, and `part_of` gives the first
    /// component that one is connected to.
    pub fn choose(graph: &Graph, areas: &[Area], part_of: impl Fn(u32) -> u32) -> Vec<Self> {
        let mut boxes = graph.surfaces.clone();
        for (&component, &area) in graph.components.iter().zip(&graph.surfaces) {
            let part = part_of(component) as usize;
            boxes[part] = boxes[part].union(area);
        }
        let (mut places, mut chosen) = (vec![None; boxes.len()], Vec::new());
        for (sector, info) in (0..).zip(&graph.sectors).filter(|(_, info)| !info.sides.is_empty()) {
            let component = part_of(graph.component(sector)) as usize;
            let place = *places[component].get_or_insert_with(|| {
                let area = boxes[component];
                let points = QUARTERS.map(|quarters| area.min + area.size() * IVec2::from(quarters) / 4);
                chosen.push((Self { points, sectors: [sector; COUNT] }, [i32::MAX; COUNT]));
                chosen.len() - 1
            });
            let (area, (sites, least)) = (areas[info.patch as usize], &mut chosen[place]);
            for ((least, nearest), point) in least.iter_mut().zip(&mut sites.sectors).zip(&sites.points) {
                // Without a branch, this runs in lanes.
                let distance = point.distance_squared((area.min + area.max) >> 1_i32);
                (*least, *nearest) = (distance.min(*least), if distance < *least { sector } else { *nearest });
            }
        }
        chosen.into_iter().map(|(sites, _)| sites).collect()
    }

    /// The portal of each lane.
    pub fn portals(&self, graph: &Graph, patches: &[Arc<Patch>]) -> [u32; COUNT] {
        std::array::from_fn(|lane| {
            let info = &graph.sectors[self.sectors[lane] as usize];
            let patch = &patches[info.patch as usize];
            let sides = patch.portal_sides[patch.sectors[info.local as usize].portal_sides.clone()].iter();
            let nearest = sides
                .zip(graph.sides_of(self.sectors[lane]))
                .min_by_key(|(side, _)| side.cell.distance_squared(self.points[lane]));
            nearest.map_or(0, |(_, side)| side / 2)
        })
    }
}
