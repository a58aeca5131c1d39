//! What a team pays, beyond the time, for walking through the areas that it avoids.

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, f32x8};
use glam::{IVec2, Vec2};

use crate::geometry::{Area, at_least, at_most, bits, cell_of, direction_of};
use crate::map::{Avoidance, Chunks, Map, Shape, Shared};
use crate::search::kernel::cells_along;

/// An area is listed in buckets of `1 << shift` cells a side, with the first of these at which they are few.
const SHIFTS: [i32; 3] = [5, 8, 16];
/// The most buckets that it then spans along an axis.
const MOST_BUCKETS: i32 = 4;
/// It is also listed so many cells beyond its outline, so that one bucket knows all that a move can meet.
const MARGIN: i32 = 2;
const LANES: usize = 8;
/// How far outside an area, in cells, a path passes.
const BERTH: f32 = 0.02;
/// It bends farther off a circle by this share of the radius, and at most by so many cells, so that legs at a slant
/// miss it too.
const CIRCLE_BERTH: (f32, f32) = (0.06, 0.4);

/// An area to avoid, as searches take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hazard {
    pub shape: Shape,
    /// The toll on each cell inside it.
    pub rate: f32,
    /// The radius of the circle round it.
    pub reach: f32,
    pub slot: u32,
    /// The direction of a rectangle's first side.
    pub axis: Vec2,
    /// Those that list it.
    buckets: Area,
}

impl Hazard {
    #[inline]
    pub fn toll(&self, from: Vec2, to: Vec2) -> f32 {
        self.rate * self.shape.length_inside(from, to)
    }

    /// Whether a point lies inside it.
    #[inline]
    pub fn holds(&self, at: Vec2) -> bool {
        at.distance_squared(self.shape.centre) < self.reach * self.reach && self.shape.covers(at, f32::EPSILON)
    }

    fn berth(&self) -> f32 {
        BERTH + self.shape.radius().map_or(0.0, |radius| at_most(radius * CIRCLE_BERTH.0, CIRCLE_BERTH.1))
    }

    fn touches(&self, other: &Self) -> bool {
        let berth = self.berth().max(other.berth());
        match (self.shape.radius(), other.shape.radius()) {
            (Some(radius), _) => other.shape.covers(self.shape.centre, radius + berth),
            (_, Some(radius)) => self.shape.covers(other.shape.centre, radius + berth),
            _ => self.shape.overlaps(&other.shape),
        }
    }

    /// The point at which a path bends round it on one side. `side` has length 1.
    #[inline]
    pub fn beyond(&self, side: Vec2) -> Vec2 {
        if let Some(radius) = self.shape.radius() {
            return self.shape.centre + side * (radius + self.berth());
        }
        let signs = Vec2::new(side.dot(self.axis), self.axis.perp_dot(side)).signum();
        self.shape.centre + self.axis.rotate((Vec2::from(self.shape.size()) * 0.5 + self.berth()) * signs)
    }

    /// The point at which a path from a point inside it bends once it is out, and the direction to there.
    pub fn exit_from(&self, from: Vec2) -> (Vec2, Vec2) {
        let (direction, depth) = self.way_out(from);
        (from + direction * (depth + self.berth()), direction)
    }

    /// The direction and the distance from a point inside it to the closest of its outline.
    fn way_out(&self, from: Vec2) -> (Vec2, f32) {
        let offset = from - self.shape.centre;
        if let Some(radius) = self.shape.radius() {
            return (offset.normalize_or(Vec2::X), radius - offset.length());
        }
        let local = Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset));
        let depths = Vec2::from(self.shape.size()) * 0.5 - local.abs();
        let (axis, side) = if depths.x < depths.y { (self.axis, local.x) } else { (self.axis.perp(), local.y) };
        (if side < 0.0 { -axis } else { axis }, depths.min_element())
    }
}

/// What areas are looked for on: a point, a line from it, or a box round it.
#[derive(Clone, Copy)]
struct Probe {
    at: Vec2,
    /// The line, and that over its squared length.
    along: Option<(Vec2, Vec2)>,
    half: Option<Vec2>,
}

impl Probe {
    #[inline(always)]
    fn point(at: Vec2) -> Self {
        Self { at, along: None, half: None }
    }

    #[inline(always)]
    fn line(from: Vec2, to: Vec2) -> Self {
        let along = to - from;
        Self { along: Some((along, along / at_least(along.length_squared(), f32::EPSILON))), ..Self::point(from) }
    }

    fn cells(cells: Area) -> Self {
        Self { half: Some(cells.size().as_vec2() * 0.5), ..Self::point((cells.min + cells.max).as_vec2() * 0.5) }
    }

    /// A bit for each circle that it meets.
    #[inline(always)]
    fn meets(self, circles: &Circles) -> u64 {
        dispatch!(SimdLevel::baseline(), simd => {
            let mut x = f32x8::load_array_ref(simd, &circles.x) - self.at.x;
            let mut y = f32x8::load_array_ref(simd, &circles.y) - self.at.y;
            if let Some((along, per_length)) = self.along {
                let share = (x * per_length.x + y * per_length.y).max(0.0).min(1.0);
                (x, y) = (x - share * along.x, y - share * along.y);
            }
            if let Some(half) = self.half {
                (x, y) = ((x.abs() - half.x).max(0.0), (y.abs() - half.y).max(0.0));
            }
            (x * x + y * y).simd_lt(f32x8::load_array_ref(simd, &circles.radius_squared)).to_bitmask()
        })
    }
}

/// The circles round a few areas, laid out so that they are tested at once.
#[derive(Clone, Copy, Debug, Default)]
struct Circles {
    x: [f32; LANES],
    y: [f32; LANES],
    /// Those that are left over have none.
    radius_squared: [f32; LANES],
}

#[derive(Clone, Debug, Default)]
struct Bucket {
    /// Sorted by slot, so that the order of past edits never shows in a sum.
    hazards: Vec<Hazard>,
    circles: Vec<Circles>,
}

impl Bucket {
    fn draw_circles(&mut self) {
        self.circles.clear();
        self.circles.resize(self.hazards.len().div_ceil(LANES), Circles::default());
        for (index, Hazard { shape, reach, .. }) in self.hazards.iter().enumerate() {
            let (circles, lane) = (&mut self.circles[index / LANES], index % LANES);
            (circles.x[lane], circles.y[lane], circles.radius_squared[lane]) =
                (shape.centre.x, shape.centre.y, reach * reach);
        }
    }

    /// Gives `visit` each area whose circle a probe meets.
    #[inline(always)]
    fn for_each_met<'a>(&'a self, probe: Probe, mut visit: impl FnMut(&'a Hazard)) {
        for (batch, circles) in self.circles.iter().enumerate() {
            for lane in bits(probe.meets(circles)) {
                visit(&self.hazards[batch * LANES + lane]);
            }
        }
    }
}

/// The areas of one size.
#[derive(Clone, Debug, Default)]
struct Level {
    buckets: Chunks<Bucket>,
    count: usize,
}

/// Every team's areas, by place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hazards(Shared<BTreeMap<u32, [Level; SHIFTS.len()]>>);

impl Hazards {
    pub fn of(map: &Map) -> Self {
        let mut hazards = Self::default();
        map.avoidances.iter().for_each(|(slot, _, area)| hazards.set(map.bounds, slot, area, true));
        hazards
    }

    /// Lists the area in a slot, or takes it off the lists.
    pub fn set(&mut self, bounds: Area, slot: u32, area: &Avoidance, is_there: bool) {
        let (shape, cells) = (area.shape, area.shape.bounds().grown(MARGIN).clipped(bounds));
        if area.extra_cost == 0.0 || cells.count() == 0 {
            return;
        }
        let is_coarse_enough = |&shift: &i32| cells.blocks(shift).size().max_element() <= MOST_BUCKETS;
        let size = SHIFTS.iter().position(is_coarse_enough).unwrap_or(SHIFTS.len() - 1);
        let (all, buckets) = (bounds.blocks(SHIFTS[size]), cells.blocks(SHIFTS[size]));
        let reach = shape.radius().unwrap_or(Vec2::from(shape.size()).length() * 0.5);
        let hazard = Hazard { shape, rate: area.extra_cost, reach, slot, axis: direction_of(shape.degrees()), buckets };
        let levels = self.0.edit().entry(area.team).or_default();
        let level = &mut levels[size];
        level.buckets.grow(all.count());
        level.count = if is_there { level.count + 1 } else { level.count - 1 };
        for bucket in buckets.cells() {
            let listed = level.buckets.edit(all.index(bucket));
            let place = listed.hazards.partition_point(|other| other.slot < slot);
            if is_there {
                listed.hazards.insert(place, hazard)
            } else {
                _ = listed.hazards.remove(place)
            }
            listed.draw_circles();
        }
        if levels.iter().all(|level| level.count == 0) {
            self.0.edit().remove(&area.team);
        }
    }

    #[inline]
    pub(super) fn for_team<'a>(&'a self, team: Option<u32>, map: &'a Map) -> Tolls<'a> {
        Tolls { levels: team.and_then(|team| self.0.get(&team)).map(|levels| (levels, &map.bounds)) }
    }
}

/// One team's areas to avoid.
#[derive(Clone, Copy)]
pub(crate) struct Tolls<'a> {
    /// With the cells of the map, unless it has none.
    levels: Option<(&'a [Level; SHIFTS.len()], &'a Area)>,
}

impl<'a> Tolls<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.levels.is_none()
    }

    /// For each size that it has, the shift of the buckets, and what each of those lists.
    #[inline(always)]
    fn sizes(self) -> impl Iterator<Item = (i32, impl Fn(IVec2) -> Option<&'a Bucket>)> {
        (0..SHIFTS.len()).filter_map(move |size| {
            let (levels, bounds) = self.levels.filter(|(levels, _)| levels[size].count > 0)?;
            let (level, all) = (&levels[size], bounds.blocks(SHIFTS[size]));
            let listed = move |bucket| all.contains(bucket).then(|| level.buckets.get(all.index(bucket))).flatten();
            Some((SHIFTS[size], listed))
        })
    }

    /// Gives `visit` each that lies within a move of a point.
    #[inline]
    pub fn for_each_beside(self, at: Vec2, mut visit: impl FnMut(&'a Hazard)) {
        self.for_each_listed_at(at, Some(Vec2::ONE), |hazard| {
            if hazard.shape.covers(at, SQRT_2) {
                visit(hazard);
            }
        });
    }

    /// One that holds a point.
    #[inline]
    pub fn covering(self, at: Vec2) -> Option<&'a Hazard> {
        let mut found = None;
        self.for_each_listed_at(at, None, |hazard| found = found.or(hazard.holds(at).then_some(hazard)));
        found
    }

    /// Gives `visit` each whose circle meets a point, or a box round it that reaches no farther than [`MARGIN`].
    #[inline(always)]
    fn for_each_listed_at(self, at: Vec2, half: Option<Vec2>, mut visit: impl FnMut(&'a Hazard)) {
        let (cell, probe) = (cell_of(at), Probe { half, ..Probe::point(at) });
        for (shift, listed) in self.sizes() {
            listed(cell >> shift).into_iter().for_each(|bucket| bucket.for_each_met(probe, &mut visit));
        }
    }

    /// Lists those that may touch some cells.
    pub fn gather(self, cells: Area, near: &mut Vec<Hazard>) {
        near.clear();
        self.for_each_near(cells, |hazard| near.push(*hazard));
    }

    /// Gives `visit` each other area that lies so near to one that no path bends between them.
    #[inline]
    pub fn for_each_touching(self, hazard: &Hazard, mut visit: impl FnMut(&'a Hazard)) {
        let (centre, Some((_, bounds))) = (hazard.shape.centre, self.levels) else { return };
        self.for_each_near(Area::around(centre, centre, hazard.reach + hazard.berth()).clipped(*bounds), |other| {
            if other.slot != hazard.slot && hazard.touches(other) {
                visit(other);
            }
        });
    }

    #[inline(always)]
    fn for_each_near(self, cells: Area, mut visit: impl FnMut(&'a Hazard)) {
        let probe = Probe::cells(cells);
        for (shift, listed) in self.sizes() {
            let places = cells.blocks(shift);
            for place in places.cells() {
                let Some(bucket) = listed(place) else { continue };
                bucket.for_each_met(probe, |hazard| {
                    if hazard.buckets.min.max(places.min) == place {
                        visit(hazard);
                    }
                });
            }
        }
    }

    /// Gives `visit` each that a leg crosses, with the toll on that.
    #[inline]
    pub fn for_each_crossed(self, from: Vec2, to: Vec2, mut visit: impl FnMut(&'a Hazard, f32)) {
        let probe = Probe::line(from, to);
        for (shift, listed) in self.sizes() {
            let (scale, mut before) = (1.0 / (1 << shift) as f32, IVec2::MIN);
            for place in cells_along(from * scale, to * scale).map(|passed| passed.cell) {
                let before = std::mem::replace(&mut before, place);
                let Some(bucket) = listed(place) else { continue };
                bucket.for_each_met(probe, |hazard| {
                    // A line passes the buckets of an area one after the other, and counts it in the first.
                    let toll = if hazard.buckets.contains(before) { 0.0 } else { hazard.toll(from, to) };
                    if toll > 0.0 {
                        visit(hazard, toll);
                    }
                });
            }
        }
    }

    #[inline]
    pub fn on_leg(self, from: Vec2, to: Vec2) -> f32 {
        if self.is_empty() { 0.0 } else { self.sum_on_leg(from, to) }
    }

    #[inline(never)]
    fn sum_on_leg(self, from: Vec2, to: Vec2) -> f32 {
        let mut sum = 0.0;
        self.for_each_crossed(from, to, |_, toll| sum += toll);
        sum
    }

    /// The least that any long way from a point pays for getting out of the areas that it lies in.
    pub fn least_from(self, at: Vec2) -> f32 {
        let mut sum = 0.0;
        self.for_each_listed_at(at, None, |hazard| {
            sum += if hazard.holds(at) { hazard.rate * hazard.way_out(at).1 } else { 0.0 }
        });
        sum
    }
}
