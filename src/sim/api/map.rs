//! The calls that change the map under the units.

use super::simulation::Sim;
use crate::error::Result;
use crate::map::{Class, ClassId, Edit, ObstacleId, edit_methods};
use crate::sim::commands::Command;
use crate::sim::edits;
use crate::sim::kinds::Kind;

impl Sim {
    edit_methods!();

    /// Adds a class during play.
    ///
    /// # Errors
    /// If one of its numbers is outside the [`limits`](crate::limits), or there are too many classes.
    pub fn add_class(&mut self, class: Class) -> Result<ClassId> {
        self.note(|| Command::AddClass { class: class.clone().into() });
        let id = self.world.planner.add_class(class)?;
        self.world.kinds = Kind::all(&self.world.planner);
        Ok(id)
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        self.note(|| Command::of_edit(edit));
        edits::apply(&mut self.world, edit)
    }
}
