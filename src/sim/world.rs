//! The state together with what is worked out from it, and the few changes that must keep both in step.

use glam::Vec2;

use super::kinds::Kind;
use super::openings::Cause;
use super::spatial::{Body, Index, seen};
use super::standing::Standing;
use super::state::State;
use super::stats::TickStats;
use super::steer::body_of;
use super::tuning::{BLOCK_SHIFT, HOLD_GRACE, LONG_SEARCH, ON_POINT, TOUCH};
use super::units::{Activity, Columns, Row, RowMut, UnitId, flag};
use crate::geometry::Area;
use crate::map::{Spot, clone_by_fields};
use crate::nav::NavGrid;
use crate::plan::Planner;
use crate::search::{Bystanders, Disc, Discs, Network};

/// The least work that a tick may do, whatever its budget.
const LEAST_BUDGET: u32 = 1_000;

pub(crate) struct World {
    pub planner: Planner,
    pub state: State,
    pub(super) kinds: Vec<Kind>,
    pub(super) index: Index,
    pub(super) standing: Standing,
    pub(super) stats: TickStats,
}

clone_by_fields!(World { planner, state, kinds, index, standing, stats });

impl World {
    pub fn new(planner: Planner, state: State) -> Self {
        let (index, standing, stats) = Default::default();
        Self { kinds: Kind::all(&planner), planner, state, index, standing, stats }
    }

    #[inline]
    pub fn units(&self) -> &Columns {
        &self.state.roster.columns
    }

    /// A row to change. If the unit may be asleep, [`wake`](Self::wake) must follow.
    #[inline]
    pub fn unit(&mut self, row: usize) -> RowMut<'_> {
        self.state.roster.columns.row(row)
    }

    #[inline]
    pub fn find(&self, unit: UnitId) -> Option<usize> {
        self.state.roster.find(unit)
    }

    #[inline]
    pub(super) fn class_of(&self, row: usize) -> usize {
        self.units().classes[row].index()
    }

    #[inline]
    pub(super) fn kind_of(&self, row: usize) -> &Kind {
        &self.kinds[self.class_of(row)]
    }

    /// The map as a unit meets it.
    #[inline]
    pub(super) fn view_of(&self, row: usize) -> NavGrid<'_> {
        self.planner.view(self.class_of(row)).for_team(Some(self.units().teams[row]))
    }

    pub(super) fn network_of(&self, row: usize) -> Network<'_> {
        self.planner.network(self.class_of(row), Some(self.units().teams[row]))
    }

    #[inline]
    pub(super) fn are_friends(&self, a: usize, b: usize) -> bool {
        self.state.teams.are_friends(self.units().teams[a], self.units().teams[b])
    }

    /// Must come before [`bystanders_of`](Self::bystanders_of) in a tick.
    pub(super) fn list_standing(&mut self) {
        self.standing.update(&self.state, &self.planner, &self.kinds);
    }

    /// The standing units that a unit sees, as it meets them.
    pub(super) fn bystanders_of(&self, row: usize) -> Bystanders<'_> {
        self.bystanders_among(row, self.standing.seen_by(self.units().teams[row]))
    }

    pub(super) fn bystanders_among<'a>(&'a self, row: usize, discs: &'a Discs) -> Bystanders<'a> {
        let team = self.units().teams[row];
        Bystanders {
            badge: self.state.teams.side(team).badge,
            ..self.planner.bystanders(self.class_of(row), Some(team), discs)
        }
    }

    /// A unit's full speed where it stands.
    #[inline]
    pub(super) fn pace_of(&self, row: usize) -> f32 {
        self.kind_of(row).paces[self.planner.map.node_terrain(self.units().nodes[row])] * self.units().gaits[row].factor
    }

    /// A unit's disc on a spot, as one that gives way to nobody.
    #[inline]
    pub(super) fn disc_of(&self, row: usize, spot: Spot) -> Disc {
        Disc::new(self.planner.view(self.class_of(row)), spot, self.kind_of(row).body_height, None)
    }

    /// Whether any class is too heavy for a unit to move.
    pub(super) fn has_a_class_that_outweighs(&self, row: usize) -> bool {
        self.kinds.iter().any(|kind| kind.outweighs(self.kind_of(row)))
    }

    /// Whether a unit keeps its place whatever another does.
    #[inline]
    pub(super) fn is_firm_to(&self, other: usize, row: usize) -> bool {
        self.units().is_fixed(other) || self.units().activities[other].stands() && !self.are_friends(row, other)
    }

    /// Whether two units are on one storey, or both in the air.
    #[inline]
    pub(super) fn are_level(&self, a: usize, b: usize) -> bool {
        let (view, node) = (self.view_of(a), self.units().nodes[a]);
        self.disc_of(b, self.units().spot(b)).shares_layer(view, node, self.kind_of(a).body_height)
    }

    /// The work that a tick may do.
    pub(super) fn budget(&self) -> u64 {
        self.state.plan_budget.max(LEAST_BUDGET).into()
    }

    /// A part of the budget, for work that is split between ticks. None is split finer than a search round standing units.
    pub(super) fn sixteenths(&self, count: u64) -> u64 {
        self.budget().max(LONG_SEARCH.into()) * count / 16
    }

    pub fn fresh_hold(&self) -> Activity {
        Activity::Holding((HOLD_GRACE * self.state.clock.steps) as u16)
    }

    /// Adds an awake unit, and gives its row.
    pub fn add_unit(&mut self, unit: Row) -> usize {
        let row = self.state.roster.insert(unit);
        self.note_change(row);
        row
    }

    /// Takes out a unit that has no orders left. The last row takes its place.
    pub(super) fn remove_unit(&mut self, row: usize) {
        self.vacate(row);
        let index = self.units().ids[row].index;
        self.state.teams.forget(index);
        self.state.armoury.forget(index);
        self.standing.note(index);
        self.state.roster.remove(row);
        self.index.remove(row);
    }

    /// Must follow any change to a unit that may be asleep, unless it is stowed.
    #[inline]
    pub(super) fn wake(&mut self, row: usize) {
        if !matches!(self.units().activities[row], Activity::Stowed(_)) && self.state.roster.wake(row) {
            self.index.loosen(row);
        }
    }

    /// Its wish must be up to date.
    pub fn put_to_sleep(&mut self, row: usize) {
        self.state.roster.put_to_sleep(row);
        self.state.roster.columns.needs[row] &= super::units::need::WISH;
        self.standing.note(self.units().ids[row].index);
        self.note_change(row);
    }

    /// Must follow a jump, a step onto a link or off the map, and a change of size, team or allies.
    pub(super) fn note_change(&mut self, row: usize) {
        let (units, is_asleep) = (self.units(), !self.state.roster.awake()[row]);
        let (team, spot, height) = (units.teams[row], units.spot(row), units.heights[row]);
        let body =
            body_of(&self.planner.map, self.kind_of(row), &self.state.teams, team, spot, height, &units.gaits[row]);
        let flags = (body.flags & !flag::ABSENT)
            | (flag::ABSENT * u32::from(!units.activities[row].is_on_map()))
            | (seen::ASLEEP * u32::from(is_asleep));
        self.index.put(row, Body { flags, ..body });
    }

    /// Must follow a change of alliances, which may shift the bits that stand for any allied team.
    pub(super) fn note_new_allies(&mut self) {
        for (body, &team) in self.index.bodies.iter_mut().zip(&self.state.roster.columns.teams) {
            body.allies = self.state.teams.side(team).allies;
        }
        self.standing = Standing::default();
    }

    /// Notes that a unit is about to leave its place, if it stands in others' way there.
    pub(super) fn vacate(&mut self, row: usize) {
        let units = self.units();
        if units.activities[row].stands() || units.gaits[row].factor == 0.0 {
            let block = Area::of_block(units.at(row).as_ivec2() >> BLOCK_SHIFT, BLOCK_SHIFT)
                .grown(self.kind_of(row).radius as i32);
            self.state.openings.add(Cause::Vacated, [block.clipped(self.planner.map.bounds); 2]);
        }
    }

    /// Offers each unit on the map whose disc reaches into a circle, with the distance to its rim, in no fixed order.
    #[inline]
    pub(super) fn for_each_within(&self, at: Vec2, radius: f32, mut visit: impl FnMut(usize, f32)) {
        let units = self.units();
        // Rounding must not hide a unit whose rim is right on the circle.
        self.index.for_each_within(at, radius + ON_POINT, |row| {
            let gap = at.distance(units.at(row)) - self.kind_of(row).radius;
            if gap <= radius && units.activities[row].is_on_map() {
                visit(row, gap);
            }
        });
    }

    /// The unit that presses on one the most, if any.
    pub(super) fn touching(&self, row: usize) -> Option<UnitId> {
        let (units, mut best) = (self.units(), None);
        self.for_each_within(units.at(row), self.kind_of(row).radius + TOUCH, |other, gap| {
            if other != row && units.activities[other] != Activity::Waiting && self.are_level(row, other) {
                best = best.into_iter().chain([(gap.max(0.0).to_bits(), units.ids[other])]).min();
            }
        });
        best.map(|(_, unit)| unit)
    }

    /// Lists the units that one in an area may touch, and that `admit` accepts by their row.
    pub(super) fn list_units_in(&self, area: Area, admit: impl Fn(usize) -> bool, discs: &mut Discs) {
        let area = area.grown(crate::limits::MAX_RADIUS as i32);
        self.list_units_within(
            (area.min + area.max).as_vec2() * 0.5,
            area.size().as_vec2().length() * 0.5,
            admit,
            discs,
        );
    }

    /// The same for those that reach into a circle.
    pub(super) fn list_units_within(
        &self,
        middle: Vec2,
        radius: f32,
        admit: impl Fn(usize) -> bool,
        discs: &mut Discs,
    ) {
        let mut rows = Vec::new();
        self.for_each_within(middle, radius, |row, _| rows.extend(admit(row).then_some(row)));
        discs.reset(&self.planner.map);
        discs.reserve(rows.len());
        // On a slope a unit is not at its node's height, and may reach into the storey below.
        let disc = |row: usize| Disc { height: self.units().heights[row], ..self.disc_of(row, self.units().spot(row)) };
        rows.into_iter().for_each(|row| discs.add(disc(row)));
    }
}
