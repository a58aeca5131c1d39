//! Where paths enter a zone.

use glam::{IVec2, Vec2};

use super::locate::End;
use super::zone::Zone;
use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{FRAME_SHIFT, Spot};
use crate::nav::{Corner, NavGrid, NavHierarchy, Sector, extend_to};

/// More than the longest move, so every way into a zone passes a node this near to its edge.
const RIM: f32 = 1.5;
/// The shortest stride, in cells, at which a leg is tested for entering a zone.
const STRIDE: f32 = 0.25;
/// A place with a clear shot is looked for within so many cells of its mark, and beyond that only along the path.
const FARTHEST_VANTAGE: f32 = 64.0;
/// Halvings of such a stride. They leave a path's end within 0.002 cells of the edge.
const HALVINGS: u32 = 7;

/// Lists the places just inside a zone, in an area and on the surfaces that `reaches` accepts.
///
/// They are stand points where a move leads in. A zone can be thinner than a cell, so elsewhere
/// they lie off the grid, a short step from a stand point outside.
pub(crate) fn rim(
    hierarchy: NavHierarchy,
    zone: &Zone,
    area: Area,
    mut reaches: impl FnMut(u32) -> bool,
    ends: &mut Vec<End>,
) {
    if zone.needs_sight() {
        shadow_edges(hierarchy, &zone.limited(FARTHEST_VANTAGE), area, &mut reaches, ends);
    }
    let (view, area) = (hierarchy.view, zone.edge_bounds(RIM + 1.0).clipped(area));
    for frame in area.blocks(FRAME_SHIFT).cells() {
        let cells = Area::of_block(frame, FRAME_SHIFT).clipped(area);
        let (middle, half_diagonal) = bounding_circle(cells);
        if zone.excess(middle).abs() > half_diagonal + RIM {
            continue;
        }
        for (number, patch, sector) in hierarchy.sectors_in(frame) {
            if !reaches(hierarchy.graph.surface(number)) {
                continue;
            }
            skim(sector, cells, |cell| {
                let excess = zone.excess(view.stand_point(cell));
                if excess.abs() <= RIM {
                    let stand = hierarchy.stand_end(number, patch, cell);
                    if excess <= 0.0 {
                        ends.extend(zone.holds(view, stand.spot).then_some(stand));
                    } else if !has_move_inward(view, zone, stand.spot, excess) {
                        ends.extend(zone.step_in(view, stand.spot).map(|end| End { spot: end.spot(), ..stand }));
                    }
                }
                excess.abs() - RIM
            });
        }
    }
}

impl Zone {
    /// The work of testing the shots from all over it, in fine expansions.
    pub(crate) fn sight_work(&self) -> u32 {
        /// A shot is worth one, and one more for each so many cells.
        const CELLS_PER_WORK: f32 = 8.0;
        if !self.needs_sight() {
            return 0;
        }
        let near = self.limited(FARTHEST_VANTAGE);
        (near.edge_bounds(0.0).count() as f32 * (1.0 + near.reach() / CELLS_PER_WORK)) as u32
    }
}

/// Lists the stand points with a clear shot that have a neighbour without one.
fn shadow_edges(
    hierarchy: NavHierarchy,
    zone: &Zone,
    area: Area,
    mut reaches: impl FnMut(u32) -> bool,
    ends: &mut Vec<End>,
) {
    let (view, area) = (hierarchy.view, zone.edge_bounds(1.0).clipped(area));
    for frame in area.blocks(FRAME_SHIFT).cells() {
        let (cells, origin) = (Area::of_block(frame, FRAME_SHIFT).clipped(area), frame << FRAME_SHIFT);
        for (number, patch, sector) in hierarchy.sectors_in(frame) {
            if !reaches(hierarchy.graph.surface(number)) {
                continue;
            }
            // With an empty row before and after.
            let mut lit = [0_u32; (1 << FRAME_SHIFT) + 2];
            skim(sector, cells, |cell| {
                let (spot, local) = (hierarchy.stand_end(number, patch, cell).spot, cell - origin);
                lit[local.y as usize + 1] |= u32::from(zone.holds(view, spot)) << local.x;
                zone.excess(spot.at)
            });
            for (y, rows) in (0..).zip(lit.windows(3)) {
                let column = rows[0] & rows[1] & rows[2];
                let edge = bits(rows[1] & !(column & column << 1 & column >> 1));
                ends.extend(edge.map(|x| hierarchy.stand_end(number, patch, origin + IVec2::new(x as i32, y))));
            }
        }
    }
}

/// The middle of some cells, and how far from it they reach.
pub(crate) fn bounding_circle(cells: Area) -> (Vec2, f32) {
    ((cells.min + cells.max).as_vec2() * 0.5, cells.size().as_vec2().length() * 0.5)
}

/// Visits a sector's cells within an area of its frame. `visit` gives the number of cells to the
/// east that can be left out.
#[inline]
pub(crate) fn skim(sector: &Sector, cells: Area, mut visit: impl FnMut(IVec2) -> f32) {
    let origin = cells.min >> FRAME_SHIFT << FRAME_SHIFT;
    let columns = u32::MAX << (cells.min.x - origin.x) & u32::MAX >> (origin.x + 32 - cells.max.x);
    for y in cells.min.y..cells.max.y {
        let mut row = sector.rows[(y - origin.y) as usize] & columns;
        while row != 0 {
            let x = row.trailing_zeros();
            let skipped = visit(IVec2::new(origin.x + x as i32, y)) as u32;
            row &= u32::MAX.unbounded_shl(skipped.saturating_add(x + 1));
        }
    }
}

/// Whether a move from a stand point leads into the zone, or well toward it.
fn has_move_inward(view: NavGrid, zone: &Zone, stand: Spot, excess: f32) -> bool {
    /// The sine of half the angle between two directions.
    const HALF_OCTANT: f32 = 0.383;
    let inward = zone.inward(stand.at);
    let step =
        IVec2::from(inward.to_array().map(|part| i32::from(part > HALF_OCTANT) - i32::from(part < -HALF_OCTANT)));
    DIRECTIONS.iter().position(|&direction| direction == step).is_some_and(|direction| {
        let next = Spot { at: stand.at + step.as_vec2(), node: view.step(stand.node, direction) };
        let left = zone.excess(next.at);
        view.moves(stand.node) >> direction & 1 == 1
            && if left > 0.0 { left < excess - 0.5 } else { zone.holds(view, next) }
    })
}

/// Cuts a path where it first enters a zone.
pub(crate) fn trim(view: NavGrid, path: &mut Vec<Corner>, zone: &Zone) {
    for index in 1..path.len() {
        let (from, to) = (path[index - 1].spot(), path[index]);
        if zone.holds(view, from) {
            return path.truncate(index);
        }
        if to.link().is_none()
            && let Some(entry) = entry(view, zone, from, to.at)
        {
            path.truncate(index);
            return extend_to(view, path, entry);
        }
    }
}

/// Where a leg enters a zone, if it does so before its end.
fn entry(view: NavGrid, zone: &Zone, from: Spot, to: Vec2) -> Option<Spot> {
    let (along, length) = (to - from.at).normalize_and_length();
    let short_by = |done: f32| zone.excess(from.at + along * done) + zone.margin();
    let inside_at = |done: f32| {
        let at = from.at + along * done;
        let spot = Spot { at, node: view.trace(from, at, |_, _, _, _| true)?.node };
        zone.holds(view, spot).then_some(spot)
    };
    let (mut done, mut gap) = (0.0, short_by(0.0));
    while done + gap.max(0.0) < length {
        let mut outside = done + gap.max(0.0);
        done = (done + gap.max(STRIDE)).min(length);
        gap = short_by(done);
        if gap <= 0.0 {
            let mut inside = done;
            for _ in 0..HALVINGS {
                let middle = outside.midpoint(inside);
                *(if short_by(middle) > 0.0 { &mut outside } else { &mut inside }) = middle;
            }
            if let Some(spot) = inside_at(inside).or_else(|| inside_at(done)) {
                return Some(spot);
            }
        }
    }
    None
}

/// Turns a path's last leg straight toward the zone, if that is cheaper. `toll` prices a leg beyond its time.
pub(crate) fn straighten(view: NavGrid, path: &mut [Corner], zone: &Zone, toll: impl Fn(Spot, Vec2) -> f32) {
    if let [.., before, last] = path
        && last.link().is_none()
        && let Some(end) = zone.step_in(view, before.spot())
        && end.cost + toll(before.spot(), end.at) < last.cost + toll(before.spot(), last.at)
    {
        *last = end;
    }
}
