//! Random live edits, which a planner and a simulation both take.

use warpath::{Axis, BridgeId, Map, ObstacleId, Planner, Result, Shape, Sim, Terrain};

use super::seeds::{Rng, pick};
use super::worlds::{random_rect, random_shape, random_terrain};

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Destroy(BridgeId),
    Repair(BridgeId),
    Place(Shape),
    Remove(ObstacleId),
    Terrain([u32; 4], Terrain),
    Height([u32; 4], f32),
    Solid([u32; 4], bool),
    Ramp([u32; 4], Axis),
}

macro_rules! apply {
    ($change:expr, $target:expr) => {
        match $change {
            Change::Destroy(bridge) => $target.destroy_bridge(bridge),
            Change::Repair(bridge) => $target.repair_bridge(bridge),
            Change::Place(shape) => $target.place_obstacle(shape).map(drop),
            Change::Remove(obstacle) => $target.remove_obstacle(obstacle),
            Change::Terrain(rect, terrain) => $target.set_terrain(rect, terrain),
            Change::Height(rect, height) => $target.set_height(rect, height),
            Change::Solid(rect, solid) => $target.set_solid(rect, solid),
            Change::Ramp(rect, axis) => $target.add_ramp(rect, axis),
        }
    };
}

impl Change {
    /// An edit that `map` accepts as it is now.
    pub fn random(rng: &mut Rng, map: &Map) -> Self {
        let bridges: Vec<_> = map.bridges().map(|(id, bridge)| (id, bridge.is_intact())).collect();
        let obstacles: Vec<_> = map.obstacles().map(|(id, _)| id).collect();
        let longest = pick(rng, &[[3, 3], [8, 8], [20, 1], [1, 20]]);
        let rect = random_rect(rng, map.size(), longest);
        match rng.u32(..10) {
            0 | 1 if !bridges.is_empty() => match pick(rng, &bridges) {
                (id, true) => Self::Destroy(id),
                (id, false) => Self::Repair(id),
            },
            2 if !obstacles.is_empty() => Self::Remove(pick(rng, &obstacles)),
            3 => Self::Terrain(rect, random_terrain(rng)),
            4 => Self::Height(rect, pick(rng, &[0.0, 0.25, 1.0, 2.5])),
            5 | 6 => Self::Solid(rect, rng.bool()),
            7 => Self::Ramp(rect, pick(rng, &[Axis::X, Axis::Y])),
            _ => Self::Place(random_shape(rng, map.size())),
        }
    }

    pub fn on_planner(self, planner: &mut Planner) -> Result<()> {
        apply!(self, planner)
    }

    pub fn on_sim(self, sim: &mut Sim) -> Result<()> {
        apply!(self, sim)
    }
}
