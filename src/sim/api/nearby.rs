//! The questions that a game asks every tick, answered from the index that the tick keeps.

use glam::Vec2;

use super::simulation::Sim;
use crate::error::{Result, check_range};
use crate::limits::MAX_COORDINATE;
use crate::map::Shape;
use crate::point::Point;
use crate::sim::tuning::CLOSE_BY;
use crate::sim::units::UnitId;

/// The teams whose units a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TeamFilter {
    /// Every team.
    Any,
    /// This team alone.
    Only(u32),
    /// Every team but this one.
    Except(u32),
    /// This team and its [allies](Sim::set_allied).
    FriendsOf(u32),
    /// All the others.
    EnemiesOf(u32),
}

impl Sim {
    /// Fills `found` with the units whose discs reach into a circle, in the order of their indices.
    /// Like the other questions, it leaves out those that are stowed or on a link, looks at all
    /// heights, and allocates only if `found` must grow.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    pub fn units_in_circle(
        &self,
        centre: impl Into<[f32; 2]>,
        radius: f32,
        teams: TeamFilter,
        found: &mut Vec<UnitId>,
    ) -> Result<()> {
        let centre = checked_circle(centre.into(), radius)?;
        self.list(centre, radius, teams, found, |_| true);
        found.sort_unstable();
        Ok(())
    }

    /// The same for `[x, y, width, height]`.
    ///
    /// # Errors
    /// If a number is not finite, or a side is negative.
    pub fn units_in_rect(&self, rect: [f32; 4], teams: TeamFilter, found: &mut Vec<UnitId>) -> Result<()> {
        rect[2..].iter().try_for_each(|&side| check_range("a rectangle's side", side, 0.0, MAX_COORDINATE))?;
        let (low, size) = (checked_circle([rect[0], rect[1]], 0.0)?, Vec2::new(rect[2], rect[3]));
        // Only the part over the map can hold a centre, and a far larger circle would round badly.
        let margin = Vec2::splat(crate::limits::MAX_RADIUS);
        let (from, to) = (low.max(-margin), (low + size).min(self.map().bounds.max.as_vec2() + margin));
        self.list(from.midpoint(to), from.distance(to) * 0.5, teams, found, |row| {
            let at = self.world.state.roster.columns.at(row);
            at.distance(at.clamp(low, low + size)) <= self.world.kind_of(row).radius
        });
        found.sort_unstable();
        Ok(())
    }

    /// The same for a shape: the units that a building there would displace, and any on a deck or in the air above it.
    ///
    /// # Errors
    /// If the shape has a number outside the [`limits`](crate::limits).
    pub fn units_in_shape(&self, shape: Shape, teams: TeamFilter, found: &mut Vec<UnitId>) -> Result<()> {
        shape.check()?;
        let units = self.world.units();
        let radius = Vec2::from(shape.size()).length() * 0.5;
        self.list(shape.centre().into(), radius, teams, found, |row| {
            shape.covers(units.at(row), self.world.kind_of(row).radius)
        });
        found.sort_unstable();
        Ok(())
    }

    /// Fills `found` with up to `count` units whose rims are within `range` of a point, the nearest
    /// first. Of two that are equally near, the lower index is first.
    ///
    /// # Errors
    /// If a number is not finite, or the range is negative.
    pub fn nearest_units(
        &self,
        to: impl Into<[f32; 2]>,
        range: f32,
        count: usize,
        teams: TeamFilter,
        found: &mut Vec<UnitId>,
    ) -> Result<()> {
        let (at, roster) = (checked_circle(to.into(), range)?, &self.world.state.roster);
        for radius in widening(range) {
            self.list(at, radius, teams, found, |_| true);
            if found.len() >= count.min(roster.columns.len()) {
                break;
            }
        }
        let gap = |unit: UnitId| {
            roster.find(unit).map_or(0.0, |row| at.distance(roster.columns.at(row)) - self.world.kind_of(row).radius)
        };
        found.sort_unstable_by(|&a, &b| gap(a).total_cmp(&gap(b)).then(a.cmp(&b)));
        found.truncate(count);
        Ok(())
    }

    /// Fills `found` with the nearest enemy of every unit, in the order of [`units`](Self::units), as
    /// one parallel batch. The gap between the two rims is at most `range`. An enemy that is unseen
    /// by the unit's team does not count, and a unit that is off the map has none.
    ///
    /// # Errors
    /// If the range is negative or not finite.
    pub fn nearest_enemies(&self, range: f32, found: &mut Vec<Option<UnitId>>) -> Result<()> {
        check_range("a range", range, 0.0, MAX_COORDINATE)?;
        crate::profile::zone!("nearest enemies");
        found.clear();
        found.resize(self.units().len(), None);
        self.enemy_trees.borrow().find(&self.world, range, found);
        Ok(())
    }

    fn list(&self, at: Vec2, radius: f32, teams: TeamFilter, found: &mut Vec<UnitId>, admit: impl Fn(usize) -> bool) {
        let units = self.world.units();
        let is_wanted = |team: u32| match teams {
            TeamFilter::Any => true,
            TeamFilter::Only(only) => team == only,
            TeamFilter::Except(except) => team != except,
            TeamFilter::FriendsOf(own) => self.are_friends(own, team),
            TeamFilter::EnemiesOf(own) => !self.are_friends(own, team),
        };
        found.clear();
        self.world.for_each_within(at, radius, |row, _| {
            if is_wanted(units.teams[row]) && admit(row) {
                found.push(units.ids[row]);
            }
        });
    }
}

fn checked_circle(centre: [f32; 2], radius: f32) -> Result<Vec2> {
    Point::from(centre).check("a centre")?;
    check_range("a radius", radius, 0.0, MAX_COORDINATE).map(|()| centre.into())
}

fn widening(most: f32) -> impl Iterator<Item = f32> {
    std::iter::successors(Some(CLOSE_BY.min(most)), move |&radius| (radius < most).then(|| (radius * 2.0).min(most)))
}
