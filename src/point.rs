//! Places on the map, as callers name them.

use glam::Vec2;

use crate::error::{Result, check_range};
use crate::limits::MAX_COORDINATE;

/// A place on the map, in cells: x runs east and y south.
///
/// Anything that converts into `[f32; 2]` is a point, and means the topmost usable node there.
/// [`Point::at_height`] picks a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub(crate) at: Vec2,
    pub(crate) height: Option<f32>,
}

impl Point {
    /// The usable node at `at` that is nearest to `height`.
    pub fn at_height(at: impl Into<[f32; 2]>, height: f32) -> Self {
        Self { at: Vec2::from(at.into()), height: Some(height) }
    }

    /// The point for x, y and height, as paths, goals and positions give them.
    pub fn from_xyz(xyz: impl Into<[f32; 3]>) -> Self {
        let [x, y, height] = xyz.into();
        Self::at_height([x, y], height)
    }

    /// x and y.
    pub fn position(&self) -> [f32; 2] {
        self.at.into()
    }

    /// The height that picks the layer, if one was given.
    pub fn height(&self) -> Option<f32> {
        self.height
    }

    pub(crate) fn check(&self, what: &str) -> Result<()> {
        [self.at.x, self.at.y, self.height.unwrap_or(0.0)]
            .into_iter()
            .try_for_each(|value| check_range(what, value, -MAX_COORDINATE, MAX_COORDINATE))
    }
}

impl<T: Into<[f32; 2]>> From<T> for Point {
    fn from(at: T) -> Self {
        Self { at: Vec2::from(at.into()), height: None }
    }
}
