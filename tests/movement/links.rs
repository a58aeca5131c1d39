//! Ladders and tunnels: their capacity, and ends that others hold.

use warpath::{Link, UnitState, WaitReason};

use crate::stage::{SOLDIER, in_every_form};

#[test]
fn a_link_carries_no_more_than_its_capacity_and_stays_full() {
    for (capacity, both_ways) in [(1, false), (3, false), (2, true)] {
        in_every_form([44, 20], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([21, 0, 2, 20], true);
            let link = Link::new(stage.form.point([20.5, 10.5]), stage.form.point([23.5, 10.5]), 1.5);
            stage.level.add_link(link.both_ways(both_ways).with_capacity(capacity)).unwrap();
            let mut play = stage.open();
            let west = play.scatter(soldier, 0, [6, 6, 8, 8], if both_ways { 9 } else { 18 });
            let east = play.scatter(soldier, 0, [30, 6, 8, 8], 18 - west.len());
            play.send(&west, [38.0, 10.0]);
            if both_ways {
                play.send(&east, [6.0, 10.0]);
            }
            let (mut most, mut has_queued) = (0, false);
            for _ in 0..20 * (12 + 18 * 2 / capacity) {
                play.watch.tick();
                let (sim, states) = (&play.watch.sim, play.watch.sim.units().states());
                most = most.max(states.iter().filter(|&&state| state == UnitState::Crossing).count());
                has_queued |= west
                    .iter()
                    .any(|&unit| sim.waits_for(unit).unwrap().is_some_and(|wait| wait.reason == WaitReason::Turn));
            }
            assert!(most == capacity as usize && has_queued, "{}: {most} at once", play.watch.name);
            play.expect_arrival(&[(&west, [33, 5, 10, 10]), (&east, [1, 5, 10, 10])], 0);
        });
    }
}

#[test]
fn all_take_the_other_way_if_enemies_hold_an_end() {
    for held in [20.0, 26.0] {
        in_every_form([46, 40], |mut stage| {
            let (soldier, giant) = (stage.class(SOLDIER), stage.class((2.0, 2.0)));
            stage.solid([22, 0, 2, 34], true);
            stage.level.add_link(Link::new(stage.form.point([20.0, 8.0]), stage.form.point([26.0, 8.0]), 1.0)).unwrap();
            let mut play = stage.open();
            let guard = play.spawn(giant, 1, [held, 8.0]);
            play.watch.hold(&[guard]);
            let squad = play.scatter(soldier, 0, [4, 4, 8, 8], 10);
            play.send(&squad, [40.0, 8.0]);
            play.expect_arrival(&[(&squad, [36, 4, 8, 8])], 40);
        });
    }
}

#[test]
fn a_unit_turns_back_on_a_link_whose_far_end_enemies_have_taken() {
    in_every_form([46, 40], |mut stage| {
        let (soldier, giant) = (stage.class(SOLDIER), stage.class((2.0, 2.0)));
        stage.solid([22, 0, 2, 34], true);
        stage.level.add_link(Link::new(stage.form.point([20.0, 8.0]), stage.form.point([26.0, 8.0]), 2.0)).unwrap();
        let mut play = stage.open();
        let climber = play.spawn(soldier, 0, [19.0, 8.0]);
        play.send(&[climber], [40.0, 8.0]);
        play.watch.run(10);
        assert_eq!(play.watch.state(climber), UnitState::Crossing);
        let guard = play.spawn(giant, 1, [26.0, 8.0]);
        play.watch.hold(&[guard]);
        play.watch.run(20 * 15);
        assert_eq!(play.count_in(&[climber], [0, 0, 22, 40]), 1, "{}", play.watch.describe(climber));
        play.expect_arrival(&[(&[climber], [38, 6, 4, 4])], 25);
    });
}
