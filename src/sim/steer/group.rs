//! Takes as many units of a run as there are lanes into them, and back.

use super::answer::Lookers;
use super::bodies::Terrain;
use super::lanes::{Bodies, Gaits};
use super::seats::Seats;
use crate::sim::spatial::Body;
use crate::sim::tuning::{HURRY, LOOK_RADII, NEAR};
use crate::sim::units::{Run, flag};
use crate::simd::{Simd, Vectors, Words};

/// The units that go through the passes together.
pub(super) struct Group<S: Simd> {
    pub seats: Seats<S>,
    pub units: Lookers<S>,
    pub gaits: Gaits<S>,
    pub heading: Vectors<S>,
    /// That of each one's wish.
    pub facing: Vectors<S>,
}

impl<S: Simd> Group<S> {
    /// `bodies` is by row.
    #[inline(always)]
    pub fn load(seats: Seats<S>, terrain: &Terrain, run: &Run, bodies: &[Body]) -> Self {
        let (simd, indices, bodies) = (seats.simd, &seats.indices, &bodies[run.first..]);
        let (me, gaits) =
            (Bodies::of(simd, |lane| &bodies[indices[lane]]), Gaits::of(simd, |lane| &run.gaits[indices[lane]]));
        let badge = match terrain.teams.alliances().is_empty() {
            true => Words::splat(simd, 0),
            false => Words::load(simd, &me.team.to_line().map(|team| terrain.teams.side(team).badge)),
        };
        let pace = me.stride * (1.0 / (HURRY * terrain.clock.step));
        let units = Lookers {
            me,
            rows: seats.rows(run.first),
            badge,
            speed: me.has(flag::SHOVED).pick(gaits.limit, pace.at_most(gaits.limit)),
            distance: (gaits.aim - me.at).length().only(me.has(flag::GOES)),
            look: (me.radius * LOOK_RADII).at_most(NEAR).at_least(me.stride),
        };
        let (heading, facing) = (seats.read_pairs(run.headings), seats.read_pairs(bytemuck::cast_slice(run.facings)));
        Self { seats, units, gaits, heading, facing }
    }

    /// Writes back the units, which have come to `ends`. Counts those that are not where the tick found them.
    #[inline(always)]
    pub fn store(&self, run: &mut Run, ends: Vectors<S>, ticks_a_second: f32) -> usize {
        let seats = &self.seats;
        let velocity = (ends - seats.read_pairs(run.previous_positions)) * ticks_a_second;
        seats.write_pairs(ends, run.positions);
        seats.write_pairs(velocity, run.velocities);
        seats.write_pairs(self.heading, run.headings);
        seats.write_lines(self.gaits.to_columns(), bytemuck::cast_slice_mut(run.gaits));
        (seats.used() & !velocity.is_zero()).to_bits().count_ones() as usize
    }
}
