//! The passes in which the units of a batch find their neighbours, and answer them.

use glam::Vec2;

use super::{BATCH, Batch, Pass, Workbench};
use crate::geometry::at_least;
use crate::nav::flag;
use crate::sim::spatial::{List, Runs, STEP, Seekers};
use crate::sim::steer::body::Body;
use crate::sim::steer::contacts::{Outlook, Scene, sieve};
use crate::sim::steer::frame::{Response, Turn};
use crate::sim::steer::picked::Picked;
use crate::sim::tuning::{LISTED_LOOK, PILE};
use crate::sim::units::Activity;
use crate::simd::each;

/// The most neighbours that a unit heeds. Only a pile has as many.
const MOST_NEAR: usize = 96;
/// Those that it heeds if its list is full, which are enough to tell a pile by.
const HEEDED_IN_A_PILE: usize = 2 * PILE;
/// The most for a unit that a swarm may surround.
const MOST_NEAR_GIANT: usize = 8192;

impl Batch<'_, '_> {
    #[inline(never)]
    pub(super) fn recall_wishes(&mut self) {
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
    pub(super) fn sift_neighbours(&mut self) -> Picked<BATCH> {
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
    pub(super) fn answer_neighbours(&mut self, accompanied: &Picked<BATCH>) {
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
}

impl Pass<'_> {
    /// As [`sieve`], for a unit that has more neighbours than a usual list holds and must heed them all.
    #[cold]
    fn sift_swarm(&self, seeker: (usize, Option<Vec2>), near: &mut Vec<u32>, used: usize) -> usize {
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
