//! Finds the closest clear place to a point from the grid alone, so it never waits for the hierarchy.

use glam::IVec2;

use super::view::{NavGrid, flag};
use crate::geometry::{Area, cell_of};
use crate::map::{Node, Spot};
use crate::point::Point;

/// How many cells away a stand point may be, for a spot between obstacles to be of use.
const STAND_REACH: i32 = 8;
/// How far a spot may be pushed, on its own side of every wall, before other places are tried.
const PUSH_SLACK: f32 = 1.5;

impl NavGrid<'_> {
    /// The node of a stand point that a spot sees. It needs none of the map-wide tables.
    pub fn nearest_stand(self, spot: Spot) -> Option<Node> {
        let cells = Area::cell(spot.at.as_ivec2()).grown(2).cells().map(|cell| self.stand_point(cell));
        let seen = |at| self.leeway(spot, at).map(|slide| slide.node).filter(|&node| self.has(node, flag::STANDABLE));
        seen(self.stand_point(spot.at.as_ivec2())).or_else(|| {
            let visible = cells.filter_map(|at| Some((at.distance_squared(spot.at).to_bits(), seen(at)?)));
            visible.min().map(|(_, node)| node)
        })
    }

    /// The point itself if a path can begin there, or else the closest place where one can. `None`
    /// if the class has no place on the map.
    pub fn closest_clear(self, point: Point) -> Option<Spot> {
        let pushed = self.locate(point.at, point.height).and_then(|spot| self.pushed_clear(spot));
        let beside = pushed.filter(|&spot| self.sees_stand_point(spot));
        // A wide disc can be pushed a long way round, past closer places.
        beside.filter(|spot| spot.at.distance_squared(point.at) <= PUSH_SLACK * PUSH_SLACK).or_else(|| {
            beside.into_iter().chain(self.closest_stand_point(point)).min_by_key(|&spot| self.miss(point, spot))
        })
    }

    /// Orders places by their distance from a point on the ground plane, then by height.
    pub fn miss(self, point: Point, spot: Spot) -> (u64, i64) {
        let height = self.map.node_height(spot.node);
        let off = point.height.map_or(-height, |wanted| (height - wanted).abs());
        (spot.at.as_dvec2().distance_squared(point.at.as_dvec2()).to_bits(), (off * 1024.0) as i64)
    }

    fn sees_stand_point(self, spot: Spot) -> bool {
        let home = cell_of(spot.at + (0.5 - self.grid.inset));
        let is_seen =
            |cell| self.passage(spot, self.stand_point(cell)).is_some_and(|slide| self.is_standable(slide.node));
        (0..=STAND_REACH).any(|distance| ring(home, distance, self.map.bounds).any(is_seen))
    }

    fn closest_stand_point(self, point: Point) -> Option<Spot> {
        let bounds = self.map.bounds;
        let home = cell_of(point.at).clamp(bounds.min, bounds.max - 1);
        let target = point.at.as_dvec2();
        let off_map = (target.clamp(bounds.min.as_dvec2(), bounds.max.as_dvec2()) - target).abs();
        let mut best: Option<((u64, i64), Spot)> = None;
        for distance in 0..bounds.size().max_element() {
            // A ring's stand points lie at least this much farther off than the map, on one axis.
            let further = f64::from((distance - 1).max(0));
            let least = off_map.length_squared() + further * (further + 2.0 * off_map.min_element());
            if best.is_some_and(|((square, _), _)| f64::from_bits(square) < least) {
                break;
            }
            for cell in ring(home, distance, bounds) {
                for node in self.map.stack_at(cell).filter(|&node| self.is_standable(node)) {
                    let spot = Spot { at: self.stand_point(cell), node };
                    let miss = self.miss(point, spot);
                    best = best.filter(|(least, _)| *least <= miss).or(Some((miss, spot)));
                }
            }
        }
        best.map(|(_, spot)| spot)
    }
}

/// The cells within `bounds` that lie `distance` from `home` on their farther axis.
fn ring(home: IVec2, distance: i32, bounds: Area) -> impl Iterator<Item = IVec2> {
    let Area { min, max } = Area::cell(home).grown(distance);
    let row = |y: i32| Area { min: IVec2::new(min.x, y), max: IVec2::new(max.x, y + 1) };
    let column = |x: i32| Area { min: IVec2::new(x, min.y + 1), max: IVec2::new(x + 1, max.y - 1) };
    let sides = [row(min.y), column(min.x), column(max.x - 1), row(max.y - 1)];
    sides.into_iter().take(if distance == 0 { 1 } else { 4 }).flat_map(move |side| side.clipped(bounds).cells())
}
