//! Commanding a simulation.

use warpath::ErrorKind::{BadUnitList, InvalidValue, NoRoom, UnknownId};
use warpath::{ClassId, Order, Sim, UnitId};

use super::{CLEAR, Level, NO_RANGE, NO_SIZE, NOT_FINITE, assert_refused, bad_changes, bad_classes, bad_points};
use crate::common::{one_thread, open_field};
use crate::support::geometry::apart;

/// Asserts that `calls` leave a simulation with one marching unit as it was. They get that unit and
/// ids that name nothing: a stale one whose index it took, another map's, and a made-up one.
fn assert_no_change(calls: impl FnOnce(&mut Sim, ClassId, UnitId, [UnitId; 3])) {
    let start = |level: Level| {
        let mut sim = Sim::new(level.map, one_thread()).unwrap();
        (sim.spawn(level.class, 0, CLEAR).unwrap(), sim)
    };
    let ((stale, mut sim), class) = (start(Level::ours()), Level::ours().class);
    sim.remove(&[stale]).unwrap();
    let unit = sim.spawn(class, 0, CLEAR).unwrap();
    sim.order(&[unit], Order::move_to([14.5, 14.5])).unwrap();
    sim.tick();
    let before = sim.save();
    calls(&mut sim, class, unit, [stale, start(Level::foreign()).0, UnitId::from_bits(u64::MAX)]);
    assert!(sim.save() == before);
}

#[test]
fn a_tick_rate_must_be_positive_and_finite() {
    for bad in NO_SIZE {
        assert_refused(Sim::new(Level::ours().map, one_thread().with_tick_hz(bad)), InvalidValue);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    assert_no_change(|sim, _, _, _| {
        bad_changes().into_iter().for_each(|(change, kind)| assert_refused(change.on_sim(sim), kind));
    });
}

#[test]
fn a_refused_spawn_adds_nobody() {
    assert_no_change(|sim, class, _, _| {
        for bad in bad_points() {
            assert_refused(sim.spawn(class, 0, bad), InvalidValue);
            assert_refused(sim.spawn_near(class, 0, bad, 2), InvalidValue);
        }
        for bad in bad_classes() {
            assert_refused(sim.spawn(bad, 0, CLEAR), UnknownId);
            assert_refused(sim.spawn_near(bad, 0, CLEAR, 2), UnknownId);
            assert_refused(sim.spawn_in(bad, 0, [0.0, 0.0, 9.0, 9.0], 2), UnknownId);
        }
        let by_corner = NOT_FINITE.map(|bad| [[bad, 0.0, 9.0, 9.0], [0.0, bad, 9.0, 9.0]]);
        let by_size = NO_SIZE.map(|bad| [[0.0, 0.0, bad, 9.0], [0.0, 0.0, 9.0, bad]]);
        for &area in by_corner.iter().chain(&by_size).flatten() {
            assert_refused(sim.spawn_in(class, 0, area, 2), InvalidValue);
        }
        assert_refused(sim.spawn_near(class, 0, CLEAR, 1000), NoRoom);
        assert_refused(sim.spawn_in(class, 0, [10.0, 0.0, 2.0, 2.0], 10), NoRoom);
        assert_refused(sim.spawn_in(class, 0, [-50.0, 20.0, 9.0, 9.0], 1), NoRoom);
        assert_eq!(sim.spawn_near(class, 0, CLEAR, 0), Ok(Vec::new()));
        assert_eq!(sim.spawn_in(class, 0, [0.0, 0.0, 9.0, 9.0], 0), Ok(Vec::new()));
    });
}

#[test]
fn a_command_with_a_bad_number_changes_nothing() {
    assert_no_change(|sim, _, unit, _| {
        for order in bad_points().map(Order::move_to).chain(NO_RANGE.map(|bad| Order::move_to(CLEAR).within(bad))) {
            assert_refused(sim.order(&[unit], order), InvalidValue);
            assert_refused(sim.sender().send(0, 0, &[unit], order), InvalidValue);
        }
        bad_points().for_each(|bad| assert_refused(sim.teleport(unit, bad), InvalidValue));
        NOT_FINITE.into_iter().for_each(|bad| assert_refused(sim.drive(unit, [0.0, bad]), InvalidValue));
    });
}

#[test]
fn a_bad_list_changes_none_of_its_units() {
    assert_no_change(|sim, _, unit, unknown| {
        let malformed = [(vec![], BadUnitList), (vec![unit, unit], BadUnitList)];
        for (units, kind) in &malformed {
            assert_refused(sim.sender().send(0, 0, units, Order::move_to(CLEAR)), *kind);
        }
        for (units, kind) in malformed.into_iter().chain(unknown.map(|bad| (vec![unit, bad], UnknownId))) {
            assert_refused(sim.order(&units, Order::move_to(CLEAR)), kind);
            assert_refused(sim.stop(&units), kind);
            assert_refused(sim.hold(&units), kind);
            assert_refused(sim.remove(&units), kind);
        }
    });
}

#[test]
fn an_unknown_unit_is_refused_everywhere() {
    assert_no_change(|sim, _, _, unknown| {
        for bad in unknown {
            assert_refused(sim.drive(bad, [1.0, 0.0]), UnknownId);
            assert_refused(sim.teleport(bad, CLEAR), UnknownId);
            assert_refused(sim.goal(bad), UnknownId);
            assert_refused(sim.path(bad), UnknownId);
            assert_refused(sim.deck(bad), UnknownId);
            assert_refused(sim.position(bad), UnknownId);
            assert_eq!(sim.units().row_of(bad), None);
        }
    });
}

#[test]
fn a_posted_order_leaves_out_units_that_have_gone() {
    let (map, class) = open_field([16, 16]);
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let units = sim.spawn_near(class, 0, CLEAR, 2).unwrap();
    sim.sender().send(0, 0, &units, Order::move_to([9.5, 9.5])).unwrap();
    sim.remove(&units[..1]).unwrap();
    assert_eq!(sim.tick(), []);
    assert_eq!(sim.goal(units[1]), Ok(Some([9.5, 9.5, 0.0])));
}

#[test]
fn a_thousand_units_on_one_point_spread_out_and_come_to_rest() {
    let Level { map, class, .. } = Level::of_side(100);
    let mut sim = Sim::new(map, one_thread()).unwrap();
    (0..1000).for_each(|_| _ = sim.spawn(class, 0, [50.0, 50.0]).unwrap());
    (0..1200).for_each(|_| _ = sim.tick());
    let positions = sim.units().positions();
    let gaps = (0..1000).flat_map(|one| (0..one).map(move |other| apart(&positions[one], &positions[other])));
    let least = gaps.fold(f64::INFINITY, f64::min);
    assert!(least >= 0.9 * 0.8, "two units are {least} apart");
    assert!(sim.units().velocities().iter().all(|&velocity| velocity == [0.0; 2]));
}
