//! The records of orders, and the orders that are still in the post.

use super::codec::{Reader, Sink, ensure};
use super::stored::{Stored, stored_enum, stored_struct};
use crate::error::Result;
use crate::map::Map;
use crate::plan::{PausedParty, PausedSearch, Target};
use crate::search::Frontier;
use crate::sim::orders::{
    Allotment, Formation, Front, Goal, Layout, March, Order, OrderId, OrderSender, PostedOrder, Record, Seat, Wants,
};

stored_enum!(Goal { 0 => Point(point), 1 => Unit(unit), 2 => Obstacle(obstacle), 3 => Away(from), 4 => Nearest, 5 => Patrol });
stored_enum!(Target { 0 => Point(point), 1 => Obstacle(obstacle) });
stored_enum!(Layout { 0 => Line(ranks), 1 => Column, 2 => Square, 3 => Wedge, 4 => Keep, 5 => Offsets(offsets) });
stored_enum!(Wants { 0 => Nothing, 1 => Check, 2 => NewPlaces, 3 => Places });
stored_struct!(Order { goal, within, beyond, facing, keep_together, queued });
stored_struct!(Formation { layout, spacing, in_front, behind });
stored_struct!(Front { centre, spread, width });
stored_struct!(March { route, progress, slots, strength });
stored_struct!(Allotment { team, target, seats, paused });
stored_struct!(Seat { number, goal, reachable });
stored_struct!(PausedParty { class, start, centre, reachable, search });
stored_struct!(PausedSearch { places, frontier, keeps_level, leaks });
stored_struct!(Frontier { open, costs, rim });
stored_struct!(PostedOrder { player, sequence, units, order, targets, formation });

/// A free slot is stored as its count of 0 alone.
impl Stored for Record {
    fn write(&self, out: &mut impl Sink, map: &Map) {
        let Self {
            id,
            order,
            targets,
            formation,
            members,
            live,
            wants,
            allotment,
            placed_at,
            crowded,
            anchor,
            front,
            facing,
            ways,
            march,
            quarry: _,
        } = self;
        out.u32(*live);
        macro_rules! write_all {
            ($($field:ident),*) => { $($field.write(out, map);)* };
        }
        if *live > 0 {
            write_all!(
                id, order, targets, formation, members, wants, allotment, placed_at, crowded, anchor, front, facing,
                ways, march
            );
        }
    }

    fn read(input: &mut Reader, map: &Map) -> Result<Self> {
        let mut record = Self { live: input.u32()?, ..Self::new(OrderId::default(), Order::patrol()) };
        macro_rules! read_all {
            ($($field:ident),*) => { $(record.$field = Stored::read(input, map)?;)* };
        }
        if record.live > 0 {
            read_all!(
                id, order, targets, formation, members, wants, allotment, placed_at, crowded, anchor, front, facing,
                ways, march
            );
        }
        Ok(record)
    }
}

pub(super) fn write_posted(out: &mut impl Sink, map: &Map, posted: &[PostedOrder]) {
    out.list(posted, |out, order| order.write(out, map));
}

pub(super) fn read_posted(input: &mut Reader, map: &Map, sender: &OrderSender) -> Result<()> {
    let posted: Vec<PostedOrder> = Stored::read(input, map)?;
    ensure(input.rest.is_empty(), "bytes are left over")?;
    posted.iter().try_for_each(|order| sender.post(order.player, order.sequence, &order.units, order.command()))
}
