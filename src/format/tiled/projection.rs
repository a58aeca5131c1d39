//! How Tiled's three kinds of coordinates relate: those of objects, pixels on the screen, and cells.

use glam::{DAffine2, DMat2, DVec2};

use super::model::Object;

/// The screen's origin is the north-west corner of cell (0, 0).
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// The size of a cell on the screen.
    pub tile: DVec2,
    pub isometric: bool,
}

impl Projection {
    pub fn cells_to_screen(self) -> DMat2 {
        let half = self.tile / 2.0;
        if self.isometric { DMat2::from_cols(half, half.with_x(-half.x)) } else { DMat2::from_diagonal(self.tile) }
    }

    pub fn screen_to_cells(self) -> DAffine2 {
        DAffine2::from_mat2(self.cells_to_screen().inverse())
    }

    /// Isometric objects are measured in tile heights along both axes of the grid.
    fn objects_to_screen(self) -> DMat2 {
        if self.isometric { self.cells_to_screen() / self.tile.y } else { DMat2::IDENTITY }
    }

    /// Puts the origin on an object's position, and turns the screen about it as the object is turned.
    pub fn pivot_of(self, object: &Object) -> DAffine2 {
        let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
        let position = self.objects_to_screen() * object.position;
        DAffine2::from_cols(DVec2::new(cos, sin), DVec2::new(-sin, cos), position)
    }

    /// From the coordinates of an object's shape to the screen.
    pub fn shape_to_screen(self, object: &Object) -> DAffine2 {
        self.pivot_of(object) * DAffine2::from_mat2(self.objects_to_screen())
    }

    /// Where the bottom left corner of a tile is drawn that is painted in cell (0, 0).
    pub fn tile_anchor(self) -> DVec2 {
        DVec2::new(if self.isometric { -self.tile.x / 2.0 } else { 0.0 }, self.tile.y)
    }

    /// The ground under a picture that spans `low` to `high`, as the place on the screen of a unit square. An
    /// isometric picture stands on a diamond as wide as itself, and the rest of it is height.
    pub fn footprint(self, [low, high]: [DVec2; 2]) -> DAffine2 {
        if !self.isometric {
            return DAffine2::from_mat2_translation(DMat2::from_diagonal(high - low), low);
        }
        let cells = (high.x - low.x) / self.tile.x;
        let top = DVec2::new(low.x.midpoint(high.x), high.y - cells * self.tile.y);
        DAffine2::from_mat2_translation(self.cells_to_screen() * cells, top)
    }
}

/// The least and greatest coordinates of a unit square's image.
pub(super) fn bounds(square: DAffine2) -> [DVec2; 2] {
    let (centre, sides) = (square.transform_point2(DVec2::splat(0.5)), square.matrix2);
    let half = (sides.x_axis.abs() + sides.y_axis.abs()) / 2.0;
    [centre - half, centre + half]
}
