//! Taking up a scenario from a snapshot.

use std::sync::Arc;

use super::commands::Action;
use super::edits::{Edit, Thing};
use super::instructions::Instruction;
use super::{Playback, Scenario};
use crate::format::error::Result;
use crate::{Command, Map, MapBuilder, Sim, UnitId};

impl Scenario {
    /// Plays on from a simulation that was [saved](Sim::save) under this scenario and has been
    /// [restored](Sim::restore).
    ///
    /// # Errors
    /// If its map, classes, tick rate or units are not those that this scenario has at that tick.
    pub fn resume(&self, sim: Sim) -> Result<Playback> {
        // Ids are deterministic, so making the past edits again recovers those of the scenery.
        let (mut expected, mut scenery) = (MapBuilder { map: self.map.clone() }, self.scenery.clone());
        let past = self.script.cues_in(0..sim.ticks());
        for cue in past {
            if let Action::Edit(edit) = &cue.action {
                cue.place.blame(edit.apply(&mut scenery, &mut expected))?;
            }
        }
        let foreign = |what| self.file.error(format!("the snapshot belongs to another scenario: its {what}"));
        if let Some(difference) = difference(sim.map(), &expected.map) {
            return Err(foreign(difference));
        }
        if sim.tick_hz() != self.tick_hz {
            return Err(foreign("tick rate differs"));
        }
        let some_may_have_fallen = past.iter().any(|cue| {
            matches!(
                cue.action,
                Action::Edit(Edit::Remove(Thing::Bridge(_)))
                    | Action::Units(_, Instruction::Give(Command::Remove { .. }))
            )
        });
        let units = self.number_units(&sim).filter(|units| some_may_have_fallen || !units.contains(&None));
        Ok(Playback {
            units: units.ok_or_else(|| foreign("units differ"))?,
            script: Arc::clone(&self.script),
            sim,
            scenery,
        })
    }

    /// The units by number, unless one fits no group.
    fn number_units(&self, sim: &Sim) -> Option<Vec<Option<UnitId>>> {
        let (units, groups) = (sim.units(), &self.script.groups);
        let mut kinds: Vec<_> = groups.iter().map(|group| (group.class, group.team)).collect();
        for cue in self.script.cues_in(0..sim.ticks()) {
            match cue.action {
                Action::Units(ref groups, Instruction::Give(Command::SetClass { class, .. })) => {
                    groups.iter().for_each(|&group| kinds[group].0 = class)
                }
                Action::Units(ref groups, Instruction::Give(Command::SetTeam { team, .. })) => {
                    groups.iter().for_each(|&group| kinds[group].1 = team)
                }
                _ => {}
            }
        }
        let mut numbered = vec![None; self.unit_count()];
        for (row, &id) in units.ids().iter().enumerate() {
            let kind = kinds.get(groups.partition_point(|group| group.units.end <= id.index()))?;
            if *kind != (units.classes()[row], units.teams()[row]) {
                return None;
            }
            numbered[id.index()] = Some(id);
        }
        Some(numbered)
    }
}

fn difference(found: &Map, expected: &Map) -> Option<&'static str> {
    let [width, height] = expected.size();
    let ground = |map: &Map, x, y| (map.terrain_at(x, y), map.height_at(x, y), map.is_low_at(x, y));
    let same_row = |y| (0..width).all(|x| ground(found, x, y) == ground(expected, x, y));
    // Units find hidden obstacles as they play.
    let obstacle = |map: &Map, id| map.obstacle_properties(id).map(|known| known.clone().with_hidden_from(&[]));
    let checks = [
        (found.size() == expected.size() && (0..height).all(same_row), "map differs"),
        (found.classes().map(|(id, _)| id).eq(expected.classes().map(|(id, _)| id)), "classes differ"),
        (found.bridges().eq(expected.bridges()), "bridges differ"),
        (found.obstacles().eq(expected.obstacles()), "obstacles differ"),
        (expected.obstacles().all(|(id, _)| found.open_to(id) == expected.open_to(id)), "gates differ"),
        (expected.obstacles().all(|(id, _)| obstacle(found, id) == obstacle(expected, id)), "obstacles differ"),
        (found.links().eq(expected.links()), "links differ"),
        (found.avoidances().eq(expected.avoidances()), "areas to avoid differ"),
    ];
    checks.into_iter().find(|&(same, _)| !same).map(|(_, difference)| difference)
}
