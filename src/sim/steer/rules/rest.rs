//! How idle units come to complete rest, also where they are wedged.

use glam::Vec2;

use crate::geometry::DIRECTIONS;
use crate::hash::Mixer;
use crate::sim::tuning::*;
use crate::sim::units::{Activity, Gait, Rest};

/// A squeezed unit drops only steps this much smaller, so that it does get free.
const SQUEEZED_STEP: f32 = 0.05;
/// The growth of the least step with the cube of the seconds past [`SETTLING_TIME`].
const LATE_GROWTH: f32 = 3e-4;
/// A squeezed unit is wedged while it moves less than this many radii a second.
const WEDGED_SPEED: f32 = 0.08;

/// The share of contact below which friends push a unit away. A crowd that has not unfolded in time makes do with
/// less, which leaves the room to those who overlap too much. Vehicles have no momentum, and need the pressure for longer.
#[inline(always)]
pub fn rest_share(activity: &Activity, gait: &Gait) -> f32 {
    let patience = if gait.has(Gait::DRIFTING) { CLOSING_UP_TIME } else { SETTLING_TIME };
    match *activity {
        Activity::Resting(rest) if rest.quiet > patience => FIRM_REST,
        _ => FRIEND_REST,
    }
}

/// Whether a unit that has been wedged for so long is cramped.
#[inline]
pub fn is_cramped(wedged: f32) -> bool {
    (1.0..WEDGED_TIME).contains(&wedged)
}

/// A direction for a cramped unit to try, at the start of each second.
pub fn wriggle(wedged: f32, toss: u32) -> Option<Vec2> {
    let direction = || DIRECTIONS[Mixer::of_words([toss, wedged as u32]) as usize % 8].as_vec2().normalize();
    (is_cramped(wedged) && wedged.fract() < WRIGGLE_TIME).then(direction)
}

/// The share of its radius below which a standing unit drops a step, `quiet` seconds after the last mover.
pub fn least_step(quiet: f32, is_squeezed: bool) -> f32 {
    let late = (quiet - SETTLING_TIME).max(0.0);
    LEAST_STEP * (if is_squeezed { SQUEEZED_STEP } else { 1.0 } + late * late * late * LATE_GROWTH)
}

impl Rest {
    /// Counts a step, in which it moved at `speed` radii a second. Says whether it must stay awake to get free.
    pub(in crate::sim::steer) fn count(
        &mut self,
        seconds: f32,
        speed: f32,
        is_squeezed: bool,
        mover_near: bool,
    ) -> bool {
        let wriggles = wriggle(self.wedged, 0).is_some();
        self.quiet = seconds + if mover_near { 0.0 } else { self.quiet };
        if mover_near {
            self.wedged = 0.0;
        } else if self.quiet > SETTLING_TIME + WEDGED_TIME {
            self.wedged = WEDGED_TIME;
        } else if wriggles || is_squeezed && speed < WEDGED_SPEED {
            self.wedged += seconds;
        }
        wriggles || is_squeezed && self.wedged < WEDGED_TIME
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wedged_unit_wriggles_in_bouts_and_is_then_left_alone() {
        let (mut rest, mut bouts) = (Rest::default(), Vec::new());
        while rest.count(0.05, 0.0, true, false) {
            bouts.extend(wriggle(rest.wedged, 7).map(|_| rest.wedged as u32));
        }
        bouts.dedup();
        assert_eq!(bouts, (1..12).collect::<Vec<_>>());
    }

    #[test]
    fn the_least_step_grows_until_any_crowd_rests() {
        assert!(least_step(1.0, true) < least_step(1.0, false) && least_step(60.0, true) > 0.05);
    }
}
