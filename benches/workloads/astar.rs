//! The peer for grid search: A* from the `pathfinding` crate.

use std::time::Duration;

use pathfinding::prelude::astar;

use super::grid::{Grid, Trip};
use super::{Result, time};

const STRAIGHT: u32 = 70;
const DIAGONAL: u32 = 99;
const MOVES: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub struct AStar {
    /// With a solid border, so that a neighbour needs no range check.
    open: Vec<bool>,
    stride: i32,
}

impl AStar {
    pub fn new(grid: &Grid) -> Self {
        let [width, height] = grid.map.size().map(|side| side as i32);
        let open = (-1..=height).flat_map(|y| (-1..=width).map(move |x| grid.is_open(x, y))).collect();
        Self { open, stride: width + 2 }
    }

    /// Times the trips, and fails if a path is not the optimum.
    pub fn solve(&self, trips: &[Trip]) -> Result<Duration> {
        time(|| {
            trips.iter().try_for_each(|trip| match self.length(trip) {
                Some(length) if (length / trip.optimum - 1.0).abs() < 1e-3 => Ok(()),
                length => Err(format!("`pathfinding` gave the length {length:?}, not {}", trip.optimum).into()),
            })
        })
    }

    fn length(&self, trip: &Trip) -> Option<f64> {
        let [start, goal] = [trip.start, trip.goal].map(|[x, y]| (x as i32, y as i32));
        let open = |x: i32, y: i32| self.open[((y + 1) * self.stride + x + 1) as usize];
        let successors = |&(x, y): &(i32, i32)| {
            let legal = move |&&(dx, dy): &&(i32, i32)| open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy);
            let step = move |&(dx, dy): &(i32, i32)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL });
            MOVES.iter().filter(legal).map(step)
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        };
        let (_, cost) = astar(&start, successors, octile, |&cell| cell == goal)?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }
}
