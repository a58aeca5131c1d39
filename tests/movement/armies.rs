//! Armies that gather, and armies that meet.

use warpath::{ClassId, EventKind, Order, Shape, Target, UnitId, WaitReason};

use crate::stage::{Play, SOLDIER, Stage, in_every_form};
use crate::support::change::Change;
use crate::watch::distance;

/// The classes of an army of 60, each with its number.
fn mixed_army(stage: &mut Stage) -> [(ClassId, usize); 3] {
    [((0.9, 3.0), 6), ((0.6, 3.5), 14), (SOLDIER, 40)].map(|(class, count)| (stage.class(class), count))
}

fn muster(play: &mut Play, army: [(ClassId, usize); 3], camp: [u32; 4]) -> Vec<UnitId> {
    army.map(|(class, count)| play.scatter(class, 0, camp, count)).concat()
}

fn ticks_until_all_orders_end(play: &mut Play) -> u64 {
    while play.watch.has_open_orders() && play.watch.sim.ticks() < 2000 {
        play.watch.tick();
    }
    play.watch.sim.ticks()
}

#[test]
fn an_order_for_each_unit_to_one_point_is_done_as_soon_as_one_for_all() {
    const RALLY: [f32; 2] = [50.5, 20.5];
    in_every_form([70, 40], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [3, 5, 24, 30], 200);
        let mut as_one = play.watch.sim.clone();
        as_one.order(&army, Order::move_to(play.form.point(RALLY))).unwrap();
        let mut ended = 0;
        while ended < army.len() && as_one.ticks() < 2000 {
            ended += as_one.tick().len();
        }
        army.iter().for_each(|&unit| play.send(&[unit], RALLY));
        let (singly, together) = (ticks_until_all_orders_end(&mut play), as_one.ticks());
        assert!(singly <= together * 5 / 4 && singly < 500, "{}: {singly} ticks, and {together}", play.watch.name);
        play.expect_arrival(&[(&army, [40, 10, 21, 21])], 0);
    });
}

#[test]
fn recruits_that_come_one_by_one_gather_round_their_rally_point() {
    in_every_form([60, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let (mut play, mut recruits) = (stage.open(), Vec::new());
        for _ in 0..80 {
            let recruit = play.scatter(soldier, 0, [4, 12, 4, 6], 1);
            play.send(&recruit, [40.5, 15.5]);
            recruits.extend(recruit);
            play.watch.run(5);
        }
        play.expect_arrival(&[(&recruits, [32, 7, 17, 17])], 20);
    });
}

#[test]
fn two_armies_take_turns_at_a_tunnel() {
    const TUNNEL: [u32; 4] = [32, 14, 12, 2];
    in_every_form([76, 30], |mut stage| {
        let army = mixed_army(&mut stage);
        stage.solid([32, 0, 12, 30], true);
        stage.solid(TUNNEL, false);
        let mut play = stage.open();
        let (west, east) = (muster(&mut play, army, [4, 4, 20, 22]), muster(&mut play, army, [52, 4, 20, 22]));
        play.send(&west, [65.5, 15.0]);
        play.send(&east, [10.5, 15.0]);
        let mut has_waited = false;
        for _ in 0..60 {
            play.watch.run(20);
            let reason = |&unit: &UnitId| play.watch.sim.waits_for(unit).unwrap().map(|wait| wait.reason);
            has_waited |= west.iter().chain(&east).any(|unit| reason(unit) == Some(WaitReason::Turn));
        }
        assert!(has_waited, "{}: nobody waited for a turn", play.watch.name);
        let through = [play.count_in(&west, [44, 0, 32, 30]), play.count_in(&east, [0, 0, 32, 30])];
        assert!(through.iter().all(|&count| count >= 10), "{}: {through:?} are through", play.watch.name);
        play.expect_arrival(&[(&west, [54, 4, 22, 22]), (&east, [0, 4, 22, 22])], 90);
    });
}

#[test]
fn two_armies_pass_each_other_at_a_bend() {
    in_every_form([64, 64], |mut stage| {
        let army = mixed_army(&mut stage);
        let (west_camp, south_camp) = ([0, 0, 24, 24], [40, 40, 24, 24]);
        stage.solid([0, 0, 64, 64], true);
        [west_camp, [24, 8, 32, 8], [48, 8, 8, 32], south_camp].into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        let (west, south) = (muster(&mut play, army, [2, 2, 20, 20]), muster(&mut play, army, [42, 42, 20, 20]));
        play.send(&west, [52.0, 53.0]);
        play.send(&south, [11.0, 12.0]);
        // The slowest need half a minute alone.
        play.expect_arrival(&[(&west, south_camp), (&south, west_camp)], 60);
    });
}

#[test]
fn workers_take_the_nearest_trees_that_have_room_and_face_them() {
    in_every_form([40, 30], |mut stage| {
        let worker = stage.class(SOLDIER);
        // In the edge of a wood, each tree has room for one or two.
        stage.solid([30, 0, 10, 30], true);
        let mut play = stage.open();
        let trees = Vec::from_iter((5..25).map(|y| play.form.point([29.5, y as f32 + 0.5])));
        trees.iter().for_each(|&at| play.watch.edit(Change::Place(Shape::circle(at, 0.5))));
        let targets = Vec::from_iter(play.watch.sim.map().obstacles().map(|(id, _)| Target::from(id)));
        let workers = play.scatter(worker, 0, [10, 13, 8, 4], 12);
        play.watch
            .give(&workers, |sim| sim.order_with_targets(&workers, Order::move_to_nearest().within(0.2), &targets));
        play.expect_arrival(&[(&workers, [28, 4, 2, 22])], 25);
        for &unit in &workers {
            let event = play.watch.ends(unit)[0].event;
            let (tree, at) = (trees[event.target().unwrap()], play.watch.position(unit));
            let (heading, gap) = (glam::Vec2::from(play.watch.sim.heading(unit).unwrap()), distance(at, tree) - 0.9);
            let faces = heading.dot((glam::Vec2::from(tree) - glam::Vec2::from(at)).normalize()) > 0.9;
            let is_at_work = event.kind() == EventKind::Arrived && gap < 0.201 && faces;
            assert!(is_at_work, "{}: {gap} from {tree:?}, {heading}: {}", play.watch.name, play.watch.describe(unit));
        }
    });
}
