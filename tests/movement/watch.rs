//! Runs a simulation, and holds every tick to the rules of movement.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use warpath::{Config, Event, EventKind, Map, Order, OrderId, Sim, UnitId, UnitState};

use crate::soak::MOST_TICKS;
use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::reference::Reference;
use crate::trail::is_pivot;

const WALL_DEPTH: f64 = 0.02;
const GRACE: u64 = 20;
/// As shares of two units' summed radii. A unit that holds counts as an enemy.
const OVERLAP_OF_FRIENDS: f32 = 0.5;
const OVERLAP_OF_ENEMIES: f32 = 0.25;
const OVERLAP_AT_REST: f32 = 0.1;
/// After the last order. Vehicles that are packed in a lane take longer to sort themselves out.
const TICKS_TO_REST: u64 = 600;
/// How far a unit in a pocket can be from the nearest place of it.
const POCKET_MARGIN: f64 = 1.5;
/// A unit ends this near to where it arrived, if it has room to.
const HOME: f32 = 5.0;
/// Among so many, the nearest free place may be too far from home to count.
const THRONG: usize = 1000;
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
            ranges,
            records,
            edits: 0,
            last_starts: Default::default(),
        }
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
        let (most, long_enough) = match ticks {
            MOST_TICKS => (MOST_TICKS, 240),
            _ => (if has_vehicles { 3 * TICKS_TO_REST } else { TICKS_TO_REST }, 30),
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

    /// Whether a unit is far from where it arrived, although it has a free way back.
    fn has_strayed(&self, unit: UnitId) -> bool {
        let (record, row) = (&self.records[&unit], self.sim.units().row_of(unit).unwrap());
        // Rivals for the place nearest to a cut-off target can end in single file, where nobody gets back past another.
        record.ends.last().filter(|end| end.event.kind() == EventKind::Arrived).is_some_and(|end| {
            let is_well_inside = |at: [f32; 2]| distance(end.at, at) < HOME - 1.0;
            !record.carried && distance(end.at, record.at) > HOME && self.has_free_place(row, |_| true, is_well_inside)
        })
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
        // Nothing can be wrong with a unit that sleeps on where it was checked.
        if now == *before && record.checked_at.replace((to, self.edits)) == Some((to, self.edits)) {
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
        check(!is_over_limit || is_hurried || is_excused || self.has_company(before), "gained speed too fast");
    }

    /// Whether another may have pushed a unit in this tick or the last. That one may have gone since.
    fn has_company(&self, pose: &Pose) -> bool {
        let is_near = |other: &Pose| distance(other.at, pose.at) < pose.radius + other.radius + 1.0;
        self.last_starts.iter().flatten().any(|other| other.unit != pose.unit && other.is_on_map && is_near(other))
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

    /// Whether a unit could walk to a wanted stand point that is free, without meeting any unit that `blocks`.
    fn has_free_place(&self, row: usize, blocks: impl Fn(usize) -> bool, is_wanted: impl Fn([f32; 2]) -> bool) -> bool {
        let Some(start) = self.pose(row).node else { return true };
        let (reference, units) = (self.reference(row), self.sim.units());
        let (mut open, mut seen) = (vec![start], BTreeSet::from([start]));
        while let Some(node) = open.pop() {
            let [x, y, _] = reference.stand(node);
            let contact = |other: usize| reference.class.radius() + self.reference(other).class.radius();
            let is_met = |&other: &usize| other != row && distance(units.positions()[other], [x, y]) < contact(other);
            let met = Vec::from_iter((0..units.len()).filter(is_met));
            if met.is_empty() && is_wanted([x, y]) {
                return true;
            }
            if !met.into_iter().any(&blocks) {
                open.extend(reference.moves(node, 0.0).map(|slide| slide.node).filter(|&next| seen.insert(next)));
            }
        }
        false
    }

    /// Whether units that do not give way keep a unit from every free place, or it is deep in a throng.
    fn is_pinned(&self, row: usize) -> bool {
        let units = self.sim.units();
        let is_firm = |other: usize| {
            units.states()[other] == UnitState::Holding
                || !self.sim.are_friends(units.teams()[row], units.teams()[other])
        };
        let is_in_reach = |at: [f32; 2]| units.len() < THRONG || distance(at, units.positions()[row]) < HOME;
        !self.has_free_place(row, is_firm, is_in_reach)
    }

    fn check_overlaps(&self, at_rest: bool) {
        let units = self.sim.units();
        let disc = |row: usize| (glam::Vec2::from(units.positions()[row]), self.reference(row).class.radius(), row);
        let mut discs = Vec::from_iter((0..units.len()).filter(|&row| is_on_map(units.states()[row])).map(disc));
        discs.sort_unstable_by(|a, b| (a.0.x - a.1).total_cmp(&(b.0.x - b.1)));
        let least = if at_rest { OVERLAP_AT_REST } else { OVERLAP_OF_ENEMIES };
        for (index, &(at, radius, a)) in discs.iter().enumerate() {
            for &(other, its_radius, b) in
                discs[index + 1..].iter().take_while(|(other, r, _)| other.x - r < at.x + radius)
            {
                if at.distance_squared(other) < ((radius + its_radius) * (1.0 - least)).powi(2) {
                    self.check_overlap([a, b], 1.0 - at.distance(other) / (radius + its_radius), at_rest);
                }
            }
        }
    }

    fn check_overlap(&self, [a, b]: [usize; 2], share: f32, at_rest: bool) {
        let (units, one, other) = (self.sim.units(), &self.reference(a).class, &self.reference(b).class);
        let holds = |row: usize| units.states()[row] == UnitState::Holding;
        let are_soft = self.sim.are_friends(units.teams()[a], units.teams()[b]) && holds(a) == holds(b);
        let limit = match (at_rest, are_soft) {
            (true, _) => OVERLAP_AT_REST,
            (false, true) => OVERLAP_OF_FRIENDS,
            (false, false) => OVERLAP_OF_ENEMIES,
        };
        let is_level = (units.heights()[a] - units.heights()[b]).abs() < one.height().min(other.height());
        let meet = one.is_flying() == other.is_flying() && (is_level || one.is_flying());
        let have_no_room =
            || at_rest && !(holds(a) && holds(b)) && [a, b].into_iter().all(|row| holds(row) || self.is_pinned(row));
        let is_bound = |row: usize| self.records[&units.ids()[row]].excused_until < self.sim.ticks();
        if share > limit
            && meet
            && is_bound(a)
            && is_bound(b)
            && !self.is_walled_in(a)
            && !self.is_walled_in(b)
            && !have_no_room()
        {
            let [a, b] = [a, b].map(|row| self.describe(units.ids()[row]));
            panic!("{}: overlap of {share} above {limit}: {a}; {b}", self.name);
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
        let reference = Reference::new(map, map.classes().next().unwrap().0);
        let ground = |x, y| match reference.stack(glam::IVec2::new(x as i32, y as i32)).len() {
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
