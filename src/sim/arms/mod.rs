//! Weapons, and what the simulation keeps for the units that fight. A game without any keeps nothing.

mod armoury;
mod weapon;

pub(crate) use armoury::{Armoury, Fighter};
pub use weapon::Arms;
