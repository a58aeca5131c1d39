//! The byte form of each value that a command holds. A new option of one is a new tag at the end of its list.

use std::sync::Arc;

use glam::Vec2;

use super::wire::{Input, Listed, Wire, fault, unknown_tag, wire_as, wire_enum, wire_struct};
use crate::error::Result;
use crate::map::{
    AvoidanceId, Axis, BridgeId, Class, ClassId, Handling, Link, LinkId, Obstacle, ObstacleId, Shape, TERRAIN_COUNT,
    Terrain,
};
use crate::plan::Target;
use crate::point::Point;
use crate::sim::arms::Arms;
use crate::sim::orders::{Formation, Goal, Layout, Order};
use crate::sim::units::UnitId;

wire_struct!(Order { goal } without besieges = Order::new(goal), {
    1 => within, 2 => beyond, 3 => facing, 4 => keep_together, 5 => queued,
    6 => fight, 7 => breach, 8 => persist, 9 => clear_shot,
});
wire_enum!(Goal { 0 => Point(point), 1 => Unit(unit), 2 => Obstacle(obstacle), 3 => Away(from), 4 => Nearest, 5 => Patrol });
wire_enum!(Target { 0 => Point(point), 1 => Obstacle(obstacle) });
wire_struct!(Formation { layout } = Formation::new(layout), { 1 => spacing, 2 => in_front, 3 => behind });
wire_struct!(Arms { sight, within } = Arms::new(sight, within), { 1 => hits_ground, 2 => hits_air, 3 => clear_shot });
wire_enum!(Layout { 0 => Line(ranks), 1 => Column, 2 => Square, 3 => Wedge, 4 => Keep, 5 => Offsets(offsets) });

wire_struct!(Class { radius, speed } = Class::new(radius, speed), {
    1 => max_step, 2 => height, 3 => factors, 4 => handling, 5 => wall_radius, 6 => max_slope,
});
wire_struct!(Handling {} = Handling::default(), {
    1 => mass, 2 => acceleration, 3 => turn_rate, 4 => turn_radius, 5 => reverse_speed, 6 => flying,
});
wire_struct!(Link { ends, seconds } = link_between(ends, seconds), { 1 => both_ways, 2 => classes, 3 => open, 4 => capacity }, with_sorted_classes);
wire_struct!(Obstacle { shape } = Obstacle::new(shape), {
    1 => bridge, 2 => open_to, 3 => hidden_from, 4 => breach, 5 => low, 6 => walkable,
});
wire_enum!(Axis { 0 => X, 1 => Y });

// A class has a factor for each terrain, so more terrains need a new tag.
const _: () = assert!(TERRAIN_COUNT == 32);

wire_as! {
    Vec2 as [f32; 2]: |&pair| pair.into(), |pair| Some(pair.into());
    Point as (Vec2, Option<f32>): |point| (point.at, point.height), |(at, height)| Some(Point { at, height });
    Arc<[u32]> as Vec<u32>: |teams| teams.to_vec(), |teams| teams.is_sorted_by(|a, b| a < b).then(|| teams.into());
    Terrain as u8: |terrain| terrain.0, |index| (usize::from(index) < TERRAIN_COUNT).then_some(Terrain(index));
}

fn link_between([from, to]: [Point; 2], seconds: f32) -> Link {
    Link::new(from, to, seconds)
}

fn with_sorted_classes(mut link: Link) -> Link {
    match link.classes.take() {
        Some(classes) => link.for_classes(&classes),
        None => link,
    }
}

impl Wire for Shape {
    fn write(&self, out: &mut Vec<u8>) {
        (self.centre(), self.radius()).write(out);
        if self.radius().is_none() {
            (self.size(), self.degrees()).write(out);
        }
    }

    fn read(input: &mut Input) -> Result<Self> {
        let centre: [f32; 2] = input.read()?;
        Ok(match input.read()? {
            Some(radius) => Self::circle(centre, radius),
            None => Self::rectangle(centre, input.read::<[f32; 2]>()?, input.read()?),
        })
    }
}

/// An id is its index and its check word.
macro_rules! wire_ids {
    ($($name:ident),*) => {
        wire_as! {$(
            $name as (u32, [u8; 4]):
                |id| (id.index, id.check.to_le_bytes()),
                |(index, check)| Some($name { index, check: u32::from_le_bytes(check) });
        )*}
    };
}

wire_ids!(UnitId, ClassId, BridgeId, ObstacleId, LinkId, AvoidanceId);

/// The ids of one army lie close together, so their differences mostly take a byte each.
impl Listed for UnitId {
    fn write_after(&self, before: &Self, out: &mut Vec<u8>) {
        let step = |own: u32, before: u32| own.wrapping_sub(before).cast_signed();
        (step(self.index, before.index), step(self.check, before.check)).write(out);
    }

    fn read_after(before: &Self, input: &mut Input) -> Result<Self> {
        let (index, check) = input.read()?;
        Ok(Self { index: before.index.wrapping_add_signed(index), check: before.check.wrapping_add_signed(check) })
    }
}

impl Listed for ClassId {}
impl Listed for Target {}
impl Listed for Vec2 {}
