//! Obstacles, gates, ramps, bridges and links from the objects of a Tiled map.

use glam::{DAffine2, DVec2};

use super::artwork::Artwork;
use super::inheritance::{Inheritance, Origin};
use super::model::{Object, Outline};
use super::outlines::{Outlines, TOLERANCE};
use super::projection::{Projection, bounds};
use super::properties::Properties;
use crate::format::error::Result;
use crate::format::level::{AXES, Deck, Feature, Level, Part};
use crate::format::names::{likely_misspelling, near_spelling};
use crate::format::scenery::Site;
use crate::{Link, Point, Shape};

/// Each of our classes, with the property that gives away an object that was meant to be of it.
const CLASSES: [(&str, &str); 4] =
    [("obstacle", "placed"), ("ramp", "axis"), ("bridge", "height"), ("link", "seconds")];
const LINK_PROPERTIES: [&str; 8] =
    ["ignore", "seconds", "capacity", "both_ways", "classes", "from_height", "to_height", "placed"];
const OBSTACLE_PROPERTIES: [&str; 9] =
    ["ignore", "solid", "placed", "open_to", "on", "breach", "hidden_from", "low", "walkable"];

/// What the objects of one layer have in common.
pub(super) struct ObjectLayer<'a> {
    pub inheritance: &'a Inheritance<'a>,
    pub projection: Projection,
    /// From the screen, with the layer's offset.
    pub to_cells: DAffine2,
    pub solid: bool,
}

struct Placed<'a> {
    layer: &'a ObjectLayer<'a>,
    object: &'a Object,
    artwork: Option<Artwork<'a>>,
    properties: Properties<'a>,
}

impl ObjectLayer<'_> {
    pub fn read(&self, object: &Object, level: &mut Level) -> Result<()> {
        let artwork = object.tile.as_ref().map(|tile| Artwork::new(tile, self.inheritance));
        let blame = |cause: String| object.place.error(format!("object {}: {cause}", object.id));
        let tile = artwork.as_ref().and_then(|artwork| artwork.data);
        let properties = Properties(self.inheritance.of_object(object, tile).map_err(blame)?);
        if properties.is_set("ignore").map_err(blame)? {
            return Ok(());
        }
        match (Placed { layer: self, object, artwork, properties }).read().map_err(blame)? {
            Some(part) => {
                let (name, place) = (object.name.clone(), object.place.clone());
                level.features.push(Feature { part, name, may_share_name: true, place });
            }
            None => level.report.skipped_objects += 1,
        }
        Ok(())
    }
}

impl Placed<'_> {
    /// `None` for an object of the game's own.
    fn read(&self) -> Result<Option<Part>, String> {
        let class = match (self.object.custom.class.as_str(), &self.artwork) {
            ("", Some(artwork)) => artwork.class(),
            (own, _) => own,
        };
        match class.to_lowercase().as_str() {
            "" => self.read_classless(),
            "obstacle" if self.solid_apart_from_tile()? == Some(false) => Ok(None),
            "obstacle" => match self.whole_outline()? {
                shapes if shapes.is_empty() => Err("an obstacle needs a shape that has a size".to_owned()),
                shapes => self.read_obstacle(shapes).map(Some),
            },
            "ramp" => {
                let axis = self.properties.check(&["ignore", "axis"])?.choice("axis", &AXES)?;
                let axis = axis.ok_or("a ramp needs the property `axis`, x or y")?;
                Ok(Some(Part::Ramp { rect: self.cells()?, axis }))
            }
            "bridge" => {
                let height = self.properties.check(&["ignore", "height", "placed"])?.number("height")?;
                let height = height.ok_or("a bridge needs the property `height`")?;
                Ok(Some(Part::Bridge {
                    rect: self.cells()?,
                    height,
                    placed: self.is_placed()?,
                    object: Some(self.object.id),
                }))
            }
            // A game may have a `link` of its own, to another map.
            "link" if self.is_line() || self.properties.origin("seconds").is_some() => self.read_link().map(Some),
            _ => match self.meant_by(class) {
                Some(ours) => Err(format!("unknown class `{class}`; did you mean `{ours}`?")),
                None => self.read_of_game(),
            },
        }
    }

    /// The class of ours that `class` is a likely misspelling of. A game's `ram` or `camp` is no ramp, nor its `line` a link.
    fn meant_by(&self, class: &str) -> Option<&'static str> {
        let is_meant = |&(ours, telling): &(&str, &str)| {
            let is_equipped = self.properties.origin(telling).is_some() && ours.get(..1) == class.get(..1);
            let alike = if is_equipped { near_spelling } else { likely_misspelling };
            (is_equipped || ours != "link") && alike(class, [ours].into_iter()).is_some()
        };
        CLASSES.into_iter().find(is_meant).map(|(ours, _)| ours)
    }

    /// What the object, its template or its class says of `solid`.
    fn solid_apart_from_tile(&self) -> Result<Option<bool>, String> {
        Ok(self.properties.flag("solid")?.filter(|_| self.properties.origin("solid") != Some(Origin::Tile)))
    }

    /// One of the game's classes blocks only if it is `solid`. A tile cannot make it so, unless the class is the tile's.
    fn read_of_game(&self) -> Result<Option<Part>, String> {
        let has_own_class = !self.object.custom.class.is_empty();
        let solid = if has_own_class { self.solid_apart_from_tile() } else { self.properties.flag("solid") };
        // The game may mean anything by its own `solid`.
        if solid == Ok(Some(true)) { self.read_if_any(self.whole_outline()?) } else { Ok(None) }
    }

    /// It blocks if it, its tile, its layer or its tileset says so, and otherwise with its tile's collision shapes.
    fn read_classless(&self) -> Result<Option<Part>, String> {
        self.artwork.as_ref().map(Artwork::checked_properties).transpose()?;
        let by_default =
            self.artwork.as_ref().map_or(Ok(false), |artwork| artwork.tileset_properties()?.is_set("solid"))?;
        let shapes = match (self.properties.flag("solid")?, &self.artwork) {
            (Some(false), _) => Vec::new(),
            (stated, _) if stated.is_some() || self.layer.solid || by_default => self.whole_outline()?,
            (_, Some(artwork)) => {
                let mut outlines = Outlines::turned_by(self.object.rotation);
                artwork.add_collision_shapes(&mut outlines, self.pivot() * self.drawn(artwork))?;
                outlines.shapes
            }
            (_, None) => Vec::new(),
        };
        self.read_if_any(shapes)
    }

    fn read_if_any(&self, shapes: Vec<Shape>) -> Result<Option<Part>, String> {
        if shapes.is_empty() { Ok(None) } else { self.read_obstacle(shapes).map(Some) }
    }

    fn read_obstacle(&self, shapes: Vec<Shape>) -> Result<Part, String> {
        let properties = self.properties.check(&OBSTACLE_PROPERTIES)?;
        let site = Site {
            shapes,
            open_to: properties.teams("open_to")?,
            hidden_from: properties.teams("hidden_from")?.unwrap_or_default(),
            breach: properties.number("breach")?.filter(|&seconds| seconds != 0.0),
            low: properties.is_set("low")?,
            walkable: properties.is_set("walkable")?,
            ..Site::default()
        };
        Ok(Part::Obstacle { site, on: self.deck()?, placed: self.is_placed()? })
    }

    /// Tiled saves a reference to an object as its id, or as 0 for none. A lamp that is `on` is the game's affair.
    fn deck(&self) -> Result<Option<Deck>, String> {
        let Some(text) = self.properties.text("on")? else { return Ok(None) };
        Ok(match text.parse() {
            Ok(0) => None,
            Ok(id) => Some(Deck::Object(id)),
            Err(_) if self.properties.flag("on").is_ok() => None,
            Err(_) => Some(Deck::Named(text.into_owned())),
        })
    }

    fn is_placed(&self) -> Result<bool, String> {
        Ok(self.properties.flag("placed")?.unwrap_or(true))
    }

    fn is_line(&self) -> bool {
        matches!(self.object.outline, Outline::Polyline(_))
    }

    fn read_link(&self) -> Result<Part, String> {
        let properties = self.properties.check(&LINK_PROPERTIES)?;
        let Outline::Polyline(points) = &self.object.outline else {
            return Err("a link must be a polyline from its entry to its exit".to_owned());
        };
        let [entry, .., exit] = points[..] else { return Err("a link needs two points".to_owned()) };
        let end = |point: DVec2, height: &str| {
            let at = self.shape_to_cells().transform_point2(point).as_vec2();
            properties.number(height).map(|height| Point { at, height })
        };
        let seconds = properties.number("seconds")?.ok_or("a link needs the property `seconds`")?;
        let link = Link::new(end(entry, "from_height")?, end(exit, "to_height")?, seconds);
        let link =
            properties.whole("capacity")?.filter(|&capacity| capacity > 0).into_iter().fold(link, Link::with_capacity);
        let classes = properties.text("classes")?;
        let names = classes.iter().flat_map(|names| names.split(','));
        Ok(Part::Link {
            link: link.both_ways(properties.is_set("both_ways")?),
            classes: names.map(|name| (name.trim().to_owned(), self.object.place.clone())).collect(),
            placed: self.is_placed()?,
        })
    }

    fn whole_outline(&self) -> Result<Vec<Shape>, String> {
        let mut outlines = Outlines::turned_by(self.object.rotation);
        match self.square() {
            Some(square) => outlines.add_box(square)?,
            None => outlines.add(self.object, self.shape_to_cells())?,
        }
        Ok(outlines.shapes)
    }

    /// The rectangle of whole cells that it covers.
    fn cells(&self) -> Result<[u32; 4], String> {
        let square = self.square().filter(|_| self.object.rotation % 360.0 == 0.0);
        let [low, high] = bounds(square.ok_or("a ramp or a bridge must be a rectangle that is not turned")?);
        let rect = [low.x, low.y, high.x - low.x, high.y - low.y];
        let cells = rect.map(|value| value.round() as u32);
        if cells.iter().zip(rect).all(|(&whole, value)| (f64::from(whole) - value).abs() <= TOLERANCE) {
            return Ok(cells);
        }
        Err(format!("a ramp or a bridge must cover whole cells of the map, not {rect:.2?}; use Snap to Grid"))
    }

    /// Where a unit square must lie to cover it, if it is a rectangle or a tile.
    fn square(&self) -> Option<DAffine2> {
        match &self.artwork {
            Some(artwork) => Some(self.pivot() * self.layer.projection.footprint(artwork.bounds(self.drawn(artwork)))),
            None => Some(self.shape_to_cells() * DAffine2::from_scale(self.size()?)),
        }
    }

    /// Early versions of Tiled gave a tile object no size.
    fn drawn(&self, artwork: &Artwork) -> DAffine2 {
        let size = self.size().filter(|size| size.x != 0.0 && size.y != 0.0);
        artwork.placed(self.layer.projection, size.unwrap_or(artwork.size()))
    }

    fn size(&self) -> Option<DVec2> {
        matches!(self.object.outline, Outline::Rectangle).then_some(self.object.size)
    }

    fn pivot(&self) -> DAffine2 {
        self.layer.to_cells * self.layer.projection.pivot_of(self.object)
    }

    fn shape_to_cells(&self) -> DAffine2 {
        self.layer.to_cells * self.layer.projection.shape_to_screen(self.object)
    }
}
