//! The units near an edit, and where each could walk before it.

use glam::IVec2;

use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::Node;
use crate::search::{Fine, Limits, Pace, Rules};
use crate::sim::tuning::ARRIVING;
use crate::sim::units::UnitId;
use crate::sim::world::World;

/// The nodes near an edit that one class could walk between before it, in order.
pub(super) struct Region {
    pub class: usize,
    pub nodes: Vec<Node>,
}

struct Collect<'a> {
    area: Area,
    nodes: &'a mut Vec<Node>,
}

impl Rules for Collect<'_> {
    fn estimate(&self, _cell: IVec2) -> u64 {
        0
    }

    fn finish(&mut self, node: Node, _cell: IVec2) -> Option<u64> {
        self.nodes.push(node);
        None
    }

    fn allow(&mut self, _node: Node, cell: IVec2, moves: u8) -> u8 {
        // In narrow places it looks farther, for as many nodes.
        if self.nodes.len() < self.area.count() {
            return moves;
        }
        bits(moves).filter(|&direction| self.area.contains(cell + DIRECTIONS[direction])).map(|bit| 1 << bit).sum()
    }
}

/// A unit that an edit may reach.
pub(super) struct Witness {
    pub id: UnitId,
    pub region: Option<usize>,
}

/// How many cells from its own an edit can touch a unit.
fn reach_of(world: &World, row: usize) -> i32 {
    world.kind_of(row).radius as i32 + 2
}

/// The rows of the units on the map that reach into an area and that `admit` accepts, in order.
pub(super) fn rows_in(world: &World, area: Area, admit: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut rows, radius) = (Vec::new(), area.grown(2).size().as_vec2().length() * 0.5 + crate::limits::MAX_RADIUS);
    world.for_each_within((area.min + area.max).as_vec2() * 0.5, radius, |row, _| {
        let is_near = area.count() > 0 && area.grown(reach_of(world, row)).contains(world.units().at(row).as_ivec2());
        rows.extend((is_near && admit(row)).then_some(row));
    });
    rows.sort_unstable();
    rows
}

/// The walkers that reach into an area, in the order of their rows.
pub(super) fn witnesses(world: &World, area: Area) -> (Vec<Witness>, Vec<Region>) {
    let (units, mut regions) = (world.units(), Vec::<Region>::new());
    let reach = |row: usize| reach_of(world, row);
    let rows = rows_in(world, area, |row| !world.kind_of(row).flying);
    let mut fine = Fine::default();
    let witness = |row: usize| {
        let (class, view) = (world.class_of(row), world.view_of(row));
        let region = view.nearest_stand(units.spot(row)).map(|via| {
            let known =
                regions.iter().position(|region| region.class == class && region.nodes.binary_search(&via).is_ok());
            known.unwrap_or_else(|| {
                let mut nodes = Vec::new();
                let mut rules = Collect { area: area.grown(reach(row) + ARRIVING as i32), nodes: &mut nodes };
                fine.reset(view).seed(via, 0.0).run(view, Pace::Even(1.0), Limits::NONE, &mut rules);
                nodes.sort_unstable();
                regions.push(Region { class, nodes });
                regions.len() - 1
            })
        });
        Witness { id: units.ids[row], region }
    };
    (rows.into_iter().map(witness).collect(), regions)
}
