//! The tables that say what happens in a scenario: groups, commands and queries.

use std::ops::Range;

use super::fields::{Field, Table};
use crate::error::check_count;
use crate::format::error::{Place, Result};
use crate::format::level::BuiltLevel;
use crate::format::names::{Names, choose};
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::{BridgeId, ClassId, Order, Point, Query};

#[derive(Debug)]
pub(super) struct Script {
    pub groups: Vec<Group>,
    /// By tick, and within a tick in file order.
    pub commands: Vec<Command>,
}

#[derive(Debug)]
pub(super) struct Group {
    pub class: ClassId,
    pub team: u32,
    pub hold: bool,
    pub start: Start,
    /// The numbers of its units.
    pub units: Range<usize>,
    pub place: Place,
}

#[derive(Debug)]
pub(super) enum Start {
    At(Vec<Point>),
    Within([f32; 4]),
}

#[derive(Debug)]
pub(super) struct Command {
    pub tick: u64,
    pub action: Action,
    pub place: Place,
}

/// Groups and obstacles are given by their indices.
#[derive(Debug)]
pub(super) enum Action {
    Move(Vec<usize>, Order),
    Hold(Vec<usize>),
    Stop(Vec<usize>),
    Destroy(BridgeId),
    Repair(BridgeId),
    Place(usize),
    Remove(usize),
}

impl Script {
    pub fn read(root: &Table, classes: &Names<ClassId>, level: &BuiltLevel) -> Result<Self> {
        let mut script = Self { groups: Vec::new(), commands: Vec::new() };
        let mut groups = Names::new("group");
        for group in root.each("group", &["name", "class", "team", "hold", "at", "area", "count"])? {
            group.need("name")?.named(|name| groups.define(name, script.groups.len()))?;
            script.groups.push(read_group(&group, classes, script.unit_count())?);
        }
        let keys = ["tick", "action", "group", "to", "within", "keep_together", "bridge", "obstacle"];
        for command in root.each("command", &keys)? {
            let tick = command.optional("tick", Field::whole)?.unwrap_or(0).into();
            let action = read_action(&command, &groups, level)?;
            script.commands.push(Command { tick, action, place: command.place });
        }
        script.commands.sort_by_key(|command| command.tick);
        Ok(script)
    }

    pub fn unit_count(&self) -> usize {
        self.groups.last().map_or(0, |group| group.units.end)
    }

    pub fn commands_in(&self, ticks: Range<u64>) -> &[Command] {
        let first_from = |tick| self.commands.partition_point(|command| command.tick < tick);
        &self.commands[first_from(ticks.start)..first_from(ticks.end)]
    }
}

pub(super) fn read_queries(root: &Table, classes: &Names<ClassId>) -> Result<Vec<Query>> {
    let read = |query: &Table| {
        let class = query.need("class")?.named(|name| classes.get(name))?;
        Ok(Query::new(class, query.need("from")?.point()?, query.need("to")?.point()?).within(read_within(query)?))
    };
    root.each("query", &["class", "from", "to", "within"])?.iter().map(read).collect()
}

fn read_within(table: &Table) -> Result<f32> {
    Ok(table.optional("within", |within| within.number_in(0.0, MAX_COORDINATE))?.unwrap_or(0.0))
}

fn read_group(group: &Table, classes: &Names<ClassId>, first_unit: usize) -> Result<Group> {
    group.not_both("at", "area")?;
    group.not_both("at", "count")?;
    let (start, count, counted_by) = match (group.get("at"), group.get("area")) {
        (Some(at), _) => {
            let is_nested = at.items().is_some_and(|mut points| points.all(|point| point.items().is_some()));
            let points = at.items().filter(|_| is_nested).ok_or_else(|| at.must_be("a list of points, as [[x, y]]"))?;
            let count = points.len();
            (Start::At(points.map(Field::point).collect::<Result<_>>()?), count, at)
        }
        (_, Some(area)) => {
            let rect @ [_, _, width, height] = area.list("[x, y, width, height]", Field::number)?;
            if width <= 0.0 || height <= 0.0 {
                return Err(area.must_be("a rectangle with a width and a height above 0"));
            }
            let count = group.need("count")?;
            (Start::Within(rect), count.whole()? as usize, count)
        }
        _ => return Err(group.place.error("a group needs `at`, or `area` and `count`")),
    };
    if count == 0 {
        return Err(counted_by.error("a group needs at least one unit"));
    }
    let units = first_unit..first_unit.saturating_add(count);
    counted_by.blame(check_count("units", units.end, MAX_UNITS))?;
    Ok(Group {
        class: group.need("class")?.named(|name| classes.get(name))?,
        team: group.optional("team", Field::whole)?.unwrap_or(0),
        hold: group.optional("hold", Field::flag)?.unwrap_or(false),
        start,
        units,
        place: group.place.clone(),
    })
}

fn read_action(command: &Table, groups: &Names<usize>, level: &BuiltLevel) -> Result<Action> {
    let groups = || read_group_list(command.need("group")?, groups);
    let bridge = || command.need("bridge")?.named(|name| level.bridges.get(name));
    let obstacle = || command.need("obstacle")?.named(|name| level.obstacles.get(name));
    let order = || {
        let together = command.optional("keep_together", Field::flag)?.unwrap_or(false);
        Ok(Order::move_to(command.need("to")?.point()?).within(read_within(command)?).keep_together(together))
    };

    /// The keys that an action takes, and how to read them.
    type Form<'a> = (&'a [&'a str], &'a dyn Fn() -> Result<Action>);
    let forms: [(&str, Form); 7] = [
        ("move", (&["group", "to", "within", "keep_together"], &|| Ok(Action::Move(groups()?, order()?)))),
        ("hold", (&["group"], &|| groups().map(Action::Hold))),
        ("stop", (&["group"], &|| groups().map(Action::Stop))),
        ("destroy", (&["bridge"], &|| bridge().map(Action::Destroy))),
        ("repair", (&["bridge"], &|| bridge().map(Action::Repair))),
        ("place", (&["obstacle"], &|| obstacle().map(Action::Place))),
        ("remove", (&["obstacle"], &|| obstacle().map(Action::Remove))),
    ];
    let action = command.need("action")?;
    let (keys, read) = action.named(|name| choose("action", name, &forms))?;
    match command.fields().find(|field| !matches!(field.key(), "tick" | "action") && !keys.contains(&field.key())) {
        Some(stray) => Err(stray.error(format!("the action `{}` takes no `{}`", action.text()?, stray.key()))),
        None => read(),
    }
}

fn read_group_list(list: Field, groups: &Names<usize>) -> Result<Vec<usize>> {
    let mut indices = Vec::new();
    for name in list.items().map_or_else(|| vec![list], Iterator::collect) {
        let index = name.named(|name| groups.get(name))?;
        if indices.contains(&index) {
            return Err(name.error(format!("the group `{}` is listed twice", name.text()?)));
        }
        indices.push(index);
    }
    if indices.is_empty() { Err(list.must_be("a group's name, or a list of them")) } else { Ok(indices) }
}
