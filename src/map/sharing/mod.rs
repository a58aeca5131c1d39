//! Containers that the copies of a map, and of what is derived from it, have in common until one is edited.

mod chunks;
mod paged;
mod shared;

pub(crate) use chunks::Chunks;
pub(crate) use paged::Paged;
pub(crate) use shared::Shared;

/// Implements `Clone` for a struct with these fields. Unlike the derived one, its `clone_from` calls
/// theirs, which a [`Paged`] needs.
macro_rules! clone_by_fields {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_fields;
