//! Puts rebuilt patches into the graph, in place of the old ones.

use std::ops::Range;
use std::sync::Arc;

use super::graph::{Gating, Graph, PortalSideId, SectorInfo, SideInfo};
use super::patch::{Patch, SideKeys};
use super::portals::PortalSide;
use crate::geometry::DIRECTIONS;
use crate::nav::grid::NavGrid;
use crate::profile::zone;

/// In place of the number of a portal that did not exist, or no longer does.
const NONE: u32 = u32::MAX;

/// How a splice has renumbered the portals.
#[derive(Debug)]
pub(in crate::nav) struct Renumbering {
    /// The old portals from the first rebuilt patch to the last. Those behind them have shifted.
    span: Range<u32>,
    /// For each of them, its new number.
    new_of: Vec<u32>,
    /// For each portal that is in their place, its old number.
    old_of: Vec<u32>,
}

impl Renumbering {
    /// The new number of an old portal, unless it has gone.
    #[inline]
    pub fn get(&self, old: u32) -> Option<u32> {
        match old {
            _ if old < self.span.start => Some(old),
            _ if old >= self.span.end => Some(old - self.span.end + self.span.start + self.old_of.len() as u32),
            _ => Some(self.new_of[(old - self.span.start) as usize]).filter(|&new| new != NONE),
        }
    }

    /// Moves each portal's value to its new number.
    pub fn apply<T: Copy>(&self, values: &mut Vec<T>, blank: T) {
        let moved: Vec<T> = self.old_of.iter().map(|&old| values.get(old as usize).copied().unwrap_or(blank)).collect();
        replace(values, self.span.clone(), moved);
    }

    /// Renumbers portal sides. Few lie in the span, so the rest are shifted in lanes.
    fn apply_to_sides(&self, sides: &mut [PortalSideId]) {
        const BATCH: usize = 16;
        let (span, growth) = (2 * self.span.start..2 * self.span.end, self.old_of.len().wrapping_sub(self.span.len()));
        for batch in sides.chunks_mut(BATCH) {
            if batch.iter().fold(false, |any, side| any | span.contains(side)) {
                batch
                    .iter_mut()
                    .for_each(|side| *side = self.get(*side / 2).map_or(NONE, |portal| portal * 2 + *side % 2));
            } else {
                let shift = (growth as u32).wrapping_mul(2);
                batch.iter_mut().for_each(|side| *side = side.wrapping_add(if *side >= span.end { shift } else { 0 }));
            }
        }
    }

    fn keeps_all(&self) -> bool {
        self.old_of.iter().copied().eq(self.span.clone())
    }
}

/// As [`Vec::splice`], but grows by a little at a time: these tables are large and change little.
fn replace<T>(values: &mut Vec<T>, old: Range<u32>, new: Vec<T>) {
    let more = new.len().saturating_sub(old.len());
    if values.len() + more > values.capacity() {
        values.reserve_exact(more + values.len() / 16);
    }
    values.splice(old.start as usize..old.end as usize, new);
}

fn first_sides(patch: &Patch) -> impl Iterator<Item = &PortalSide> {
    patch.portal_sides.iter().filter(|side| side.is_first())
}

/// Rewrites `starts` for new counts of some patches, and shifts those behind them.
fn recount(starts: &mut [u32], span: Range<usize>, count: impl Fn(usize) -> usize) {
    let old_end = starts[span.end];
    span.clone().for_each(|patch| starts[patch + 1] = starts[patch] + count(patch) as u32);
    let shift = starts[span.end].wrapping_sub(old_end);
    starts[span.end + 1..].iter_mut().for_each(|start| *start = start.wrapping_add(shift));
}

impl Graph {
    /// Adds patches with nothing in them, up to a count.
    pub(super) fn grow(&mut self, patches: usize) {
        for starts in [&mut self.first_sector, &mut self.first_portal] {
            starts.resize(patches + 1, starts.last().copied().unwrap_or(0));
        }
    }

    /// `replaced` holds each rebuilt patch's number, in rising order, and the first sides that it had. Sectors
    /// keep their surfaces by their place in their patch, for the caller to check.
    pub(in crate::nav) fn splice(
        &mut self,
        view: NavGrid,
        patches: &[Arc<Patch>],
        replaced: &[(usize, SideKeys)],
    ) -> Renumbering {
        zone!("splice graph");
        let span = replaced.first().map_or(0, |(first, _)| *first)..replaced.last().map_or(0, |(last, _)| last + 1);
        let renumbering = self.renumber_portals(patches, replaced, span.clone());
        self.splice_sectors(view, patches, replaced, span, &renumbering);
        self.note_gates(view, patches, replaced, &renumbering);
        renumbering
    }

    fn renumber_portals(
        &mut self,
        patches: &[Arc<Patch>],
        replaced: &[(usize, SideKeys)],
        span: Range<usize>,
    ) -> Renumbering {
        let old = self.first_portal[span.start]..self.first_portal[span.end];
        let (mut old_of, mut counts, mut replaced) = (Vec::new(), Vec::new(), replaced.iter().peekable());
        for index in span.clone() {
            let (before, numbers) = (old_of.len(), self.first_portal[index]..self.first_portal[index + 1]);
            match replaced.next_if(|(next, _)| *next == index) {
                None => old_of.extend(numbers),
                Some((_, was)) => old_of.extend(patches[index].first_sides.iter().map(|key| {
                    was.iter().position(|old| old == key).map_or(NONE, |place| numbers.start + place as u32)
                })),
            }
            counts.push(old_of.len() - before);
        }
        recount(&mut self.first_portal, span.clone(), |patch| counts[patch - span.start]);
        let mut new_of = vec![NONE; old.len()];
        for (new, &was) in (old.start..).zip(&old_of).filter(|(_, was)| **was != NONE) {
            new_of[(was - old.start) as usize] = new;
        }
        Renumbering { span: old, new_of, old_of }
    }

    fn splice_sectors(
        &mut self,
        view: NavGrid,
        patches: &[Arc<Patch>],
        replaced: &[(usize, SideKeys)],
        span: Range<usize>,
        renumbering: &Renumbering,
    ) {
        if !renumbering.keeps_all() {
            // Only rebuilt patches can hold a side that has gone, and theirs are written below.
            renumbering.apply_to_sides(&mut self.side_ids);
            let sides_of =
                |old: u32| self.sides.as_chunks().0.get(old as usize).copied().unwrap_or([SideInfo::default(); 2]);
            let moved = renumbering.old_of.iter().flat_map(|&old| sides_of(old)).collect();
            replace(&mut self.sides, 2 * renumbering.span.start..2 * renumbering.span.end, moved);
        }
        let old_sectors = self.sectors_of(span.clone());
        let first_side =
            |sector: u32| self.sectors.get(sector as usize).map_or(self.side_ids.len() as u32, |info| info.sides.start);
        let old_sides = first_side(old_sectors.start)..first_side(old_sectors.end);
        let first_cost =
            |sector: u32| self.sectors.get(sector as usize).map_or(self.costs.len() as u32, |info| info.first_cost);
        let old_costs = first_cost(old_sectors.start)..first_cost(old_sectors.end);
        let (mut sectors, mut side_ids, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut costs, mut next_cost) = (Vec::new(), old_costs.start);
        let mut replaced = replaced.iter().peekable();
        for index in span.clone() {
            let (before, was) = (sectors.len(), self.sectors_of(index..index + 1));
            let mut add = |info: SectorInfo, sides: &mut dyn Iterator<Item = PortalSideId>| {
                let start = old_sides.start + side_ids.len() as u32;
                side_ids.extend(sides);
                let sides = start..old_sides.start + side_ids.len() as u32;
                sectors.push(SectorInfo { sides: sides.clone(), first_cost: next_cost, ..info });
                next_cost += sides.len().pow(2) as u32;
            };
            if replaced.next_if(|(next, _)| *next == index).is_none() {
                costs.extend_from_slice(&self.costs[first_cost(was.start) as usize..first_cost(was.end) as usize]);
                was.for_each(|sector| {
                    add(self.sectors[sector as usize].clone(), &mut self.sides_of(sector).iter().copied())
                });
            } else {
                let patch = &patches[index];
                costs.extend_from_slice(patch.hop_costs());
                for (local, sector) in patch.sectors.iter().enumerate() {
                    let surface = was.clone().nth(local).map_or(NONE, |sector| self.surface(sector));
                    let info =
                        SectorInfo { patch: index as u32, local: local as u32, surface, sides: 0..0, first_cost: 0 };
                    let sides = &patch.portal_sides[sector.portal_sides.clone()];
                    add(info, &mut sides.iter().map(|side| self.number_of(view, patches, index, side)));
                }
            }
            counts.push(sectors.len() - before);
        }
        let shift = (side_ids.len() as u32).wrapping_sub(old_sides.len() as u32);
        let cost_shift = next_cost.wrapping_sub(old_costs.end);
        let growth = (sectors.len() as u32).wrapping_sub(old_sectors.len() as u32);
        if growth != 0 {
            let behind = self.sides.iter_mut().filter(|side| side.sector >= old_sectors.end);
            behind.for_each(|side| side.sector = side.sector.wrapping_add(growth));
        }
        recount(&mut self.first_sector, span.clone(), |patch| counts[patch - span.start]);
        replace(&mut self.sectors, old_sectors, sectors);
        replace(&mut self.side_ids, old_sides, side_ids);
        replace(&mut self.costs, old_costs, costs);
        if shift != 0 || cost_shift != 0 {
            for SectorInfo { sides, first_cost, .. } in &mut self.sectors[self.first_sector[span.end] as usize..] {
                *sides = sides.start.wrapping_add(shift)..sides.end.wrapping_add(shift);
                *first_cost = first_cost.wrapping_add(cost_shift);
            }
        }
        debug_assert_eq!(self.side_ids.len() as u32, 2 * self.first_portal[patches.len()], "a portal lacks a side");
        for sector in self.sectors_of(span) {
            for lane in 0..self.sides_of(sector).len() {
                let side = self.sides_of(sector)[lane];
                self.sides[side as usize] = SideInfo { sector, lane: lane as u32 };
            }
        }
    }

    /// The number of one of a patch's portal sides.
    fn number_of(&self, view: NavGrid, patches: &[Arc<Patch>], mut patch: usize, side: &PortalSide) -> PortalSideId {
        let mut first = side.key();
        if !side.is_first() {
            first = side.other_key(view);
            patch = view.map.patch_of(view.step(side.node, side.direction), side.cell + DIRECTIONS[side.direction]);
        }
        let place = patches[patch].first_sides.iter().position(|&key| key == first);
        debug_assert!(place.is_some(), "the portal at {} has no first side", side.cell);
        2 * (self.first_portal[patch] + place.unwrap_or(0) as u32) + u32::from(!side.is_first())
    }

    fn note_gates(
        &mut self,
        view: NavGrid,
        patches: &[Arc<Patch>],
        replaced: &[(usize, SideKeys)],
        renumbering: &Renumbering,
    ) {
        if !view.map.obstacles.has_gates() {
            return self.gating.clear();
        }
        if !self.gating.is_empty() {
            renumbering.apply(&mut self.gating, Gating::Free);
        }
        self.gating.resize(self.portal_count(), Gating::Free);
        for &(index, _) in replaced {
            for (portal, side) in (self.first_portal[index] as usize..).zip(first_sides(&patches[index])) {
                let mut gates = view.gates_of(side.node, side.direction);
                self.gating[portal] = match (gates.next(), gates.next()) {
                    (None, _) => Gating::Free,
                    (Some(slot), None) => Gating::One(slot),
                    _ => Gating::Several,
                };
            }
        }
    }
}
