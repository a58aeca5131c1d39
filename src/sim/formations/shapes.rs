//! Lays out the slots of a shape, each as large as its unit, and deals them so that the units walk least.
//!
//! All points here are forward and to the right.

use glam::Vec2;

use crate::geometry::compare;
use crate::sim::orders::{Formation, Layout};
use crate::sim::tuning::{MOST_ASKED, MOST_TRIES, ON_POINT};
use crate::sim::world::World;

/// The default spacing, in radii.
const SPACING: f32 = 2.5;
/// A column is about this many times as long as it is wide.
const COLUMN_LENGTH: f32 = 6.0;
/// The share by which rounding may have changed a rank's width.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Recruit {
    tier: usize,
    /// The side of the square that it takes up.
    size: f32,
    at: Vec2,
}

pub(super) fn middle_of(world: &World, rows: &[usize]) -> Vec2 {
    rows.iter().map(|&row| world.units().footing(row).at).sum::<Vec2>() / rows.len() as f32
}

/// Each unit's slot in a formation with this front. A shape that is kept has no front: its slots are east and south.
pub(super) fn slots_for(world: &World, rows: &[usize], front: Vec2, formation: &Formation) -> Vec<Vec2> {
    let (units, middle) = (world.units(), middle_of(world, rows));
    let front = if formation.layout == Layout::Keep { Vec2::X } else { front };
    let recruit = |&row: &usize| {
        let (offset, kind) = (units.footing(row).at - middle, world.kind_of(row));
        Recruit {
            tier: formation.tier(units.classes[row]),
            size: formation.spacing.unwrap_or(kind.radius * SPACING).max(kind.diameter()),
            at: Vec2::new(front.dot(offset), front.perp_dot(offset)),
        }
    };
    deal(&rows.iter().map(recruit).collect::<Vec<_>>(), &formation.layout)
}

fn deal(recruits: &[Recruit], layout: &Layout) -> Vec<Vec2> {
    let mut slots = match layout {
        Layout::Keep => return recruits.iter().map(|recruit| recruit.at).collect(),
        Layout::Offsets(offsets) => deal_offsets(recruits, offsets),
        _ => fill_ranks(recruits, layout),
    };
    let is_size_free = matches!(layout, Layout::Offsets(_));
    let may_swap = |a: usize, b: usize| {
        recruits[a].tier == recruits[b].tier && (is_size_free || recruits[a].size == recruits[b].size)
    };
    untangle(&mut slots, |unit| recruits[unit].at, |&slot| slot, may_swap);
    slots
}

/// Swaps the units' slots towards the least sum of squared ways, at which no two of them cross. Very many keep theirs.
pub(super) fn untangle<T>(
    slots: &mut [T],
    start_of: impl Fn(usize) -> Vec2,
    point_of: impl Fn(&T) -> Vec2,
    may_swap: impl Fn(usize, usize) -> bool,
) {
    let count = slots.len();
    if count > MOST_ASKED {
        return;
    }
    let mut ends: Vec<[Vec2; 2]> = (0..count).map(|unit| [start_of(unit), point_of(&slots[unit])]).collect();
    for _ in 0..MOST_TRIES {
        let mut has_swapped = false;
        for a in 1..count {
            let (before, [[start, point], ..]) = ends.split_at_mut(a) else { break };
            for (b, [its_start, its_point]) in before.iter_mut().enumerate() {
                if (*start - *its_start).dot(*point - *its_point) < -ON_POINT && may_swap(a, b) {
                    std::mem::swap(point, its_point);
                    slots.swap(a, b);
                    has_swapped = true;
                }
            }
        }
        if !has_swapped {
            break;
        }
    }
}

fn deal_offsets(recruits: &[Recruit], offsets: &[Vec2]) -> Vec<Vec2> {
    let mut offsets: Vec<Vec2> =
        offsets.iter().copied().chain(std::iter::repeat(Vec2::ZERO)).take(recruits.len()).collect();
    offsets.sort_by(|a, b| compare(b.x, a.x).then(compare(a.y, b.y)));
    let mut order: Vec<usize> = (0..recruits.len()).collect();
    order.sort_by(|&a, &b| recruits[a].tier.cmp(&recruits[b].tier).then(compare(recruits[b].at.x, recruits[a].at.x)));
    let mut first = 0;
    for rank in offsets.chunk_by(|a, b| a.x == b.x) {
        order[first..first + rank.len()].sort_by(|&a, &b| compare(recruits[a].at.y, recruits[b].at.y));
        first += rank.len();
    }
    let mut slots = vec![Vec2::ZERO; recruits.len()];
    order.iter().zip(offsets).for_each(|(&unit, offset)| slots[unit] = offset);
    slots
}

/// The units from the front back. Those of one size stay together, since a rank is as deep as its largest.
fn marching_order(recruits: &[Recruit]) -> Vec<usize> {
    let block = |unit: usize| (recruits[unit].tier, recruits[unit].size.to_bits());
    let mut order: Vec<usize> = (0..recruits.len()).collect();
    order.sort_by(|&a, &b| block(a).cmp(&block(b)).then(compare(recruits[b].at.x, recruits[a].at.x)));
    let lead_of = |units: &[usize]| units.iter().map(|&unit| recruits[unit].at.x).sum::<f32>() / units.len() as f32;
    let mut blocks: Vec<_> = order
        .chunk_by(|&a, &b| block(a) == block(b))
        .map(|units| (recruits[units[0]].tier, lead_of(units), units))
        .collect();
    blocks.sort_by(|a, b| a.0.cmp(&b.0).then(compare(b.1, a.1)));
    blocks.into_iter().flat_map(|(_, _, units)| units).copied().collect()
}

fn fill_ranks(recruits: &[Recruit], layout: &Layout) -> Vec<Vec2> {
    let sum = |power: fn(f64) -> f64| recruits.iter().map(|recruit| power(recruit.size.into())).sum::<f64>() as f32;
    let (length, area) = (sum(|size| size), sum(|size| size * size));
    let (mut order, mut slots) = (marching_order(recruits), vec![Vec2::ZERO; recruits.len()]);
    let (mut rest, mut width, mut depth) = (&mut order[..], 0.0, 0.0);
    while !rest.is_empty() {
        let least_width = match layout {
            Layout::Line(ranks) => length / *ranks as f32 * (1.0 - ROUNDING),
            Layout::Column => (area / COLUMN_LENGTH).sqrt() * (1.0 + ROUNDING),
            Layout::Wedge => width * (1.0 + ROUNDING),
            _ => area.sqrt() * (1.0 - ROUNDING),
        };
        let mut files = 0;
        width = 0.0;
        while files < rest.len() && width <= least_width {
            (files, width) = (files + 1, width + recruits[rest[files]].size);
        }
        let rank;
        (rank, rest) = rest.split_at_mut(files);
        rank.sort_by(|&a, &b| compare(recruits[a].at.y, recruits[b].at.y));
        let (thickness, mut left) = (rank.iter().map(|&unit| recruits[unit].size).fold(0.0, f32::max), -0.5 * width);
        for &unit in &*rank {
            slots[unit] = Vec2::new(-depth - 0.5 * thickness, left + 0.5 * recruits[unit].size);
            left += recruits[unit].size;
        }
        depth += thickness;
    }
    let centre = slots.iter().sum::<Vec2>() / slots.len() as f32;
    slots.iter().map(|&slot| slot - centre).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alike(count: usize, size: f32) -> Vec<Recruit> {
        vec![Recruit { tier: 0, size, at: Vec2::ZERO }; count]
    }

    #[test]
    fn shapes_are_centred_and_fill_from_the_front() {
        let ranks = |layout: Layout, count| {
            let slots = deal(&alike(count, 1.1), &layout);
            assert!(slots.iter().sum::<Vec2>().length() < 1e-3);
            slots.chunk_by(|a, b| a.x == b.x).map(<[_]>::len).collect::<Vec<_>>()
        };
        assert_eq!(ranks(Layout::Line(2), 7), [4, 3]);
        assert_eq!(ranks(Layout::Square, 9), [3, 3, 3]);
        assert_eq!(ranks(Layout::Wedge, 8), [1, 2, 3, 2]);
        assert_eq!(ranks(Layout::Column, 12), [2; 6]);
    }

    #[test]
    fn units_keep_their_sides_and_the_first_tier_gets_the_front() {
        let recruits = [(1, [5.0, 3.0]), (1, [5.0, -3.0]), (0, [-5.0, 2.0]), (0, [-5.0, -2.0])]
            .map(|(tier, at)| Recruit { tier, size: 2.0, at: at.into() });
        let slots = [[-1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]].map(Vec2::from);
        assert_eq!(deal(&recruits, &Layout::Square), slots);
    }

    #[test]
    fn a_few_large_units_do_not_spread_the_small_ones() {
        let recruits = [alike(96, 1.0), alike(4, 4.0)].concat();
        let slots = deal(&recruits, &Layout::Square);
        assert!(slots.iter().all(|slot| slot.abs().max_element() < 12.0));
        for (a, b) in (0..slots.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert!(slots[a].distance(slots[b]) > 0.499 * (recruits[a].size + recruits[b].size));
        }
    }
}
