//! The map as format version 2 holds it: that of version 1, and then what version 2 added.

use crate::error::{Error, Result};
use crate::limits::{MAX_CLASSES, MAX_GATE_TEAMS, MAX_OBSTACLES};
use crate::map::{Avoidance, Class, ClassId, Handling, Link, Map, Slot, Slots, Slotted};
use crate::point::Point;
use crate::snapshot::codec::{Reader, ensure};
use crate::snapshot::v1;

pub(in crate::snapshot) fn read(input: &mut Reader) -> Result<Map> {
    let mut map = v1::level::read(input)?;
    amend_classes(&mut map, |class| Ok(Class { handling: read_handling(input)?, ..class }))?;
    read_passages(input, &mut map).map(|()| map)
}

/// A class's id depends on its properties, so each is added anew.
pub(in crate::snapshot) fn amend_classes(map: &mut Map, mut amend: impl FnMut(Class) -> Result<Class>) -> Result<()> {
    std::mem::take(&mut map.classes).into_iter().try_for_each(|(_, class)| map.add_class(amend(class)?).map(drop))
}

/// Gates, links and areas to avoid.
pub(in crate::snapshot) fn read_passages(input: &mut Reader, map: &mut Map) -> Result<()> {
    input.list(MAX_OBSTACLES, |input| {
        let (slot, teams) = (input.u32()?, input.list(MAX_GATE_TEAMS, Reader::u32)?);
        let plain = map.obstacles.in_slot(slot).ok_or_else(|| Error::invalid("a gate is no obstacle"))?;
        map.obstacles.replace(slot, plain.clone().with_open_to(&teams));
        Ok(())
    })?;
    map.links = read_slots(input, |input| read_link(input, map))?;
    map.avoidances = read_slots(input, |input| {
        let area = Avoidance { team: input.u32()?, shape: v1::level::read_shape(input)?, extra_cost: input.f32()? };
        area.check().map(|()| area)
    })?;
    Ok(())
}

pub(in crate::snapshot) fn read_handling(input: &mut Reader) -> Result<Handling> {
    Ok(Handling {
        mass: input.option(Reader::f32)?,
        acceleration: input.option(Reader::f32)?,
        turn_rate: input.option(Reader::f32)?,
        turn_radius: input.f32()?,
        reverse_speed: input.f32()?,
        flying: input.bool()?,
    })
}

fn read_link(input: &mut Reader, map: &Map) -> Result<Link> {
    let mut link = Link::new(read_point(input)?, read_point(input)?, input.f32()?).both_ways(input.bool()?);
    link.open = input.bool()?;
    link.classes = input.option(|input| input.list(MAX_CLASSES, |input| input.u64().map(ClassId::from_bits)))?;
    ensure(link.classes.iter().all(|classes| classes.is_sorted_by(|a, b| a < b)), "a link's classes are wrong")?;
    link.check(map).map(|()| link)
}

fn read_point(input: &mut Reader) -> Result<Point> {
    Ok(Point { at: [input.f32()?, input.f32()?].into(), height: input.option(Reader::f32)? })
}

fn read_slots<T: Slotted>(input: &mut Reader, read: impl Fn(&mut Reader) -> Result<T>) -> Result<Slots<T>> {
    let slots = input.list(T::LIMIT, |input| Ok(Slot { generation: input.u32()?, value: input.option(&read)? }))?;
    Ok(Slots::restore(slots))
}
