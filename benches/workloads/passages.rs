//! Gates and links for the generated world.

use fastrand::Rng;
use warpath::{Link, Map, Planner, Shape};

use super::Result;

/// Gates of 6 × 1 cells, anywhere. Every other one is open to team 0.
pub fn add_gates(planner: &mut Planner, count: u32) -> Result<()> {
    let mut rng = Rng::with_seed(11);
    for gate in 0..count {
        let shape = Shape::rectangle(any_cell(planner.map(), &mut rng), [6.0, 1.0], 45.0 * rng.u32(..4) as f32);
        planner.place_gate(shape, &[gate % 2])?;
    }
    Ok(())
}

/// Links over cliffs and rivers. Two in three lead both ways.
pub fn add_ladders(planner: &mut Planner, count: u32) -> Result<()> {
    let (mut rng, mut added) = (Rng::with_seed(12), 0);
    while added < count {
        let from = any_cell(planner.map(), &mut rng);
        let [east, south] = [[2.0, 0.0], [0.0, 2.0], [10.0, 0.0]][rng.u32(..3) as usize];
        let to = [from[0] + east, from[1] + south];
        let heights = [0.0, 0.5, 1.0].map(|share| {
            planner.map().height_at((from[0] + east * share) as u32, (from[1] + south * share) as u32).unwrap_or(0.0)
        });
        let crosses = if east > 2.0 { heights == [0.0, -1.0, 0.0] } else { (heights[0] - heights[2]).abs() > 1.5 };
        if crosses && are_clear(planner, [from, to])? {
            planner.add_link(Link::new(from, to, 2.0).both_ways(added % 3 > 0))?;
            added += 1;
        }
    }
    Ok(())
}

/// Links that take a second between any two places, both ways.
pub fn add_teleporters(planner: &mut Planner, count: u32) -> Result<()> {
    let (mut rng, mut added) = (Rng::with_seed(13), 0);
    while added < count {
        let [from, to] = [(); 2].map(|()| any_cell(planner.map(), &mut rng));
        if are_clear(planner, [from, to])? {
            planner.add_link(Link::new(from, to, 1.0).both_ways(true))?;
            added += 1;
        }
    }
    Ok(())
}

fn any_cell(map: &Map, rng: &mut Rng) -> [f32; 2] {
    map.size().map(|side| rng.u32(..side) as f32 + 0.5)
}

fn are_clear(planner: &Planner, places: [[f32; 2]; 2]) -> Result<bool> {
    let class = planner.map().classes().next().ok_or("the map has no class")?.0;
    Ok(planner
        .reach_along(class, None, places[0], places[0])?
        .and(planner.reach_along(class, None, places[1], places[1])?)
        .is_some())
}
