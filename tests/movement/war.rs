//! Random worlds with armed units, sieges, allies and hidden obstacles.

use warpath::{Arms, Config, Formation, Order, OrderId, Sim, Target, UnitId, UnitState};

use crate::soak::{MOST_TICKS, living, motorised_map, random_battle};
use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::seeds::{Rng, between, for_seeds, one_in, pick};
use crate::support::worlds::{class_ids, random_point};
use crate::watch::Watch;

/// A target may have moved on by a step since the unit last looked.
const RANGE_SLACK: f32 = 1.5;

fn random_arms(rng: &mut Rng) -> Arms {
    let arms = Arms::new(between(rng, 3.0, 14.0), pick(rng, &[0.0, 0.4, 0.4, 3.0, 7.0]));
    let hits_air = one_in(rng, 3);
    arms.with_hits_air(hits_air).with_hits_ground(!hits_air || rng.bool()).with_clear_shot(one_in(rng, 3))
}

/// Notes those that need not end by themselves.
fn give_any_order(rng: &mut Rng, watch: &mut Watch, squad: &[UnitId], endless: &mut Vec<OrderId>) {
    let size = watch.sim.map().size();
    let others = Vec::from_iter(watch.sim.units().ids().iter().copied().filter(|unit| !squad.contains(unit)));
    let (point, points) = (random_point(rng, size), [0; 3].map(|_| Target::from(random_point(rng, size))));
    let (breach, persist, queued, fight) = (one_in(rng, 3), one_in(rng, 4), one_in(rng, 5), !one_in(rng, 4));
    let with_options = |order: Order| order.breach(breach).persist(persist).queued(queued);
    let march = with_options(Order::move_to(point)).fight(fight);
    let kind = rng.u32(..8);
    let id = match kind {
        0 if !others.is_empty() => {
            watch.order(squad, with_options(Order::follow(pick(rng, &others))).within(5.0).clear_shot(rng.bool()))
        }
        1 => {
            watch.give(squad, |sim| sim.order_with_targets(squad, with_options(Order::patrol()).fight(fight), &points))
        }
        2 => watch.give(squad, |sim| sim.order_with_targets(squad, with_options(Order::move_to_nearest()), &points)),
        3 => watch.give(squad, |sim| sim.order_in_formation(squad, march, &Formation::line(2))),
        4 => watch.order(squad, march.within(6.0).clear_shot(true)),
        _ => watch.order(squad, march.keep_together(one_in(rng, 4))),
    };
    endless.extend((kind <= 1 || breach || persist).then_some(id));
}

/// Checks the target of each unit that can strike, and fells some.
fn strike(rng: &mut Rng, watch: &mut Watch) {
    for unit in watch.sim.units().ids().to_vec() {
        let sim = &watch.sim;
        if sim.state(unit) != Ok(UnitState::InRange) {
            continue;
        }
        if let Some(target) = sim.target(unit).unwrap() {
            let rows = [unit, target].map(|unit| sim.units().row_of(unit).unwrap());
            let radii: f32 =
                rows.iter().map(|&row| sim.map().class(sim.units().classes()[row]).unwrap().radius()).sum();
            let gap = apart(&watch.position(unit), &watch.position(target)) as f32 - radii;
            let ordered = sim.order_of(unit).unwrap().map_or(0.0, |order| order.within);
            let range = sim.arms(unit).unwrap().expect("only the armed have targets").within().max(ordered);
            let is_away = sim.state(target) == Ok(UnitState::Crossing);
            assert!(gap <= range + RANGE_SLACK || is_away, "out of range by {}: {}", gap - range, watch.describe(unit));
            assert!(!sim.are_friends(sim.units().teams()[rows[0]], sim.units().teams()[rows[1]]));
            if one_in(rng, 6) {
                watch.sim.remove(&[target]).unwrap();
            }
        } else if let Some(obstacle) = sim.breach_target(unit).unwrap().filter(|_| one_in(rng, 3)) {
            watch.edit(Change::Remove(obstacle));
        }
    }
}

fn wage_war(rng: &mut Rng) {
    let map = motorised_map(rng);
    let (mut watch, squads) = random_battle(rng, map, 2);
    let mut endless = Vec::new();
    for _ in 0..rng.u32(..16) {
        watch.edit(Change::random_siege(rng, watch.sim.map()));
    }
    for squad in squads.iter().filter(|squad| !squad.is_empty()) {
        _ = watch.sim.arm(&living(&watch, squad), random_arms(rng));
    }
    for _ in 0..rng.u32(6..=24) {
        let squad = living(&watch, &pick(rng, &squads));
        match rng.u32(..16) {
            0 => watch.edit(Change::any(rng, watch.sim.map())),
            1 => watch.edit(Change::random_siege(rng, watch.sim.map())),
            2 => {
                watch.sim.set_allied(0, 1, one_in(rng, 3)).unwrap();
                // Those who were friends may overlap by more than enemies do.
                watch.sim.units().ids().to_vec().into_iter().for_each(|unit| watch.excuse(unit));
            }
            3 => watch.sim.set_class_priority(pick(rng, &class_ids(watch.sim.map())), rng.i32(-1..=1)).unwrap(),
            _ if squad.is_empty() => {}
            4 => watch.sim.arm(&squad, random_arms(rng)).unwrap(),
            5 => watch.hold(&squad),
            6 => watch.sim.set_holds_fire(pick(rng, &squad), rng.bool()).unwrap(),
            7 => watch.sim.set_priority(pick(rng, &squad), rng.i32(-2..=2)).unwrap(),
            8 => watch.sim.set_unseen(pick(rng, &squad), rng.u32(..2), true).unwrap(),
            _ => give_any_order(rng, &mut watch, &squad, &mut endless),
        }
        watch.run(pick(rng, &[1, 10, 40, 100]));
        strike(rng, &mut watch);
        let restored = Sim::restore(&watch.sim.save(), Config::default().with_threads(1));
        let (mut restored, mut copy) = (restored.unwrap(), watch.sim.clone());
        (0..10).for_each(|_| assert_eq!(restored.tick(), copy.tick()));
        assert_eq!(restored.checksum(), copy.checksum(), "a restored war goes another way");
    }
    for unit in watch.sim.units().ids().to_vec() {
        watch.sim.disarm(&[unit]).unwrap();
        // Its way back to its post may be gone.
        watch.excuse(unit);
        if watch.sim.orders_of(unit).unwrap().iter().any(|order| endless.contains(&order.id)) {
            watch.sim.stop(&[unit]).unwrap();
        }
    }
    watch.run(25);
    watch.run_to_rest(MOST_TICKS);
}

#[test]
fn every_rule_holds_in_random_wars() {
    for_seeds(24, wage_war);
}
