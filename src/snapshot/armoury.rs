//! The arms, priorities and posts of the units that have any.

use fixedbitset::FixedBitSet;

use super::codec::{Reader, Sink, ensure};
use super::stored::{Stored, stored_struct};
use crate::error::Result;
use crate::map::Map;
use crate::sim::arms::{Armoury, Arms, Fighter};

stored_struct!(Arms { sight, within, hits_ground, hits_air, clear_shot });
stored_struct!(Fighter { arms, holds_fire, priority, left_at, wary_until, searches_at, post });

pub(super) fn write(out: &mut impl Sink, map: &Map, armoury: &Armoury) {
    out.list(armoury.fighters().collect::<Vec<_>>(), |out, (index, fighter)| {
        out.u32(index);
        fighter.write(out, map);
    });
    out.list(0..map.classes().len(), |out, class| armoury.class_priority(class).write(out, map));
    for marks in [&armoury.alerted, &armoury.unsurveyed] {
        marks.ones().map(|index| index as u32).collect::<Vec<_>>().write(out, map);
    }
    armoury.resurvey_at.write(out, map);
}

/// The roster has so many `slots`.
pub(super) fn read(input: &mut Reader, map: &Map, slots: usize) -> Result<Armoury> {
    let mut armoury = Armoury::default();
    let read_index = |input: &mut Reader| {
        let index = input.u32()?;
        ensure((index as usize) < slots, "a fighter does not exist").map(|()| index)
    };
    input.list(slots, |input| {
        let (index, stored) = (read_index(input)?, Fighter::read(input, map)?);
        stored.arms.as_ref().map_or(Ok(()), Arms::check).map(|()| armoury.change(index, |fighter| *fighter = stored))
    })?;
    for (class, priority) in input.list(map.classes().len(), |input| i32::read(input, map))?.into_iter().enumerate() {
        armoury.set_class_priority(class, priority);
    }
    for marks in [&mut armoury.alerted, &mut armoury.unsurveyed] {
        *marks = input.list(slots, read_index)?.into_iter().map(|index| index as usize).collect::<FixedBitSet>();
    }
    armoury.resurvey_at = Stored::read(input, map)?;
    Ok(armoury)
}
