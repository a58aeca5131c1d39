//! The shapes that a group can march in.

use glam::Vec2;

use crate::error::{Error, Result, check_count, check_range};
use crate::geometry::compare;
use crate::limits::{MAX_CLASSES, MAX_SIDE, MAX_UNITS, MIN_RADIUS};
use crate::map::ClassId;

/// A column is about this many times as long as it is wide.
const COLUMN_LENGTH: usize = 6;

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

    /// The cells between centres, along and across. By default it is 2.5 radii of the largest member.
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

    /// The slots for `count` units, as forward and to the right, from the front rank back and from left to right.
    pub(crate) fn slots(&self, count: usize, spacing: f32) -> Vec<Vec2> {
        let files = match &self.layout {
            Layout::Offsets(offsets) => {
                let mut slots: Vec<Vec2> =
                    offsets.iter().copied().chain(std::iter::repeat(Vec2::ZERO)).take(count).collect();
                slots.sort_by(|a, b| compare(b.x, a.x).then(compare(a.y, b.y)));
                return slots;
            }
            Layout::Line(ranks) => Some(count.div_ceil(*ranks as usize)),
            Layout::Column => Some((count / COLUMN_LENGTH).isqrt() + 1),
            Layout::Square | Layout::Keep => Some(count.saturating_sub(1).isqrt() + 1),
            Layout::Wedge => None,
        };
        let (mut slots, mut rank) = (Vec::with_capacity(count), 0);
        while slots.len() < count {
            let width = files.unwrap_or(rank + 1).min(count - slots.len());
            slots.extend((0..width).map(|file| Vec2::new(-(rank as f32), file as f32 - (width - 1) as f32 * 0.5)));
            rank += 1;
        }
        let centre = slots.iter().sum::<Vec2>() / count as f32;
        slots.iter().map(|&slot| (slot - centre) * spacing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_are_centred_and_fill_from_the_front() {
        let ranks = |formation: Formation, count| {
            let slots = formation.slots(count, 2.0);
            assert!(slots.iter().sum::<Vec2>().length() < 1e-3);
            slots.chunk_by(|a, b| a.x == b.x).map(<[_]>::len).collect::<Vec<_>>()
        };
        assert_eq!(ranks(Formation::line(2), 7), [4, 3]);
        assert_eq!(ranks(Formation::square(), 9), [3, 3, 3]);
        assert_eq!(ranks(Formation::wedge(), 8), [1, 2, 3, 2]);
        assert_eq!(ranks(Formation::column(), 12), [2; 6]);
    }
}
