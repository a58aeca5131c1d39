//! Keeps few of the portals round a gate.
//!
//! The rim of a turned gate is a staircase, each step of which is a portal. One can stand in for those a
//! few moves from it, on both its sides. Only portals with both sides in one patch are thinned out, since
//! a patch knows no sectors but its own.

use glam::IVec2;

use super::nearby::{NEARBY, Nearby};
use super::portals::PortalSide;
use super::sector::PatchMoves;
use crate::geometry::DIRECTIONS;
use crate::nav::grid::{NavGrid, Place};

/// A portal within the patch, with the cells that each of its sides can stand in for.
struct Kept {
    sides: [usize; 2],
    near: [Nearby; 2],
    weights: [f32; 2],
}

pub(super) fn thin_out(view: NavGrid, place: Place, moves: &PatchMoves, sides: &mut Vec<PortalSide>) {
    let is_inner = |side: &PortalSide| {
        place.area.contains(side.cell + DIRECTIONS[side.direction])
            && view.map.layer_of(view.step(side.node, side.direction)) == place.layer
    };
    let mut portals: Vec<[usize; 2]> = Vec::new();
    for (first, side) in sides.iter().enumerate().filter(|(_, side)| side.is_first() && is_inner(side)) {
        // The sides are found in the order of their nodes, but a run's portal lies some way along it.
        let back = side.other_key(view);
        let mut others = (first..sides.len()).chain((0..first).rev());
        portals.extend(others.find(|&other| sides[other].key() == back).map(|other| [first, other]));
    }
    if portals.is_empty() {
        return;
    }
    let gates_of = |side: &PortalSide| view.gates_of(side.node, side.direction);
    portals.sort_by_cached_key(|&[first, _]| {
        (gates_of(&sides[first]).count(), usize::MAX - sides[first].stretch().count())
    });

    let (mut kept, mut is_dropped) = (Vec::<Kept>::new(), vec![false; sides.len()]);
    for portal in portals {
        let weights = portal.map(|side| view.weight(sides[side].node));
        let cell = sides[portal[0]].cell;
        let is_close = |other: &&Kept| (sides[other.sides[0]].cell - cell).abs().max_element() <= NEARBY + 1;
        let stand_in = kept.iter().filter(is_close).find_map(|other| {
            let serves = |order: &[usize; 2]| {
                (0..2).all(|end| {
                    let (own, theirs) = (&sides[portal[end]], order[end]);
                    let centre = sides[other.sides[theirs]].cell;
                    own.stretch().all(|cell| other.near[theirs].holds(cell - centre))
                        && weights[end] == other.weights[theirs]
                })
            };
            let order = [[0, 1], [1, 0]].into_iter().find(serves)?;
            let is_needed_anyway = |gate| gates_of(&sides[portal[0]]).any(|needed| needed == gate);
            gates_of(&sides[other.sides[0]]).all(is_needed_anyway).then(|| order.map(|theirs| other.sides[theirs]))
        });
        let Some(stand_in) = stand_in else {
            kept.push(Kept { sides: portal, near: portal.map(|side| within_reach(moves, sides[side].cell)), weights });
            continue;
        };
        for (dropped, serving) in portal.into_iter().zip(stand_in) {
            let (side, serving) = (sides[dropped], &mut sides[serving]);
            side.stretch().for_each(|cell| serving.also.insert(cell - serving.cell));
            is_dropped[dropped] = true;
        }
    }
    let mut is_dropped = is_dropped.into_iter();
    sides.retain(|_| is_dropped.next() == Some(false));
}

/// The cells that a few moves within its sector lead to from one.
fn within_reach(moves: &PatchMoves, centre: IVec2) -> Nearby {
    let able = Nearby::with_moves(&moves.inner, centre);
    (0..NEARBY).fold(Nearby::CENTRE, |reached, _| reached.after_a_move(&able))
}
