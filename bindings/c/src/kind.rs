//! What a world holds, which C does not see.

use warpath::{Command, MapBuilder, Planner, Sim};

#[derive(Clone)]
pub enum Kind {
    Level(Box<MapBuilder>),
    Planner(Box<Planner>),
    Sim(Box<Sim>),
    Commands {
        list: Vec<Command>,
        /// The last that was taken.
        packet: Vec<u8>,
    },
}
