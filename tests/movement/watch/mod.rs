//! Runs a simulation, and holds every tick to the rules of movement.

mod crowding;
mod sketch;
mod steps;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use warpath::{Config, Event, EventKind, Map, Order, OrderId, Sim, UnitId, UnitState};

use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::reference::Reference;

const WALL_DEPTH: f64 = 0.02;
const GRACE: u64 = 20;
/// After the last order. Vehicles that are packed in a lane take longer to sort themselves out.
const TICKS_TO_REST: u64 = 600;
pub const TEAMS: usize = 2;

/// An event, and where its unit was then.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub event: Event,
    pub at: [f32; 2],
    #[expect(dead_code, reason = "a failure prints it")]
    tick: u64,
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
    /// Until this tick it may be faster than its speed.
    hurried_until: u64,
    /// Where it last stood still, and after how many edits.
    checked_at: Option<([f32; 2], u32)>,
}

/// A unit between two ticks. A flyer has no node.
#[derive(Clone, PartialEq)]
struct Pose {
    unit: UnitId,
    radius: f32,
    at: [f32; 2],
    is_on_map: bool,
    node: Option<usize>,
    heading: glam::Vec2,
    velocity: glam::Vec2,
}

pub struct Watch {
    pub sim: Sim,
    pub name: String,
    is_random: bool,
    /// By class and team, made when first needed. A flyer's only gives its class.
    references: Vec<[OnceCell<Reference>; TEAMS]>,
    /// The point and the range of each order that has one.
    ranges: BTreeMap<OrderId, ([f32; 2], f32)>,
    records: BTreeMap<UnitId, Record>,
    edits: u32,
    /// Where the units were before the last two ticks.
    last_starts: [Vec<Pose>; 2],
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    apart(&a, &b) as f32
}

fn references(map: &Map) -> Vec<[OnceCell<Reference>; TEAMS]> {
    map.classes().map(|_| Default::default()).collect()
}

impl Watch {
    pub fn new(map: Map, config: Config, name: String) -> Self {
        let (ranges, records) = Default::default();
        Self {
            references: references(&map),
            sim: Sim::new(map, config).unwrap(),
            name,
            is_random: false,
            ranges,
            records,
            edits: 0,
            last_starts: Default::default(),
        }
    }

    pub fn of_random_world(map: Map, config: Config, name: &str) -> Self {
        let mut watch = Self::new(map, config, name.into());
        watch.is_random = true;
        watch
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
        self.give(units, |sim| sim.order(units, order))
    }

    /// Also checks that `Arrived` is in range.
    pub fn order_within(&mut self, units: &[UnitId], target: [f32; 2], within: f32) {
        let id = self.order(units, Order::move_to(target).within(within));
        self.ranges.insert(id, (target, within));
    }

    pub fn give(&mut self, units: &[UnitId], order: impl FnOnce(&mut Sim) -> warpath::Result<OrderId>) -> OrderId {
        let id = order(&mut self.sim).unwrap();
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

    pub fn knock_back(&mut self, unit: UnitId, offset: [f32; 2], ticks: u64) {
        self.sim.knock_back(unit, offset, ticks as f32 / self.sim.tick_hz()).unwrap();
        let (record, end) = (self.records.entry(unit).or_default(), self.sim.ticks() + ticks + 2);
        (record.hurried_until, record.excused_until, record.carried) = (end, end + GRACE, true);
    }

    pub fn set_speed_factor(&mut self, unit: UnitId, factor: f32) {
        self.sim.set_speed_factor(unit, factor).unwrap();
        self.records.entry(unit).or_default().hurried_until = self.sim.ticks() + GRACE;
    }

    /// Also checks that the edit moves only units that it left in a wall or without ground.
    pub fn edit(&mut self, change: Change) {
        let units = self.sim.units();
        let before: Vec<_> =
            (0..units.len()).map(|row| (units.ids()[row], units.positions()[row], self.deck_of(row))).collect();
        change.on_sim(&mut self.sim).unwrap();
        (self.references, self.edits) = (references(self.sim.map()), self.edits + 1);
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
        let before: Vec<_> = (0..units.len()).map(|row| self.pose(row)).collect();
        self.last_starts = [std::mem::take(&mut self.last_starts[1]), before.clone()];
        let events = self.sim.tick().to_vec();
        self.sim.validate().unwrap_or_else(|fault| panic!("{}: tick {}: {fault}", self.name, self.sim.ticks()));
        assert!(events.is_sorted_by_key(|event| event.unit().index()));
        assert_eq!(self.sim.events(), events);
        before.iter().for_each(|pose| self.check_step(pose));
        for event in events {
            let record = self.records.entry(event.unit()).or_default();
            let is_owed =
                event.order().map_or(event.kind() == EventKind::LostGround, |order| record.open.remove(&order));
            assert!(is_owed, "{}: {event:?} ends no open order", self.name);
            if let Some(&(target, within)) = event.order().and_then(|order| self.ranges.get(&order)) {
                let is_honest = event.kind() != EventKind::Arrived || distance(record.at, target) <= within + 1e-3;
                assert!(is_honest, "{}: {event:?} is out of range, at {:?}", self.name, record.at);
            }
            record.ends.push(End { event, at: record.at, tick: self.sim.ticks() });
            record.carried = false;
        }
        self.check_overlaps(false);
    }

    pub fn has_open_orders(&self) -> bool {
        self.records.values().any(|record| !record.open.is_empty())
    }

    /// As [`settle`](Self::settle), and all who can must be back where they arrived.
    pub fn run_to_rest(&mut self, ticks: u64) {
        self.settle(ticks);
        for &unit in self.sim.units().ids() {
            assert!(
                !self.has_strayed(unit),
                "{}: strayed from {:?}: {}",
                self.name,
                self.ends(unit).last(),
                self.describe(unit)
            );
        }
    }

    /// Runs until every order has ended, which must be within `ticks`, and then until all is still.
    pub fn settle(&mut self, ticks: u64) {
        for _ in 0..ticks {
            if self.has_open_orders() {
                self.tick();
            }
        }
        if let Some((&unit, _)) = self.records.iter().find(|(_, record)| !record.open.is_empty()) {
            panic!("{}: an order never ends: {}", self.name, self.describe(unit));
        }
        let has_vehicles = self.sim.map().classes().any(|(_, class)| class.turn_rate().is_some());
        // In a random world, walking home may take as long as the orders, and wedged units stand long before they part.
        let (most, long_enough) = match self.is_random {
            true => (ticks, 240),
            false => (if has_vehicles { 3 * TICKS_TO_REST } else { TICKS_TO_REST }, 30),
        };
        let mut still = 0;
        for _ in 0..most {
            if still < long_enough {
                self.tick();
                let has_a_way = |&unit: &UnitId| !self.sim.path(unit).unwrap().is_empty();
                still = if self.sim.stats().moving == 0 && !self.sim.units().ids().iter().any(has_a_way) {
                    still + 1
                } else {
                    0
                };
            }
        }
        assert!(still >= long_enough, "{}: {} units never come to rest", self.name, self.sim.stats().moving);
        self.check_overlaps(true);
    }

    pub fn expect_all(&self, units: &[UnitId], kind: EventKind) {
        for &unit in units {
            let last = self.ends(unit).last();
            let is_right = last.is_some_and(|end| end.event.kind() == kind);
            assert!(is_right, "{}: no {kind:?}: {}, after {last:?}", self.name, self.describe(unit));
        }
    }

    pub fn describe(&self, unit: UnitId) -> String {
        let Some(row) = self.sim.units().row_of(unit) else { return format!("{unit:?} has gone") };
        let (radius, path) = (self.reference(row).class.radius(), self.sim.path(unit).unwrap());
        let (state, at, tick) = (self.state(unit), self.position(unit), self.sim.ticks());
        format!("unit {} of radius {radius} is {state:?} at {at:?} in tick {tick}, on {path:?}", unit.index())
    }

    /// For a unit that something other than steering has moved or changed.
    pub fn excuse(&mut self, unit: UnitId) {
        let record = self.records.entry(unit).or_default();
        (record.excused_until, record.carried) = (self.sim.ticks() + GRACE + 1, true);
    }

    fn reference(&self, row: usize) -> &Reference {
        let (class, team) = (self.sim.units().classes()[row], self.sim.units().teams()[row]);
        self.references[class.index()][team as usize]
            .get_or_init(|| Reference::for_team(self.sim.map(), class, Some(team)))
    }

    fn deck_of(&self, row: usize) -> Option<warpath::BridgeId> {
        self.sim.deck(self.sim.units().ids()[row]).unwrap()
    }

    fn node(&self, row: usize) -> usize {
        let node = node_on(self.reference(row), self.sim.units().positions()[row], self.deck_of(row));
        node.unwrap_or_else(|| panic!("{}: off the map: {}", self.name, self.describe(self.sim.units().ids()[row])))
    }

    fn pose(&self, row: usize) -> Pose {
        let units = self.sim.units();
        let is_on_map = is_on_map(units.states()[row]);
        let node = (is_on_map && !self.reference(row).class.is_flying()).then(|| self.node(row));
        let (heading, velocity) = (units.headings()[row].into(), units.velocities()[row].into());
        Pose {
            unit: units.ids()[row],
            radius: self.reference(row).class.radius(),
            at: units.positions()[row],
            is_on_map,
            node,
            heading,
            velocity,
        }
    }
}

fn is_on_map(state: UnitState) -> bool {
    !matches!(state, UnitState::Crossing | UnitState::Stowed)
}

fn node_on(reference: &Reference, at: [f32; 2], deck: Option<warpath::BridgeId>) -> Option<usize> {
    reference.stack(glam::IVec2::new(at[0] as i32, at[1] as i32)).find(|&node| reference.nodes[node].bridge == deck)
}
