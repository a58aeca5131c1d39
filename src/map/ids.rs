//! Handles for the things on a map.
//!
//! Each holds a fingerprint of what it names. An id from another map is therefore refused, while
//! peers that build the same map, and a restored snapshot, agree on every id.

/// Defines an id of an index and a check word, which travels as a `u64`.
macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) check: u32,
        }

        impl $name {
            /// A small number for indexing the game's own tables. No two live ids of one kind
            /// share it.
            pub fn index(self) -> usize {
                self.index as usize
            }

            /// The id as a number, for a network message or a saved game.
            pub fn to_bits(self) -> u64 {
                u64::from(self.check) << 32 | u64::from(self.index)
            }

            /// The reverse of [`to_bits`](Self::to_bits). Calls refuse an id that names nothing.
            pub fn from_bits(bits: u64) -> Self {
                Self { index: bits as u32, check: (bits >> 32) as u32 }
            }
        }
    };
}
pub(crate) use define_id;

define_id! {
    /// Names a [`Class`](crate::Class) on a map. Indices count from 0 in the order added.
    ClassId
}
define_id! {
    /// Names a [`Bridge`](crate::Bridge). Indices count from 0 in the order added.
    BridgeId
}
define_id! {
    /// Names a placed obstacle. It goes stale when the obstacle is removed.
    ObstacleId
}
define_id! {
    /// Names a [`Link`](crate::Link). It goes stale when the link is removed.
    LinkId
}
define_id! {
    /// Names an [`Avoidance`](crate::Avoidance). It goes stale when the area is removed.
    AvoidanceId
}
