//! Turns walkers towards the way that they go, without showing every nudge.

use glam::Vec2;

use crate::sim::clock::Clock;
use crate::sim::units::Gait;
use crate::simd::{LANES, Mask, Vectors, Words, has, mask, ones, pick_words, vectors, words};

/// Below this tangent a heading is right.
const EXACT: f32 = 1e-3;

/// How a walker is to turn. The default leaves it as it is.
#[derive(Clone, Copy, Default)]
pub(super) struct Facing {
    pub direction: Vec2,
    /// If it is jostled, it turns gently while it is off by a little, or only for a moment.
    pub is_calm: bool,
}

/// Four units after their turn, with the fields of their [`Gait`] that it changes.
pub(super) struct Turned {
    pub heading: Vectors,
    pub askew: Words,
    pub flags: Words,
}

#[inline(always)]
pub(super) fn turn(heading: Vectors, facings: [&Facing; LANES], gaits: [&Gait; LANES], clock: &Clock) -> Turned {
    let (facing, is_calm) = (vectors(facings, |facing| facing.direction), mask(facings, |facing| facing.is_calm));
    let (was_askew, flags) = (words(gaits, |gait| gait.askew.into()), words(gaits, |gait| gait.flags.into()));

    let ahead = heading.dot(facing);
    let is_small =
        ahead.simd_gt(0.0) & (ahead * ahead).simd_gt(facing.length_squared() * clock.small_turn * clock.small_turn);
    let askew = pick_words(is_small, Words::ZERO, (was_askew + Words::ONE).min(Words::splat(u8::MAX.into())));
    let is_overdue: Mask = bytemuck::cast(askew.simd_ge(Words::splat(clock.reluctance.into())));
    let is_brisk = !is_calm | is_overdue | has(flags, Gait::TURNING.into()) | !has(flags, Gait::JOSTLED.into());
    let most = Vectors::pick(is_brisk, Vectors::splat(clock.brisk_turn), Vectors::splat(clock.gentle_turn));
    let (heading, is_done) = turned(heading, facing, most);

    let turning = ones(is_brisk & !is_done & !is_small) << Gait::TURNING.ilog2();
    let calm_flags = flags & !Words::splat(Gait::TURNING.into()) | turning;
    Turned { heading, askew: pick_words(is_calm, askew, was_askew), flags: pick_words(is_calm, calm_flags, flags) }
}

/// Headings turned towards `facing` by at most the rotation `most`, and whether that is all the way.
#[inline(always)]
fn turned(heading: Vectors, facing: Vectors, most: Vectors) -> (Vectors, Mask) {
    let (ahead, aside) = (heading.dot(facing), heading.perp_dot(facing));
    let is_right = aside.abs().simd_le(ahead * EXACT);
    let is_within = ahead.simd_gt(0.0) & (aside.abs() * most.x).simd_le(ahead * most.y);
    let rotation = Vectors { y: most.y.flipsign(aside.simd_lt(0.0)), ..most };
    let wanted = Vectors::pick(is_within, facing, heading.rotate(rotation));
    let scale = 1.0 / wanted.length();
    let turns = !is_right & scale.simd_gt(0.0) & scale.simd_lt(f32::INFINITY);
    (Vectors::pick(turns, wanted * scale, heading), is_right | is_within)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::direction_of;

    #[test]
    fn a_nudge_turns_a_jostled_unit_gently_and_a_corner_briskly() {
        let first_turn = |degrees: f32| {
            let mut gait = Gait::NEW;
            gait.set(Gait::JOSTLED, true);
            gait.askew = 10;
            let facing = Facing { direction: direction_of(degrees), is_calm: true };
            let turned = turn(Vectors::splat(Vec2::X), [&facing; LANES], [&gait; LANES], &Clock::new(20.0));
            turned.heading.get(0).to_angle().to_degrees().round()
        };
        assert_eq!([20.0, -20.0, 90.0].map(first_turn), [2.0, -2.0, 24.0]);
    }
}
