//! Conversions between cells and an engine's coordinates.

use warpath::{Axes, Space};

use crate::geometry::{Vec2, Vec3};
use crate::pointers::Out;
use crate::status::{Outcome, Status, choose, guard};

/// How an engine's axes lie. East is +x in all of them.
#[repr(u32)]
#[expect(dead_code, clippy::enum_variant_names, reason = "it names the library's axes for C")]
pub enum EngineAxes {
    /// y is up and z runs south, as in Godot.
    YUpRightHanded = 0,
    /// y is up and z runs north, as in Unity.
    YUpLeftHanded = 1,
    /// z is up and y runs north, as in 2D where y runs up the screen.
    ZUpRightHanded = 2,
    /// z is up and y runs south, as in Unreal, and in 2D where y runs down the screen.
    ZUpLeftHanded = 3,
}

/// Where the map lies in an engine's world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EngineSpace {
    /// A `WarpathEngineAxes`.
    pub axes: u32,
    /// A cell's side in the engine's units. Heights have the same scale.
    pub cell_size: f32,
    /// The engine's place of the map's north-west corner, at height 0.
    pub origin: Vec3,
}

impl EngineSpace {
    fn to_space(self) -> Outcome<Space> {
        let all = [Axes::YUpRightHanded, Axes::YUpLeftHanded, Axes::ZUpRightHanded, Axes::ZUpLeftHanded];
        Ok(Space::new(choose("set of axes", self.axes, &all)?, self.cell_size)?.with_origin(self.origin)?)
    }
}

/// Gives the engine's place for x, y and height.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_to_engine(space: EngineSpace, place: Vec3, converted: Out<Vec3>) -> Status {
    guard(|| converted.fill("converted", || Ok(space.to_space()?.place_to_engine(place).into())))
}

/// Gives x, y and height for a place of the engine.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_place_to_map(space: EngineSpace, place: Vec3, converted: Out<Vec3>) -> Status {
    guard(|| converted.fill("converted", || Ok(space.to_space()?.place_to_map(place).into())))
}

/// Gives the engine's turn about its up axis, in radians, that takes +x onto a heading.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_yaw_of(space: EngineSpace, heading: Vec2, yaw: Out<f32>) -> Status {
    guard(|| yaw.fill("yaw", || Ok(space.to_space()?.yaw_of(heading))))
}

/// Gives the degrees on the map for a yaw in radians, as facings and shapes take them.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_yaw_to_degrees(space: EngineSpace, yaw: f32, degrees: Out<f32>) -> Status {
    guard(|| degrees.fill("degrees", || Ok(space.to_space()?.yaw_to_degrees(yaw))))
}
