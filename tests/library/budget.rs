//! Orders whose places and paths take more work than one tick has.

use warpath::{Class, ClassId, Config, Formation, Order, Shape, Sim, Target, UnitId};

use crate::common::{field, one_thread};
use crate::support::change::Change;
use crate::support::geometry::apart;
use crate::support::seeds::{for_seeds, one_in, pick};
use crate::support::worlds::{class_ids, layered_world, random_point};

const BUDGET: u32 = 10_000;
const MOST_WORK: u64 = BUDGET as u64 * 11 / 10;
const TARGET: [f32; 2] = [240.5, 80.5];

fn config() -> Config {
    one_thread().with_plan_budget(BUDGET)
}

/// An army in the west of a field with a few houses.
fn muster(config: Config, count: usize) -> (Sim, ClassId, Vec<UnitId>) {
    let (map, soldier) = field([320, 160], |level| {
        (0..8).try_for_each(|house| level.set_solid([200 + 11 * house, 30 + 13 * house, 5, 4], true))
    });
    let mut sim = Sim::new(map, config).unwrap();
    let army = sim.spawn_near(soldier, 0, [60.5, 80.5], count).unwrap();
    (sim, soldier, army)
}

/// Plays until nobody waits for a path, and gives the goals and the most work of a tick.
fn plan(sim: &mut Sim, army: &[UnitId]) -> (Vec<[f32; 3]>, u64) {
    let mut most_work = 0;
    for _ in 0..200 {
        sim.tick();
        most_work = most_work.max(sim.stats().work);
        if sim.stats().waiting == 0 {
            break;
        }
    }
    (army.iter().map(|&unit| sim.goal(unit).unwrap().expect("it has a path")).collect(), most_work)
}

fn assert_distinct(mut goals: Vec<[f32; 3]>) {
    goals.sort_by(|a, b| a[0].total_cmp(&b[0]));
    for (number, goal) in goals.iter().enumerate() {
        let mut beside = goals[number + 1..].iter().take_while(|other| other[0] - goal[0] < 1.0);
        assert_eq!(beside.find(|other| apart(goal, *other) < 0.79), None, "{goal:?} is taken");
    }
}

#[test]
fn places_that_take_several_ticks_keep_the_budget_and_lie_as_close_as_those_of_one() {
    for within in [0.0, 60.0] {
        let [(split, most_work), (whole, all_work)] = [BUDGET, 1_000_000].map(|budget| {
            let (mut sim, _, army) = muster(one_thread().with_plan_budget(budget), 6000);
            sim.order(&army, Order::move_to(TARGET).within(within)).unwrap();
            plan(&mut sim, &army)
        });
        assert!(most_work <= MOST_WORK && all_work > 2 * MOST_WORK, "{most_work} and {all_work}");
        let [mean, best] =
            [&split, &whole].map(|goals| goals.iter().map(|goal| apart(goal, &TARGET)).sum::<f64>() / 6e3);
        assert!((mean - best).abs() < 0.3, "{mean} against {best}");
        assert_distinct(split);
    }
}

#[test]
fn a_formation_without_room_for_its_slots_gets_distinct_places_for_work_in_step_with_its_size() {
    const MOST_WORK_EACH: u64 = 40;
    let cramped = [(Formation::square(), [400.0, 200.0]), (Formation::line(1), TARGET), (Formation::keep(), TARGET)];
    for (formation, target) in cramped {
        let (mut sim, _, army) = muster(config(), 3000);
        let places = sim.formation_places(&army, Order::move_to(target), &formation).unwrap();
        assert!(places.iter().all(|place| place[0] > 140.0), "all have left the camp");
        assert_distinct(places);
        sim.order_in_formation(&army, Order::move_to(target), &formation).unwrap();
        sim.tick();
        assert!(sim.stats().work < MOST_WORK_EACH * army.len() as u64, "{}", sim.stats().work);
    }
}

#[test]
fn a_long_rim_counts_as_work() {
    let [near, far] = [20.0, 70.0].map(|range| {
        let (mut sim, soldier, _) = muster(config(), 1);
        // A house stands in the straight way.
        let scout = sim.spawn(soldier, 0, [199.0, 32.0]).unwrap();
        sim.order(&[scout], Order::move_to([275.0, 32.0]).within(range)).unwrap();
        sim.tick();
        sim.stats().work
    });
    assert!(far > near + 100, "{far} against {near}");
}

#[test]
fn an_army_that_flees_sets_off_at_once_and_nobody_runs_past_the_threat() {
    const THREAT: [f32; 2] = [230.0, 80.0];
    const DISTANCE: f32 = 70.0;
    let (mut sim, soldier, _) = muster(one_thread(), 1);
    let army = sim.spawn_near(soldier, 0, THREAT, 2000).unwrap();
    let starts: Vec<_> = army.iter().map(|&unit| sim.position(unit).unwrap()).collect();
    sim.order(&army, Order::flee(THREAT, DISTANCE)).unwrap();
    (0..3).for_each(|_| _ = sim.tick());
    for (&unit, start) in army.iter().zip(&starts).filter(|(_, start)| apart(*start, &THREAT) > 3.0) {
        let goal = sim.goal(unit).unwrap().expect("it has a path");
        assert!(apart(&goal, &THREAT) >= DISTANCE.into(), "{goal:?}");
        assert!(apart(&goal, start) < apart(&goal, &THREAT), "from {start:?} to {goal:?}");
    }
}

/// An army of 2,000 beside a wall whose only gap is far to the north. Beyond the wall lies an island.
fn behind_a_wall(config: Config) -> (Sim, Vec<UnitId>) {
    let (map, soldier) = field([320, 256], |level| {
        let island = [[280, 200, 20, 1], [280, 219, 20, 1], [280, 200, 1, 20], [299, 200, 1, 20]];
        island.into_iter().chain([[160, 30, 2, 226]]).try_for_each(|wall| level.set_solid(wall, true))
    });
    let mut sim = Sim::new(map, config).unwrap();
    let army = sim.spawn_near(soldier, 0, [110.5, 180.5], 2000).unwrap();
    (sim, army)
}

fn assert_all_set_off_north(sim: &mut Sim) {
    (0..3).for_each(|_| _ = sim.tick());
    assert_eq!(sim.units().velocities().iter().filter(|&&[_, south]| south >= 0.0).count(), 0);
}

#[test]
fn an_army_sets_off_at_once_for_a_target_that_is_out_of_reach() {
    let (mut sim, army) = behind_a_wall(one_thread());
    let tower = sim.place_obstacle(Shape::circle([290.0, 210.0], 2.0)).unwrap();
    sim.order(&army, Order::move_to_obstacle(tower)).unwrap();
    assert_all_set_off_north(&mut sim);
    let (goals, _) = plan(&mut sim, &army);
    assert!(goals.iter().all(|goal| apart(goal, &[290.0, 210.0]) < 40.0));
}

#[test]
fn an_army_sets_off_at_once_for_the_nearest_target_and_each_unit_ends_by_choosing_its_own() {
    let targets = |places: [[f32; 2]; 2]| places.map(Target::from);
    let (mut sim, army) = behind_a_wall(one_thread());
    sim.order_with_targets(&army, Order::move_to_nearest(), &targets([[200.5, 250.5], [250.5, 230.5]])).unwrap();
    assert_all_set_off_north(&mut sim);

    // The line halfway between these runs through the army, which is too slow to leave it meanwhile.
    let depots = [[20.5, 60.5], [150.5, 30.5]];
    let (mut sim, army) = behind_a_wall(one_thread());
    army.iter().for_each(|&unit| sim.set_speed_factor(unit, 0.01).unwrap());
    sim.order_with_targets(&army, Order::move_to_nearest(), &targets(depots)).unwrap();
    let (goals, _) = plan(&mut sim, &army);
    let mut chosen = [0; 2];
    for (&unit, goal) in army.iter().zip(&goals) {
        let (at, depot) = (sim.position(unit).unwrap(), usize::from(goal[0] > 100.0));
        assert!(apart(&at, &depots[depot]) < apart(&at, &depots[1 - depot]) + 0.5, "from {at:?} to {goal:?}");
        chosen[depot] += 1;
    }
    assert!(chosen.iter().all(|&count| count > 300), "{chosen:?}");
}

#[test]
fn a_small_order_gets_its_paths_while_a_large_one_waits_for_places() {
    let (mut sim, soldier, army) = muster(config(), 6000);
    let squad = sim.spawn_near(soldier, 0, [150.5, 10.5], 8).unwrap();
    sim.order(&army, Order::move_to(TARGET)).unwrap();
    sim.order(&squad, Order::move_to([300.5, 10.5])).unwrap();
    sim.tick();
    assert!(squad.iter().all(|&unit| sim.goal(unit).unwrap().is_some()));
    assert_eq!(sim.stats().waiting, army.len());
}

#[test]
fn classes_deaths_buildings_and_turncoats_during_the_pause_leave_nobody_without_a_place() {
    let (mut sim, soldier, mut army) = muster(config(), 3000);
    let rider = sim.add_class(Class::new(0.9, 6.0)).unwrap();
    army.extend(sim.spawn_near(rider, 0, [130.5, 80.5], 500).unwrap());
    army.iter().for_each(|&unit| sim.set_team(unit, 1).unwrap());
    sim.order(&army, Order::move_to(TARGET)).unwrap();
    sim.tick();
    assert_eq!(sim.stats().waiting, army.len());

    sim.remove(&army.drain(..100).collect::<Vec<_>>()).unwrap();
    sim.place_obstacle(Shape::circle([250.0, 80.0], 4.0)).unwrap();
    sim.set_class(army[army.len() - 1], soldier).unwrap();
    let turncoat = army.swap_remove(0);
    sim.set_team(turncoat, 0).unwrap();
    let (goals, most_work) = plan(&mut sim, &army);
    assert!(most_work <= MOST_WORK, "{most_work}");
    assert!(goals.iter().all(|goal| apart(goal, &TARGET) < 60.0));
    assert!(sim.goal(turncoat).unwrap().is_some());
}

#[test]
fn a_game_goes_on_the_same_from_a_snapshot_of_any_tick_of_the_pause() {
    for_seeds(4, |rng| {
        let size = [110, 100];
        let mut sim = Sim::new(layered_world(rng, size, &[0.3, 0.45, 0.9]), config()).unwrap();
        let mut army = Vec::new();
        for class in class_ids(sim.map()) {
            for _ in 0..6 {
                army.extend(sim.spawn_near(class, rng.u32(..2), random_point(rng, size), 150).unwrap_or_default());
            }
        }
        sim.order(&army, Order::move_to(random_point(rng, size)).within(pick(rng, &[0.0, 20.0]))).unwrap();
        for _ in 0..12 {
            let mut restored = Sim::restore(&sim.save(), config()).unwrap();
            let change = one_in(rng, 2).then(|| Change::any(rng, sim.map()));
            for sim in [&mut sim, &mut restored] {
                change.iter().for_each(|change| _ = change.on_sim(sim));
                sim.tick();
            }
            assert_eq!(restored.checksum(), sim.checksum());
        }
    });
}

#[test]
fn long_searches_among_short_ones_keep_the_budget_and_all_end() {
    const SIDE: u32 = 384;
    // Walls from east to west, with gaps at alternate ends.
    let (map, soldier) = field([SIDE; 2], |level| {
        (1..SIDE / 4).try_for_each(|wall| level.set_solid([3 * (wall % 2), 4 * wall, SIDE - 3, 1], true))
    });
    let sums = [1, 2].map(|threads| {
        let mut sim = Sim::new(map.clone(), config().with_threads(threads)).unwrap();
        let mut army = Vec::new();
        for number in 0..300_u16 {
            let at = [f32::from(number) + 10.5, 1.5];
            army.push(sim.spawn(soldier, 0, at).unwrap());
            let goal = if number % 50 < 30 { [at[0], 2.5] } else { [at[0], 201.5] };
            sim.order(&army[army.len() - 1..], Order::move_to(goal)).unwrap();
        }
        let mut most_work = 0;
        while sim.ticks() == 0 || sim.stats().waiting > 0 {
            sim.tick();
            most_work = most_work.max(sim.stats().work);
            assert!(sim.ticks() < 200, "{} still wait", sim.stats().waiting);
        }
        assert!((u64::from(BUDGET) * 9 / 10..=MOST_WORK).contains(&most_work), "{most_work}");
        sim.checksum()
    });
    assert_eq!(sums[0], sums[1]);
}

#[test]
fn a_search_that_is_cut_short_leaves_no_trace_in_the_path() {
    for_seeds(6, |rng| {
        let size = [110, 100];
        let map = layered_world(rng, size, &[0.3, 0.9]);
        let [tight, ample] = [BUDGET, u32::MAX].map(|budget| {
            let (rng, mut units) = (&mut rng.clone(), Vec::new());
            let mut sim = Sim::new(map.clone(), one_thread().with_plan_budget(budget)).unwrap();
            (0..12).for_each(|_| _ = Change::random_passage(rng, sim.map()).on_sim(&mut sim));
            for _ in 0..200 {
                let (class, goal) = (pick(rng, &class_ids(sim.map())), random_point(rng, size));
                let order =
                    pick(rng, &[Order::move_to(goal), Order::move_to(goal).within(6.0), Order::flee(goal, 70.0)]);
                for unit in sim.spawn_near(class, rng.u32(..2), random_point(rng, size), 1).unwrap_or_default() {
                    sim.order(&[unit], order).unwrap();
                    units.push(unit);
                }
            }
            sim.tick();
            units.iter().map(|&unit| sim.goal(unit).unwrap()).collect::<Vec<_>>()
        });
        assert!(tight.iter().zip(&ample).all(|(tight, ample)| tight.is_none() || tight == ample));
    });
}

#[test]
fn many_piles_unfold_over_several_ticks_and_none_is_forgotten() {
    let (map, soldier) = field([512, 512], |_| Ok(()));
    let mut sim = Sim::new(map, one_thread()).unwrap();
    let places = (0..256).flat_map(|pile| [[pile % 16, pile / 16].map(|number| 30.0 * number as f32 + 20.5); 120]);
    let units: Vec<UnitId> = places.map(|place| sim.spawn(soldier, 0, place).unwrap()).collect();
    (0..2).for_each(|_| _ = sim.tick());
    assert!((1000..4000).contains(&sim.stats().moving), "{}", sim.stats().moving);
    (0..200).for_each(|_| _ = sim.tick());
    let places: Vec<[f32; 3]> = units.iter().map(|&unit| sim.position(unit).unwrap()).collect();
    for pile in places.chunks(120) {
        assert!((0..pile.len()).all(|unit| pile[..unit].iter().all(|other| apart(&pile[unit], other) > 0.7)));
    }
}
