//! Terrain, heights and walls from tile layers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use fixedbitset::FixedBitSet;
use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::artwork::Artwork;
use super::inheritance::Inheritance;
use super::layers::FlatLayer;
use super::model::{MAX_LAYER_CELLS, Tilesets};
use super::outlines::{Outlines, TOLERANCE};
use super::projection::{Projection, bounds};
use super::properties::Properties;
use crate::error::check_count;
use crate::format::level::{Feature, Level, Part, TERRAINS};
use crate::format::names::likely_misspelling;
use crate::format::report::ReadReport;
use crate::limits::{MAX_OBSTACLES, MAX_SIDE};
use crate::{Shape, Terrain};

/// What a tile says about its cell. What it leaves out stays as the layers below have it.
struct Meaning {
    terrain: Option<Terrain>,
    solid: Option<bool>,
    height: Option<f32>,
    /// Whether shots pass over what it blocks.
    low: bool,
    /// The first and last cell that it blocks if it is solid, from the one that it is painted in.
    cover: [IVec2; 2],
    /// Its collision shapes when it is painted in cell (0, 0), unless one of them is just that cell.
    shapes: Vec<Shape>,
    fills_cell: bool,
}

impl Meaning {
    fn is_plain(&self) -> bool {
        let states = self.terrain.is_some() || self.solid.is_some() || self.height.is_some();
        !states && self.shapes.is_empty() && !self.fills_cell
    }
}

/// Lays tile layers over each other.
pub(super) struct Painter<'a> {
    tilesets: &'a Tilesets,
    inheritance: &'a Inheritance<'a>,
    projection: Projection,
    /// The cell in Tiled's coordinates that becomes (0, 0).
    origin: IVec2,
    size: IVec2,
    /// The cells that have a tile. The rest are holes.
    painted: FixedBitSet,
    /// The cells that a collision shape fills. They need no obstacle, of which a map could not hold one for each.
    filled: FixedBitSet,
    /// The cells whose topmost wall is low.
    low: FixedBitSet,
    cells_covered: u64,
}

impl<'a> Painter<'a> {
    pub fn new(
        tilesets: &'a Tilesets,
        inheritance: &'a Inheritance<'a>,
        projection: Projection,
        origin: IVec2,
        [width, height]: [u32; 2],
    ) -> Self {
        let (size, none) =
            (glam::uvec2(width, height).as_ivec2(), FixedBitSet::with_capacity((width * height) as usize));
        Self {
            tilesets,
            inheritance,
            projection,
            origin,
            size,
            painted: none.clone(),
            filled: none.clone(),
            low: none,
            cells_covered: 0,
        }
    }

    /// Gives the layer's collision shapes: those that are not low, and those that are.
    pub fn paint(&mut self, level: &mut Level, layer: &FlatLayer) -> Result<[Vec<Shape>; 2], String> {
        let (mut meanings, mut shapes) = (BTreeMap::new(), [Vec::new(), Vec::new()]);
        let (shift, mut walls) = (layer.shift(self.projection) - self.origin, [FixedBitSet::new(), FixedBitSet::new()]);
        for (stated, gid) in layer.layer.tiles() {
            let meaning = match meanings.entry(gid) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.meaning_of(gid, stated, layer, &mut level.report)?),
            };
            let Some(meaning) = meaning else { continue };
            let (cell, walls, shapes) =
                (stated + shift, &mut walls[usize::from(meaning.low)], &mut shapes[usize::from(meaning.low)]);
            if meaning.solid == Some(true) {
                self.cover(walls, meaning.cover.map(|corner| cell + corner))?;
            }
            if cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all() {
                self.paint_cell(level, (cell.y * self.size.x + cell.x) as usize, meaning);
                shapes.extend(meaning.shapes.iter().map(|shape| moved(shape, cell.as_vec2())));
                check_count("obstacles", shapes.len(), MAX_OBSTACLES).map_err(|error| error.to_string())?;
            }
        }
        // Last, because a large tile also covers its own layer's other tiles.
        for (walls, low) in walls.iter().zip([false, true]).rev() {
            for index in walls.ones() {
                level.tiles.cells[index] = None;
                self.painted.insert(index);
                self.low.set(index, low);
            }
        }
        Ok(shapes)
    }

    pub fn finish(self, level: &mut Level) -> Result<(), &'static str> {
        self.filled.ones().for_each(|index| level.tiles.cells[index] = None);
        let width = self.size.x as usize;
        let low: Vec<usize> = self.low.ones().filter(|&index| level.tiles.cells[index].is_none()).collect();
        for stretch in low.chunk_by(|&before, &next| next == before + 1 && next % width != 0) {
            let rect = [stretch[0] % width, stretch[0] / width, stretch.len(), 1].map(|value| value as u32);
            level.features.push(Feature::unnamed(Part::Low { rect }, level.place.clone()));
        }
        if self.painted.is_clear() { Err(NO_TILES) } else { Ok(()) }
    }

    fn paint_cell(&mut self, level: &mut Level, index: usize, meaning: &Meaning) {
        if meaning.solid != Some(true) {
            let (is_first, cell) = (!self.painted.put(index), &mut level.tiles.cells[index]);
            let opens = is_first || meaning.solid == Some(false);
            *cell = meaning.terrain.or(*cell).or(opens.then_some(Terrain::GROUND));
        }
        if meaning.fills_cell {
            self.filled.insert(index);
            self.low.set(index, meaning.low);
        }
        if let Some(height) = meaning.height {
            level.heights.get_or_insert_with(|| vec![0.0; self.painted.len()])[index] = height;
        }
    }

    fn cover(&mut self, walls: &mut FixedBitSet, [first, last]: [IVec2; 2]) -> Result<(), String> {
        let (first, last) = (first.max(IVec2::ZERO), last.min(self.size - 1));
        self.cells_covered += (last - first + 1).max(IVec2::ZERO).as_u64vec2().element_product();
        if self.cells_covered > MAX_LAYER_CELLS {
            return Err(format!("solid tiles cover more than the limit of {MAX_LAYER_CELLS} cells together"));
        }
        walls.grow(self.painted.len());
        for row in (first.y..=last.y).map(|y| y * self.size.x).take_while(|_| first.x <= last.x) {
            walls.insert_range((row + first.x) as usize..(row + last.x + 1) as usize);
        }
        Ok(())
    }

    /// `None` if the tile counts for nothing on this layer.
    fn meaning_of(
        &self,
        gid: u32,
        at: IVec2,
        layer: &FlatLayer,
        report: &mut ReadReport,
    ) -> Result<Option<Meaning>, String> {
        let tile = self.tilesets.find(gid).map_err(|cause| format!("at ({}, {}): {cause}", at.x, at.y))?;
        if tile.tileset.is_built_in {
            return Ok(None);
        }
        match self.read_meaning(&Artwork::new(&tile, self.inheritance), layer, report) {
            Ok(meaning) => Ok(Some(meaning).filter(|meaning| !(layer.hidden && meaning.is_plain()))),
            Err(cause) => {
                Err(format!("tile {} of tileset `{}`, at ({}, {}): {cause}", tile.id, tile.tileset.name, at.x, at.y))
            }
        }
    }

    fn read_meaning(&self, artwork: &Artwork, layer: &FlatLayer, report: &mut ReadReport) -> Result<Meaning, String> {
        if !artwork.tileset.has(artwork.id) {
            return Err("the tileset has no such tile".to_owned());
        }
        let (properties, of_tileset) = (artwork.checked_properties()?, artwork.tileset_properties()?);
        warn_of_mistakes(artwork, &of_tileset, report);
        let stated = properties.flag("solid")?;
        let is_wall = layer.solid || artwork.class().eq_ignore_ascii_case("obstacle");
        let solid = stated.or(is_wall.then_some(true)).or(of_tileset.flag("solid")?);

        let (to_screen, mut outlines) = (artwork.painted(self.projection), Outlines::turned_by(0.0));
        if stated.is_none() && solid != Some(true) {
            artwork.add_collision_shapes(&mut outlines, self.projection.screen_to_cells() * to_screen)?;
        }
        let fills_cell = outlines.shapes.iter().any(is_first_cell);
        outlines.shapes.retain(|shape| !is_first_cell(shape));
        Ok(Meaning {
            terrain: properties.choice("terrain", &TERRAINS)?,
            solid,
            height: properties.number("height")?,
            low: properties.is_set("low")?,
            cover: self.cells_under(artwork, to_screen),
            shapes: outlines.shapes,
            fills_cell,
        })
    }

    /// The cells of which it covers at least half along each axis, or the nearest one if it is no larger than that.
    fn cells_under(&self, artwork: &Artwork, to_screen: DAffine2) -> [IVec2; 2] {
        let [low, mut high] = artwork.bounds(to_screen);
        if self.projection.isometric {
            // Here an offset downward makes up for the thickness of the art, and a tile still stands on its cell.
            high.y = self.projection.tile_anchor().y;
        }
        let [low, high] = bounds(self.projection.screen_to_cells() * self.projection.footprint([low, high]));
        let half = 0.5 + TOLERANCE;
        let shift = low.midpoint(high) - 0.5;
        let nearest = (shift.abs() - half).ceil().max(DVec2::ZERO).copysign(shift);
        let is_small = (high - low).cmple(DVec2::splat(1.0 + TOLERANCE));
        let far = DVec2::splat(MAX_SIDE.into());
        [(low - half).ceil(), (high + half).floor() - 1.0]
            .map(|end| DVec2::select(is_small, nearest, end).clamp(-far, far).as_ivec2())
    }
}

pub(super) const NO_TILES: &str = "the map has no tiles; paint its ground on a tile layer";

fn warn_of_mistakes(artwork: &Artwork, of_tileset: &Properties, report: &mut ReadReport) {
    let (id, class, place) = (artwork.id, artwork.class(), &artwork.tileset.place);
    if !class.eq_ignore_ascii_case("obstacle") && likely_misspelling(class, ["obstacle"].into_iter()).is_some() {
        report
            .warn(place, format!("tile {id} has the class `{class}`, which does not block; did you mean `obstacle`?"));
    }
    for name in ["terrain", "height"].into_iter().filter(|&name| of_tileset.origin(name).is_some()) {
        report.warn(place, format!("`{name}` has no effect on a tileset; give it to the tiles"));
    }
}

fn is_first_cell(shape: &Shape) -> bool {
    let is_near = |found: [f32; 2], wanted| Vec2::from(found).abs_diff_eq(Vec2::splat(wanted), TOLERANCE as f32);
    let is_upright_rectangle = shape.radius().is_none() && shape.degrees() % 90.0 == 0.0;
    is_upright_rectangle && is_near(shape.centre(), 0.5) && is_near(shape.size(), 1.0)
}

fn moved(shape: &Shape, by: Vec2) -> Shape {
    let centre = Vec2::from(shape.centre()) + by;
    match shape.radius() {
        Some(radius) => Shape::circle(centre, radius),
        None => Shape::rectangle(centre, shape.size(), shape.degrees()),
    }
}
