//! Gives each unit a slot that it keeps for the whole replay, whatever the simulation does with rows.

use std::collections::HashMap;

use serde_json::{Value, json};
use warpath::{Sim, UnitId};

#[derive(Default)]
pub struct Roster {
    slots: HashMap<UnitId, usize>,
    numbers: Vec<usize>,
    classes: Vec<usize>,
    teams: Vec<u32>,
}

impl Roster {
    /// The slot of each row. New units take new slots in the order of their ids, which keeps
    /// the units of one group side by side, where they compress well.
    pub fn enrol(&mut self, sim: &Sim) -> Vec<usize> {
        let units = sim.units();
        let mut newcomers: Vec<_> =
            units.ids().iter().zip(0..).filter(|(id, _)| !self.slots.contains_key(id)).collect();
        newcomers.sort_unstable();
        for (&id, row) in newcomers {
            self.slots.insert(id, self.numbers.len());
            self.numbers.push(id.index());
            self.classes.push(units.classes()[row].index());
            self.teams.push(units.teams()[row]);
        }
        units.ids().iter().map(|id| self.slots[id]).collect()
    }

    pub fn describe(self) -> Value {
        json!({ "numbers": self.numbers, "classes": self.classes, "teams": self.teams })
    }
}
