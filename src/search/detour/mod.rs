//! Leads a path round standing units, one stretch at a time.

mod pocket;
mod rules;
mod samples;
mod standing;
mod strike;

pub(crate) use samples::Samples;
pub(crate) use standing::{Bystanders, Disc, Discs, Firmness};
pub(crate) use strike::Strikes;

use super::ends::{Mark, Zone};
use super::kernel::Limits;
use super::network::Network;
use super::{Hindrance, Searcher, WORK_PER_CORNER};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::{Corner, NavHierarchy, Smoother, extend_to, reprice};
use crate::point::Point;
use rules::{Detour, STEP_REACH};
use samples::{Stretch, is_hindered};

/// The most that is spent on one stretch before its passage counts as plugged.
const LOCAL_EXPANSIONS: u32 = 1500;
/// The same for idle friends, who can be asked to step aside instead.
const FRIEND_EXPANSIONS: u32 = LOCAL_EXPANSIONS / 4;

impl Searcher {
    /// Mends the path where standing units are in its way. `range` is the query's own, if it has one.
    /// If the work runs out, the path stays as it is.
    pub(super) fn avoid(&mut self, network: Network, bystanders: Bystanders, range: Option<Zone>) -> Hindrance {
        if !is_hindered(&self.path, bystanders) {
            return Hindrance::None;
        }
        self.samples.take(&self.path, bystanders);
        self.spare.clear();
        self.spare.push(self.path[0]);
        let (last, view) = (self.samples.points.len() - 1, network.view);
        let is_covered = range.is_none() && bystanders.cover(self.samples.spot(last));
        let (mut done, mut mended, mut hindrance) = (0, false, Hindrance::None);
        while let Some(stretch) = self.samples.next_stretch(done) {
            self.samples.follow(view, done, stretch.first, &mut self.spare);
            let (kept, held_link) = (self.spare.len(), self.samples.link_between(stretch.first, stretch.last));
            let end = held_link.unwrap_or(stretch.last);
            let (from, to) = (self.samples.spot(stretch.first), self.samples.spot(end));
            let mut rules = Detour::new(network, bystanders, from, to, range.filter(|_| end == last));
            let expansions = match stretch.is_blocked && held_link.is_none() {
                true => LOCAL_EXPANSIONS,
                false => FRIEND_EXPANSIONS,
            };
            let is_round = self.go_round(&mut rules, expansions);
            if let Some((_, node)) = rules.closest.filter(|_| !is_round && stretch.is_blocked) {
                network.unroll(&mut self.fine, node, &mut self.spare);
            }
            let verdict;
            (done, verdict) = if is_round && held_link.is_none() {
                (end, if stretch.is_blocked { Hindrance::Avoided } else { Hindrance::None })
            } else if !stretch.is_blocked {
                self.samples.ignore_friends_from(stretch.first);
                (stretch.first, Hindrance::None)
            } else if self.work_left() == 0 {
                return Hindrance::Unfinished;
            } else if is_covered && end == last {
                (last, Hindrance::Occupied)
            } else {
                self.pass_plug(network, bystanders, stretch, kept, range, is_covered)
            };
            if verdict == Hindrance::Unfinished {
                return verdict;
            }
            (mended, hindrance) = (true, hindrance.max(verdict));
        }
        if mended {
            self.samples.follow(view, done, last, &mut self.spare);
            if self.spare.len() as u32 * WORK_PER_CORNER <= self.work_left() {
                self.smoothed += self.spare.len() as u32;
                Smoother::thorough(|from, to| bystanders.passage(from, to)).smooth(&mut self.spare);
            }
            // Tolls are no part of the cost.
            reprice(view, &self.spare, &mut self.path);
        }
        hindrance
    }

    /// Replaces the spare path, which leads up to a plug, by another way. Its first `kept` corners lead to the
    /// plug's stretch. Gives the sample at which that way rejoins the path.
    fn pass_plug(
        &mut self,
        network: Network,
        bystanders: Bystanders,
        plug: Stretch,
        kept: usize,
        mut range: Option<Zone>,
        is_covered: bool,
    ) -> (usize, Hindrance) {
        let (samples, last) = (&self.samples, self.samples.points.len() - 1);
        let (mut goal, mut verdict) = (last, Hindrance::Avoided);
        let stretches = std::iter::successors(Some(plug), |stretch| samples.next_stretch(stretch.last));
        // No way leads to a covered end, so it goes to where that end's own crowd begins.
        if let Some(crowd) = stretches.last().filter(|stretch| is_covered && stretch.last == last) {
            if samples.link_between(crowd.first, last).is_none() {
                goal = crowd.first;
            } else {
                let end = Mark::Point(Point::of(network.view.map, samples.spot(last)));
                let beside = 2.0 * network.view.grid.traits.radius + STEP_REACH;
                (range, verdict) = (Some(Zone::around(end, beside, 0.0)), Hindrance::Occupied);
            }
        }
        let (from, to) = (samples.spot(plug.first), samples.spot(goal));
        let is_last_plug = samples.next_stretch(plug.last).is_none_or(|next| next.first >= goal);
        let has_link_ahead = samples.link_between(plug.first, last).is_some();
        if is_last_plug && !has_link_ahead && self.is_shut_in(network, bystanders, from, to, range) {
            return (last, Hindrance::Blocked);
        }
        self.piece.clone_from(&self.spare);
        self.spare.truncate(kept);
        if self.find_another_way(network, bystanders, plug.first, to, range) {
            return (goal, verdict);
        }
        if has_link_ahead {
            // The place that is closest to the goal may be nowhere near the way to it.
            std::mem::swap(&mut self.spare, &mut self.piece);
        }
        (last, if self.work_left() == 0 { Hindrance::Unfinished } else { Hindrance::Blocked })
    }

    /// Extends the spare path to the detour's goal, if it can be reached.
    fn go_round(&mut self, rules: &mut Detour, expansions: u32) -> bool {
        let Some(from) = self.spare.last().map(Corner::spot) else { return false };
        self.seed_round(rules.network.hierarchy, rules.bystanders, from);
        self.search_round(rules, expansions)
    }

    /// Begins a fine search at the stand points that a spot has a free step to.
    fn seed_round(&mut self, hierarchy: NavHierarchy, bystanders: Bystanders, from: Spot) {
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
    fn search_round(&mut self, rules: &mut Detour, expansions: u32) -> bool {
        let (network, view) = (rules.network, rules.network.view);
        let limits = Limits { expansions: expansions.min(self.work_left()), ..Limits::NONE };
        let end = self.fine.run(view, network.pace(), limits, rules);
        self.crowded += std::mem::take(&mut rules.crowded);
        let Some(end) = end else { return false };
        network.unroll(&mut self.fine, end, &mut self.spare);
        let last = rules.range.and_then(|zone| rules.step_in(&zone, view.stand(end)));
        extend_to(view, &mut self.spare, last.map_or(rules.to, |last| last.spot()));
        true
    }
}
