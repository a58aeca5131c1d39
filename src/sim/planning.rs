//! Plans the waiting units in parallel, oldest first, until the tick's budget is spent.

use std::cmp::Reverse;

use glam::Vec2;

use super::mind::{Goal, Mode};
use super::route::Route;
use super::{Sim, UnitState};
use crate::map::Spot;
use crate::nav::{Corner, NavGrid};
use crate::plan::Planner;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Destination, Disc, Discs, Hindrance, Outcome, Request, Searcher};

/// The sizes of a wave. The budget is looked at between waves, so threads cannot change the result.
const WAVE: (usize, usize) = (32, 2048);
const CHUNK: usize = 8;
/// Beyond this, a unit is swinging between two barred ways.
const MOST_DETOURS: u32 = 12;

#[derive(Clone, Debug)]
pub(crate) struct Job {
    row: usize,
    class: usize,
    team: u32,
    from: Spot,
    to: Point,
    within: f32,
    lane: (Vec2, f32),
    route: Route,
    /// The length that was left of the old route.
    had_left: f32,
    outcome: Option<Outcome>,
    work: u32,
}

impl Job {
    fn solve(&mut self, planner: &Planner, standing: &Discs, searcher: &mut Searcher) {
        let (hierarchy, from) = (planner.network(self.class, Some(self.team)), Point::of(&planner.map, self.from));
        let bystanders = Some(planner.bystanders(self.class, Some(self.team), standing));
        self.outcome = searcher
            .solve(hierarchy, Request { from, to: Destination::Point(self.to, self.within), exact: false, bystanders });
        self.work = searcher.work();
        let hindrance = self.outcome.unwrap_or_default().hindrance;
        if hindrance == Hindrance::None && self.lane.1 > 0.0 {
            take_lane(hierarchy.view, &mut searcher.path, self.lane);
        }
        self.route.set(searcher.path.iter().map(Corner::spot), hindrance);
    }
}

/// Moves each corner outward by the unit's distance from the inner edge of its group, so that the
/// group rounds it abreast.
fn take_lane(view: NavGrid, path: &mut Vec<Corner>, (offset, radius): (Vec2, f32)) {
    let Some(first_leg) = path.get(1).map(|corner| (corner.at - path[0].at).normalize_or_zero()) else { return };
    let to_the_right = first_leg.perp_dot(offset);
    let mut index = 1;
    while index + 1 < path.len() {
        // Corners close together are one bend.
        let (before, corner) = (path[index - 1], path[index]);
        let bend = path[index..path.len() - 1].iter().take_while(|next| next.at.distance(corner.at) < 4.5).count();
        let (last, after) = (path[index + bend - 1], path[index + bend]);
        let (coming, going) = ((corner.at - before.at).normalize_or_zero(), (after.at - last.at).normalize_or_zero());
        let turn = if coming.perp_dot(going) > 0.0 { 1.0 } else { -1.0 };
        let outward = (coming + going).perp().normalize_or_zero() * -turn;
        let width = radius - turn * to_the_right;
        let shifted = |width: f32| {
            let at = corner.at.midpoint(last.at) + outward * width;
            let inward = view.passage(before.spot(), at)?;
            let moved = Corner::after(inward, at);
            let rest = view.sight(moved.spot(), after.spot())?;
            // A road is worth more than the shape.
            let pace = (corner.cost + after.cost) / (before.at.distance(corner.at) + last.at.distance(after.at));
            let keeps_pace = moved.cost + rest <= (before.at.distance(at) + at.distance(after.at)) * pace * 1.1;
            keeps_pace.then_some((moved, rest))
        };
        let widths = [width, width * 0.4].into_iter().filter(|&width| width > 0.2);
        if let Some((moved, rest)) = widths.into_iter().find_map(shifted) {
            path.drain(index + 1..index + bend);
            (path[index], path[index + 1].cost) = (moved, rest);
        }
        index += 1;
    }
}

impl Sim {
    /// Lists the standing units, once in a tick.
    pub(super) fn list_standing(&mut self) {
        if std::mem::replace(&mut self.scratch.standing_listed, true) {
            return;
        }
        zone!("list standing units");
        let (units, planner, standing) = (&self.state.roster.columns, &self.planner, &mut self.scratch.standing);
        standing.reset(&planner.map);
        for (row, &state) in units.states.iter().enumerate() {
            if matches!(state, UnitState::Idle | UnitState::Holding) {
                let (class, yields_to) =
                    (units.classes[row].index(), (state == UnitState::Idle).then_some(units.teams[row]));
                standing.add(Disc::new(
                    planner.view(class),
                    units.spot(row),
                    planner.map.classes[class].1.height,
                    yields_to,
                ));
            }
        }
    }

    pub(super) fn plan_waiting(&mut self) {
        zone!("plan");
        let mut waiting = std::mem::take(&mut self.scratch.rows);
        let waits = &self.state.roster.columns.waits;
        waiting.clear();
        waiting.extend((0..waits.len()).filter(|&row| waits[row] > 0));
        waiting.sort_unstable_by_key(|&row| (Reverse(waits[row]), row));
        let (budget, before) = (u64::from(self.state.plan_budget), self.stats.work);
        let mut done = 0;
        while done < waiting.len() && (done == 0 || self.stats.work < budget) {
            self.list_standing();
            let affordable = budget.saturating_sub(self.stats.work) * done as u64 / (self.stats.work - before).max(1);
            let wave = (affordable.min(WAVE.1 as u64) as usize).max(WAVE.0).min(waiting.len() - done);
            self.plan_wave(&waiting[done..][..wave]);
            done += wave;
        }
        for &row in &waiting[done..] {
            let wait = &mut self.state.roster.columns.waits[row];
            *wait = wait.saturating_add(1);
        }
        (self.stats.searches, self.stats.waiting) = (done, waiting.len() - done);
        self.state.searches = self.state.searches.saturating_add(done as u64);
        self.scratch.rows = waiting;
    }

    fn plan_wave(&mut self, rows: &[usize]) {
        let (units, planner, scratch) = (&mut self.state.roster.columns, &self.planner, &mut self.scratch);
        scratch.jobs.extend(rows.iter().map(|&row| {
            let (from, mind) = (units.spot(row), &mut units.minds[row]);
            let (to, within) = match mind.task() {
                Some(task) if let Goal::Place(place) = task.goal => (Point::of(&planner.map, place), 0.0),
                Some(task) => (task.target, task.within),
                None => (Point::of(&planner.map, mind.home.map_or(from, |home| home.spot)), 0.0),
            };
            let (lane, route) = (std::mem::take(&mut mind.lane), std::mem::take(&mut mind.route));
            let (class, team) = (units.classes[row].index(), units.teams[row]);
            Job {
                row,
                class,
                team,
                from,
                to,
                within,
                lane,
                had_left: route.remaining(from.at),
                route,
                outcome: None,
                work: 0,
            }
        }));
        planner.workers.run_with(
            scratch.jobs.chunks_mut(CHUNK),
            || planner.searchers.borrow(),
            |searcher, jobs| {
                zone!("plan chunk");
                jobs.iter_mut().for_each(|job| job.solve(planner, &scratch.standing, searcher));
            },
        );
        for job in scratch.jobs.drain(..) {
            self.stats.work += u64::from(job.work);
            let (mind, outcome) = (&mut units.minds[job.row], job.outcome.unwrap_or_default());
            (units.waits[job.row], mind.route) = (0, job.route);
            // A new path is no gain of ground, but one by another gate starts a new count.
            let (left, progress) = (mind.route.remaining(job.from.at), &mut mind.progress);
            progress.record = left - (job.had_left - progress.record).clamp(0.0, 1.0);
            if left > job.had_left + 6.0 && progress.detours < MOST_DETOURS {
                (progress.best, progress.detours) = (left, progress.detours + 1);
            }
            if outcome.hindrance != Hindrance::Blocked && std::mem::take(&mut mind.progress.barred) > 0 {
                mind.progress.since_flow = 0;
            }
            let Mode::Ordered(task) = &mut mind.mode else { continue };
            if task.goal == Goal::Target {
                task.reachable = outcome.reachable;
            } else if !outcome.reachable {
                // An edit has covered its place or cut it off.
                task.reachable = false;
                self.state.regroup.push(task.order);
            }
        }
    }
}
