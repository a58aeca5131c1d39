//! Units that are held up, and what they say of it.

use warpath::{ClassId, Order, UnitId, UnitState, WaitReason};

use crate::stage::{Play, SOLDIER, Stage, in_every_form};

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
