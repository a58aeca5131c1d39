//! Runs one step over all awake units, in parallel. A job writes only its own rows.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use crate::geometry::WORD;
use crate::plan::Pool;
use crate::profile::zone;
use crate::sim::behaviour::{self, Mind, Verdict};
use crate::sim::clock::Clock;
use crate::sim::spatial::Heaps;
use crate::sim::stats::{Stage, Stopwatch};
use crate::sim::steer::{self, Outcome, Terrain};
use crate::sim::tuning::{HELD_TIME, JOB};
use crate::sim::units::{Activity, Gait, Run, flag, gaps_before, need};
use crate::sim::world::World;
use crate::simd::Level;

/// What a job keeps from one pass to the next, and leaves for the calling thread.
#[derive(Debug, Default)]
struct Job {
    /// The places in its run of the units that are awake, and then of those among them that are steered.
    awake: Vec<u16>,
    heaps: Heaps,
    outcome: Outcome,
    verdicts: Vec<(u32, Verdict)>,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// The numbers of the runs in which anybody is awake, and a job for each.
    runs: Vec<usize>,
    jobs: Vec<Job>,
    steering: Pool<steer::Scratch>,
    woken: Vec<u32>,
    /// The lanes to steer in, or `None` for the widest.
    pub level: Option<Level>,
}

/// Takes the awake units through step `number` of the tick.
pub(super) fn step(world: &mut World, number: u32, scratch: &mut Scratch, watch: &mut Stopwatch) {
    let World { planner, kinds, state, index, stats, .. } = world;
    let terrain = Terrain::new(planner, kinds, &state.teams, state.clock);
    let step = (state.ticks as u32).wrapping_mul(state.clock.steps).wrapping_add(number);
    let mind = Mind { terrain: &terrain, orders: &state.orders, corners: state.arena.corners(), tick: state.ticks };
    let (units, awake) = state.roster.split();
    let workers = planner.workers.unless(list_runs(awake, &mut scratch.runs) < 2 * JOB);
    scratch.jobs.resize_with(scratch.runs.len(), Job::default);

    let level = scratch.level.unwrap_or_else(Level::new);
    let (giant, mut bodies) = (index.giant(), index.bodies.chunks_mut(JOB));
    let bodies = gaps_before(&scratch.runs).map_while(|gap| bodies.nth(gap));
    let jobs = units.runs(JOB, &scratch.runs).zip(bodies).zip(&mut scratch.jobs);
    workers.run_from_both_ends(
        jobs,
        || (),
        |(), ((mut run, bodies), job)| {
            zone!("wishes and bodies");
            list_awake(awake, &run, &mut job.awake);
            behaviour::renew_wishes(&mind, &mut run, &job.awake);
            job.heaps.reset(giant, job.awake.len());
            steer::make_bodies((&terrain, level), (&mut run, &job.awake), (bodies, &mut job.heaps), number == 0);
            leave_out_the_still(&terrain.clock, step, &run, job);
        },
    );
    {
        zone!("sort by place");
        index.sort(awake, scratch.jobs.iter().map(|job| &job.heaps));
    }
    watch.lap(Stage::Neighbours, stats);

    let index = &*index;
    workers.run_from_both_ends(
        units.runs(JOB, &scratch.runs).zip(&mut scratch.jobs),
        || scratch.steering.borrow(),
        |steering, (mut run, job)| {
            zone!("steer and think");
            let due = steer::steer((&terrain, index), (level, step), &mut run, &job.awake, steering, &mut job.outcome);
            behaviour::think(&mind, index, &mut run, due, &mut job.verdicts);
        },
    );
    stats.moving = scratch.jobs.iter().map(|job| job.outcome.moving).sum();
    #[cfg(feature = "pass-timings")]
    scratch.jobs.iter_mut().for_each(|job| job.outcome.watch.hand_in(&mut stats.passes));
    watch.lap(Stage::Steering, stats);

    zone!("verdicts");
    for job in &mut scratch.jobs {
        job.verdicts.drain(..).for_each(|(row, verdict)| behaviour::act_on(world, row as usize, verdict));
        scratch.woken.append(&mut job.outcome.woken);
    }
    scratch.woken.drain(..).for_each(|row| world.wake(row as usize));
    watch.lap(Stage::Events, &mut world.stats);
}

/// Strikes those off the map from a job's list, and those who doze unless the step is their beat.
fn leave_out_the_still(clock: &Clock, step: u32, run: &Run, job: &mut Job) {
    if !job.heaps.has_left_out() && run.needs.iter().fold(0, |all, needs| all | needs) & need::HELP == 0 {
        return;
    }
    job.awake.retain(|&index| {
        let (index, activity) = (usize::from(index), run.activities[usize::from(index)]);
        let dozes = |gait: &Gait| gait.stalled > HELD_TIME && gait.velocity == Vec2::ZERO && !gait.has(flag::GOES);
        let sits_out = activity == Activity::Waiting
            && run.needs[index] & need::HELP != 0
            && dozes(&run.gaits[index])
            && run.velocities[index] == [0.0; 2];
        activity.is_on_map() && (!sits_out || clock.is_beat_of(step, (run.first + index) as u32))
    });
}

/// Lists the numbers of the runs in which anybody is awake, and counts those units.
fn list_runs(awake: &FixedBitSet, numbers: &mut Vec<usize>) -> usize {
    let mut count = 0;
    numbers.clear();
    for (number, words) in awake.as_slice().chunks(JOB / WORD).enumerate() {
        if words.iter().fold(0, |all, word| all | word) != 0 {
            numbers.push(number);
            count += words.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
    }
    count
}

fn list_awake(awake: &FixedBitSet, run: &Run, indices: &mut Vec<u16>) {
    indices.clear();
    for (first, &word) in (0..).step_by(WORD).zip(awake.as_slice()[run.first / WORD..].iter().take(JOB / WORD)) {
        match word {
            usize::MAX => indices.extend(first..first + WORD as u16),
            _ => indices.extend(crate::geometry::bits(word as u64).map(|bit| first + bit as u16)),
        }
    }
}
