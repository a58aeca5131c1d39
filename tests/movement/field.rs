//! Groups and single units with room to move.

use warpath::{EventKind, Order};

use crate::stage::{SOLDIER, in_every_form};
use crate::watch::distance;

#[test]
fn head_on_pairs_pass() {
    for team in [0, 1] {
        in_every_form([30, 9], |mut stage| {
            let soldier = stage.class(SOLDIER);
            let mut play = stage.open();
            let (west, east) = (play.spawn(soldier, 0, [3.5, 4.5]), play.spawn(soldier, team, [26.5, 4.5]));
            play.send(&[west], [27.5, 4.5]);
            play.send(&[east], [2.5, 4.5]);
            play.expect_arrival(&[(&[west], [27, 4, 1, 1]), (&[east], [2, 4, 1, 1])], 7);
        });
    }
}

#[test]
fn hostile_armies_cross() {
    in_every_form([60, 60], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let (ours, theirs) =
            (play.scatter(soldier, 0, [2, 24, 12, 12], 60), play.scatter(soldier, 1, [24, 2, 12, 12], 60));
        play.send(&ours, [52.5, 30.5]);
        play.send(&theirs, [30.5, 52.5]);
        play.expect_arrival(&[(&ours, [45, 23, 15, 15]), (&theirs, [23, 45, 15, 15])], 25);
    });
}

#[test]
fn a_group_rounds_a_corner_abreast() {
    in_every_form([50, 50], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([0, 20, 30, 30], true);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [3, 6, 9, 9], 40);
        play.send(&army, [38.5, 42.5]);
        let mut widest = 0.0_f32;
        for _ in 0..260 {
            play.watch.tick();
            let corner = play.form.point([30.0, 20.0]);
            let beside =
                army.iter().map(|&unit| play.watch.position(unit)).filter(|&at| play.form.holds([30, 19, 20, 1], at));
            widest = beside.map(|at| distance(at, corner)).fold(widest, f32::max);
        }
        assert!(widest > 4.0, "{}: the column was {widest} wide", play.watch.name);
        play.expect_arrival(&[(&army, [32, 36, 13, 13])], 6);
    });
}

#[test]
fn separate_orders_to_one_point_all_find_room() {
    in_every_form([50, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [2, 2, 20, 26], 90);
        let (groups, singles) = army.split_at(50);
        groups.chunks(25).chain(singles.chunks(1)).for_each(|units| play.send(units, [38.5, 15.5]));
        play.expect_arrival(&[(&army, [29, 6, 19, 19])], 30);
    });
}

#[test]
fn everybody_gets_into_range_and_no_nearer_than_needed() {
    in_every_form([50, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let (army, target) = (play.scatter(soldier, 0, [2, 8, 14, 14], 60), play.form.point([38.5, 15.5]));
        play.watch.order(&army, Order::move_to(target).within(7.0));
        play.expect_arrival(&[(&army, [31, 8, 15, 15])], 20);
        for unit in army {
            let range = distance(play.watch.position(unit), target);
            assert!((2.0..=7.0).contains(&range), "{}: {range} from the target", play.watch.name);
        }
    });
}

#[test]
fn a_unit_pushed_behind_a_wall_plans_again() {
    in_every_form([40, 30], |mut stage| {
        let soldier = stage.class(SOLDIER);
        [[8, 8, 20, 1], [27, 8, 1, 20]].into_iter().for_each(|wall| stage.solid(wall, true));
        let mut play = stage.open();
        let unit = play.spawn(soldier, 0, [2.5, 3.5]);
        play.send(&[unit], [37.5, 3.5]);
        play.watch.run(20);
        play.watch.teleport(unit, play.form.point([25.5, 10.5]));
        play.watch.run(10);
        assert_eq!(play.watch.sim.searches(), 2);
        play.expect_arrival(&[(&[unit], [37, 3, 1, 1])], 14);
    });
}

#[test]
fn waypoints_are_visited_in_turn_without_stopping() {
    in_every_form([40, 40], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let squad = play.scatter(soldier, 0, [3, 3, 5, 5], 9);
        let waypoints = [[33.5, 5.5], [33.5, 33.5], [5.5, 33.5]].map(|at| play.form.point(at));
        let orders = waypoints.map(|at| play.watch.order(&squad, Order::move_to(at).queued(true)));
        play.expect_arrival(&[(&squad, [2, 30, 7, 7])], 24);
        for unit in squad {
            let ends = play.watch.ends(unit);
            assert_eq!(ends.iter().map(|end| end.event.order().unwrap()).collect::<Vec<_>>(), orders);
            assert!(
                ends.iter()
                    .zip(waypoints)
                    .all(|(end, at)| end.event.kind() == EventKind::Arrived && distance(end.at, at) < 4.0)
            );
        }
    });
}

#[test]
fn a_chase_loses_no_speed() {
    in_every_form([60, 10], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let unit = play.spawn(soldier, 0, [2.5, 5.5]);
        for tick in 0..200 {
            play.send(&[unit], [50.0, 3.0 + tick as f32 * 0.01]);
            play.watch.tick();
        }
        assert!(distance(play.watch.position(unit), play.form.point([2.5, 5.5])) > 39.5);
    });
}

#[test]
fn keep_together_holds_to_the_slowest() {
    in_every_form([60, 20], |mut stage| {
        let (scout, tank) = (stage.class((0.3, 8.0)), stage.class((0.9, 2.0)));
        let mut play = stage.open();
        let pair = [play.spawn(scout, 0, [4.0, 7.0]), play.spawn(tank, 0, [4.0, 12.0])];
        play.watch.order(&pair, Order::move_to(play.form.point([55.0, 10.0])).keep_together(true));
        play.watch.run(200);
        assert_eq!(play.count_in(&pair, [23, 0, 2, 20]), 2);
    });
}

#[test]
fn a_driven_unit_climbs_and_slides_like_a_planned_one() {
    in_every_form([40, 12], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.raise([16, 0, 24, 12], 2.0);
        stage.ramp([10, 0, 6, 12]);
        let mut play = stage.open();
        let unit = play.spawn(soldier, 0, [2.5, 2.5]);
        let (from, to) = (play.form.point([0.0, 0.0]), play.form.point([0.8, -0.6]));
        play.watch.sim.drive(unit, [to[0] - from[0], to[1] - from[1]]).unwrap();
        play.watch.run(120);
        assert!(
            distance(play.watch.position(unit), play.form.point([21.5, 0.4])) < 0.2,
            "{}",
            play.watch.describe(unit)
        );
        assert_eq!(play.watch.sim.units().heights(), [2.0]);
        play.watch.sim.drive(unit, [0.0, 0.0]).unwrap();
        play.watch.run_to_rest(0);
    });
}

#[test]
fn a_small_budget_starves_nobody() {
    let mut level = warpath::Map::builder(100, 100).unwrap();
    let soldier = level.add_class(warpath::Class::new(0.4, 4.0)).unwrap();
    let mut sim = warpath::Sim::new(level.build().unwrap(), warpath::Config::default().with_plan_budget(1)).unwrap();
    let army = sim.spawn_near(soldier, 0, [20.0, 50.0], 400).unwrap();
    let mut planned = vec![false; army.len()];
    for tick in 0..30 {
        army.iter().for_each(|&unit| _ = sim.order(&[unit], Order::move_to([90.0, 50.0 + tick as f32])).unwrap());
        sim.tick();
        assert!(sim.stats().waiting > 300);
        army.iter().for_each(|&unit| planned[unit.index()] |= sim.goal(unit).unwrap().is_some());
    }
    assert!(planned.iter().all(|&planned| planned));
}

#[test]
fn a_goal_that_a_giant_has_left_is_taken() {
    in_every_form([70, 30], |mut stage| {
        let (soldier, giant) = (stage.class(SOLDIER), stage.class((5.0, 8.0)));
        let mut play = stage.open();
        let (walker, foe) = (play.spawn(soldier, 0, [2.5, 20.5]), play.spawn(giant, 1, [50.0, 20.0]));
        play.send(&[walker], [50.5, 20.5]);
        play.watch.run(2);
        play.send(&[foe], [63.0, 6.0]);
        play.expect_arrival(&[(&[walker], [50, 20, 1, 1])], 15);
    });
}

#[test]
fn flyers_and_walkers_plan_no_way_round_each_other() {
    for mover_flies in [false, true] {
        let mut level = warpath::Map::builder(40, 20).unwrap();
        let [mover, other] = [mover_flies, !mover_flies]
            .map(|flying| level.add_class(warpath::Class::new(0.5, 4.0).with_flying(flying)).unwrap());
        let mut sim = warpath::Sim::new(level.build().unwrap(), warpath::Config::default().with_threads(1)).unwrap();
        sim.spawn(other, 1, [20.5, 10.5]).unwrap();
        let unit = sim.spawn(mover, 0, [5.5, 10.5]).unwrap();
        sim.order(&[unit], Order::move_to([35.5, 10.5])).unwrap();
        sim.tick();
        assert_eq!(sim.path(unit).unwrap().len(), 2);
    }
}
