//! Shares a large order between passages.

use glam::Vec2;

use super::Planner;
use crate::map::Spot;
use crate::search::Discs;

/// A route, known by its narrowest passage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    /// The middle of that passage.
    pub narrow: Spot,
    /// From the middle to one side.
    pub half_width: Vec2,
    /// The units that it lets through in a second.
    pub flow: f32,
    /// How long the whole trip takes one unit.
    pub seconds: f32,
}

impl Planner {
    /// The best way for `count` units beside the `known` ones, if it is worth taking, and the work.
    #[expect(clippy::too_many_arguments, unused_variables)]
    pub(crate) fn next_way(
        &self,
        class: usize,
        team: Option<u32>,
        from: Spot,
        to: Spot,
        count: usize,
        known: &[Way],
        standing: &Discs,
        work_limit: u32,
    ) -> (Option<Way>, u32) {
        (None, 0)
    }
}

/// When the last of `count` units arrives, if they share the ways as well as they can.
fn finish_time(ways: impl Iterator<Item = Way> + Clone, count: usize) -> f32 {
    // Each round leaves out the ways that are too long to be of use.
    let mut time = f32::INFINITY;
    loop {
        let used = ways.clone().filter(|way| way.seconds <= time);
        let (flow, lead) = used.fold((0.0, 0.0), |(flow, lead), way| (flow + way.flow, lead + way.flow * way.seconds));
        let sooner = (count as f32 + lead) / flow;
        if sooner < time {
            time = sooner;
        } else {
            return time;
        }
    }
}

/// Sets how many of `count` units take each way, so that the last of each arrive together.
pub(crate) fn share_between(ways: &[Way], count: usize, shares: &mut Vec<usize>) {
    let time = finish_time(ways.iter().copied(), count);
    let mut left = count;
    shares.clear();
    for way in ways {
        let share = (((time - way.seconds) * way.flow) as usize).min(left);
        shares.push(share);
        left -= share;
    }
    // Rounding leaves about one for each way.
    for _ in 0..left {
        let arrival = |&index: &usize| (ways[index].seconds + (shares[index] + 1) as f32 / ways[index].flow).to_bits();
        let Some(soonest) = (0..ways.len()).min_by_key(arrival) else { return };
        shares[soonest] += 1;
    }
}
