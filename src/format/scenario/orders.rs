//! The keys of the commands that give orders.

use super::fields::{Field, Table};
use super::instructions::Instruction;
use crate::format::error::Result;
use crate::format::level::BuiltLevel;
use crate::format::names::choose;
use crate::limits::{MAX_SIDE, MIN_RADIUS};
use crate::{Command, Formation, Order, Target};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Line,
    Column,
    Box,
    Wedge,
    Keep,
}

const SHAPES: [(&str, Shape); 5] = [
    ("line", Shape::Line),
    ("column", Shape::Column),
    ("box", Shape::Box),
    ("wedge", Shape::Wedge),
    ("keep", Shape::Keep),
];

/// Adds the keys that every order may have.
pub(super) fn with_options(table: &Table, order: Order) -> Result<Order> {
    let order = order.within(table.optional("within", Field::distance)?.unwrap_or(0.0));
    let order = table.optional("facing", Field::number)?.map_or(order, |degrees| order.facing(degrees));
    let order = order.fight(table.is_set("fight")?).breach(table.is_set("breach")?).persist(table.is_set("persist")?);
    let order = order.clear_shot(table.is_set("clear_shot")?);
    Ok(order.keep_together(table.is_set("keep_together")?).queued(table.is_set("queued")?))
}

pub(super) fn read_move(table: &Table, level: &BuiltLevel) -> Result<Instruction> {
    table.not_both("to", "obstacle")?;
    let formation = read_formation(table, level)?;
    if let Some(names) = table.get("obstacle") {
        if formation.is_some() {
            return Err(names.error("a formation goes `to` a point, and not to an obstacle"));
        }
        return Ok(Instruction::Obstacles(
            with_options(table, Order::move_to_nearest())?,
            names.each_named(&level.obstacles)?,
        ));
    }
    let order = with_options(table, Order::move_to(table.need("to")?.point()?))?;
    match formation {
        Some(_) if order.within > 0.0 => Err(table.need("within")?.error("a formation takes no `within`")),
        Some(formation) => Ok(Instruction::Give(Command::OrderInFormation { units: Vec::new(), order, formation })),
        None => Ok(plain(order)),
    }
}

pub(super) fn read_flight(table: &Table) -> Result<Instruction> {
    let order = Order::flee(table.need("from")?.point()?.position(), table.need("distance")?.distance()?);
    with_options(table, order).map(plain)
}

pub(super) fn read_patrol(table: &Table) -> Result<Instruction> {
    let targets = points_of(table.need("points")?, |point| point.point().map(Target::Point))?;
    Ok(Instruction::Give(Command::OrderWithTargets {
        units: Vec::new(),
        order: with_options(table, Order::patrol())?,
        targets,
    }))
}

/// Its target is filled in when it is given.
pub(super) fn read_following(table: &Table) -> Result<Order> {
    let order = with_options(table, Order::patrol())?;
    match table.optional("beyond", Field::distance)? {
        Some(gap) if gap > order.within => Err(table.need("beyond")?.must_be("at most `within`")),
        gap => Ok(order.beyond(gap.unwrap_or(0.0))),
    }
}

fn plain(order: Order) -> Instruction {
    Instruction::Give(Command::Order { units: Vec::new(), order })
}

fn points_of<T>(field: Field, read: impl Fn(Field) -> Result<T>) -> Result<Vec<T>> {
    let is_nested =
        field.items().is_some_and(|mut points| points.len() > 0 && points.all(|point| point.items().is_some()));
    field
        .items()
        .filter(|_| is_nested)
        .ok_or_else(|| field.must_be("a list of points, as [[x, y]]"))?
        .map(read)
        .collect()
}

fn read_formation(table: &Table, level: &BuiltLevel) -> Result<Option<Formation>> {
    table.not_both("formation", "offsets")?;
    let shape = table.optional("formation", |field| field.named(|name| choose("formation", name, &SHAPES)))?;
    if let Some(ranks) = table.get("ranks").filter(|_| shape != Some(Shape::Line)) {
        return Err(ranks.error("only the formation `line` takes `ranks`"));
    }
    let formation = match (shape, table.get("offsets")) {
        (Some(Shape::Line), _) => match table.optional("ranks", Field::whole)? {
            Some(0) => return Err(table.need("ranks")?.must_be("at least 1")),
            ranks => Formation::line(ranks.unwrap_or(1)),
        },
        (Some(Shape::Column), _) => Formation::column(),
        (Some(Shape::Box), _) => Formation::square(),
        (Some(Shape::Wedge), _) => Formation::wedge(),
        (Some(Shape::Keep), _) => Formation::keep(),
        (None, Some(offsets)) => {
            let length = |part: Field| part.number_in(-(MAX_SIDE as f32), MAX_SIDE as f32);
            Formation::offsets(points_of(offsets, |offset| offset.list("[forward, right]", length))?)
        }
        (None, None) => {
            let stray = ["spacing", "in_front", "behind"].into_iter().find_map(|key| table.get(key));
            return stray.map_or(Ok(None), |stray| Err(stray.error(format!("`{}` needs a `formation`", stray.key()))));
        }
    };
    let classes = |key| {
        let listed = table.optional(key, |field| {
            field
                .names()?
                .into_iter()
                .map(|name| name.named(|name| level.classes.get(name)))
                .collect::<Result<Vec<_>>>()
        });
        listed.map(Option::unwrap_or_default)
    };
    let formation = formation.in_front(&classes("in_front")?).behind(&classes("behind")?);
    let spacing = table.optional("spacing", |field| field.number_in(MIN_RADIUS, MAX_SIDE as f32))?;
    Ok(Some(spacing.into_iter().fold(formation, Formation::spacing)))
}
