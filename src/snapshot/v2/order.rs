//! The orders of version 2, given and posted.

use super::values::{read_anchor, read_unit_id, read_vector, read_waypoints, unknown_tag};
use crate::error::Result;
use crate::limits::{MAX_CLASSES, MAX_TARGETS, MAX_UNITS};
use crate::map::{ClassId, Map, ObstacleId};
use crate::plan::Target;
use crate::sim::orders::{Brief, Front, March, Record};
use crate::sim::{Formation, Order, OrderId, OrderSender};
use crate::snapshot::codec::Reader;
use crate::snapshot::migration::FormerOrder;

/// The work on its places that an order waited for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wants {
    Nothing,
    Check,
    NewPlaces,
    Places,
}

/// An order with all that came with it.
struct Command {
    order: Order,
    targets: Vec<Target>,
    formation: Option<Formation>,
}

impl Command {
    fn read(input: &mut Reader) -> Result<Self> {
        Ok(Self {
            order: read_order(input)?,
            targets: input.list(MAX_TARGETS, read_target)?,
            formation: input.option(read_formation)?,
        })
    }

    fn brief(&self) -> Brief<'_> {
        Brief { order: self.order, targets: &self.targets, formation: self.formation.as_ref() }
    }
}

/// `None` for a free slot.
pub(super) fn read_record(input: &mut Reader, map: &Map) -> Result<Option<FormerOrder>> {
    if input.u32()? == 0 {
        return Ok(None);
    }
    let (id, command) = (OrderId::from_bits(input.u64()?), Command::read(input)?);
    // Its members, which their tasks name again.
    input.list(MAX_UNITS, read_unit_id)?;
    let wants = input.choice(&[Wants::Nothing, Wants::Check, Wants::NewPlaces, Wants::Places])?;
    input.option(|input| skip_allotment(input, map))?;
    let _placed_at = input.u64()?;
    let record = Record {
        is_outdated: wants == Wants::NewPlaces,
        crowded: input.bool()?,
        anchor: read_anchor(input)?,
        front: Front { centre: read_vector(input)?, spread: input.f32()?, width: input.f32()?, two_way_until: None },
        facing: read_vector(input)?,
        ways: input.list(usize::MAX, |input| input.spot(map))?,
        march: input.option(|input| read_march(input, map))?.map(Box::new),
        ..Record::new(command.brief(), 0)
    };
    FormerOrder::new(id, record).map(Some)
}

pub(super) fn read_posted(input: &mut Reader, sender: &OrderSender) -> Result<()> {
    let (player, sequence, units) = (input.u32()?, input.u64()?, input.list(MAX_UNITS, read_unit_id)?);
    sender.send_brief(player, sequence, &units, Command::read(input)?.brief())
}

fn read_order(input: &mut Reader) -> Result<Order> {
    let order = match input.u8()? {
        0 => Order::move_to(input.point()?),
        1 => Order::follow(read_unit_id(input)?),
        2 => Order::move_to_obstacle(ObstacleId::from_bits(input.u64()?)),
        3 => Order::flee(read_vector(input)?, 0.0),
        4 => Order::move_to_nearest(),
        5 => Order::patrol(),
        _ => return unknown_tag(),
    };
    let order = order.within(input.f32()?).beyond(input.f32()?);
    let order = input.option(Reader::f32)?.map_or(order, |degrees| order.facing(degrees));
    Ok(order.keep_together(input.bool()?).queued(input.bool()?))
}

fn read_target(input: &mut Reader) -> Result<Target> {
    match input.u8()? {
        0 => input.point().map(Target::Point),
        1 => input.u64().map(|bits| Target::Obstacle(ObstacleId::from_bits(bits))),
        _ => unknown_tag(),
    }
}

fn read_formation(input: &mut Reader) -> Result<Formation> {
    let formation = match input.u8()? {
        0 => Formation::line(input.u32()?),
        1 => Formation::column(),
        2 => Formation::square(),
        3 => Formation::wedge(),
        4 => Formation::keep(),
        5 => Formation::offsets(input.list(MAX_UNITS, |input| Ok([input.f32()?, input.f32()?]))?),
        _ => return unknown_tag(),
    };
    let formation = input.option(Reader::f32)?.into_iter().fold(formation, Formation::spacing);
    let mut read_classes = || input.list(MAX_CLASSES, |input| input.u64().map(ClassId::from_bits));
    Ok(formation.in_front(&read_classes()?).behind(&read_classes()?))
}

fn read_march(input: &mut Reader, map: &Map) -> Result<March> {
    Ok(March {
        route: read_waypoints(input, map)?,
        progress: input.f32()?,
        slots: input.list(MAX_UNITS, read_vector)?,
        strength: input.u32()?,
        ..March::default()
    })
}

/// A search for places that was paused. No unit had got one from it yet, so it begins again.
fn skip_allotment(input: &mut Reader, map: &Map) -> Result<()> {
    let read_spots = |input: &mut Reader| input.list(usize::MAX, |input| input.spot(map));
    let (_team, _target) = (input.u32()?, input.option(Reader::small)?);
    let _seats = input.list(MAX_UNITS, |input| Ok((input.u32()?, input.spot(map)?, input.bool()?)))?;
    let paused = input.option(|input| {
        let (_class, _start, _centre, _reachable) = (input.u8()?, input.spot(map)?, input.spot(map)?, input.bool()?);
        let (_places, _open) = (read_spots(input)?, read_spots(input)?);
        let (_costs, _rim) = (input.list(usize::MAX, Reader::u64)?, read_spots(input)?);
        let (_keeps_level, _leaks) = (input.bool()?, input.u32()?);
        Ok(())
    });
    paused.map(drop)
}
