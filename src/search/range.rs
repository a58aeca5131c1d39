//! Paths that stop as soon as their target is in range.

use glam::{IVec2, Vec2};

use super::locate::End;
use crate::geometry::{Area, bits};
use crate::map::{FRAME_SHIFT, Spot};
use crate::nav::{Corner, NavGrid, NavHierarchy, extend_to};

/// More than the longest move, so every way into range passes a node of the rim.
const RIM: f32 = 1.5;

/// Lists the stand points of a surface that lie just inside a circle.
pub(super) fn rim(hierarchy: NavHierarchy, surface: u32, centre: Vec2, range: f32, ends: &mut Vec<End>) {
    let area = Area::around(centre, centre, range + 1.0).clipped(hierarchy.graph.surfaces[surface as usize]);
    for frame in area.blocks(FRAME_SHIFT).cells() {
        let (cells, origin) = (Area::of_block(frame, FRAME_SHIFT).clipped(area), frame << FRAME_SHIFT);
        let (low, high) = (cells.min.as_vec2() - centre, cells.max.as_vec2() - centre);
        if Vec2::ZERO.clamp(low, high).length() > range || low.abs().max(high.abs()).length() < range - RIM {
            continue;
        }
        let columns = u32::MAX << (cells.min.x - origin.x) & u32::MAX >> (origin.x + 32 - cells.max.x);
        for (number, patch, sector) in
            hierarchy.sectors_in(frame).filter(|found| hierarchy.graph.surface(found.0) == surface)
        {
            for y in cells.min.y..cells.max.y {
                let row =
                    bits(sector.rows[(y - origin.y) as usize] & columns).map(|x| IVec2::new(origin.x + x as i32, y));
                let on_rim =
                    |cell: &IVec2| (range - RIM..=range).contains(&hierarchy.view.stand_point(*cell).distance(centre));
                ends.extend(row.filter(on_rim).map(|cell| hierarchy.stand_end(number, patch, cell)));
            }
        }
    }
}

/// A little less than `range`, so that rounding leaves the end of a path inside it.
fn safely(range: f32) -> f32 {
    (range - 1e-3 - range * 1e-6).max(0.0)
}

/// The straight way from a spot into range, if it is open.
pub(super) fn straight_in(view: NavGrid, from: Spot, centre: Vec2, range: f32) -> Option<Corner> {
    let at = centre + (from.at - centre).normalize_or_zero() * safely(range);
    view.passage(from, at).map(|slide| Corner { at, node: slide.node, cost: slide.cost })
}

/// Cuts a path where it first comes into range, and says whether it does.
pub(super) fn trim(view: NavGrid, path: &mut Vec<Corner>, centre: Vec2, range: f32) -> bool {
    for index in 1..path.len() {
        let (from, to) = (path[index - 1].spot(), path[index].at);
        if from.at.distance(centre) <= range {
            path.truncate(index);
            break;
        }
        let (along, length) = (to - from.at).normalize_and_length();
        let (ahead, aside) = (along.dot(centre - from.at), along.perp_dot(centre - from.at));
        let entry = ahead - (safely(range) * safely(range) - aside * aside).sqrt();
        let at = from.at + along * entry;
        if (0.0..length).contains(&entry)
            && let Some(slide) = view.trace(from, at, |_, _, _, _| true)
        {
            path.truncate(index);
            extend_to(view, path, Spot { at, node: slide.node });
            break;
        }
    }
    path.last().is_some_and(|end| end.at.distance(centre) <= range)
}

/// Turns a path's last leg straight toward the centre, if that is cheaper.
pub(super) fn straighten(view: NavGrid, path: &mut [Corner], centre: Vec2, range: f32) {
    if let [.., before, last] = path
        && let Some(end) = straight_in(view, before.spot(), centre, range).filter(|end| end.cost < last.cost)
    {
        *last = end;
    }
}
