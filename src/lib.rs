//! Pathfinding and crowd movement for real-time strategy games.

mod error;
mod geometry;
mod hash;
pub mod limits;
mod map;
mod point;

pub use error::{Error, ErrorKind, Result};
pub use map::{Axis, Bridge, BridgeId, Class, ClassId, Map, MapBuilder, ObstacleId, Shape, Terrain};
pub use point::Point;
mod nav;
mod profile;
mod queue;
mod workers;
