//! Each unit's order, goal and path, logged when they change.
//!
//! `page/routes.js` is the reader.

use serde_json::{Value, json};

use super::blobs::{Blob, Blobs, Numbers, fixed};
use super::roster::Roster;
use crate::sim::{Aim, Sim, UnitOrder};

/// The page unpacks this many logs to show one.
const LOGS_A_BLOB: usize = 256;

const ORDER_KINDS: [&str; 5] = ["move", "follow", "obstacle", "flee", "choose"];

/// An order's place in [`ORDER_KINDS`], its id, the x and y of its target, its range, and the slot
/// of the unit that it follows or -1.
type OrderEntry = [i64; 6];

#[derive(Default)]
struct Log {
    entries: Numbers,
    tick: u64,
    order: Option<OrderEntry>,
    goal: Option<[i64; 3]>,
    path: Vec<[i64; 2]>,
}

pub struct Routes {
    precision: u32,
    logs: Vec<Log>,
    /// The ticks at which the logs were brought up to date.
    ticks: Vec<u64>,
    spent: usize,
}

impl Routes {
    pub fn new(precision: u32) -> Self {
        Self { precision, logs: Vec::new(), ticks: Vec::new(), spent: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.spent
    }

    pub fn record(&mut self, sim: &Sim, slots: &[usize], roster: &mut Roster) {
        self.ticks.push(sim.ticks());
        let units = sim.units();
        for ((&id, &at), &slot) in units.ids().iter().zip(units.positions()).zip(slots) {
            let order = sim.order_of(id).ok().flatten().map(|order| self.entry_of(order, sim, roster));
            let goal = sim.goal(id).ok().flatten().map(|goal| goal.map(|length| fixed(length, self.precision)));
            // The page starts a path at the unit, whose place it knows.
            let ahead = sim.path(id).unwrap_or_default().into_iter().map(|[x, y, _]| [x, y]).skip_while(|&p| p == at);
            let path = ahead.map(|point| point.map(|length| fixed(length, self.precision))).collect();
            if self.logs.len() <= slot {
                self.logs.resize_with(slot + 1, Log::default);
            }
            self.spent += self.logs[slot].update(sim.ticks(), order, goal, path);
        }
    }

    pub fn describe(&self, blobs: &mut Blobs) -> Value {
        let pack = |logs: &[Log]| {
            let mut sizes = Numbers::default();
            sizes.push_count(logs.len());
            logs.iter().for_each(|log| sizes.push_count(log.entries.bytes().len()));
            let parts: Vec<_> =
                [&sizes].into_iter().chain(logs.iter().map(|log| &log.entries)).map(Numbers::bytes).collect();
            blobs.add(&Blob::pack(&parts.concat()))
        };
        let packed: Vec<_> = self.logs.chunks(LOGS_A_BLOB).map(pack).collect();
        json!({ "logsPerBlob": LOGS_A_BLOB, "blobs": packed, "ticks": self.ticks, "orderKinds": ORDER_KINDS })
    }

    fn entry_of(&self, order: UnitOrder, sim: &Sim, roster: &mut Roster) -> OrderEntry {
        let (kind, point, quarry) = match order.aim {
            Some(Aim::Point(point)) => (0, Some(point.position()), None),
            Some(Aim::Unit(quarry)) => (1, None, Some(roster.enrol(quarry) as i64)),
            Some(Aim::Obstacle(id)) => (2, sim.map().obstacle(id).ok().map(|shape| shape.centre()), None),
            Some(Aim::Away(from)) => (3, Some(from), None),
            None => (4, None, None),
        };
        let [x, y] = point.unwrap_or_default().map(|length| fixed(length, self.precision));
        [kind, order.id.to_bits() as i64, x, y, fixed(order.within, self.precision), quarry.unwrap_or(-1)]
    }
}

impl Log {
    /// Appends an entry if anything changed, and returns its size in bytes.
    ///
    /// An entry is: ticks since the last; 0 for no order, 1 for the same, or the new one with 2 added
    /// to its kind; 0 for no goal, 1 for the same, or 2 and the new one; how many points leave the
    /// front of the path; how many join it; and those, from the far end, each relative to the one
    /// beyond it.
    fn update(&mut self, tick: u64, order: Option<OrderEntry>, goal: Option<[i64; 3]>, path: Vec<[i64; 2]>) -> usize {
        if order == self.order && goal == self.goal && path == self.path {
            return 0;
        }
        let entries = &mut self.entries;
        let before = entries.bytes().len();
        entries.push((tick - self.tick) as i64);
        match order {
            None => entries.push(0),
            Some(_) if order == self.order => entries.push(1),
            Some([kind, rest @ ..]) => [2 + kind].into_iter().chain(rest).for_each(|number| entries.push(number)),
        }
        match goal {
            None => entries.push(0),
            Some(_) if goal == self.goal => entries.push(1),
            Some([x, y, height]) => [2, x, y, height].into_iter().for_each(|number| entries.push(number)),
        }
        let kept = path.iter().rev().zip(self.path.iter().rev()).take_while(|(new, old)| new == old).count();
        let joined = path.len() - kept;
        entries.push_count(self.path.len() - kept);
        entries.push_count(joined);
        for index in (0..joined).rev() {
            let beyond = path.get(index + 1).copied().or(goal.map(|[x, y, _]| [x, y])).unwrap_or_default();
            entries.push(path[index][0] - beyond[0]);
            entries.push(path[index][1] - beyond[1]);
        }
        (self.tick, self.order, self.goal, self.path) = (tick, order, goal, path);
        entries.bytes().len() - before
    }
}
