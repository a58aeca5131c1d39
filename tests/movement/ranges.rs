//! Orders that end in range of something.

use warpath::{EventKind, Order, Reason, Shape, UnitState};

use crate::stage::{SOLDIER, in_every_form};
use crate::watch::distance;

#[test]
fn all_ring_a_building_that_has_room_for_them_on_one_order_or_many() {
    for party in [1, 9] {
        in_every_form([44, 30], |mut stage| {
            let soldier = stage.class(SOLDIER);
            let mut play = stage.open();
            let hall = play.form.point([30.5, 15.5]);
            play.watch.edit(crate::support::change::Change::Place(Shape::rectangle(hall, [3.0, 3.0], 0.0)));
            let army = play.scatter(soldier, 0, [5, 10, 8, 10], 9);
            army.chunks(party).for_each(|units| play.watch.order_within(units, hall, 2.4));
            play.expect_arrival(&[(&army, [27, 12, 7, 7])], 25);
            for &unit in &army {
                assert!(
                    distance(play.watch.position(unit), hall) <= 2.4,
                    "{}: {}",
                    play.watch.name,
                    play.watch.describe(unit)
                );
            }
        });
    }
}

#[test]
fn those_who_find_no_room_in_range_are_told_so() {
    in_every_form([44, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let (army, target) = (play.scatter(soldier, 0, [3, 5, 14, 20], 60), play.form.point([30.5, 15.5]));
        play.watch.order_within(&army, target, 2.0);
        play.watch.run_to_rest(800);
        let (inside, outside): (Vec<_>, Vec<_>) = army
            .iter()
            .map(|&unit| play.watch.ends(unit)[0].event)
            .partition(|event| event.kind() == EventKind::Arrived);
        assert!(inside.len() >= 12, "{}: {} arrived", play.watch.name, inside.len());
        assert!(
            inside.iter().all(|event| distance(play.watch.position(event.unit()), target) <= 2.0),
            "{}",
            play.watch.name
        );
        assert!(outside.iter().all(|event| event.reason() == Some(Reason::NoRoom)), "{}: {outside:?}", play.watch.name);
    });
}

#[test]
fn followers_ring_their_target_and_the_next_takes_a_place_that_comes_free() {
    in_every_form([44, 30], |mut stage| {
        let (soldier, giant) = (stage.class(SOLDIER), stage.class((1.0, 2.0)));
        let mut play = stage.open();
        let (target, pack) = (play.spawn(giant, 1, [30.5, 15.5]), play.scatter(soldier, 0, [5, 8, 10, 14], 20));
        play.watch.hold(&[target]);
        play.watch.order(&pack, Order::follow(target).within(0.2));
        let engaged = |play: &crate::stage::Play| {
            Vec::from_iter(pack.iter().copied().filter(|&unit| play.watch.sim.state(unit) == Ok(UnitState::InRange)))
        };
        play.watch.run(400);
        let first = engaged(&play);
        assert!(first.len() >= 9, "{}: {} in range", play.watch.name, first.len());
        play.watch.sim.remove(&first[..3]).unwrap();
        play.watch.run(200);
        assert!(
            engaged(&play).len() > first.len().min(12) - 3,
            "{}: {} in range",
            play.watch.name,
            engaged(&play).len()
        );
    });
}

#[test]
fn a_crowd_that_is_cut_off_from_its_target_gathers_near_it_and_comes_to_rest() {
    for flees in [true, false] {
        in_every_form([70, 70], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([62, 62, 8, 8], true);
            stage.solid([64, 64, 6, 6], false);
            let mut play = stage.open();
            let crowd = play.scatter(soldier, 0, [10, 10, 30, 30], 400);
            let tower = play.watch.sim.place_obstacle(Shape::circle(play.form.point([67.0; 2]), 1.0)).unwrap();
            let flight = Order::flee(play.form.point([5.0, 9.0]), 500.0);
            play.watch.order(&crowd, if flees { flight } else { Order::move_to_obstacle(tower) });
            play.watch.run_to_rest(600);
            play.watch.expect_all(&crowd, EventKind::Nearest);
            assert_eq!(play.count_in(&crowd, [38, 38, 32, 32]), crowd.len());
        });
    }
}
