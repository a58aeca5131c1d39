//! No order, event or save is lost.

use warpath::*;

use crate::common::one_thread;
use crate::orders::{field, run, soldier};

#[test]
fn a_posted_order_that_a_unit_cannot_take_is_cancelled() {
    let (mut sim, class) = field(soldier(), |_| {});
    let [busy, other] = [2.5, 6.5].map(|y| sim.spawn(class, 0, [2.5, y]).unwrap());
    let (sender, waypoint) = (sim.sender(), Order::move_to([36.5, 2.5]).queued(true));
    let count = limits::MAX_QUEUED_ORDERS as u64 + 3;
    (0..count).for_each(|sequence| sender.send(0, sequence, &[busy], waypoint).unwrap());
    sender.send(1, 0, &[busy, other], waypoint).unwrap();
    sender.send(1, 1, &[other], Order::follow(other)).unwrap();
    let ended: Vec<_> = run(&mut sim, 1).iter().map(|event| (event.unit(), event.kind(), event.order())).collect();
    let expected = [(busy, count - 2), (busy, count - 1), (busy, count), (other, count + 1)];
    assert_eq!(ended, expected.map(|(unit, order)| (unit, EventKind::Cancelled, Some(OrderId::from_bits(order)))));
    assert_eq!(sim.order_of(other).unwrap().map(|order| order.id.to_bits()), Some(count));
}

#[test]
fn a_sender_outlives_a_rollback_and_the_post_is_rolled_back_too() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (units, sender) = ([2.5, 6.5, 10.5].map(|y| sim.spawn(class, 0, [2.5, y]).unwrap()), sim.sender());
    let send = |number: usize| sender.send(0, number as u64, &[units[number]], Order::move_to([30.5, 6.5])).unwrap();
    send(0);
    let saved = sim.clone();
    sim.tick();
    send(1);
    sim.clone_from(&saved);
    send(2);
    sim.tick();
    assert_eq!(units.map(|unit| sim.order_of(unit).unwrap().is_some()), [true, false, true]);
}

#[test]
fn a_speed_factor_near_zero_is_zero_and_its_snapshot_opens() {
    let (mut sim, class) = field(soldier().with_acceleration(3.0).with_turn_rate(90.0), |_| {});
    let unit = sim.spawn(class, 0, [2.5, 2.5]).unwrap();
    sim.order(&[unit], Order::move_to([36.5, 26.5])).unwrap();
    for (factor, kept) in [(1e-6, 1e-6), (1e-10, 0.0), (1e-23, 0.0), (1e-44, 0.0)] {
        sim.set_speed_factor(unit, factor).unwrap();
        run(&mut sim, 30);
        assert_eq!(Sim::restore(&sim.save(), one_thread()).unwrap().speed_factor(unit), Ok(kept));
    }
}

#[test]
fn an_idle_flyer_follows_ground_that_is_raised_under_it_or_near_by() {
    let (mut sim, class) = field(soldier().with_flying(true), |_| {});
    let places = [[4.5, 4.5], [12.5, 4.5]];
    let flyers = places.map(|at| sim.spawn(class, 0, at).unwrap());
    run(&mut sim, 100);
    sim.set_height([0, 0, 8, 8], 20.0).unwrap();
    let raised = flyers.map(|flyer| sim.position(flyer).unwrap());
    let newcomers = places.map(|at| sim.spawn(class, 0, at).unwrap());
    assert_eq!(raised, newcomers.map(|flyer| sim.position(flyer).unwrap()));
    assert!(raised[0][2] >= 20.0);
}

#[test]
fn a_restored_copy_has_the_events_of_the_last_tick() {
    let (mut sim, class) = field(soldier(), |_| {});
    let unit = sim.spawn(class, 0, [2.5, 2.5]).unwrap();
    sim.order(&[unit], Order::move_to([6.5, 2.5])).unwrap();
    sim.stop(&[unit]).unwrap();
    assert_eq!(sim.tick().len(), 1);
    assert_eq!(Sim::restore(&sim.save(), one_thread()).unwrap().events(), sim.events());
}

#[test]
fn an_idle_unit_that_has_nowhere_to_stand_gets_an_event() {
    let (mut sim, class) = field(soldier(), |_| {});
    let unit = sim.spawn(class, 0, [2.5, 2.5]).unwrap();
    sim.set_solid([0, 0, 40, 30], true).unwrap();
    let ended: Vec<_> = sim.tick().iter().map(|event| (event.unit(), event.kind(), event.order())).collect();
    assert_eq!(ended, [(unit, EventKind::Failed, None)]);
}
