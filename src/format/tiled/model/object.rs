//! Reads an object of a layer, of a template, or among a tile's collision shapes.

use glam::DVec2;

use super::custom::Custom;
use super::files::Files;
use super::{Object, Outline, Tilesets};
use crate::format::error::Result;
use crate::format::tiled::syntax::Element;

impl Object {
    pub(super) fn all_of(layer: &Element, tilesets: &Tilesets, files: &mut Files) -> Result<Vec<Self>> {
        layer.all("object").map(|object| Self::read(object, tilesets, files)).collect()
    }

    pub(super) fn read(object: &Element, tilesets: &Tilesets, files: &mut Files) -> Result<Self> {
        let template = files.template(object)?;
        let base = template.as_deref();
        let pair = |[x, y]: [&str; 2], default: DVec2| -> Result<DVec2> {
            Ok(DVec2::new(
                object.number(x)?.map_or(default.x, f64::from),
                object.number(y)?.map_or(default.y, f64::from),
            ))
        };
        let own_or = |own: &str, inherited: fn(&Self) -> &String| match base {
            Some(base) if own.is_empty() => inherited(base).clone(),
            _ => own.to_owned(),
        };
        let custom = Custom::read(object);
        let tile = object.whole("gid")?.filter(|&gid| gid != 0).map(|gid| object.place.blame(tilesets.find(gid)));
        let outline = object.children.iter().find_map(|child| read_outline(child).transpose()).transpose()?;
        Ok(Self {
            id: object.whole("id").ok().flatten().unwrap_or(0),
            name: own_or(object.word("name"), |base| &base.name),
            place: object.place.clone(),
            custom: Custom { class: own_or(&custom.class, |base| &base.custom.class), ..custom },
            position: pair(["x", "y"], DVec2::ZERO)?,
            size: pair(["width", "height"], base.map_or(DVec2::ZERO, |base| base.size))?,
            rotation: object.number("rotation")?.or(base.map(|base| base.rotation)).unwrap_or(0.0),
            outline: outline.or(base.map(|base| base.outline.clone())).unwrap_or(Outline::Rectangle),
            tile: tile.transpose()?.or(base.and_then(|base| base.tile.clone())),
            template,
        })
    }
}

fn read_outline(element: &Element) -> Result<Option<Outline>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite()).map(f64::from);
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(DVec2::new(number(x)?, number(y)?)));
        point.ok_or_else(|| element.place.error(format!("a point must be two finite numbers, not `{pair}`")))
    };
    let points = || element.word("points").split_whitespace().map(point).collect::<Result<_>>();
    Ok(Some(match element.name.as_str() {
        "ellipse" => Outline::Ellipse,
        "capsule" => Outline::Capsule,
        "polygon" => Outline::Polygon(points()?),
        "polyline" => Outline::Polyline(points()?),
        "point" | "text" => Outline::Mark,
        _ => return Ok(None),
    }))
}
