//! Floods outward from a spot, and takes free places for units of one size.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{Node, Spot};
use crate::nav::flag;
use crate::search::{Bystanders, CELL, Disc, Discs, End, Fine, Frontier, Limits, Pace, Rules};

/// In cells. Leaving the level or the range, or passing blocking units, comes after everything else.
const LAST_RESORT: f32 = 4096.0;
/// Cells of walking that one unit of height is worth.
const CLIMB_TOLL: f32 = 3.0;
/// Cells of walking that one cell farther into range is worth, which spreads a group along the rim.
const DEPTH_TOLL: f32 = 2.5;
/// How far inside the range a place lies, so that a nudge does not push its unit out.
const RANGE_MARGIN: f32 = 0.25;
/// The distance between places, as a share of a unit's diameter.
const SPACING: f32 = 1.1;

pub(crate) struct PlaceSearch<'a> {
    /// Their places are occupied.
    pub bystanders: Bystanders<'a>,
    /// Places given out so far, to which this search adds.
    pub taken: &'a mut Discs,
    pub places: &'a mut Vec<Spot>,
    pub wanted: usize,
    /// A centre and a distance that places should be within.
    pub range: Option<(Vec2, f32)>,
}

/// A search for places that has run out of work.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PausedSearch {
    pub places: Vec<Spot>,
    pub frontier: Frontier,
    /// Whether it still keeps to the level of its centre, and [`Flood::leaks`].
    pub keeps_level: bool,
    pub leaks: u32,
}

struct Flood<'a, 'b> {
    search: &'a mut PlaceSearch<'b>,
    /// The height to keep to while there is room.
    level: Option<f32>,
    /// Nodes on that level from which a move leaves it.
    leaks: u32,
    tolls: [u64; 8],
}

impl PlaceSearch<'_> {
    /// Fills `places`, nearest first, with fewer than wanted only if the surface is full.
    pub fn run(&mut self, fine: &mut Fine, centre: &End) {
        self.run_until(u32::MAX, fine, centre, None);
    }

    /// The same, from where it has paused, and pausing when the work of `fine` comes to `work_end`.
    pub fn run_until(
        &mut self,
        work_end: u32,
        fine: &mut Fine,
        centre: &End,
        mut paused: Option<PausedSearch>,
    ) -> Option<PausedSearch> {
        let (view, before) = (self.bystanders.view, self.taken.len());
        // A wall top keeps a group on its level. A hillside's contour, which is open all along its
        // length, would string it out.
        let most_leaks = 4 + 2 * self.wanted.isqrt() as u32;
        let mut keeps_level = paused.as_ref().map_or(self.range.is_none(), |paused| paused.keeps_level);
        loop {
            self.places.clear();
            self.taken.truncate(before);
            let leaks = paused.as_ref().map_or(0, |paused| paused.leaks);
            if let Some(paused) = paused.take() {
                self.take_again(paused.places);
                fine.reset_to(view, &paused.frontier);
            } else {
                if self.range.is_none() {
                    self.offer(centre.spot);
                }
                // In the open the places lie round the very target, and not round the stand point next to it.
                let reach = i32::from(self.range.is_none() && view.has(centre.via, flag::OPEN));
                fine.reset(view);
                for step in (Area { min: IVec2::splat(-reach), max: IVec2::splat(reach + 1) }).cells() {
                    let node = centre.via.wrapping_add_signed(step.y * view.map.stride() + step.x);
                    if step == IVec2::ZERO || view.is_standable(node) && view.is_level(centre.via, node) {
                        fine.seed(node, view.stand_point(centre.cell + step).distance(centre.spot.at));
                    }
                }
            }
            let level = keeps_level.then(|| view.map.node_height(centre.spot.node));
            let mut flood = Flood { search: self, level, leaks, tolls: [0; 8] };
            let limits = Limits { expansions: work_end.saturating_sub(fine.work), ..Limits::NONE };
            let is_full = fine.run(view, Pace::Even(1.0), limits, &mut flood).is_some();
            let leaks = flood.leaks;
            if keeps_level && leaks > most_leaks {
                keeps_level = false;
            } else if is_full || fine.work < work_end {
                return None;
            } else {
                let places = std::mem::take(self.places);
                return Some(PausedSearch { places, frontier: fine.frontier(view), keeps_level, leaks });
            }
        }
    }

    /// Takes the places that it found in earlier ticks, but for those that other groups have by now.
    fn take_again(&mut self, mut places: Vec<Spot>) {
        let Bystanders { view, body_height, .. } = self.bystanders;
        places
            .retain(|&spot| view.holds(spot) && !self.taken.overlap(view, spot, view.grid.traits.radius, body_height));
        places.truncate(self.wanted);
        places.iter().for_each(|&spot| self.taken.add(Disc::new(view, spot, body_height, None)));
        *self.places = places;
    }

    /// Takes a clear spot if it is free.
    pub fn offer(&mut self, spot: Spot) {
        let Bystanders { view, discs, body_height, .. } = self.bystanders;
        let is_free = |discs: &Discs| !discs.overlap(view, spot, view.grid.traits.radius, body_height);
        if self.places.len() < self.wanted && is_free(self.taken) && is_free(discs) {
            self.taken.add(Disc::new(view, spot, body_height, None));
            self.places.push(spot);
        }
    }

    /// Offers a node's stand point, or for a small class the points of a finer lattice round it.
    pub fn offer_node(&mut self, stand: Spot, admit: impl Fn(Vec2) -> bool) {
        let view = self.bystanders.view;
        let side = ((0.5 / (view.grid.traits.radius * SPACING)) as i32).clamp(1, 8);
        let mut crowded = false;
        for part in (Area { min: IVec2::ZERO, max: IVec2::splat(side) }).cells() {
            let at = stand.at + ((part.as_vec2() + 0.5) / side as f32 - 0.5);
            let is_clear = side == 1 || view.has(stand.node, flag::OPEN) || view.passage(stand, at).is_some();
            crowded |= !is_clear;
            if is_clear && admit(at) {
                self.offer(Spot { at, node: stand.node });
            }
        }
        if crowded && admit(stand.at) {
            self.offer(stand);
        }
    }

    /// How far inside the range a point lies.
    fn depth(&self, at: Vec2) -> f32 {
        self.range.map_or(0.0, |(centre, range)| range - RANGE_MARGIN.min(range * 0.5) - at.distance(centre))
    }
}

impl Rules for Flood<'_, '_> {
    fn estimate(&self, _cell: IVec2) -> u64 {
        0
    }

    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64> {
        let at = self.search.bystanders.view.stand_point(cell);
        let range = self.search.range.filter(|_| self.search.depth(at) >= 0.0);
        self.search
            .offer_node(Spot { at, node }, |at| range.is_none_or(|(centre, range)| at.distance(centre) < range - 0.1));
        (self.search.places.len() >= self.search.wanted).then_some(0)
    }

    fn allow(&mut self, node: Node, cell: IVec2, moves: u8) -> u8 {
        let (search, view) = (&*self.search, self.search.bystanders.view);
        let stand = Spot { at: view.stand_point(cell), node };
        let blocked = Some(search.bystanders.hindered(stand, moves).blocked);
        let blocked = blocked.filter(|&blocked| blocked == 0 || !search.bystanders.cover(stand)).unwrap_or(0);
        if search.range.is_none() && !view.has(node, flag::SLOPED | flag::LAYERED) {
            self.tolls =
                std::array::from_fn(|direction| u64::from(blocked >> direction & 1) * (LAST_RESORT * CELL) as u64);
            return moves;
        }
        let (height, depth) = (view.map.node_height(node), search.depth(stand.at));
        let on_level =
            |height: f32| self.level.is_some_and(|level| (height - level).abs() <= view.grid.traits.max_step * 0.25);
        let mut leaks = false;
        for direction in bits(moves) {
            let next_height = view.map.node_height(view.step(node, direction));
            let next_depth = search.depth(stand.at + DIRECTIONS[direction].as_vec2());
            let leaves_level = on_level(height) && !on_level(next_height);
            let is_last = leaves_level || blocked >> direction & 1 == 1 || depth >= 0.0 && next_depth < 0.0;
            let toll = ((next_height - height).abs() * CLIMB_TOLL).min(LAST_RESORT)
                + (next_depth.abs() - depth.abs()).max(0.0) * DEPTH_TOLL
                + if is_last { LAST_RESORT } else { 0.0 };
            self.tolls[direction] = (toll * CELL) as u64;
            leaks |= leaves_level;
        }
        self.leaks = self.leaks.saturating_add(leaks.into());
        moves
    }

    fn toll(&self, direction: usize, _next: Node) -> u64 {
        self.tolls[direction]
    }
}
