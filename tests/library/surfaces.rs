//! Where a class fits and what it can reach, against a flood fill.

use std::collections::HashMap;

use warpath::{DebugNode, Planner};

use crate::common::{for_classes, mobile_nodes, point};
use crate::support::reference::{MAY_PASS, MUST_PASS, Reference};
use crate::support::seeds::pick;

/// The planner's nodes, by the reference's numbers.
fn listed_nodes(planner: &Planner, reference: &Reference) -> Vec<Option<DebugNode>> {
    let mut nodes = vec![None; reference.nodes.len()];
    for node in planner.debug_nodes(reference.id).unwrap() {
        let mut stack = reference.stack(node.cell.map(|value| value as i32).into());
        let number = stack.find(|&number| reference.nodes[number].bridge == node.bridge);
        let number = number.unwrap_or_else(|| panic!("{node:?} is not usable"));
        assert!(nodes[number].replace(node).is_none(), "{node:?} is listed twice");
    }
    nodes
}

#[test]
fn nodes_are_listed_exactly_where_the_disc_fits() {
    for_classes(30, |_, planner, reference| {
        let nodes = listed_nodes(planner, reference);
        for (number, node) in nodes.iter().enumerate() {
            let stand = reference.stand(number);
            let depth = reference.depth_at(number, &stand);
            let Some(node) = node else {
                assert!(depth > MUST_PASS, "{:?} fits at {stand:?}", reference.class);
                continue;
            };
            assert!(depth <= MAY_PASS, "{node:?} is {depth} deep in a wall");
            assert_eq!(node.position[..2], stand[..2]);
            assert!((node.position[2] - stand[2]).abs() <= reference.class.max_step() + 1e-3, "{node:?} floats");
        }
    });
}

#[test]
fn surfaces_agree_with_a_flood_fill() {
    for_classes(30, |_, planner, reference| {
        let nodes = listed_nodes(planner, reference);
        let mut first_of_surface = HashMap::new();
        for (number, node) in nodes.iter().enumerate().filter_map(|(number, node)| Some((number, (*node)?))) {
            for slide in reference.moves(number, MUST_PASS) {
                let beyond = nodes[slide.node].map(|next| next.surface);
                assert_eq!(beyond, Some(node.surface), "from {node:?} to {:?}", reference.stand(slide.node));
            }
            let reached = first_of_surface.entry(node.surface).or_insert_with(|| reference.flood(number, MAY_PASS));
            assert!(reached[number].is_finite(), "{node:?} is cut off from its surface");
        }
    });
}

#[test]
fn stand_points_are_reachable_exactly_within_a_surface() {
    for_classes(30, |rng, planner, reference| {
        let nodes = listed_nodes(planner, reference);
        let numbers = mobile_nodes(reference);
        for _ in 0..numbers.len().min(200) {
            let ends = [pick(rng, &numbers), pick(rng, &numbers)];
            let [from, to] = ends.map(|end| point(reference.stand(end)));
            let [here, there] = ends.map(|end| nodes[end].unwrap().surface);
            assert_eq!(planner.reachable(reference.id, from, to), Ok(here == there), "{from:?} to {to:?}");
        }
    });
}

#[test]
fn a_sector_keeps_to_one_frame_layer_and_surface() {
    for_classes(15, |_, planner, reference| {
        let nodes = listed_nodes(planner, reference);
        let mut sectors = HashMap::new();
        for node in nodes.iter().flatten() {
            let place = (node.cell.map(|value| value / 32), node.bridge, node.surface);
            assert_eq!(*sectors.entry(node.sector).or_insert(place), place, "{node:?}");
        }
    });
}

#[test]
fn portals_are_moves_between_the_sectors_that_they_name() {
    for_classes(15, |_, planner, reference| {
        let nodes = listed_nodes(planner, reference);
        for portal in planner.debug_portals(reference.id).unwrap() {
            let [from, to] = [0, 1].map(|side| {
                let mut stack = reference.stack([0, 1].map(|axis| portal.ends[side][axis] as i32).into());
                let number =
                    stack.find(|&number| nodes[number].is_some_and(|node| node.sector == portal.sectors[side]));
                number.unwrap_or_else(|| panic!("{portal:?} has an end outside its sector"))
            });
            assert_ne!(portal.sectors[0], portal.sectors[1]);
            assert!(reference.moves(from, MAY_PASS).any(|slide| slide.node == to), "{portal:?} is no move");
        }
    });
}
