//! The calls that change a unit and leave it its id.

use glam::Vec2;

use super::simulation::Sim;
use crate::error::{Error, Result, check_range};
use crate::geometry::direction_of;
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_KNOCK_BACK_SECONDS, MAX_SPEED};
use crate::map::{ClassId, Spot};
use crate::point::Point;
use crate::sim::commands::Command;
use crate::sim::event::EventKind;
use crate::sim::lifecycle::{change_records, come_back, end_orders, leave_off, resume, set_down};
use crate::sim::routes::Route;
use crate::sim::tuning::NEAR;
use crate::sim::units::{Activity, Placing, Shove, UnitId, Wish, flag};
use crate::sim::world::World;

/// A smaller speed factor makes steps that rounding swallows.
const LEAST_FACTOR: f32 = 1e-6;

impl Sim {
    /// Sets a unit down at a point, or at the closest clear place. It keeps its order, and re-plans
    /// if it has lost sight of its path. One that is stowed or on a link is back on the map.
    ///
    /// # Errors
    /// If the id is stale, or the point is not finite.
    pub fn teleport(&mut self, unit: UnitId, to: impl Into<Point>) -> Result<()> {
        let to = to.into();
        self.note(|| Command::Teleport { unit, to });
        let (row, units) = (self.row_of(unit)?, self.world.units());
        let spot = self.clear_place(units.classes[row], units.teams[row], to)?;
        let then_holds = match units.activities[row] {
            Activity::Stowed(holds) => Some(holds),
            _ => units.crossing(row).map(|crossing| crossing.then_holds),
        };
        match then_holds {
            Some(holds) => come_back(&mut self.world, row, spot, holds, false),
            None => set_down(&mut self.world, row, spot),
        }
        Ok(())
    }

    /// Cancels the units' orders, and takes them off the map, into a transport or a garrison. They
    /// keep their ids and rows, meet nobody, and are lost to their followers.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn stow(&mut self, units: &[UnitId]) -> Result<()> {
        self.note(|| Command::Stow { units: units.to_vec() });
        self.for_each_unit(units, |world, row| {
            world.vacate(row);
            end_orders(world, row, EventKind::Cancelled);
            let spot = world.units().footing(row);
            let (height, mut unit) = (world.view_of(row).height_at(spot), world.unit(row));
            unit.begin(Activity::Stowed(false));
            unit.jump_to(spot, height);
            unit.gait.wish(&Wish::STAND, spot.at);
            *unit.facing = Vec2::ZERO;
            leave_off(world, row, Activity::Resting, None);
            world.put_to_sleep(row);
        })
    }

    /// Puts stowed units back, on the free places that are nearest to a point by foot. They begin
    /// any order that they were given meanwhile.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, an id is stale, a unit is not stowed, the point
    /// is not finite, or there is no room for them all. Then none has come back.
    pub fn unstow(&mut self, units: &[UnitId], at: impl Into<Point>) -> Result<()> {
        let at = at.into();
        self.note(|| Command::Unstow { units: units.to_vec(), at });
        self.for_each_unit(units, |_, _| {})?;
        let rows: Vec<usize> = units.iter().filter_map(|&unit| self.world.find(unit)).collect();
        let columns = self.world.units();
        if let Some(&row) = rows.iter().find(|&&row| !matches!(columns.activities[row], Activity::Stowed(_))) {
            return Err(Error::invalid(format!("unit {} is not stowed", columns.ids[row].index)));
        }
        for (&row, place) in rows.iter().zip(self.free_places(&rows, at)?) {
            let holds = self.world.units().activities[row] == Activity::Stowed(true);
            come_back(&mut self.world, row, place, holds, false);
        }
        Ok(())
    }

    /// Multiplies a unit's speed, for a slow or a haste. At 0 it is rooted: nothing but a knock-back
    /// moves it, and paths go round it. A factor below a millionth counts as 0. It keeps its order.
    ///
    /// # Errors
    /// If the id is stale, or the factor is negative or above [`MAX_FACTOR`].
    pub fn set_speed_factor(&mut self, unit: UnitId, factor: f32) -> Result<()> {
        self.note(|| Command::SetSpeedFactor { unit, factor });
        check_range("a speed factor", factor, 0.0, MAX_FACTOR)?;
        let (row, factor) = (self.row_of(unit)?, if factor < LEAST_FACTOR { 0.0 } else { factor });
        if self.world.units().gaits[row].factor == 0.0 && factor > 0.0 {
            self.world.vacate(row);
        }
        let gait = self.world.unit(row).gait;
        (gait.factor, gait.rolling) = (factor, if factor == 0.0 { 0.0 } else { gait.rolling });
        self.world.standing.note(unit.index);
        self.world.wake(row);
        Ok(())
    }

    /// Gives a unit another class, for a siege mode or an upgrade. It keeps its order, and is set
    /// on the closest clear place if it no longer fits where it stands.
    ///
    /// # Errors
    /// If an id is stale, or the class has no place on this map.
    pub fn set_class(&mut self, unit: UnitId, class: ClassId) -> Result<()> {
        self.note(|| Command::SetClass { unit, class });
        self.map().class(class)?;
        let row = self.row_of(unit)?;
        self.recast(row, class, self.world.units().teams[row])
    }

    /// Has a unit change sides. It keeps its order, and leaves a gate that is shut to its new team.
    ///
    /// # Errors
    /// If the id is stale, or the team has no place on this map.
    pub fn set_team(&mut self, unit: UnitId, team: u32) -> Result<()> {
        self.note(|| Command::SetTeam { unit, team });
        let row = self.row_of(unit)?;
        self.recast(row, self.world.units().classes[row], team)
    }

    fn recast(&mut self, row: usize, class: ClassId, team: u32) -> Result<()> {
        let (units, world) = (self.world.units(), &self.world);
        if (units.classes[row], units.teams[row]) == (class, team) {
            return Ok(());
        }
        let (spot, view) = (units.footing(row), world.planner.view(class.index()).for_team(Some(team)));
        let flies = world.kinds[class.index()].flying || world.kind_of(row).flying;
        let point = if flies { spot.at.into() } else { Point::of(self.map(), spot) };
        let fits = !flies && view.leeway(spot, spot.at).is_some();
        let place = if fits { spot } else { self.clear_place(class, team, point)? };
        let (height, is_new_class) = (view.height_at(place), units.classes[row] != class);

        let world = &mut self.world;
        resume(world, row);
        alert_attackers(world, row);
        world.vacate(row);
        let mut unit = world.unit(row);
        (*unit.class, *unit.team, unit.gait.rolling) = (class, team, 0.0);
        match *unit.activity {
            Activity::Crossing => *unit.route = Route::straight(place, place),
            Activity::Stowed(_) => unit.jump_to(place, height),
            _ => {}
        }
        unit.duty.forget_home();
        unit.drop_route();
        change_records(world, row);
        if is_new_class {
            give_up_places(world, row, flies.then_some(place));
        }
        if world.units().task(row).is_some() {
            world.unit(row).set_off();
        }
        match world.units().activities[row].is_on_map() {
            true => set_down(world, row, place),
            false => world.note_change(row),
        }
        Ok(())
    }

    /// Turns a unit at once, to so many degrees from +x towards +y.
    ///
    /// # Errors
    /// If the id is stale, or the angle is not finite.
    pub fn set_heading(&mut self, unit: UnitId, degrees: f32) -> Result<()> {
        self.note(|| Command::SetHeading { unit, degrees });
        check_range("a heading", degrees, -MAX_COORDINATE, MAX_COORDINATE)?;
        let row = self.row_of(unit)?;
        let unit = self.world.unit(row);
        (*unit.heading, unit.gait.rolling) = (direction_of(degrees).into(), 0.0);
        unit.duty.home_mut().into_iter().for_each(|home| home.facing = Vec2::ZERO);
        self.world.wake(row);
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
        self.note(|| Command::KnockBack { unit, offset, seconds });
        offset.iter().try_for_each(|&part| check_range("a knock-back", part, -MAX_SPEED, MAX_SPEED))?;
        check_range("a knock-back's seconds", seconds, 0.0, MAX_KNOCK_BACK_SECONDS)?;
        let (row, offset, hold) = (self.row_of(unit)?, Vec2::from(offset), self.world.fresh_hold());
        // It meets the units on its way only in steps of a usual length.
        let steps = (seconds / self.world.state.clock.step).round().max((offset.length() / NEAR).ceil()).max(1.0);
        if !self.world.units().activities[row].is_on_map() {
            return Ok(());
        }
        self.world.vacate(row);
        let mut unit = self.world.unit(row);
        unit.change_extras(|extras| extras.shove = Some(Shove { step: offset / steps, steps_left: steps as u32 }));
        unit.duty.forget_home();
        unit.gait.set(flag::JOSTLED, true);
        if let Activity::Holding(_) = unit.activity {
            unit.begin(hold);
        }
        self.world.wake(row);
        Ok(())
    }

    /// Lets a unit and its friends walk through each other, as workers at a mine do. Its paths still go round
    /// friends that hold. They part again once this is switched off.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_passes_friends(&mut self, unit: UnitId, passes: bool) -> Result<()> {
        self.note(|| Command::SetPassesFriends { unit, passes });
        let row = self.row_of(unit)?;
        self.world.unit(row).gait.set(flag::PASSES_FRIENDS, passes);
        self.world.wake(row);
        Ok(())
    }

    /// Keeps a number of the game's own on a unit. It begins as 0, and is part of snapshots and the checksum.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_user_data(&mut self, unit: UnitId, data: u64) -> Result<()> {
        self.note(|| Command::SetUserData { unit, data });
        self.row_of(unit).map(|row| self.world.state.roster.columns.user_data[row] = data)
    }

    /// Hides a unit from a team, or shows it again. That team's paths and places ignore it, until
    /// one of its units is held up within 3 cells of it, which takes the mark off.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_unseen(&mut self, unit: UnitId, team: u32, unseen: bool) -> Result<()> {
        self.note(|| Command::SetUnseen { unit, team, unseen });
        self.row_of(unit)?;
        self.world.state.teams.set_unseen(unit.index, team, unseen);
        self.world.standing.note(unit.index);
        Ok(())
    }

    /// Whether a unit is hidden from a team.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn is_unseen(&self, unit: UnitId, team: u32) -> Result<bool> {
        self.row_of(unit).map(|_| !self.world.state.teams.sees(team, unit.index))
    }

    pub(super) fn row_of(&self, unit: UnitId) -> Result<usize> {
        self.world.state.roster.row_of(unit)
    }
}

/// Has a unit, and those whose target it is, look round in the next tick.
fn alert_attackers(world: &mut World, row: usize) {
    let (armoury, units) = (&mut world.state.armoury, &world.state.roster.columns);
    if armoury.is_anyone_armed() {
        let attackers = units.ids.iter().zip(&units.targets).filter(|(_, target)| **target == units.ids[row]);
        attackers.for_each(|(attacker, _)| armoury.alert(attacker.index));
        armoury.alert(units.ids[row].index);
    }
}

/// The places of a unit's tasks were found for another class. If it has taken off or landed, they may even be on a
/// layer that it does not know, and its `new_footing` stands in for them.
fn give_up_places(world: &mut World, row: usize, new_footing: Option<Spot>) {
    let (index, state) = (world.units().ids[row].index, &mut world.state);
    let queued = state.queues.get_mut(&index).into_iter().flatten();
    for task in state.roster.columns.duties[row].task_mut().into_iter().chain(queued) {
        let record = &mut state.orders[task.record];
        task.placing = match task.placing {
            Placing::Place if record.formation.is_none() && !task.ranged => Placing::Wanted,
            Placing::Place | Placing::NoRoom if task.ranged => Placing::Open,
            Placing::Place | Placing::Station if new_footing.is_some() => Placing::Open,
            placing => placing,
        };
        record.wants_places |= task.placing == Placing::Wanted;
        (task.goal, task.way) = (new_footing.unwrap_or(task.goal), None);
    }
}
