//! The tables that shape a scenario's world: classes, ramps, bridges and obstacles.

use super::fields::{Field, Table};
use crate::format::error::Result;
use crate::format::level::{AXES, Feature, Part, TERRAINS};
use crate::format::names::choose;
use crate::{Class, Shape};

pub(super) fn read_class(class: Field) -> Result<Class> {
    let table = class.table()?.only(&["radius", "speed", "max_step", "height", "speed_on"])?;
    // Checked after each key, so that a refusal names that key's line.
    let checked = |field: Field, class: Class| field.blame(class.check()).map(|()| class);
    let (radius, speed) = (table.need("radius")?, table.need("speed")?);
    let sized = checked(radius, Class::new(radius.number()?, 1.0))?;
    let mut class = checked(speed, Class::new(sized.radius(), speed.number()?))?;
    if let Some(max_step) = table.get("max_step") {
        class = checked(max_step, class.with_max_step(max_step.number()?))?;
    }
    if let Some(height) = table.get("height") {
        class = checked(height, class.with_height(height.number()?))?;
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
    for obstacle in root.each("obstacle", &["name", "at", "size", "radius", "angle", "placed"])? {
        let placed = obstacle.optional("placed", Field::flag)?.unwrap_or(true);
        add(Part::Obstacle { shape: read_shape(&obstacle)?, placed }, obstacle.need("name")?.text()?, obstacle.place);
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
