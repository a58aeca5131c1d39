//! Whether a line through the air is clear of solid cells, obstacles and higher ground.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::{Area, at_most, cell_of};
use crate::map::{Map, Obstacle, Shape};
use crate::search::kernel::{Passed, cells_along};

/// A line that comes this near, in cells, to the corner of a cell or to an obstacle meets it. No shot then slips
/// between two that touch, and rounding cannot make the way back differ.
const GRAZE: f32 = 1e-3;

/// A shot, by the x, y and height of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec3,
    pub to: Vec3,
    /// The obstacle that it is aimed at. It ends where it enters that.
    pub target: Option<Shape>,
    /// What is hidden from this team does not count.
    pub unseen_by: Option<u32>,
}

impl Ray {
    #[inline]
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, target: None, unseen_by: None }
    }

    pub fn is_clear(&self, map: &Map) -> bool {
        let (mut from, mut to) = (self.from, self.to);
        if let Some(target) = &self.target {
            let inside = target.length_inside(from.xy(), to.xy());
            if inside > 0.0 && target.covers(to.xy(), GRAZE) {
                // It stops just short, since the ground under a building may be solid.
                to = to.lerp(from, at_most((inside + 4.0 * GRAZE) / from.xy().distance(to.xy()), 1.0));
            }
        }
        if (to.x, to.y) < (from.x, from.y) {
            (from, to) = (to, from);
        }
        let is_on_map = |end: Vec3| map.bounds.contains(cell_of(end.xy()));
        is_on_map(from)
            && is_on_map(to)
            && self.passes_ground(map, from, to)
            && self.passes_decks(map, from.xy(), to.xy())
    }

    fn passes_ground(&self, map: &Map, from: Vec3, to: Vec3) -> bool {
        let (start, end, rise) = (from.xy(), to.xy(), to.z - from.z);
        let (has_obstacles, mut cleared) = (map.obstacles.slots().len() > 0, u32::MAX);
        let is_below = |cell: IVec2, height: f32| {
            let node = map.ground_node(cell);
            if map.node_exists(node) { map.node_height(node) <= height } else { map.is_low(node) }
        };
        let (graze, mut before) = (GRAZE / start.distance(end), [cell_of(start); 2]);
        let mut was_grazed = false;
        cells_along(start, end).all(|Passed { cell, enter, leave }| {
            let height = from.z + rise * if rise < 0.0 { leave } else { enter };
            // Through a corner, the cell on the line's other side counts too.
            let is_corner_clear = !was_grazed || is_below(before[0] + cell - before[1], from.z + rise * enter);
            (before, was_grazed) = ([before[1], cell], leave - enter < graze && cell != before[1]);
            let mut stops = |(slot, _): (u32, &Shape)| {
                std::mem::replace(&mut cleared, slot) != slot
                    && map.obstacles.in_slot(slot).is_some_and(|obstacle| self.is_stopped_by(obstacle, start, end))
            };
            is_corner_clear && is_below(cell, height) && !(has_obstacles && map.obstacles.at(cell).any(&mut stops))
        })
    }

    fn passes_decks(&self, map: &Map, start: Vec2, end: Vec2) -> bool {
        let area = Area::around(start, end, GRAZE);
        map.bridges.is_empty()
            || !map.bridges_in(area).filter(|bridge| bridge.intact).any(|bridge| {
                let on_deck = map.obstacles.near_on(map.layer_of(bridge.first_node), area.clipped(bridge.area));
                let mut obstacles = on_deck.filter_map(|(slot, _)| map.obstacles.in_slot(slot));
                obstacles.any(|obstacle| self.is_stopped_by(obstacle, start, end))
            })
    }

    #[inline]
    fn is_stopped_by(&self, obstacle: &Obstacle, start: Vec2, end: Vec2) -> bool {
        !obstacle.is_low()
            && obstacle.shape().blocks(start, end, GRAZE)
            && self.target.as_ref() != Some(obstacle.shape())
            && !self.unseen_by.is_some_and(|team| obstacle.is_hidden_from(team))
    }
}
