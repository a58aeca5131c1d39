//! Units that are held up, and what they say of it.

use warpath::{ClassId, Order, UnitId, UnitState, WaitReason};

use crate::stage::{Play, SOLDIER, Stage, in_every_form};
use crate::support::change::Change;

const SIZE: [u32; 2] = [50, 20];

fn lane(mut stage: Stage) -> (Play, ClassId) {
    let soldier = stage.class(SOLDIER);
    stage.solid([18, 0, 14, 20], true);
    stage.solid([18, 9, 14, 1], false);
    (stage.open(), soldier)
}

fn wait_of(play: &Play, unit: UnitId) -> Option<(WaitReason, Option<UnitId>)> {
    play.watch.sim.waits_for(unit).unwrap().map(|wait| (wait.reason, wait.unit))
}

/// Runs until one of the units waits for a reason. Gives that one, and whom it waits for.
fn run_until(play: &mut Play, units: &[UnitId], reason: WaitReason) -> (UnitId, Option<UnitId>) {
    for _ in 0..200 {
        play.watch.tick();
        let waits = |&unit: &UnitId| wait_of(play, unit).filter(|wait| wait.0 == reason).map(|wait| (unit, wait.1));
        if let Some(found) = units.iter().find_map(waits) {
            return found;
        }
    }
    panic!("{}: no {reason:?}: {}", play.watch.name, play.watch.describe(units[0]));
}

#[test]
fn a_unit_that_gets_on_or_rests_waits_for_nobody() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let unit = play.scatter(soldier, 0, [5, 4, 10, 12], 1);
        play.send(&unit, [40.5, 9.5]);
        for _ in 0..240 {
            play.watch.tick();
            assert_eq!(wait_of(&play, unit[0]), None, "{}", play.watch.name);
        }
        play.expect_arrival(&[(&unit, [40, 9, 1, 1])], 0);
    });
}

#[test]
fn a_barred_unit_names_the_plug_and_counts_the_seconds() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let (unit, plug) = (play.spawn(soldier, 0, [14.5, 9.5]), play.spawn(soldier, 1, [20.5, 9.5]));
        play.send(&[unit], [40.5, 9.5]);
        play.watch.run(80);
        let seconds = |play: &Play| play.watch.sim.waits_for(unit).unwrap().unwrap().seconds;
        let before = seconds(&play);
        play.watch.run(60);
        assert!((seconds(&play) - before - 3.0).abs() < 0.3, "{}: {before}, {}", play.watch.name, seconds(&play));
        assert_eq!(wait_of(&play, unit), Some((WaitReason::Barred, Some(plug))), "{}", play.watch.name);
    });
}

#[test]
fn a_unit_before_a_lane_names_the_one_whose_turn_it_is() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let (first, second) = (play.spawn(soldier, 0, [19.5, 9.5]), play.spawn(soldier, 0, [40.5, 9.5]));
        play.send(&[first], [44.5, 3.5]);
        play.send(&[second], [5.5, 9.5]);
        assert_eq!(run_until(&mut play, &[second], WaitReason::Turn), (second, Some(first)), "{}", play.watch.name);
        assert_eq!(play.count_in(&[second], [33, 0, 17, 20]), 1, "{}: it waits in the mouth", play.watch.name);
        play.expect_arrival(&[(&[first], [44, 3, 1, 1]), (&[second], [5, 9, 1, 1])], 20);
    });
}

#[test]
fn the_seconds_of_a_wait_for_a_turn_go_on_while_its_own_stream_drains() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let (west, east) = (play.scatter(soldier, 0, [2, 2, 14, 16], 60), play.scatter(soldier, 0, [40, 8, 3, 3], 1));
        play.send(&west, [44.5, 3.5]);
        play.watch.run(80);
        play.send(&east, [5.5, 9.5]);
        let (mut last, mut longest) = (vec![0.0; west.len()], 0.0_f32);
        for _ in 0..400 {
            play.watch.tick();
            for (&unit, last) in west.iter().zip(&mut last) {
                let wait = play.watch.sim.waits_for(unit).unwrap().filter(|wait| wait.reason == WaitReason::Turn);
                assert!(wait.is_none_or(|wait| wait.seconds >= *last), "{}: {wait:?} after {last}", play.watch.name);
                *last = wait.map_or(0.0, |wait| wait.seconds);
                longest = longest.max(*last);
            }
        }
        assert!(longest > 3.0, "{}: {longest}", play.watch.name);
    });
}

#[test]
fn a_unit_that_backs_out_of_a_lane_names_the_one_that_it_makes_way_for() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let pair = [22.5, 27.5].map(|x| play.spawn(soldier, 0, [x, 9.5]));
        play.send(&pair[..1], [44.5, 9.5]);
        play.send(&pair[1..], [5.5, 9.5]);
        let (unit, passer) = run_until(&mut play, &pair, WaitReason::MakingWay);
        assert_eq!(passer, pair.into_iter().find(|&other| other != unit), "{}", play.watch.name);
        play.expect_arrival(&[(&pair[..1], [44, 9, 1, 1]), (&pair[1..], [5, 9, 1, 1])], 25);
    });
}

#[test]
fn a_unit_in_a_queue_names_a_fellow() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let army = play.scatter(soldier, 0, [5, 4, 10, 12], 40);
        play.send(&army, [42.5, 9.5]);
        let (unit, ahead) = run_until(&mut play, &army, WaitReason::Queue);
        assert!(ahead.is_some_and(|ahead| ahead != unit && army.contains(&ahead)), "{}: {ahead:?}", play.watch.name);
    });
}

/// Four followers that have come as near to their target as a wall lets them.
fn cut_off_pack(mut stage: Stage) -> (Play, Vec<UnitId>) {
    let soldier = stage.class(SOLDIER);
    stage.solid([24, 0, 2, 20], true);
    let mut play = stage.open();
    let (pack, prey) = (play.scatter(soldier, 0, [5, 4, 10, 12], 4), play.spawn(soldier, 1, [40.5, 9.5]));
    play.watch.order(&pack, Order::follow(prey).within(0.5));
    play.watch.run(300);
    (play, pack)
}

#[test]
fn a_follower_with_no_way_is_blocked_and_quiet() {
    in_every_form(SIZE, |stage| {
        let (mut play, pack) = cut_off_pack(stage);
        let before = play.watch.sim.searches();
        for _ in 0..600 {
            play.watch.tick();
            for &unit in &pack {
                let seen = (play.watch.state(unit), wait_of(&play, unit).map(|wait| wait.0));
                let expected = (UnitState::Blocked, Some(WaitReason::NoWay));
                assert_eq!(seen, expected, "{}: {}", play.watch.name, play.watch.describe(unit));
            }
        }
        let searches = play.watch.sim.searches() - before;
        assert!(searches <= 4 * pack.len() as u64, "{}: {searches} searches in 30 seconds", play.watch.name);
    });
}

#[test]
fn followers_go_on_once_a_way_opens() {
    in_every_form(SIZE, |stage| {
        let (mut play, pack) = cut_off_pack(stage);
        play.watch.run(600);
        play.watch.edit(Change::Solid(play.form.rect([24, 8, 2, 3]), false));
        play.watch.run(200);
        assert!(pack.iter().all(|&unit| play.watch.state(unit) == UnitState::InRange), "{}", play.watch.name);
    });
}

#[test]
fn followers_that_wait_in_a_plugged_lane_name_none_of_each_other_in_a_circle() {
    in_every_form(SIZE, |stage| {
        let (mut play, soldier) = lane(stage);
        let [_plug, prey] = [28.5, 40.5].map(|x| play.spawn(soldier, 1, [x, 9.5]));
        let pack = play.scatter(soldier, 0, [5, 4, 10, 12], 5);
        play.watch.order(&pack, Order::follow(prey).within(0.5));
        play.watch.run(400);
        for &unit in &pack {
            let chain = std::iter::successors(Some(unit), |&unit| wait_of(&play, unit)?.1);
            assert!(chain.take(10).count() < 10, "{}: {}", play.watch.name, play.watch.describe(unit));
        }
    });
}
