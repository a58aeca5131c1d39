//! The same calls give the same state, whatever the threads do.

use std::sync::Arc;

use warpath::{Config, EventKind, Order, Paths, Planner, Point, Sim};

use crate::battle::Battle;
use crate::common::{one_thread, open_field, planner_of, solve};
use crate::edits::assert_same_answers;
use crate::support::change::Change;
use crate::support::seeds::for_seeds;
use crate::support::worlds::{any_world, class_ids, random_point, random_queries};

fn lent_pool() -> Config {
    Config::default().with_pool(Arc::new(rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap()))
}

#[test]
fn a_planner_answers_alike_on_any_threads() {
    for_seeds(4, |rng| {
        let map = any_world(rng);
        let configs = [2, 5, 16].map(|threads| Config::default().with_threads(threads));
        for config in configs.into_iter().chain([lent_pool()]) {
            let (mut alone, mut shared) = (planner_of(map.clone()), Planner::new(map.clone(), config).unwrap());
            let change = Change::random(rng, &map);
            change.on_planner(&mut alone).and(change.on_planner(&mut shared)).unwrap();
            assert_same_answers(&alone, &shared, &random_queries(rng, &map, &class_ids(&map), 300));
        }
    });
}

#[test]
fn an_answer_does_not_depend_on_the_queries_before_it() {
    for_seeds(8, |rng| {
        let planner = planner_of(any_world(rng));
        let mut queries = random_queries(rng, planner.map(), &class_ids(planner.map()), 200);
        let forward = solve(&planner, &queries);
        let mut reused: Paths = forward.clone();
        queries.truncate(150);
        queries.reverse();
        planner.solve(&queries, &mut reused).unwrap();
        assert!(reused.iter().eq((0..150).rev().map(|index| forward.get(index).unwrap())));
        assert_eq!(reused.get(150), None);
    });
}

#[test]
fn a_battle_is_the_same_at_every_tick_on_1_to_16_threads_and_a_lent_pool() {
    for_seeds(1, |rng| {
        // Enough units that every stage is shared out.
        let battle = Battle::new(rng, 96, 40);
        let run = |config| {
            let mut sim = battle.start(config);
            (0..30).map(|_| battle.step(&mut sim)).collect::<Vec<_>>()
        };
        let alone = run(one_thread());
        assert!(alone.windows(2).all(|ticks| ticks[0].1 != ticks[1].1));
        let configs = (2..=16).map(|threads| Config::default().with_threads(threads).with_timings(threads == 2));
        for config in configs.chain([lent_pool()]) {
            let first_difference = run(config.clone()).iter().zip(&alone).position(|(one, other)| one != other);
            assert_eq!(first_difference, None, "{config:?}");
        }
    });
}

#[test]
fn previews_between_ticks_change_nothing() {
    for_seeds(3, |rng| {
        let battle = Battle::new(rng, 64, 5);
        let (mut quiet, mut watched) = (battle.start(one_thread()), battle.start(one_thread()));
        for tick in 0..80 {
            battle.command(&mut quiet);
            battle.command(&mut watched);
            let (planner, classes) = (watched.planner(), class_ids(watched.map()));
            solve(planner, &random_queries(rng, watched.map(), &classes, 5));
            let [from, to] = [(); 2].map(|()| Point::from(random_point(rng, [64; 2])));
            planner.group_goals(&[(classes[1], from); 6], to, 0.0).unwrap();
            planner.reachable(classes[2], from, to).unwrap();
            watched.save();
            assert_eq!(watched.tick(), quiet.tick());
            assert_eq!(watched.checksum(), quiet.checksum(), "tick {tick}");
        }
    });
}

#[test]
fn orders_from_several_threads_apply_by_player_and_sequence() {
    let target = |player: u32, sequence: u64| [player as f32 + 10.5, sequence as f32 + 10.5];
    let (map, soldier) = open_field([64, 64]);
    let mut direct = Sim::new(map, one_thread()).unwrap();
    let unit = direct.spawn(soldier, 0, [1.5, 1.5]).unwrap();
    let mut posted = direct.clone();
    for (player, sequence) in (0..4).flat_map(|player| (0..50).map(move |sequence| (player, sequence))) {
        direct.order(&[unit], Order::move_to(target(player, sequence))).unwrap();
    }
    std::thread::scope(|scope| {
        for player in (0..4).rev() {
            let sender = posted.sender();
            let send = move |sequence| sender.send(player, sequence, &[unit], Order::move_to(target(player, sequence)));
            scope.spawn(move || (0..50).rev().try_for_each(send).unwrap());
        }
    });
    assert_eq!(posted.tick().iter().filter(|event| event.kind() == EventKind::Cancelled).count(), 199);
    direct.tick();
    assert_eq!(posted.goal(unit), Ok(Some([13.5, 59.5, 0.0])));
    assert_eq!(posted.checksum(), direct.checksum());
}

#[test]
fn orders_with_the_same_numbers_apply_alike_however_they_arrive() {
    let (map, soldier) = open_field([16, 16]);
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let unit = sim.spawn(soldier, 0, [1.5, 1.5]).unwrap();
    let [one, other] = [[[9.5, 1.5], [1.5, 9.5]], [[1.5, 9.5], [9.5, 1.5]]].map(|targets| {
        let mut sim = sim.clone();
        targets.into_iter().for_each(|to| sim.sender().send(0, 0, &[unit], Order::move_to(to)).unwrap());
        sim.tick();
        sim.checksum()
    });
    assert_eq!(one, other);
}

#[test]
fn every_kind_of_call_shows_in_the_checksum() {
    let (map, soldier) = open_field([16, 16]);
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let unit = sim.spawn(soldier, 0, [1.5, 1.5]).unwrap();
    type Call<'a> = &'a dyn Fn(&mut Sim) -> warpath::Result<()>;
    let calls: [Call; 9] = [
        &|_| Ok(()),
        &|sim| sim.teleport(unit, [1.5, 1.5_f32.next_up()]),
        &|sim| sim.order(&[unit], Order::move_to([9.5, 1.5])).map(drop),
        &|sim| sim.order(&[unit], Order::move_to([9.5, 1.5]).within(1.0)).map(drop),
        &|sim| sim.hold(&[unit]),
        &|sim| sim.drive(unit, [0.0, 1.0]),
        &|sim| sim.remove(&[unit]),
        &|sim| sim.set_height([15, 15, 1, 1], 0.1),
        &|sim| sim.place_obstacle(warpath::Shape::circle([12.0, 12.0], 1.0)).map(drop),
    ];
    let checksums = calls.map(|call| {
        let mut sim = sim.clone();
        call(&mut sim).unwrap();
        sim.checksum()
    });
    assert_eq!(std::collections::HashSet::from(checksums).len(), calls.len(), "{checksums:?}");
}
