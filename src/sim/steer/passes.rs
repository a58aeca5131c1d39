//! Runs the passes of one step over all awake units, in parallel.

use std::ops::Range;

use super::body::{Body, Stance};
use super::contacts::{Outlook, Scene};
use super::frame::{Frame, Notes, Response, Wish};
use super::judge::Judge;
use super::motion::{Mover, wedged_for};
use super::mover::HalfPlane;
use super::rules::rest::{is_cramped, rest_share};
use super::rules::right_of_way::own_rank;
use super::sieve::sieve;
use crate::geometry::{at_least, at_most};
use crate::growth::resize_closely;
use crate::nav::flag;
use crate::profile::zone;
use crate::sim::spatial::{Index, Lists, SEEKERS, STEP, Seeker};
use crate::sim::state::State;
use crate::sim::stats::{Stage, Stopwatch};
use crate::sim::tuning::{
    KEEP_OUTSIDE, LISTED_LOOK, LOOK_RADII, MOST_LOOK, MOST_LOOK_AT_SPEED, PILE, SETTLING_TIME, SHOVING_GRACE,
};
use crate::sim::units::{Activity, Placing, RowMut, Run};
use crate::sim::world::World;

/// The units that make one job.
const RUN: usize = 256;
/// The units that go through each pass together.
const BATCH: usize = SEEKERS;
/// The most neighbours that a unit heeds. Only a pile has as many.
const MOST_NEAR: usize = 96;
/// The most that it looks at to find them.
const MOST_LISTED: usize = 160;
/// Those that it heeds if it finds more, which are enough to tell a pile by.
const HEEDED_IN_A_PILE: usize = 2 * PILE;
/// The most for a unit that is this many times the usual size, which a swarm may surround.
const MOST_NEAR_GIANT: usize = 8192;
const GIANT: f32 = 2.0;
/// A unit looks for a partner to trade with in one of this many steps, and one that is held up in the next.
const TRADE_STEPS: u32 = 16;
const EAGER_TRADE_STEPS: u32 = 2;

/// The memory of the passes. A sleeper's body is kept from step to step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    bodies: Vec<Body>,

    pub notes: Vec<Notes>,
}

/// What one pass hands to the next.
#[derive(Clone, Default)]
struct Turn {
    /// Its place in the run.
    index: usize,
    outlook: Outlook,
    /// The number of its neighbours.
    near: usize,
    /// Its parts of the batch's lists.
    guards: Range<usize>,
    sleepers: Range<usize>,
    response: Response,
    /// It has more neighbours than a usual list holds, and must heed them all.
    is_swarmed: bool,
    is_excused: bool,
}

/// A thread's scratch memory.
struct Workbench {
    near: [u32; BATCH * (MOST_LISTED + STEP)],
    /// One for each neighbour, and one for a leash.
    guards: [HalfPlane; BATCH * (MOST_NEAR + 1)],
    turns: [Turn; BATCH],
    seekers: [Seeker; BATCH],
}

impl Default for Workbench {
    fn default() -> Self {
        Self { near: [0; _], guards: [HalfPlane::default(); _], turns: Default::default(), seekers: Default::default() }
    }
}

impl Steering {
    /// Takes the awake units through step `number` of the tick, and leaves [`notes`](Self::notes).
    pub fn step(&mut self, world: &mut World, number: u32, watch: &mut Stopwatch) {
        let World { planner, kinds, state, index, stats, .. } = world;
        let State { roster, orders, arena, clock, ticks, .. } = state;
        let classes = std::array::from_fn(|class| class.min(kinds.len() - 1));
        let frame = Frame {
            views: classes.map(|class| planner.view(class)),
            kinds: classes.map(|class| kinds[class]),
            map: &planner.map,
            orders,
            corners: arena.corners(),
            clock: *clock,
            tick: *ticks,
            step: (*ticks as u32).wrapping_mul(clock.steps).wrapping_add(number),
        };
        let sleepers_changed = std::mem::take(&mut roster.sleepers_changed);
        let (units, awake) = roster.split();
        let count = units.len();
        resize_closely(&mut self.bodies, count);

        self.notes.resize_with(count.div_ceil(RUN), Notes::default);

        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(self.bodies.chunks_mut(RUN));
        planner.workers.unless(count <= 4 * RUN).run(jobs, |((first, mut run), bodies)| {
            zone!("desire");
            let mut run = run.levelled();
            // A loop that does nothing else lets the reads of the map overlap.
            let mut paces = [0.0; RUN];
            for (index, pace) in paces.iter_mut().enumerate().take(run.len()) {
                *pace = frame.pace(&run.row(index));
            }
            for (index, (body, pace)) in bodies.iter_mut().zip(paces).enumerate().take(run.len()) {
                if awake[first + index] {
                    let mut unit = run.row(index);
                    frame.pass_corners(&mut unit, pace);
                    if frame.walks_its_route(&unit) {
                        *body = frame.body(&unit, &frame.walk_route(&unit, pace), false);
                    } else {
                        frame.set_any_body(&run.row(index), body);
                    }
                } else if sleepers_changed {
                    *body = frame.body(&run.row(index), &Wish::default(), true);
                }
            }
        });
        let bodies = &self.bodies[..];
        {
            zone!("sort by place");
            let entry = |row: usize| {
                let body = bodies.get(row).filter(|body| body.stance != Stance::Absent)?;
                Some(body.entry(row, frame.kind(body.class.into()).flying))
            };
            index.sort_awake(|| awake.ones().filter_map(entry));
            if sleepers_changed {
                index.sort_sleepers(|| awake.zeroes().filter_map(entry));
            }
        }
        watch.lap(Stage::Neighbours, stats);

        let pass = Pass { frame: &frame, bodies, index, giant: index.usual_extent() * GIANT };
        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(&mut self.notes);
        planner.workers.run_with(jobs, Workbench::default, |bench, ((first, run), notes)| {
            zone!("steer run");
            pass.steer_run(first, run, bench, notes);
        });
        watch.lap(Stage::Steering, stats);
    }
}

struct Pass<'a> {
    frame: &'a Frame<'a>,
    bodies: &'a [Body],
    index: &'a Index,
    /// The extent from which a unit may have very many neighbours.
    giant: f32,
}

impl Pass<'_> {
    /// Steers the awake units of a run that begins at row `first`. One unit's step is a long chain
    /// of loads, roots and divisions, so short passes let the processor work on several at once.
    fn steer_run(&self, first: usize, mut run: Run, bench: &mut Workbench, notes: &mut Notes) {
        let (frame, mut run) = (self.frame, run.levelled());
        let bodies = &self.bodies[first..][..run.len()];
        let is_steered = |&index: &usize| !bodies[index].asleep && bodies[index].stance != Stance::Absent;
        let mut awake = (0..bodies.len()).filter(is_steered).peekable();
        while awake.peek().is_some() {
            let count = bench.turns.iter_mut().zip(&mut awake).map(|(turn, index)| turn.index = index).count();
            let turns = &mut bench.turns[..count];
            // A loop that does nothing else lets the reads of the map overlap.
            for turn in turns.iter_mut() {
                let unit = run.row(turn.index);
                turn.outlook.in_the_open = frame.view(&unit).has(*unit.node, flag::OPEN);
                std::hint::black_box(frame.map.heights.get(*unit.node as usize).copied());
            }
            for (turn, seeker) in turns.iter_mut().zip(&mut bench.seekers) {
                let me = &bodies[turn.index];
                frame.recall_desire(&mut run, turn.index, me, &mut turn.outlook.wish);
                self.look_out(first + turn.index, me, &run.row(turn.index), &mut turn.outlook);
                *seeker = self.seeker(me, &turn.outlook);
            }
            let mut lists = Lists::new(&mut bench.near, MOST_LISTED + STEP);
            self.index.near(&bench.seekers[..count], &mut lists);
            for (number, turn) in turns.iter_mut().enumerate() {
                let (me, near) = (&bodies[turn.index], lists.of(number));
                let (is_full, may_be_swarmed) =
                    (near.len() > MOST_LISTED, (me.radius + me.stride > self.giant) | (me.stride > me.radius));
                let heeded = if is_full { HEEDED_IN_A_PILE } else { near.len() };
                turn.near = sieve(me, &turn.outlook, self.bodies, self.index.rows(), &mut near[..heeded]);
                turn.is_swarmed = (is_full | (turn.near > MOST_NEAR)) & may_be_swarmed;
            }
            notes.sleepers.clear();
            notes.wide_guards.clear();
            let mut listed = 0;
            for (number, turn) in turns.iter_mut().enumerate() {
                let (scene, sleepers) =
                    (Scene { me: &bodies[turn.index], outlook: &turn.outlook, frame }, notes.sleepers.len());
                if turn.is_swarmed {
                    turn.guards = self.respond_to_swarm(&scene, notes, &mut turn.response);
                } else {
                    let (near, guards) = (&lists.of(number)[..turn.near.min(MOST_NEAR)], &mut bench.guards[listed..]);
                    let count = scene.respond(self.bodies, near, guards, &mut notes.sleepers, &mut turn.response);
                    (turn.guards, listed) = (listed..listed + count + 1, listed + count + 1);
                }
                turn.sleepers = sleepers..notes.sleepers.len();
                if let Some(partner) = turn.response.partner {
                    notes.trades.push((turn.outlook.row, partner));
                }
            }
            for turn in turns.iter_mut() {
                let (me, unit) = (&bodies[turn.index], &mut run.row(turn.index));
                let guards = if turn.is_swarmed { &mut notes.wide_guards[..] } else { &mut bench.guards };
                let (view, guards, walls) = (frame.view(unit), &mut guards[turn.guards.clone()], &mut notes.walls);
                let (wish, response) = (&mut turn.outlook.wish, &turn.response);
                let is_plain =
                    me.stance == Stance::Moving && wish.speed > 0.0 && response.make_way.is_none() && !me.yielding;
                turn.is_excused = if is_plain && frame.kind(me.class.into()).vehicle.is_none() && is_marching(unit) {
                    Mover { frame, view, unit, me, wish, response, guards, walls }.march();
                    false
                } else {
                    Mover { frame, view, unit: &mut run.row(turn.index), me, wish, response, guards, walls }
                        .step(self.bodies)
                };
                if !turn.sleepers.is_empty() && disturbs(&run.row(turn.index), me, wish) {
                    notes.wake.extend(&notes.sleepers[turn.sleepers.clone()]);
                }
            }
            for Turn { index, outlook, response, is_excused, .. } in turns.iter() {
                let (me, wish, is_excused, unit) = (&bodies[*index], &outlook.wish, *is_excused, &mut run.row(*index));
                let view = frame.view(unit);
                // The row is taken anew for the rare case, so that the usual one keeps it in registers.
                if (Judge { frame, view, unit, me, wish, response, is_excused }).count_step(self.bodies) {
                    let verdict =
                        Judge { frame, view, unit: &mut run.row(*index), me, wish, response, is_excused }.judge();
                    notes.verdicts.extend(verdict.map(|verdict| (outlook.row, verdict)));
                }
            }
        }
    }

    #[inline(always)]
    fn look_out(&self, row: usize, me: &Body, unit: &RowMut, outlook: &mut Outlook) {
        let (frame, phase) = (self.frame, self.frame.step.wrapping_add(unit.id.index));

        let is_due = phase.is_multiple_of(TRADE_STEPS)
            | (me.stuck | outlook.wish.is_near) & phase.is_multiple_of(EAGER_TRADE_STEPS);
        let may_trade = |placing: Placing| placing.has_goal() & (placing != Placing::Station);
        (outlook.row, outlook.goal) = (row as u32, unit.route.end.at);
        outlook.rest = rest_share(unit.activity, unit.gait);
        outlook.own_rank = own_rank(unit, frame.kind(me.class.into()));
        outlook.look = at_least(at_most(me.radius * LOOK_RADII, MOST_LOOK), at_most(me.stride, MOST_LOOK_AT_SPEED));
        outlook.seeks_partner = is_due & unit.duty.task().is_some_and(|task| may_trade(task.placing));
        outlook.may_shove =
            matches!(*unit.activity, Activity::Holding(left) if left > SHOVING_GRACE * frame.clock.steps);
        outlook.passing_side = -f32::from(unit.route.bend) * KEEP_OUTSIDE;
        outlook.is_cramped = is_cramped(wedged_for(unit));
        outlook.is_trapped =
            outlook.is_cramped && matches!(*unit.activity, Activity::Resting(rest) if rest.quiet > SETTLING_TIME);
    }

    #[inline(always)]
    fn seeker(&self, me: &Body, outlook: &Outlook) -> Seeker {
        let layer = me.layer(self.frame.kind(me.class.into()).flying);
        let reach = me.radius + at_least(me.stride, outlook.look * LISTED_LOOK);
        Seeker { at: me.at, reach, layer }
    }

    #[cold]
    fn respond_to_swarm(&self, scene: &Scene, notes: &mut Notes, response: &mut Response) -> Range<usize> {
        notes.wide_near.resize(MOST_NEAR_GIANT + STEP, 0);
        let (mut lists, first) = (Lists::new(&mut notes.wide_near, MOST_NEAR_GIANT + STEP), notes.wide_guards.len());
        self.index.near(&[self.seeker(scene.me, scene.outlook)], &mut lists);
        let found = sieve(scene.me, scene.outlook, self.bodies, self.index.rows(), lists.of(0));
        notes.wide_guards.resize(first + found + 1, HalfPlane::default());
        let guards = &mut notes.wide_guards[first..];
        first..first + scene.respond(self.bodies, &lists.of(0)[..found], guards, &mut notes.sleepers, response) + 1
    }
}

#[inline(always)]
fn is_marching(unit: &RowMut) -> bool {
    matches!(*unit.activity, Activity::Travelling(_)) && unit.gait.shoved == 0
}

/// Whether a unit wakes the sleepers that it presses on. One that stands does so only when it is new there.
#[inline]
fn disturbs(unit: &RowMut, me: &Body, wish: &Wish) -> bool {
    wish.speed > 0.0
        || unit.spot().at != me.at
        || matches!(*unit.activity, Activity::Resting(rest) if rest.quiet == 0.0)
}
