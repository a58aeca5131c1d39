//! Deals the slots of a formation out so that its units walk least.

use glam::Vec2;

use crate::geometry::compare;

/// Larger formations keep the first deal, which is by sorting.
const MOST_REFINED: usize = 200;
const MOST_ROUNDS: usize = 8;
/// A swap must save this much squared length, so that rounding decides none.
const LEAST_SAVING: f32 = 1e-3;

/// Each unit's slot. `units` are tiers and places, and `slots` run from the front rank back and
/// from left to right, all as forward and to the right.
pub(super) fn deal(units: &[(usize, Vec2)], slots: &[Vec2]) -> Vec<Vec2> {
    let mut order: Vec<usize> = (0..units.len()).collect();
    order.sort_by(|&a, &b| units[a].0.cmp(&units[b].0).then(compare(units[b].1.x, units[a].1.x)));
    let mut first = 0;
    for rank in slots.chunk_by(|a, b| a.x == b.x) {
        order[first..first + rank.len()].sort_by(|&a, &b| compare(units[a].1.y, units[b].1.y));
        first += rank.len();
    }
    let mut dealt = vec![Vec2::ZERO; units.len()];
    order.iter().zip(slots).for_each(|(&unit, &slot)| dealt[unit] = slot);

    // The least sum of squares also means that no two ways cross.
    for _ in 0..if units.len() <= MOST_REFINED { MOST_ROUNDS } else { 0 } {
        let mut has_swapped = false;
        for (a, b) in (0..units.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if (units[a].1 - units[b].1).dot(dealt[a] - dealt[b]) < -LEAST_SAVING && units[a].0 == units[b].0 {
                dealt.swap(a, b);
                has_swapped = true;
            }
        }
        if !has_swapped {
            break;
        }
    }
    dealt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_keep_their_sides_and_the_first_tier_gets_the_front() {
        let slots = [[1.0, -1.0], [1.0, 1.0], [0.0, -1.0], [0.0, 1.0]].map(Vec2::from);
        let units = [(1, [5.0, 3.0]), (1, [5.0, -3.0]), (0, [-5.0, 2.0]), (0, [-5.0, -2.0])]
            .map(|(tier, at)| (tier, at.into()));
        assert_eq!(deal(&units, &slots), [slots[3], slots[2], slots[1], slots[0]]);
    }
}
