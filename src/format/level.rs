//! A level as any of the files describes it, and the order in which its parts make a map.

use std::collections::BTreeMap;

use super::error::{Place, Result};
use super::names::Names;
use super::report::ReadReport;
use super::scenery::{AreaSite, BridgeSite, LinkSite, Scenery, Site};
use crate::limits::MAX_SIDE;
use crate::{Avoidance, Axis, Class, ClassId, Link, Map, MapBuilder, Terrain};

pub(super) const TERRAINS: [(&str, Terrain); 4] =
    [("ground", Terrain::GROUND), ("water", Terrain::WATER), ("rough", Terrain::ROUGH), ("road", Terrain::ROAD)];
pub(super) const AXES: [(&str, Axis); 2] = [("x", Axis::X), ("y", Axis::Y)];

/// A map's width and height, if they are within the limits. Readers ask before they allocate.
pub(super) fn checked_size(width: usize, height: usize) -> Result<[u32; 2], String> {
    match (width.min(height), width.max(height)) {
        (0, _) => Err(format!("a map of {width} x {height} cells is empty")),
        (_, side) if side <= MAX_SIDE as usize => Ok([width as u32, height as u32]),
        _ => Err(format!("a map of {width} x {height} cells is past the limit of {MAX_SIDE} x {MAX_SIDE}")),
    }
}

/// One value a cell, row by row from the north.
#[derive(Clone, PartialEq)]
pub(super) struct Grid<T> {
    pub size: [u32; 2],
    pub cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn filled(size: [u32; 2], value: T) -> Self {
        Self { size, cells: vec![value; size[0] as usize * size[1] as usize] }
    }
}

#[derive(PartialEq)]
pub(super) enum Part {
    Class(Box<Class>),
    Ramp {
        rect: [u32; 4],
        axis: Axis,
    },
    Bridge {
        rect: [u32; 4],
        height: f32,
        placed: bool,
        /// Its number in an editor, if it comes from one.
        object: Option<u32>,
    },
    /// Solid cells that shots pass over.
    Low {
        rect: [u32; 4],
    },
    Obstacle {
        site: Site,
        on: Option<Deck>,
        placed: bool,
    },
    /// `classes` names those that it admits, each with where it is written. With none, it admits all.
    Link {
        link: Link,
        classes: Vec<(String, Place)>,
        placed: bool,
    },
    Avoidance {
        area: Avoidance,
        placed: bool,
    },
}

/// How a file says which bridge an obstacle stands on.
#[derive(PartialEq)]
pub(super) enum Deck {
    Named(String),
    #[cfg(feature = "tiled")]
    Object(u32),
}

#[derive(PartialEq)]
pub(super) struct Feature {
    pub part: Part,
    pub name: String,
    /// An editor copies an object's name along with it.
    pub may_share_name: bool,
    pub place: Place,
}

pub(super) struct Level {
    pub place: Place,
    /// `None` is a solid cell.
    pub tiles: Grid<Option<Terrain>>,
    pub heights: Option<Vec<f32>>,
    pub water_level: Option<f32>,
    pub features: Vec<Feature>,
    pub report: ReadReport,
}

#[derive(Clone, Debug)]
pub(super) struct BuiltLevel {
    pub builder: MapBuilder,
    pub classes: Names<ClassId>,
    bridge_objects: BTreeMap<u32, usize>,
    /// These give indices into the lists of `scenery`.
    pub bridges: Names<usize>,
    pub obstacles: Names<usize>,
    pub links: Names<usize>,
    pub areas: Names<usize>,
    pub scenery: Scenery,
    pub report: ReadReport,
}

impl Level {
    pub fn new(place: Place, tiles: Grid<Option<Terrain>>) -> Self {
        Self { place, tiles, heights: None, water_level: None, features: Vec::new(), report: ReadReport::default() }
    }

    #[cfg(feature = "tiled")]
    pub fn is_laid_out_as(&self, other: &Self) -> bool {
        (&self.tiles, &self.heights, &self.features) == (&other.tiles, &other.heights, &other.features)
    }

    /// Adds classes ahead of all other features, since links name them.
    pub fn add_classes<'a>(&mut self, classes: impl IntoIterator<Item = (&'a str, Class, Place)>) {
        let feature = |(name, class, place)| Feature::named(name, Part::Class(Box::new(class)), place);
        self.features.splice(..0, classes.into_iter().map(feature));
    }

    /// Lays the cells, then the features in order, and floods last, so that ramps count.
    pub fn build(self) -> Result<BuiltLevel> {
        let builder = self.place.blame(self.lay_cells())?;
        let mut built = BuiltLevel {
            builder,
            classes: Names::new("class"),
            bridges: Names::new("bridge"),
            bridge_objects: BTreeMap::new(),
            obstacles: Names::new("obstacle"),
            links: Names::new("link"),
            areas: Names::new("area to avoid"),
            scenery: Scenery::default(),
            report: self.report,
        };
        // An obstacle may name a bridge that comes after it.
        let (obstacles, others): (Vec<_>, Vec<_>) =
            self.features.iter().partition(|feature| matches!(feature.part, Part::Obstacle { .. }));
        others.into_iter().chain(obstacles).try_for_each(|feature| built.add(feature))?;

        let (map, width) = (&built.builder.map, self.tiles.size[0]);
        let is_flooded =
            |cell: u32| self.water_level.is_some_and(|level| map.height_at(cell % width, cell / width) < Some(level));
        let terrain = |(cell, tile): (u32, &Option<Terrain>)| match is_flooded(cell) {
            true => Terrain::WATER,
            false => tile.unwrap_or_default(),
        };
        let terrains: Vec<Terrain> = (0..).zip(&self.tiles.cells).map(terrain).collect();
        built.builder = self.place.blame(built.builder.terrains(&terrains))?;
        Ok(built)
    }

    fn lay_cells(&self) -> crate::Result<MapBuilder> {
        let solids: Vec<bool> = self.tiles.cells.iter().map(Option::is_none).collect();
        let builder = Map::builder(self.tiles.size[0], self.tiles.size[1])?.solids(&solids)?;
        match &self.heights {
            Some(heights) => builder.heights(heights),
            None => Ok(builder),
        }
    }
}

impl BuiltLevel {
    fn add(&mut self, feature: &Feature) -> Result<()> {
        let place = &feature.place;
        match feature.part {
            Part::Class(ref class) => {
                let id = place.blame(self.builder.add_class(Class::clone(class)))?;
                feature.give_name(&mut self.classes, id)
            }
            Part::Ramp { rect, axis } => place.blame(self.builder.add_ramp(rect, axis)),
            Part::Bridge { rect, height, placed, object } => {
                let (mut site, index) = (BridgeSite { rect, height, built: None }, self.scenery.bridges.len());
                place.blame(if placed {
                    site.place(&mut self.builder)
                } else {
                    self.builder.map.checked_area(rect).map(drop)
                })?;
                self.scenery.bridges.push(site);
                self.bridge_objects.extend(object.zip(Some(index)));
                feature.give_name(&mut self.bridges, index)
            }
            Part::Low { rect } => place.blame(self.builder.set_low(rect, true)),
            Part::Obstacle { ref site, ref on, placed } => {
                let on = place.blame(on.as_ref().map(|deck| self.bridge_of(deck)).transpose())?;
                let mut site = Site { name: feature.name.clone(), on, ..site.clone() };
                place.blame(site.obstacles().try_for_each(|obstacle| obstacle.check()))?;
                if placed {
                    place.blame(site.place(&mut self.builder, &self.scenery.bridges))?;
                }
                self.scenery.sites.push(site);
                feature.give_name(&mut self.obstacles, self.scenery.sites.len() - 1)
            }
            Part::Link { ref link, ref classes, placed } => {
                let link = self.kept_for(link.clone(), classes)?;
                let mut site = LinkSite { name: feature.name.clone(), link, standing: None };
                place.blame(if placed { site.place(&mut self.builder) } else { site.link.check(&self.builder.map) })?;
                self.scenery.links.push(site);
                feature.give_name(&mut self.links, self.scenery.links.len() - 1)
            }
            Part::Avoidance { area, placed } => {
                let mut site = AreaSite { area, standing: None };
                place.blame(if placed { site.place(&mut self.builder) } else { area.check() })?;
                self.scenery.areas.push(site);
                feature.give_name(&mut self.areas, self.scenery.areas.len() - 1)
            }
        }
    }

    fn bridge_of(&self, deck: &Deck) -> Result<usize, String> {
        match deck {
            Deck::Named(name) => self.bridges.get(name),
            #[cfg(feature = "tiled")]
            Deck::Object(id) => {
                self.bridge_objects.get(id).copied().ok_or(format!("`on` names object {id}, which is no bridge"))
            }
        }
    }

    fn kept_for(&self, link: Link, classes: &[(String, Place)]) -> Result<Link> {
        let ids = classes.iter().map(|(name, place)| place.blame(self.classes.get(name)));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        Ok(if ids.is_empty() { link } else { link.for_classes(&ids) })
    }
}

impl Feature {
    /// One whose name no other of its kind may have.
    pub fn named(name: &str, part: Part, place: Place) -> Self {
        Self { part, name: name.to_owned(), may_share_name: false, place }
    }

    #[cfg(feature = "tiled")]
    pub fn unnamed(part: Part, place: Place) -> Self {
        Self { part, name: String::new(), may_share_name: true, place }
    }

    fn give_name<T: Copy>(&self, names: &mut Names<T>, thing: T) -> Result<()> {
        if !self.may_share_name {
            return self.place.blame(names.define(&self.name, thing));
        }
        if !self.name.is_empty() {
            names.share(&self.name, thing);
        }
        Ok(())
    }
}
