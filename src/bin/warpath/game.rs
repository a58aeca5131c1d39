//! What `run`, `play` and `demo` have in common: a game to play.

use warpath::format::{Playback, ReadReport};
use warpath::{Config, Event, Sim};

use crate::Result;

/// A simulation together with whatever gives its orders.
pub trait Game {
    fn sim(&self) -> &Sim;

    fn start_recording(&mut self, checksum_interval: u32);

    /// Gives the orders and makes the edits of the current tick, and steps to the next.
    fn tick(&mut self) -> Result<&[Event]>;

    /// Does what is left to do after the last tick, and gives any doubts about the run as a whole.
    fn end(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl Game for Playback {
    fn sim(&self) -> &Sim {
        self.sim()
    }

    fn start_recording(&mut self, checksum_interval: u32) {
        self.start_recording(checksum_interval);
    }

    fn tick(&mut self) -> Result<&[Event]> {
        Ok(self.tick()?)
    }
}

/// What is known of a game before it starts.
pub struct Billing<'a> {
    pub title: &'a str,
    pub class_names: &'a [String],
    /// What reading its files found, if it has any.
    pub input: Option<&'a ReadReport>,
    pub units: usize,
    pub last_tick: u64,
}

/// How a game begins.
pub enum Opening {
    Fresh(Config),
    Restored(Box<Sim>),
}
