//! How two simulations differ at one moment, in what a game can read of them.

use crate::sim::{Sim, UnitId};

/// The names of those of some fields, each with how to read it, in which two things differ.
macro_rules! differing {
    ($first:expr, $second:expr, |$of:pat_param| { $($name:literal: $read:expr),* $(,)? }) => {
        [$(($name, { let $of = $first; $read } != { let $of = $second; $read })),*]
            .into_iter()
            .filter_map(|(name, differs)| differs.then_some(name))
            .collect()
    };
}

fn of_unit(first: (&Sim, UnitId), second: (&Sim, UnitId)) -> Vec<&'static str> {
    differing!(first, second, |(sim, unit)| {
        "position": sim.position(unit),
        "heading": sim.heading(unit),
        "velocity": sim.velocity(unit),
        "state": sim.state(unit),
        "class": sim.units().row_of(unit).map(|row| sim.units().classes()[row]),
        "team": sim.units().row_of(unit).map(|row| sim.units().teams()[row]),
        "speed_factor": sim.speed_factor(unit),
        "user_data": sim.user_data(unit),
        "arms": sim.arms(unit),
        "holds_fire": sim.holds_fire(unit),
        "priority": sim.priority(unit),
        "target": sim.target(unit),
        "order": sim.orders_of(unit),
        "waits_for": sim.waits_for(unit),
        "goal": sim.goal(unit),
        "path": sim.path(unit),
    })
}

pub(super) fn of_world(first: &Sim, second: &Sim) -> Vec<&'static str> {
    differing!(first, second, |sim| {
        "ticks": sim.ticks(),
        "tick_hz": sim.tick_hz(),
        "alliances": sim.alliances(),
        "class_priority": Vec::from_iter(sim.map().classes().map(|(id, _)| sim.class_priority(id))),
        "map": sim.map().checksum(),
        "classes": Vec::from_iter(sim.map().classes()),
        "bridges": Vec::from_iter(sim.map().bridges()),
        "obstacles": Vec::from_iter(sim.map().obstacles().map(|(id, _)| (id, sim.map().obstacle_properties(id)))),
        "links": Vec::from_iter(sim.map().links()),
        "avoidances": Vec::from_iter(sim.map().avoidances()),
    })
}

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
        [Some(one), Some(other)] => of_unit((first, one), (second, other)),
        _ => vec!["presence"],
    };
    let all = by_index.into_iter().map(fields_of).enumerate();
    all.filter(|(_, fields)| !fields.is_empty()).map(|(index, fields)| UnitDifference { index, fields }).collect()
}
