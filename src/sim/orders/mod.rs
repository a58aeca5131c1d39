//! What players tell their units, and the record that the simulation keeps of it.

mod book;
mod formation;
mod inbox;
mod order;
mod record;

pub(crate) use book::Book;
pub use formation::Formation;
pub(crate) use formation::Layout;
pub use inbox::OrderSender;
pub(crate) use inbox::{Inbox, PostedOrder, check_unit_list};
pub use order::Order;
pub(crate) use order::{Brief, Goal};
pub(crate) use record::{Allotment, Front, Gap, March, Quarry, Record, Seat};
