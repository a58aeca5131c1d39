//! Runs a simulation, and holds every tick to the rules of movement.

use std::collections::{BTreeMap, BTreeSet};

use warpath::{Config, Event, EventKind, Map, Order, OrderId, Sim, UnitId, UnitState};

use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::reference::Reference;

const WALL_DEPTH: f64 = 0.02;
const GRACE: u64 = 20;

/// An event, and where its unit was then.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub event: Event,
    pub at: [f32; 2],
}

#[derive(Default)]
struct Record {
    at: [f32; 2],
    open: BTreeSet<OrderId>,
    ends: Vec<End>,
    /// Until this tick it may overlap others, and move though it holds.
    excused_until: u64,
    /// Whether something other than steering has moved it since its last event.
    carried: bool,
}

pub struct Watch {
    pub sim: Sim,
    pub name: String,
    references: Vec<Reference>,
    records: BTreeMap<UnitId, Record>,
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    apart(&a, &b) as f32
}

fn references(map: &Map) -> Vec<Reference> {
    map.classes().map(|(class, _)| Reference::new(map, class)).collect()
}

impl Watch {
    pub fn new(map: Map, config: Config, name: String) -> Self {
        Self { references: references(&map), sim: Sim::new(map, config).unwrap(), name, records: BTreeMap::new() }
    }

    pub fn position(&self, unit: UnitId) -> [f32; 2] {
        self.sim.units().positions()[self.sim.units().row_of(unit).unwrap()]
    }

    pub fn state(&self, unit: UnitId) -> UnitState {
        self.sim.units().states()[self.sim.units().row_of(unit).unwrap()]
    }

    pub fn ends(&self, unit: UnitId) -> &[End] {
        self.records.get(&unit).map_or(&[], |record| &record.ends)
    }

    pub fn order(&mut self, units: &[UnitId], order: Order) -> OrderId {
        let id = self.sim.order(units, order).unwrap();
        units.iter().for_each(|&unit| _ = self.records.entry(unit).or_default().open.insert(id));
        id
    }

    pub fn hold(&mut self, units: &[UnitId]) {
        self.sim.hold(units).unwrap();
        units
            .iter()
            .for_each(|&unit| self.records.entry(unit).or_default().excused_until = self.sim.ticks() + GRACE + 1);
    }

    pub fn teleport(&mut self, unit: UnitId, to: [f32; 2]) {
        self.sim.teleport(unit, to).unwrap();
        self.excuse(unit);
    }

    /// Also checks that the edit moves only units that it left in a wall or without ground.
    pub fn edit(&mut self, change: Change) {
        let units = self.sim.units();
        let before: Vec<_> =
            (0..units.len()).map(|row| (units.ids()[row], units.positions()[row], self.deck_of(row))).collect();
        change.on_sim(&mut self.sim).unwrap();
        self.references = references(self.sim.map());
        for (unit, at, deck) in before {
            let Some(row) = self.sim.units().row_of(unit) else { continue };
            if (self.position(unit), self.deck_of(row)) != (at, deck) {
                let reference = self.reference(row);
                let node = node_on(reference, at, deck);
                assert!(
                    node.is_none_or(|node| reference.depth_at(node, &at) > 0.0),
                    "{}: {unit:?} was moved",
                    self.name
                );
                self.excuse(unit);
            }
        }
    }

    pub fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        let units = self.sim.units();
        let before: Vec<_> =
            (0..units.len()).map(|row| (units.ids()[row], units.positions()[row], self.node(row))).collect();
        let events = self.sim.tick().to_vec();
        assert!(events.is_sorted_by_key(|event| event.unit().index()));
        assert_eq!(self.sim.events(), events);
        for (unit, from, node) in before {
            self.check_step(unit, from, node);
        }
        for event in events {
            let record = self.records.entry(event.unit()).or_default();
            let is_owed =
                event.order().map_or(event.kind() == EventKind::LostGround, |order| record.open.remove(&order));
            assert!(is_owed, "{}: {event:?} ends no open order", self.name);
            record.ends.push(End { event, at: record.at });
            record.carried = false;
        }
        self.check_overlaps(false);
    }

    pub fn has_open_orders(&self) -> bool {
        self.records.values().any(|record| !record.open.is_empty())
    }

    /// Runs until every order has ended, which must be within `ticks`, and then until all is still.
    pub fn run_to_rest(&mut self, ticks: u64) {
        for _ in 0..ticks {
            if self.has_open_orders() {
                self.tick();
            }
        }
        if let Some((&unit, _)) = self.records.iter().find(|(_, record)| !record.open.is_empty()) {
            panic!("{}: an order never ends: {}", self.name, self.describe(unit));
        }
        let mut still = 0;
        for _ in 0..600 {
            if still < 30 {
                self.tick();
                still = if self.sim.stats().moving == 0 { still + 1 } else { 0 };
            }
        }
        assert!(still >= 30, "{}: {} units never come to rest", self.name, self.sim.stats().moving);
        self.check_overlaps(true);
        for (&unit, record) in self.records.iter().filter(|(unit, _)| self.sim.units().row_of(**unit).is_some()) {
            // Rivals for the place nearest to a cut-off target can end in single file, where nobody gets back past another.
            let last = record.ends.last().filter(|end| end.event.kind() == EventKind::Arrived);
            let strayed = last.is_some_and(|end| !record.carried && distance(end.at, record.at) > 5.0);
            assert!(!strayed, "{}: strayed from {last:?}: {}", self.name, self.describe(unit));
        }
    }

    pub fn expect_all(&self, units: &[UnitId], kind: EventKind) {
        for &unit in units {
            let last = self.ends(unit).last().map(|end| end.event.kind());
            assert_eq!(last, Some(kind), "{}: {}", self.name, self.describe(unit));
        }
    }

    pub fn describe(&self, unit: UnitId) -> String {
        let Some(row) = self.sim.units().row_of(unit) else { return format!("{unit:?} has gone") };
        let (radius, path) = (self.reference(row).class.radius(), self.sim.path(unit).unwrap());
        let (state, at, tick) = (self.state(unit), self.position(unit), self.sim.ticks());
        format!("unit {} of radius {radius} is {state:?} at {at:?} in tick {tick}, on {path:?}", unit.index())
    }

    fn excuse(&mut self, unit: UnitId) {
        let record = self.records.entry(unit).or_default();
        (record.excused_until, record.carried) = (self.sim.ticks() + GRACE + 1, true);
    }

    fn reference(&self, row: usize) -> &Reference {
        &self.references[self.sim.units().classes()[row].index()]
    }

    fn deck_of(&self, row: usize) -> Option<warpath::BridgeId> {
        self.sim.deck(self.sim.units().ids()[row]).unwrap()
    }

    fn node(&self, row: usize) -> usize {
        let node = node_on(self.reference(row), self.sim.units().positions()[row], self.deck_of(row));
        node.unwrap_or_else(|| panic!("{}: off the map: {}", self.name, self.describe(self.sim.units().ids()[row])))
    }

    fn check_step(&mut self, unit: UnitId, from: [f32; 2], node: usize) {
        let (row, to) = (self.sim.units().row_of(unit).unwrap(), self.position(unit));
        let record = self.records.entry(unit).or_default();
        record.at = to;
        let may_move = self.sim.ticks() <= record.excused_until || self.sim.units().states()[row] != UnitState::Holding;
        let check =
            |holds: bool, rule: &str| assert!(holds, "{}: {rule}, from {from:?}: {}", self.name, self.describe(unit));
        let (reference, end) = (self.reference(row), self.node(row));
        let slide = reference.slide(node, &from, &to);
        check(slide.is_some_and(|slide| slide.node == end && slide.depth <= WALL_DEPTH), "through a wall");
        let pace = reference.nodes[node].pace.max(reference.nodes[end].pace);
        check(apart(&from, &to) <= 1.25 * pace / f64::from(self.sim.tick_hz()) + 1e-3, "too fast");
        let off = f64::from(self.sim.units().heights()[row]) - reference.nodes[end].height;
        check(off.abs() <= f64::from(reference.class.max_step()) + 1e-3, "wrong height");
        check(may_move || from == to, "a holding unit moved");
    }

    fn check_overlaps(&self, at_rest: bool) {
        let units = self.sim.units();
        let is_bound = |row: &usize| self.records[&units.ids()[*row]].excused_until < self.sim.ticks();
        let mut rows: Vec<usize> = (0..units.len()).filter(is_bound).collect();
        rows.sort_by(|&a, &b| units.positions()[a][0].total_cmp(&units.positions()[b][0]));
        let widest = self.references.iter().map(|reference| 2.0 * reference.class.radius()).fold(0.0, f32::max);
        for (index, &a) in rows.iter().enumerate() {
            for &b in
                rows[index + 1..].iter().take_while(|&&b| units.positions()[b][0] - units.positions()[a][0] < widest)
            {
                let (one, other) = (&self.reference(a).class, &self.reference(b).class);
                let share =
                    1.0 - distance(units.positions()[a], units.positions()[b]) / (one.radius() + other.radius());
                let side = |row: usize| (units.teams()[row], units.states()[row] == UnitState::Holding);
                let limit = if at_rest {
                    0.1
                } else if side(a) == side(b) {
                    0.5
                } else {
                    0.25
                };
                if share > limit && (units.heights()[a] - units.heights()[b]).abs() < one.height().min(other.height()) {
                    let [a, b] = [a, b].map(|row| self.describe(units.ids()[row]));
                    panic!("{}: overlap of {share} above {limit}: {a}; {b}", self.name);
                }
            }
        }
    }
}

fn node_on(reference: &Reference, at: [f32; 2], deck: Option<warpath::BridgeId>) -> Option<usize> {
    reference.stack(glam::IVec2::new(at[0] as i32, at[1] as i32)).find(|&node| reference.nodes[node].bridge == deck)
}

/// With `WARPATH_SKETCH` set, a failing test draws the map with the first letter of each unit's state.
impl Drop for Watch {
    fn drop(&mut self) {
        if !std::thread::panicking() || std::env::var_os("WARPATH_SKETCH").is_none() {
            return;
        }
        let (map, units) = (self.sim.map(), self.sim.units());
        let [width, height] = map.size();
        let ground = |x, y| match self.references[0].stack(glam::IVec2::new(x as i32, y as i32)).len() {
            0 => '#',
            1 if map.height_at(x, y) == Some(0.0) => '.',
            1 => '^',
            _ => '=',
        };
        let mut rows: Vec<Vec<char>> = (0..height).map(|y| (0..width).map(|x| ground(x, y)).collect()).collect();
        for (&[x, y], state) in units.positions().iter().zip(units.states()) {
            rows[y as usize][x as usize] = state.name().chars().next().unwrap();
        }
        rows.iter().for_each(|row| eprintln!("{}", String::from_iter(row)));
    }
}
