//! Pulls a path tight without ever raising its cost.

use glam::Vec2;

use super::passage::Slide;
use crate::map::{Node, Spot};

/// A point of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub at: Vec2,
    pub node: Node,
    /// The cost of the leg that ends here.
    pub cost: f32,
    /// The slot of the link that this leg crosses, or [`WALKED`].
    link: u16,
    /// Whether it is known to go closely round something, so that it is seldom worth moving.
    pub is_tight: bool,
}

const WALKED: u16 = u16::MAX;
const _: () = assert!(crate::limits::MAX_LINKS <= WALKED as usize);

impl Corner {
    #[inline]
    pub fn new(spot: Spot, cost: f32) -> Self {
        Self { at: spot.at, node: spot.node, cost, link: WALKED, is_tight: false }
    }

    /// Where the link in a slot comes out.
    pub fn over_link(exit: Spot, cost: f32, link: u16) -> Self {
        Self { link, ..Self::new(exit, cost) }
    }

    /// Where a slide to `at` ends.
    #[inline]
    pub fn after(slide: Slide, at: Vec2) -> Self {
        Self::new(Spot { at, node: slide.node }, slide.cost)
    }

    /// The same point after a leg of another cost.
    #[inline]
    pub fn costing(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    /// The same point after the leg that ends at another.
    #[inline]
    pub fn after_leg_of(self, other: &Self) -> Self {
        Self { cost: other.cost, link: other.link, ..self }
    }

    #[inline]
    pub fn tight_if(self, is_tight: bool) -> Self {
        Self { is_tight, ..self }
    }

    /// The same, no longer known to be tight.
    #[inline]
    pub fn loosened(self) -> Self {
        Self { is_tight: false, ..self }
    }

    /// The slot of the link that the leg to it crosses. The corner before it is the link's entry.
    #[inline]
    pub fn link(&self) -> Option<u32> {
        (self.link != WALKED).then_some(self.link.into())
    }

    #[inline]
    pub fn spot(&self) -> Spot {
        Spot { at: self.at, node: self.node }
    }
}

pub(crate) fn total_cost(path: &[Corner]) -> f32 {
    path.iter().fold(0.0, |sum, corner| sum + corner.cost)
}

/// Whether both legs at a corner are walked. The ends of a link stay where they are.
#[inline]
fn is_walked(corner: &Corner, next: &Corner) -> bool {
    corner.link & next.link == WALKED
}

/// Positive where a way turns from +x towards +y at a corner.
#[inline]
fn turn(before: Vec2, corner: Vec2, after: Vec2) -> f32 {
    (corner - before).perp_dot(after - corner)
}

/// Lets rounding through when a straight run replaces its own parts.
const ROUNDING: f32 = 1.000_01;

/// A corner that adds fewer cells than this to the way between its neighbours is not worth moving.
const STRAIGHT: f32 = 0.4;
/// A corner is not slid by fewer cells than this, or in haste than that.
const LEAST_STRIDE: f32 = 1.0;
const HASTY_STRIDE: f32 = 2.0;

/// Smooths by one rule of passage.
pub(crate) struct Smoother<F> {
    pub passage: F,
    /// One layer and one pace, so that a part of a leg needs no test of its own.
    pub plain: bool,
    /// A corner stays if it adds less than this share to the way between its neighbours.
    pub slack: f32,
}

impl<F: Fn(Spot, Vec2) -> Option<Slide>> Smoother<F> {
    /// One that tries every corner, on any ground.
    pub fn thorough(passage: F) -> Self {
        Self { passage, plain: false, slack: 0.0 }
    }

    pub fn smooth(&self, path: &mut Vec<Corner>) {
        self.pull(path);
        self.tighten(path);
    }

    /// Whether the path is long and plain, so that the tests which seldom gain anything are left out.
    #[inline]
    fn is_hasty(&self) -> bool {
        self.plain && self.slack > 0.0
    }

    #[inline]
    fn shortcut(&self, from: &Corner, to: &Corner, limit: f32) -> Option<f32> {
        let slide = (self.passage)(from.spot(), to.at)?;
        (slide.node == to.node && slide.cost <= limit * ROUNDING).then_some(slide.cost)
    }

    /// Drops each corner whose neighbours see each other, unless it is tight.
    pub fn pull(&self, path: &mut Vec<Corner>) {
        let mut kept = 1;
        for index in 2..path.len() {
            let next = path[index];
            if !path[kept].is_tight
                && is_walked(&path[kept], &next)
                && let Some(cost) = self.shortcut(&path[kept - 1], &next, path[kept].cost + next.cost)
            {
                path[kept] = Corner { cost, ..next };
            } else {
                kept += 1;
                path[kept] = next;
            }
        }
        path.truncate(kept + 1);
    }

    /// The same with far fewer tests, for a path with tight corners. It looks from each such corner to the next, and
    /// only where it does not see that at those in between.
    pub fn pull_between_tight(&self, path: &mut Vec<Corner>) {
        let (mut kept, mut at) = (0, 0);
        while at + 1 < path.len() {
            let from = path[kept];
            let (mut seen, mut cost) = (at + 1, path[at + 1].cost);
            let mut tried = self.next_to_keep(from.at, path, seen);
            let mut unseen = tried + 1;
            while tried > seen {
                match self.shortcut(&from, &path[tried], cost + total_cost(&path[seen + 1..=tried])) {
                    Some(cheaper) => (seen, cost) = (tried, cheaper),
                    None => unseen = tried,
                }
                tried = seen.midpoint(unseen);
            }
            let next = Corner { cost, ..path[seen] };
            // It was kept for a corner that has turned out to be hidden, and the way there may not need it.
            let is_needless = from.is_tight && !next.is_tight && kept > 0 && is_walked(&from, &next) && {
                let before = path[kept - 1].at;
                turn(before, from.at, path[at + 1].at) * turn(before, from.at, next.at) <= 0.0
            };
            match is_needless.then(|| self.shortcut(&path[kept - 1], &next, from.cost + cost)).flatten() {
                Some(cost) => path[kept] = Corner { cost, ..next },
                None => {
                    kept += 1;
                    path[kept] = next;
                }
            }
            at = seen;
        }
        path.truncate(kept + 1);
    }

    /// The first corner from `first` on that a straight way from a point is unlikely to get past.
    #[inline]
    fn next_to_keep(&self, from: Vec2, path: &[Corner], first: usize) -> usize {
        let is_fixed = |index: usize| path.get(index + 1).is_none_or(|next| !is_walked(&path[index], next));
        let next_firm =
            |first: usize| (first..).find(|&index| path[index].is_tight || is_fixed(index)).unwrap_or(first);
        let mut firm = next_firm(first);
        while self.plain && !is_fixed(firm) {
            // A tight corner comes loose if the way from the point to the next bends the other way at it.
            let (after, corner) = (next_firm(firm + 1), path[firm].at);
            let before = if firm == first { from } else { path[firm - 1].at };
            if turn(before, corner, path[firm + 1].at) * turn(from, corner, path[after].at) > 0.0 {
                break;
            }
            firm = after;
        }
        firm
    }

    /// Slides each corner along its legs, toward what it goes round.
    pub fn tighten(&self, path: &mut Vec<Corner>) {
        let mut kept = 1;
        for index in 2..path.len() {
            let (before, mut corner, mut after) = (path[kept - 1], path[kept], path[index]);
            let (chord, legs) =
                (before.at.distance(after.at), before.at.distance(corner.at) + corner.at.distance(after.at));
            if !is_walked(&corner, &after)
                || corner.is_tight && self.slack > 0.0
                || legs - chord < STRAIGHT.max(self.slack * chord)
            {
                kept += 1;
                path[kept] = after;
                continue;
            }
            if !self.is_hasty()
                && let Some(cost) = self.shortcut(&before, &after, corner.cost + after.cost)
            {
                path[kept] = Corner { cost, ..after };
                continue;
            }
            (corner, after.cost) = self.slide(&before, corner, &after, after.cost);
            let (reversed, cost) = self.slide(&after, Corner { cost: after.cost, ..corner }, &before, corner.cost);
            (path[kept], path[kept + 1]) = (Corner { cost, ..reversed }, Corner { cost: reversed.cost, ..after });
            kept += 1;
        }
        path.truncate(kept + 1);
    }

    /// Cuts across each corner that stands clear, and says whether there was one. Such a corner
    /// goes round two things at once, and so cannot slide toward either.
    pub fn split(&self, path: &mut Vec<Corner>) -> bool {
        let count = path.len();
        for index in (1..count.saturating_sub(1)).rev() {
            let (before, corner, after) = (path[index - 1], path[index], path[index + 1]);
            let cut = |share: f32| {
                let (enter, leave) = (corner.at.lerp(before.at, share), corner.at.lerp(after.at, share));
                let saving = enter.distance(corner.at) + corner.at.distance(leave) - enter.distance(leave);
                if saving <= STRAIGHT * 0.5 || !is_walked(&corner, &after) {
                    return None;
                }
                let onward = |from: &Corner, at| (self.passage)(from.spot(), at).map(|slide| Corner::after(slide, at));
                let enter = onward(&before, enter)?;
                let leave = onward(&enter, leave)?;
                let rest = self.shortcut(&leave, &after, corner.cost + after.cost - enter.cost - leave.cost)?;
                Some([enter, leave, Corner { cost: rest, ..after }])
            };
            if let Some(corners) = cut(0.3).or_else(|| cut(0.12)) {
                path.splice(index..index + 2, corners);
            }
        }
        path.len() > count
    }

    /// Moves `corner` toward `toward` while `pivot` still sees it. Gives it back with the cost from
    /// the pivot, and the cost of the `rest` of the way.
    #[inline]
    fn slide(&self, pivot: &Corner, corner: Corner, toward: &Corner, rest: f32) -> (Corner, f32) {
        let leg = toward.at - corner.at;
        let mut best = (corner, rest);
        let (mut share, mut stride) = (0.0, 0.5);
        let (length, least_stride) = (leg.length(), if self.is_hasty() { HASTY_STRIDE } else { LEAST_STRIDE });
        while stride * length > least_stride && stride > if self.plain { 0.1 } else { 0.2 } {
            let at = corner.at + leg * (share + stride);
            let tried = (self.passage)(pivot.spot(), at).and_then(|slide| {
                let moved = Corner::after(slide, at);
                let rest = match self.plain {
                    true => rest * (1.0 - share - stride),
                    false => self.shortcut(&moved, toward, f32::INFINITY)?,
                };
                (moved.cost + rest < best.0.cost + best.1).then_some((moved, rest))
            });
            if let Some(better) = tried {
                (best, share) = (better, share + stride);
            }
            stride *= 0.5;
        }
        best
    }
}
