//! `Arrived` is true, and so is `Nearest`.

use warpath::{EventKind, Order};

use crate::stage::{SOLDIER, in_every_form};
use crate::support::change::Change;

#[test]
fn a_second_click_just_across_a_cliff_sends_a_group_round_to_that_side() {
    in_every_form([40, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.raise([20, 0, 20, 30], 3.0);
        stage.ramp([13, 26, 7, 3]);
        let mut play = stage.open();
        let squad = play.scatter(soldier, 0, [2, 2, 12, 12], 64);
        play.send(&squad, [19.55, 8.5]);
        play.expect_arrival(&[(&squad, [10, 0, 10, 18])], 20);
        play.send(&squad, [20.45, 8.5]);
        play.expect_arrival(&[(&squad, [20, 0, 10, 18])], 50);
    });
}

#[test]
fn a_waypoint_behind_a_wall_that_has_since_fallen_is_reached() {
    in_every_form([40, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([24, 0, 2, 30], true);
        let mut play = stage.open();
        let squad = play.scatter(soldier, 0, [2, 2, 6, 6], 6);
        play.send(&squad, [15.5, 25.5]);
        play.watch.order(&squad, Order::move_to(play.form.point([34.5, 10.5])).queued(true));
        play.watch.run(20);
        play.watch.edit(Change::Solid(play.form.rect([24, 14, 2, 3]), false));
        play.watch.run_to_rest(600);
        play.watch.expect_all(&squad, EventKind::Arrived);
        assert_eq!(play.count_in(&squad, [30, 6, 9, 9]), squad.len(), "{}", play.watch.name);
    });
}
