//! Areas that a team would rather go round.

use super::slots::Slotted;
use super::{AvoidanceId, Map, Shape};
use crate::error::{Result, check_range};
use crate::hash::Mixer;
use crate::limits::{MAX_AVOIDANCES, MAX_EXTRA_COST};

/// An area that one team avoids, such as a minefield or a tower's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avoidance {
    pub(crate) team: u32,
    pub(crate) shape: Shape,
    pub(crate) extra_cost: f32,
}

impl Avoidance {
    /// The team that avoids it.
    pub fn team(&self) -> u32 {
        self.team
    }

    /// Its outline.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The cells of detour that it is worth to spare one cell inside it.
    pub fn extra_cost(&self) -> f32 {
        self.extra_cost
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.shape.check_as(["an area's centre", "an area's angle", "an area's radius", "an area's size"])?;
        check_range("an area's extra cost", self.extra_cost, 0.0, MAX_EXTRA_COST)
    }
}

impl Slotted for Avoidance {
    const NAMES: [&str; 2] = ["avoidance", "areas to avoid"];
    const LIMIT: usize = MAX_AVOIDANCES;

    fn fingerprint(&self) -> u32 {
        let outline = self.shape.centre().into_iter().chain(self.shape.size());
        Mixer::of_words(outline.map(|value| (value + 0.0).to_bits()).chain([self.team])) as u32
    }
}

impl Map {
    /// Every area that a team avoids.
    pub fn avoidances(&self) -> impl Iterator<Item = (AvoidanceId, &Avoidance)> {
        self.avoidances.iter().map(|(index, check, area)| (AvoidanceId { index, check }, area))
    }

    /// The id that an area gets if it is added next, or why it is refused.
    pub(crate) fn next_avoidance_id(&self, area: &Avoidance) -> Result<AvoidanceId> {
        area.check()?;
        self.avoidances.next_id(area).map(|(index, check)| AvoidanceId { index, check })
    }
}
