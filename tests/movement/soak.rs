//! Random worlds, mixed armies, orders and edits.

use warpath::{Config, EventKind, Order, Point, UnitId};

use crate::support::change::Change;
use crate::support::seeds::{Rng, between, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, class_ids, flat_world, layered_world, random_point};
use crate::watch::Watch;

/// Slow terrain and long queues take time, but no order may take for ever.
const MOST_TICKS: u64 = 12_000;

fn random_battle(rng: &mut Rng, teams: u32) -> (Watch, Vec<Vec<UnitId>>) {
    let size = [rng.u32(24..=72), rng.u32(24..=72)];
    let radii = [pick(rng, &RADII[..4]), pick(rng, &RADII[1..6]), pick(rng, &RADII[..9])];
    let map = if one_in(rng, 3) { flat_world(rng, size, &radii) } else { layered_world(rng, size, &radii) };
    let classes = class_ids(&map);
    let config = Config::default().with_threads(1).with_plan_budget(pick(rng, &[1, 1_000_000]));
    let mut watch = Watch::new(map, config, "the soak".into());
    let mut squads = Vec::new();
    for _ in 0..rng.u32(2..=6) {
        let (team, at) = (rng.u32(..teams), random_point(rng, size));
        let mut squad = Vec::new();
        for _ in 0..rng.u32(1..=2) {
            let class = pick(rng, &classes);
            let most = if radii[class.index()] > 0.7 { 4 } else { pick(rng, &[1, 8, 30]) };
            squad.extend(watch.sim.spawn_near(class, team, at, rng.u32(1..=most) as usize).into_iter().flatten());
        }
        squads.push(squad);
    }
    (watch, squads)
}

fn living(watch: &Watch, squad: &[UnitId]) -> Vec<UnitId> {
    squad.iter().copied().filter(|&unit| watch.sim.units().row_of(unit).is_some()).collect()
}

#[test]
fn every_rule_holds_in_random_battles() {
    for_seeds(24, |rng| {
        let (mut watch, squads) = random_battle(rng, 2);
        let size = watch.sim.map().size();
        for _ in 0..rng.u32(4..=20) {
            let squad = living(&watch, &pick(rng, &squads));
            match rng.u32(..12) {
                0..=2 => watch.edit(Change::random(rng, watch.sim.map())),
                _ if squad.is_empty() => {}
                3 => watch.hold(&squad),
                4 => watch.sim.stop(&squad).unwrap(),
                5 => watch.sim.remove(&squad[..1]).unwrap(),
                _ => {
                    let order =
                        Order::move_to(random_point(rng, size)).keep_together(one_in(rng, 4)).queued(one_in(rng, 4));
                    watch.order(&squad, order.within(if one_in(rng, 4) { between(rng, 0.5, 10.0) } else { 0.0 }));
                }
            }
            watch.run(pick(rng, &[0, 1, 10, 40, 100]));
        }
        watch.run(25);
        watch.run_to_rest(MOST_TICKS);
    });
}

#[test]
fn friends_never_keep_each_other_from_a_target() {
    for_seeds(24, |rng| {
        let (mut watch, squads) = random_battle(rng, 1);
        let mut due = Vec::new();
        for squad in squads.iter().filter(|squad| !squad.is_empty()) {
            let (target, units) = (random_point(rng, watch.sim.map().size()), watch.sim.units());
            due.extend(squad.iter().filter(|&&unit| {
                let row = units.row_of(unit).unwrap();
                let from = Point::from_xyz(watch.sim.position(unit).unwrap());
                watch.sim.planner().reachable(units.classes()[row], from, target).unwrap()
            }));
            watch.order(squad, Order::move_to(target));
        }
        watch.run_to_rest(MOST_TICKS);
        watch.expect_all(&due, EventKind::Arrived);
    });
}
