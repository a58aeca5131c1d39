//! The records of orders, and the orders that are still in the post.

use super::codec::{Reader, Sink};
use super::stored::{Stored, stored_enum, stored_struct};
use crate::error::Result;
use crate::map::Map;
use crate::plan::{PausedParty, PausedSearch, Target};
use crate::search::Frontier;
use crate::sim::commands::{Input, OrderSender, Posted};
use crate::sim::orders::{Allotment, Book, Formation, Front, Gap, Goal, Layout, March, Order, Record, Seat};

stored_enum!(Goal { 0 => Point(point), 1 => Unit(unit), 2 => Obstacle(obstacle), 3 => Away(from), 4 => Nearest, 5 => Patrol });
stored_enum!(Target { 0 => Point(point), 1 => Obstacle(obstacle) });
stored_enum!(Layout { 0 => Line(ranks), 1 => Column, 2 => Square, 3 => Wedge, 4 => Keep, 5 => Offsets(offsets) });
stored_struct!(Order {
    goal,
    within,
    beyond,
    facing,
    keep_together,
    queued,
    fight,
    breach,
    persist,
    clear_shot,
    besieges
});
stored_struct!(Formation { layout, spacing, in_front, behind });
stored_struct!(Front { centre, spread, width, two_way_until });
stored_struct!(March { route, progress, slots, strength, gaps, has_stragglers });
stored_struct!(Gap { at, half_width });
stored_struct!(Allotment { target, seats, paused });
stored_struct!(Seat { unit, goal, reachable });
stored_struct!(PausedParty { class, start, centre, reachable, search });
stored_struct!(PausedSearch { places, frontier, keeps_level, leaks });
stored_struct!(Frontier { open, costs, rim });
stored_struct!(Record {
    order, team, targets, formation, members, wants_places, regroups_at, allotment, deserters, is_outdated, crowded,
    anchor, front, facing, ways, full, march,
} but { quarry: None });

/// A free slot is stored as nothing, and those at the end are not stored.
pub(super) fn write_book(out: &mut impl Sink, map: &Map, book: &Book) {
    let is_open = |record: &&Record| !record.members.is_empty();
    let length = book.records().iter().rposition(|record| is_open(&record)).map_or(0, |last| last + 1);
    out.u64(book.given);
    out.list(&book.records()[..length], |out, record| {
        out.option(Some(record).filter(is_open), |out, record| record.write(out, map));
    });
}

pub(super) fn read_book(input: &mut Reader, map: &Map) -> Result<Book> {
    let (given, free) = (input.u64()?, || Record::new(Order::patrol().into(), 0));
    let records = input.list(usize::MAX, |input| Ok(Option::<Record>::read(input, map)?.unwrap_or_else(free)))?;
    Ok(Book::restore(records, given))
}

pub(super) fn write_posted(out: &mut impl Sink, posted: &[Posted]) {
    out.list(posted, |out, posted| {
        out.u32(posted.player);
        out.u64(posted.sequence);
        out.bytes(&posted.bytes);
    });
}

pub(super) fn read_posted(input: &mut Reader, sender: &OrderSender) -> Result<()> {
    let read = |input: &mut Reader| {
        let (player, sequence) = (input.u32()?, input.u64()?);
        let mut command = Input { rest: input.rest };
        sender.post(player, sequence, command.read()?)?;
        input.rest = command.rest;
        Ok(())
    };
    input.list(usize::MAX, read).map(drop)
}
