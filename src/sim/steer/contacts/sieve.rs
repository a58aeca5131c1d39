//! Keeps, of the units near one, those that can matter to it: those that it may touch, and those in its lane.

use glam::Vec2;

use crate::sim::steer::bodies::Bodies;
use crate::sim::steer::body::{Body, Stance};
use crate::sim::tuning::{FIRM_LIMIT, FRIEND_LIMIT, PRESSED};
use crate::simd::{Floats, LANES, Vectors, Words, at_least, each, fours, pick, same, words};

/// Farther than any neighbour, and finite when squared.
const ANY_DISTANCE: f32 = 1e18;

/// Writes the rows of the `entries` that matter to the unit in `row` into `kept`, and counts them. It needs room for one more than
/// them. A unit with no `direction` to mind heeds them all.
#[inline(always)]
pub(in crate::sim::steer) fn sieve(
    bodies: &[Body],
    (row, direction): (usize, Option<Vec2>),
    entries: &[u32],
    row_of: impl Fn(u32) -> u32,
    kept: &mut [u32],
) -> usize {
    let (me, mut count) = (&bodies[row], 0);
    let margin = Floats::splat(std::hint::select_unpredictable(direction.is_some(), 2.0 * me.stride, ANY_DISTANCE));
    let (at, direction) = (Vectors::splat(me.at), Vectors::splat(direction.unwrap_or_default()));
    let mut left = entries.len();
    for rows in fours(entries.len(), |place| row_of(entries[place])) {
        let other = Bodies::of(each(rows, |row| &bodies[row as usize]));
        let (offset, contact) = (other.at - at, other.radius + me.radius);
        let is_soft = same(other.team, Words::splat(me.team as i32)) & !other.is(Stance::Holding);
        let range = at_least(contact * pick(is_soft, FRIEND_LIMIT, FIRM_LIMIT) + margin, contact * PRESSED);
        let in_lane = offset.dot(direction).simd_gt(0.0) & direction.perp_dot(offset).abs().simd_lt(contact);
        let is_other = !same(words(rows, |row| row), Words::splat(row as i32));
        let matters = (is_other & (in_lane | offset.length_squared().simd_lt(range * range))).to_bitmask();
        let matters = matters as usize & ((1 << left.min(LANES)) - 1);
        left = left.saturating_sub(LANES);
        for (lane, row) in rows.into_iter().enumerate() {
            kept[count] = row;
            count += matters >> lane & 1;
        }
    }
    count
}
