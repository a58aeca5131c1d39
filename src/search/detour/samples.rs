//! Finds the stretches of a path on which standing units are in the way.

use super::standing::Bystanders;
use crate::map::Spot;
use crate::nav::{Corner, NavGrid, extend_to};

/// The spacing of the points at which a detour may leave and rejoin the path.
const SPACING: f32 = 2.0;
/// The free pieces on each side of a stretch.
const MARGIN: usize = 2;
/// Fewer idle friends than this in one stretch just step aside.
const CLUSTER: u32 = 4;
/// Idle friends farther along than this many pieces will likely have left.
const FRIEND_HORIZON: usize = 32;

/// A point of the path, and the piece between it and the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub spot: Spot,
    /// The corner at the link's exit, if the piece is one.
    pub crossing: Option<Corner>,
    is_corner: bool,
    /// Idle friends, or `None` for a blocking unit.
    brushed: Option<u32>,
}

/// The samples between which a path needs a detour. A link lies in it only if units hold that link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub first: usize,
    pub last: usize,
    /// If not, only idle friends stand on it.
    pub is_blocked: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Samples {
    pub(super) points: Vec<Sample>,
}

/// Whether a path has any stretch at all. This is quicker than sampling it.
pub(super) fn is_hindered(path: &[Corner], bystanders: Bystanders) -> bool {
    let mut legs = path.windows(2).map(|leg| match leg[1].link() {
        None => bystanders.brushed(leg[0].spot(), leg[1].at),
        Some(_) => brushed_on_link(leg, bystanders),
    });
    legs.try_fold(0, |sum, brushed| Some(sum + brushed?)).is_none_or(|friends| friends >= CLUSTER)
}

fn brushed_on_link(ends: &[Corner], bystanders: Bystanders) -> Option<u32> {
    ends.iter().all(|end| !bystanders.cover(end.spot())).then_some(0)
}

impl Samples {
    pub(super) fn take(&mut self, path: &[Corner], bystanders: Bystanders) {
        let points = &mut self.points;
        points.clear();
        for leg in path.windows(2) {
            let (mut spot, along) = (leg[0].spot(), leg[1].at - leg[0].at);
            if leg[1].link().is_some() {
                let brushed = brushed_on_link(leg, bystanders);
                points.push(Sample { spot, crossing: Some(leg[1]), is_corner: true, brushed });
                continue;
            }
            let pieces = (along.length() / SPACING) as u32 + 1;
            for piece in 1..=pieces {
                let at = leg[0].at + along * (piece as f32 / pieces as f32);
                let Some(slide) = bystanders.view.trace(spot, at, |_, _, _, _| true) else { continue };
                let brushed = bystanders.brushed(spot, at).filter(|_| piece == 1 || !bystanders.cover(spot));
                points.push(Sample { spot, crossing: None, is_corner: piece == 1, brushed });
                spot = Spot { at, node: slide.node };
            }
        }
        let end = |end: &Corner| Sample { spot: end.spot(), crossing: None, is_corner: true, brushed: Some(0) };
        points.extend(path.last().map(end));
        // Friends at either end cannot be gone round.
        let far = FRIEND_HORIZON.min(points.len().saturating_sub(2 + MARGIN));
        points.iter_mut().take(MARGIN).for_each(Sample::ignore_friends);
        self.ignore_friends_from(far);
    }

    pub(super) fn ignore_friends_from(&mut self, first: usize) {
        self.points[first..].iter_mut().for_each(Sample::ignore_friends);
    }

    pub(super) fn spot(&self, index: usize) -> Spot {
        self.points[index].spot
    }

    /// The entry of the first link between two samples.
    pub(super) fn link_between(&self, from: usize, to: usize) -> Option<usize> {
        (from..to).find(|&index| self.points[index].crossing.is_some())
    }

    /// Extends another path along this one, between two samples.
    pub(super) fn follow(&self, view: NavGrid, from: usize, to: usize, path: &mut Vec<Corner>) {
        for index in (from + 1..=to).filter(|&index| index == to || self.points[index].is_corner) {
            match self.points[index - 1].crossing {
                Some(exit) => path.push(exit),
                None => extend_to(view, path, self.spot(index)),
            }
        }
    }

    pub(super) fn next_stretch(&self, from: usize) -> Option<Stretch> {
        let points = &self.points;
        let is_busy = |index: &usize| points[*index].brushed != Some(0);
        let may_join = |index: &usize| points[*index].crossing.is_none() || is_busy(index);
        let mut end = from;
        loop {
            let first = (end..points.len()).find(is_busy)?;
            end = first + 1;
            while let Some(next) = (end..points.len()).take(MARGIN + 1).take_while(may_join).find(is_busy) {
                end = next + 1;
            }
            let friends = points[first..end].iter().try_fold(0, |sum, sample| Some(sum + sample.brushed?));
            if friends.is_none_or(|friends| friends >= CLUSTER) {
                let before = (from..first).rev().take(MARGIN).take_while(may_join).count();
                let after = (end..points.len() - 1).take(MARGIN - 1).take_while(may_join).count();
                return Some(Stretch { first: first - before, last: end + after, is_blocked: friends.is_none() });
            }
        }
    }
}

impl Sample {
    fn ignore_friends(&mut self) {
        self.brushed = self.brushed.map(|_| 0);
    }
}
