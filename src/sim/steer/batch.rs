//! Takes the awake units of a run through their step, a batch at a time.
//!
//! Each pass goes over the whole batch. The arithmetic runs in SIMD lanes, four units at a time. What reads the map or
//! is rare runs unit by unit, in short loops that let the processor work on several at once.

use super::bodies::Bodies;
use super::body::{Body, Stance};
use super::contacts::{Contacts, Outlook, Scene, sieve};
use super::frame::{Frame, Notes, Response, Turn, Wish};
use super::heading::{self, Facing};
use super::judge::Judge;
use super::motion::{Mover, steered_velocities};
use super::mover::HalfPlane;
use super::picked::Picked;
use crate::geometry::at_least;
use crate::nav::flag;
use crate::sim::spatial::{Index, List, Runs, SEEKERS, STEP, Seekers};
use crate::sim::tuning::{LISTED_LOOK, PILE};
use crate::sim::units::{Activity, RowMut, Run};
use crate::simd::{LANES, each, fours, vectors};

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

/// A thread's scratch memory of fixed size.
pub(super) struct Workbench {
    turns: [Turn; BATCH],
    seekers: Seekers,
    runs: Runs,
    lists: [List<{ MOST_LISTED + STEP }>; BATCH],
    outlooks: [Outlook; BATCH],
}

impl Default for Workbench {
    fn default() -> Self {
        let (seekers, runs) = Default::default();
        Self { turns: [Turn::default(); _], seekers, runs, lists: [List::EMPTY; _], outlooks: [Outlook::default(); _] }
    }
}

/// That which grows with the crowd.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    contacts: Contacts,
    walls: Vec<HalfPlane>,
}

#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    frame: &'a Frame<'a>,
    bodies: &'a [Body],
    index: &'a Index,
    /// The extent from which a unit may have very many neighbours.
    giant: f32,
}

/// Up to [`BATCH`] units of a run.
struct Batch<'a, 'b> {
    pass: &'a Pass<'a>,
    /// The row at which the run begins, and its bodies.
    first: usize,
    own: &'a [Body],
    run: Run<'b>,
    bench: &'a mut Workbench,
    scratch: &'a mut Scratch,
    count: usize,
}

impl<'a> Pass<'a> {
    pub fn new(frame: &'a Frame<'a>, bodies: &'a [Body], index: &'a Index) -> Self {
        Self { frame, bodies, index, giant: index.usual_extent() * GIANT }
    }

    /// Steers the awake units of a run that begins at row `first`.
    pub fn steer_run(&self, first: usize, run: Run, bench: &mut Workbench, scratch: &mut Scratch, notes: &mut Notes) {
        let own = &self.bodies[first..][..run.len()];
        let mut batch = Batch { pass: self, first, own, run, bench, scratch, count: 0 };
        let mut index = 0;
        while index < own.len() {
            batch.count = 0;
            while index < own.len() && batch.count < BATCH {
                batch.bench.turns[batch.count].index = index;
                batch.count += usize::from(!own[index].has(Body::ASLEEP) & (own[index].stance != Stance::Absent));
                index += 1;
            }
            batch.recall_wishes();
            self.index.near(&batch.bench.seekers, &mut batch.bench.lists[..batch.count], &mut batch.bench.runs);
            let accompanied = batch.sift_neighbours();
            batch.answer_neighbours(&accompanied);
            batch.make_way();
            batch.steer();
            batch.step();
            batch.turn();
            batch.wake_sleepers(notes);
            batch.judge(notes);
        }
    }
}

impl Batch<'_, '_> {
    #[inline(never)]
    fn recall_wishes(&mut self) {
        let (frame, mut run, turns) = (self.pass.frame, self.run.levelled(), &mut self.bench.turns[..self.count]);
        // A loop that does nothing else lets the reads of the map overlap.
        for turn in turns.iter_mut() {
            let unit = run.row(turn.index);
            turn.in_the_open = frame.view(&unit).has(*unit.node, flag::OPEN);
            std::hint::black_box(frame.map.heights.get(*unit.node as usize).copied());
        }
        for (number, turn) in turns.iter_mut().enumerate() {
            let me = &self.own[turn.index];
            frame.recall_desire(&mut run, turn.index, me, &mut turn.wish);
            turn.goes_straight = matches!(run.row(turn.index).activity, Activity::Driven(_));
            (turn.response, turn.first_guard, turn.guards) = (Response::alone(&turn.wish), 0, 0);
            self.bench.seekers.set(number, me.at, reach(me), me.layer());
        }
    }

    /// Leaves each unit's neighbours in the place of its guards, and gives those who have any.
    #[inline(never)]
    fn sift_neighbours(&mut self) -> Picked<BATCH> {
        let (Pass { frame, bodies, index, giant }, mut run) = (*self.pass, self.run.levelled());
        let (Workbench { turns, lists, outlooks, .. }, near) = (&mut *self.bench, &mut self.scratch.contacts.near);
        // Those who have none share the first place, for the guard of a leash.
        let (mut found_others, mut accompanied, mut used) = (Picked::<BATCH>::NONE, Picked::NONE, 1);
        for (number, list) in lists[..self.count].iter().enumerate() {
            found_others.add_if(number, list.entries().len() > 1);
        }
        for number in found_others.iter() {
            let (turn, list) = (&mut turns[number], &lists[number]);
            let (row, me, wish) = (self.first + turn.index, &self.own[turn.index], &turn.wish);
            let heeds_all = Outlook::seeks_partner(frame, me, &run.row(turn.index), wish)
                | me.has(Body::YIELDING | Body::STUCK)
                | (wish.speed == 0.0)
                | wish.is_near;
            let seeker = (row, (!heeds_all).then_some(wish.direction));
            let entries = if list.is_full() { &list.entries()[..HEEDED_IN_A_PILE] } else { list.entries() };
            let mut count = sieve(bodies, seeker, entries, index.rows(), room(near, used, entries.len()));
            if list.is_full() | (count > MOST_NEAR) {
                let may_be_swarmed = me.radius + me.stride > giant || me.stride > me.radius;
                count = if may_be_swarmed { self.pass.sift_swarm(seeker, near, used) } else { count.min(MOST_NEAR) };
            }
            (turn.first_guard, turn.guards) = (used as u32, count as u32);
            used += count + 1;
            accompanied.add_if(number, count > 0);
        }
        room(&mut self.scratch.contacts.guards, 0, used);
        for number in accompanied.iter() {
            let Turn { index, in_the_open, ref wish, .. } = turns[number];
            outlooks[number] =
                Outlook::new(frame, self.first + index, &self.own[index], &run.row(index), wish, in_the_open);
        }
        accompanied
    }

    #[inline(never)]
    fn answer_neighbours(&mut self, accompanied: &Picked<BATCH>) {
        let Workbench { turns, outlooks, .. } = &mut *self.bench;
        // Units that share lanes should have about as many neighbours.
        for numbers in accompanied.sorted_by(|number| turns[number].guards as usize).fours() {
            let scene = Scene::new(self.pass.frame, self.pass.bodies, each(numbers, |number| &outlooks[number]));
            let lists =
                [each(numbers, |number| turns[number].first_guard), each(numbers, |number| turns[number].guards)];
            scene.respond(lists, &mut self.scratch.contacts, |lane, response, guards| {
                (turns[numbers[lane]].response, turns[numbers[lane]].guards) = (response, guards);
            });
        }
    }

    #[inline(never)]
    fn make_way(&mut self) {
        for turn in &mut self.bench.turns[..self.count] {
            let me = &self.own[turn.index];
            if turn.response.make_way.is_some() | me.is_yielding() {
                let unit = &mut self.run.row(turn.index);
                mover(self.pass.frame, unit, me, turn, self.scratch).make_way(self.pass.bodies);
                turn.goes_straight |= unit.precedence.yielding.is_on();
            }
        }
    }

    #[inline(never)]
    fn steer(&mut self) {
        let (turns, clock) = (&mut self.bench.turns, &self.pass.frame.clock);
        for numbers in fours(self.count, |number| number % BATCH) {
            let me = Bodies::of(each(numbers, |number| &self.own[turns[number].index]));
            let velocities = steered_velocities(each(numbers, |number| &turns[number]), &me, clock);
            (0..LANES).for_each(|lane| turns[numbers[lane]].steered = velocities.get(lane));
        }
    }

    #[inline(never)]
    fn step(&mut self) {
        let (frame, mut run) = (self.pass.frame, self.run.levelled());
        for turn in &mut self.bench.turns[..self.count] {
            let (me, unit, steered) = (&self.own[turn.index], &mut run.row(turn.index), turn.steered);
            let is_plain = me.stance == Stance::Moving && turn.wish.speed > 0.0 && !turn.goes_straight;
            turn.is_excused = if is_plain && frame.kind(me.class.into()).vehicle.is_none() && is_marching(unit) {
                mover(frame, unit, me, turn, self.scratch).march(steered);
                false
            } else {
                turn.facing = Facing::default();
                mover(frame, &mut run.row(turn.index), me, turn, self.scratch).step(steered)
            };
        }
    }

    #[inline(never)]
    fn turn(&mut self) {
        let (turns, clock) = (&self.bench.turns, &self.pass.frame.clock);
        let (headings, gaits) = self.run.headings_and_gaits();
        for numbers in fours(self.count, |number| number % BATCH) {
            let (indices, facings) = (each(numbers, |at| turns[at].index), each(numbers, |at| &turns[at].facing));
            let heading = vectors(indices, |index| headings[index].into());
            let turned = heading::turn(heading, facings, each(indices, |index| &gaits[index]), clock);
            for (lane, index) in indices.into_iter().enumerate() {
                headings[index] = turned.heading.get(lane).into();
                gaits[index].askew = turned.askew.as_array()[lane] as u8;
                gaits[index].flags = turned.flags.as_array()[lane] as u16;
            }
        }
    }

    fn wake_sleepers(&mut self, notes: &mut Notes) {
        let turns = &self.bench.turns[..self.count];
        for (row, sleeper) in self.scratch.contacts.sleepers.drain(..) {
            let index = row as usize - self.first;
            let wish = &turns[turns.partition_point(|turn| turn.index < index)].wish;
            if disturbs(&self.run.row(index), &self.own[index], wish) {
                notes.wake.push(sleeper);
            }
        }
    }

    #[inline(never)]
    fn judge(&mut self, notes: &mut Notes) {
        let (Pass { frame, bodies, .. }, mut run) = (*self.pass, self.run.levelled());
        for &Turn { index, ref wish, ref response, is_excused, .. } in &self.bench.turns[..self.count] {
            let (row, me, unit) = ((self.first + index) as u32, &self.own[index], &mut run.row(index));
            let view = frame.view(unit);
            // The row is taken anew for the rare case, so that the usual one keeps it in registers.
            if (Judge { frame, view, unit, me, wish, response, is_excused }).count_step(bodies) {
                let verdict = Judge { frame, view, unit: &mut run.row(index), me, wish, response, is_excused }.judge();
                notes.verdicts.extend(verdict.map(|verdict| (row, verdict)));
            }
            if let Some(partner) = response.partner {
                notes.trades.push((row, partner));
            }
        }
    }
}

impl Pass<'_> {
    /// As [`sieve`], for a unit that has more neighbours than a usual list holds and must heed them all.
    #[cold]
    fn sift_swarm(&self, seeker: (usize, Option<glam::Vec2>), near: &mut Vec<u32>, used: usize) -> usize {
        let (me, mut seekers, mut list) = (&self.bodies[seeker.0], Seekers::default(), [List::EMPTY]);
        seekers.set(0, me.at, reach(me), me.layer());
        self.index.near::<{ MOST_NEAR_GIANT + STEP }>(&seekers, &mut list, &mut Runs::default());
        sieve(self.bodies, seeker, list[0].entries(), self.index.rows(), room(near, used, list[0].entries().len()))
    }
}

#[inline(always)]
fn reach(me: &Body) -> f32 {
    me.radius + at_least(me.stride, Outlook::look(me) * LISTED_LOOK)
}

/// The items from `used` on, of which there are more than `wanted`.
#[inline(always)]
fn room<T: Clone + Default>(items: &mut Vec<T>, used: usize, wanted: usize) -> &mut [T] {
    if items.len() <= used + wanted {
        items.resize(used + wanted + 1, T::default());
    }
    &mut items[used..]
}

#[inline(always)]
fn mover<'a, 'b>(
    frame: &'a Frame<'a>,
    unit: &'a mut RowMut<'b>,
    me: &'a Body,
    turn: &'a mut Turn,
    scratch: &'a mut Scratch,
) -> Mover<'a, 'b> {
    let (view, guards) =
        (frame.view(unit), &mut scratch.contacts.guards[turn.first_guard as usize..][..=turn.guards as usize]);
    let Turn { wish, response, facing, .. } = turn;
    Mover { frame, view, unit, me, wish, response, guards, walls: &mut scratch.walls, facing }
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
