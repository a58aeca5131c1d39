//! Tells an edit that may open a new way from one that only widens those that there are.

use glam::IVec2;
use smallvec::SmallVec;

use crate::geometry::{Area, DIRECTIONS, bits, cell_of};
use crate::nav::{NavGrid, flag};
use crate::sim::tuning::{BLOCK_SHIFT, CLOSE_BY};
use crate::sim::world::World;

/// Whether, before some cells are cleared, every class can walk between all the places beside them without going far.
/// Clearing them then saves a unit no more than a few steps. Nothing larger than a block is looked at.
pub(super) fn can_be_walked_round(world: &World, area: Area) -> bool {
    let map = &world.planner.map;
    let is_linked =
        |cells: Area| map.links().any(|(_, link)| link.ends.iter().any(|end| cells.contains(cell_of(end.at))));
    area.size().max_element() <= 1 << BLOCK_SHIFT
        && (0..map.classes().len()).map(|class| world.planner.view(class)).all(|view| {
            let beside = area.grown(view.grid.traits.reach()).clipped(map.bounds);
            let window = beside.grown(CLOSE_BY as i32).clipped(map.bounds);
            view.grid.traits.flying || !is_linked(window) && is_connected(view, beside, window)
        })
}

/// Whether moves within `window` connect all the stand points in `area`. Near decks and gates it says no.
fn is_connected(view: NavGrid, area: Area, window: Area) -> bool {
    let node = |cell: IVec2| view.map.ground_node(cell);
    if window.cells().any(|cell| view.has(node(cell), flag::LAYERED) || view.is_near_gate(node(cell))) {
        return false;
    }
    let mut stands = area.cells().filter(|&cell| view.has(node(cell), flag::STANDABLE));
    let (mut is_reached, mut todo) = (vec![false; window.count()], SmallVec::<[IVec2; 64]>::from_iter(stands.next()));
    while let Some(cell) = todo.pop() {
        for next in bits(view.moves(node(cell))).map(|direction| cell + DIRECTIONS[direction]) {
            if window.contains(next) && !std::mem::replace(&mut is_reached[window.index(next)], true) {
                todo.push(next);
            }
        }
    }
    stands.all(|cell| is_reached[window.index(cell)])
}
