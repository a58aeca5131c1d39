//! Playing a scenario tick by tick.

use std::sync::Arc;

use super::Scenario;
use super::commands::Action;
use super::script::{Group, Script, Start};
use crate::format::error::Result;
use crate::format::scenery::Scenery;
use crate::{Command, Config, Event, Sim, UnitId};

/// A [`Scenario`] being played.
///
/// A unit's number in the file is its [`UnitId::index`].
#[derive(Debug)]
pub struct Playback {
    pub(super) sim: Sim,
    pub(super) script: Arc<Script>,
    pub(super) scenery: Scenery,
    /// By number. `None` for a unit that had left when the snapshot was taken.
    pub(super) units: Vec<Option<UnitId>>,
}

impl Scenario {
    /// Spawns the groups, and stands at tick 0. The scenario's tick rate replaces that of `config`.
    ///
    /// # Errors
    /// If a group has no room, or `config` is refused.
    pub fn start(&self, config: Config) -> Result<Playback> {
        let mut sim = self.file.blame(Sim::new(self.map.clone(), config.with_tick_hz(self.tick_hz)))?;
        self.file.blame(apply_all(&mut sim, &self.script.alliances))?;
        let mut units = Vec::new();
        for group in &self.script.groups {
            units.extend(group.place.blame(spawn(&mut sim, group))?.into_iter().map(Some));
        }
        Ok(Playback { sim, script: Arc::clone(&self.script), scenery: self.scenery.clone(), units })
    }
}

fn apply_all(sim: &mut Sim, commands: &[Command]) -> crate::Result<()> {
    commands.iter().try_for_each(|command| sim.apply_command(command).map(drop))
}

fn spawn(sim: &mut Sim, group: &Group) -> crate::Result<Vec<UnitId>> {
    let units: Vec<UnitId> = match &group.start {
        Start::At(points) => points.iter().map(|&point| sim.spawn(group.class, group.team, point)).collect(),
        Start::Within(area) => sim.spawn_in(group.class, group.team, *area, group.units.len()),
    }?;
    if let Some(degrees) = group.heading {
        units.iter().try_for_each(|&unit| sim.set_heading(unit, degrees))?;
    }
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

    /// Records what is played from here on, as [`Sim::start_recording`] does.
    pub fn start_recording(&mut self, checksum_interval: u32) {
        self.sim.start_recording(checksum_interval);
    }

    /// Applies the commands of the current tick, steps to the next, and gives that step's events.
    ///
    /// # Errors
    /// If a command would pass a [limit](crate::limits). The commands before it have been applied,
    /// and the playback cannot go on.
    pub fn tick(&mut self) -> Result<&[Event]> {
        let (script, now) = (Arc::clone(&self.script), self.sim.ticks());
        for cue in script.cues_in(now..now.saturating_add(1)) {
            cue.place.blame(self.apply(&cue.action))?;
        }
        Ok(self.sim.tick())
    }

    fn apply(&mut self, action: &Action) -> crate::Result<()> {
        match action {
            Action::Edit(edit) => edit.apply(&mut self.scenery, &mut self.sim),
            Action::Plain(commands) => apply_all(&mut self.sim, commands),
            Action::Units(groups, instruction) => match self.present(groups) {
                units if units.is_empty() => Ok(()),
                units => {
                    let commands = instruction.commands(&self.sim, &units, &self.units, &self.scenery)?;
                    apply_all(&mut self.sim, &commands)
                }
            },
        }
    }

    /// Those units of some groups that are still in the simulation.
    fn present(&self, groups: &[usize]) -> Vec<UnitId> {
        let members = groups.iter().flat_map(|&group| &self.units[self.script.groups[group].units.clone()]);
        members.flatten().copied().filter(|&unit| self.sim.units().row_of(unit).is_some()).collect()
    }
}
