//! The calls that change a unit and leave it its id.

use glam::Vec2;

use crate::error::{Error, Result, check_range};
use crate::geometry::direction_of;
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_KNOCK_BACK_SECONDS, MAX_SPEED};
use crate::map::ClassId;
use crate::point::Point;
use crate::sim::event::EventKind;
use crate::sim::orders::Wants;
use crate::sim::simulation::Sim;
use crate::sim::units::{Activity, Gait, Placing, Travel, UnitId};

/// The longest step of a knock-back, in cells, so that it meets the units on its way.
const LONGEST_SHOVE: f32 = 2.0;

impl Sim {
    /// Sets a unit down at a point, or at the closest clear place. It keeps its order, and re-plans
    /// if it has lost sight of its path. One that is stowed or on a link is back on the map.
    ///
    /// # Errors
    /// If the id is stale, or the point is not finite.
    pub fn teleport(&mut self, unit: UnitId, to: impl Into<Point>) -> Result<()> {
        let (row, units) = (self.row_of(unit)?, &self.world.state.roster.columns);
        let spot = self.clear_place(units.classes[row], units.teams[row], to.into())?;
        match units.activities[row] {
            Activity::Crossing(crossing) => self.world.come_back(row, spot, crossing.then_holds, false),
            Activity::Stowed(holds) => self.world.come_back(row, spot, holds, false),
            _ => self.world.set_down(row, spot),
        }
        Ok(())
    }

    /// Cancels the units' orders, and takes them off the map, into a transport or a garrison. They
    /// keep their ids and rows, meet nobody, and are lost to their followers.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn stow(&mut self, units: &[UnitId]) -> Result<()> {
        self.for_each_unit(units, |world, row| {
            world.vacate(row);
            world.end_orders(row, EventKind::Cancelled);
            let spot = world.state.roster.columns.footing(row);
            let (height, mut unit) = (world.view_of(row).height_at(spot), world.state.roster.columns.row(row));
            unit.begin(Activity::Stowed(false));
            unit.jump_to(spot, height);
            unit.gait.shoved = 0;
            world.leave_off(row, Activity::IDLE, None);
            world.state.roster.put_to_sleep(row);
        })
    }

    /// Puts stowed units back, on the free places that are nearest to a point by foot. They begin
    /// any order that they were given meanwhile.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, an id is stale, a unit is not stowed, the point
    /// is not finite, or there is no room for them all. Then none has come back.
    pub fn unstow(&mut self, units: &[UnitId], at: impl Into<Point>) -> Result<()> {
        self.for_each_unit(units, |_, _| {})?;
        let rows: Vec<usize> = units.iter().filter_map(|&unit| self.world.state.roster.find(unit)).collect();
        let columns = &self.world.state.roster.columns;
        if let Some(&row) = rows.iter().find(|&&row| !matches!(columns.activities[row], Activity::Stowed(_))) {
            return Err(Error::invalid(format!("unit {} is not stowed", columns.ids[row].index)));
        }
        for (&row, place) in rows.iter().zip(self.free_places(&rows, at.into())?) {
            let holds = self.world.state.roster.columns.activities[row] == Activity::Stowed(true);
            self.world.come_back(row, place, holds, false);
        }
        Ok(())
    }

    /// Multiplies a unit's speed, for a slow or a haste. At 0 it is rooted: nothing but a knock-back
    /// moves it, and paths go round it. It keeps its order.
    ///
    /// # Errors
    /// If the id is stale, or the factor is negative or above [`MAX_FACTOR`].
    pub fn set_speed_factor(&mut self, unit: UnitId, factor: f32) -> Result<()> {
        check_range("a speed factor", factor, 0.0, MAX_FACTOR)?;
        let row = self.row_of(unit)?;
        if self.world.state.roster.columns.gaits[row].factor == 0.0 && factor > 0.0 {
            self.world.vacate(row);
        }
        let gait = &mut self.world.state.roster.columns.gaits[row];
        (gait.factor, gait.rolling) = (factor + 0.0, if factor == 0.0 { 0.0 } else { gait.rolling });
        self.world.disturb(row);
        Ok(())
    }

    /// Gives a unit another class, for a siege mode or an upgrade. It keeps its order, and is set
    /// on the closest clear place if it no longer fits where it stands.
    ///
    /// # Errors
    /// If an id is stale, or the class has no place on this map.
    pub fn set_class(&mut self, unit: UnitId, class: ClassId) -> Result<()> {
        self.map().class(class)?;
        let row = self.row_of(unit)?;
        self.recast(row, class, self.world.state.roster.columns.teams[row])
    }

    /// Has a unit change sides. It keeps its order, and leaves a gate that is shut to its new team.
    ///
    /// # Errors
    /// If the id is stale, or the team has no place on this map.
    pub fn set_team(&mut self, unit: UnitId, team: u32) -> Result<()> {
        let row = self.row_of(unit)?;
        self.recast(row, self.world.state.roster.columns.classes[row], team)
    }

    fn recast(&mut self, row: usize, class: ClassId, team: u32) -> Result<()> {
        let (units, world) = (&self.world.state.roster.columns, &self.world);
        if (units.classes[row], units.teams[row]) == (class, team) {
            return Ok(());
        }
        let (spot, view) = (units.footing(row), world.planner.view(class.index()).for_team(Some(team)));
        let flies = world.kinds[class.index()].flying || world.kind_of(row).flying;
        let point = if flies { spot.at.into() } else { Point::of(self.map(), spot) };
        let fits = !flies && view.leeway(spot, spot.at).is_some();
        let place = if fits { spot } else { self.clear_place(class, team, point)? };
        let (height, hold) = (view.height_at(place), world.fresh_hold());

        self.world.vacate(row);
        let mut unit = self.world.state.roster.columns.row(row);
        (*unit.class, *unit.team, unit.gait.rolling) = (class, team, 0.0);
        unit.duty.forget_home();
        unit.drop_route();
        match *unit.activity {
            Activity::Crossing(_) => *unit.route = crate::sim::routes::Route::straight(place, place),
            Activity::Stowed(_) => unit.jump_to(place, height),
            Activity::Holding(_) => unit.begin(hold),
            _ => {}
        }
        if let Some(task) = unit.duty.task_mut() {
            let record = &mut self.world.state.orders[task.order];
            if matches!(task.placing, Placing::Provisional | Placing::Place) && record.formation.is_none() {
                record.wants = record.wants.max(Wants::NewPlaces);
            }
            // Its goal may be on a layer that its new class does not know.
            (task.placing, task.goal, task.way) =
                (if flies { Placing::Target } else { task.placing }, if flies { place } else { task.goal }, None);
            unit.take_up(Activity::Travelling(Travel::FRESH));
            unit.ask_for_path();
        }
        if unit.activity.is_on_map() {
            self.world.set_down(row, place);
        }
        self.world.state.roster.sleepers_changed = true;
        Ok(())
    }

    /// Turns a unit at once, to so many degrees from +x towards +y.
    ///
    /// # Errors
    /// If the id is stale, or the angle is not finite.
    pub fn set_heading(&mut self, unit: UnitId, degrees: f32) -> Result<()> {
        check_range("a heading", degrees, -MAX_COORDINATE, MAX_COORDINATE)?;
        let row = self.row_of(unit)?;
        let unit = self.world.state.roster.columns.row(row);
        (*unit.heading, unit.gait.rolling) = (direction_of(degrees).into(), 0.0);
        unit.duty.home_mut().into_iter().for_each(|home| home.facing = Vec2::ZERO);
        Ok(())
    }

    /// Shoves a unit by `offset` over so many seconds, or in 2 cells for each step of a tick if that
    /// is slower. Walls and other units stop or deflect it. It keeps its order, and one that holds
    /// goes on holding where it ends. A unit that is off the map is left alone.
    ///
    /// # Errors
    /// If the id is stale, or the offset or the time is outside the [`limits`](crate::limits).
    pub fn knock_back(&mut self, unit: UnitId, offset: impl Into<[f32; 2]>, seconds: f32) -> Result<()> {
        let offset = offset.into();
        offset.iter().try_for_each(|&part| check_range("a knock-back", part, -MAX_SPEED, MAX_SPEED))?;
        check_range("a knock-back's seconds", seconds, 0.0, MAX_KNOCK_BACK_SECONDS)?;
        let (row, offset, hold) = (self.row_of(unit)?, Vec2::from(offset), self.world.fresh_hold());
        let steps =
            (seconds / self.world.state.clock.step).round().max((offset.length() / LONGEST_SHOVE).ceil()).max(1.0);
        if !self.world.state.roster.columns.activities[row].is_on_map() {
            return Ok(());
        }
        self.world.vacate(row);
        let mut unit = self.world.state.roster.columns.row(row);
        (*unit.shove, unit.gait.shoved) = (offset / steps, steps as u16);
        unit.duty.forget_home();
        unit.gait.set(Gait::JOSTLED, true);
        if let Activity::Holding(_) = unit.activity {
            unit.begin(hold);
        }
        self.world.disturb(row);
        Ok(())
    }

    /// Lets a unit and its friends walk through each other, as workers at a mine do. Its paths still go round
    /// friends that hold. They part again once this is switched off.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_passes_friends(&mut self, unit: UnitId, passes: bool) -> Result<()> {
        let row = self.row_of(unit)?;
        self.world.state.roster.columns.gaits[row].set(Gait::PASSES_FRIENDS, passes);
        self.world.disturb(row);
        Ok(())
    }

    /// Keeps a number of the game's own on a unit. It begins as 0, and is part of snapshots and the checksum.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_user_data(&mut self, unit: UnitId, data: u64) -> Result<()> {
        self.row_of(unit).map(|row| self.world.state.roster.columns.user_data[row] = data)
    }

    /// Hides a unit from a team, or shows it again. That team's paths and places ignore it, until
    /// one of its units is held up within 3 cells of it, which takes the mark off.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_unseen(&mut self, unit: UnitId, team: u32, unseen: bool) -> Result<()> {
        self.row_of(unit)?;
        let (marks, mark) = (&mut self.world.state.unseen, (unit.index, team));
        _ = if unseen { marks.insert(mark) } else { marks.remove(&mark) };
        Ok(())
    }

    /// Whether a unit is hidden from a team.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn is_unseen(&self, unit: UnitId, team: u32) -> Result<bool> {
        self.row_of(unit).map(|_| self.world.state.unseen.contains(&(unit.index, team)))
    }

    fn row_of(&self, unit: UnitId) -> Result<usize> {
        self.world.state.roster.row_of(unit)
    }
}
