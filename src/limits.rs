//! The largest and smallest values that the crate accepts.
//!
//! Anything past them is refused before memory is allocated for it. A later release may widen a
//! limit, and will not narrow one.

/// Cells along either side of a map. Terrain tools export heightmaps of a power of two, plus one.
pub const MAX_SIDE: u32 = 4097;
/// Units in one simulation.
pub const MAX_UNITS: usize = 1_000_000;
/// Classes on one map.
pub const MAX_CLASSES: usize = 64;
/// Terrains beside the four that are built in.
pub const MAX_CUSTOM_TERRAINS: u8 = 28;
/// Bridges on one map.
pub const MAX_BRIDGES: usize = 4096;
/// Cells of all bridge decks together.
pub const MAX_DECK_CELLS: usize = 1 << 22;
/// Obstacles that stand at one time.
pub const MAX_OBSTACLES: usize = 1 << 18;
/// Cells under the bounding boxes of all standing obstacles together.
pub const MAX_OBSTACLE_CELLS: usize = 1 << 28;
/// Teams that one gate is open to, or that one obstacle is hidden from.
pub const MAX_GATE_TEAMS: usize = 1024;
/// The teams that have allies at one time.
pub const MAX_ALLIED_TEAMS: usize = 32;
/// The time that an obstacle takes to break, in seconds.
pub const MAX_BREACH_SECONDS: f32 = 100_000.0;
/// Links on one map at one time.
pub const MAX_LINKS: usize = 16_384;
/// The time that a link takes to cross, in seconds.
pub const MAX_LINK_SECONDS: f32 = 3600.0;
/// Areas to avoid on one map at one time, of all teams together.
pub const MAX_AVOIDANCES: usize = 4096;
/// The extra cost of a cell in an area to avoid, in cells.
pub const MAX_EXTRA_COST: f32 = 10_000.0;
/// Orders that wait behind a unit's current one.
pub const MAX_QUEUED_ORDERS: usize = 256;
/// The most targets of one order.
pub const MAX_TARGETS: usize = 4096;
/// The longest knock-back, in seconds.
pub const MAX_KNOCK_BACK_SECONDS: f32 = 60.0;
/// Worker threads in a pool that the crate starts.
pub const MAX_THREADS: usize = 256;
/// The smallest radius of a class, in cells.
pub const MIN_RADIUS: f32 = 0.01;
/// The largest radius of a class, in cells.
pub const MAX_RADIUS: f32 = 8.0;
/// The lowest speed of a class, in cells a second.
pub const MIN_SPEED: f32 = 0.01;
/// The highest speed of a class, in cells a second.
pub const MAX_SPEED: f32 = 1000.0;
/// The lowest mass of a class.
pub const MIN_MASS: f32 = 1.0e-6;
/// The highest mass of a class.
pub const MAX_MASS: f32 = 1.0e9;
/// The lowest acceleration of a class, in cells a second, each second.
pub const MIN_ACCELERATION: f32 = 0.01;
/// The highest acceleration of a class, in cells a second, each second.
pub const MAX_ACCELERATION: f32 = 1.0e6;
/// The lowest rate of turn of a class, in degrees a second.
pub const MIN_TURN_RATE: f32 = 1.0;
/// The highest rate of turn of a class, in degrees a second.
pub const MAX_TURN_RATE: f32 = 1.0e6;
/// The largest turning radius of a class, in cells.
pub const MAX_TURN_RADIUS: f32 = 64.0;
/// The lowest speed factor other than 0.
pub const MIN_FACTOR: f32 = 0.01;
/// The highest speed factor.
pub const MAX_FACTOR: f32 = 100.0;
/// The magnitude of a coordinate, height or range. Points may lie off the map.
pub const MAX_COORDINATE: f32 = 1.0e9;
/// The sight and the range of an armed unit, in cells.
pub const MAX_SIGHT: f32 = 8192.0;
/// The fewest ticks a second.
pub const MIN_TICK_HZ: f32 = 1.0;
/// The most ticks a second.
pub const MAX_TICK_HZ: f32 = 1000.0;
/// The smallest cell of a [`Space`](crate::Space), in the engine's units.
pub const MIN_CELL_SIZE: f32 = 1.0e-6;
/// The largest cell of a [`Space`](crate::Space), in the engine's units.
pub const MAX_CELL_SIZE: f32 = 1.0e6;
