//! Gives each unit of a group a goal of its own around one target.

use super::Planner;
use super::party::{Allowance, Member, Placer};
use super::query::check_goal;
use crate::error::{Result, check_count};
use crate::limits::MAX_UNITS;
use crate::map::ClassId;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Disc, Discs};

impl Planner {
    /// A goal for each unit of a group, given its class and where it stands.
    ///
    /// The target itself is taken first, then the places nearest to it by foot, on its level while
    /// there is room. Places of [standing units](Self::set_standing) are left out, and units keep
    /// their places relative to each other. With `within` above 0, goals lie just inside that
    /// range. Units that cannot reach the target gather as near as they can. A goal is x, y and
    /// height, or `None` for a class with no place on the map.
    ///
    /// # Errors
    /// If a class belongs to another map, or a number is not finite or `within` is negative.
    pub fn group_goals(
        &self,
        units: &[(ClassId, Point)],
        target: impl Into<Point>,
        within: f32,
    ) -> Result<Vec<Option<[f32; 3]>>> {
        self.group_goals_for(None, units, target, within)
    }

    /// As [`group_goals`](Self::group_goals), through the gates that are open to a team.
    ///
    /// # Errors
    /// If a class belongs to another map, or a number is not finite or `within` is negative.
    pub fn group_goals_for(
        &self,
        team: Option<u32>,
        units: &[(ClassId, Point)],
        target: impl Into<Point>,
        within: f32,
    ) -> Result<Vec<Option<[f32; 3]>>> {
        let target = target.into();
        check_goal(target, within)?;
        check_count("units", units.len(), MAX_UNITS)?;
        let mut members = Vec::with_capacity(units.len());
        for (number, &(class, at)) in (0..).zip(units) {
            at.check("a unit's place")?;
            let start = self.checked_network(class, team)?.start_at(at);
            members.extend(start.map(|start| Member::new(number, class.index(), start)));
        }
        let mut taken = Discs::default();
        taken.reset(&self.map);
        let allowance = &mut Allowance { work_left: u32::MAX, paused: None };
        self.assign_goals(&mut members, (target, within), team, &self.standing, &mut taken, allowance);
        let mut goals = vec![None; units.len()];
        for member in members {
            goals[member.number as usize] = Some(self.view(member.class).position(member.goal));
        }
        Ok(goals)
    }

    /// Sets the goals of as many members as it has work for, and reorders them.
    pub(crate) fn assign_goals(
        &self,
        members: &mut [Member],
        (target, within): (Point, f32),
        team: Option<u32>,
        standing: &Discs,
        taken: &mut Discs,
        allowance: &mut Allowance,
    ) {
        zone!("group goals");
        let (mut searcher, mut scratch) = (self.searchers.borrow(), self.group_scratch.borrow());
        std::mem::swap(taken, &mut scratch.taken);
        // One in a pocket between two surfaces belongs to the one that leads to the target.
        for member in members.iter_mut() {
            let network = self.network(member.class, team);
            if !network.view.has(member.start.spot.node, crate::nav::flag::OPEN) {
                searcher.reach.join(network, &mut member.start, target);
            }
        }
        // Small units take the middle: they can pass between large ones, and not the other way round.
        let kind = |member: &Member| {
            let radius = self.map.classes[member.class].1.radius;
            (radius.to_bits(), self.movers[member.class].nav, self.hierarchy(member.class).surface_of(&member.start))
        };
        let is_away = |member: &Member| within == 0.0 || member.start.spot.at.distance(target.at) > within;
        members.sort_unstable_by_key(|member| (is_away(member), kind(member), member.number));
        let (there, away) = members.split_at_mut(members.partition_point(|member| !is_away(member)));
        for member in there {
            let body_height = self.map.classes[member.class].1.height;
            scratch.taken.add(Disc::new(self.view(member.class), member.goal, body_height, None));
            member.is_placed = true;
        }
        'kinds: for mut rest in away.chunk_by_mut(|a, b| kind(a) == kind(b)) {
            while let Some(first) = rest.first().copied() {
                // Units on the far side of a target come into range on their own side.
                let bearing = |member: &Member| member.start.spot.at - target.at;
                let is_opposite = |member: &Member| within > 0.0 && bearing(member).dot(bearing(&first)) < 0.0;
                rest.sort_unstable_by_key(|member| (is_opposite(member), member.number));
                let (party, others) = rest.split_at_mut(rest.partition_point(|member| !is_opposite(member)));
                let bystanders = self.bystanders(first.class, team, standing);
                let placer = Placer { network: self.network(first.class, team), bystanders, target, within };
                placer.place(party, &mut searcher, &mut scratch, allowance);
                if allowance.paused.is_some() {
                    break 'kinds;
                }
                rest = others;
            }
        }
        std::mem::swap(taken, &mut scratch.taken);
    }
}
