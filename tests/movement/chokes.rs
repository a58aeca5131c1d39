//! Gates, corridors, ramps and wall tops.

use warpath::{EventKind, UnitState};

use crate::stage::{SOLDIER, in_every_form};

#[test]
fn a_crowd_queues_through_a_gate() {
    for width in [1, 2] {
        in_every_form([50, 30], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([24, 0, 2, 30], true);
            stage.solid([24, 14, 2, width], false);
            let mut play = stage.open();
            let army = play.scatter(soldier, 0, [3, 6, 14, 18], 60);
            play.send(&army, [40.5, 15.5]);
            play.expect_arrival(&[(&army, [33, 8, 15, 15])], 50);
            assert!(play.watch.sim.searches() <= 180, "{}: {} searches", play.watch.name, play.watch.sim.searches());
        });
    }
}

#[test]
fn mixed_sizes_share_a_gate() {
    in_every_form([50, 30], |mut stage| {
        let classes = [((1.0, 2.5), 6), ((0.5, 3.0), 10), (SOLDIER, 20), ((0.17, 5.0), 20)];
        let classes = classes.map(|(class, count)| (stage.class(class), count));
        stage.solid([24, 0, 2, 30], true);
        stage.solid([24, 14, 2, 2], false);
        let mut play = stage.open();
        let army: Vec<_> =
            classes.iter().flat_map(|&(class, count)| play.scatter(class, 0, [3, 4, 16, 22], count)).collect();
        play.send(&army, [40.5, 15.5]);
        play.expect_arrival(&[(&army, [30, 5, 20, 21])], 60);
    });
}

#[test]
fn traffic_passes_both_ways_down_to_one_cell() {
    for (width, count, teams) in [(1, 8, [0, 0]), (2, 16, [0, 0]), (3, 24, [0, 0]), (1, 4, [0, 1]), (3, 16, [0, 1])] {
        in_every_form([50, 20], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([18, 0, 14, 20], true);
            stage.solid([18, 9, 14, width], false);
            let mut play = stage.open();
            let west = play.scatter(soldier, teams[0], [5, 4, 10, 12], count);
            let east = play.scatter(soldier, teams[1], [35, 4, 10, 12], count);
            play.send(&west, [44.5, 10.5]);
            play.send(&east, [5.5, 10.5]);
            play.expect_arrival(&[(&west, [38, 4, 12, 13]), (&east, [0, 4, 12, 13])], 60);
        });
    }
}

#[test]
fn friends_back_out_of_a_winding_passage() {
    in_every_form([40, 20], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([14, 0, 12, 20], true);
        [[14, 6, 6, 1], [19, 6, 1, 7], [19, 12, 7, 1]].into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        let (west, east) = (play.scatter(soldier, 0, [4, 3, 8, 8], 4), play.scatter(soldier, 0, [28, 8, 8, 8], 4));
        play.send(&west, [35.5, 10.5]);
        play.send(&east, [4.5, 10.5]);
        play.expect_arrival(&[(&west, [31, 6, 9, 9]), (&east, [0, 6, 9, 9])], 60);
    });
}

#[test]
fn a_crowd_climbs_a_ramp() {
    in_every_form([50, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.raise([26, 0, 24, 30], 3.0);
        stage.ramp([19, 13, 7, 3]);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [3, 3, 15, 24], 70);
        play.send(&army, [38.5, 8.5]);
        play.expect_arrival(&[(&army, [30, 0, 17, 17])], 40);
    });
}

#[test]
fn archers_fill_a_wall_top() {
    for (width, count, target) in [(2, 40, 15.5), (2, 30, 8.5), (1, 16, 15.5)] {
        in_every_form([36, 30], |mut stage| {
            let archer = stage.class(SOLDIER);
            stage.raise([24, 0, width, 30], 3.0);
            stage.ramp([18, 14, 6, 2]);
            let mut play = stage.open();
            let archers = play.scatter(archer, 0, [2, 3, 13, 24], count);
            play.send(&archers, [24.5, target]);
            play.expect_arrival(&[(&archers, [24, 0, width, 30])], 45);
        });
    }
}

#[test]
fn a_full_tower_overflows_down_its_stairs() {
    in_every_form([36, 20], |mut stage| {
        let archer = stage.class(SOLDIER);
        stage.raise([24, 8, 4, 4], 3.0);
        stage.ramp([18, 9, 6, 2]);
        let mut play = stage.open();
        let archers = play.scatter(archer, 0, [2, 3, 12, 14], 26);
        play.send(&archers, [25.5, 9.5]);
        play.expect_arrival(&[(&archers, [15, 7, 13, 6])], 45);
        assert!(play.count_in(&archers, [24, 8, 4, 4]) >= 14, "{}", play.watch.name);
    });
}

#[test]
fn a_plugged_gate_sends_units_to_the_other() {
    for (team, holds) in [(0, true), (1, false)] {
        in_every_form([50, 70], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([24, 0, 2, 70], true);
            [[24, 8, 2, 2], [24, 60, 2, 2]].into_iter().for_each(|gate| stage.solid(gate, false));
            let mut play = stage.open();
            let plug = [[24.5, 8.5], [24.5, 9.5]].map(|at| play.spawn(soldier, team, at));
            if holds {
                play.watch.hold(&plug);
            }
            let before = plug.map(|unit| play.watch.position(unit));
            let squad = play.scatter(soldier, 0, [5, 4, 10, 10], 10);
            play.send(&squad, [40.5, 9.5]);
            play.expect_arrival(&[(&squad, [36, 5, 9, 9])], 40);
            assert_eq!(plug.map(|unit| play.watch.position(unit)), before);
        });
    }
}

#[test]
fn blocked_units_wait_ten_seconds_and_go_on_if_the_gate_opens() {
    for opens in [true, false] {
        in_every_form([40, 20], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([20, 0, 2, 20], true);
            stage.solid([20, 9, 2, 1], false);
            let mut play = stage.open();
            let plug = play.spawn(soldier, 1, [20.5, 9.5]);
            let squad = play.scatter(soldier, 0, [8, 5, 8, 10], 10);
            play.send(&squad, [32.5, 9.5]);
            play.watch.run(180);
            assert!(squad.iter().all(|&unit| play.watch.state(unit) == UnitState::Blocked), "{}", play.watch.name);
            if opens {
                play.watch.sim.remove(&[plug]).unwrap();
                return play.expect_arrival(&[(&squad, [28, 5, 9, 9])], 25);
            }
            play.watch.run_to_rest(220);
            play.watch.expect_all(&squad, EventKind::Nearest);
            assert!(play.watch.sim.searches() <= 120, "{}: {} searches", play.watch.name, play.watch.sim.searches());
        });
    }
}

#[test]
fn idle_friends_leave_a_gate() {
    for width in [1, 2] {
        in_every_form([40, 20], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([18, 0, 4, 20], true);
            stage.solid([18, 9, 4, width], false);
            let mut play = stage.open();
            for cell in 0..3 * width {
                play.spawn(soldier, 0, [18.5 + (cell % 3) as f32, 9.5 + (cell / 3) as f32]);
            }
            let squad = play.scatter(soldier, 0, [4, 5, 8, 10], 8);
            play.send(&squad, [33.5, 4.5]);
            play.expect_arrival(&[(&squad, [29, 0, 9, 9])], 25);
        });
    }
}

#[test]
fn two_way_traffic_forms_lanes_where_there_is_room() {
    for team in [0, 1] {
        in_every_form([52, 22], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([20, 0, 12, 22], true);
            stage.solid([20, 9, 12, 4], false);
            let mut play = stage.open();
            let (west, east) =
                (play.scatter(soldier, 0, [8, 6, 9, 10], 25), play.scatter(soldier, team, [35, 6, 9, 10], 25));
            play.send(&west, [46.5, 11.0]);
            play.send(&east, [5.5, 11.0]);
            // The walk alone takes 10 seconds, and taking turns would take twice as long.
            play.expect_arrival(&[(&west, [40, 4, 12, 14]), (&east, [0, 4, 12, 14])], 19);
        });
    }
}

#[test]
fn a_queue_that_is_told_to_hold_parts_first() {
    in_every_form([50, 24], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([24, 0, 2, 24], true);
        stage.solid([24, 11, 2, 2], false);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [10, 5, 12, 14], 50);
        play.send(&army, [40.5, 12.0]);
        play.watch.run(70);
        play.watch.hold(&army);
        play.watch.run_to_rest(1);
    });
}

#[test]
fn no_arch_forms_before_a_gate_that_fits_one() {
    in_every_form([60, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([30, 0, 2, 30], true);
        stage.solid([30, 15, 2, 1], false);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [14, 5, 15, 20], 120);
        play.send(&army, [48.5, 15.5]);
        for span in 0..10 {
            let before = play.count_in(&army, [32, 0, 28, 30]);
            play.watch.run(60);
            let through = play.count_in(&army, [32, 0, 28, 30]) - before;
            assert!(through >= 3 || before > 115, "{}: {through} passed in span {span}", play.watch.name);
        }
        play.expect_arrival(&[(&army, [38, 5, 21, 21])], 30);
    });
}
