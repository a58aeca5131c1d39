//! Finds where a path is narrowest.

use glam::Vec2;

use crate::geometry::DIRECTIONS;
use crate::map::{Node, Spot};
use crate::nav::{Corner, NavHierarchy};
use crate::search::Bystanders;

/// The cosine of the least angle, a little under 45°, at which a line counts as crossing the path.
const ACROSS: f32 = 0.72;
/// So many steps along a line take as long as one fine expansion.
const STEPS_PER_WORK: u32 = 8;

/// A straight line across a path, from one side of the free ground to the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Narrow {
    pub middle: Spot,
    /// From the middle to one side.
    pub half_width: Vec2,
}

pub(super) struct Gauge<'a> {
    pub hierarchy: NavHierarchy<'a>,
    /// Blocking units narrow a passage as walls do.
    pub bystanders: Bystanders<'a>,
    /// The width that a passage must be under. It falls as narrower ones are found.
    pub width: f32,
    pub steps: u32,
    /// It makes do with the part of a path that it has seen by then.
    pub work_limit: u32,
}

impl Gauge<'_> {
    /// The first of the narrowest places of a path that are more than `margin` from both its ends.
    pub fn narrowest(&mut self, path: &[Corner], margin: f32) -> Option<Narrow> {
        let (view, ends) = (self.hierarchy.view, [path.first()?.at, path.last()?.at]);
        let (mut narrowest, mut wide) = (None, self.steps_across());
        for leg in path.windows(2).filter(|leg| leg[1].link().is_none()) {
            let heading = (leg[1].at - leg[0].at).normalize_or_zero();
            let is_manned = self.bystanders.discs.any_near(leg[0].at, leg[1].at, self.width, |_| true);
            view.trace(leg[0].spot(), leg[1].at, |node, cell, _, _| {
                let stand = Spot { at: view.stand_point(cell), node };
                if view.is_standable(node) && ends.iter().all(|end| end.distance(stand.at) > margin) {
                    let crosses = |&line: &usize| DIRECTIONS[line].as_vec2().normalize().dot(heading).abs() < ACROSS;
                    for line in (0..4).filter(crosses) {
                        if !is_manned && self.has_room(node, line, wide[line % 2]) {
                            self.steps += wide[line % 2];
                        } else if let Some(narrow) = self.measure(stand, line, is_manned) {
                            (narrowest, wide) = (Some(narrow), self.steps_across());
                        }
                    }
                }
                self.work() < self.work_limit
            });
        }
        narrowest
    }

    pub fn work(&self) -> u32 {
        self.steps / STEPS_PER_WORK
    }

    /// The straight and the diagonal steps that make a line too wide to count.
    fn steps_across(&self) -> [u32; 2] {
        let own = (2.0 * self.hierarchy.view.grid.traits.radius).ceil();
        [0, 1].map(|line| {
            let widths = std::iter::successors(Some(own), |width| Some(width + DIRECTIONS[line].as_vec2().length()));
            widths.take_while(|&width| width < self.width).count() as u32
        })
    }

    /// Whether the bare map has so many steps along a line through a node. Nearly all have, and this is quick to tell.
    fn has_room(&self, node: Node, line: usize, steps: u32) -> bool {
        let left = steps - self.hierarchy.view.moves_in_a_row(node, line, steps);
        self.hierarchy.view.moves_in_a_row(node, line ^ 4, left) == left
    }

    /// The line through a stand point in a direction and its opposite, if it is the narrowest so far.
    fn measure(&mut self, stand: Spot, line: usize, is_manned: bool) -> Option<Narrow> {
        let view = self.hierarchy.view;
        let (stride, mut width) = (DIRECTIONS[line].as_vec2(), (2.0 * view.grid.traits.radius).ceil());
        let (mut sides, mut moves) = ([stand; 2], 0);
        for (side, direction) in sides.iter_mut().zip([line, line ^ 4]) {
            while width < self.width && view.moves(side.node) >> direction & 1 == 1 {
                self.steps += 1;
                let next =
                    Spot { at: side.at + DIRECTIONS[direction].as_vec2(), node: view.step(side.node, direction) };
                if is_manned && self.bystanders.cover(next) {
                    break;
                }
                (*side, width, moves) = (next, width + stride.length(), moves + 1);
            }
        }
        if width >= self.width {
            return None;
        }
        let at = sides[0].at.midpoint(sides[1].at);
        let node = view.passage(stand, at)?.node;
        // In a straight lane no diagonal move is legal, and such a line would lie askew.
        let is_cut = line.is_multiple_of(2) || moves > 0;
        is_cut.then(|| {
            self.width = width;
            Narrow { middle: Spot { at, node }, half_width: stride.normalize() * (width * 0.5) }
        })
    }
}
