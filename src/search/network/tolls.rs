//! What a team pays, beyond the time, for walking through the areas that it avoids.

use std::collections::BTreeMap;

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

    /// The closest point of its outline to a point inside it.
    pub fn way_out(&self, from: Vec2) -> Vec2 {
        let offset = from - self.shape.centre;
        if let Some(radius) = self.shape.radius() {
            return self.shape.centre + offset.normalize_or(Vec2::X) * radius;
        }
        let local = Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset));
        let depths = Vec2::from(self.shape.size()) * 0.5 - local.abs();
        let (axis, side) = if depths.x < depths.y { (self.axis, local.x) } else { (self.axis.perp(), local.y) };
        from + axis * if side < 0.0 { -depths.min_element() } else { depths.min_element() }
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

    /// Gives `visit` each area whose circle meets something. `offset_of` gives the offset of a point from that.
    #[inline(always)]
    fn for_each_met<'a>(&'a self, offset_of: impl Fn(f32, f32) -> (f32, f32), mut visit: impl FnMut(&'a Hazard)) {
        for (circles, hazards) in self.circles.iter().zip(self.hazards.chunks(LANES)) {
            let mut lanes = [0_u32; LANES];
            for (lane, met) in lanes.iter_mut().enumerate() {
                let (x, y) = offset_of(circles.x[lane], circles.y[lane]);
                *met = if x * x + y * y < circles.radius_squared[lane] { 1 << lane } else { 0 };
            }
            let met = lanes.into_iter().fold(0, |all, lane| all | lane);
            bits(met).for_each(|lane| visit(&hazards[lane]));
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

    /// Those that may lie within a move of a point.
    #[inline]
    pub fn beside(self, at: Vec2) -> impl Iterator<Item = &'a Hazard> {
        self.sizes().flat_map(move |(shift, listed)| listed(cell_of(at) >> shift)).flat_map(|bucket| &bucket.hazards)
    }

    /// Lists those that may touch some cells.
    pub fn gather(self, cells: Area, near: &mut Vec<Hazard>) {
        near.clear();
        let (low, high) = (cells.min.as_vec2(), cells.max.as_vec2());
        for (shift, listed) in self.sizes() {
            let places = cells.blocks(shift);
            for (place, bucket) in places.cells().filter_map(|place| Some((place, listed(place)?))) {
                let offset_of =
                    |x: f32, y: f32| (x - at_most(at_least(x, low.x), high.x), y - at_most(at_least(y, low.y), high.y));
                bucket.for_each_met(offset_of, |hazard| {
                    if hazard.buckets.min.max(places.min) == place {
                        near.push(*hazard);
                    }
                });
            }
        }
    }

    /// Gives `visit` each that a leg crosses, with the toll on that.
    #[inline]
    pub fn for_each_crossed(self, from: Vec2, to: Vec2, mut visit: impl FnMut(&'a Hazard, f32)) {
        let (along, per_square) = (to - from, from.distance_squared(to).recip());
        let offset_of = |x: f32, y: f32| {
            let (x, y) = (x - from.x, y - from.y);
            let share = at_most(at_least((x * along.x + y * along.y) * per_square, 0.0), 1.0);
            (x - share * along.x, y - share * along.y)
        };
        for (shift, listed) in self.sizes() {
            let (scale, mut before) = (1.0 / (1 << shift) as f32, IVec2::MIN);
            for place in cells_along(from * scale, to * scale).map(|passed| passed.cell) {
                let before = std::mem::replace(&mut before, place);
                let Some(bucket) = listed(place) else { continue };
                bucket.for_each_met(offset_of, |hazard| {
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
        let round = self.beside(at).filter(|hazard| hazard.shape.covers(at, f32::EPSILON));
        round.fold(0.0, |sum, hazard| sum + hazard.rate * hazard.way_out(at).distance(at))
    }
}
