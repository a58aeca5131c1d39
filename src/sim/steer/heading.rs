//! Turns a walker towards the way that it goes, without showing every nudge.

use glam::Vec2;

use crate::geometry::signed;
use crate::sim::clock::Clock;
use crate::sim::units::Gait;

/// Below this tangent a heading is right.
const EXACT: f32 = 1e-3;

/// A heading turned towards `facing` by at most the rotation `most`, and whether that is all the way.
#[inline]
pub(super) fn turned(heading: Vec2, facing: Vec2, most: Vec2) -> (Vec2, bool) {
    let (ahead, aside) = (heading.dot(facing), heading.perp_dot(facing));
    if aside.abs() <= ahead * EXACT {
        return (heading, true);
    }
    let is_within = ahead > 0.0 && aside.abs() * most.x <= ahead * most.y;
    let wanted = if is_within { facing } else { heading.rotate(Vec2::new(most.x, signed(most.y, aside))) };
    (wanted.normalize_or(heading), is_within)
}

/// A jostled unit turns gently while it is off by a little, or only for a moment.
#[inline(always)]
pub(super) fn calm_turn(heading: Vec2, facing: Vec2, gait: &mut Gait, clock: &Clock) -> Vec2 {
    let ahead = heading.dot(facing);
    let is_small = ahead > 0.0 && ahead * ahead > facing.length_squared() * clock.small_turn * clock.small_turn;
    gait.askew = if is_small { 0 } else { gait.askew.saturating_add(1) };
    let is_brisk = gait.askew >= clock.reluctance || gait.has(Gait::TURNING) || !gait.has(Gait::JOSTLED);
    let (heading, is_done) = turned(heading, facing, if is_brisk { clock.brisk_turn } else { clock.gentle_turn });
    gait.set(Gait::TURNING, is_brisk && !is_done && !is_small);
    heading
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
            calm_turn(Vec2::X, direction_of(degrees), &mut gait, &Clock::new(20.0)).to_angle().to_degrees().round()
        };
        assert_eq!([20.0, -20.0, 90.0].map(first_turn), [2.0, -2.0, 24.0]);
    }
}
