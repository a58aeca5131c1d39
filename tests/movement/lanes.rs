//! Friends who meet where there is room for one.

use crate::stage::{Play, SOLDIER, Stage, in_every_form};

fn lane(mut stage: Stage) -> (Play, warpath::ClassId) {
    let soldier = stage.class(SOLDIER);
    stage.solid([18, 0, 14, 20], true);
    stage.solid([18, 9, 14, 1], false);
    (stage.open(), soldier)
}

#[test]
fn friends_on_separate_orders_pass_and_so_do_those_whose_orders_are_renewed() {
    for renewals in [1, 120] {
        in_every_form([50, 20], |stage| {
            let (mut play, soldier) = lane(stage);
            let (west, east) =
                (play.scatter(soldier, 0, [5, 4, 10, 12], 10), play.scatter(soldier, 0, [35, 4, 10, 12], 10));
            for _ in 0..renewals {
                for (&one, &other) in west.iter().zip(&east) {
                    play.send(&[one], [44.5, 10.5]);
                    play.send(&[other], [5.5, 10.5]);
                }
                play.watch.run(10);
            }
            play.expect_arrival(
                &[(&west, [36, 2, 14, 17]), (&east, [0, 2, 14, 17])],
                if renewals == 1 { 60 } else { 10 },
            );
        });
    }
}

#[test]
fn those_who_are_sent_to_one_point_in_a_lane_line_up_and_do_not_push_each_other_through() {
    in_every_form([50, 20], |stage| {
        let (mut play, soldier) = lane(stage);
        let units = play.scatter(soldier, 0, [5, 4, 10, 12], 12);
        units.iter().for_each(|&unit| play.send(&[unit], [28.5, 9.5]));
        play.expect_arrival(&[(&units, [14, 6, 22, 7])], 30);
    });
}

#[test]
fn friends_who_have_parked_in_a_lane_clear_it_and_go_back() {
    in_every_form([50, 20], |stage| {
        let (mut play, soldier) = lane(stage);
        let parked = play.scatter(soldier, 0, [22, 9, 6, 1], 3);
        play.send(&parked, [25.5, 9.5]);
        play.expect_arrival(&[(&parked, [20, 9, 10, 1])], 10);
        let passing = play.scatter(soldier, 0, [5, 4, 10, 12], 2);
        play.send(&passing, [44.5, 10.5]);
        play.expect_arrival(&[(&passing, [40, 6, 9, 9]), (&parked, [18, 9, 14, 1])], 40);
    });
}

#[test]
fn a_file_that_has_left_a_blind_lane_goes_back_in_deepest_first() {
    in_every_form([50, 20], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([18, 0, 32, 20], true);
        stage.solid([18, 9, 24, 1], false);
        let mut play = stage.open();
        let homes = [39.5, 34.5, 29.5, 24.5].map(|x| [x, 9.5]);
        let (inmate, file) = ([play.spawn(soldier, 0, [41.5, 9.5])], homes.map(|home| play.spawn(soldier, 0, home)));
        file.iter().zip(homes).for_each(|(&unit, home)| play.send(&[unit], home));
        play.watch.run(10);
        play.send(&inmate, [5.5, 9.5]);
        play.expect_arrival(&[(&inmate, [4, 8, 3, 3]), (&file, [18, 9, 24, 1])], 50);
    });
}

#[test]
fn vehicles_swap_yards_by_a_lane_that_fits_one() {
    for vehicle in crate::vehicles::ALL {
        in_every_form([70, 30], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([28, 0, 14, 30], true);
            stage.solid([28, 14, 14, 2], false);
            let mut play = stage.open();
            let (west, east) = (play.scatter(class, 0, [4, 5, 16, 20], 8), play.scatter(class, 0, [50, 5, 16, 20], 8));
            play.send(&west, [60.0, 15.0]);
            play.send(&east, [10.0, 15.0]);
            play.expect_arrival(&[(&west, [50, 4, 20, 22]), (&east, [0, 4, 20, 22])], 150);
        });
    }
}

#[test]
fn a_unit_that_has_given_up_its_home_slips_back_once_the_way_is_free() {
    in_every_form([50, 20], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([18, 0, 32, 20], true);
        stage.solid([18, 9, 24, 1], false);
        let mut play = stage.open();
        let [inmate, dweller] = [41.5, 34.5].map(|x| [play.spawn(soldier, 0, [x, 9.5])]);
        play.send(&dweller, [34.5, 9.5]);
        play.watch.run(10);
        play.send(&inmate, [5.5, 9.5]);
        while play.count_in(&dweller, [18, 9, 24, 1]) > 0 {
            assert!(play.watch.sim.ticks() < 600, "{}: it never makes way", play.watch.name);
            play.watch.tick();
        }
        let plug = [play.spawn(soldier, 1, [27.5, 9.5])];
        // It tries twice, and then falls asleep.
        play.watch.run(900);
        assert!(play.watch.sim.path(dweller[0]).unwrap().is_empty(), "{}: it still tries", play.watch.name);
        play.watch.sim.remove(&plug).unwrap();
        play.watch.run(100);
        play.expect_arrival(&[(&dweller, [30, 9, 9, 1])], 0);
    });
}

#[test]
fn wheels_pivot_through_a_crooked_lane_that_is_just_as_wide_as_they_are() {
    in_every_form([40, 20], |mut stage| {
        let wheels = warpath::Class::new(0.5, 5.0).with_turn_rate(150.0).with_turn_radius(2.5).with_acceleration(8.0);
        let wheels = stage.level.add_class(wheels).unwrap();
        stage.solid([14, 0, 12, 20], true);
        let lane = [[14, 6, 5, 1], [18, 6, 1, 3], [18, 8, 2, 1], [19, 8, 1, 4], [19, 11, 7, 1]];
        lane.into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        let cars = play.scatter(wheels, 0, [2, 2, 7, 9], 4);
        play.send(&cars, [34.5, 11.5]);
        play.expect_arrival(&[(&cars, [28, 5, 12, 13])], 60);
    });
}
