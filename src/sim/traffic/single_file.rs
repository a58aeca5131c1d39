//! Wheels that have their turn at a passage go in one by one, so that each has room to line up.

use glam::Vec2;

use crate::geometry::sort_key;
use crate::map::Node;
use crate::sim::tuning::{ALIKE, LINING_UP};
use crate::sim::units::Activity;
use crate::sim::world::World;

/// So many may line up at one time, if they have room.
const LINING_UP_AT_ONCE: u32 = 2;

/// A vehicle before a passage.
pub(super) struct InFile {
    pub passage: Node,
    pub mouth: Vec2,
    /// From the mouth, along its route.
    pub distance: f32,
    pub axis: Vec2,
    pub row: u32,
}

impl InFile {
    /// The cells of driving that it takes to get in.
    fn way_in(&self, world: &World) -> f32 {
        let (units, row) = (world.units(), self.row as usize);
        let (kind, way) = (world.kind_of(row), (self.mouth - units.at(row)).normalize_or(self.axis));
        self.distance + (1.0 - way.dot(self.axis)) * LINING_UP * kind.limits.turn_radius
    }
}

/// Gives each one's row, with that of the vehicle that it has to wait for.
pub(super) fn let_in_one_by_one(world: &World, file: &mut [InFile]) -> Vec<(usize, Option<u32>)> {
    let (units, mut verdicts) = (world.units(), Vec::with_capacity(file.len()));
    // One that is on its way in keeps its place, or two would hand it to and fro.
    let is_let_in = |row: usize| units.delays[row].has_turn && units.activities[row] == Activity::Travelling;
    file.sort_by_cached_key(|place| {
        (place.passage, !is_let_in(place.row as usize), sort_key(place.way_in(world)), place.row)
    });
    for file in file.chunk_by(|a, b| a.passage == b.passage) {
        let (mut leader, mut lining_up, first) = (None, 0, verdicts.len());
        verdicts.push((file[0].row as usize, None));
        for pair in file.windows(2) {
            let (before, row) = (pair[0].row as usize, pair[1].row as usize);
            let diameter = world.kind_of(row).diameter();
            let is_going_in =
                Vec2::from(units.headings[before]).dot(pair[0].axis) > ALIKE && units.gaits[before].rolling > 0.0;
            if leader.is_none() && !(is_going_in && pair[1].distance - pair[0].distance > diameter) {
                lining_up += 1;
                let has_room = lining_up < LINING_UP_AT_ONCE && units.at(before).distance(units.at(row)) > diameter;
                leader = (!has_room).then_some(pair[0].row);
            }
            verdicts.push((row, leader));
        }
        free_blockers(world, &mut verdicts[first..]);
    }
    verdicts
}

/// One that stands in the way of a vehicle that may go in does not wait for that.
fn free_blockers(world: &World, verdicts: &mut [(usize, Option<u32>)]) {
    let units = world.units();
    for number in 0..verdicts.iter().take_while(|(_, leader)| leader.is_none()).count() {
        let (row, delay) = (verdicts[number].0, &units.delays[verdicts[number].0]);
        let blocker = world.find(delay.blocker).filter(|_| units.activities[row] == Activity::Travelling);
        verdicts.iter_mut().filter(|(other, _)| Some(*other) == blocker).for_each(|(_, leader)| *leader = None);
    }
}
