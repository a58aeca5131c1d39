//! The tables that shape a scenario's world: classes, ramps, bridges and obstacles.

use super::fields::{Field, Table};
use crate::format::error::Result;
use crate::format::level::{AXES, Feature, Part, TERRAINS};
use crate::format::names::choose;
use crate::format::site::Site;
use crate::{Class, Shape};

type Setter = fn(Class, f32) -> Class;
/// In an order in which each value can be checked against those before it.
const CLASS_NUMBERS: [(&str, Setter); 7] = [
    ("max_step", Class::with_max_step),
    ("height", Class::with_height),
    ("mass", Class::with_mass),
    ("acceleration", Class::with_acceleration),
    ("turn_rate", Class::with_turn_rate),
    ("turn_radius", Class::with_turn_radius),
    ("reverse_speed", Class::with_reverse_speed),
];

pub(super) fn read_class(class: Field) -> Result<Class> {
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
    let mut add = |part, name: &str, place| {
        features.push(Feature { part, name: name.to_owned(), may_share_name: false, place });
    };
    for ramp in root.each("ramp", &["rect", "axis"])? {
        let (rect, axis) = (ramp.need("rect")?, ramp.need("axis")?.named(|axis| choose("axis", axis, &AXES))?);
        add(Part::Ramp { rect: rect.rect()?, axis }, "", rect.place());
    }
    for bridge in root.each("bridge", &["name", "rect", "height"])? {
        let part = Part::Bridge { rect: bridge.need("rect")?.rect()?, height: bridge.need("height")?.number()? };
        add(part, bridge.need("name")?.text()?, bridge.place);
    }
    for obstacle in root.each("obstacle", &["name", "at", "size", "radius", "angle", "placed", "open_to"])? {
        let placed = obstacle.optional("placed", Field::flag)?.unwrap_or(true);
        let site = Site::new(vec![read_shape(&obstacle)?], obstacle.optional("open_to", Field::teams)?);
        add(Part::Obstacle { site, placed }, obstacle.need("name")?.text()?, obstacle.place);
    }
    Ok(features)
}

fn read_shape(obstacle: &Table) -> Result<Shape> {
    obstacle.not_both("size", "radius")?;
    let centre: [f32; 2] = obstacle.need("at")?.list("[x, y]", Field::number)?;
    let angle = obstacle.optional("angle", Field::number)?.unwrap_or(0.0);
    match (obstacle.get("size"), obstacle.get("radius")) {
        (Some(size), _) => Ok(Shape::rectangle(centre, size.list::<f32, 2>("[width, length]", Field::number)?, angle)),
        (_, Some(radius)) => Ok(Shape::circle(centre, radius.number()?)),
        _ => Err(obstacle.place.error("an obstacle needs `size` or `radius`")),
    }
}
