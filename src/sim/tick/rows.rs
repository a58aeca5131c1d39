//! Keeps the awake in the first rows, and neighbours in neighbouring ones, so that a step reads little memory.

use crate::geometry::{WORD, cell_of};
use crate::sim::spatial::z_order;
use crate::sim::tuning::WIDE;
use crate::sim::world::World;

/// The ticks between two looks at the order of the rows.
const PERIOD: u64 = 64;
/// Fewer units fit in the cache in any order.
const FEWEST: usize = 1024;
/// The rows are sorted once one in this many is out of place.
const DISORDER: usize = 4;

pub(super) fn keep_in_order(world: &mut World) {
    let (roster, units) = (&world.state.roster, world.units());
    if !world.state.ticks.is_multiple_of(PERIOD) || units.len() < FEWEST {
        return;
    }
    let (mut count, mut misplaced, mut last) = (0, 0, 0);
    for row in roster.awake().ones() {
        // A row is out of place if the awake unit before it is far away, in memory or on the map.
        misplaced += usize::from(row - last > WORD || units.at(row).distance_squared(units.at(last)) > WIDE * WIDE);
        (count, last) = (count + 1, row);
    }
    if misplaced * DISORDER <= count.max(FEWEST / DISORDER) {
        return;
    }
    crate::profile::zone!("sort rows");
    let mut keys: Vec<u64> =
        roster.awake().ones().map(|row| u64::from(z_order(cell_of(units.at(row)))) << 32 | row as u64).collect();
    keys.sort_unstable();
    // The sleepers among the first rows go where the awake beyond them were.
    let sleepers = (0..count).filter(|&row| !roster.awake()[row]);
    let sources: Vec<u32> = keys.iter().map(|&key| key as u32).chain(sleepers.map(|row| row as u32)).collect();
    let beyond = roster.awake().ones().filter(|&row| row >= count);
    let targets: Vec<u32> = (0..count).chain(beyond).map(|row| row as u32).collect();
    world.state.roster.rearrange(&targets, &sources);
    world.index.rearrange(&targets, &sources);
}
