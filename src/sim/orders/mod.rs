//! What players tell their units, and the record that the simulation keeps of it.

mod book;
mod formation;
mod order;
mod record;
mod unit_list;

pub(crate) use book::Book;
pub use formation::Formation;
pub(crate) use formation::Layout;
pub use order::Order;
pub(crate) use order::{Brief, Goal};
pub(crate) use record::{Allotment, Front, Gap, March, Quarry, Record, Seat};
pub(crate) use unit_list::check_unit_list;
