//! What few units have at a time, kept out of the columns of the many.

use glam::Vec2;

use super::id::UnitId;
use super::manoeuvre::Manoeuvre;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Extras {
    pub shove: Option<Shove>,
    pub crossing: Option<Crossing>,
    pub errand: Option<Errand>,
    pub manoeuvre: Option<Manoeuvre>,
}

/// A knock-back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shove {
    pub step: Vec2,
    pub steps_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    /// The link's slot, and where the unit entered. Its route goes on from the far end.
    pub link: u16,
    pub from: [f32; 3],
    /// In ticks.
    pub elapsed: u32,
    pub duration: u32,
    /// It was told to hold meanwhile.
    pub then_holds: bool,
}

/// Making way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Errand {
    /// The unit that is to get past.
    pub passer: UnitId,
    /// Where it left that one's way. It resumes when that no longer leads by here.
    pub exit: Vec2,
    /// The tick at which the first errand of its chain began. The older goes first.
    pub since: u32,
    /// The number of errands before it in that chain.
    pub depth: u32,
}
