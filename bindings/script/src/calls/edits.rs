//! The changes that a level and a simulation both take.

use warpath::{
    AvoidanceId, Axis, BridgeId, Class, ClassId, Command, Link, LinkId, Obstacle, ObstacleId, Shape, Terrain,
};

use super::Tables;
use crate::call::commands;
use crate::object::Options;

pub const CALLS: Tables = &[commands! {
    [Level, Sim];

    /// Adds a kind of unit, and gives its id.
    long add_class(options: Class) -> ClassId { Command::AddClass { class: options.into() } }

    /// Sets the terrain of some cells.
    fn set_terrain(rect: [u32; 4], terrain: Terrain) -> () { Command::SetTerrain { rect, terrain } }

    /// Sets the height of the ground in some cells.
    fn set_height(rect: [u32; 4], height: f32) -> () { Command::SetHeight { rect, height } }

    /// Removes or restores the ground in some cells.
    fn set_solid(rect: [u32; 4], solid: bool) -> () { Command::SetSolid { rect, solid } }

    /// Slopes some cells evenly between those just before and just after them.
    fn add_ramp(rect: [u32; 4], axis: Axis) -> () { Command::AddRamp { rect, axis } }

    /// Has shots pass over the solid ones of some cells, as over a chasm, or stop at them again.
    fn set_low(rect: [u32; 4], low: bool) -> () { Command::SetLow { rect, low } }

    /// Adds a level deck over some cells, and gives its id.
    fn add_bridge(rect: [u32; 4], height: f32) -> BridgeId { Command::AddBridge { rect, height } }

    /// Removes a bridge's deck. Units on it drop to the ground, or leave the simulation.
    fn destroy_bridge(bridge: BridgeId) -> () { Command::DestroyBridge { bridge } }

    /// Puts a bridge's deck back.
    fn repair_bridge(bridge: BridgeId) -> () { Command::RepairBridge { bridge } }

    /// Places an obstacle, and gives its id.
    fn place_obstacle(shape: Shape, options: Options<Obstacle>) -> ObstacleId {
        Command::PlaceObstacle { obstacle: options.apply(shape.into()) }
    }

    /// Sets the seconds that breaking an obstacle takes, as it is damaged. Without any, it cannot be broken.
    fn set_breach(obstacle: ObstacleId, seconds: Option<f32>) -> () { Command::SetBreach { obstacle, seconds } }

    /// Hides an obstacle from a team, whose paths ignore it until they see it, or reveals it.
    fn set_obstacle_hidden(obstacle: ObstacleId, team: u32, hidden: bool) -> () {
        if hidden { Command::HideObstacle { obstacle, team } } else { Command::RevealObstacle { obstacle, team } }
    }

    /// Has shots pass over an obstacle, or stop at it again.
    fn set_obstacle_low(obstacle: ObstacleId, low: bool) -> () { Command::SetObstacleLow { obstacle, low } }

    /// Places an obstacle that does not exist for some teams, and gives its id.
    fn place_gate(shape: Shape, teams: Vec<u32>) -> ObstacleId { Command::PlaceGate { shape, open_to: teams } }

    /// Opens a gate to some teams, and shuts it to all others.
    fn set_gate(gate: ObstacleId, teams: Vec<u32>) -> () { Command::SetGate { gate, open_to: teams } }

    /// Removes an obstacle or a gate.
    fn remove_obstacle(obstacle: ObstacleId) -> () { Command::RemoveObstacle { obstacle } }

    /// Adds a ladder, drop or teleporter, and gives its id.
    fn add_link(link: Link) -> LinkId { Command::AddLink { link } }

    /// Opens or closes a link. Units that are on it finish crossing.
    fn set_link_open(link: LinkId, open: bool) -> () {
        if open { Command::OpenLink { link } } else { Command::CloseLink { link } }
    }

    /// Removes a link. Units that are on it finish crossing.
    fn remove_link(link: LinkId) -> () { Command::RemoveLink { link } }

    /// Has a team's paths go up to `cost` cells farther to spare a unit one cell inside an area. Gives its id.
    fn add_avoidance(team: u32, shape: Shape, cost: f32) -> AvoidanceId {
        Command::AddAvoidance { team, shape, extra_cost: cost }
    }

    /// Removes an area to avoid.
    fn remove_avoidance(area: AvoidanceId) -> () { Command::RemoveAvoidance { area } }
}];
