//! The velocity at which walkers make for their aim, past their neighbours.

use super::CAP_SLACK;
use crate::sim::clock::Clock;
use crate::sim::steer::bodies::Bodies;
use crate::sim::steer::frame::Turn;
use crate::sim::tuning::{MOST_SWERVE, SET_OFF_SPEED};
use crate::simd::{Floats, LANES, Vectors, at_least, at_most, floats, mask, pick, vectors};

/// It means nothing for one that wants to stand.
#[inline(always)]
pub(in crate::sim::steer) fn steered_velocities(turns: [&Turn; LANES], me: &Bodies, clock: &Clock) -> Vectors {
    let (direction, distance) = (vectors(turns, |turn| turn.wish.direction), floats(turns, |turn| turn.wish.distance));
    let (wished, allowed) = (floats(turns, |turn| turn.wish.speed), floats(turns, |turn| turn.response.speed));

    let waits = me.is_stuck() & allowed.simd_lt(wished * SET_OFF_SPEED);
    // A unit that has to slow down may still step aside.
    let swerve = at_most(at_least(floats(turns, |turn| turn.response.swerve), -MOST_SWERVE), MOST_SWERVE);
    let swerve = swerve * at_most(distance * 2.0, 1.0);
    let wanted = direction * (!waits & allowed) + direction.perp() * (swerve * wished);
    let mut velocity = capped(me.velocity.lerp(capped(wanted, wished), clock.agility), wished);

    let (arrives, goes_straight) = (distance.simd_le(allowed * clock.step), mask(turns, |turn| turn.goes_straight));
    if (arrives | goes_straight).any() {
        velocity = Vectors::pick(arrives, direction * (distance / clock.step), velocity);
        velocity = Vectors::pick(goes_straight, me.velocity.lerp(direction * wished, clock.agility), velocity);
    }
    velocity
}

#[inline(always)]
fn capped(velocity: Vectors, speed: Floats) -> Vectors {
    let square = velocity.length_squared();
    velocity * pick(square.simd_gt(speed * speed * CAP_SLACK), speed / square.sqrt(), 1.0)
}
