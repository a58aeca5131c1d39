//! Where a way may have opened since routes were last looked at.

use glam::Vec2;

use crate::geometry::Area;

/// Beyond this many of one cause, a new opening widens the nearest.
const MOST_OPENINGS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A standing unit has left.
    Vacated,
    /// The map lets units through where it did not.
    Cleared,
    /// The ground costs something else, so even a longer way may be better.
    Repriced,
    /// Something small has gone that could be walked round.
    Widened,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opening {
    pub cause: Cause,
    /// Where a way would enter and leave. They differ for a link.
    pub ends: [Area; 2],
}

impl Opening {
    /// No way between two points through it is shorter than this.
    #[inline]
    pub fn shortest_way(&self, from: Vec2, to: Vec2) -> f32 {
        let [a, b] = self.ends;
        let way = gap(a, from) + gap(b, to);
        if a == b { way.max(from.distance(to)) } else { way.min(gap(b, from) + gap(a, to)) }
    }

    pub fn distance_to(&self, at: Vec2) -> f32 {
        gap(self.ends[0], at)
    }
}

fn gap(area: Area, at: Vec2) -> f32 {
    at.distance(at.max(area.min.as_vec2()).min(area.max.as_vec2()))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Openings(pub Vec<Opening>);

impl Openings {
    pub fn add(&mut self, cause: Cause, ends: [Area; 2]) {
        let at = ends[0].min.as_vec2();
        let alike = self.0.iter().enumerate().filter(|(_, opening)| opening.cause == cause);
        let is_full = alike.clone().count() >= MOST_OPENINGS;
        // None is nearer than one that it lies in, as it mostly does when an army sets off.
        let round_it = alike.clone().find(|(_, opening)| opening.ends[0].contains(ends[0].min));
        let nearest =
            round_it.filter(|_| is_full).or_else(|| alike.min_by_key(|(_, opening)| opening.distance_to(at).to_bits()));
        match nearest {
            Some((nearest, known)) if is_full || known.ends == ends => {
                let known = &mut self.0[nearest].ends;
                *known = [known[0].union(ends[0]), known[1].union(ends[1])];
            }
            _ => self.0.push(Opening { cause, ends }),
        }
    }
}
