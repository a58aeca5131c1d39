//! Asking a planner.

use warpath::ErrorKind::{InvalidValue, UnknownId};
use warpath::limits::MAX_COORDINATE;
use warpath::{Query, Standing, Status};

use super::{CLEAR, Level, NO_RANGE, NOT_FINITE, assert_refused, bad_changes, bad_classes, bad_points};
use crate::common::{end_of, field, planner_of, solve};
use crate::edits::assert_same_answers;
use crate::support::seeds::Rng;
use crate::support::worlds::random_queries;

#[test]
fn a_bad_query_is_named_and_leaves_the_last_results() {
    let Level { map, class, .. } = Level::ours();
    let (planner, sound) = (planner_of(map), Query::new(class, CLEAR, [14.5, 14.5]));
    let by_point = bad_points().flat_map(|bad| [Query::new(class, bad, CLEAR), Query::new(class, CLEAR, bad)]);
    let invalid = by_point.chain(NO_RANGE.map(|bad| sound.within(bad))).map(|query| (query, InvalidValue));
    let mut paths = solve(&planner, &[sound]);
    for (query, kind) in invalid.chain(bad_classes().map(|bad| (Query::new(bad, CLEAR, CLEAR), UnknownId))) {
        let error = planner.solve(&[Query::new(class, CLEAR, CLEAR), query], &mut paths).unwrap_err();
        assert!(error.kind() == kind && error.to_string().starts_with("query 1: "), "{error}");
        assert_eq!(paths, solve(&planner, &[sound]));
    }
}

#[test]
fn every_question_refuses_bad_numbers_and_ids() {
    let Level { map, class, .. } = Level::ours();
    let planner = planner_of(map);
    for bad in bad_points() {
        assert_refused(planner.reachable(class, bad, CLEAR), InvalidValue);
        assert_refused(planner.reachable(class, CLEAR, bad), InvalidValue);
        assert_refused(planner.nearest_clear(class, bad), InvalidValue);
        assert_refused(planner.group_goals(&[(class, bad)], CLEAR, 0.0), InvalidValue);
        assert_refused(planner.group_goals(&[(class, CLEAR.into())], bad, 0.0), InvalidValue);
    }
    for bad in NO_RANGE {
        assert_refused(planner.group_goals(&[(class, CLEAR.into())], CLEAR, bad), InvalidValue);
    }
    for bad in NOT_FINITE {
        assert_refused(planner.is_path_clear(class, &[[1.5, 1.5, 0.0], [2.5, 1.5, bad]]), InvalidValue);
    }
    for bad in bad_classes() {
        assert_refused(planner.reachable(bad, CLEAR, CLEAR), UnknownId);
        assert_refused(planner.nearest_clear(bad, CLEAR), UnknownId);
        assert_refused(planner.is_path_clear(bad, &[]), UnknownId);
        assert_refused(planner.group_goals(&[(bad, CLEAR.into())], CLEAR, 0.0), UnknownId);
        assert_refused(planner.debug_nodes(bad), UnknownId);
        assert_refused(planner.debug_portals(bad), UnknownId);
    }
}

#[test]
fn refused_edits_and_standing_units_change_no_answer() {
    let Level { map, class, .. } = Level::ours();
    let mut planner = planner_of(map);
    planner.set_standing(&[Standing::new(class, [10.5, 10.5])]).unwrap();
    let before = planner.clone();
    bad_changes().into_iter().for_each(|(change, kind)| assert_refused(change.on_planner(&mut planner), kind));
    let invalid = bad_points().map(|bad| (Standing::new(class, bad), InvalidValue));
    for (unit, kind) in invalid.chain(bad_classes().map(|bad| (Standing::new(bad, CLEAR), UnknownId))) {
        assert_refused(planner.set_standing(&[Standing::new(class, [5.5, 10.5]), unit]), kind);
    }
    assert_same_answers(&planner, &before, &random_queries(&mut Rng::with_seed(0), before.map(), &[class], 200));
}

#[test]
fn empty_lists_get_empty_answers() {
    let Level { map, class, .. } = Level::ours();
    let planner = planner_of(map);
    assert!(solve(&planner, &[]).is_empty());
    assert_eq!(planner.group_goals(&[], CLEAR, 0.0), Ok(Vec::new()));
    assert_eq!(planner.is_path_clear(class, &[]), Ok(true));
}

#[test]
fn the_farthest_points_get_the_nearest_corners() {
    let Level { map, class, .. } = Level::ours();
    let query = Query::new(class, [-MAX_COORDINATE; 2], [MAX_COORDINATE; 2]);
    for path in solve(&planner_of(map), &[query, query.exact(true), query.within(MAX_COORDINATE)]).iter() {
        assert_eq!(
            (path.status(), path.points()[0], end_of(path)),
            (Status::Nearest, [0.5, 0.5, 0.0], [15.5, 15.5, 0.0])
        );
    }
}

#[test]
fn a_class_with_no_place_on_the_map_fails() {
    let (map, class) = field([4, 4], |level| level.set_solid([0, 0, 4, 4], true));
    let planner = planner_of(map);
    let paths = solve(&planner, &[Query::new(class, CLEAR, CLEAR)]);
    assert!(paths.iter().map(|path| (path.status(), path.points().len())).eq([(Status::Failed, 0)]));
    assert_eq!(planner.reachable(class, CLEAR, CLEAR), Ok(false));
    assert_eq!(planner.nearest_clear(class, CLEAR), Ok(None));
    assert_eq!(planner.group_goals(&[(class, CLEAR.into())], CLEAR, 0.0), Ok(vec![None]));
}
