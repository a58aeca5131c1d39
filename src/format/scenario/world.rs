//! The tables that shape a scenario's world: classes, ramps, bridges, obstacles, links and areas to avoid.

use super::fields::{Field, Table};
use crate::format::error::{Place, Result};
use crate::format::level::{AXES, Deck, Feature, Part, TERRAINS};
use crate::format::names::choose;
use crate::format::scenery::Site;
use crate::limits::{MAX_BREACH_SECONDS, MAX_EXTRA_COST, MAX_LINK_SECONDS};
use crate::{Avoidance, Class, Link, Shape};

type Setter = fn(Class, f32) -> Class;
/// In an order in which each value can be checked against those before it.
const CLASS_NUMBERS: [(&str, Setter); 9] = [
    ("wall_radius", Class::with_wall_radius),
    ("max_slope", Class::with_max_slope),
    ("max_step", Class::with_max_step),
    ("height", Class::with_height),
    ("mass", Class::with_mass),
    ("acceleration", Class::with_acceleration),
    ("turn_rate", Class::with_turn_rate),
    ("turn_radius", Class::with_turn_radius),
    ("reverse_speed", Class::with_reverse_speed),
];
const OBSTACLE_KEYS: [&str; 12] =
    ["name", "at", "size", "radius", "angle", "placed", "open_to", "on", "breach", "hidden_from", "low", "walkable"];

pub(super) fn read_classes<'a>(root: &Table<'a>) -> Result<Vec<(&'a str, Class, Place)>> {
    let read = |class: Field<'a>| Ok((class.key(), read_class(class)?, class.place()));
    root.optional("class", Field::table)?.iter().flat_map(Table::fields).map(read).collect()
}

fn read_class(class: Field) -> Result<Class> {
    let keys = [&["radius", "speed", "speed_on", "flying"], CLASS_NUMBERS.map(|(key, _)| key).as_slice()].concat();
    let table = class.table()?.only(&keys)?;
    // Checked after each key, so that a refusal names that key's line.
    let checked = |field: Field, class: Class| field.blame(class.check()).map(|()| class);
    let (radius, speed) = (table.need("radius")?, table.need("speed")?);
    let sized = checked(radius, Class::new(radius.number()?, 1.0))?;
    let mut class = checked(speed, Class::new(sized.radius(), speed.number()?))?;
    class = class.with_flying(table.is_set("flying")?);
    for (field, set) in CLASS_NUMBERS.iter().filter_map(|(key, set)| table.get(key).zip(Some(set))) {
        class = checked(field, set(class, field.number()?))?;
    }
    for factor in table.optional("speed_on", Field::table)?.iter().flat_map(Table::fields) {
        let terrain = factor.blame(choose("terrain", factor.key(), &TERRAINS))?;
        class = checked(factor, class.with_speed_on(terrain, factor.number()?))?;
    }
    Ok(class)
}

pub(super) fn read_features(root: &Table) -> Result<Vec<Feature>> {
    let mut features = Vec::new();
    let mut add = |part, name, place| features.push(Feature::named(name, part, place));
    for ramp in root.each("ramp", &["rect", "axis"])? {
        let (rect, axis) = (ramp.need("rect")?, ramp.need("axis")?.named(|axis| choose("axis", axis, &AXES))?);
        add(Part::Ramp { rect: rect.rect()?, axis }, "", rect.place());
    }
    for bridge in root.each("bridge", &["name", "rect", "height", "placed"])? {
        let (rect, height) = (bridge.need("rect")?.rect()?, bridge.need("height")?.number()?);
        add(
            Part::Bridge { rect, height, placed: is_placed(&bridge)?, object: None },
            bridge.need("name")?.text()?,
            bridge.place,
        );
    }
    for low in root.each("low", &["rect"])? {
        add(Part::Low { rect: low.need("rect")?.rect()? }, "", low.place);
    }
    for obstacle in root.each("obstacle", &OBSTACLE_KEYS)? {
        add(read_obstacle(&obstacle)?, obstacle.need("name")?.text()?, obstacle.place);
    }
    for link in root.each("link", &["name", "from", "to", "seconds", "both_ways", "classes", "capacity", "placed"])? {
        add(read_link(&link)?, link.need("name")?.text()?, link.place);
    }
    for table in root.each("avoid", &["name", "team", "at", "size", "radius", "angle", "extra_cost", "placed"])? {
        let area = Avoidance {
            team: table.optional("team", Field::whole)?.unwrap_or(0),
            shape: read_shape(&table)?,
            extra_cost: table.need("extra_cost")?.number_in(0.0, MAX_EXTRA_COST)?,
        };
        add(Part::Avoidance { area, placed: is_placed(&table)? }, table.need("name")?.text()?, table.place);
    }
    Ok(features)
}

fn is_placed(table: &Table) -> Result<bool> {
    Ok(table.optional("placed", Field::flag)?.unwrap_or(true))
}

fn read_obstacle(table: &Table) -> Result<Part> {
    let site = Site {
        shapes: vec![read_shape(table)?],
        open_to: table.optional("open_to", Field::teams)?,
        hidden_from: table.optional("hidden_from", Field::teams)?.unwrap_or_default(),
        breach: table.optional("breach", |seconds| seconds.number_in(0.0, MAX_BREACH_SECONDS))?,
        low: table.is_set("low")?,
        walkable: table.is_set("walkable")?,
        ..Site::default()
    };
    let on = table.optional("on", Field::text)?.map(|name| Deck::Named(name.to_owned()));
    Ok(Part::Obstacle { site, on, placed: is_placed(table)? })
}

fn read_link(table: &Table) -> Result<Part> {
    let (from, to) = (table.need("from")?.point()?, table.need("to")?.point()?);
    let link = Link::new(from, to, table.need("seconds")?.number_in(0.0, MAX_LINK_SECONDS)?);
    let link = table.optional("capacity", Field::whole)?.into_iter().fold(link, Link::with_capacity);
    let names = table.optional("classes", Field::names)?.unwrap_or_default();
    let classes = names.iter().map(|name| Ok((name.text()?.to_owned(), name.place()))).collect::<Result<_>>()?;
    Ok(Part::Link { link: link.both_ways(table.is_set("both_ways")?), classes, placed: is_placed(table)? })
}

fn read_shape(table: &Table) -> Result<Shape> {
    table.not_both("size", "radius")?;
    let centre: [f32; 2] = table.need("at")?.list("[x, y]", Field::number)?;
    let angle = table.optional("angle", Field::number)?.unwrap_or(0.0);
    match (table.get("size"), table.get("radius")) {
        (Some(size), _) => Ok(Shape::rectangle(centre, size.list::<f32, 2>("[width, length]", Field::number)?, angle)),
        (_, Some(radius)) => Ok(Shape::circle(centre, radius.number()?)),
        _ => Err(table.place.error("its shape needs `size` or `radius`")),
    }
}
