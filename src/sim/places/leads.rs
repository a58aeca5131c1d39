//! Leads units into a range: straight after a target that moves, and to a stand round one that does not.
//!
//! The records are served in parallel, and the members of each in turn, so that these keep off each other's stands.

use std::ops::Range;

use super::ring::Ring;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::plan::Pool;
use crate::search::{Disc, Discs, Firmness, Hindrance};
use crate::sim::clock::in_turn;
use crate::sim::kinds::Kind;
use crate::sim::orders::{Goal, Record};
use crate::sim::routes::{Route, Waypoint};
use crate::sim::tuning::{
    ARRIVING, CLOSE_BY, HELD_TIME, LARGE_ORDER, LEAST_SHARE, NEAR, PATIENCE, RETRY_TIME, SIGHT_WORK, SLOW_SHARE,
    SQUEEZED,
};
use crate::sim::units::{Activity, Duty, Placing, Task, need};
use crate::sim::world::World;

/// The length of way from which a unit picks its stand.
#[inline]
pub(in crate::sim) fn picking_distance(record: &Record, kind: &Kind) -> f32 {
    CLOSE_BY + kind.diameter() * (record.members.len() as f32).sqrt()
}

/// How a unit is to get where it is led.
#[derive(Clone, Debug)]
pub(super) enum Way {
    /// As it was going.
    Kept,
    Found(Route),
    /// By these corners of its tray.
    Round(Range<u32>),
    /// By a search, now or when it may ask again.
    Sought {
        is_urgent: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Lead {
    pub placing: Placing,
    pub goal: Spot,
    pub way: Way,
}

/// What one job gives.
#[derive(Debug, Default)]
pub(super) struct Tray {
    leads: Vec<(u32, Option<Lead>)>,
    pub corners: Vec<Waypoint>,
    pub work: u64,
    /// The slots of the large records of followers that a stand was sought for, and whether that was in vain.
    pub crowding: Vec<(u32, bool)>,
}

/// The stands of a record's members, listed when they are first needed.
#[derive(Debug, Default)]
pub(super) struct Claims {
    pub discs: Discs,
    pub slot: Option<u32>,
    /// The class that has found the whole ring full, if any.
    pub full_for: Option<usize>,
    /// Scratch memory for one search.
    pub nearby: Vec<Disc>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    rows: Vec<u32>,
    /// By record: its slot and the unit's row.
    due: Vec<(u32, u32)>,
    jobs: Vec<Range<usize>>,
    trays: Vec<Tray>,
    claims: Pool<Claims>,
}

/// One unit on its way into a range.
pub(super) struct Seeker<'a> {
    pub world: &'a World,
    pub row: usize,
    pub spot: Spot,
    pub view: NavGrid<'a>,
    pub kind: &'a Kind,
    pub task: Task,
    pub record: &'a Record,
    pub ring: Ring,
    pub is_waiting: bool,
    pub is_in_a_brawl: bool,
}

pub(in crate::sim) fn lead_into_ranges(world: &mut World, scratch: &mut super::Scratch) {
    let scratch = &mut scratch.leads;
    scratch.list_due(world);
    if scratch.due.is_empty() {
        return;
    }
    crate::profile::zone!("lead into ranges");
    world.list_standing();
    let (shared, Scratch { due, jobs, trays, claims, .. }) = (&*world, &mut *scratch);
    let work_each =
        (shared.budget() / 2).saturating_sub(shared.stats.work).max(shared.sixteenths(LEAST_SHARE)) / due.len() as u64;
    shared.planner.workers.unless(jobs.len() == 1).run_with(
        jobs.iter().zip(trays.iter_mut()),
        || claims.borrow(),
        |claims, (job, tray)| {
            let (members, limit) = (&due[job.clone()], work_each.max(1) * job.len() as u64);

            claims.slot = None;
            for &(_, row) in in_turn(members, shared.state.ticks) {
                if tray.work < limit {
                    let lead = Seeker::new(shared, row as usize).and_then(|seeker| seeker.lead(claims, tray));
                    tray.leads.push((row, lead));
                }
            }
        },
    );
    for tray in &mut scratch.trays[..scratch.jobs.len()] {
        let first = world.state.arena.add(&tray.corners);
        for (row, lead) in tray.leads.drain(..) {
            world.state.roster.columns.needs[row as usize] &= !need::LEAD;
            lead.into_iter().for_each(|lead| take_lead(world, row as usize, lead, first));
        }
        tray.crowding.drain(..).for_each(|(slot, is_full)| world.state.orders[slot].crowded = is_full);
        tray.corners.clear();
        world.stats.work += std::mem::take(&mut tray.work);
    }
}

impl Scratch {
    fn list_due(&mut self, world: &mut World) {
        world.state.roster.list_in_need(need::LEAD | need::PATH, &mut self.rows);
        let (units, orders) = (&mut world.state.roster.columns, &world.state.orders);
        self.due.clear();
        for row in self.rows.iter().map(|&row| row as usize) {
            let is_seeking = matches!(units.activities[row], Activity::Travelling | Activity::Waiting);
            match units.task(row).filter(|task| task.ranged && task.placing != Placing::Wanted && is_seeking) {
                // A look may spare a search to one that sets off.
                Some(task) => {
                    let sets_off =
                        !units.routes[row].exists || orders[task.record].follows() && !units.needs(row, need::HELP);
                    let is_due = units.needs(row, need::LEAD) || sets_off && units.waits[row] == 0;
                    self.due.extend(is_due.then_some((task.record, row as u32)));
                }
                None => units.needs[row] &= !need::LEAD,
            }
        }
        self.due.sort_unstable();
        self.jobs.clear();
        for record in self.due.chunk_by(|a, b| a.0 == b.0) {
            match self.jobs.last_mut() {
                Some(last) if last.len() < LARGE_ORDER => last.end += record.len(),
                last => {
                    let start = last.map_or(0, |last| last.end);
                    self.jobs.push(start..start + record.len());
                }
            }
        }
        if self.trays.len() < self.jobs.len() {
            self.trays.resize_with(self.jobs.len(), Tray::default);
        }
    }
}

impl<'a> Seeker<'a> {
    fn new(world: &'a World, row: usize) -> Option<Self> {
        let (units, map, kind) = (world.units(), &world.planner.map, world.kind_of(row));
        let (task, spot, is_waiting) = (units.task(row)?, units.spot(row), units.activities[row] == Activity::Waiting);
        let record = &world.state.orders[task.record];
        let ring = Ring::new(record.zone(&task, map, kind)?, record.depth(&task, map), spot.at);
        Some(Self {
            world,
            row,
            spot,
            view: world.view_of(row),
            kind,
            task,
            record,
            ring,
            is_waiting,
            is_in_a_brawl: record.is_a_brawl(),
        })
    }

    fn is_in_range(&self, spot: Spot) -> bool {
        !self.record.is_too_close(&self.task, self.view.map, self.ring.zone.excess(spot.at))
            && self.ring.zone.holds(self.view, spot)
    }

    fn keeps_its_stand(&self) -> bool {
        let (Self { world, row, task, kind, .. }, goal) = (self, self.task.goal);
        let others = world.standing.seen_by(world.units().teams[*row]);
        let is_taken = || {
            others.any_near(goal.at, goal.at, kind.radius, |disc| {
                disc.at.distance(goal.at) < (kind.radius + disc.radius) * SQUEEZED * SQUEEZED
                    && disc.firmness != Firmness::Waiting
                    && disc.shares_layer(self.view, goal.node, kind.body_height)
            })
        };
        let is_jammed = world.units().delays[*row].waited > 2.0 * HELD_TIME;
        task.placing == Placing::Place && !is_jammed && self.is_in_range(goal) && !is_taken()
    }

    fn lead(&self, claims: &mut Claims, tray: &mut Tray) -> Option<Lead> {
        let Self { world, row, spot, view, task, record, ref ring, .. } = *self;
        tray.work += SIGHT_WORK;
        if self.keeps_its_stand()
            || task.placing == Placing::Open && record.members.len() == 1 && self.is_in_range(spot)
        {
            return None;
        }
        let (units, reach, excess) = (world.units(), picking_distance(record, self.kind), ring.zone.excess(spot.at));
        // In a throng, only the front ranks look for a gap.
        if self.is_waiting && task.reachable && record.is_a_throng() && excess > NEAR + self.kind.diameter() {
            return None;
        }
        let is_moving = record.quarry.is_some_and(|quarry| quarry.velocity.length() > world.pace_of(row) * SLOW_SHARE);
        let is_near = |length: f32| length < reach || ring.depth == f32::MAX && length < ARRIVING + reach * 2.0;
        let straight_in = || {
            let at = ring.onto(spot.at, 0.0);
            view.passage(spot, at)
                .map(|slide| Spot { at, node: slide.node })
                .filter(|&entry| ring.zone.holds(view, entry))
        };
        let by_route = || {
            let (route, has_no_other) = (&units.routes[row], !units.needs(row, need::PATH));
            let leads_there = route.exists
                && task.reachable
                && is_near(units.remaining(row))
                && ring.zone.excess(route.end.at) < reach;
            (leads_there && has_no_other).then_some(route.end)
        };
        let may_pick = is_near(excess) && (!is_moving || ring.backs_off);
        match may_pick.then(|| straight_in().or_else(by_route)).flatten() {
            Some(entry) => self.take_stand(entry, claims, tray),
            None if record.follows() => self.chase(tray),
            None if task.placing == Placing::Open || task.placing == Placing::Place && self.is_in_range(task.goal) => {
                None
            }
            None => Some(Lead { placing: Placing::Open, goal: task.goal, way: Way::Sought { is_urgent: true } }),
        }
    }
}

/// `first` is where the corners of its tray lie in the arena.
fn take_lead(world: &mut World, row: usize, lead: Lead, first: u32) {
    let (Some(task), Lead { placing, goal, way }) = (world.units().task(row), lead) else { return };
    if placing == Placing::NoRoom && chooses_again(world, row, &task) {
        return;
    }
    let (record, is_waiting) = (&world.state.orders[task.record], world.units().activities[row] == Activity::Waiting);
    let is_hopeless = !task.reachable && record.quarry.is_some_and(|quarry| quarry.velocity == glam::Vec2::ZERO);
    // The longer that it has waited, the less likely is a way round.
    let waited = world.units().delays[row].waited.min(2.0 * RETRY_TIME);
    let pause = if is_hopeless { PATIENCE } else { waited + if is_waiting { RETRY_TIME } else { HELD_TIME } };
    let (tick, pause, spot) = (world.state.ticks, world.state.clock.ticks_in(pause), world.units().spot(row));
    let round = |corners: Range<u32>| {
        Route::along(world.state.arena.corners(), spot, first + corners.start, corners.len() as u32, goal)
    };
    let (route, is_urgent) = match way {
        Way::Kept => (None, None),
        Way::Found(route) => (Some(route), None),
        Way::Round(corners) => (Some(Route { hindrance: Hindrance::Avoided, ..round(corners) }), None),
        Way::Sought { is_urgent } => (None, Some(is_urgent)),
    };
    let mut unit = world.unit(row);
    // Renewed orders must not bring a search each.
    if let Some(is_urgent) = is_urgent {
        if !unit.delay.take_retry(tick, pause) && !is_urgent && (is_waiting || unit.route.exists) {
            return;
        }
        unit.ask_for_path();
    }
    let reachable = task.reachable || route.is_some() || placing == Placing::Place;
    *unit.duty = Duty::Task(Task { placing, goal, reachable, ..task });
    if let Some(route) = route {
        unit.set_route(route);
        if is_waiting {
            unit.begin(Activity::Travelling);
        }
        unit.stop_asking();
    }
}

/// Has a unit that finds no room at the nearest target go to another, if there is one. Says whether it does.
fn chooses_again(world: &mut World, row: usize, task: &Task) -> bool {
    let record = &mut world.state.orders[task.record];
    let Some(target) = task.target.filter(|_| record.order.goal == Goal::Nearest) else { return false };
    if let Err(place) = record.full.binary_search(&target) {
        record.full.insert(place, target);
    }
    let has_other = record.open_targets(&world.planner.map).next().is_some();
    if has_other {
        crate::sim::lifecycle::take_next_target(world, row);
    }
    has_other
}
