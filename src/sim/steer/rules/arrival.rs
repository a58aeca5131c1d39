//! When a unit that cannot stand on its very goal has come near enough.

use crate::sim::steer::frame::Verdict;
use crate::sim::tuning::{CLOSE, CLOSE_PATIENCE, CROWD_PATIENCE, MOST_NEW_PLACES, NEAR_PATIENCE, TOUCH};
use crate::sim::units::Travel;

/// How a unit stands to its goal.
#[derive(Clone, Copy, Default)]
pub struct Approach {
    pub remaining: f32,
    pub diameter: f32,
    pub is_near: bool,
    /// It is no farther from the target than the rim of its group could be.
    pub is_in_crowd: bool,
    /// It is on its goal's level, and in range if it has one.
    pub is_good_enough: bool,
    /// Any place round here will do, since it has another order or a range.
    pub is_loose: bool,
    /// It makes for the target itself, and has no place of its own.
    pub is_alone: bool,
    /// The gap to a standing unit that is on its goal.
    pub goal_taken: Option<f32>,
    /// The standing units that it touches.
    pub touching: u32,
    pub is_pushed: bool,
}

/// [`Verdict::Done`], [`Verdict::NewPlaces`], or `None` to press on.
pub fn judge(approach: &Approach, travel: &Travel) -> Option<Verdict> {
    let has_tried_enough = travel.new_places >= MOST_NEW_PLACES;
    let new_place = (travel.retry_in == 0.0).then_some(Verdict::NewPlaces);
    if let Some(gap) = approach.goal_taken {
        let is_beside_it = approach.is_alone && approach.touching <= 1;
        if approach.is_good_enough && (approach.is_loose || has_tried_enough || is_beside_it && gap < TOUCH * 0.5) {
            return Some(Verdict::Done);
        }
        if !is_beside_it && !has_tried_enough && new_place.is_some() {
            return new_place;
        }
    }
    let is_close = approach.remaining < CLOSE + approach.diameter;
    let (waited, patience) = match approach.is_near {
        true if approach.is_good_enough => {
            (travel.without_progress, if is_close { CLOSE_PATIENCE } else { NEAR_PATIENCE })
        }
        true => (travel.without_progress, CROWD_PATIENCE),
        false if approach.is_in_crowd => (travel.without_flow, CROWD_PATIENCE),
        false => return None,
    };
    if waited <= patience || approach.touching == 0 && !(is_close && approach.is_pushed) {
        return None;
    }
    if approach.is_near && approach.is_good_enough || has_tried_enough { Some(Verdict::Done) } else { new_place }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRESSING: Approach = Approach {
        remaining: 2.0,
        diameter: 1.0,
        is_near: true,
        is_in_crowd: true,
        is_good_enough: true,
        is_loose: false,
        is_alone: false,
        goal_taken: None,
        touching: 2,
        is_pushed: true,
    };

    fn after(seconds: f32) -> Travel {
        Travel { without_progress: seconds, without_flow: seconds, ..Travel::FRESH }
    }

    #[test]
    fn a_near_unit_presses_on_for_a_while_and_then_stops() {
        assert_eq!([1.0, 3.0].map(|seconds| judge(&PRESSING, &after(seconds))), [None, Some(Verdict::Done)]);
    }

    #[test]
    fn a_unit_far_from_its_group_never_arrives() {
        let queued = Approach { remaining: 50.0, is_near: false, is_in_crowd: false, ..PRESSING };
        assert_eq!(judge(&queued, &Travel { new_places: MOST_NEW_PLACES, ..after(1000.0) }), None);
    }

    #[test]
    fn a_unit_out_of_range_tries_other_places_first() {
        let outside = Approach { is_good_enough: false, ..PRESSING };
        assert_eq!(judge(&outside, &after(5.0)), Some(Verdict::NewPlaces));
    }
}
