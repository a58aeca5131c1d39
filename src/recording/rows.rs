//! How two simulations differ at one moment, in what a game can read of them.

use crate::map::Map;
use crate::sim::{Sim, UnitId};

/// A name, and whether two of something agree in that.
type Field<T> = (&'static str, fn(T, T) -> bool);

/// Lists fields, each with how to read it.
macro_rules! fields {
    ($($name:literal => |$of:pat_param| $read:expr),* $(,)?) => {
        &[$(($name, |first, second| { let $of = first; $read } == { let $of = second; $read })),*]
    };
}

const PRESENCE: &str = "presence";

const UNIT_FIELDS: &[Field<(&Sim, UnitId)>] = fields! {
    "position" => |(sim, unit)| sim.position(unit),
    "heading" => |(sim, unit)| sim.heading(unit),
    "velocity" => |(sim, unit)| sim.velocity(unit),
    "state" => |(sim, unit)| sim.state(unit),
    "class" => |(sim, unit)| sim.units().row_of(unit).map(|row| sim.units().classes()[row]),
    "team" => |(sim, unit)| sim.units().row_of(unit).map(|row| sim.units().teams()[row]),
    "speed_factor" => |(sim, unit)| sim.speed_factor(unit),
    "user_data" => |(sim, unit)| sim.user_data(unit),
    "order" => |(sim, unit)| sim.order_of(unit),
    "goal" => |(sim, unit)| sim.goal(unit),
    "path" => |(sim, unit)| sim.path(unit),
};

const WORLD_FIELDS: &[Field<&Sim>] = fields! {
    "ticks" => |sim| sim.ticks(),
    "tick_hz" => |sim| sim.tick_hz(),
    "map" => |sim| sim.map().checksum(),
};

const MAP_FIELDS: &[Field<&Map>] = fields! {
    "classes" => |map| map.classes().collect::<Vec<_>>(),
    "bridges" => |map| map.bridges().collect::<Vec<_>>(),
    "obstacles" => |map| map.obstacles().map(|(id, shape)| (id, shape, map.open_to(id))).collect::<Vec<_>>(),
    "links" => |map| map.links().collect::<Vec<_>>(),
    "avoidances" => |map| map.avoidances().collect::<Vec<_>>(),
};

/// How one unit differs between two simulations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitDifference {
    index: usize,
    fields: Vec<&'static str>,
}

impl UnitDifference {
    /// Its [`UnitId::index`], which is its number in a trace.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What differs, by the names of the calls that read it, or `presence` if only one side has the unit.
    pub fn fields(&self) -> &[&'static str] {
        &self.fields
    }
}

fn differing<T: Copy>(fields: &[Field<T>], first: T, second: T) -> Vec<&'static str> {
    fields.iter().filter(|(_, agree)| !agree(first, second)).map(|&(name, _)| name).collect()
}

pub(super) fn of_world(first: &Sim, second: &Sim) -> Vec<&'static str> {
    [differing(WORLD_FIELDS, first, second), differing(MAP_FIELDS, first.map(), second.map())].concat()
}

/// The units that differ, by index: in anything, or only those whose rows of a trace do.
pub(super) fn of_units(first: &Sim, second: &Sim, only_traced: bool) -> Vec<UnitDifference> {
    let mut by_index: Vec<[Option<UnitId>; 2]> = Vec::new();
    for (side, sim) in [first, second].into_iter().enumerate() {
        for &unit in sim.units().ids() {
            by_index.resize(by_index.len().max(unit.index() + 1), [None; 2]);
            by_index[unit.index()][side] = Some(unit);
        }
    }
    let fields_of = |units: [Option<UnitId>; 2]| match units {
        [None, None] => Vec::new(),
        [Some(one), Some(other)] if only_traced && first.position(one) == second.position(other) => Vec::new(),
        [Some(one), Some(other)] => differing(UNIT_FIELDS, (first, one), (second, other)),
        _ => vec![PRESENCE],
    };
    let all = by_index.into_iter().map(fields_of).enumerate();
    all.filter(|(_, fields)| !fields.is_empty()).map(|(index, fields)| UnitDifference { index, fields }).collect()
}
