//! The limits on what one unit does in a tick.

use warpath::UnitState;

use super::{Pose, WALL_DEPTH, Watch, distance};
use crate::support::geometry::apart;
use crate::support::reference::Reference;
use crate::trail::is_pivot;

impl Watch {
    pub(super) fn check_step(&mut self, before: &Pose) {
        let (unit, from) = (before.unit, before.at);
        let row = self.sim.units().row_of(unit).unwrap();
        let now = self.pose(row);
        if !before.is_on_map {
            self.excuse(unit);
        }
        let (record, to, tick) = (self.records.entry(unit).or_default(), now.at, self.sim.ticks());
        record.at = to;
        if !before.is_on_map || !now.is_on_map {
            return;
        }
        // Nothing can be wrong with a unit that sleeps on where it was checked.
        if now == *before && record.checked_at.replace((to, self.edits)) == Some((to, self.edits)) {
            return;
        }
        let (is_excused, is_hurried) = (tick <= record.excused_until, tick <= record.hurried_until);
        let check =
            |holds: bool, rule: &str| assert!(holds, "{}: {rule}, from {from:?}: {}", self.name, self.describe(unit));
        let (reference, hz) = (self.reference(row), self.sim.tick_hz());
        let mut pace = f64::from(reference.class.speed());
        if let Some((node, end)) = before.node.zip(now.node) {
            let slide = reference.slide(node, &from, &to);
            check(slide.is_some_and(|slide| slide.node == end && slide.depth <= WALL_DEPTH), "through a wall");
            pace = reference.nodes[node].pace.max(reference.nodes[end].pace);
            let off = f64::from(self.sim.units().heights()[row]) - reference.nodes[end].height;
            check(off.abs() <= f64::from(reference.class.max_step()) + 1e-3, "wrong height");
        }
        pace *= f64::from(self.sim.speed_factor(unit).unwrap());
        check(is_hurried || apart(&from, &to) <= 1.25 * pace / f64::from(hz) + 1e-3, "too fast");
        check(is_excused || from == to || self.state(unit) != UnitState::Holding, "a holding unit moved");

        let turn = before.heading.angle_to(now.heading).abs().to_degrees();
        check(reference.class.turn_rate().is_none_or(|rate| turn <= rate / hz + 0.05), "turned too fast");
        if let Some(node) = before.node.filter(|_| !is_hurried && is_pivot(&reference.class, distance(from, to), turn))
        {
            check(!has_room_to_turn(reference, node, from), "pivoted with room to turn");
        }
        // It may stop harder than its limit, and pushes may add to its speed.
        let gain = (now.velocity.length() - before.velocity.length()) * hz;
        let is_over_limit = reference.class.acceleration().is_some_and(|most| gain > most * 1.05 + 0.2);
        check(!is_over_limit || is_hurried || is_excused || self.has_company(before), "gained speed too fast");
    }

    /// Whether another may have pushed a unit in this tick or the last. That one may have gone since.
    fn has_company(&self, pose: &Pose) -> bool {
        let is_near = |other: &Pose| distance(other.at, pose.at) < pose.radius + other.radius + 1.0;
        self.last_starts.iter().flatten().any(|other| other.unit != pose.unit && other.is_on_map && is_near(other))
    }
}

/// Whether wheels could drive a whole circle to either side, whichever way they face.
fn has_room_to_turn(reference: &Reference, node: usize, at: [f32; 2]) -> bool {
    const SPOKES: u16 = 32;
    (0..SPOKES).all(|spoke| {
        let way = glam::Vec2::from_angle(f32::from(spoke) / f32::from(SPOKES) * std::f32::consts::TAU);
        let rim: [f32; 2] = (glam::Vec2::from(at) + way * 2.0 * reference.class.turn_radius()).into();
        reference.slide(node, &at, &rim).is_some_and(|slide| slide.depth == 0.0)
    })
}
