//! A tile as Tiled draws it, painted or as an object.

use glam::{DAffine2, DMat2, DVec2};

use super::inheritance::Inheritance;
use super::model::{Flips, Tile, TileRef, Tileset, Usage};
use super::outlines::Outlines;
use super::projection::{Projection, bounds};
use super::properties::Properties;
use crate::error::check_count;
use crate::limits::MAX_OBSTACLES;

pub(super) struct Artwork<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    /// Only a tile that the tileset describes has any.
    pub data: Option<&'a Tile>,
    flips: Flips,
    inheritance: &'a Inheritance<'a>,
}

impl<'a> Artwork<'a> {
    pub fn new(tile: &'a TileRef, inheritance: &'a Inheritance<'a>) -> Self {
        let TileRef { ref tileset, id, flips } = *tile;
        Self { tileset, id, data: tileset.tiles.get(&id), flips, inheritance }
    }

    pub fn class(&self) -> &'a str {
        self.data.map_or("", |data| &data.custom.class)
    }

    /// Those that only an object can use are there for objects to inherit.
    pub fn checked_properties(&self) -> Result<Properties<'a>, String> {
        let properties = Properties(self.inheritance.of_tile(self.data)?);
        properties.check_spelling(&["terrain", "solid", "height", "low"])?;
        Ok(properties)
    }

    pub fn tileset_properties(&self) -> Result<Properties<'a>, String> {
        self.inheritance.of(&self.tileset.custom, Usage::Tileset).map(Properties)
    }

    /// The size of its image in pixels.
    pub fn size(&self) -> DVec2 {
        self.data.and_then(|data| data.size).unwrap_or(self.tileset.tile_size).max(DVec2::ONE)
    }

    /// From its image to the screen, when it is painted in cell (0, 0).
    pub fn painted(&self, projection: Projection) -> DAffine2 {
        let frame = if self.tileset.is_drawn_at_grid_size { projection.tile } else { self.size() };
        DAffine2::from_translation(projection.tile_anchor() - frame.with_x(0.0)) * self.drawn_in(frame)
    }

    /// From its image to the screen round the position of an object of the size `frame`, before that is turned.
    pub fn placed(&self, projection: Projection, frame: DVec2) -> DAffine2 {
        let anchor = self.tileset.alignment.unwrap_or(DVec2::new(if projection.isometric { 0.5 } else { 0.0 }, 1.0));
        DAffine2::from_translation(-frame * anchor) * self.drawn_in(frame)
    }

    /// The least and greatest coordinates of its image on the screen.
    pub fn bounds(&self, to_screen: DAffine2) -> [DVec2; 2] {
        bounds(to_screen * DAffine2::from_scale(self.size()))
    }

    /// Adds its own, and those of the frame that its animation begins with. `to_cells` places its image.
    pub fn add_collision_shapes(&self, outlines: &mut Outlines, to_cells: DAffine2) -> Result<(), String> {
        let grid = self.tileset.isometric_grid;
        let projection = Projection { tile: grid.unwrap_or(DVec2::ONE), isometric: grid.is_some() };
        // An isometric grid's one cell lies at the bottom left of the image.
        let origin = grid.map_or(DVec2::ZERO, |grid| DVec2::new(grid.x / 2.0, self.size().y - grid.y));
        let to_cells = to_cells * DAffine2::from_translation(origin);
        let first_frame = self.data.and_then(|data| data.first_frame).filter(|&frame| frame != self.id);
        let tiles = self.data.into_iter().chain(first_frame.and_then(|frame| self.tileset.tiles.get(&frame)));
        for object in tiles.flat_map(|tile| &tile.collision) {
            let properties = Properties(self.inheritance.of_object(object, None)?);
            if !properties.is_set("ignore")? && properties.flag("solid")? != Some(false) {
                outlines.add(object, to_cells * projection.shape_to_screen(object))?;
                check_count("obstacles", outlines.shapes.len(), MAX_OBSTACLES).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }

    /// From its image to a frame whose top left corner is the origin.
    fn drawn_in(&self, frame: DVec2) -> DAffine2 {
        let mut scale = frame / self.size();
        if self.tileset.keeps_aspect {
            scale = DVec2::splat(scale.min_element());
        }
        let (mut centre, mut sides) = (frame / 2.0 + self.tileset.offset * scale, DMat2::from_diagonal(scale));
        if self.flips.diagonal {
            // It keeps its bottom left corner.
            centre += (frame.y - frame.x) / 2.0;
            sides = DMat2::from_cols(DVec2::Y, DVec2::X) * sides;
        }
        let mirror = [self.flips.horizontal, self.flips.vertical].map(|flipped| if flipped { -1.0 } else { 1.0 });
        let sides = DMat2::from_diagonal(mirror.into()) * sides;
        DAffine2::from_mat2_translation(sides, centre - sides * self.size() / 2.0)
    }
}
