//! What players tell their units, and the record that the simulation keeps of it.

mod book;
mod formation;
mod inbox;
mod order;

pub(crate) use book::{Allotment, Book, Front, March, Quarry, Record, Seat, Wants};
pub use formation::Formation;
pub(crate) use formation::Layout;
pub use inbox::OrderSender;
pub(crate) use inbox::{Inbox, PostedOrder, check_unit_list};
pub(crate) use order::{Command, Goal};
pub use order::{Order, OrderId};
