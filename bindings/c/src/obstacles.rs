//! Obstacles and gates.

use warpath::Command;

use crate::geometry::Shape;
use crate::growable::{Growable, growable};
use crate::ids::{BridgeId, ObstacleId};
use crate::perform::{create, perform};
use crate::pointers::{Buffer, List, Mut, Out, Ref};
use crate::status::{Status, guard};
use crate::world::{World, ask, read};

/// As the seconds that breaking an obstacle takes, says that it cannot be broken.
pub const UNBREAKABLE: f32 = -1.0;

growable! {
    /// What an obstacle may be besides a shape.
    pub struct ObstacleOptions as "options" builds warpath::Obstacle {
        /// The bridge on whose deck it stands.
        pub bridge: BridgeId = BridgeId { index: 0, check: 0 },
        /// The seconds that breaking it takes, for ways that may breach it. With -1, the default, it cannot be broken.
        pub breach: f32 = UNBREAKABLE => with_breach,
        /// Whether the bridge counts.
        pub on_bridge: bool = false,
        /// Whether it is a gate, even if it is open to no team yet.
        pub gate: bool = false,
        /// Shots pass over it.
        pub low: bool = false => with_low,
        /// It blocks nothing but building on its site, as a farm does.
        pub walkable: bool = false => with_walkable,
    }
}

/// Places an obstacle on the ground layer.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_obstacle(world: Mut<World>, shape: Shape, id: Out<ObstacleId>) -> Status {
    create(world, id, || Ok(Command::PlaceObstacle { obstacle: warpath::Shape::from(shape).into() }))
}

/// Places a gate: an obstacle that does not exist for the teams in `open_to`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_gate(
    world: Mut<World>,
    shape: Shape,
    open_to: List<u32>,
    count: usize,
    id: Out<ObstacleId>,
) -> Status {
    create(world, id, || {
        // SAFETY: the count is this list's.
        Ok(Command::PlaceGate { shape: shape.into(), open_to: unsafe { open_to.copy("open_to", count) }? })
    })
}

/// Opens a gate to the teams in `open_to`, and shuts it to all others.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_gate(world: Mut<World>, gate: ObstacleId, open_to: List<u32>, count: usize) -> Status {
    // SAFETY: the count is this list's.
    perform(world, || Ok(Command::SetGate { gate: gate.into(), open_to: unsafe { open_to.copy("open_to", count) }? }))
}

/// Removes an obstacle or a gate.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_remove_obstacle(world: Mut<World>, obstacle: ObstacleId) -> Status {
    perform(world, || Ok(Command::RemoveObstacle { obstacle: obstacle.into() }))
}

/// Fills in the defaults. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_obstacle_options_init(options: Out<ObstacleOptions>, size: usize) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { ObstacleOptions::DEFAULT.write(options, size) })
}

/// Places an obstacle with options. It does not exist for the teams in `open_to`, nor for the paths of those in
/// `hidden_from` until they see it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_obstacle_with(
    world: Mut<World>,
    shape: Shape,
    options: Ref<ObstacleOptions>,
    open_to: List<u32>,
    open_count: usize,
    hidden_from: List<u32>,
    hidden_count: usize,
    id: Out<ObstacleId>,
) -> Status {
    create(world, id, || {
        let options = ObstacleOptions::read(&options)?;
        // SAFETY: each count is its list's.
        let (open_to, hidden_from) =
            unsafe { (open_to.get("open_to", open_count)?, hidden_from.get("hidden_from", hidden_count)?) };
        let mut obstacle = options.refine(warpath::Obstacle::new(shape.into())).with_hidden_from(hidden_from);
        if options.on_bridge {
            obstacle = obstacle.on_bridge(options.bridge.into());
        }
        if options.gate || !open_to.is_empty() {
            obstacle = obstacle.with_open_to(open_to);
        }
        Ok(Command::PlaceObstacle { obstacle })
    })
}

/// Sets the seconds that breaking an obstacle takes, as it is damaged. With -1 it cannot be broken.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_breach(world: Mut<World>, obstacle: ObstacleId, seconds: f32) -> Status {
    let seconds = (seconds != UNBREAKABLE).then_some(seconds);
    perform(world, || Ok(Command::SetBreach { obstacle: obstacle.into(), seconds }))
}

/// Hides an obstacle from a team, whose paths ignore it until they see it, or reveals it.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_obstacle_hidden(
    world: Mut<World>,
    obstacle: ObstacleId,
    team: u32,
    hidden: bool,
) -> Status {
    let obstacle = obstacle.into();
    perform(world, || {
        Ok(if hidden { Command::HideObstacle { obstacle, team } } else { Command::RevealObstacle { obstacle, team } })
    })
}

/// Has shots pass over an obstacle, or stop at it again.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_obstacle_low(world: Mut<World>, obstacle: ObstacleId, low: bool) -> Status {
    perform(world, || Ok(Command::SetObstacleLow { obstacle: obstacle.into(), low }))
}

/// Gives an obstacle's options as they are now. `size` is `sizeof *options`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_obstacle_options(
    map: Ref<World>,
    obstacle: ObstacleId,
    options: Out<ObstacleOptions>,
    size: usize,
) -> Status {
    read(map, |world| {
        let obstacle = world.map()?.obstacle_properties(obstacle.into())?;
        let all = ObstacleOptions {
            size: 0,
            bridge: obstacle.bridge().map(BridgeId::from).unwrap_or_default(),
            breach: obstacle.breach().unwrap_or(UNBREAKABLE),
            on_bridge: obstacle.bridge().is_some(),
            gate: obstacle.open_to().is_some(),
            low: obstacle.is_low(),
            walkable: obstacle.is_walkable(),
        };
        // SAFETY: the size is this struct's.
        unsafe { all.write(options, size) }
    })
}

/// Lists the teams that a gate is open to.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_gate_teams(
    map: Ref<World>,
    gate: ObstacleId,
    teams: Buffer<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(map, "count", count, |world| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { teams.room("teams", capacity) }?;
        Ok(room.write(world.map()?.open_to(gate.into())?.unwrap_or_default().iter().copied()))
    })
}

/// Says whether an obstacle is still hidden from a team.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_is_obstacle_hidden(
    map: Ref<World>,
    obstacle: ObstacleId,
    team: u32,
    hidden: Out<bool>,
) -> Status {
    ask(map, "hidden", hidden, |world| {
        Ok(world.map()?.obstacle_properties(obstacle.into())?.hidden_from().contains(&team))
    })
}
