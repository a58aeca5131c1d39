//! Takes the awake units of a run through their step, as many at a time as there are lanes.

use super::answer::{Answers, Guards, Lookers};
use super::bodies::Terrain;
use super::driving::Drivers;
use super::ground::{Planes, Steps, make_steps};
use super::lanes::{Bodies, Gaits};
use super::walking::Pace;
use crate::geometry::bits;
use crate::sim::clock::Moment;
use crate::sim::spatial::{Index, Lists, Seekers, seen};
use crate::sim::tuning::{CORNER_ROOM, HELD_TIME, HORIZON, HURRY, SLOW_SHARE};
use crate::sim::units::{Run, flag};
use crate::simd::{Floats, Level, Line, MOST_LANES, Mask, Simd, Vectors, Words, dispatch, lanes};

/// How far beyond touching a unit looks: this many radii, but no more than the next in cells unless it is fast.
const LOOK_RADII: f32 = 1.5;
const MOST_LOOK: f32 = 1.0;
/// A unit with more neighbours than this, and so many more for each of the smallest that fit round it, is in a pile.
const MOST_NEAR: f32 = 48.0;
const MOST_LAYERS: f32 = 4.0;
const LONGEST_LIST: f32 = 16_384.0;
/// So is one that lies right on top of this many.
const PILE: u32 = 24;
/// A unit has gained ground when it is nearer than ever by this long a walk, or else by its radius.
const GAIN_TIME: f32 = 0.1;
/// A squeezed unit is wedged while it moves less than this many radii a second.
const WEDGED_SPEED: f32 = 0.1;
/// The share of the time that counts as lost while a vehicle turns or brakes.
const TURNING_SHARE: f32 = 0.08;

/// The bits of [`Felt::flags`].
pub(crate) mod felt {
    /// It overlaps another more than it may at rest.
    pub const SQUEEZED: u32 = 1;
    pub const MOVER_NEAR: u32 = 1 << 1;
    pub const TOUCHES_STANDING: u32 = 1 << 2;
    pub const PILED: u32 = 1 << 3;
}

/// What a unit that has to think has met in its step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Felt {
    /// Its place in the run.
    pub index: usize,
    /// The row of the unit that is most in its way.
    pub blocker: Option<u32>,
    pub flags: u32,
    pub moment: Moment,
}

impl Felt {
    #[inline]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

/// What comes of the steps of a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub felt: Vec<Felt>,
    /// The rows of the sleepers that were pressed on, in no fixed order.
    pub woken: Vec<u32>,
    /// The number of units that are not where the tick found them.
    pub moving: usize,
}

/// A thread's working memory.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    lists: Lists,
    guards: Vec<Guards>,
    planes: Planes,
}

/// What the passes of a run share.
struct Pass<'a, 'b> {
    terrain: &'a Terrain<'a>,
    index: &'a Index,
    pace: Pace,
    /// The number of the step, counted over all ticks.
    step: u32,
    run: &'a mut Run<'b>,
    scratch: &'a mut Scratch,
    outcome: &'a mut Outcome,
}

/// Steers some rows of a run, which must be on the map.
pub(crate) fn steer(
    (terrain, index): (&Terrain, &Index),
    (level, step): (Level, u32),
    run: &mut Run,
    awake: &[u16],
    scratch: &mut Scratch,
    outcome: &mut Outcome,
) {
    outcome.felt.clear();
    outcome.moving = 0;
    let mut pass = Pass { terrain, index, pace: Pace::new(&terrain.clock), step, run, scratch, outcome };
    dispatch!(level, simd => pass.steer_all(simd, awake));
}

/// The places of some units in their run, with the last one again in the lanes that are left over.
type Indices = [usize; MOST_LANES];

impl Pass<'_, '_> {
    #[inline(always)]
    fn steer_all<S: Simd>(&mut self, simd: S, awake: &[u16]) {
        for group in awake.chunks(lanes::<S>()) {
            let indices: Indices = std::array::from_fn(|lane| group[lane.min(group.len() - 1)].into());
            let mut gaits = Gaits::of(simd, |lane| &self.run.gaits[indices[lane]]);
            let units = self.look_round(simd, &indices, &gaits);
            let is_in_a_pile = self.list_neighbours(simd, &units, group.len());
            let answers = self.answer_neighbours(simd, &units);
            self.make_steps(simd, (group, &indices), &units, &mut gaits, &answers);
            self.report(simd, group, &units, &gaits, (&answers, is_in_a_pile));
        }
    }

    #[inline(always)]
    fn look_round<S: Simd>(&self, simd: S, indices: &Indices, gaits: &Gaits<S>) -> Lookers<S> {
        let rows = indices.map(|index| (self.run.first + index) as u32);
        let me = Bodies::of(simd, |lane| &self.index.bodies[rows[lane] as usize]);
        let badge = match self.terrain.teams.alliances().is_empty() {
            true => Words::splat(simd, 0),
            false => Words::load(simd, &indices.map(|index| self.terrain.teams.side(self.run.teams[index]).badge)),
        };
        let pace = me.stride * (1.0 / (HURRY * self.pace.step));
        Lookers {
            me,
            rows: Words::load(simd, &rows),
            badge,
            speed: me.has(flag::SHOVED).pick(gaits.limit, pace.at_most(gaits.limit)),
            distance: (gaits.aim - me.at).length().only(me.has(flag::GOES)),
            look: (me.radius * LOOK_RADII).at_most(MOST_LOOK).at_least(me.stride),
        }
    }

    /// Gives the lanes that have too many to heed, and leaves their lists empty.
    #[inline(always)]
    fn list_neighbours<S: Simd>(&mut self, simd: S, units: &Lookers<S>, count: usize) -> Mask<S> {
        let (me, lists) = (&units.me, &mut self.scratch.lists);
        // A neighbour that it does not list must be too far for any guard, which leaves it half of the room.
        let reach = me.radius + units.look.only(me.has(flag::GOES)).at_least(me.stride * 2.0);
        let smallest = reach * (1.0 / self.terrain.least_radius);
        let most = (smallest * smallest * MOST_LAYERS + MOST_NEAR).at_most(LONGEST_LIST);
        let lanes = (Mask::first(simd, count) & !me.has(flag::GHOST)).to_bits();
        let seekers = Seekers { rows: units.rows.to_line(), at: me.at.to_lines(), reaches: reach.to_line(), lanes };
        lists.reset(most.greatest() as usize);
        self.index.list(simd, &seekers, lists);
        let counts = Words::load(simd, &lists.counts);
        let is_in_a_pile = counts.above(most.whole());
        lists.counts = is_in_a_pile.pick_words(0, counts).to_line();
        is_in_a_pile
    }

    /// Has every lane meet its first neighbour, then its second, and so on.
    #[inline(always)]
    fn answer_neighbours<S: Simd>(&mut self, simd: S, units: &Lookers<S>) -> Answers<S> {
        let (Scratch { lists, guards, .. }, bodies) = (&mut *self.scratch, &self.index.bodies[..]);
        let (counts, pitch, mut answers) =
            (Words::load(simd, &lists.counts), lists.pitch(), Answers::new(simd, units.speed));
        guards.clear();
        for number in 0..counts.to_floats().greatest() as usize {
            // What lies beyond the end of a list may be no row.
            let (is_listed, mut rows) = (counts.above(number as u32), [0; MOST_LANES]);
            (0..lanes::<S>()).for_each(|lane| rows[lane] = lists.rows[lane * pitch + number]);
            let found = is_listed.pick_words(Words::load(simd, &rows), units.rows);
            let rows = found.to_line();
            let other = Bodies::of(simd, |lane| &bodies[rows[lane] as usize]);
            let (guard, wakes) = units.answer(other, found, is_listed, &mut answers);
            guards.push(guard);
            if wakes.any() {
                self.outcome.woken.extend(bits(wakes.to_bits()).map(|lane| rows[lane]));
            }
        }
        answers
    }

    #[inline(always)]
    fn make_steps<S: Simd>(
        &mut self,
        simd: S,
        (group, indices): (&[u16], &Indices),
        units: &Lookers<S>,
        gaits: &mut Gaits<S>,
        answers: &Answers<S>,
    ) {
        let (me, pace, push) = (&units.me, self.pace, answers.push());
        let heading = gathered(simd, |lane| self.run.headings[indices[lane]]);
        let facing = gathered(simd, |lane| self.run.facings[indices[lane]].into());
        let drives = me.has(seen::VEHICLE) & !me.has(flag::SHOVED);
        let mut wanted = pace.walk(units, answers, push);
        let mut driving = None;
        if drives.any() {
            let limits = |lane: usize| &self.terrain.kinds[self.run.classes[indices[lane]].index()].limits;
            let drivers = Drivers::of(simd, pace.step, limits);
            let controls = drivers.drive(units, gaits, answers, [heading, facing]);
            let rolls = drives & (me.has(flag::GOES) | !gaits.rolling.equals(0.0));
            wanted = rolls.pick_vectors(drivers.step_of(&controls) + push, wanted);
            driving = Some((drivers, controls));
        }
        let wanted = pace.calm(units, gaits, answers, wanted + gaits.carry);

        let hindered = self.hindered(units, gaits, wanted).to_bits();
        let headroom = [answers.headroom[0].to_line(), answers.headroom[1].to_line()];
        let steps =
            Steps { indices: group, wanted: wanted.to_lines(), hindered, guards: &self.scratch.guards, headroom };
        let ends = make_steps(self.terrain, self.run, &steps, &mut self.scratch.planes);
        let (end, goes) = (Vectors::load(simd, &ends.at), me.has(flag::GOES));
        let is_free = (end - (me.at + wanted)).is_zero();
        let step = (is_free & goes).pick_vectors(wanted, end - me.at);
        (gaits.carry, gaits.velocity) = (step - (end - me.at), step * (1.0 / pace.step));
        pace.note_trend(units, gaits, step);

        let (mut turned, mut is_turning) =
            (pace.turn(units, gaits.velocity, heading, facing.only(!me.has(flag::SHOVED))), Mask::none(simd));
        gaits.rolling = Floats::splat(simd, 0.0);
        if let Some((drivers, controls)) = &driving {
            let (rolling, steered) = drivers.after(controls, step, heading, answers.mover_near);
            gaits.flags = gaits.flags.with(flag::CROWDED, drives & answers.mover_near);
            gaits.rolling = rolling.only(drives);
            turned = (drives & controls.steers).pick_vectors(steered, turned);
            is_turning = drives & controls.is_turning & is_free;
        }
        let is_nudged = !is_free | !push.is_zero() | !answers.swerve().equals(0.0) | answers.speed.below(units.speed);
        gaits.flags = gaits.flags.with(flag::JOSTLED, me.has(flag::JOSTLED) | is_nudged | drives);
        gaits.flags = gaits.flags.with(flag::DRIFTING, !goes).with(flag::LEANS, Mask::from_bits(simd, ends.leaning));
        count_progress(units, gaits, answers, is_turning, pace.step);

        let ([xs, ys], mut lines) = (turned.to_lines(), [[0.0; MOST_LANES]; MOST_LANES]);
        gaits.store(&mut lines);
        for (lane, &index) in (0..lanes::<S>()).zip(group) {
            self.run.headings[usize::from(index)] = [xs[lane], ys[lane]];
            self.run.gaits[usize::from(index)] = bytemuck::cast(lines[lane]);
            self.outcome.moving += usize::from(self.run.velocities[usize::from(index)] != [0.0; 2]);
        }
    }

    /// The lanes whose step passes a guard, or would take a unit that stands off its leash.
    #[inline(always)]
    fn hindered<S: Simd>(&self, units: &Lookers<S>, gaits: &Gaits<S>, step: Vectors<S>) -> Mask<S> {
        let (me, simd) = (&units.me, step.x.simd());
        let mut hindered =
            !me.has(flag::GOES) & (me.at + step - gaits.aim).length_squared().above(gaits.beyond * gaits.beyond);
        for guard in &self.scratch.guards {
            hindered |= step.dot(Vectors::load(simd, &guard.normal)).above(Floats::load(simd, &guard.room));
        }
        hindered
    }

    /// Lists the units that have to think now.
    #[inline(always)]
    fn report<S: Simd>(
        &mut self,
        simd: S,
        group: &[u16],
        units: &Lookers<S>,
        gaits: &Gaits<S>,
        (answers, is_in_a_pile): (&Answers<S>, Mask<S>),
    ) {
        let (me, goes) = (&units.me, units.me.has(flag::GOES));
        let is_in_a_pile = is_in_a_pile | answers.piled.above(PILE - 1);
        let turning_room = me.stride * 2.0 + (me.radius + CORNER_ROOM).only(gaits.flags.has(flag::JOSTLED));
        let in_any_step = me.has(flag::EAGER) | goes & units.distance.below(turning_room) | !goes & is_in_a_pile;
        let is_troubled = gaits.stalled.above(HELD_TIME) | units.distance.below(me.radius + HORIZON);
        let in_a_beat = in_any_step | me.has(flag::WATCHFUL) | !goes | is_troubled;
        let (in_any_step, in_a_beat) = (in_any_step.to_bits(), in_a_beat.to_bits());

        let (clock, first) = (&self.terrain.clock, self.run.first as u32);
        let mut due = 0;
        for (lane, &index) in (0..lanes::<S>()).zip(group) {
            due |= match clock.moment(self.step, first + u32::from(index)) {
                Moment::Step => in_any_step,
                Moment::Beat => in_a_beat,
                Moment::Glance => u32::MAX,
            } & 1 << lane;
        }
        if due == 0 {
            return;
        }
        let flags = Words::splat(simd, 0).with(felt::SQUEEZED, answers.squeezed).with(felt::PILED, is_in_a_pile);
        let flags =
            flags.with(felt::MOVER_NEAR, answers.mover_near).with(felt::TOUCHES_STANDING, answers.touches_standing);
        let (flags, blockers) = (flags.to_line(), answers.blocker.to_line());
        self.outcome.felt.extend(bits(due).map(|lane| Felt {
            index: group[lane].into(),
            blocker: Some(blockers[lane]).filter(|&row| row != u32::MAX),
            flags: flags[lane],
            moment: clock.moment(self.step, first + u32::from(group[lane])),
        }));
    }
}

#[inline(always)]
fn gathered<S: Simd>(simd: S, vector_in: impl Fn(usize) -> [f32; 2]) -> Vectors<S> {
    let mut lines: [Line; 2] = [[0.0; MOST_LANES]; 2];
    (0..lanes::<S>()).for_each(|lane| [lines[0][lane], lines[1][lane]] = vector_in(lane));
    Vectors::load(simd, &lines)
}

/// Counts a step of so many seconds towards each unit's `slow` and `stalled`.
#[inline(always)]
fn count_progress<S: Simd>(
    units: &Lookers<S>,
    gaits: &mut Gaits<S>,
    answers: &Answers<S>,
    is_turning: Mask<S>,
    step: f32,
) {
    let (me, goes) = (&units.me, units.me.has(flag::GOES));
    let crawls = gaits.velocity.dot(me.intent).not_above(units.speed * SLOW_SHARE) & !is_turning;
    let least = me.radius * WEDGED_SPEED;
    let is_wedged = answers.squeezed & gaits.velocity.length_squared().below(least * least);
    let faded = (gaits.slow.at_most(HELD_TIME) - 3.0 * step).at_least(0.0);
    gaits.slow = (goes & crawls | !goes & is_wedged).pick(gaits.slow + step, faded);

    let gains =
        goes & me.remaining.below(gaits.best - (units.speed * GAIN_TIME).at_most(me.radius)) & units.speed.above(0.0);
    gaits.best = gains.pick(me.remaining, gaits.best);
    let stalled = gaits.stalled + is_turning.pick(step * TURNING_SHARE, step);
    gaits.stalled = stalled.only(!(gains | !goes & answers.mover_near));
}
