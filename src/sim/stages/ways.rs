//! Shares a large order between passages.

use crate::geometry::{compare, sort_key};
use crate::plan::{Member, share_between};
use crate::sim::standing::Standing;
use crate::sim::tuning::MOST_WAYS;
use crate::sim::world::World;

/// The work of the tick, in sixteenths of the budget, at which a survey makes do with the ways that it has found.
const SURVEY_END: u64 = 14;

impl World {
    /// Finds the passages that are worth taking, and deals the members out to them from left to right.
    pub(super) fn share_ways(&mut self, slot: u32, members: &mut [Member], standing: &Standing) {
        crate::profile::zone!("survey ways");
        let (centre, target) = (self.state.orders[slot].front.centre, self.state.orders[slot].anchor.at);
        let widest = members.iter().map(|member| member.class).max_by_key(|&class| self.kinds[class].radius.to_bits());
        let scouts = || members.iter().filter(|member| Some(member.class) == widest && member.reachable);
        let from = scouts().min_by_key(|member| member.start.spot.at.distance(centre).to_bits());
        let to = scouts().min_by_key(|member| member.goal.at.distance(target).to_bits());
        let Some((from, to)) = from.zip(to) else { return };
        let (class, team) = (from.class, self.state.roster.columns.teams[from.number as usize]);
        let (from, to, mut ways) = (from.start.spot, to.goal, Vec::new());
        let mut work_left = self.budget() as u32 / 2;
        while ways.len() < MOST_WAYS && work_left > 0 && self.stats.work < self.sixteenths(SURVEY_END) {
            let limits = [work_left, (self.sixteenths(SURVEY_END) - self.stats.work) as u32];
            let others = standing.seen_by(team);
            let (way, work) = self.planner.next_way(class, Some(team), from, to, members.len(), &ways, others, limits);
            (self.stats.work, work_left) = (self.stats.work + u64::from(work), work_left.saturating_sub(work));
            let Some(way) = way else { break };
            ways.push(way);
        }
        if ways.len() < 2 {
            return;
        }

        let (across, mut shares) = ((to.at - from.at).perp(), Vec::new());
        ways.sort_by(|a, b| compare(a.narrow.at.dot(across), b.narrow.at.dot(across)));
        members.sort_by_cached_key(|member| sort_key(member.start.spot.at.dot(across)));
        share_between(&ways, members.len(), &mut shares);
        let dealt = (0..).zip(&shares).flat_map(|(way, &share)| std::iter::repeat_n(way, share));
        for (member, way) in members.iter().zip(dealt) {
            let task = self.state.roster.columns.duties[member.number as usize].task_mut();
            // A unit that is past its passage already goes its own way.
            let is_before =
                member.start.spot.at.distance(to.at) > ways[usize::from(way)].narrow.at.distance(to.at) * 0.5;
            if let Some(task) = task.filter(|task| task.order == slot && task.reachable && is_before) {
                task.way = Some(way);
            }
        }
        self.state.orders[slot].ways = ways.iter().map(|way| way.narrow).collect();
    }
}
