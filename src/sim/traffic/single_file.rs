//! Wheels that have their turn at a passage go in one by one, so that each has room to line up.

use glam::Vec2;

use crate::geometry::sort_key;
use crate::map::Node;
use crate::sim::units::Activity;
use crate::sim::world::World;

/// A vehicle is lined up if the cosine of the angle between its heading and the passage is above this.
const LINED_UP: f32 = 0.7;
/// The next may follow it so many diameters behind.
const HEADWAY: f32 = 1.0;

/// A vehicle before a passage.
pub(super) struct InFile {
    pub passage: Node,
    /// From the mouth.
    pub distance: f32,
    pub axis: Vec2,
    pub row: u32,
}

/// Gives each one's row, with that of the vehicle that it has to wait for.
pub(super) fn let_in_one_by_one(world: &World, file: &mut [InFile]) -> Vec<(usize, Option<u32>)> {
    let (units, mut verdicts) = (world.units(), Vec::with_capacity(file.len()));
    // One that is on its way in keeps its place, though it may have to back up.
    let waits = |place: &InFile| units.activities[place.row as usize] == Activity::AwaitingTurn;
    let rank = |place: &InFile| {
        // One that cannot line up lets the others by, and then has their room.
        let places_lost = f32::from(waits(place)) + units.delays[place.row as usize].lost.floor() * 2.0;
        place.distance + places_lost * world.kind_of(place.row as usize).diameter()
    };
    file.sort_unstable_by_key(|place| (place.passage, sort_key(rank(place)), place.row));
    for file in file.chunk_by(|a, b| a.passage == b.passage) {
        let mut leader = None;
        verdicts.push((file[0].row as usize, None));
        for pair in file.windows(2) {
            let (before, row) = (pair[0].row as usize, pair[1].row as usize);
            let is_going_in =
                Vec2::from(units.headings[before]).dot(pair[0].axis) > LINED_UP && units.gaits[before].rolling > 0.0;
            let is_clear = pair[1].distance - pair[0].distance > HEADWAY * world.kind_of(row).diameter();
            leader = leader.or((!is_going_in || !is_clear).then_some(pair[0].row));
            verdicts.push((row, leader));
        }
    }
    verdicts
}
