//! The passes in which the units of a batch move, and are judged by how that went.

use super::{BATCH, Batch, Pass, Scratch};
use crate::sim::steer::bodies::Bodies;
use crate::sim::steer::body::Body;
use crate::sim::steer::frame::{Frame, Notes, Response, Turn, Wish};
use crate::sim::steer::heading::{self, Facing};
use crate::sim::steer::judge::Judge;
use crate::sim::steer::motion::{Mover, steered_velocities};
use crate::sim::steer::mover::HalfPlane;
use crate::sim::steer::picked::Picked;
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
                (turn.marches, turn.goes_straight) = (false, turn.goes_straight | unit.precedence.yielding.is_on());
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

    /// Moves each unit, and counts its step.
    #[inline(never)]
    pub(super) fn step(&mut self) {
        let [mut alone, mut in_company, mut others] = [Picked::<BATCH>::NONE, Picked::NONE, Picked::NONE];
        for (number, turn) in self.bench.turns[..self.count].iter().enumerate() {
            alone.add_if(number, turn.marches & !turn.has_neighbours);
            in_company.add_if(number, turn.marches & turn.has_neighbours);
            others.add_if(number, !turn.marches);
        }
        self.march::<true>(&alone);
        self.march::<false>(&in_company);
        let Pass { frame, bodies, .. } = *self.pass;
        for number in others.iter() {
            let turn = &mut self.bench.turns[number];
            let (me, unit, steered) = (&self.own[turn.index], &mut self.run.row(turn.index), turn.steered);
            turn.facing = Facing::default();
            turn.is_excused = mover(frame, unit, me, turn, self.scratch).step(steered);
            let Turn { ref wish, ref response, is_excused, .. } = *turn;
            turn.is_judged =
                Judge { frame, view: frame.view(unit), unit, me, wish, response, is_excused }.count_step(bodies);
        }
    }

    /// The usual case. For units that are known to be alone, the compiler leaves out much of it.
    #[inline(never)]
    fn march<const ALONE: bool>(&mut self, marchers: &Picked<BATCH>) {
        let (Pass { frame, bodies, .. }, mut run) = (*self.pass, self.run.levelled());
        let Scratch { contacts, walls } = &mut *self.scratch;
        for number in marchers.iter() {
            let turn = &mut self.bench.turns[number];
            let (me, unit, mut wish) = (&self.own[turn.index], &mut run.row(turn.index), turn.wish);
            let (response, guards) = match ALONE {
                true => (&Response::alone(&wish), &mut [HalfPlane::default()][..]),
                false => (&turn.response, &mut contacts.guards[turn.guards()]),
            };
            let (view, wish, facing) = (frame.view(unit), &mut wish, &mut turn.facing);
            Mover { frame, view, unit, me, wish, response, guards, walls, facing }.march(turn.steered);
            turn.is_excused = false;
            turn.is_judged = Judge { frame, view, unit, me, wish, response, is_excused: false }.count_step(bodies);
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
        let (frame, turns, mut picked) = (self.pass.frame, &self.bench.turns[..self.count], Picked::<BATCH>::NONE);
        for (number, turn) in turns.iter().enumerate() {
            picked.add_if(number, turn.is_judged | turn.response.partner.is_some());
        }
        for &Turn { index, ref wish, ref response, is_excused, is_judged, .. } in
            picked.iter().map(|number| &turns[number])
        {
            let (row, me, unit) = ((self.first + index) as u32, &self.own[index], &mut self.run.row(index));
            if is_judged {
                let verdict = Judge { frame, view: frame.view(unit), unit, me, wish, response, is_excused }.judge();
                notes.verdicts.extend(verdict.map(|verdict| (row, verdict)));
            }
            notes.trades.extend(response.partner.map(|partner| (row, partner)));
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
    let (view, guards) = (frame.view(unit), &mut scratch.contacts.guards[turn.guards()]);
    let Turn { wish, response, facing, .. } = turn;
    Mover { frame, view, unit, me, wish, response, guards, walls: &mut scratch.walls, facing }
}

/// Whether a unit wakes the sleepers that it presses on. One that stands does so only when it is new there.
#[inline]
fn disturbs(unit: &RowMut, me: &Body, wish: &Wish) -> bool {
    wish.speed > 0.0
        || unit.spot().at != me.at
        || matches!(*unit.activity, Activity::Resting(rest) if rest.quiet == 0.0)
}
