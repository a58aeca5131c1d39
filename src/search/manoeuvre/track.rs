//! Tests arcs and straights by the rule of passage.

use std::cell::Cell;
use std::f32::consts::FRAC_PI_8;

use glam::Vec2;

use super::curves::Piece;
use super::leg::{Chassis, Pose, rotation};
use crate::map::{Node, Spot};
use crate::nav::{NavGrid, Slide, flag};
use crate::search::detour::Bystanders;

/// How far, in cells, an arc may bulge beyond the chords that stand for it. It is well within the leeway of a mover.
const BULGE: f32 = 0.0014;
/// With less than so many chords of an arc left, a whole one would leave a sliver.
const SLIVER: f32 = 1.25;
/// A slide is worth one fine expansion, and one more for each so many cells.
const CELLS_PER_WORK: f32 = 16.0;
/// Looking for standing units along a short slide is worth this many more.
const WORK_AMONG_UNITS: u32 = 1;

/// A part of an arc: its length, and the rotation that it makes.
#[derive(Clone, Copy)]
struct Chord {
    length: f32,
    turn: Vec2,
    half_turn: Vec2,
}

pub(super) struct Track<'a> {
    view: NavGrid<'a>,
    bystanders: Option<Bystanders<'a>>,
    radius: f32,
    /// One for anywhere, and a longer one for open ground.
    chords: [Chord; 2],
    work: Cell<u32>,
}

impl<'a> Track<'a> {
    pub fn new(view: NavGrid<'a>, bystanders: Option<Bystanders<'a>>, Chassis { radius, .. }: Chassis) -> Self {
        let short = (8.0 * radius * BULGE).sqrt();
        let chords = [short, 1.0].map(|length| {
            let length = length.min(radius * FRAC_PI_8);
            let half_turn = rotation(0.5 * length / radius);
            Chord { length, turn: half_turn.rotate(half_turn), half_turn }
        });
        let bystanders = bystanders.filter(|bystanders| !bystanders.discs.is_empty());
        Self { view, bystanders, radius, chords, work: Cell::new(0) }
    }

    pub fn work(&self) -> u32 {
        self.work.get()
    }

    #[inline]
    pub fn charge(&self, work: u32) {
        self.work.set(self.work.get().saturating_add(work));
    }

    /// A straight slide over the map, whose first `watched` cells no standing unit blocks.
    #[inline]
    pub fn slide(&self, from: Spot, to: Vec2, watched: f32) -> Option<Slide> {
        let length = from.at.distance(to);
        self.charge(1 + (length / CELLS_PER_WORK) as u32);
        let slide = self.view.passage(from, to)?;
        self.is_free(from, if length <= watched { to } else { from.at.lerp(to, watched / length) }).then_some(slide)
    }

    #[inline]
    fn is_free(&self, from: Spot, to: Vec2) -> bool {
        self.bystanders.is_none_or(|bystanders| {
            self.charge(WORK_AMONG_UNITS + from.at.distance(to) as u32 / 2);
            from.at == to || bystanders.brushed(from, to).is_some()
        })
    }

    /// Drives as much of a piece as is open. Gives the pose that it comes to, and the cells up to there. A straight is
    /// open as a whole or not at all.
    pub fn roll(&self, from: Pose, piece: &Piece) -> (Pose, f32) {
        let slide = |from: Spot, to: Vec2| self.slide(from, to, f32::INFINITY).map(|slide| slide.node);
        if piece.side == 0.0 {
            let end = |node| (Pose { spot: Spot { at: piece.to, node }, heading: piece.heading }, piece.length);
            return slide(from.spot, piece.to).map_or((from, 0.0), end);
        }
        self.along_arc(from, piece, |from, to, is_open| match is_open {
            true => self.is_free(from, to).then(|| self.view.map.ground_node(to.as_ivec2())),
            false => slide(from, to),
        })
    }

    /// Gives `visit` the end of each chord of an arc that is known to be open.
    pub fn chords(&self, from: Pose, arc: &Piece, mut visit: impl FnMut(Spot)) {
        self.along_arc(from, arc, |from, at, _| {
            let node = self.view.trace(from, at, |_, _, _, _| true)?.node;
            visit(Spot { at, node });
            Some(node)
        });
    }

    /// Goes from chord to chord while `pass` gives the node at its end. It is told whether the ground is open there.
    #[inline]
    fn along_arc(
        &self,
        from: Pose,
        arc: &Piece,
        mut pass: impl FnMut(Spot, Vec2, bool) -> Option<Node>,
    ) -> (Pose, f32) {
        let (arm, sense) = (arc.side * self.radius, Vec2::new(1.0, arc.side * arc.gear.sign()));
        let (mut pose, mut done) = (from, 0.0);
        while done < arc.length {
            let is_open = self.view.flags(pose.spot.node) & (flag::OPEN | flag::LAYERED) == flag::OPEN;
            let chord = self.chords[usize::from(is_open)];
            // A sliver of a chord would have no direction to speak of, so the last two share what is left.
            let (at, heading, after) = match arc.length - done {
                left if left <= chord.length => (arc.to, arc.heading, arc.length),
                left => {
                    let is_halved = left < SLIVER * chord.length;
                    let (length, turn) =
                        if is_halved { (0.5 * chord.length, chord.half_turn) } else { (chord.length, chord.turn) };
                    let heading = pose.heading.rotate(turn * sense);
                    (from.spot.at + (from.heading - heading).perp() * arm, heading, done + length)
                }
            };
            let Some(node) = pass(pose.spot, at, is_open) else { break };
            (pose, done) = (Pose { spot: Spot { at, node }, heading }, after);
        }
        (pose, done)
    }
}
