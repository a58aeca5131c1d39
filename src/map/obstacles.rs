//! The obstacles that stand on a map, and an index of where they are.

use std::collections::BTreeSet;

use glam::IVec2;

use super::{ObstacleId, Shape};
use crate::error::{Error, Result, check_count};
use crate::geometry::Area;
use crate::hash::Mixer;
use crate::limits::{MAX_OBSTACLE_CELLS, MAX_OBSTACLES};

const BUCKET_SHIFT: i32 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Slot {
    pub generation: u32,
    pub shape: Option<Shape>,
}

#[derive(Clone, Debug)]
pub(crate) struct Obstacles {
    bounds: Area,
    slots: Vec<Slot>,
    free: BTreeSet<u32>,
    /// Sorted by slot, so that the order of past edits never shows. Empty until first needed.
    buckets: Vec<Vec<u32>>,
    covered_cells: usize,
    /// For each slot up to the last gate's, the teams that pass it if it is a gate, sorted.
    teams: Vec<Option<Box<[u32]>>>,
    gate_count: usize,
}

impl Obstacles {
    pub fn new(bounds: Area) -> Self {
        Self {
            bounds,
            slots: Vec::new(),
            free: BTreeSet::new(),
            buckets: Vec::new(),
            covered_cells: 0,
            teams: Vec::new(),
            gate_count: 0,
        }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Appends a slot as a snapshot holds it.
    pub fn restore(&mut self, slot: Slot) -> Result<()> {
        let index = self.slots.len() as u32;
        check_count("obstacles", self.slots.len() + 1, MAX_OBSTACLES)?;
        self.slots.push(Slot { generation: slot.generation, shape: None });
        match slot.shape {
            Some(shape) => self.check(&shape).map(|_| self.fill(index, shape)),
            None => {
                self.free.insert(index);
                Ok(())
            }
        }
    }

    /// The cells that `shape` would cover, if it can be placed.
    pub fn check(&self, shape: &Shape) -> Result<Area> {
        shape.check()?;
        let area = self.area_of(shape);
        check_count("cells under obstacles", self.covered_cells + area.count(), MAX_OBSTACLE_CELLS)?;
        Ok(area)
    }

    pub fn place(&mut self, shape: Shape) -> Result<ObstacleId> {
        self.check(&shape)?;
        check_count("obstacles", self.slots.len() - self.free.len() + 1, MAX_OBSTACLES)?;
        let index = self.free.pop_first().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        self.fill(index, shape);
        Ok(self.id(index, &shape))
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<()> {
        let area = self.area_of(self.get(id)?);
        self.covered_cells -= area.count();
        for bucket in area.blocks(BUCKET_SHIFT).cells() {
            let bucket = self.bucket(bucket);
            self.buckets[bucket].retain(|&index| index != id.index);
        }
        let slot = &mut self.slots[id.index()];
        *slot = Slot { generation: slot.generation.wrapping_add(1), shape: None };
        self.free.insert(id.index);
        self.gate_count -= usize::from(self.teams.get_mut(id.index()).and_then(Option::take).is_some());
        Ok(())
    }

    /// Makes the obstacle in a slot a gate for these teams.
    pub fn set_teams(&mut self, slot: u32, teams: &[u32]) {
        let mut teams = teams.to_vec();
        teams.sort_unstable();
        teams.dedup();
        self.teams.resize(self.teams.len().max(slot as usize + 1), None);
        self.gate_count += usize::from(self.teams[slot as usize].replace(teams.into()).is_none());
    }

    /// The teams that pass the obstacle in a slot, if it is a gate.
    #[inline]
    pub fn open_to(&self, slot: u32) -> Option<&[u32]> {
        self.teams.get(slot as usize)?.as_deref()
    }

    /// Whether the obstacle in a slot is a gate that is open to a team.
    #[inline]
    pub fn admits(&self, slot: u32, team: Option<u32>) -> bool {
        team.is_some_and(|team| self.open_to(slot).is_some_and(|teams| teams.binary_search(&team).is_ok()))
    }

    #[inline]
    pub fn has_gates(&self) -> bool {
        self.gate_count > 0
    }

    /// The slot and the teams of each gate.
    pub fn gates(&self) -> impl Iterator<Item = (u32, &[u32])> {
        (0..).zip(&self.teams).filter_map(|(slot, teams)| Some((slot, teams.as_deref()?)))
    }

    pub fn get(&self, id: ObstacleId) -> Result<&Shape> {
        let shape = self.slots.get(id.index()).and_then(|slot| slot.shape.as_ref());
        shape.filter(|shape| self.id(id.index, shape) == id).ok_or_else(|| Error::unknown("obstacle"))
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObstacleId, &Shape)> {
        (0..)
            .zip(&self.slots)
            .filter_map(|(index, slot)| slot.shape.as_ref().map(|shape| (self.id(index, shape), shape)))
    }

    pub fn area_of(&self, shape: &Shape) -> Area {
        shape.bounds().clipped(self.bounds)
    }

    /// The obstacles that may touch a cell of the map, each with its slot.
    #[inline]
    pub fn at(&self, cell: IVec2) -> impl Iterator<Item = (u32, &Shape)> {
        let bucket = self.buckets.get(self.bucket(cell >> BUCKET_SHIFT)).map_or(&[][..], Vec::as_slice);
        bucket.iter().filter_map(|&index| Some((index, self.slots[index as usize].shape.as_ref()?)))
    }

    /// The obstacles that may touch an area. One can come up several times.
    #[inline]
    pub fn near(&self, area: Area) -> impl Iterator<Item = (u32, &Shape)> {
        let area = if self.buckets.is_empty() { Area::default() } else { area.clipped(self.bounds) };
        area.blocks(BUCKET_SHIFT).cells().flat_map(|bucket| self.at(bucket << BUCKET_SHIFT))
    }

    /// The same, each once and by rising slot.
    pub fn each_near(&self, area: Area) -> impl Iterator<Item = (u32, &Shape)> {
        let mut near: Vec<_> = self.near(area).collect();
        near.sort_unstable_by_key(|&(slot, _)| slot);
        near.dedup_by_key(|&mut (slot, _)| slot);
        near.into_iter()
    }

    fn fill(&mut self, index: u32, shape: Shape) {
        self.buckets.resize(self.bounds.blocks(BUCKET_SHIFT).count(), Vec::new());
        let area = self.area_of(&shape);
        self.covered_cells += area.count();
        for bucket in area.blocks(BUCKET_SHIFT).cells() {
            let bucket = self.bucket(bucket);
            let place = self.buckets[bucket].partition_point(|&other| other < index);
            self.buckets[bucket].insert(place, index);
        }
        self.slots[index as usize].shape = Some(shape);
    }

    #[inline]
    fn bucket(&self, bucket: IVec2) -> usize {
        self.bounds.blocks(BUCKET_SHIFT).index(bucket)
    }

    pub fn id(&self, index: u32, shape: &Shape) -> ObstacleId {
        let outline = shape.centre().into_iter().chain(shape.size()).map(|value| (value + 0.0).to_bits());
        let fingerprint = Mixer::of_words(outline.chain(self.bounds.to_rect())) as u32;
        ObstacleId { index, check: fingerprint.wrapping_add(self.slots[index as usize].generation) }
    }
}
