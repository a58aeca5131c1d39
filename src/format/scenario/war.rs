//! The keys that arm units and ally teams.

use super::fields::{Field, Table};
use crate::format::error::Result;
use crate::format::names::choose;
use crate::{Arms, Command};

/// Each pair of them takes a command.
const MOST_ALLIES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Ground,
    Air,
}

pub(super) fn read_arms(table: &Table) -> Result<Arms> {
    let within = table.optional("within", Field::distance)?.unwrap_or(0.0);
    let layer =
        |name: Field| name.named(|name| choose("layer", name, &[("ground", Layer::Ground), ("air", Layer::Air)]));
    let hits =
        table.optional("hits", |hits| hits.names()?.into_iter().map(layer).collect())?.unwrap_or(vec![Layer::Ground]);
    let arms = Arms::new(table.need("sight")?.distance()?, within).with_clear_shot(table.is_set("clear_shot")?);
    Ok(arms.with_hits_ground(hits.contains(&Layer::Ground)).with_hits_air(hits.contains(&Layer::Air)))
}

/// The commands of the top-level key `allies`.
pub(super) fn read_allies(root: &Table) -> Result<Vec<Command>> {
    let Some(allies) = root.get("allies") else { return Ok(Vec::new()) };
    let is_nested = allies.items().is_some_and(|mut lists| lists.all(|teams| teams.items().is_some()));
    let lists = allies.items().filter(|_| is_nested).ok_or_else(|| allies.must_be("lists of teams, as [[0, 1]]"))?;
    Ok(lists.map(|teams| read_alliance(teams, true)).collect::<Result<Vec<_>>>()?.concat())
}

/// The commands that make all teams of a list friends, or all enemies.
pub(super) fn read_alliance(list: Field, allied: bool) -> Result<Vec<Command>> {
    let teams = list.teams()?;
    if teams.len() > MOST_ALLIES {
        return Err(list.must_be(&format!("a list of at most {MOST_ALLIES} teams")));
    }
    let pairs = teams.iter().flat_map(|&team| teams.iter().map(move |&other| (team, other)));
    Ok(pairs
        .filter(|(team, other)| team < other)
        .map(|(team, other)| Command::SetAllied { team, other, allied })
        .collect())
}
