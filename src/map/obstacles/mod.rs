//! The obstacles that stand on a map.

mod index;
mod obstacle;

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use glam::IVec2;

use super::ids::ObstacleId;
use super::shape::Shape;
use super::sharing::{Chunks, Shared};
use super::slots::Slot;
use crate::error::{Error, Result, check_count};
use crate::geometry::Area;
use crate::hash::Mixer;
use crate::limits::{MAX_OBSTACLE_CELLS, MAX_OBSTACLES};
use index::Index;
pub use obstacle::Obstacle;

#[derive(Clone, Debug)]
pub(crate) struct Obstacles {
    bounds: Area,
    slots: Chunks<Slot<Obstacle>>,
    free: Shared<FixedBitSet>,
    /// Those that block on the ground, those that block on decks, and those that are walked over.
    pub ground: Index,
    decks: Index,
    walkable: Index,
    /// Each team and slot of an obstacle that is hidden from it.
    hidden: Shared<BTreeSet<(u32, u32)>>,
    covered_cells: usize,
    gate_count: usize,
    breakable_count: usize,
}

impl Obstacles {
    pub fn new(bounds: Area) -> Self {
        Self {
            bounds,
            slots: Chunks::default(),
            free: Shared::default(),
            ground: Index::new(bounds),
            decks: Index::new(bounds),
            walkable: Index::new(bounds),
            hidden: Shared::default(),
            covered_cells: 0,
            gate_count: 0,
            breakable_count: 0,
        }
    }

    /// Every slot that was ever used, as a snapshot holds them.
    pub fn slots(&self) -> &Chunks<Slot<Obstacle>> {
        &self.slots
    }

    /// Appends a slot as a snapshot holds it, with a plain obstacle.
    pub fn restore(&mut self, generation: u32, shape: Option<Shape>) -> Result<()> {
        let (slot, obstacle) = (self.slots.len(), shape.map(Obstacle::new));
        check_count("obstacles", slot + 1, MAX_OBSTACLES)?;
        self.slots.grow(slot + 1);
        self.slots.edit(slot).generation = generation;
        match obstacle {
            Some(obstacle) => self.check_cells(&obstacle).map(|_| self.fill(slot as u32, obstacle)),
            None => {
                self.free.edit().grow_and_insert(slot);
                Ok(())
            }
        }
    }

    /// The cells that an obstacle would cover, if it can be placed.
    pub fn check(&self, obstacle: &Obstacle) -> Result<Area> {
        let area = self.check_cells(obstacle)?;
        check_count("obstacles", self.next_slot() + 1, MAX_OBSTACLES).map(|()| area)
    }

    fn check_cells(&self, obstacle: &Obstacle) -> Result<Area> {
        obstacle.check()?;
        let area = self.area_of(&obstacle.shape);
        check_count("cells under obstacles", self.covered_cells + area.count(), MAX_OBSTACLE_CELLS).map(|()| area)
    }

    fn next_slot(&self) -> usize {
        self.free.minimum().unwrap_or(self.slots.len())
    }

    /// Places one that has passed [`check`](Self::check).
    pub fn place(&mut self, obstacle: &Obstacle) -> ObstacleId {
        let slot = self.next_slot();
        if slot < self.slots.len() {
            self.free.edit().remove(slot);
        }
        self.slots.grow(slot + 1);
        self.fill(slot as u32, obstacle.clone());
        self.id(slot as u32, &obstacle.shape)
    }

    pub fn remove(&mut self, slot: u32) {
        let entry = self.slots.edit(slot as usize);
        let Some(obstacle) = entry.value.take() else { return };
        entry.generation = entry.generation.wrapping_add(1);
        self.free.edit().grow_and_insert(slot as usize);
        self.covered_cells -= self.area_of(&obstacle.shape).count();
        self.index_of(&obstacle).remove(slot, &obstacle);
        self.forget_terms(slot, &obstacle);
    }

    /// Gives the obstacle in a slot other properties. Its shape stays.
    pub fn replace(&mut self, slot: u32, new: Obstacle) {
        let Some(old) = self.slots.edit(slot as usize).value.replace(new.clone()) else { return };
        if (old.bridge, old.walkable, old.is_gate()) != (new.bridge, new.walkable, new.is_gate()) {
            self.index_of(&old).remove(slot, &old);
            self.index_of(&new).insert(slot, &new);
        }
        self.forget_terms(slot, &old);
        self.note_terms(slot, &new);
    }

    fn fill(&mut self, slot: u32, obstacle: Obstacle) {
        self.covered_cells += self.area_of(&obstacle.shape).count();
        self.index_of(&obstacle).insert(slot, &obstacle);
        self.note_terms(slot, &obstacle);
        self.slots.edit(slot as usize).value = Some(obstacle);
    }

    fn index_of(&mut self, obstacle: &Obstacle) -> &mut Index {
        match obstacle.bridge {
            _ if obstacle.walkable => &mut self.walkable,
            Some(_) => &mut self.decks,
            None => &mut self.ground,
        }
    }

    fn note_terms(&mut self, slot: u32, obstacle: &Obstacle) {
        self.gate_count += usize::from(obstacle.is_gate());
        self.breakable_count += usize::from(obstacle.breach.is_some());
        obstacle.hidden_from().iter().for_each(|&team| _ = self.hidden.edit().insert((team, slot)));
    }

    fn forget_terms(&mut self, slot: u32, obstacle: &Obstacle) {
        self.gate_count -= usize::from(obstacle.is_gate());
        self.breakable_count -= usize::from(obstacle.breach.is_some());
        obstacle.hidden_from().iter().for_each(|&team| _ = self.hidden.edit().remove(&(team, slot)));
    }

    /// Whether any [blocks on terms](Obstacle::is_gate).
    #[inline]
    pub fn has_gates(&self) -> bool {
        self.gate_count > 0
    }

    #[inline]
    pub fn has_breakable(&self) -> bool {
        self.breakable_count > 0
    }

    /// Each team and slot of an obstacle that is hidden from it, in rising order.
    pub fn hidden(&self) -> impl ExactSizeIterator<Item = (u32, u32)> {
        self.hidden.iter().copied()
    }

    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<&Obstacle> {
        self.slots.get(slot as usize)?.value.as_ref()
    }

    pub fn get(&self, id: ObstacleId) -> Result<&Obstacle> {
        let obstacle = self.in_slot(id.index).filter(|obstacle| self.id(id.index, &obstacle.shape) == id);
        obstacle.ok_or_else(|| Error::unknown("obstacle"))
    }

    /// Each with its slot.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Obstacle)> {
        (0..).zip(self.slots.iter()).filter_map(|(slot, entry)| Some((slot, entry.value.as_ref()?)))
    }

    pub fn id(&self, index: u32, shape: &Shape) -> ObstacleId {
        let outline = shape.centre().into_iter().chain(shape.size()).map(|value| (value + 0.0).to_bits());
        let fingerprint = Mixer::of_words(outline.chain(self.bounds.to_rect())) as u32;
        let generation = self.slots.get(index as usize).map_or(0, |slot| slot.generation);
        ObstacleId { index, check: fingerprint.wrapping_add(generation) }
    }

    pub fn area_of(&self, shape: &Shape) -> Area {
        shape.cells().clipped(self.bounds)
    }

    /// Those that block on the ground and may touch a cell of the map, each with its slot.
    #[inline]
    pub fn at(&self, cell: IVec2) -> impl Iterator<Item = (u32, &Shape)> {
        self.ground.at(cell).filter_map(|slot| Some((slot, &self.in_slot(slot)?.shape)))
    }

    /// Those that block on a layer and may touch an area. One can come up several times.
    #[inline]
    pub fn near_on(&self, layer: usize, area: Area) -> impl Iterator<Item = (u32, &Shape)> {
        let index = if layer == 0 { &self.ground } else { &self.decks };
        let near = self.with_obstacles(index.near(area));
        near.filter(move |(_, obstacle)| obstacle.layer() == layer).map(|(slot, obstacle)| (slot, &obstacle.shape))
    }

    /// Those of any layer that may touch an area, walkable or not. One can come up several times.
    pub fn all_near(&self, area: Area) -> impl Iterator<Item = (u32, &Obstacle)> {
        self.with_obstacles(
            [&self.ground, &self.decks, &self.walkable].into_iter().flat_map(move |index| index.near(area)),
        )
    }

    /// Those that block on any layer and may touch an area, but for the [blocks](Index). Each comes
    /// once, by rising slot.
    pub fn shaped_near(&self, area: Area) -> impl Iterator<Item = (u32, &Obstacle)> {
        let mut slots: Vec<u32> = self.ground.shaped_near(area).chain(self.decks.near(area)).collect();
        slots.sort_unstable();
        slots.dedup();
        self.with_obstacles(slots.into_iter())
    }

    #[inline]
    fn with_obstacles(&self, slots: impl Iterator<Item = u32>) -> impl Iterator<Item = (u32, &Obstacle)> {
        slots.filter_map(|slot| Some((slot, self.in_slot(slot)?)))
    }
}
