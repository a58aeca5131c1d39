//! The peer for any-angle search: `polyanya`, on a mesh of the open cells. Its paths have no radius.

use std::collections::BTreeSet;
use std::time::Duration;

use polyanya::geo::{Area, LineString, Polygon};
use polyanya::{Coords, Mesh, Triangulation};

use super::grid::{Grid, Trip};
use super::{Result, centre, time};

/// East, south, west and north: each is a right turn from the one before.
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// Where a cell's side with that heading starts, going clockwise round the cell.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// A cell corner, and the heading along which a border leaves it with open ground on its right.
type Side = ([i32; 2], usize);

pub struct NavMesh(Mesh);

impl NavMesh {
    /// Meshes the region of the map's longest trip, merges its polygons and bakes it.
    pub fn new(grid: &Grid) -> Result<Self> {
        let start = grid.trips.last().ok_or("the map has no trips")?.start;
        let mut sides = borders(grid, start.map(|value| value as i32));
        let mut rings: Vec<_> = std::iter::from_fn(|| take_ring(&mut sides)).collect();
        rings.sort_by_cached_key(|ring| Polygon::new(ring.clone(), Vec::new()).unsigned_area() as u32);
        let outline = rings.pop().ok_or("the map has no open cell")?;
        let mut mesh = Triangulation::from_geo_polygon(Polygon::new(outline, rings)).as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        Ok(Self(mesh))
    }

    /// Times the trips, and fails if a path is missing or longer than the grid's.
    pub fn solve(&self, trips: &[Trip]) -> Result<Duration> {
        let place = |cell| Coords::on_mesh(centre(cell).into());
        time(|| {
            trips.iter().try_for_each(|trip| {
                match self.0.path(place(trip.start), place(trip.goal)).map(|path| path.length) {
                    Some(length) if f64::from(length) <= trip.optimum * 1.001 => Ok(()),
                    length => {
                        Err(format!("`polyanya` gave the length {length:?} for a trip of {}", trip.optimum).into())
                    }
                }
            })
        })
    }
}

fn step([x, y]: [i32; 2], [dx, dy]: [i32; 2]) -> [i32; 2] {
    [x + dx, y + dy]
}

/// The sides between solid cells and the open ones that are connected to `start`.
fn borders(grid: &Grid, start: [i32; 2]) -> BTreeSet<Side> {
    let (mut sides, mut seen, mut open) = (BTreeSet::new(), BTreeSet::from([start]), vec![start]);
    while let Some(cell) = open.pop() {
        for (heading, corner) in CORNERS.into_iter().enumerate() {
            let beyond @ [x, y] = step(cell, HEADINGS[(heading + 3) % 4]);
            if !grid.is_open(x, y) {
                sides.insert((step(cell, corner), heading));
            } else if seen.insert(beyond) {
                open.push(beyond);
            }
        }
    }
    sides
}

/// Takes one closed border out of the sides, and gives its turns. Trying the right turn first keeps
/// solid cells that touch at a corner in one ring.
fn take_ring(sides: &mut BTreeSet<Side>) -> Option<LineString<f32>> {
    let first = *sides.first()?;
    let (mut side, mut turns) = (first, Vec::new());
    loop {
        let (corner, heading) = (step(side.0, HEADINGS[side.1]), side.1);
        side = [1, 0, 3].into_iter().find_map(|turn| sides.take(&(corner, (heading + turn) % 4)))?;
        if side.1 != heading {
            turns.push(corner.map(|value| value as f32));
        }
        if side == first {
            return Some(turns.into());
        }
    }
}
