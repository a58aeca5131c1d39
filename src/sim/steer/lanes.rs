//! Bodies and gaits, one in each SIMD lane.

use crate::sim::spatial::Body;
use crate::sim::units::Gait;
use crate::simd::{Floats, MOST_LANES, Mask, Simd, Vectors, Words, columns_of};

/// The fields are those of [`Body`].
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd> {
    pub at: Vectors<S>,
    pub intent: Vectors<S>,
    pub velocity: Vectors<S>,
    pub radius: Floats<S>,
    pub stride: Floats<S>,
    pub mass: Floats<S>,
    pub team: Words<S>,
    pub allies: Words<S>,
    pub flags: Words<S>,
    pub remaining: Floats<S>,
    pub height: Floats<S>,
    pub body_height: Floats<S>,
    pub lean: Floats<S>,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn of<'a>(simd: S, body_in: impl Fn(usize) -> &'a Body) -> Self {
        let words = columns_of(simd, |lane| bytemuck::cast_ref(body_in(lane)));
        let pair = |first: usize| Vectors { x: words[first], y: words[first + 1] };
        let [.., radius, stride, mass, team, allies, flags, remaining, height, body_height, lean] = words;
        let (team, allies, flags) = (team.bits(), allies.bits(), flags.bits());
        let (at, intent, velocity) = (pair(0), pair(2), pair(4));
        Self { at, intent, velocity, radius, stride, mass, team, allies, flags, remaining, height, body_height, lean }
    }

    /// A vector for each word of a [`Body`].
    #[inline(always)]
    pub fn to_columns(self) -> [Floats<S>; MOST_LANES] {
        let Self { at, intent, velocity, radius, stride, mass, team, allies, flags, remaining, height, .. } = self;
        #[rustfmt::skip]
        return [
            at.x, at.y, intent.x, intent.y, velocity.x, velocity.y, radius, stride,
            mass, team.as_bits(), allies.as_bits(), flags.as_bits(), remaining, height, self.body_height, self.lean,
        ];
    }

    #[inline(always)]
    pub fn has(&self, flags: u32) -> Mask<S> {
        self.flags.has(flags)
    }
}

/// The fields are those of [`Gait`].
#[derive(Clone, Copy)]
pub(super) struct Gaits<S: Simd> {
    pub aim: Vectors<S>,
    pub beyond: Floats<S>,
    pub limit: Floats<S>,
    pub flags: Words<S>,
    pub factor: Floats<S>,
    pub velocity: Vectors<S>,
    pub carry: Vectors<S>,
    pub trend: Vectors<S>,
    pub rolling: Floats<S>,
    pub slow: Floats<S>,
    pub best: Floats<S>,
    pub stalled: Floats<S>,
}

impl<S: Simd> Gaits<S> {
    #[inline(always)]
    pub fn of<'a>(simd: S, gait_in: impl Fn(usize) -> &'a Gait) -> Self {
        let words = columns_of(simd, |lane| bytemuck::cast_ref(gait_in(lane)));
        let pair = |first: usize| Vectors { x: words[first], y: words[first + 1] };
        let [_, _, beyond, limit, flags, factor, .., rolling, slow, best, stalled] = words;
        let (aim, flags, velocity, carry, trend) = (pair(0), flags.bits(), pair(6), pair(8), pair(10));
        Self { aim, beyond, limit, flags, factor, velocity, carry, trend, rolling, slow, best, stalled }
    }

    /// A vector for each word of a [`Gait`].
    #[inline(always)]
    pub fn to_columns(self) -> [Floats<S>; MOST_LANES] {
        let Self { aim, beyond, limit, flags, factor, velocity, carry, trend, rolling, slow, best, stalled } = self;
        #[rustfmt::skip]
        return [
            aim.x, aim.y, beyond, limit, flags.as_bits(), factor, velocity.x, velocity.y,
            carry.x, carry.y, trend.x, trend.y, rolling, slow, best, stalled,
        ];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Line, all_levels, dispatch};

    #[test]
    fn each_field_comes_into_its_lane_and_back() {
        fn check<S: Simd>(simd: S) {
            let numbered: Line = std::array::from_fn(|word| word as f32 + 1.0);
            let (body, gait): (Body, Gait) = (bytemuck::cast(numbered), bytemuck::cast(numbered));
            let (bodies, gaits) = (Bodies::of(simd, |_| &body), Gaits::of(simd, |_| &gait));
            let read = [bodies.intent.y, bodies.stride, bodies.lean, gaits.limit, gaits.trend.x, gaits.best];
            let expected = [body.intent.y, body.stride, body.lean, gait.limit, gait.trend.x, gait.best];
            assert_eq!(read.map(|lanes| lanes.to_line()[2]), expected);
            assert_eq!([bodies.flags.to_line()[1], gaits.flags.to_line()[1]], [body.flags, gait.flags]);
            for columns in [bodies.to_columns(), gaits.to_columns()] {
                assert_eq!(columns.map(|column| column.to_line()[3]), numbered);
            }
        }
        all_levels().into_iter().for_each(|level| dispatch!(level, simd => check(simd)));
    }
}
