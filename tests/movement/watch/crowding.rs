//! The limits on overlap and on straying, and where the ground has no room to keep them.

use std::collections::BTreeSet;

use glam::Vec2;
use warpath::{EventKind, UnitId, UnitState};

use super::{WALL_DEPTH, Watch, distance, is_on_map};
use crate::support::geometry::apart;

/// As shares of two units' summed radii. A unit that holds counts as an enemy.
const OVERLAP_OF_FRIENDS: f32 = 0.5;
const OVERLAP_OF_ENEMIES: f32 = 0.25;
const OVERLAP_AT_REST: f32 = 0.1;
/// How far a unit in a pocket can be from the nearest place of it.
const POCKET_MARGIN: f64 = 1.5;
/// A unit ends this near to where it arrived, if it has room to.
const HOME: f32 = 5.0;
/// Among so many, the nearest free place may be too far from home to count.
const THRONG: usize = 1000;

impl Watch {
    /// Whether a unit is far from where it arrived, although it has a free way back.
    pub(super) fn has_strayed(&self, unit: UnitId) -> bool {
        let (record, row) = (&self.records[&unit], self.sim.units().row_of(unit).unwrap());
        // Rivals for the place nearest to a cut-off target can end in single file, where nobody gets back past another.
        record.ends.last().filter(|end| end.event.kind() == EventKind::Arrived).is_some_and(|end| {
            let is_well_inside = |at: [f32; 2]| distance(end.at, at) < HOME - 1.0;
            !record.carried && distance(end.at, record.at) > HOME && self.has_free_place(row, |_| true, is_well_inside)
        })
    }

    /// Whether a unit at some height would be on another's storey, or both in the air.
    fn would_meet(&self, row: usize, height: f32, other: usize) -> bool {
        let (units, own, its) = (self.sim.units(), &self.reference(row).class, &self.reference(other).class);
        let is_level = (height - units.heights()[other]).abs() < own.height().min(its.height());
        is_on_map(units.states()[other]) && own.is_flying() == its.is_flying() && (is_level || own.is_flying())
    }

    /// Whether a unit is cut off with others on fewer places than they cover, so that no rule could part them.
    fn is_walled_in(&self, row: usize) -> bool {
        let Some(start) = self.pose(row).node else { return false };
        let (reference, units) = (self.reference(row), self.sim.units());
        let (at, nodes) = (units.positions()[row], 0..reference.nodes.len());
        let is_at_hand = |&node: &usize| {
            let stand = reference.stand(node);
            apart(&stand, &at) < POCKET_MARGIN
                && reference
                    .slide(start, &at, &stand)
                    .is_some_and(|slide| slide.node == node && slide.depth <= WALL_DEPTH)
        };
        let floods = Vec::from_iter(nodes.clone().filter(is_at_hand).map(|node| reference.flood(node, WALL_DEPTH)));
        let pocket = Vec::from_iter(nodes.filter(|&node| floods.iter().any(|seconds| seconds[node].is_finite())));
        let is_inside = |&row: &usize| {
            pocket.iter().any(|&node| apart(&reference.stand(node), &units.positions()[row]) < POCKET_MARGIN)
        };
        let cover = |row: usize| (2.0 * self.reference(row).class.radius()).powi(2);
        (pocket.len() as f32) < (0..units.len()).filter(is_inside).map(cover).sum()
    }

    /// Whether a unit could walk to a wanted stand point that is free, without meeting any unit that `blocks`.
    fn has_free_place(&self, row: usize, blocks: impl Fn(usize) -> bool, is_wanted: impl Fn([f32; 2]) -> bool) -> bool {
        let (reference, units) = (self.reference(row), self.sim.units());
        let Some(start) = self.pose(row).node else { return true };
        let (mut open, mut seen) = (vec![(units.positions()[row], start)], BTreeSet::new());
        while let Some((from, node)) = open.pop() {
            if seen.contains(&node) {
                continue;
            }
            let [x, y, _] = reference.stand(node);
            let height = reference.nodes[node].height as f32;
            let others = (0..units.len()).filter(|&other| other != row && self.would_meet(row, height, other));
            let met = Vec::from_iter(
                others.clone().filter(|&other| distance(units.positions()[other], [x, y]) < self.contact(row, other)),
            );
            // Small units can close a way between two stand points, and touch neither.
            if others.clone().any(|other| self.lies_across(row, [from, [x, y]], other) && blocks(other)) {
                continue;
            }
            seen.insert(node);
            if met.is_empty() && is_wanted([x, y]) {
                return true;
            }
            if !met.into_iter().any(&blocks) {
                open.extend(
                    reference
                        .moves(node, 0.0)
                        .filter(|slide| !seen.contains(&slide.node))
                        .map(|slide| ([x, y], slide.node)),
                );
            }
        }
        false
    }

    fn contact(&self, a: usize, b: usize) -> f32 {
        self.reference(a).class.radius() + self.reference(b).class.radius()
    }

    /// Whether a unit that went along a leg would overlap another more than enemies may.
    fn lies_across(&self, row: usize, leg: [[f32; 2]; 2], other: usize) -> bool {
        let (at, [from, to]) = (Vec2::from(self.sim.units().positions()[other]), leg.map(Vec2::from));
        let share = (at - from).dot(to - from) / from.distance_squared(to);
        (0.0..1.0).contains(&share)
            && at.distance(from.lerp(to, share)) < self.contact(row, other) * (1.0 - OVERLAP_OF_ENEMIES)
    }

    /// Whether units that do not give way keep a unit from every free place, or it is deep in a throng.
    fn is_pinned(&self, row: usize) -> bool {
        let units = self.sim.units();
        let is_firm = |other: usize| {
            units.states()[other] == UnitState::Holding
                || !self.sim.are_friends(units.teams()[row], units.teams()[other])
        };
        let is_in_reach = |at: [f32; 2]| units.len() < THRONG || distance(at, units.positions()[row]) < HOME;
        !self.has_free_place(row, is_firm, is_in_reach)
    }

    pub(super) fn check_overlaps(&self, at_rest: bool) {
        let units = self.sim.units();
        let disc = |row: usize| (glam::Vec2::from(units.positions()[row]), self.reference(row).class.radius(), row);
        let mut discs = Vec::from_iter((0..units.len()).filter(|&row| is_on_map(units.states()[row])).map(disc));
        discs.sort_unstable_by(|a, b| (a.0.x - a.1).total_cmp(&(b.0.x - b.1)));
        let least = if at_rest { OVERLAP_AT_REST } else { OVERLAP_OF_ENEMIES };
        for (index, &(at, radius, a)) in discs.iter().enumerate() {
            for &(other, its_radius, b) in
                discs[index + 1..].iter().take_while(|(other, r, _)| other.x - r < at.x + radius)
            {
                if at.distance_squared(other) < ((radius + its_radius) * (1.0 - least)).powi(2) {
                    self.check_overlap([a, b], 1.0 - at.distance(other) / (radius + its_radius), at_rest);
                }
            }
        }
    }

    fn check_overlap(&self, [a, b]: [usize; 2], share: f32, at_rest: bool) {
        let units = self.sim.units();
        let holds = |row: usize| units.states()[row] == UnitState::Holding;
        let are_soft = self.sim.are_friends(units.teams()[a], units.teams()[b]) && holds(a) == holds(b);
        let limit = match (at_rest, are_soft) {
            (true, _) => OVERLAP_AT_REST,
            (false, true) => OVERLAP_OF_FRIENDS,
            (false, false) => OVERLAP_OF_ENEMIES,
        };
        let have_no_room =
            || at_rest && !(holds(a) && holds(b)) && [a, b].into_iter().all(|row| holds(row) || self.is_pinned(row));
        let is_bound = |row: usize| self.records[&units.ids()[row]].excused_until < self.sim.ticks();
        if share > limit
            && self.would_meet(a, units.heights()[a], b)
            && is_bound(a)
            && is_bound(b)
            && !self.is_walled_in(a)
            && !self.is_walled_in(b)
            && !have_no_room()
        {
            let [a, b] = [a, b].map(|row| self.describe(units.ids()[row]));
            panic!("{}: overlap of {share} above {limit}: {a}; {b}", self.name);
        }
    }
}
