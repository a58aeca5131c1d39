//! The `[[query]]` tables.

use super::fields::{Field, Table};
use crate::format::error::Result;
use crate::format::level::BuiltLevel;
use crate::limits::MAX_COORDINATE;
use crate::{ObstacleId, Query};

const KEYS: [&str; 12] = [
    "class",
    "from",
    "to",
    "obstacle",
    "away_from",
    "distance",
    "within",
    "team",
    "clear_shot",
    "breach",
    "heading",
    "facing",
];

pub(super) fn read_queries(root: &Table, level: &BuiltLevel) -> Result<Vec<Query>> {
    root.each("query", &KEYS)?.iter().map(|query| read_query(query, level)).collect()
}

fn read_query(table: &Table, level: &BuiltLevel) -> Result<Query> {
    let class = table.need("class")?.named(|name| level.classes.get(name))?;
    let (from, goal) = (table.need("from")?.point()?, table.one_of(&["to", "obstacle", "away_from"])?);
    table.not_both(goal.key(), if goal.key() == "away_from" { "within" } else { "distance" })?;
    let query = match goal.key() {
        "to" => Query::new(class, from, goal.point()?),
        "obstacle" => Query::to_obstacle(class, from, goal.named(|name| standing_obstacle(level, name))?),
        _ => Query::flee(class, from, goal.point()?, table.need("distance")?.distance()?),
    };
    let query = query.within(table.optional("within", Field::distance)?.unwrap_or(0.0));
    let query = query.clear_shot(table.is_set("clear_shot")?).breach(table.is_set("breach")?);
    table.only_with("heading", &["facing"])?;
    let degrees = |key| table.optional(key, |degrees| degrees.number_in(-MAX_COORDINATE, MAX_COORDINATE));
    let query = degrees("heading")?.into_iter().fold(query, Query::drivable_from);
    let query = degrees("facing")?.into_iter().fold(query, Query::facing);
    Ok(table.optional("team", Field::whole)?.map_or(query, |team| query.for_team(team)))
}

fn standing_obstacle(level: &BuiltLevel, name: &str) -> Result<ObstacleId, String> {
    match level.scenery.sites[level.obstacles.get(name)?].standing[..] {
        [obstacle] => Ok(obstacle),
        [] => Err(format!("the obstacle `{name}` is not placed")),
        _ => Err(format!("the outline of `{name}` takes several shapes, and a query leads to one")),
    }
}
