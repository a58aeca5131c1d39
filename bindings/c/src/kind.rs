//! What a world holds, which C does not see.

use warpath::{MapBuilder, Planner, Sim};

#[derive(Clone)]
pub enum Kind {
    Level(Box<MapBuilder>),
    Planner(Box<Planner>),
    Sim(Box<Sim>),
}
