//! The peer for crowds: ORCA from the `dodgy_2d` crate, with a uniform grid to find neighbours.

use std::borrow::Cow;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};

use super::RADIUS;
use super::crossing::{Crossing, Outcome, SPEED, TICK_HZ, TICKS};

const NEIGHBOURS: usize = 10;
/// How far neighbours are looked for, and the side of a bucket.
const RANGE: f32 = 3.0;
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 0.5, obstacle_time_horizon: 0.5 };

pub fn play(crossing: &Crossing) -> Outcome {
    let agent = |&start: &[f32; 2]| Agent {
        position: start.into(),
        velocity: Vec2::ZERO,
        radius: RADIUS,
        avoidance_responsibility: 1.0,
    };
    let mut agents: Vec<Agent> = crossing.starts.iter().map(agent).collect();
    let (mut buckets, mut velocities, mut near) = (Buckets::new(crossing.size), Vec::new(), Vec::new());
    let start = Instant::now();
    for _ in 0..TICKS {
        buckets.fill(&agents);
        let mut neighbours = Vec::with_capacity(NEIGHBOURS);
        velocities.extend(agents.iter().zip(&crossing.goals).enumerate().map(|(index, (agent, &goal))| {
            buckets.nearest(index, agent.position, &mut near);
            neighbours.clear();
            neighbours.extend(near.iter().map(|&(_, other)| Cow::Borrowed(&agents[other])));
            let preferred = ((Vec2::from(goal) - agent.position) * TICK_HZ).clamp_length_max(SPEED);
            agent.compute_avoiding_velocity(&neighbours, &[], preferred, SPEED, 1.0 / TICK_HZ, &OPTIONS)
        }));
        for (agent, velocity) in agents.iter_mut().zip(velocities.drain(..)) {
            (agent.velocity, agent.position) = (velocity, agent.position + velocity / TICK_HZ);
        }
    }
    crossing.outcome(start.elapsed(), agents.iter().map(|agent| agent.position.into()))
}

struct Buckets {
    columns: usize,
    members: Vec<Vec<(Vec2, usize)>>,
}

impl Buckets {
    fn new(size: [u32; 2]) -> Self {
        let [columns, rows] = size.map(|side| (side as f32 / RANGE) as usize + 1);
        Self { columns, members: vec![Vec::new(); columns * rows] }
    }

    fn bucket_of(&self, position: Vec2) -> usize {
        (position.y / RANGE) as usize * self.columns + (position.x / RANGE) as usize
    }

    fn fill(&mut self, agents: &[Agent]) {
        self.members.iter_mut().for_each(Vec::clear);
        for (index, agent) in agents.iter().enumerate() {
            let bucket = self.bucket_of(agent.position);
            self.members[bucket].push((agent.position, index));
        }
    }

    /// Lists an agent's neighbours with their squared distances. The crossing's margin keeps every
    /// agent out of the outermost buckets.
    fn nearest(&self, agent: usize, position: Vec2, near: &mut Vec<(f32, usize)>) {
        near.clear();
        let own = self.bucket_of(position);
        for middle in [own - self.columns, own, own + self.columns] {
            for &(other_position, other) in self.members[middle - 1..=middle + 1].iter().flatten() {
                let distance = position.distance_squared(other_position);
                if distance <= RANGE * RANGE && other != agent {
                    near.push((distance, other));
                }
            }
        }
        if near.len() > NEIGHBOURS {
            near.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
            near.truncate(NEIGHBOURS);
        }
    }
}
