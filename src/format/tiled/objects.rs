//! Obstacles, ramps and bridges from the objects of a Tiled map.

use tiled::{Object, ObjectAlignment, ObjectShape};

use super::properties::Properties;
use crate::Shape;
use crate::format::error::{Place, Result};
use crate::format::level::{AXES, Feature, Part};
use crate::format::names::choose;

/// How far a ramp or a bridge may be off the grid, or a circle from round, in cells.
const TOLERANCE: f64 = 0.01;

/// An object's box, in cells.
struct Outline {
    centre: [f64; 2],
    size: [f64; 2],
    degrees: f32,
    is_round: bool,
}

/// The properties that a class of object takes, and how to read it.
type Form = (&'static [&'static str], fn(&Outline, &Properties) -> Result<Part, String>);
const CLASSES: [(&str, Form); 3] = [
    ("obstacle", (&["ignore", "placed"], read_obstacle)),
    ("ramp", (&["ignore", "axis"], read_ramp)),
    ("bridge", (&["ignore", "height"], read_bridge)),
];

/// `origin` is the offset of the object's layer, and `tile_side` the side of a cell, in pixels.
pub(super) fn read_feature(object: Object, origin: [f64; 2], tile_side: f64, place: Place) -> Result<Option<Feature>> {
    let read = || {
        if Properties::unchecked(&object.properties).is_set("ignore")? {
            return Ok(None);
        }
        // An object that is a tile has that tile's class unless it has its own.
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let inherited = tile.as_ref().map(|tile| tile.user_type.as_str()).filter(|_| object.user_type.is_empty());
        let (known, read) = match inherited.unwrap_or(&object.user_type) {
            "" => Err("give it the class obstacle, ramp or bridge, or the property `ignore`".to_owned()),
            class => choose("class", &class.to_lowercase(), &CLASSES),
        }?;
        read(&Outline::of(object, origin, tile_side)?, &Properties::check(&object.properties, known)?).map(Some)
    };
    let part = read().map_err(|cause: String| place.error(format!("object {}: {cause}", object.id())))?;
    Ok(part.map(|part| Feature { part, name: object.name.clone(), may_share_name: true, place }))
}

fn read_obstacle(outline: &Outline, properties: &Properties) -> Result<Part, String> {
    let (centre, size) = (outline.centre.map(|value| value as f32), outline.size.map(|value| value as f32));
    let shape = match outline.is_round {
        false => Shape::rectangle(centre, size, outline.degrees),
        true if (outline.size[0] - outline.size[1]).abs() <= TOLERANCE => Shape::circle(centre, size[0] / 2.0),
        true => return Err(format!("an ellipse must be a circle, not {} x {} cells", size[0], size[1])),
    };
    Ok(Part::Obstacle { shape, placed: properties.flag("placed")?.unwrap_or(true) })
}

fn read_ramp(outline: &Outline, properties: &Properties) -> Result<Part, String> {
    let axis = properties.choice("axis", &AXES)?.ok_or("a ramp needs the property `axis`, x or y")?;
    Ok(Part::Ramp { rect: outline.cells()?, axis })
}

fn read_bridge(outline: &Outline, properties: &Properties) -> Result<Part, String> {
    let height = properties.number("height")?.ok_or("a bridge needs the property `height`")?;
    Ok(Part::Bridge { rect: outline.cells()?, height })
}

impl Outline {
    fn of(object: Object, origin: [f64; 2], tile_side: f64) -> Result<Self, String> {
        let (size, is_round) = match object.shape {
            ObjectShape::Rect { width, height } => ([width, height], false),
            ObjectShape::Ellipse { width, height } => ([width, height], true),
            _ => return Err("only rectangles and circles can be used".to_owned()),
        };
        // An object turns about its position: its top left corner, or a tile's bottom left.
        let [width, height] = size.map(f64::from);
        let (dx, dy) = match object.get_tile().map(|tile| tile.get_tileset().object_alignment) {
            None | Some(ObjectAlignment::TopLeft) => (width / 2.0, height / 2.0),
            Some(ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft) => (width / 2.0, -height / 2.0),
            Some(ObjectAlignment::Center) => (0.0, 0.0),
            Some(_) => return Err("its tileset must align objects top left, bottom left or center".to_owned()),
        };
        let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
        let (x, y) = (origin[0] + f64::from(object.x), origin[1] + f64::from(object.y));
        let centre = [x + dx * cos - dy * sin, y + dx * sin + dy * cos].map(|pixels| pixels / tile_side);
        Ok(Self { centre, size: [width / tile_side, height / tile_side], degrees: object.rotation, is_round })
    }

    /// The rectangle of whole cells that it covers.
    fn cells(&self) -> Result<[u32; 4], String> {
        if self.is_round || self.degrees % 360.0 != 0.0 {
            return Err("a ramp or a bridge must be a rectangle that is not turned".to_owned());
        }
        let ([x, y], [width, height]) = (self.centre, self.size);
        let rect = [x - width / 2.0, y - height / 2.0, width, height];
        match rect.map(|value| value.round() as u32) {
            cells if cells.iter().zip(rect).all(|(&whole, value)| (f64::from(whole) - value).abs() <= TOLERANCE) => {
                Ok(cells)
            }
            _ => Err(format!("a ramp or a bridge must cover whole cells of the map, not {rect:?}; use Snap to Grid")),
        }
    }
}
