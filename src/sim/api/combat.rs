//! The calls that arm units, rank their targets and make allies.

use super::simulation::Sim;
use crate::error::Result;
use crate::map::{ClassId, ObstacleId};
use crate::sim::arms::{Arms, Fighter};
use crate::sim::commands::Command;
use crate::sim::lifecycle::resume;
use crate::sim::units::UnitId;
use crate::sim::world::World;

impl Sim {
    /// Arms some units, in place of any arms that they had. They keep their orders.
    ///
    /// An armed unit engages enemies while it is idle or on an order with [`fight`](crate::Order::fight), and turns to
    /// them while it holds. [`Units::targets`](crate::Units::targets) says whom.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, an id is stale, a range is outside the [`limits`](crate::limits), or
    /// the arms hit no layer.
    pub fn arm(&mut self, units: &[UnitId], arms: Arms) -> Result<()> {
        self.note(|| Command::Arm { units: units.to_vec(), arms });
        arms.check()?;
        self.for_each_unit(units, |world, row| set_arms(world, row, Some(arms)))
    }

    /// Takes the units' arms away. They let go of their enemies, and keep their orders.
    ///
    /// # Errors
    /// If the list is empty or names a unit twice, or an id is stale.
    pub fn disarm(&mut self, units: &[UnitId]) -> Result<()> {
        self.note(|| Command::Disarm { units: units.to_vec() });
        self.for_each_unit(units, |world, row| set_arms(world, row, None))
    }

    /// Has a unit pick no targets of its own, or lets it again. It still has one that it is told to follow.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_holds_fire(&mut self, unit: UnitId, holds: bool) -> Result<()> {
        self.note(|| Command::SetHoldsFire { unit, holds });
        self.change_fighter(unit, |fighter| fighter.holds_fire = holds)
    }

    /// Ranks a unit as a target. Its rank is this plus [its class's](Self::set_class_priority), and both begin as 0.
    /// Of the enemies in sight that have room round them, an armed unit goes for the highest.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn set_priority(&mut self, unit: UnitId, priority: i32) -> Result<()> {
        self.note(|| Command::SetPriority { unit, priority });
        self.change_fighter(unit, |fighter| fighter.priority = priority)
    }

    /// Ranks all units of a class as targets. See [`set_priority`](Self::set_priority).
    ///
    /// # Errors
    /// If the class belongs to another map.
    pub fn set_class_priority(&mut self, class: ClassId, priority: i32) -> Result<()> {
        self.note(|| Command::SetClassPriority { class, priority });
        self.map().class(class)?;
        self.world.state.armoury.set_class_priority(class.index(), priority);
        Ok(())
    }

    /// Makes two teams friends, or enemies again. An ally's ally is no friend for that. Gates, fog and areas to avoid
    /// still go by the team alone.
    ///
    /// # Errors
    /// If more than [`MAX_ALLIED_TEAMS`](crate::limits::MAX_ALLIED_TEAMS) teams would have allies.
    pub fn set_allied(&mut self, team: u32, other: u32, allied: bool) -> Result<()> {
        self.note(|| Command::SetAllied { team, other, allied });
        let world = &mut self.world;
        if world.state.teams.set_allied(team, other, allied)? {
            // The bits that stand for all allied teams may have shifted.
            for row in 0..world.units().len() {
                let own = world.units().teams[row];
                if own == team || own == other {
                    if allied && world.units().activities[row].is_on_map() {
                        world.vacate(row);
                    }
                    world.wake(row);
                }
            }
            world.note_new_allies();
            world.state.armoury.alert_all();
        }
        Ok(())
    }

    /// Whether two teams are one, or allied.
    pub fn are_friends(&self, team: u32, other: u32) -> bool {
        self.world.state.teams.are_friends(team, other)
    }

    /// Each pair of allied teams once, with the lower first, in rising order.
    pub fn alliances(&self) -> &[[u32; 2]] {
        self.world.state.teams.alliances()
    }

    /// A unit's arms, if it has any.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn arms(&self, unit: UnitId) -> Result<Option<Arms>> {
        self.fighter(unit).map(|fighter| fighter.arms)
    }

    /// Whether a unit [holds its fire](Self::set_holds_fire).
    ///
    /// # Errors
    /// If the id is stale.
    pub fn holds_fire(&self, unit: UnitId) -> Result<bool> {
        self.fighter(unit).map(|fighter| fighter.holds_fire)
    }

    /// A unit's own [priority](Self::set_priority), without its class's.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn priority(&self, unit: UnitId) -> Result<i32> {
        self.fighter(unit).map(|fighter| fighter.priority)
    }

    /// A class's [priority](Self::set_class_priority).
    ///
    /// # Errors
    /// If the class belongs to another map.
    pub fn class_priority(&self, class: ClassId) -> Result<i32> {
        self.map().class(class).map(|_| self.world.state.armoury.class_priority(class.index()))
    }

    /// One unit's entry of [`Units::targets`](crate::Units::targets), unless that enemy has been removed since.
    ///
    /// # Errors
    /// If the id is stale.
    pub fn target(&self, unit: UnitId) -> Result<Option<UnitId>> {
        let target = self.world.units().targets[self.row_of(unit)?];
        Ok(self.world.find(target).map(|_| target))
    }

    /// The obstacle that a unit on an order with [`breach`](crate::Order::breach) is to break next, unless it has been
    /// removed since. The unit can strike it while its state is [`InRange`](crate::UnitState::InRange).
    ///
    /// # Errors
    /// If the id is stale.
    pub fn breach_target(&self, unit: UnitId) -> Result<Option<ObstacleId>> {
        let besieged = self.world.state.besieged(self.row_of(unit)?);
        Ok(besieged.filter(|&obstacle| self.map().obstacle(obstacle).is_ok()))
    }

    fn fighter(&self, unit: UnitId) -> Result<&Fighter> {
        self.row_of(unit).map(|_| self.world.state.armoury.of(unit.index))
    }

    fn change_fighter(&mut self, unit: UnitId, change: impl FnOnce(&mut Fighter)) -> Result<()> {
        self.row_of(unit)?;
        self.world.state.armoury.change(unit.index, change);
        self.world.state.armoury.alert(unit.index);
        Ok(())
    }
}

fn set_arms(world: &mut World, row: usize, arms: Option<Arms>) {
    let index = world.units().ids[row].index;
    if world.state.armoury.of(index).arms != arms {
        // A sortie has the range of the arms that it began with.
        resume(world, row);
        world.state.armoury.change(index, |fighter| fighter.arms = arms);
        world.state.roster.columns.targets[row] = UnitId::NOBODY;
        world.state.armoury.alert(index);
    }
}
