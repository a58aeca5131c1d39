//! Links as a search takes them.

use crate::nav::Corner;
use crate::search::ends::End;

/// One direction of a link, tied to a class's grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Way {
    pub entry: End,
    pub exit: End,
    pub cost: f32,
    pub slot: u16,
    /// Whether it leads from the link's second end to its first.
    pub is_reversed: bool,
    /// Where the walks from its entry and from its exit begin among the overlay's.
    pub(super) first_walks: [u32; 2],
}

impl Way {
    pub(super) fn reversed(self) -> Self {
        let [entry, exit] = self.first_walks;
        Self { entry: self.exit, exit: self.entry, is_reversed: !self.is_reversed, first_walks: [exit, entry], ..self }
    }

    /// The number of the end that it comes out at, among those of all links.
    #[inline]
    pub fn hub(&self) -> usize {
        2 * usize::from(self.slot) + usize::from(!self.is_reversed)
    }

    /// The corner of a path that has crossed it.
    pub fn crossed(&self) -> Corner {
        Corner::over_link(self.exit.spot, self.cost, self.slot)
    }
}
