//! Places where units have next to no room to get by each other.

use warpath::{Class, ClassId, EventKind, Point, UnitId};

use crate::stage::{Play, SOLDIER, Stage, in_every_form};
use crate::support::change::Change;
use crate::watch::distance;

const SIZE: [u32; 2] = [50, 20];
const WEST: [u32; 4] = [5, 4, 10, 12];

/// A block from x = 18 to 38, with a lane of one cell and some length into it. At 20 it leads through.
fn lane(mut stage: Stage, length: u32) -> (Play, ClassId) {
    let soldier = stage.class(SOLDIER);
    stage.solid([18, 0, 20, 20], true);
    stage.solid([18, 9, length, 1], false);
    (stage.open(), soldier)
}

#[test]
fn a_unit_goes_round_a_friend_that_fills_a_chamber_and_cannot_leave_it() {
    in_every_form(SIZE, |mut stage| {
        let soldier = stage.class(SOLDIER);
        // It is light, so paths lead through it at first.
        let giant = stage.level.add_class(Class::new(1.0, 2.0).with_mass(Class::new(0.4, 4.0).mass())).unwrap();
        stage.solid([18, 0, 12, 20], true);
        [[18, 3, 12, 1], [23, 3, 2, 2], [18, 17, 12, 1]].into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        play.spawn(giant, 0, [24.0, 4.0]);
        let squad = play.scatter(soldier, 0, [10, 1, 5, 5], 3);
        play.send(&squad, [36.5, 3.5]);
        play.expect_arrival(&[(&squad, [33, 0, 7, 7])], 60);
    });
}

/// A squad is sent over a deck, under whose ends two units of some team stand.
fn low_deck(mut stage: Stage, team: u32) -> (Play, Vec<UnitId>, [UnitId; 2]) {
    let soldier = stage.level.add_class(Class::new(0.4, 4.0).with_height(1.0).with_max_step(0.5)).unwrap();
    // The banks lie below the deck, so one that leaves it comes within the height of those who stand under it.
    [[0, 0, 16, 20], [24, 0, 26, 20]].into_iter().for_each(|bank| stage.raise(bank, 0.6));
    let mut play = stage.open();
    play.watch.edit(Change::AddBridge(play.form.rect([16, 9, 8, 1]), 1.0));
    let beneath = [16.42, 23.58].map(|x| {
        let [x, y] = play.form.point([x, 9.5]);
        play.watch.sim.spawn(soldier, team, Point::from_xyz([x, y, 0.0])).unwrap()
    });
    let squad = play.scatter(soldier, 0, WEST, 6);
    play.send(&squad, [33.5, 9.5]);
    (play, squad, beneath)
}

#[test]
fn a_unit_that_steps_down_from_a_low_deck_parts_from_the_friend_beneath_it_first() {
    in_every_form(SIZE, |stage| {
        let (mut play, squad, beneath) = low_deck(stage, 0);
        play.expect_arrival(&[(&squad, [29, 5, 9, 9])], 40);
        assert_eq!(beneath.map(|unit| play.watch.sim.deck(unit)), [Ok(None), Ok(None)]);
    });
}

#[test]
fn nobody_is_spawned_beneath_a_unit_whose_slope_takes_it_below_a_deck() {
    in_every_form(SIZE, |mut stage| {
        let dwarf = stage.level.add_class(warpath::Class::new(0.4, 4.0).with_height(1.0)).unwrap();
        stage.raise([0, 0, 16, 20], 0.6);
        let mut play = stage.open();
        play.watch.edit(Change::AddBridge(play.form.rect([16, 9, 8, 1]), 1.0));
        let above = play.spawn(dwarf, 0, [16.3, 9.5]);
        assert!((0.7..0.99).contains(&play.watch.sim.position(above).unwrap()[2]));
        let [x, y] = play.form.point([16.5, 9.5]);
        let below = play.watch.sim.spawn_near(dwarf, 0, warpath::Point::from_xyz([x, y, 0.0]), 1).unwrap()[0];
        assert!(crate::watch::distance(play.watch.position(above), play.watch.position(below)) > 0.75);
    });
}

#[test]
fn enemies_beneath_a_low_deck_end_an_order_soon() {
    in_every_form(SIZE, |stage| {
        let (mut play, squad, _) = low_deck(stage, 1);
        play.watch.run_to_rest(900);
        play.watch.expect_all(&squad, EventKind::Nearest);
    });
}

#[test]
fn a_unit_whose_goal_lies_among_friends_in_a_lane_does_not_push_them_through() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage, 20);
        let file = Vec::from_iter((0..10).map(|place| play.spawn(soldier, 0, [22.5 + 0.85 * place as f32, 9.5])));
        let before = Vec::from_iter(file.iter().map(|&unit| play.watch.position(unit)));
        let late = play.scatter(soldier, 0, WEST, 1);
        play.send(&late, [29.5, 9.5]);
        play.expect_arrival(&[(&late, [18, 9, 14, 1])], 30);
        for (&unit, was) in file.iter().zip(before) {
            let is_near = distance(play.watch.position(unit), was) < 5.0;
            assert!(is_near, "{}: {}", play.watch.name, play.watch.describe(unit));
        }
    });
}

#[test]
fn a_friend_at_the_end_of_a_blind_lane_is_let_out_by_those_who_come_in() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage, 12);
        let inmate = [play.spawn(soldier, 0, [29.5, 9.5])];
        let file = [25.5, 24.5, 23.5].map(|x| play.spawn(soldier, 0, [x, 9.5]));
        play.send(&file, [29.5, 9.5]);
        play.watch.run(10);
        play.send(&inmate, [5.5, 15.5]);
        play.expect_arrival(&[(&inmate, [4, 14, 3, 3]), (&file, [22, 9, 8, 1])], 40);
    });
}

#[test]
fn a_unit_that_has_left_a_long_lane_for_a_column_goes_back_to_where_it_arrived() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage, 20);
        let (sentry, post) = ([play.spawn(soldier, 0, [20.5, 9.5])], [28.5, 9.5]);
        play.send(&sentry, post);
        play.expect_arrival(&[(&sentry, [28, 9, 1, 1])], 5);
        let column = play.scatter(soldier, 0, WEST, 8);
        play.send(&column, [45.5, 4.5]);
        let mut farthest = 0.0_f32;
        for _ in 0..400 {
            play.watch.tick();
            farthest = farthest.max(distance(play.watch.position(sentry[0]), play.form.point(post)));
        }
        assert!(farthest > 8.0, "{}: it went only {farthest} cells", play.watch.name);
        play.expect_arrival(&[(&column, [41, 0, 9, 9]), (&sentry, [24, 9, 9, 1])], 20);
    });
}

#[test]
fn a_crowd_that_is_sent_into_too_small_a_room_parts_and_comes_to_rest() {
    in_every_form(SIZE, |mut stage| {
        let classes = [((0.8, 3.0), 3), (SOLDIER, 24), ((0.17, 5.0), 12)];
        let classes = classes.map(|(class, count)| (stage.class(class), count));
        stage.solid([18, 0, 32, 20], true);
        [[18, 9, 4, 2], [22, 8, 4, 4]].into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        let crowd = classes.map(|(class, count)| play.scatter(class, 0, [2, 2, 14, 16], count)).concat();
        crowd.iter().for_each(|&unit| play.send(&[unit], [24.5, 9.5]));
        play.watch.run_to_rest(800);
        play.watch.expect_all(&crowd, EventKind::Arrived);
        assert!(play.count_in(&crowd, [22, 8, 4, 4]) >= 8, "{}: the room is not filled", play.watch.name);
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
