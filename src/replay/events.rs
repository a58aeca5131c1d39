//! Every event, at its exact tick whether or not that tick's frame is kept.
//!
//! `page/events.js` is the reader.

use serde_json::{Value, json};

use super::blobs::{Blobs, Numbers, intern};
use super::roster::Roster;
use crate::sim::{Reason, Sim};

#[derive(Default)]
pub struct Events {
    /// Each kind of event that has come up, with its reason.
    outcomes: Vec<(&'static str, Option<&'static str>)>,
    /// For each event: the outcome, the blocker's slot or -1, and then, each as its difference
    /// from the event before, the tick, the unit's slot and the order or -1.
    entries: Numbers,
    last: [i64; 3],
    count: usize,
}

impl Events {
    pub fn bytes(&self) -> usize {
        self.entries.bytes().len()
    }

    pub fn record(&mut self, sim: &Sim, roster: &mut Roster) {
        for event in sim.events() {
            self.entries.push(intern(&mut self.outcomes, (event.kind().name(), event.reason().map(reason_name))));
            self.entries.push(event.blocker().map_or(-1, |blocker| roster.enrol(blocker) as i64));
            let order = event.order().map_or(-1, |order| order.to_bits() as i64);
            let numbers = [sim.ticks() as i64, roster.enrol(event.unit()) as i64, order];
            for (number, last) in numbers.into_iter().zip(self.last) {
                self.entries.push(number.wrapping_sub(last));
            }
            self.last = numbers;
        }
        self.count += sim.events().len();
    }

    pub fn describe(&self, blobs: &mut Blobs) -> Value {
        json!({ "outcomes": self.outcomes, "count": self.count, "blob": blobs.add(&self.entries.pack()) })
    }
}

fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::NoWay => "no_way",
        Reason::Barred => "barred",
        Reason::NoRoom => "no_room",
    }
}
