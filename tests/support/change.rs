//! Random live edits, which a planner and a simulation both take.

use warpath::{
    AvoidanceId, Axis, BridgeId, ClassId, Link, LinkId, Map, Obstacle, ObstacleId, Planner, Point, Result, Shape, Sim,
    Terrain,
};

use super::seeds::{Rng, between, one_in, pick};
use super::worlds::{class_ids, random_point, random_rect, random_shape, random_terrain, shape_at};

/// The sets of teams that gates are opened to.
const OPEN_TO: [&[u32]; 5] = [&[], &[0], &[0], &[1], &[0, 1]];

#[derive(Clone, Copy, Debug)]
pub enum Change {
    AddBridge([u32; 4], f32),
    Destroy(BridgeId),
    Repair(BridgeId),
    Place(Shape),
    PlaceOnBridge { shape: Shape, bridge: BridgeId, open_to: Option<&'static [u32]> },
    PlaceWalkable(Shape),
    Remove(ObstacleId),
    Breach(ObstacleId, Option<f32>),
    Hide(ObstacleId, u32),
    Reveal(ObstacleId, u32),
    LowObstacle(ObstacleId, bool),
    Low([u32; 4], bool),
    Terrain([u32; 4], Terrain),
    Height([u32; 4], f32),
    Solid([u32; 4], bool),
    Ramp([u32; 4], Axis),
    PlaceGate(Shape, &'static [u32]),
    SetGate(ObstacleId, &'static [u32]),
    AddLink { ends: [Point; 2], seconds: f32, both_ways: bool, only_for: Option<ClassId>, capacity: Option<u32> },
    CloseLink(LinkId),
    OpenLink(LinkId),
    RemoveLink(LinkId),
    Avoid { team: u32, shape: Shape, extra_cost: f32 },
    StopAvoiding(AvoidanceId),
}

macro_rules! apply {
    ($change:expr, $target:expr) => {
        match $change {
            Change::AddBridge(rect, height) => $target.add_bridge(rect, height).map(drop),
            Change::Destroy(bridge) => $target.destroy_bridge(bridge),
            Change::Repair(bridge) => $target.repair_bridge(bridge),
            Change::Place(shape) => $target.place_obstacle(shape).map(drop),
            Change::PlaceOnBridge { shape, bridge, open_to } => {
                let obstacle = Obstacle::new(shape).on_bridge(bridge);
                $target.place_obstacle(open_to.into_iter().fold(obstacle, Obstacle::with_open_to)).map(drop)
            }
            Change::PlaceWalkable(shape) => $target.place_obstacle(Obstacle::new(shape).with_walkable(true)).map(drop),
            Change::Breach(obstacle, seconds) => $target.set_breach(obstacle, seconds),
            Change::Hide(obstacle, team) => $target.hide_obstacle(obstacle, team),
            Change::Reveal(obstacle, team) => $target.reveal_obstacle(obstacle, team),
            Change::LowObstacle(obstacle, low) => $target.set_obstacle_low(obstacle, low),
            Change::Low(rect, low) => $target.set_low(rect, low),
            Change::Remove(obstacle) => $target.remove_obstacle(obstacle),
            Change::Terrain(rect, terrain) => $target.set_terrain(rect, terrain),
            Change::Height(rect, height) => $target.set_height(rect, height),
            Change::Solid(rect, solid) => $target.set_solid(rect, solid),
            Change::Ramp(rect, axis) => $target.add_ramp(rect, axis),
            Change::PlaceGate(shape, teams) => $target.place_gate(shape, teams).map(drop),
            Change::SetGate(gate, teams) => $target.set_gate(gate, teams),
            Change::AddLink { ends: [from, to], seconds, both_ways, only_for, capacity } => {
                let link =
                    capacity.into_iter().fold(Link::new(from, to, seconds).both_ways(both_ways), Link::with_capacity);
                $target.add_link(only_for.into_iter().fold(link, |link, class| link.for_classes(&[class]))).map(drop)
            }
            Change::CloseLink(link) => $target.close_link(link),
            Change::OpenLink(link) => $target.open_link(link),
            Change::RemoveLink(link) => $target.remove_link(link),
            Change::Avoid { team, shape, extra_cost } => $target.add_avoidance(team, shape, extra_cost).map(drop),
            Change::StopAvoiding(area) => $target.remove_avoidance(area),
        }
    };
}

impl Change {
    /// An edit of the ground, the decks or the obstacles that `map` accepts as it is now.
    pub fn random(rng: &mut Rng, map: &Map) -> Self {
        let bridges: Vec<_> = map.bridges().map(|(id, bridge)| (id, bridge.is_intact())).collect();
        let obstacles: Vec<_> = map.obstacles().map(|(id, _)| id).collect();
        let longest = pick(rng, &[[3, 3], [8, 8], [20, 1], [1, 20]]);
        let rect = random_rect(rng, map.size(), longest);
        match rng.u32(..13) {
            0 | 1 if !bridges.is_empty() => match pick(rng, &bridges) {
                (id, true) => Self::Destroy(id),
                (id, false) => Self::Repair(id),
            },
            2 if !obstacles.is_empty() => Self::Remove(pick(rng, &obstacles)),
            3 => Self::Terrain(rect, random_terrain(rng)),
            4 => Self::Height(rect, pick(rng, &[0.0, 0.25, 1.0, 2.5])),
            5 | 6 => Self::Solid(rect, rng.bool()),
            7 => Self::Ramp(rect, pick(rng, &[Axis::X, Axis::Y])),
            8 if !bridges.is_empty() => Self::random_on_bridge(rng, map, None),
            9 if one_in(rng, 2) => Self::AddBridge(rect, pick(rng, &[0.25, 1.0, 2.5])),
            9 => Self::PlaceWalkable(random_shape(rng, map.size())),
            _ => Self::Place(random_shape(rng, map.size())),
        }
    }

    /// An edit of a gate or a link, for teams 0 and 1.
    pub fn random_passage(rng: &mut Rng, map: &Map) -> Self {
        let obstacles: Vec<_> = map.obstacles().map(|(id, _)| id).collect();
        let links: Vec<_> = map.links().map(|(id, link)| (id, link.is_open())).collect();
        match rng.u32(..10) {
            0 | 1 if !obstacles.is_empty() => Self::SetGate(pick(rng, &obstacles), pick(rng, &OPEN_TO)),
            2 if !links.is_empty() => match pick(rng, &links) {
                (id, _) if one_in(rng, 3) => Self::RemoveLink(id),
                (id, true) => Self::CloseLink(id),
                (id, false) => Self::OpenLink(id),
            },
            3..6 => Self::random_link(rng, map),
            6 => {
                // So long that it parts the map, and decides what a team can reach.
                let (centre, size) = (random_point(rng, map.size()), [200.0, between(rng, 0.2, 2.0)]);
                Self::PlaceGate(Shape::rectangle(centre, size, between(rng, 0.0, 180.0)), pick(rng, &OPEN_TO))
            }
            7 if map.bridges().len() > 0 => {
                let open_to = pick(rng, &OPEN_TO);
                Self::random_on_bridge(rng, map, Some(open_to))
            }
            _ => Self::PlaceGate(random_shape(rng, map.size()), pick(rng, &OPEN_TO)),
        }
    }

    /// An edit of what can be broken, is hidden from teams 0 and 1, or is low.
    pub fn random_siege(rng: &mut Rng, map: &Map) -> Self {
        let obstacles: Vec<_> = map.obstacles().map(|(id, _)| id).collect();
        if obstacles.is_empty() {
            return Self::Place(random_shape(rng, map.size()));
        }
        let obstacle = pick(rng, &obstacles);
        match rng.u32(..8) {
            0..3 => Self::Breach(obstacle, pick(rng, &[None, Some(0.0), Some(2.0), Some(30.0)])),
            3 | 4 => Self::Hide(obstacle, rng.u32(..2)),
            5 => Self::Reveal(obstacle, rng.u32(..2)),
            6 => Self::LowObstacle(obstacle, rng.bool()),
            _ => Self::Low(random_rect(rng, map.size(), [12, 12]), !one_in(rng, 4)),
        }
    }

    /// An edit of any kind but those of a siege, areas to avoid included.
    pub fn any(rng: &mut Rng, map: &Map) -> Self {
        let areas: Vec<_> = map.avoidances().map(|(id, _)| id).collect();
        match rng.u32(..12) {
            0 if !areas.is_empty() => Self::StopAvoiding(pick(rng, &areas)),
            1 => {
                let shape = Shape::circle(random_point(rng, map.size()), between(rng, 1.0, 10.0));
                Self::Avoid { team: rng.u32(..2), shape, extra_cost: pick(rng, &[0.5, 5.0, 100.0]) }
            }
            2..6 => Self::random_passage(rng, map),
            _ => Self::random(rng, map),
        }
    }

    fn random_on_bridge(rng: &mut Rng, map: &Map, open_to: Option<&'static [u32]>) -> Self {
        let (bridge, deck) = pick(rng, &map.bridges().collect::<Vec<_>>());
        let [x, y, width, height] = deck.rect();
        let [east, south] = random_point(rng, [width, height]);
        Self::PlaceOnBridge { shape: shape_at(rng, [x as f32 + east, y as f32 + south]), bridge, open_to }
    }

    /// A teleporter to anywhere, or a ladder of a few cells.
    fn random_link(rng: &mut Rng, map: &Map) -> Self {
        let (from, anywhere) = (random_point(rng, map.size()), random_point(rng, map.size()));
        let reach = pick(rng, &[5.0, f32::MAX]);
        let to = [0, 1].map(|axis| anywhere[axis].clamp(from[axis] - reach, from[axis] + reach));
        let ends = [from, to].map(|at| if one_in(rng, 3) { Point::at_height(at, 0.0) } else { at.into() });
        let only_for = one_in(rng, 4).then(|| pick(rng, &class_ids(map)));
        let capacity = pick(rng, &[None, None, Some(1), Some(3)]);
        Self::AddLink { ends, seconds: pick(rng, &[0.0, 0.5, 3.0]), both_ways: rng.bool(), only_for, capacity }
    }

    pub fn on_planner(self, planner: &mut Planner) -> Result<()> {
        apply!(self, planner)
    }

    pub fn on_sim(self, sim: &mut Sim) -> Result<()> {
        apply!(self, sim)
    }
}
