//! Conversions between the map's cells and an engine's coordinates.

use glam::Vec3;

use crate::error::{Result, check_range};
use crate::limits::{MAX_CELL_SIZE, MAX_COORDINATE, MIN_CELL_SIZE};
use crate::point::Point;

/// How an engine's axes lie. East is +x in all of them, so a map looks the same from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Axes {
    /// y is up and z runs south, as in Bevy, Godot and three.js.
    YUpRightHanded,
    /// y is up and z runs north, as in Unity.
    YUpLeftHanded,
    /// z is up and y runs north, as in Blender, and in 2D where y runs up the screen.
    ZUpRightHanded,
    /// z is up and y runs south, as in Unreal, and in 2D where y runs down the screen.
    ZUpLeftHanded,
}

impl Axes {
    /// Turns east, south and up into x, y and z.
    fn to_engine(self, [east, south, up]: [f32; 3]) -> Vec3 {
        match self {
            Self::YUpRightHanded => Vec3::new(east, up, south),
            Self::YUpLeftHanded => Vec3::new(east, up, -south),
            Self::ZUpRightHanded => Vec3::new(east, -south, up),
            Self::ZUpLeftHanded => Vec3::new(east, south, up),
        }
    }

    fn to_map(self, [x, y, z]: [f32; 3]) -> Vec3 {
        match self {
            Self::YUpRightHanded => Vec3::new(x, z, y),
            Self::YUpLeftHanded => Vec3::new(x, -z, y),
            Self::ZUpRightHanded => Vec3::new(x, -y, z),
            Self::ZUpLeftHanded => Vec3::new(x, y, z),
        }
    }

    /// 1 if a positive turn about the up axis goes from east towards south, as the map's does.
    fn turn_sign(self) -> f32 {
        match self {
            Self::YUpLeftHanded | Self::ZUpLeftHanded => 1.0,
            Self::YUpRightHanded | Self::ZUpRightHanded => -1.0,
        }
    }
}

/// Where the map lies in an engine's world. It converts places, lengths and headings both ways,
/// and gives the same bits on every target.
///
/// ```
/// use warpath::{Axes, Space};
///
/// // Cells of half a metre, y up, and the middle of a 64 × 64 map at the origin.
/// let space = Space::new(Axes::YUpRightHanded, 0.5)?.centred([64, 64]);
/// assert_eq!(space.place_to_engine([40.0, 32.0, 2.0]), [4.0, 1.0, 0.0]);
/// assert_eq!(space.place_to_map([4.0, 1.0, 0.0]), [40.0, 32.0, 2.0]);
/// assert_eq!(space.length_to_map(3.0), 6.0);
/// # Ok::<(), warpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    axes: Axes,
    cell_size: f32,
    origin: Vec3,
}

impl Space {
    /// Cells of `cell_size` engine units, with the map's north-west corner at the engine's origin.
    /// Heights have the same scale.
    ///
    /// # Errors
    /// If the size is outside the [`limits`](crate::limits).
    pub fn new(axes: Axes, cell_size: f32) -> Result<Self> {
        check_range("a cell's size", cell_size, MIN_CELL_SIZE, MAX_CELL_SIZE)?;
        Ok(Self { axes, cell_size, origin: Vec3::ZERO })
    }

    /// Puts the map's north-west corner, at height 0, on this place of the engine.
    ///
    /// # Errors
    /// If the place is not finite.
    pub fn with_origin(self, origin: impl Into<[f32; 3]>) -> Result<Self> {
        let origin = origin.into();
        origin.into_iter().try_for_each(|value| check_range("an origin", value, -MAX_COORDINATE, MAX_COORDINATE))?;
        Ok(Self { origin: origin.into(), ..self })
    }

    /// Puts the middle of a map of `size` cells, at height 0, on the engine's origin.
    #[must_use]
    pub fn centred(self, size: [u32; 2]) -> Self {
        let [east, south] = size.map(|cells| cells as f32 * -0.5);
        Self { origin: self.axes.to_engine([east, south, 0.0]) * self.cell_size, ..self }
    }

    /// The engine's place of the map's north-west corner.
    pub fn origin(&self) -> [f32; 3] {
        self.origin.into()
    }

    /// The engine's up axis, about which a yaw turns.
    pub fn up(&self) -> [f32; 3] {
        self.axes.to_engine([0.0, 0.0, 1.0]).into()
    }

    /// The engine's place for x, y and height.
    pub fn place_to_engine(&self, place: impl Into<[f32; 3]>) -> [f32; 3] {
        (self.axes.to_engine(place.into()) * self.cell_size + self.origin).into()
    }

    /// x, y and height for a place of the engine.
    pub fn place_to_map(&self, place: impl Into<[f32; 3]>) -> [f32; 3] {
        (self.axes.to_map((Vec3::from(place.into()) - self.origin).into()) / self.cell_size).into()
    }

    /// The target for a place of the engine, on the layer that is nearest to its height.
    pub fn point(&self, place: impl Into<[f32; 3]>) -> Point {
        Point::from_xyz(self.place_to_map(place))
    }

    /// A length, speed or acceleration in the engine's units.
    pub fn length_to_engine(&self, cells: f32) -> f32 {
        cells * self.cell_size
    }

    /// A length, speed or acceleration in cells.
    pub fn length_to_map(&self, length: f32) -> f32 {
        length / self.cell_size
    }

    /// A heading's vector along the engine's axes. Its length stays as it is.
    pub fn direction_to_engine(&self, direction: impl Into<[f32; 2]>) -> [f32; 3] {
        let [east, south] = direction.into();
        self.axes.to_engine([east, south, 0.0]).into()
    }

    /// The level part of an engine's vector, along the map's axes. It is not scaled.
    pub fn direction_to_map(&self, direction: impl Into<[f32; 3]>) -> [f32; 2] {
        self.axes.to_map(direction.into()).truncate().into()
    }

    /// The yaw of a heading's vector: the engine's turn about [`up`](Self::up), in radians, that
    /// takes +x onto it.
    pub fn yaw_of(&self, heading: impl Into<[f32; 2]>) -> f32 {
        let [east, south] = heading.into();
        libm::atan2f(south, east) * self.axes.turn_sign()
    }

    /// The yaw for degrees on the map, as a [`Shape`](crate::Shape) gives them.
    pub fn degrees_to_yaw(&self, degrees: f32) -> f32 {
        degrees.to_radians() * self.axes.turn_sign()
    }

    /// The degrees on the map for a yaw, as facings and shapes take them.
    pub fn yaw_to_degrees(&self, yaw: f32) -> f32 {
        yaw.to_degrees() * self.axes.turn_sign()
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec2};

    use super::*;

    /// Where 4 cells east, 6 south and 1 up lies, with cells of 2 and the corner at (100, 200, 300).
    const PLACES: [(Axes, [f32; 3]); 4] = [
        (Axes::YUpRightHanded, [108.0, 202.0, 312.0]),
        (Axes::YUpLeftHanded, [108.0, 202.0, 288.0]),
        (Axes::ZUpRightHanded, [108.0, 188.0, 302.0]),
        (Axes::ZUpLeftHanded, [108.0, 212.0, 302.0]),
    ];

    #[test]
    fn places_convert_both_ways() -> Result<()> {
        for (axes, place) in PLACES {
            let space = Space::new(axes, 2.0)?.with_origin([100.0, 200.0, 300.0])?;
            assert_eq!(space.place_to_engine([4.0, 6.0, 1.0]), place, "{axes:?}");
            assert_eq!(space.point(place), Point::at_height([4.0, 6.0], 1.0), "{axes:?}");
            assert_eq!(space.centred([10, 30]).place_to_engine([5.0, 15.0, 0.0]), [0.0; 3], "{axes:?}");
        }
        Ok(())
    }

    #[test]
    fn a_yaw_turns_the_x_axis_onto_the_heading() -> Result<()> {
        for (axes, _) in PLACES {
            let space = Space::new(axes, 2.0)?;
            for degrees in [0.0f32, 30.0, 90.0, 170.0, -100.0] {
                let heading = Vec2::from_angle(degrees.to_radians());
                let (yaw, direction) = (space.yaw_of(heading), space.direction_to_engine(heading));
                let turned = Quat::from_axis_angle(space.up().into(), yaw) * Vec3::X;
                assert!(turned.abs_diff_eq(direction.into(), 1e-5), "{axes:?} at {degrees}: {turned}");
                assert_eq!(space.direction_to_map(direction), heading.to_array());
                assert!((space.yaw_to_degrees(yaw) - degrees).abs() < 1e-3);
                assert!((space.degrees_to_yaw(degrees) - yaw).abs() < 1e-5);
            }
        }
        Ok(())
    }

    #[test]
    fn a_bad_size_or_origin_is_refused() -> Result<()> {
        for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
            assert!(Space::new(Axes::ZUpLeftHanded, size).is_err(), "{size}");
        }
        assert!(Space::new(Axes::ZUpLeftHanded, 1.0)?.with_origin([0.0, f32::NAN, 0.0]).is_err());
        Ok(())
    }
}
