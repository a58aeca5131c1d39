//! Keeps, of the units near one, those that can matter to it: those that it may touch, and those in its lane.

use wide::f32x4;

use super::body::{Body, Stance};
use super::contacts::{Outlook, pick};
use crate::sim::tuning::{FIRM_LIMIT, FRIEND_LIMIT, PRESSED};

const LANES: usize = 4;
/// Farther than any neighbour, and finite when squared.
const ANY_DISTANCE: f32 = 1e18;

/// Replaces the entries of `near` by the rows of those that matter, and counts them.
#[inline(always)]
pub(super) fn sieve(
    me: &Body,
    outlook: &Outlook,
    bodies: &[Body],
    row_of: impl Fn(u32) -> u32,
    near: &mut [u32],
) -> usize {
    let (wish, mut kept) = (&outlook.wish, 0);
    let heeds_all = outlook.seeks_partner | me.yielding | me.stuck | (wish.speed == 0.0) | wish.is_near;
    let margin = f32x4::splat(pick(heeds_all, ANY_DISTANCE, 2.0 * me.stride));
    let (east, south) = (f32x4::splat(wish.direction.x), f32x4::splat(wish.direction.y));
    let Some(last) = near.len().checked_sub(1) else { return 0 };
    for first in (0..=last).step_by(LANES) {
        let rows: [u32; LANES] = std::array::from_fn(|lane| row_of(near[(first + lane).min(last)]));
        let others = rows.map(|row| &bodies[row as usize]);
        let lanes = |part: fn(&Body) -> f32| {
            f32x4::from_array([part(others[0]), part(others[1]), part(others[2]), part(others[3])])
        };
        let limit = |lane: usize| {
            pick((others[lane].team == me.team) & (others[lane].stance != Stance::Holding), FRIEND_LIMIT, FIRM_LIMIT)
        };
        let (x, y) = (lanes(|other| other.at.x) - me.at.x, lanes(|other| other.at.y) - me.at.y);
        let contact = lanes(|other| other.radius) + me.radius;
        let range = (contact * f32x4::from_array([limit(0), limit(1), limit(2), limit(3)]) + margin)
            .fast_max(contact * PRESSED);
        let in_lane = (x * east + y * south).simd_gt(f32x4::ZERO) & (y * east - x * south).abs().simd_lt(contact);
        let matters = (in_lane | (x * x + y * y).simd_lt(range * range)).to_bitmask();
        for (lane, row) in rows.into_iter().enumerate() {
            // Lanes past the end repeat the last row, so to write one does no harm.
            near[kept.min(last)] = row;
            kept += usize::from((matters >> lane & 1 == 1) & (row != outlook.row) & (first + lane <= last));
        }
    }
    kept
}
