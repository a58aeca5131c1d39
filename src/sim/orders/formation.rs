//! The shapes that a group can march in.

use glam::Vec2;

use crate::error::{Error, Result, check_count, check_range};
use crate::limits::{MAX_CLASSES, MAX_SIDE, MAX_UNITS, MIN_RADIUS};
use crate::map::ClassId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Layout {
    /// With its number of ranks.
    Line(u32),
    Column,
    Square,
    Wedge,
    Keep,
    /// Forward and to the right.
    Offsets(Vec<Vec2>),
}

/// A shape for [`Sim::order_in_formation`](crate::Sim::order_in_formation).
///
/// Its centre ends on the target, with its front towards the order's facing, or else the way that it came.
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    pub(crate) layout: Layout,
    pub(crate) spacing: Option<f32>,
    pub(crate) in_front: Vec<ClassId>,
    pub(crate) behind: Vec<ClassId>,
}

impl Formation {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, spacing: None, in_front: Vec::new(), behind: Vec::new() }
    }

    /// Abreast, in so many ranks.
    pub fn line(ranks: u32) -> Self {
        Self::new(Layout::Line(ranks))
    }

    /// About six times as long as it is wide.
    pub fn column() -> Self {
        Self::new(Layout::Column)
    }

    /// About as long as it is wide. Scenario files call it `box`.
    pub fn square() -> Self {
        Self::new(Layout::Square)
    }

    /// One unit at the tip, and one more in each rank behind it.
    pub fn wedge() -> Self {
        Self::new(Layout::Wedge)
    }

    /// The shape that the group has, shifted without turning.
    pub fn keep() -> Self {
        Self::new(Layout::Keep)
    }

    /// The game's own slots, each as cells forward and cells to the right of the target. A smaller
    /// group takes the first ones, and a larger one is refused.
    pub fn offsets(offsets: impl IntoIterator<Item = [f32; 2]>) -> Self {
        Self::new(Layout::Offsets(offsets.into_iter().map(Vec2::from).collect()))
    }

    /// The cells between centres, along and across. By default each member takes 2.5 of its own radii.
    #[must_use]
    pub fn spacing(mut self, cells: f32) -> Self {
        self.spacing = Some(cells);
        self
    }

    /// Gives these classes the foremost slots, in this order.
    #[must_use]
    pub fn in_front(mut self, classes: &[ClassId]) -> Self {
        self.in_front = classes.to_vec();
        self
    }

    /// Gives these classes the rearmost slots, with the last of them at the very back.
    #[must_use]
    pub fn behind(mut self, classes: &[ClassId]) -> Self {
        self.behind = classes.to_vec();
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        let widest = MAX_SIDE as f32;
        self.spacing.map_or(Ok(()), |spacing| check_range("a spacing", spacing, MIN_RADIUS, widest))?;
        check_count("classes in front and behind", self.in_front.len() + self.behind.len(), MAX_CLASSES)?;
        match &self.layout {
            Layout::Line(0) => Err(Error::invalid("a line needs at least one rank")),
            Layout::Offsets(offsets) => {
                check_count("offsets", offsets.len(), MAX_UNITS)?;
                let mut parts = offsets.iter().flat_map(Vec2::to_array);
                parts.try_for_each(|part| check_range("an offset", part, -widest, widest))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a group that it has too few slots for.
    pub(crate) fn check_size(&self, units: usize) -> Result<()> {
        match &self.layout {
            Layout::Offsets(offsets) if offsets.len() < units => {
                Err(Error::invalid(format!("the formation has {} offsets for {units} units", offsets.len())))
            }
            _ => Ok(()),
        }
    }

    /// Lower for the classes that stand farther forward.
    pub(crate) fn tier(&self, class: ClassId) -> usize {
        let place = |classes: &[ClassId]| classes.iter().position(|&listed| listed == class);
        place(&self.in_front).unwrap_or(MAX_CLASSES + place(&self.behind).map_or(0, |place| place + 1))
    }
}
