//! Runs the passes of one step over all awake units, in parallel.

use std::ops::Range;

use super::body::{Body, Stance};
use super::contacts::{Outlook, Scene};
use super::frame::{Frame, Notes, Response, Wish};
use super::judge::Judge;
use super::motion::{Mover, wedged_for};
use super::mover::HalfPlane;
use super::rules::rest::is_cramped;
use super::rules::right_of_way::own_rank;
use crate::geometry::{at_least, at_most};
use crate::nav::flag;
use crate::profile::zone;
use crate::sim::spatial::{Index, SPARE};
use crate::sim::state::State;
use crate::sim::stats::{Stage, Stopwatch};
use crate::sim::tuning::{LISTED_LOOK, LOOK_RADII, MOST_LOOK, MOST_LOOK_AT_SPEED, SHOVING_GRACE};
use crate::sim::units::{Activity, Placing, RowMut, Run};
use crate::sim::world::World;

/// The units that make one job.
const RUN: usize = 256;
/// The units that go through each pass together.
const BATCH: usize = 16;
/// The most neighbours that a unit heeds. Only a pile has as many.
const MOST_NEAR: usize = 96;
/// The same for a unit that is this many times the usual size, which a swarm may surround.
const MOST_NEAR_GIANT: usize = 8192;
const GIANT: f32 = 2.0;
/// A unit looks for a partner to trade with in one of this many steps, and one that is held up in the next.
const TRADE_STEPS: u32 = 16;
const EAGER_TRADE_STEPS: u32 = 2;

/// The memory of the passes. A sleeper's body is kept from step to step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    bodies: Vec<Body>,
    wishes: Vec<Wish>,
    pub notes: Vec<Notes>,
}

/// What one pass hands to the next.
#[derive(Clone, Default)]
struct Turn {
    /// Its place in the run.
    index: usize,
    outlook: Outlook,
    /// Its parts of the batch's lists.
    near: Range<usize>,
    guards: Range<usize>,
    sleepers: Range<usize>,
    response: Response,
    is_excused: bool,
}

/// A thread's scratch memory.
struct Workbench {
    near: [u32; BATCH * (MOST_NEAR + SPARE)],
    /// One for each neighbour, and one for a leash.
    guards: [HalfPlane; BATCH * (MOST_NEAR + SPARE + 1)],
    turns: [Turn; BATCH],
}

impl Default for Workbench {
    fn default() -> Self {
        Self { near: [0; _], guards: [HalfPlane::default(); _], turns: Default::default() }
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
        resize_closely(&mut self.wishes, count);
        self.notes.resize_with(count.div_ceil(RUN), Notes::default);

        let scratch = self.bodies.chunks_mut(RUN).zip(self.wishes.chunks_mut(RUN));
        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(scratch);
        planner.workers.unless(count <= 4 * RUN).run(jobs, |((first, mut run), (bodies, wishes))| {
            zone!("desire");
            let mut run = run.levelled();
            for (index, (body, wish)) in bodies.iter_mut().zip(wishes).enumerate().take(run.len()) {
                if awake[first + index] {
                    let mut unit = run.row(index);
                    *wish = frame.desire(&mut unit);
                    *body = frame.body(&unit, wish, false);
                } else if sleepers_changed {
                    *body = frame.body(&run.row(index), &Wish::default(), true);
                }
            }
        });
        let bodies = &self.bodies[..];
        {
            zone!("sort by place");
            let entries = |asleep: bool| {
                let listed = bodies
                    .iter()
                    .enumerate()
                    .filter(move |(_, body)| body.asleep == asleep && body.stance != Stance::Absent);
                listed.map(|(row, body)| body.entry(row, frame.kind(body.class.into()).flying))
            };
            index.sort_awake(entries(false));
            if sleepers_changed {
                index.sort_sleepers(entries(true));
            }
        }
        watch.lap(Stage::Neighbours, stats);

        let pass = Pass { frame: &frame, bodies, index, giant: index.usual_extent() * GIANT };
        let jobs = (0..).step_by(RUN).zip(units.runs(RUN)).zip(self.wishes.chunks(RUN).zip(&mut self.notes));
        planner.workers.run_with(jobs, Workbench::default, |bench, ((first, run), (wishes, notes))| {
            zone!("steer run");
            pass.steer_run(first, run, wishes, bench, notes);
        });
        watch.lap(Stage::Steering, stats);
    }
}

/// Doubling would waste up to half of the largest lists.
fn resize_closely<T: Default + Clone>(list: &mut Vec<T>, length: usize) {
    if length > list.capacity() {
        list.reserve_exact((length - list.len()).max(length / 16));
    }
    list.resize(length, T::default());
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
    fn steer_run(&self, first: usize, mut run: Run, wishes: &[Wish], bench: &mut Workbench, notes: &mut Notes) {
        let (frame, mut run) = (self.frame, run.levelled());
        let bodies = &self.bodies[first..][..run.len()];
        let is_steered = |&index: &usize| !bodies[index].asleep && bodies[index].stance != Stance::Absent;
        let mut awake = (0..bodies.len()).filter(is_steered).peekable();
        while awake.peek().is_some() {
            let count = bench.turns.iter_mut().zip(&mut awake).map(|(turn, index)| turn.index = index).count();
            let turns = &mut bench.turns[..count];
            let mut listed = 0;
            for turn in turns.iter_mut() {
                let me = &bodies[turn.index];
                turn.outlook = self.outlook(first + turn.index, me, &run.row(turn.index), wishes[turn.index]);
                let found = self.list_near(me, &turn.outlook, &mut bench.near[listed..][..MOST_NEAR + SPARE]);
                turn.near = listed..listed + found;
                listed = turn.near.end;
            }
            notes.sleepers.clear();
            notes.wide_guards.clear();
            listed = 0;
            for turn in turns.iter_mut() {
                let (me, sleepers) = (&bodies[turn.index], notes.sleepers.len());
                let scene = Scene { me, outlook: &turn.outlook, frame };
                if self.is_swarmed(me, turn) {
                    (turn.response, turn.guards) = self.respond_to_swarm(&scene, notes);
                } else {
                    let (near, guards) = (&bench.near[turn.near.clone()], &mut bench.guards[listed..]);
                    let (response, count) = scene.respond(self.bodies, near, guards, &mut notes.sleepers);
                    (turn.response, turn.guards) = (response, listed..listed + count + 1);
                    listed = turn.guards.end;
                }
                turn.sleepers = sleepers..notes.sleepers.len();
                notes.trades.extend(turn.response.partner.map(|partner| (turn.outlook.row, partner)));
            }
            for turn in turns.iter_mut() {
                let (me, unit) = (&bodies[turn.index], &mut run.row(turn.index));
                let guards = if self.is_swarmed(me, turn) { &mut notes.wide_guards[..] } else { &mut bench.guards };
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
    fn outlook(&self, row: usize, me: &Body, unit: &RowMut, wish: Wish) -> Outlook {
        let (frame, phase) = (self.frame, self.frame.step.wrapping_add(unit.id.index));
        let is_due =
            phase.is_multiple_of(TRADE_STEPS) | (me.stuck | wish.is_near) & phase.is_multiple_of(EAGER_TRADE_STEPS);
        let may_trade = |placing: Placing| placing.has_goal() && placing != Placing::Station;
        Outlook {
            row: row as u32,
            own_rank: own_rank(unit, frame.kind(me.class.into())),
            wish,
            goal: unit.route.end.at,
            look: at_least(at_most(me.radius * LOOK_RADII, MOST_LOOK), at_most(me.stride, MOST_LOOK_AT_SPEED)),
            seeks_partner: is_due && unit.task.as_ref().is_some_and(|task| may_trade(task.placing)),
            in_the_open: frame.view(unit).has(*unit.node, flag::OPEN),
            may_shove: matches!(*unit.activity, Activity::Holding(left) if left > SHOVING_GRACE * frame.clock.steps),
            is_cramped: is_cramped(wedged_for(unit)),
        }
    }

    #[inline(always)]
    fn list_near(&self, me: &Body, outlook: &Outlook, found: &mut [u32]) -> usize {
        if me.stance == Stance::Ghost {
            return 0;
        }
        let entry = me.entry(outlook.row as usize, self.frame.kind(me.class.into()).flying);
        self.index.near(&entry, me.radius + at_least(me.stride, outlook.look * LISTED_LOOK), found, outlook.sieve(me))
    }

    #[inline(always)]
    fn is_swarmed(&self, me: &Body, turn: &Turn) -> bool {
        turn.near.len() >= MOST_NEAR && (me.radius + me.stride > self.giant || me.stride > me.radius)
    }

    #[cold]
    fn respond_to_swarm(&self, scene: &Scene, notes: &mut Notes) -> (Response, Range<usize>) {
        notes.wide_near.resize(MOST_NEAR_GIANT + SPARE, 0);
        let (found, first) = (self.list_near(scene.me, scene.outlook, &mut notes.wide_near), notes.wide_guards.len());
        notes.wide_guards.resize(first + found + 1, HalfPlane::default());
        let (near, guards) = (&notes.wide_near[..found], &mut notes.wide_guards[first..]);
        let (response, count) = scene.respond(self.bodies, near, guards, &mut notes.sleepers);
        (response, first..first + count + 1)
    }
}

#[inline(always)]
fn is_marching(unit: &RowMut) -> bool {
    matches!(*unit.activity, Activity::Travelling(_)) && unit.shove.steps_left == 0
}

/// Whether a unit wakes the sleepers that it presses on. One that stands does so only when it is new there.
#[inline]
fn disturbs(unit: &RowMut, me: &Body, wish: &Wish) -> bool {
    wish.speed > 0.0
        || unit.spot().at != me.at
        || matches!(*unit.activity, Activity::Resting(rest) if rest.quiet == 0.0)
}
