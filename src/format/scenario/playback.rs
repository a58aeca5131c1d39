//! Playing a scenario tick by tick.

use std::sync::Arc;

use super::Scenario;
use super::script::{Action, Group, Script, Start};
use crate::format::error::Result;
use crate::format::level::Site;
use crate::{Config, Event, Sim, UnitId};

/// A [`Scenario`] being played.
///
/// A unit's number in the file is its [`UnitId::index`].
#[derive(Debug)]
pub struct Playback {
    pub(super) sim: Sim,
    pub(super) script: Arc<Script>,
    pub(super) sites: Vec<Site>,
    /// By number. `None` for a unit that had left when the snapshot was taken.
    pub(super) units: Vec<Option<UnitId>>,
}

/// Carries out an action that edits the map. `MapBuilder` and `Sim` share these calls, but no trait.
macro_rules! edit_map {
    ($target:expr, $sites:expr, $action:expr) => {
        match *$action {
            Action::Destroy(bridge) => $target.destroy_bridge(bridge),
            Action::Repair(bridge) => $target.repair_bridge(bridge),
            Action::Place(site) if $sites[site].standing.is_none() => {
                $target.place_obstacle($sites[site].shape).map(|id| $sites[site].standing = Some(id))
            }
            Action::Remove(site) => $sites[site].standing.take().map_or(Ok(()), |id| $target.remove_obstacle(id)),
            _ => Ok(()),
        }
    };
}
pub(super) use edit_map;

impl Scenario {
    /// Spawns the groups, and stands at tick 0. The scenario's tick rate replaces that of `config`.
    ///
    /// # Errors
    /// If a group has no room, or `config` is refused.
    pub fn start(&self, config: Config) -> Result<Playback> {
        let mut sim = self.file.blame(Sim::new(self.map.clone(), config.with_tick_hz(self.tick_hz)))?;
        let mut units = Vec::new();
        for group in &self.script.groups {
            units.extend(group.place.blame(spawn(&mut sim, group))?.into_iter().map(Some));
        }
        Ok(Playback { sim, script: Arc::clone(&self.script), sites: self.sites.clone(), units })
    }
}

fn spawn(sim: &mut Sim, group: &Group) -> crate::Result<Vec<UnitId>> {
    let units = match &group.start {
        Start::At(points) => points.iter().map(|&point| sim.spawn(group.class, group.team, point)).collect(),
        Start::Within(area) => sim.spawn_in(group.class, group.team, *area, group.units.len()),
    }?;
    if group.hold {
        sim.hold(&units)?;
    }
    Ok(units)
}

impl Playback {
    /// The simulation as the last tick left it.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Applies the commands of the current tick, steps to the next, and gives that step's events.
    ///
    /// # Errors
    /// If a command would pass a [limit](crate::limits). The commands before it have been applied,
    /// and the playback cannot go on.
    pub fn tick(&mut self) -> Result<&[Event]> {
        let (script, now) = (Arc::clone(&self.script), self.sim.ticks());
        for command in script.commands_in(now..now.saturating_add(1)) {
            command.place.blame(self.apply(&command.action))?;
        }
        Ok(self.sim.tick())
    }

    fn apply(&mut self, action: &Action) -> crate::Result<()> {
        match action {
            Action::Move(groups, order) => self.command(groups, |sim, units| sim.order(units, *order).map(drop)),
            Action::Hold(groups) => self.command(groups, Sim::hold),
            Action::Stop(groups) => self.command(groups, Sim::stop),
            edit => edit_map!(self.sim, self.sites, edit),
        }
    }

    /// Makes a call for those units of some groups that are still in the simulation, if any are.
    fn command(
        &mut self,
        groups: &[usize],
        call: impl FnOnce(&mut Sim, &[UnitId]) -> crate::Result<()>,
    ) -> crate::Result<()> {
        let members = groups.iter().flat_map(|&group| &self.units[self.script.groups[group].units.clone()]);
        let present: Vec<UnitId> =
            members.flatten().copied().filter(|&unit| self.sim.units().row_of(unit).is_some()).collect();
        if present.is_empty() { Ok(()) } else { call(&mut self.sim, &present) }
    }
}
