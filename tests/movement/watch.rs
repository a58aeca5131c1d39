//! Runs a simulation, and holds every tick to the rules of movement.

use std::collections::{BTreeMap, BTreeSet};

use warpath::{Config, Event, EventKind, Map, Order, OrderId, Sim, TeamFilter, UnitId, UnitState};

use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::reference::Reference;
use crate::trail::is_pivot;

const WALL_DEPTH: f64 = 0.02;
const GRACE: u64 = 20;
/// After the last order. Vehicles that are packed in a lane take longer to sort themselves out.
const TICKS_TO_REST: u64 = 600;
/// How far a unit in a pocket can be from the nearest place of it.
const POCKET_MARGIN: f64 = 1.5;
pub const TEAMS: usize = 2;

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
    /// Until this tick it may be faster than its speed.
    hurried_until: u64,
}

/// A unit between two ticks. A flyer has no node.
struct Pose {
    unit: UnitId,
    at: [f32; 2],
    is_on_map: bool,
    node: Option<usize>,
    heading: glam::Vec2,
    velocity: glam::Vec2,
}

pub struct Watch {
    pub sim: Sim,
    pub name: String,
    /// By class and team. A flyer's only gives its class.
    references: Vec<[Reference; TEAMS]>,
    /// The point and the range of each order that has one.
    ranges: BTreeMap<OrderId, ([f32; 2], f32)>,
    records: BTreeMap<UnitId, Record>,
}

pub fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    apart(&a, &b) as f32
}

fn references(map: &Map) -> Vec<[Reference; TEAMS]> {
    map.classes()
        .map(|(class, _)| std::array::from_fn(|team| Reference::for_team(map, class, Some(team as u32))))
        .collect()
}

impl Watch {
    pub fn new(map: Map, config: Config, name: String) -> Self {
        let (ranges, records) = Default::default();
        Self { references: references(&map), sim: Sim::new(map, config).unwrap(), name, ranges, records }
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
        let before: Vec<_> = (0..units.len()).map(|row| self.pose(row)).collect();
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
        let has_vehicles = self.sim.map().classes().any(|(_, class)| class.turn_rate().is_some());
        for _ in 0..if has_vehicles { 3 * TICKS_TO_REST } else { TICKS_TO_REST } {
            if still < 30 {
                self.tick();
                let has_a_way = |&unit: &UnitId| !self.sim.path(unit).unwrap().is_empty();
                still = if self.sim.stats().moving == 0 && !self.sim.units().ids().iter().any(has_a_way) {
                    still + 1
                } else {
                    0
                };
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

    /// For a unit that something other than steering has moved or changed.
    pub fn excuse(&mut self, unit: UnitId) {
        let record = self.records.entry(unit).or_default();
        (record.excused_until, record.carried) = (self.sim.ticks() + GRACE + 1, true);
    }

    fn reference(&self, row: usize) -> &Reference {
        &self.references[self.sim.units().classes()[row].index()][self.sim.units().teams()[row] as usize]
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
        Pose { unit: units.ids()[row], at: units.positions()[row], is_on_map, node, heading, velocity }
    }

    fn check_step(&mut self, before: &Pose) {
        let (unit, from) = (before.unit, before.at);
        let row = self.sim.units().row_of(unit).unwrap();
        let now = self.pose(row);
        if !before.is_on_map {
            self.excuse(unit);
        }
        let (record, to, tick) = (self.records.entry(unit).or_default(), now.at, self.sim.ticks());
        record.at = to;
        if !before.is_on_map || !now.is_on_map {
            return;
        }
        let (is_excused, is_hurried) = (tick <= record.excused_until, tick <= record.hurried_until);
        let check =
            |holds: bool, rule: &str| assert!(holds, "{}: {rule}, from {from:?}: {}", self.name, self.describe(unit));
        let (reference, hz) = (self.reference(row), self.sim.tick_hz());
        let mut pace = f64::from(reference.class.speed());
        if let Some((node, end)) = before.node.zip(now.node) {
            let slide = reference.slide(node, &from, &to);
            check(slide.is_some_and(|slide| slide.node == end && slide.depth <= WALL_DEPTH), "through a wall");
            pace = reference.nodes[node].pace.max(reference.nodes[end].pace);
            let off = f64::from(self.sim.units().heights()[row]) - reference.nodes[end].height;
            check(off.abs() <= f64::from(reference.class.max_step()) + 1e-3, "wrong height");
        }
        pace *= f64::from(self.sim.speed_factor(unit).unwrap());
        check(is_hurried || apart(&from, &to) <= 1.25 * pace / f64::from(hz) + 1e-3, "too fast");
        check(is_excused || from == to || self.state(unit) != UnitState::Holding, "a holding unit moved");

        let turn = before.heading.angle_to(now.heading).abs().to_degrees();
        check(reference.class.turn_rate().is_none_or(|rate| turn <= rate / hz + 0.05), "turned too fast");
        if let Some(node) = before.node.filter(|_| !is_hurried && is_pivot(&reference.class, distance(from, to), turn))
        {
            check(!has_room_to_turn(reference, node, from), "pivoted with room to turn");
        }
        // It may stop harder than its limit, and pushes may add to its speed.
        let gain = (now.velocity.length() - before.velocity.length()) * hz;
        let is_over_limit = reference.class.acceleration().is_some_and(|most| gain > most * 1.05 + 0.2);
        check(!is_over_limit || is_hurried || is_excused || self.has_company(row), "gained speed too fast");
    }

    fn has_company(&self, row: usize) -> bool {
        let (at, mut near) = (self.sim.units().positions()[row], Vec::new());
        self.sim.units_in_circle(at, self.reference(row).class.radius() + 1.0, TeamFilter::Any, &mut near).unwrap();
        // One that has pushed it may have stepped onto a link in the same tick.
        let (units, reach) = (self.sim.units(), self.reference(row).class.radius() + 2.0);
        let has_just_left = |other: usize| {
            units.states()[other] == UnitState::Crossing && distance(units.previous_positions()[other], at) < reach
        };
        near.len() > 1 || (0..units.len()).any(has_just_left)
    }

    /// Whether a unit is cut off with others on fewer places than they cover, so that no rule could part them.
    fn is_walled_in(&self, row: usize) -> bool {
        let Some(start) = self.pose(row).node else { return false };
        let (reference, units) = (self.reference(row), self.sim.units());
        let (at, nodes) = (units.positions()[row], 0..reference.nodes.len());
        let is_at_hand = |&node: &usize| {
            let stand = reference.stand(node);
            apart(&stand, &at) < POCKET_MARGIN
                && reference
                    .slide(start, &at, &stand)
                    .is_some_and(|slide| slide.node == node && slide.depth <= WALL_DEPTH)
        };
        let floods = Vec::from_iter(nodes.clone().filter(is_at_hand).map(|node| reference.flood(node, WALL_DEPTH)));
        let pocket = Vec::from_iter(nodes.filter(|&node| floods.iter().any(|seconds| seconds[node].is_finite())));
        let is_inside = |&row: &usize| {
            pocket.iter().any(|&node| apart(&reference.stand(node), &units.positions()[row]) < POCKET_MARGIN)
        };
        let cover = |row: usize| (2.0 * self.reference(row).class.radius()).powi(2);
        (pocket.len() as f32) < (0..units.len()).filter(is_inside).map(cover).sum()
    }

    fn check_overlaps(&self, at_rest: bool) {
        let units = self.sim.units();
        let is_bound = |row: &usize| {
            is_on_map(units.states()[*row]) && self.records[&units.ids()[*row]].excused_until < self.sim.ticks()
        };
        let mut rows: Vec<usize> = (0..units.len()).filter(is_bound).collect();
        rows.sort_by(|&a, &b| units.positions()[a][0].total_cmp(&units.positions()[b][0]));
        let widest = self.references.iter().map(|reference| 2.0 * reference[0].class.radius()).fold(0.0, f32::max);
        for (index, &a) in rows.iter().enumerate() {
            for &b in
                rows[index + 1..].iter().take_while(|&&b| units.positions()[b][0] - units.positions()[a][0] < widest)
            {
                let (one, other) = (&self.reference(a).class, &self.reference(b).class);
                let share =
                    1.0 - distance(units.positions()[a], units.positions()[b]) / (one.radius() + other.radius());
                let holds = |row: usize| units.states()[row] == UnitState::Holding;
                let limit = if at_rest {
                    0.1
                } else if self.sim.are_friends(units.teams()[a], units.teams()[b]) && holds(a) == holds(b) {
                    0.5
                } else {
                    0.25
                };
                let is_level = (units.heights()[a] - units.heights()[b]).abs() < one.height().min(other.height());
                let meet = one.is_flying() == other.is_flying() && (is_level || one.is_flying());
                if share > limit && meet && !self.is_walled_in(a) && !self.is_walled_in(b) {
                    let [a, b] = [a, b].map(|row| self.describe(units.ids()[row]));
                    panic!("{}: overlap of {share} above {limit}: {a}; {b}", self.name);
                }
            }
        }
    }
}

/// Whether wheels could drive a whole circle to either side, whichever way they face.
fn has_room_to_turn(reference: &Reference, node: usize, at: [f32; 2]) -> bool {
    const SPOKES: u16 = 32;
    (0..SPOKES).all(|spoke| {
        let way = glam::Vec2::from_angle(f32::from(spoke) / f32::from(SPOKES) * std::f32::consts::TAU);
        let rim: [f32; 2] = (glam::Vec2::from(at) + way * 2.0 * reference.class.turn_radius()).into();
        reference.slide(node, &at, &rim).is_some_and(|slide| slide.depth == 0.0)
    })
}

fn is_on_map(state: UnitState) -> bool {
    !matches!(state, UnitState::Crossing | UnitState::Stowed)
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
        let ground = |x, y| match self.references[0][0].stack(glam::IVec2::new(x as i32, y as i32)).len() {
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
        units.ids().iter().for_each(|&unit| eprintln!("{}", self.describe(unit)));
    }
}
