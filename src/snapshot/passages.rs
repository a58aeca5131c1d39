//! The links and the areas to avoid in a snapshot's map.

use super::codec::{Reader, Sink, ensure};
use crate::error::Result;
use crate::limits::MAX_CLASSES;
use crate::map::{Avoidance, ClassId, Link, Map, Slot, Slots, Slotted};

/// Whether the map has ever held one.
pub(super) fn are_used(map: &Map) -> bool {
    !map.links.slots().is_empty() || !map.avoidances.slots().is_empty()
}

pub(super) fn write(out: &mut impl Sink, map: &Map) {
    write_slots(out, &map.links, |out, link| {
        link.ends.into_iter().for_each(|end| out.point(end));
        out.f32(link.seconds);
        out.u8(link.both_ways.into());
        out.u8(link.open.into());
        out.option(link.classes.as_ref(), |out, classes| out.list(classes, |out, class| out.u64(class.to_bits())));
    });
    write_slots(out, &map.avoidances, |out, area| {
        out.u32(area.team);
        out.shape(area.shape);
        out.f32(area.extra_cost);
    });
}

pub(super) fn read(input: &mut Reader, map: &mut Map) -> Result<()> {
    map.links = read_slots(input, |input| {
        let link = Link {
            ends: [input.point()?, input.point()?],
            seconds: input.f32()?,
            both_ways: input.bool()?,
            open: input.bool()?,
            classes: input.option(|input| input.list(MAX_CLASSES, |input| input.u64().map(ClassId::from_bits)))?,
        };
        ensure(link.classes.iter().all(|classes| classes.is_sorted_by(|a, b| a < b)), "a link's classes are wrong")?;
        link.check(map).map(|()| link)
    })?;
    map.avoidances = read_slots(input, |input| {
        let area = Avoidance { team: input.u32()?, shape: input.shape()?, extra_cost: input.f32()? };
        area.check().map(|()| area)
    })?;
    Ok(())
}

fn write_slots<S: Sink, T: Slotted>(out: &mut S, slots: &Slots<T>, write: impl Fn(&mut S, &T)) {
    out.list(slots.slots(), |out, slot| {
        out.u32(slot.generation);
        out.option(slot.value.as_ref(), &write);
    });
}

fn read_slots<T: Slotted>(input: &mut Reader, read: impl Fn(&mut Reader) -> Result<T>) -> Result<Slots<T>> {
    let slots = input.list(T::LIMIT, |input| Ok(Slot { generation: input.u32()?, value: input.option(&read)? }))?;
    Ok(Slots::restore(slots))
}
