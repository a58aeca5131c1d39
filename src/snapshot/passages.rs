//! The links and the areas to avoid in a snapshot's map.

use super::codec::{Reader, Sink};
use crate::error::Result;
use crate::map::{Avoidance, Link, Map, Slots, Slotted};

/// Whether the map has ever held one.
pub(super) fn are_used(map: &Map) -> bool {
    !map.links.slots().is_empty() || !map.avoidances.slots().is_empty()
}

pub(super) fn write_links(out: &mut impl Sink, links: &Slots<Link>) {
    write_slots(out, links, |out, link| {
        link.ends.into_iter().for_each(|end| out.point(end));
        out.f32(link.seconds);
        out.u8(link.both_ways.into());
        out.u8(link.open.into());
        out.option(link.classes.as_ref(), |out, classes| out.list(classes, |out, class| out.u64(class.to_bits())));
    });
}

pub(super) fn write_avoidances(out: &mut impl Sink, areas: &Slots<Avoidance>) {
    write_slots(out, areas, |out, area| {
        out.u32(area.team);
        out.shape(area.shape);
        out.f32(area.extra_cost);
    });
}

pub(super) fn write_capacities(out: &mut impl Sink, links: &Slots<Link>) {
    links.iter().for_each(|(_, _, link)| out.option(link.capacity, Sink::u32));
}

pub(super) fn read_capacities(input: &mut Reader, map: &mut Map) -> Result<()> {
    for slot in 0..map.links.slots().len() as u32 {
        if let Some(link) = map.links.value_mut(slot) {
            link.capacity = input.option(Reader::u32)?;
        }
    }
    map.links().try_for_each(|(_, link)| link.check(map))
}

fn write_slots<S: Sink, T: Slotted>(out: &mut S, slots: &Slots<T>, write: impl Fn(&mut S, &T)) {
    out.list(slots.slots(), |out, slot| {
        out.u32(slot.generation);
        out.option(slot.value.as_ref(), &write);
    });
}
