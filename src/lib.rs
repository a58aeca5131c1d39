//! Pathfinding and crowd movement for real-time strategy games.
//!
//! Lay out a [`Map`] with a [`Class`] for each kind of unit, and hand it to one of these:
//!
//! - A [`Sim`] owns the units. It takes [`Order`]s, plans and steers in each
//!   [`tick`](Sim::tick), and ends every order in one [`Event`] for each of its units.
//! - A [`Planner`] only solves batches of [queries](Query), for games that move their own units.
//!
//! Both edit their map during play, and give the same results on any number of threads.
//!
//! ```
//! use warpath::{Class, Config, Map, Order, Sim, UnitState};
//!
//! let mut level = Map::builder(64, 64)?;
//! let soldier = level.add_class(Class::new(0.4, 4.0))?;
//! let mut sim = Sim::new(level.build()?, Config::default())?;
//!
//! let unit = sim.spawn(soldier, 0, [5.5, 5.5])?;
//! sim.order(&[unit], Order::move_to([40.5, 20.5]))?;
//! while sim.tick().is_empty() {
//!     println!("{:?}", sim.units().positions());
//! }
//! assert_eq!(sim.units().states(), [UnitState::Idle]);
//! # Ok::<(), warpath::Error>(())
//! ```
//!
//! # Conventions
//!
//! Lengths are in cells, and times in seconds. x runs east, y runs south, and height is a separate
//! number. Rectangles are `[x, y, width, height]`. A call that is given a bad value returns an
//! [`Error`] and changes nothing; [`limits`] lists the ranges.
//!
//! # Features
//!
//! None is on by default.
//!
//! | feature | adds |
//! |---|---|
//! | `scenario` | The module `format`: scenario files, Moving AI benchmarks and heightmaps |
//! | `tiled` | `scenario`, and Tiled maps |
//! | `replay` | The module `replay`, which records a simulation as an HTML page |
//! | `cli` | `replay`, `tiled`, and the `warpath` command |
//! | `tracy` | Zones, frame marks and plots for the Tracy profiler, on localhost only |
//! | `tracy-zones` | The same instruments, under the settings of the game's own `tracy-client` |
//!
//! The manual is in the package's `docs` folder, and begins with `getting-started.md`.

mod error;
#[cfg(feature = "scenario")]
pub mod format;
mod geometry;
mod growth;
mod hash;
pub mod limits;
mod map;
mod nav;
mod plan;
mod point;
mod profile;
mod queue;
mod recording;
#[cfg(feature = "replay")]
pub mod replay;
mod search;
mod sim;
mod simd;
mod snapshot;
mod space;
#[doc(hidden)]
pub mod whole_file;
mod workers;

pub use error::{Error, ErrorKind, Result};
pub use map::{
    Avoidance, AvoidanceId, Axis, Bridge, BridgeId, Class, ClassId, Link, LinkId, Map, MapBuilder, Obstacle,
    ObstacleId, Shape, Terrain,
};
pub use plan::{Config, DebugNode, DebugPortal, Path, Paths, Planner, Query, Shot, Site, Standing, Status, Target};
pub use point::Point;
pub use recording::{Difference, Player, Recording, UnitDifference, diff};
pub use sim::{
    Aim, Applied, Arms, Command, Crossing, Event, EventKind, Formation, Order, OrderId, OrderSender, Reason, Sim,
    TeamFilter, TickStats, UnitId, UnitOrder, UnitState, Units, Wait, WaitReason,
};
pub use space::{Axes, Space};
pub use workers::Job;

/// The version of this release, such as `"0.3.0"`.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A number for lockstep peers to compare before a match. Those that agree on it read each other's commands and
/// snapshots, and get the same results from them. It is [`VERSION`] as major × 1,000,000 + minor × 1,000 + patch.
pub const LOCKSTEP_VERSION: u32 = {
    const fn part(digits: &str) -> u32 {
        match u32::from_str_radix(digits, 10) {
            Ok(number) => number,
            Err(_) => panic!("a version is made of numbers"),
        }
    }
    let (major, minor) = (part(env!("CARGO_PKG_VERSION_MAJOR")), part(env!("CARGO_PKG_VERSION_MINOR")));
    major * 1_000_000 + minor * 1_000 + part(env!("CARGO_PKG_VERSION_PATCH"))
};

/// Runs the examples of the README and the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/getting-started.md")]
#[doc = include_str!("../docs/world.md")]
#[doc = include_str!("../docs/paths.md")]
#[doc = include_str!("../docs/passages.md")]
#[doc = include_str!("../docs/units.md")]
#[doc = include_str!("../docs/orders.md")]
#[doc = include_str!("../docs/combat.md")]
#[doc = include_str!("../docs/vehicles.md")]
#[doc = include_str!("../docs/recipes.md")]
#[doc = include_str!("../docs/commands.md")]
#[doc = include_str!("../docs/engines.md")]
struct Manual;
