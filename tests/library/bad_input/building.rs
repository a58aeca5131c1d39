//! Laying out a map.

use warpath::ErrorKind::{InvalidValue, UnknownId};
use warpath::{Class, Map, Terrain};

use super::{Level, NO_RANGE, NO_SIZE, NOT_FINITE, assert_refused, bad_classes, bad_rects};

#[test]
fn a_map_needs_cells_and_a_class() {
    assert_refused(Map::builder(0, 5), InvalidValue);
    assert_refused(Map::builder(5, 0), InvalidValue);
    assert_refused(Map::builder(5, 5).unwrap().build(), InvalidValue);
}

#[test]
fn slices_need_one_sound_value_for_each_cell() {
    let level = || Map::builder(3, 2).unwrap();
    for length in [0, 5, 7] {
        assert_refused(level().heights(&vec![0.0; length]), InvalidValue);
        assert_refused(level().terrains(&vec![Terrain::ROAD; length]), InvalidValue);
        assert_refused(level().solids(&vec![true; length]), InvalidValue);
    }
    for bad in NOT_FINITE {
        let error = level().heights(&[0.0, 0.0, 0.0, 0.0, 0.0, bad]).unwrap_err();
        assert!(error.to_string().contains("cell (2, 1)"), "{error}");
    }
}

#[test]
fn a_refused_class_or_bridge_is_not_added() {
    let (mut level, sound) = (Map::builder(16, 16).unwrap(), || Class::new(0.4, 4.0));
    let by_size = NO_SIZE.map(|bad| [Class::new(bad, 4.0), Class::new(0.4, bad), sound().with_height(bad)]);
    let by_range = NO_RANGE.map(|bad| [sound().with_max_step(bad), sound().with_speed_on(Terrain::ROAD, bad)]);
    for class in by_size.as_flattened().iter().chain(by_range.as_flattened()) {
        assert_refused(level.add_class(class.clone()), InvalidValue);
    }
    bad_rects().for_each(|(rect, kind)| assert_refused(level.add_bridge(rect, 1.0), kind));
    NOT_FINITE.into_iter().for_each(|bad| assert_refused(level.add_bridge([0, 0, 1, 1], bad), InvalidValue));

    level.add_class(sound()).unwrap();
    let map = level.build().unwrap();
    assert_eq!((map.classes().len(), map.bridges().len()), (1, 0));
}

#[test]
fn a_map_answers_only_for_its_own_cells_and_ids() {
    let map = Level::ours().map;
    for (x, y) in [(16, 0), (0, 16), (u32::MAX, u32::MAX)] {
        assert_eq!((map.terrain_at(x, y), map.height_at(x, y)), (None, None));
    }
    bad_classes().into_iter().for_each(|class| assert_refused(map.class(class), UnknownId));
    assert_refused(map.bridge(Level::foreign().bridge), UnknownId);
}
