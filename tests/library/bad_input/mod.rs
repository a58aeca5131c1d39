//! Every public call refuses what it cannot use, says why, and changes nothing.

mod building;
mod limits;
mod planning;
mod simulating;

use std::fmt::Debug;

use warpath::{Axis, BridgeId, Class, ClassId, ErrorKind, Map, ObstacleId, Point, Result, Shape, Terrain};

use crate::support::change::Change;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const NO_RANGE: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0];
const NO_SIZE: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0];
const CLEAR: [f32; 2] = [1.5, 1.5];

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
}

/// A map with one of everything.
struct Level {
    map: Map,
    class: ClassId,
    bridge: BridgeId,
    obstacle: ObstacleId,
    /// Its slot has been taken by `obstacle`, which has the same shape.
    removed: ObstacleId,
}

impl Level {
    fn of_side(side: u32) -> Self {
        let (mut level, rock) = (Map::builder(side, side).unwrap(), Shape::circle([8.0, 8.0], 1.0));
        let class = level.add_class(Class::new(0.4, 4.0)).unwrap();
        let bridge = level.add_bridge([4, 4, 2, 2], 3.0).unwrap();
        let removed = level.place_obstacle(rock).unwrap();
        level.remove_obstacle(removed).unwrap();
        let obstacle = level.place_obstacle(rock).unwrap();
        Self { map: level.build().unwrap(), class, bridge, obstacle, removed }
    }

    fn ours() -> Self {
        Self::of_side(16)
    }

    fn foreign() -> Self {
        Self::of_side(17)
    }
}

fn bad_points() -> impl Iterator<Item = Point> {
    let each_part = |bad| [[bad, 1.5].into(), [1.5, bad].into(), Point::at_height(CLEAR, bad)];
    NOT_FINITE.into_iter().chain([f32::MAX]).flat_map(each_part)
}

fn bad_classes() -> [ClassId; 2] {
    [Level::foreign().class, ClassId::from_bits(u64::MAX)]
}

fn bad_rects() -> impl Iterator<Item = ([u32; 4], ErrorKind)> {
    let empty = [[1, 1, 0, 1], [1, 1, 1, 0]].map(|rect| (rect, ErrorKind::InvalidValue));
    let off_map = [[0, 0, 17, 1], [0, 16, 1, 1], [u32::MAX, 0, 2, 1], [1, 1, u32::MAX, u32::MAX]];
    empty.into_iter().chain(off_map.map(|rect| (rect, ErrorKind::OffMap)))
}

fn bad_changes() -> Vec<(Change, ErrorKind)> {
    let foreign = Level::foreign();
    let unknown = [
        Change::Destroy(foreign.bridge),
        Change::Repair(BridgeId::from_bits(u64::MAX)),
        Change::Remove(foreign.obstacle),
        Change::Remove(Level::ours().removed),
    ];
    let by_place = NOT_FINITE.into_iter().flat_map(|bad| {
        let shapes = [
            Shape::circle([bad, 1.0], 1.0),
            Shape::rectangle([1.0, bad], CLEAR, 0.0),
            Shape::rectangle(CLEAR, CLEAR, bad),
        ];
        shapes.map(Change::Place).into_iter().chain([Change::Height([0, 0, 4, 4], bad)])
    });
    let by_size = NO_SIZE.into_iter().flat_map(|bad| {
        [Shape::circle(CLEAR, bad), Shape::rectangle(CLEAR, [bad, 1.0], 0.0), Shape::rectangle(CLEAR, [1.0, bad], 0.0)]
    });
    let by_rect = bad_rects().flat_map(|(rect, kind)| {
        [
            Change::Terrain(rect, Terrain::WATER),
            Change::Height(rect, 5.0),
            Change::Solid(rect, true),
            Change::Ramp(rect, Axis::X),
        ]
        .map(|change| (change, kind))
    });
    let invalid = by_place.chain(by_size.map(Change::Place)).map(|change| (change, ErrorKind::InvalidValue));
    invalid.chain(by_rect).chain(unknown.map(|change| (change, ErrorKind::UnknownId))).collect()
}
