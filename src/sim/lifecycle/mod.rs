//! The one way into an order, and the one way out of it in an event.

mod ending;
mod giving;
mod jumps;
mod sorties;

pub(crate) use ending::{end_leg, end_orders, end_task, finish, leave_off, replace_orders, resume, take_next_target};
pub(crate) use giving::{change_records, give};
pub(crate) use jumps::{come_back, set_down};
pub(crate) use sorties::{post_of, sally};
