//! The state together with what is worked out from it, and the changes that must keep both in step.

use glam::Vec2;

use super::kinds::Kind;
use super::openings::Cause;
use super::spatial::{Entry, Index, Layer};
use super::state::State;
use super::stats::TickStats;
use super::tuning::{HOLD_GRACE, LEAST_BUDGET, LEAST_DETOUR_WORK};
use super::units::{Activity, Gait, Rest, Row, Travel};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::NavGrid;
use crate::plan::Planner;
use crate::search::{Bystanders, Disc, Discs, Network};

/// Vacated places are noted by blocks of 2 to this power cells.
const VACATED_BLOCK: i32 = 2;

#[derive(Clone)]
pub(crate) struct World {
    pub planner: Planner,
    pub state: State,
    pub(super) kinds: Vec<Kind>,
    pub(super) index: Index,
    pub(super) stats: TickStats,
}

impl World {
    pub fn new(planner: Planner, state: State) -> Self {
        Self { kinds: Kind::all(&planner), planner, state, index: Index::default(), stats: TickStats::default() }
    }

    #[inline]
    pub(super) fn class_of(&self, row: usize) -> usize {
        self.state.roster.columns.classes[row].index()
    }

    #[inline]
    pub(super) fn kind_of(&self, row: usize) -> &Kind {
        &self.kinds[self.class_of(row)]
    }

    /// The map as a unit meets it.
    #[inline]
    pub(super) fn view_of(&self, row: usize) -> NavGrid<'_> {
        self.planner.view(self.class_of(row)).for_team(Some(self.state.roster.columns.teams[row]))
    }

    pub(super) fn network_of(&self, row: usize) -> Network<'_> {
        self.planner.network(self.class_of(row), Some(self.state.roster.columns.teams[row]))
    }

    pub(super) fn bystanders_of<'a>(&'a self, row: usize, discs: &'a Discs) -> Bystanders<'a> {
        self.planner.bystanders(self.class_of(row), Some(self.state.roster.columns.teams[row]), discs)
    }

    /// A unit's full speed where it stands.
    #[inline]
    pub(super) fn pace_of(&self, row: usize) -> f32 {
        let units = &self.state.roster.columns;
        self.kind_of(row).pace_on(self.view_of(row), units.nodes[row]) * units.gaits[row].factor
    }

    /// A unit's disc on a spot.
    #[inline]
    pub(super) fn disc_of(&self, row: usize, spot: Spot, yields_to: Option<u32>) -> Disc {
        let kind = self.kind_of(row);
        Disc::new(self.planner.view(self.class_of(row)), spot, kind.body_height, yields_to).with_mass(kind.mass)
    }

    /// The work that a tick may do.
    pub(super) fn budget(&self) -> u64 {
        self.state.plan_budget.max(LEAST_BUDGET).into()
    }

    /// A part of the budget, for work that is split between ticks. None is split finer than a search round standing units.
    pub(super) fn sixteenths(&self, count: u64) -> u64 {
        self.budget().max(LEAST_DETOUR_WORK.into()) * count / 16
    }

    pub fn fresh_hold(&self) -> Activity {
        Activity::Holding(HOLD_GRACE * self.state.clock.steps)
    }

    pub fn add_unit(&mut self, unit: Row) -> usize {
        let row = self.state.roster.insert(unit);
        self.mark_stale(row);
        row
    }

    /// Takes out a unit that has no orders left.
    pub(super) fn remove_unit(&mut self, row: usize) {
        self.vacate(row);
        let index = self.state.roster.columns.ids[row].index;
        while let Some(&mark) = self.state.unseen.range((index, 0)..=(index, u32::MAX)).next() {
            self.state.unseen.remove(&mark);
        }
        self.state.roster.remove(row);
        self.mark_stale(row);
    }

    /// Must follow any change to a unit that may be asleep. One that holds stays so.
    pub(super) fn disturb(&mut self, row: usize) {
        let roster = &mut self.state.roster;
        match &mut roster.columns.activities[row] {
            Activity::Holding(0) | Activity::Stowed(_) => return roster.sleepers_changed = true,
            Activity::Resting(rest) => *rest = Rest::default(),
            _ => {}
        }
        roster.wake(row);
    }

    /// Notes that a unit is about to leave its place, if it stands in others' way there.
    pub(super) fn vacate(&mut self, row: usize) {
        let units = &self.state.roster.columns;
        if units.activities[row].stands() || units.gaits[row].factor == 0.0 {
            let block = Area::of_block(units.spot(row).at.as_ivec2() >> VACATED_BLOCK, VACATED_BLOCK)
                .grown(self.kind_of(row).radius as i32);
            self.state.openings.add(Cause::Vacated, [block.clipped(self.planner.map.bounds); 2]);
        }
    }

    /// Puts a unit somewhere without its having walked there. It keeps its order.
    pub(super) fn set_down(&mut self, row: usize, spot: Spot) {
        self.vacate(row);
        let (view, route) = (self.view_of(row), &self.state.roster.columns.routes[row]);
        let has_lost_its_way =
            route.exists && view.leeway(spot, route.aim.at).is_none_or(|slide| slide.node != route.aim.node);
        let (height, mut unit) = (view.height_at(spot), self.state.roster.columns.row(row));
        unit.jump_to(spot, height);
        (unit.gait.shoved, unit.gait.slow) = (0, 0.0);
        unit.duty.forget_home();
        unit.gait.set(Gait::JOSTLED, true);
        match *unit.activity {
            Activity::Holding(_) | Activity::Driven(_) | Activity::Crossing(_) | Activity::Stowed(_) => {}
            _ if unit.duty.task().is_some() => {
                unit.begin(Activity::Travelling(Travel::FRESH));
                if has_lost_its_way || !unit.route.exists || unit.route.hindrance != Default::default() {
                    unit.drop_route();
                    unit.ask_for_path();
                }
            }
            _ => {
                unit.drop_route();
                unit.begin(Activity::IDLE);
            }
        }
        self.disturb(row);
        self.mark_stale(row);
    }

    /// Must follow a jump, or a change of size or team.
    pub(super) fn mark_stale(&mut self, row: usize) {
        self.index.mark_stale(row);
        let (units, kinds) = (&self.state.roster.columns, &self.kinds);
        if self.index.wants_sorting(units.len()) {
            let entry = |row: u32| {
                let row = row as usize;
                let radius = kinds[units.classes[row].index()].radius;
                let (at, team) = (units.positions[row].into(), units.teams[row]);
                Entry { at, extent: radius, team, layer: Layer::Ghosts }
            };
            self.index.sort_awake(0..units.len(), entry);
            self.index.sort_sleepers(0..0, entry);
            self.state.roster.sleepers_changed = true;
        }
    }

    /// Offers each unit on the map whose disc reaches into a circle, with the distance to its rim,
    /// in no fixed order. It leaves out the team `except`.
    #[inline]
    pub(super) fn for_each_within(
        &self,
        at: Vec2,
        radius: f32,
        except: Option<u32>,
        mut visit: impl FnMut(usize, f32),
    ) {
        let units = &self.state.roster.columns;
        // Rounding must not hide a unit whose rim is right on the circle.
        self.index.for_each_within(at, radius + 0.01, units.len(), except, |row| {
            let gap = at.distance(units.positions[row].into()) - self.kind_of(row).radius;
            if gap <= radius && Some(units.teams[row]) != except && units.states[row].is_on_map() {
                visit(row, gap);
            }
        });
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
        self.for_each_within(middle, radius, None, |row, _| rows.extend(admit(row).then_some(row)));
        discs.reset(&self.planner.map);
        discs.reserve(rows.len());
        rows.into_iter().for_each(|row| discs.add(self.disc_of(row, self.state.roster.columns.spot(row), None)));
    }
}
