//! The passes in which the units of a batch move, and are judged by how that went.

use super::{BATCH, Batch, Pass, Scratch};
use crate::sim::steer::bodies::Bodies;
use crate::sim::steer::body::{Body, Stance};
use crate::sim::steer::frame::{Frame, Notes, Turn, Wish};
use crate::sim::steer::heading::{self, Facing};
use crate::sim::steer::judge::Judge;
use crate::sim::steer::motion::{Mover, steered_velocities};
use crate::sim::units::{Activity, RowMut};
use crate::simd::{LANES, each, fours, vectors};

impl Batch<'_, '_> {
    #[inline(never)]
    pub(super) fn make_way(&mut self) {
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
    pub(super) fn steer(&mut self) {
        let (turns, clock) = (&mut self.bench.turns, &self.pass.frame.clock);
        for numbers in fours(self.count, |number| number % BATCH) {
            let me = Bodies::of(each(numbers, |number| &self.own[turns[number].index]));
            let velocities = steered_velocities(each(numbers, |number| &turns[number]), &me, clock);
            (0..LANES).for_each(|lane| turns[numbers[lane]].steered = velocities.get(lane));
        }
    }

    #[inline(never)]
    pub(super) fn step(&mut self) {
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
    pub(super) fn turn(&mut self) {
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

    pub(super) fn wake_sleepers(&mut self, notes: &mut Notes) {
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
    pub(super) fn judge(&mut self, notes: &mut Notes) {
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
