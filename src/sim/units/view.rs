//! The columns as a game reads them.

use glam::Vec2;

use super::activity::UnitState;
use super::id::UnitId;
use super::roster::Roster;
use crate::map::ClassId;

/// Every unit, as slices that a renderer can use without copying.
///
/// All slices share one order of rows. Any call that changes the simulation may reorder them, so
/// keep [ids](Self::ids), not row numbers. Every slice is plain data, which `bytemuck::cast_slice`
/// turns into the bytes of a GPU buffer.
#[derive(Clone, Copy, Debug)]
pub struct Units<'a>(pub(in crate::sim) &'a Roster);

impl<'a> Units<'a> {
    /// The number of units.
    pub fn len(&self) -> usize {
        self.0.columns.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A unit's row, or `None` if the id is stale.
    pub fn row_of(&self, unit: UnitId) -> Option<usize> {
        self.0.find(unit)
    }

    /// Who is in each row.
    pub fn ids(&self) -> &'a [UnitId] {
        &self.0.columns.ids
    }

    /// Their classes.
    pub fn classes(&self) -> &'a [ClassId] {
        &self.0.columns.classes
    }

    /// Their teams.
    pub fn teams(&self) -> &'a [u32] {
        &self.0.columns.teams
    }

    /// x and y, in cells.
    pub fn positions(&self) -> &'a [[f32; 2]] {
        &self.0.columns.positions
    }

    /// The heights of their feet, which change smoothly over ramps and stairs.
    pub fn heights(&self) -> &'a [f32] {
        &self.0.columns.heights
    }

    /// Where they face, as vectors of length 1 that turn smoothly. A new unit faces east.
    pub fn headings(&self) -> &'a [[f32; 2]] {
        &self.0.columns.headings
    }

    /// How they moved in the last tick, in cells a second.
    pub fn velocities(&self) -> &'a [[f32; 2]] {
        &self.0.columns.velocities
    }

    /// What they are doing.
    pub fn states(&self) -> &'a [UnitState] {
        &self.0.columns.states
    }

    /// The enemy that each [armed](crate::Sim::arm) unit was after in the last tick, or [`UnitId::NOBODY`]. It can
    /// strike that while its state is [`InRange`](UnitState::InRange) or [`Holding`](UnitState::Holding).
    pub fn targets(&self) -> &'a [UnitId] {
        &self.0.columns.targets
    }

    /// The game's own number for each, from [`Sim::set_user_data`](crate::Sim::set_user_data).
    pub fn user_data(&self) -> &'a [u64] {
        &self.0.columns.user_data
    }

    /// x and y before the last tick. For a unit that has been spawned, teleported or set down
    /// since, they are those of that place.
    pub fn previous_positions(&self) -> &'a [[f32; 2]] {
        &self.0.columns.previous_positions
    }

    /// Their heights at the [previous positions](Self::previous_positions).
    pub fn previous_heights(&self) -> &'a [f32] {
        &self.0.columns.previous_heights
    }

    /// x, y and height of each row, a `share` from 0 to 1 of the way through the last tick. Draw
    /// these when frames come faster than ticks. A teleported unit does not slide.
    pub fn interpolated(&self, share: f32) -> impl ExactSizeIterator<Item = [f32; 3]> + use<'a> {
        let units = *self;
        (0..self.len()).map(move |row| units.between(row, share))
    }

    /// One unit's entry of [`interpolated`](Self::interpolated), or `None` if the id is stale.
    pub fn interpolated_of(&self, unit: UnitId, share: f32) -> Option<[f32; 3]> {
        self.row_of(unit).map(|row| self.between(row, share))
    }

    fn between(&self, row: usize, share: f32) -> [f32; 3] {
        let units = &self.0.columns;
        let before = Vec2::from(units.previous_positions[row]).extend(units.previous_heights[row]);
        let now = Vec2::from(units.positions[row]).extend(units.heights[row]);
        (if share < 1.0 { before + (now - before) * share.max(0.0) } else { now }).into()
    }
}
