//! A tile as Tiled draws it, painted or as an object.

use glam::{DAffine2, DMat2, DVec2};
use tiled::{FillMode, ObjectAlignment, TileData, TileRenderSize, Tileset};

use super::ledger::{Entry, Ledger};
use super::outlines::Outlines;
use super::projection::{Projection, bounds};
use super::properties::Properties;

/// Tiled flips across the diagonal first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

pub(super) struct Artwork<'a> {
    pub tileset: &'a Tileset,
    pub entry: &'a Entry,
    /// Only a tile that the tileset describes has any.
    data: Option<&'a TileData>,
    flips: Flips,
}

impl<'a> Artwork<'a> {
    pub fn new(tileset: &'a Tileset, data: Option<&'a TileData>, flips: Flips, ledger: &'a Ledger) -> Self {
        Self { tileset, entry: ledger.of_tileset(tileset), data, flips }
    }

    pub fn exists_as(&self, id: u32) -> bool {
        self.data.is_some() || self.tileset.image.is_some() && self.entry.tile_count.is_none_or(|count| id < count)
    }

    pub fn class(&self) -> &'a str {
        self.data.map_or("", |data| data.user_type.trim())
    }

    pub fn properties(&self) -> Option<&'a tiled::Properties> {
        self.data.map(|data| &data.properties)
    }

    /// Its own properties. Those that only an object can use are there for objects to inherit.
    pub fn checked_properties(&self) -> Result<Option<Properties<'a>>, String> {
        self.properties().map(|own| Properties::of(own).check_spelling(&["terrain", "solid", "height"])).transpose()
    }

    pub fn solid_by_default(&self) -> Result<Option<bool>, String> {
        Properties::of(&self.tileset.properties).flag("solid")
    }

    /// The size of its image in pixels.
    pub fn size(&self) -> DVec2 {
        let own =
            self.data.and_then(|data| data.image_rect).map(|rect| glam::ivec2(rect.width, rect.height).as_dvec2());
        let common = glam::uvec2(self.tileset.tile_width, self.tileset.tile_height).as_dvec2();
        own.filter(|size| size.min_element() > 0.0).unwrap_or(common).max(DVec2::ONE)
    }

    /// From its image to the screen, when it is painted in cell (0, 0).
    pub fn painted(&self, projection: Projection) -> DAffine2 {
        let frame = if self.tileset.tile_render_size == TileRenderSize::Grid { projection.tile } else { self.size() };
        DAffine2::from_translation(projection.tile_anchor() - frame.with_x(0.0)) * self.drawn_in(frame)
    }

    /// From its image to the screen round the position of an object of the size `frame`, before that is turned.
    pub fn placed(&self, projection: Projection, frame: DVec2) -> DAffine2 {
        use ObjectAlignment::*;
        let anchor = match self.tileset.object_alignment {
            TopLeft => [0.0, 0.0],
            Top => [0.5, 0.0],
            TopRight => [1.0, 0.0],
            Left => [0.0, 0.5],
            Center => [0.5, 0.5],
            Right => [1.0, 0.5],
            Bottom => [0.5, 1.0],
            Unspecified if projection.isometric => [0.5, 1.0],
            BottomLeft | Unspecified => [0.0, 1.0],
            BottomRight => [1.0, 1.0],
        };
        DAffine2::from_translation(-frame * DVec2::from(anchor)) * self.drawn_in(frame)
    }

    /// The least and greatest coordinates of its image on the screen.
    pub fn bounds(&self, to_screen: DAffine2) -> [DVec2; 2] {
        bounds(to_screen * DAffine2::from_scale(self.size()))
    }

    /// `to_cells` places its image.
    pub fn add_collision_shapes(&self, outlines: &mut Outlines, to_cells: DAffine2) -> Result<(), String> {
        let grid = self.entry.isometric_grid;
        let projection = Projection { tile: grid.unwrap_or(DVec2::ONE), isometric: grid.is_some() };
        // An isometric grid's one cell lies at the bottom left of the image.
        let origin = grid.map_or(DVec2::ZERO, |grid| DVec2::new(grid.x / 2.0, self.size().y - grid.y));
        let to_cells = to_cells * DAffine2::from_translation(origin);
        for object in self.data.and_then(|data| data.collision.as_ref()).map_or(&[][..], |layer| layer.object_data()) {
            if !Properties::of(&object.properties).is_set("ignore")? {
                outlines.add(&object.shape, to_cells * projection.shape_to_screen(object))?;
            }
        }
        Ok(())
    }

    /// From its image to a frame whose top left corner is the origin.
    fn drawn_in(&self, frame: DVec2) -> DAffine2 {
        let mut scale = frame / self.size();
        if self.tileset.fill_mode == FillMode::PreserveAspectFit {
            scale = DVec2::splat(scale.min_element());
        }
        let offset = glam::ivec2(self.tileset.offset_x, self.tileset.offset_y).as_dvec2();
        let (mut centre, mut sides) = (frame / 2.0 + offset * scale, DMat2::from_diagonal(scale));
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
