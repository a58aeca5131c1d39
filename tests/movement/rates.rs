//! The same game at any tick rate, speed and size.

use warpath::EventKind;

use crate::stage::{SOLDIER, in_every_form};

#[test]
fn a_gate_lets_as_many_through_at_any_tick_rate() {
    for tick_hz in [5, 60] {
        in_every_form([50, 30], |mut stage| {
            let soldier = stage.class(SOLDIER);
            stage.solid([24, 0, 2, 30], true);
            stage.solid([24, 14, 2, 2], false);
            let mut play = stage.open_at(tick_hz as f32);
            let army = play.scatter(soldier, 0, [3, 6, 14, 18], 60);
            play.send(&army, [40.5, 15.5]);
            play.watch.run_to_rest(30 * tick_hz);
            play.watch.expect_all(&army, EventKind::Arrived);
        });
    }
}

#[test]
fn very_fast_units_and_very_different_sizes_keep_their_distance() {
    for classes in [[((0.4, 60.0), 40), ((0.4, 200.0), 20)], [((0.05, 4.0), 300), ((8.0, 3.0), 1)]] {
        in_every_form([70, 40], |mut stage| {
            let classes = classes.map(|(class, count)| (stage.class(class), count));
            let mut play = stage.open();
            let mut army = play.scatter(classes[1].0, 0, [10, 12, 8, 16], classes[1].1);
            army.extend(play.scatter(classes[0].0, 0, [20, 10, 12, 20], classes[0].1));
            play.send(&army, [50.5, 20.5]);
            play.expect_arrival(&[(&army, [30, 0, 40, 40])], 60);
        });
    }
}
