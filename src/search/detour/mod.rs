//! Leads a path round standing units, one stretch at a time.

mod pocket;
mod standing;
mod strike;

use glam::IVec2;

pub(crate) use standing::{Bystanders, Disc, Discs};
pub(crate) use strike::Strikes;

use super::ends::Zone;
use super::kernel::{CELL, Corridor, Limits, Ruler, Rules};
use super::{Hindrance, Searcher, WORK_PER_CORNER};
use crate::geometry::{Area, DIRECTIONS, bits};
use crate::map::{Node, Spot};
use crate::nav::{Corner, NavHierarchy, Smoother, extend_to, flag};
use standing::FRIEND_TOLL;

/// The spacing of the points at which a detour may leave and rejoin the path.
const SAMPLE: f32 = 2.0;
/// The free pieces on each side of a stretch.
const MARGIN: usize = 2;
/// Fewer idle friends than this in one stretch just step aside.
const CLUSTER: u32 = 4;
/// Idle friends farther along than this many pieces will likely have left.
const FRIEND_HORIZON: usize = 32;
/// The most that is spent on one stretch before its passage counts as plugged.
const LOCAL_EXPANSIONS: u32 = 1500;
/// The same for idle friends, who can be asked to step aside instead.
const FRIEND_EXPANSIONS: u32 = LOCAL_EXPANSIONS / 4;
/// How far, in cells, a search may begin or end from a stand point.
pub(super) const STEP_REACH: f32 = 2.5;
/// Detours need not be the shortest, and smoothing mends most of the difference.
const GREED: f32 = 1.1;

/// A point of the path, and what lies between it and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub spot: Spot,
    is_corner: bool,
    /// Idle friends, or `None` for a blocking unit.
    brushed: Option<u32>,
}

/// A fine search among standing units.
pub(super) struct Detour<'a> {
    hierarchy: NavHierarchy<'a>,
    bystanders: Bystanders<'a>,
    to: Spot,
    /// Stands in for `to`, if any place in range will do.
    range: Option<Zone>,
    ruler: Ruler,
    /// The sectors that it must stay in, if any.
    pub corridor: Option<&'a mut Corridor>,
    brushing: u8,
    /// The expanded node that is nearest to `to`, with its distance.
    pub closest: Option<(f32, Node)>,
}

impl<'a> Detour<'a> {
    pub fn new(
        hierarchy: NavHierarchy<'a>,
        bystanders: Bystanders<'a>,
        from: Spot,
        to: Spot,
        range: Option<Zone>,
    ) -> Self {
        let ruler = Ruler::new(hierarchy.fastest_in(Area::around(from.at, to.at, 4.0)) * GREED);
        Self { hierarchy, bystanders, to, range, ruler, corridor: None, brushing: 0, closest: None }
    }

    /// The end of a path that comes to a stand point in a zone, or a free step from it.
    fn step_in(&self, zone: &Zone, stand: Spot) -> Option<Corner> {
        let view = self.hierarchy.view;
        match zone.excess(stand.at) {
            ..=0.0 => zone.holds(view, stand).then_some(Corner::new(stand, 0.0)),
            ..1.5 => zone.step_in(view, stand).filter(|end| self.bystanders.brushed(stand, end.at).is_some()),
            _ => None,
        }
    }
}

impl Rules for Detour<'_> {
    #[inline]
    fn estimate(&self, cell: IVec2) -> u64 {
        match &self.range {
            Some(zone) => self.ruler.straight(zone.excess(self.hierarchy.view.stand_point(cell))),
            None => self.ruler.octile(cell, self.hierarchy.stand_cell(self.to.at)),
        }
    }

    #[inline]
    fn finish(&mut self, node: Node, cell: IVec2) -> Option<u64> {
        let stand = Spot { at: self.hierarchy.view.stand_point(cell), node };
        let distance = stand.at.distance(self.to.at);
        self.closest = self.closest.filter(|closest| closest.0 <= distance).or(Some((distance, node)));
        if let Some(range) = self.range {
            return self.step_in(&range, stand).map(|end| (end.cost * CELL) as u64);
        }
        let slide = (distance < STEP_REACH).then(|| self.bystanders.passage(stand, self.to.at))??;
        (slide.node == self.to.node).then_some((slide.cost * CELL) as u64)
    }

    #[inline]
    fn allow(&mut self, node: Node, cell: IVec2, mut moves: u8) -> u8 {
        let view = self.hierarchy.view;
        let may_leave = view.has(node, flag::LAYERED) || ((cell + 1) & 31).min_element() < 2;
        if let Some(corridor) = self.corridor.as_mut().filter(|_| may_leave) {
            for direction in bits(moves) {
                let sector = self.hierarchy.sector_at(view.step(node, direction), cell + DIRECTIONS[direction]);
                moves &= !(u8::from(!sector.is_some_and(|sector| corridor.admits(node, sector))) << direction);
            }
        }
        let (blocked, brushing) = self.bystanders.hindered(Spot { at: view.stand_point(cell), node }, moves);
        self.brushing = brushing;
        moves & !blocked
    }

    #[inline]
    fn toll(&self, direction: usize, _next: Node) -> u64 {
        u64::from(self.brushing >> direction & 1) * (FRIEND_TOLL * CELL) as u64
    }
}

impl Searcher {
    /// Mends the path where standing units are in its way. `range` is the query's own, if it has one.
    /// If the work runs out, the path stays as it is.
    pub(super) fn avoid(&mut self, hierarchy: NavHierarchy, bystanders: Bystanders, range: Option<Zone>) -> Hindrance {
        let mut legs = self.path.windows(2).map(|leg| bystanders.brushed(leg[0].spot(), leg[1].at));
        if legs.try_fold(0, |sum, brushed| Some(sum + brushed?)).is_some_and(|friends| friends < CLUSTER) {
            return Hindrance::None;
        }
        self.sample(bystanders);
        self.spare.clear();
        self.spare.push(self.path[0]);
        let (last, view) = (self.samples.len() - 1, hierarchy.view);
        let covered = range.is_none() && bystanders.cover(self.samples[last].spot);
        let (mut done, mut mended, mut hindrance) = (0, false, Hindrance::None);
        while let Some((first, mut end, blocked)) = self.next_stretch(done) {
            self.follow(hierarchy, done, first);
            let (from, to) = (self.samples[first].spot, self.samples[end].spot);
            let mut rules = Detour::new(hierarchy, bystanders, from, to, range.filter(|_| end == last));
            if self.go_round(&mut rules, if blocked { LOCAL_EXPANSIONS } else { FRIEND_EXPANSIONS }) {
            } else if !blocked {
                end = first + 1;
                self.samples[first..].iter_mut().for_each(|sample| sample.brushed = sample.brushed.map(|_| 0));
                self.follow(hierarchy, first, end);
            } else if self.work_left() == 0 {
                return Hindrance::Unfinished;
            } else if covered && end == last {
                rules.closest.into_iter().for_each(|(_, node)| self.fine.unroll(view, node, &mut self.spare));
                hindrance = Hindrance::Occupied;
            } else {
                // The passage is plugged. Find another way, to where the end's own crowd begins.
                let stretches = std::iter::successors(Some((0, end, true)), |stretch| self.next_stretch(stretch.1));
                let goal =
                    stretches.last().filter(|stretch| covered && stretch.1 == last).map_or(last, |stretch| stretch.0);
                let (to, kept) = (self.samples[goal].spot, self.spare.len());
                let is_last_plug = self.next_stretch(end).is_none_or(|next| next.0 >= goal);
                rules.closest.into_iter().for_each(|(_, node)| self.fine.unroll(view, node, &mut self.spare));
                let found = !(is_last_plug && self.is_shut_in(hierarchy, bystanders, from, to, range)) && {
                    self.spare.truncate(kept);
                    self.find_another_way(hierarchy, bystanders, first, to, range)
                };
                (end, hindrance) = match found {
                    true => (goal, hindrance),
                    false if self.work_left() == 0 => return Hindrance::Unfinished,
                    false => (last, Hindrance::Blocked),
                };
            }
            (done, mended) = (end, true);
            hindrance = hindrance.max(if blocked { Hindrance::Avoided } else { Hindrance::None });
        }
        if mended {
            self.follow(hierarchy, done, last);
            if self.spare.len() as u32 * WORK_PER_CORNER <= self.work_left() {
                self.smoothed += self.spare.len() as u32;
                Smoother::thorough(|from, to| bystanders.passage(from, to)).smooth(&mut self.spare);
            }
            // Tolls are no part of the cost.
            self.path.clear();
            self.spare.iter().for_each(|corner| extend_to(view, &mut self.path, corner.spot()));
        }
        hindrance
    }

    /// Extends the spare path to the detour's goal, if it can be reached.
    fn go_round(&mut self, rules: &mut Detour, expansions: u32) -> bool {
        let Some(from) = self.spare.last().map(Corner::spot) else { return false };
        self.seed_round(rules.hierarchy, rules.bystanders, from);
        self.search_round(rules, expansions)
    }

    /// Begins a fine search at the stand points that a spot has a free step to.
    pub(super) fn seed_round(&mut self, hierarchy: NavHierarchy, bystanders: Bystanders, from: Spot) {
        let view = hierarchy.view;
        self.fine.reset(view);
        for reach in 1..=STEP_REACH as i32 {
            let mut has_seeds = false;
            for cell in Area::cell(hierarchy.stand_cell(from.at)).grown(reach).cells() {
                let slide = bystanders.passage(from, view.stand_point(cell));
                if let Some(slide) = slide.filter(|slide| view.is_standable(slide.node)) {
                    self.fine.seed(slide.node, slide.cost);
                    has_seeds = true;
                }
            }
            if has_seeds {
                return;
            }
        }
    }

    /// Runs that search, and extends the spare path to the detour's goal if it gets there.
    pub(super) fn search_round(&mut self, rules: &mut Detour, expansions: u32) -> bool {
        let (hierarchy, view) = (rules.hierarchy, rules.hierarchy.view);
        let limits = Limits { expansions: expansions.min(self.work_left()), ..Limits::NONE };
        let Some(end) = self.fine.run(view, hierarchy.pace(), limits, rules) else { return false };
        self.fine.unroll(view, end, &mut self.spare);
        let last = rules.range.and_then(|zone| rules.step_in(&zone, view.stand(end)));
        extend_to(view, &mut self.spare, last.map_or(rules.to, |last| last.spot()));
        true
    }

    /// Extends the spare path along the old one, between two samples.
    fn follow(&mut self, hierarchy: NavHierarchy, from: usize, to: usize) {
        for index in (from + 1..=to).filter(|&index| index == to || self.samples[index].is_corner) {
            extend_to(hierarchy.view, &mut self.spare, self.samples[index].spot);
        }
    }

    fn sample(&mut self, bystanders: Bystanders) {
        self.samples.clear();
        for leg in self.path.windows(2) {
            let (mut spot, along) = (leg[0].spot(), leg[1].at - leg[0].at);
            let pieces = (along.length() / SAMPLE) as u32 + 1;
            for piece in 1..=pieces {
                let at = leg[0].at + along * (piece as f32 / pieces as f32);
                let Some(slide) = bystanders.view.trace(spot, at, |_, _, _, _| true) else { continue };
                let brushed = bystanders.brushed(spot, at).filter(|_| piece == 1 || !bystanders.cover(spot));
                self.samples.push(Sample { spot, is_corner: piece == 1, brushed });
                spot = Spot { at, node: slide.node };
            }
        }
        self.samples.extend(self.path.last().map(|end| Sample { spot: end.spot(), is_corner: true, brushed: Some(0) }));
        // Friends at either end cannot be gone round.
        let far = FRIEND_HORIZON.min(self.samples.len().saturating_sub(2 + MARGIN));
        for (_, sample) in self.samples.iter_mut().enumerate().filter(|(index, _)| !(MARGIN..far).contains(index)) {
            sample.brushed = sample.brushed.map(|_| 0);
        }
    }

    /// The first and last samples of the next stretch that needs a detour, and whether it is blocked.
    fn next_stretch(&self, from: usize) -> Option<(usize, usize, bool)> {
        let is_busy = |index: &usize| self.samples[*index].brushed != Some(0);
        let mut end = from;
        loop {
            let first = (end..self.samples.len()).find(is_busy)?;
            end = first + 1;
            while let Some(next) = (end..self.samples.len()).take(MARGIN + 1).find(is_busy) {
                end = next + 1;
            }
            let friends = self.samples[first..end].iter().try_fold(0, |sum, sample| Some(sum + sample.brushed?));
            if friends.is_none_or(|friends| friends >= CLUSTER) {
                let span = (first.saturating_sub(MARGIN).max(from), (end + MARGIN - 1).min(self.samples.len() - 1));
                return Some((span.0, span.1, friends.is_none()));
            }
        }
    }
}
