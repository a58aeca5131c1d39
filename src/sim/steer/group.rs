//! Takes as many units of a run as there are lanes into them, and back.

use super::answer::Lookers;
use super::bodies::Terrain;
use super::lanes::{Bodies, Gaits};
use crate::sim::spatial::Body;
use crate::sim::tuning::HURRY;
use crate::sim::units::{Run, flag};
use crate::simd::{MOST_LANES, Mask, Simd, Vectors, Words, lanes};

/// How far beyond touching a unit looks: this many radii, but no more than the next in cells unless it is fast.
const LOOK_RADII: f32 = 1.5;
const MOST_LOOK: f32 = 1.0;

/// The places of some units in their run, with the last one again in the lanes that are left over.
pub(super) type Indices = [usize; MOST_LANES];

/// The units that go through the passes together.
pub(super) struct Group<S: Simd> {
    pub indices: Indices,
    /// The number of lanes that hold a unit of their own, and those lanes.
    pub count: usize,
    pub is_used: Mask<S>,
    pub units: Lookers<S>,
    pub gaits: Gaits<S>,
    pub heading: Vectors<S>,
    /// That of each one's wish.
    pub facing: Vectors<S>,
}

impl<S: Simd> Group<S> {
    /// There must be at least one of the `places` in the run, and no more than lanes. `bodies` is by row.
    #[inline(always)]
    pub fn load(simd: S, terrain: &Terrain, run: &Run, bodies: &[Body], places: &[u16]) -> Self {
        let indices: Indices = std::array::from_fn(|lane| places[lane.min(places.len() - 1)].into());
        let (rows, bodies) = (indices.map(|index| (run.first + index) as u32), &bodies[run.first..]);
        let (me, gaits) =
            (Bodies::of(simd, |lane| &bodies[indices[lane]]), Gaits::of(simd, |lane| &run.gaits[indices[lane]]));
        let badge = match terrain.teams.alliances().is_empty() {
            true => Words::splat(simd, 0),
            false => Words::load(simd, &indices.map(|index| terrain.teams.side(run.teams[index]).badge)),
        };
        let pace = me.stride * (1.0 / (HURRY * terrain.clock.step));
        let units = Lookers {
            me,
            rows: Words::load(simd, &rows),
            badge,
            speed: me.has(flag::SHOVED).pick(gaits.limit, pace.at_most(gaits.limit)),
            distance: (gaits.aim - me.at).length().only(me.has(flag::GOES)),
            look: (me.radius * LOOK_RADII).at_most(MOST_LOOK).at_least(me.stride),
        };
        Self {
            count: places.len(),
            is_used: Mask::first(simd, places.len()),
            heading: gathered(simd, run.headings, &indices, places.len()),
            facing: gathered(simd, bytemuck::cast_slice(run.facings), &indices, places.len()),
            indices,
            units,
            gaits,
        }
    }

    /// Writes back the units, which have come to `ends`. Counts those that are not where the tick found them.
    #[inline(always)]
    pub fn store(&self, run: &mut Run, ends: Vectors<S>, ticks_a_second: f32) -> usize {
        let (simd, place) = (ends.x.simd(), (&self.indices, self.count));
        let velocity = (ends - gathered(simd, run.previous_positions, &self.indices, self.count)) * ticks_a_second;
        scatter(ends, run.positions, place);
        scatter(velocity, run.velocities, place);
        scatter(self.heading, run.headings, place);
        let mut lines = [[0.0; MOST_LANES]; MOST_LANES];
        self.gaits.store(&mut lines);
        for lane in 0..lanes::<S>().min(self.count) {
            run.gaits[self.indices[lane]] = bytemuck::cast(lines[lane]);
        }
        (self.is_used & !velocity.is_zero()).to_bits().count_ones() as usize
    }
}

/// Whether the units fill the lanes and follow each other in their run, as most do.
#[inline(always)]
fn is_unbroken<S: Simd>(indices: &Indices, count: usize) -> bool {
    count == lanes::<S>() && indices[lanes::<S>() - 1] - indices[0] == lanes::<S>() - 1
}

#[inline(always)]
fn gathered<S: Simd>(simd: S, column: &[[f32; 2]], indices: &Indices, count: usize) -> Vectors<S> {
    if is_unbroken::<S>(indices, count) {
        return Vectors::load_pairs(simd, &column[indices[0]..]);
    }
    Vectors::load_pairs(simd, &indices.map(|index| column[index]))
}

#[inline(always)]
fn scatter<S: Simd>(vectors: Vectors<S>, column: &mut [[f32; 2]], (indices, count): (&Indices, usize)) {
    if is_unbroken::<S>(indices, count) {
        return vectors.store_pairs(&mut column[indices[0]..]);
    }
    let mut pairs = [[0.0; 2]; MOST_LANES];
    vectors.store_pairs(&mut pairs);
    indices.iter().zip(pairs).take(count).for_each(|(&index, pair)| column[index] = pair);
}
