//! Orders, events and units that could vanish without a word.

use warpath::{Class, ClassId, Config, Event, EventKind, Map, Order, Sim, UnitId, limits};

use crate::stage::{SOLDIER, in_every_form};
use crate::support::change::Change;

fn field(class: Class) -> (Sim, ClassId, UnitId) {
    let mut level = Map::builder(40, 30).unwrap();
    let class = level.add_class(class).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), Config::default().with_threads(1)).unwrap();
    let unit = sim.spawn(class, 0, [10.5, 10.5]).unwrap();
    (sim, class, unit)
}

fn soldier() -> Class {
    Class::new(SOLDIER.0, SOLDIER.1)
}

fn endings(events: &[Event]) -> Vec<(UnitId, EventKind)> {
    events.iter().map(|event| (event.unit(), event.kind())).collect()
}

#[test]
fn an_order_that_is_posted_to_a_full_queue_ends_in_an_event() {
    let (mut sim, class, busy) = field(soldier());
    let (free, waypoint) = (sim.spawn(class, 0, [10.5, 20.5]).unwrap(), Order::move_to([30.5, 10.5]).queued(true));
    let given = Vec::from_iter((0..=limits::MAX_QUEUED_ORDERS).map(|_| sim.order(&[busy], waypoint).unwrap()));
    sim.sender().send(0, 0, &[busy, free], waypoint).unwrap();
    let events = sim.tick().to_vec();
    assert_eq!(endings(&events), [(busy, EventKind::Cancelled)]);
    let order_of = |unit| sim.order_of(unit).unwrap().map(|order| order.id);
    assert_eq!([order_of(busy), order_of(free)], [Some(given[0]), events[0].order()]);
}

#[test]
fn a_sender_outlasts_a_rollback() {
    let (mut sim, _, unit) = field(soldier());
    let (sender, mut earlier) = (sim.sender(), sim.clone());
    sim.tick();
    sim.clone_from(&earlier);
    sender.send(0, 0, &[unit], Order::move_to([12.5, 10.5])).unwrap();
    let run = |sim: &mut Sim| Vec::from_iter((0..40).flat_map(|_| endings(sim.tick())));
    assert_eq!((run(&mut sim), run(&mut earlier)), (vec![(unit, EventKind::Arrived)], vec![]));
}

#[test]
fn a_restored_copy_has_the_events_of_the_last_tick_and_does_not_repeat_them() {
    let (mut sim, _, unit) = field(soldier());
    sim.order(&[unit], Order::move_to([30.5, 10.5])).unwrap();
    sim.stop(&[unit]).unwrap();
    sim.tick();
    let mut restored = Sim::restore(&sim.save(), Config::default().with_threads(1)).unwrap();
    assert_eq!((restored.events(), endings(sim.events())), (sim.events(), vec![(unit, EventKind::Cancelled)]));
    assert!(restored.tick().is_empty());
}

#[test]
fn an_idle_unit_that_is_left_no_place_gets_an_event() {
    let (mut sim, _, unit) = field(soldier());
    sim.set_solid([0, 0, 40, 30], true).unwrap();
    let events = sim.tick().to_vec();
    assert_eq!((endings(&events), sim.units().len()), (vec![(unit, EventKind::Failed)], 0));
    assert_eq!(events[0].order(), None);
}

#[test]
fn an_idle_flyer_rises_with_the_ground() {
    let (mut sim, _, flyer) = field(soldier().with_flying(true));
    let height_after_a_while = |sim: &mut Sim| {
        (0..100).for_each(|_| _ = sim.tick());
        sim.position(flyer).unwrap()[2]
    };
    let before = height_after_a_while(&mut sim);
    sim.set_height([5, 5, 12, 12], 20.0).unwrap();
    let after = height_after_a_while(&mut sim);
    assert!(before < 20.0 && after >= 20.0, "from {before} to {after}");
}

#[test]
fn a_squad_takes_the_ladder_beside_a_plugged_gate() {
    in_every_form([40, 20], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([20, 0, 2, 20], true);
        stage.solid([20, 9, 2, 1], false);
        let mut play = stage.open();
        let ends = [19.5, 22.5].map(|x| play.form.point([x, 15.5]).into());
        play.watch.edit(Change::AddLink { ends, seconds: 3.0, both_ways: false, only_for: None, capacity: None });
        play.spawn(soldier, 1, [20.5, 9.5]);
        let squad = play.scatter(soldier, 0, [8, 5, 8, 8], 4);
        play.send(&squad, [32.5, 9.5]);
        play.expect_arrival(&[(&squad, [28, 5, 9, 9])], 30);
    });
}

#[test]
fn units_that_are_put_on_top_of_each_other_in_a_corner_rest_apart() {
    for count in [2, 7, 60] {
        in_every_form([20, 20], |mut stage| {
            let classes = [SOLDIER, (0.25, 5.0), SOLDIER, (0.7, 3.0)].map(|class| stage.class(class));
            let mut play = stage.open();
            classes.iter().cycle().take(count).for_each(|&class| _ = play.spawn(class, 0, [1.0, 1.0]));
            // The limits hold once they have had the time to part.
            (0..200).for_each(|_| _ = play.watch.sim.tick());
            play.watch.run_to_rest(0);
            assert_eq!(play.watch.sim.units().len(), count);
        });
    }
}
