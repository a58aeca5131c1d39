//! The line that a formation's centre follows, and the stations beside it.

use glam::Vec2;

use crate::nav::NavGrid;
use crate::sim::routes::{Lane, Route, Waypoint, enter_lane};

/// The point so far along a route, which goes straight on beyond its ends.
pub(super) fn point_along(route: &[Waypoint], length: f32) -> Vec2 {
    let leg = route.partition_point(|corner| corner.along <= length).clamp(1, route.len().max(2) - 1);
    let (from, to) = (route[leg - 1], route.get(leg).unwrap_or(&route[0]));
    from.spot.at + (to.spot.at - from.spot.at).normalize_or_zero() * (length - from.along)
}

/// A path of two points or more, moved out to keep `half_width` from each corner where there is room.
pub(super) fn widened(view: NavGrid, path: &[Waypoint], half_width: f32) -> Vec<Waypoint> {
    let end = path[path.len() - 1];
    let mut cursor = Route::along(path, path[0].spot, 1, path.len() as u32 - 2, end.spot);
    cursor.lane = Lane { share: 0.5, width: 2.0 * half_width, two_way_until: None };
    let mut route = vec![path[0]];
    while cursor.left > 0 {
        enter_lane(view, path, &mut cursor, route[route.len() - 1].spot);
        route.push(Waypoint::at(cursor.target));
        cursor.pass_target(path);
    }
    route.push(end);
    Waypoint::measure(&mut route);
    route
}

pub(super) fn half_width(slots: &[Vec2]) -> f32 {
    slots.iter().map(|slot| slot.y.abs()).fold(1.0, f32::max)
}

/// Where a member is to be.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// The point of the route that it is abreast of, and the way from there.
    pub base: Vec2,
    pub offset: Vec2,
    /// The direction of the march there.
    pub way: Vec2,
}

impl Station {
    pub fn at(&self) -> Vec2 {
        self.base + self.offset
    }
}

pub(super) struct Frame<'a> {
    pub route: &'a [Waypoint],
    pub half_width: f32,
    /// It is shifted along the route without turning.
    pub keeps_shape: bool,
}

impl Frame<'_> {
    pub fn length(&self) -> f32 {
        self.route.last().map_or(0.0, |end| end.along)
    }

    /// A wide frame wheels over a longer stretch.
    pub fn way_at(&self, length: f32) -> Vec2 {
        (point_along(self.route, length + self.half_width) - point_along(self.route, length - self.half_width))
            .normalize_or(Vec2::X)
    }

    /// That of a slot, when the centre has come so far.
    pub fn station(&self, progress: f32, slot: Vec2) -> Station {
        let length = if self.keeps_shape { progress } else { progress + slot.x };
        let way = self.way_at(length);
        Station {
            base: point_along(self.route, length),
            offset: if self.keeps_shape { slot } else { way.perp() * slot.y },
            way,
        }
    }
}
