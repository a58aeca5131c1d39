//! Pathfinding and crowd movement for real-time strategy games.

mod error;
#[cfg(feature = "scenario")]
pub mod format;
mod geometry;
mod hash;
pub mod limits;
mod map;
mod nav;
mod plan;
mod point;
mod profile;
mod queue;
mod search;
mod sim;
mod snapshot;
mod workers;

pub use error::{Error, ErrorKind, Result};
pub use map::{Axis, Bridge, BridgeId, Class, ClassId, Map, MapBuilder, ObstacleId, Shape, Terrain};
pub use plan::{Config, DebugNode, DebugPortal, Path, Paths, Planner, Query, Standing, Status};
pub use point::Point;
pub use sim::{Event, EventKind, Order, OrderId, OrderSender, Sim, TickStats, UnitId, UnitState, Units};
