//! The tables that say what happens in a scenario: groups and commands.

use std::ops::Range;

use super::commands::{Cast, Cue, read_cues};
use super::fields::{Field, Table};
use super::war::read_allies;
use crate::error::check_count;
use crate::format::error::{Place, Result};
use crate::format::level::BuiltLevel;
use crate::format::names::Names;
use crate::limits::MAX_UNITS;
use crate::{ClassId, Command, Point};

#[derive(Debug)]
pub(super) struct Script {
    /// They apply before any unit is spawned.
    pub alliances: Vec<Command>,
    pub groups: Vec<Group>,
    /// By tick, and within a tick in file order.
    pub cues: Vec<Cue>,
}

#[derive(Debug)]
pub(super) struct Group {
    pub class: ClassId,
    pub team: u32,
    pub hold: bool,
    pub heading: Option<f32>,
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

impl Script {
    pub fn read(root: &Table, level: &BuiltLevel) -> Result<Self> {
        let mut script = Self { alliances: read_allies(root)?, groups: Vec::new(), cues: Vec::new() };
        let mut groups = Names::new("group");
        for group in root.each("group", &["name", "class", "team", "hold", "heading", "at", "area", "count"])? {
            group.need("name")?.named(|name| groups.define(name, script.groups.len()))?;
            script.groups.push(read_group(&group, &level.classes, script.unit_count())?);
        }
        let units = script.groups.iter().map(|group| group.units.clone()).collect();
        script.cues = read_cues(root, &Cast { groups: &groups, units, level })?;
        Ok(script)
    }

    pub fn unit_count(&self) -> usize {
        self.groups.last().map_or(0, |group| group.units.end)
    }

    pub fn cues_in(&self, ticks: Range<u64>) -> &[Cue] {
        let first_from = |tick| self.cues.partition_point(|cue| cue.tick < tick);
        &self.cues[first_from(ticks.start)..first_from(ticks.end)]
    }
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
        hold: group.is_set("hold")?,
        heading: group.optional("heading", Field::number)?,
        start,
        units,
        place: group.place.clone(),
    })
}
