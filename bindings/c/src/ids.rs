//! Ids. They are spelled out because the generators do not expand macros.

use bytemuck::{Pod, Zeroable};

/// Names a unit, until it leaves the simulation.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct UnitId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names a kind of unit.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ClassId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names a bridge.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct BridgeId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names an obstacle or a gate, until it is removed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ObstacleId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names a link, until it is removed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct LinkId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names an area to avoid, until it is removed.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct AvoidanceId {
    /// A small number for the game's own tables. No two live ids of this kind share it.
    pub index: u32,
    /// Tells it from others that have had the index.
    pub check: u32,
}

/// Names an order in its events.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct OrderId {
    /// Orders count up from 0.
    pub number: u64,
}

impl From<warpath::OrderId> for OrderId {
    fn from(id: warpath::OrderId) -> Self {
        Self { number: id.to_bits() }
    }
}

/// As the index of a unit in a column, stands for none.
#[allow(dead_code, reason = "it names the library's number for C")]
pub const NOBODY: u32 = 0xFFFF_FFFF;

/// In a question, a team to which every gate is shut.
pub const NO_TEAM: u32 = 0xFFFF_FFFF;

pub fn team_of(number: u32) -> Option<u32> {
    (number != NO_TEAM).then_some(number)
}

macro_rules! convert_both_ways {
    ($($id:ident),*) => {$(
        impl From<warpath::$id> for $id {
            fn from(id: warpath::$id) -> Self {
                Self { index: id.to_bits() as u32, check: (id.to_bits() >> u32::BITS) as u32 }
            }
        }

        impl From<$id> for warpath::$id {
            fn from(id: $id) -> Self {
                Self::from_bits(u64::from(id.check) << u32::BITS | u64::from(id.index))
            }
        }
    )*};
}

convert_both_ways!(UnitId, ClassId, BridgeId, ObstacleId, LinkId, AvoidanceId);

/// A list in the library's own type.
pub fn converted<T: Copy + Into<U>, U>(values: &[T]) -> Vec<U> {
    values.iter().map(|&value| value.into()).collect()
}
