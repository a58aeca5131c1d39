//! Places and shapes.

use bytemuck::{Pod, Zeroable};

/// A position or a direction on the ground plane.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vec2 {
    /// Eastward.
    pub x: f32,
    /// Southward.
    pub y: f32,
}

/// A place with its height, or a place along an engine's axes.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Vec3 {
    /// On the map, eastward.
    pub x: f32,
    /// On the map, southward.
    pub y: f32,
    /// On the map, the height.
    pub z: f32,
}

/// A place that a call is given: the topmost usable layer there, unless it has a height.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Point {
    /// Eastward.
    pub x: f32,
    /// Southward.
    pub y: f32,
    /// Picks the layer that is nearest to it.
    pub height: f32,
    /// Whether the height counts.
    pub has_height: bool,
}

/// A place that there may not be.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct MaybePlace {
    /// x, y and height, or zeros.
    pub place: Vec3,
    /// Whether there is one.
    pub exists: bool,
}

/// A rectangle of whole cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CellRect {
    /// Its westmost column.
    pub x: u32,
    /// Its northmost row.
    pub y: u32,
    /// Its number of columns.
    pub width: u32,
    /// Its number of rows.
    pub height: u32,
}

/// A turned rectangle, or a circle if it has a radius.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    /// Its centre.
    pub centre: Vec2,
    /// A rectangle's width and length before it is turned.
    pub size: Vec2,
    /// A rectangle's angle, from +x towards +y.
    pub degrees: f32,
    /// A circle's radius, or 0 for a rectangle.
    pub radius: f32,
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        [x, y]
    }
}

impl From<[f32; 3]> for Vec3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        [x, y, z]
    }
}

impl Point {
    pub const ORIGIN: Self = Self { x: 0.0, y: 0.0, height: 0.0, has_height: false };
}

impl From<Point> for warpath::Point {
    fn from(Point { x, y, height, has_height }: Point) -> Self {
        if has_height { Self::at_height([x, y], height) } else { [x, y].into() }
    }
}

impl From<warpath::Point> for Point {
    fn from(point: warpath::Point) -> Self {
        let ([x, y], height) = (point.position(), point.height());
        Self { x, y, height: height.unwrap_or(0.0), has_height: height.is_some() }
    }
}

impl From<Option<[f32; 3]>> for MaybePlace {
    fn from(place: Option<[f32; 3]>) -> Self {
        Self { place: place.unwrap_or_default().into(), exists: place.is_some() }
    }
}

impl From<CellRect> for [u32; 4] {
    fn from(CellRect { x, y, width, height }: CellRect) -> Self {
        [x, y, width, height]
    }
}

impl From<Shape> for warpath::Shape {
    fn from(Shape { centre, size, degrees, radius }: Shape) -> Self {
        if radius == 0.0 { Self::rectangle(centre, size, degrees) } else { Self::circle(centre, radius) }
    }
}

impl From<&warpath::Shape> for Shape {
    fn from(shape: &warpath::Shape) -> Self {
        let (centre, size) = (shape.centre().into(), shape.size().into());
        Self { centre, size, degrees: shape.degrees(), radius: shape.radius().unwrap_or(0.0) }
    }
}
