//! Random worlds, mixed armies, orders and edits.

use warpath::{Class, Config, EventKind, Formation, Map, Order, OrderId, Point, Target, Terrain, UnitId, UnitState};

use crate::support::change::Change;
use crate::support::seeds::{Rng, between, for_seeds, one_in, pick};
use crate::support::worlds::{RADII, class_ids, flat_world, layered_world, random_point};
use crate::watch::Watch;

/// Slow terrain and long queues take time, but no order may take for ever.
pub const MOST_TICKS: u64 = 12_000;

fn random_map(rng: &mut Rng) -> Map {
    let size = [rng.u32(24..=72), rng.u32(24..=72)];
    let radii = [pick(rng, &RADII[..4]), pick(rng, &RADII[1..6]), pick(rng, &RADII[..9])];
    if one_in(rng, 3) { flat_world(rng, size, &radii) } else { layered_world(rng, size, &radii) }
}

/// The same with tracks, wheels, a boat that may have wheels too, and a flyer.
pub fn motorised_map(rng: &mut Rng) -> Map {
    let mut planner = warpath::Planner::new(random_map(rng), Config::default().with_threads(1)).unwrap();
    let mut body = || Class::new(pick(rng, &RADII[1..7]), between(rng, 2.0, 6.0));
    let (tracks, wheels, boat, flyer) = (body(), body(), body(), body());
    let tracks = tracks.with_turn_rate(between(rng, 60.0, 240.0)).with_acceleration(between(rng, 2.0, 12.0));
    let wheels = wheels.with_turn_rate(between(rng, 90.0, 240.0)).with_turn_radius(between(rng, 0.5, 3.0));
    let wheels = wheels.with_acceleration(between(rng, 2.0, 12.0)).with_reverse_speed(pick(rng, &[0.0, 1.5]));
    let boat = boat.with_turn_rate(between(rng, 45.0, 90.0)).with_turn_radius(between(rng, 2.0, 4.0));
    let boat = boat.with_acceleration(2.0).with_reverse_speed(1.0).with_speed_on(Terrain::WATER, 1.0);
    let boat = boat.with_speed_on(Terrain::GROUND, pick(rng, &[0.0, 0.7]));
    [tracks, wheels, boat, flyer.with_flying(true)].into_iter().for_each(|class| _ = planner.add_class(class).unwrap());
    planner.map().clone()
}

pub fn random_battle(rng: &mut Rng, map: Map, teams: u32) -> (Watch, Vec<Vec<UnitId>>) {
    let (size, radii) = (map.size(), Vec::from_iter(map.classes().map(|(_, class)| class.radius())));
    let classes = class_ids(&map);
    let config = Config::default().with_threads(1).with_plan_budget(pick(rng, &[1, 1_000_000]));
    let mut watch = Watch::of_random_world(map, config, "the soak");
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

pub fn living(watch: &Watch, squad: &[UnitId]) -> Vec<UnitId> {
    squad.iter().copied().filter(|&unit| watch.sim.units().row_of(unit).is_some()).collect()
}

fn fight(rng: &mut Rng) {
    let map = random_map(rng);
    let (mut watch, squads) = random_battle(rng, map, 2);
    let size = watch.sim.map().size();
    for _ in 0..rng.u32(4..=20) {
        let squad = living(&watch, &pick(rng, &squads));
        match rng.u32(..12) {
            0..=2 => watch.edit(Change::random(rng, watch.sim.map())),
            _ if squad.is_empty() => {}
            3 => watch.hold(&squad),
            4 => watch.sim.stop(&squad).unwrap(),
            5 => watch.sim.remove(&squad[..1]).unwrap(),
            6 => watch.order_within(&squad, random_point(rng, size), between(rng, 0.5, 10.0)),
            7 => {
                let (target, within) = (random_point(rng, size), between(rng, 0.5, 6.0));
                squad.iter().for_each(|&unit| watch.order_within(&[unit], target, within));
            }
            _ => {
                let order = Order::move_to(random_point(rng, size));
                watch.order(&squad, order.keep_together(one_in(rng, 4)).queued(one_in(rng, 4)));
            }
        }
        watch.run(pick(rng, &[0, 1, 10, 40, 100]));
    }
    watch.run(25);
    watch.run_to_rest(MOST_TICKS);
}

#[test]
fn every_rule_holds_in_random_battles() {
    for_seeds(24, fight);
}

fn send_friends(rng: &mut Rng, map: Map) {
    let (mut watch, squads) = random_battle(rng, map, 1);
    let (mut due, mut orders) = (Vec::new(), Vec::new());
    for squad in squads.iter().filter(|squad| !squad.is_empty()) {
        let (target, units) = (random_point(rng, watch.sim.map().size()), watch.sim.units());
        due.extend(squad.iter().filter(|&&unit| {
            let row = units.row_of(unit).unwrap();
            let from = Point::from_xyz(watch.sim.position(unit).unwrap());
            watch.sim.planner().reachable(units.classes()[row], from, target).unwrap()
        }));
        let party = if one_in(rng, 3) { 1 } else { squad.len() };
        orders.extend(squad.chunks(party).map(|units| (units, Order::move_to(target))));
    }
    for _ in 0..pick(rng, &[1, 1, 12]) {
        orders.iter().for_each(|&(units, order)| _ = watch.order(units, order));
        watch.run(10);
    }
    watch.run_to_rest(MOST_TICKS);
    watch.expect_all(&due, EventKind::Arrived);
}

#[test]
fn friends_never_keep_each_other_from_a_target() {
    for_seeds(24, |rng| {
        let map = random_map(rng);
        send_friends(rng, map);
    });
}

#[test]
fn nor_do_tracks_wheels_and_boats() {
    for_seeds(24, |rng| {
        let map = motorised_map(rng);
        send_friends(rng, map);
    });
}

/// Gives a squad any of the orders beside a plain move.
fn give_any_order(rng: &mut Rng, watch: &mut Watch, squad: &[UnitId], endless: &mut Vec<OrderId>) {
    let (size, obstacles) = (watch.sim.map().size(), Vec::from_iter(watch.sim.map().obstacles().map(|(id, _)| id)));
    let others = Vec::from_iter(watch.sim.units().ids().iter().copied().filter(|unit| !squad.contains(unit)));
    let mut targets = Vec::from([0; 3].map(|_| Target::from(random_point(rng, size))));
    targets.extend(obstacles.first().map(|&id| Target::from(id)));
    let (point, within) = (random_point(rng, size), pick(rng, &[0.0, 0.3, 2.0, 6.0]));
    let shapes = [
        Formation::line(rng.u32(1..=3)),
        Formation::column(),
        Formation::square(),
        Formation::wedge(),
        Formation::keep(),
    ];
    let (formation, facing) = (pick(rng, &shapes), between(rng, 0.0, 360.0));
    let kind = rng.u32(..8);
    let id = match kind {
        0 if !others.is_empty() => {
            let order = Order::follow(pick(rng, &others)).within(within);
            watch.order(squad, order.beyond(pick(rng, &[0.0, within * 0.5])))
        }
        1 if !obstacles.is_empty() => watch.order(squad, Order::move_to_obstacle(pick(rng, &obstacles)).within(within)),
        2 => watch.order(squad, Order::flee(point, between(rng, 2.0, 25.0))),
        3 => watch.give(squad, |sim| sim.order_with_targets(squad, Order::move_to_nearest().within(within), &targets)),
        4 => watch.give(squad, |sim| sim.order_with_targets(squad, Order::patrol(), &targets)),
        5 => watch.order(squad, Order::move_to(point).facing(facing)),
        _ => watch.give(squad, |sim| sim.order_in_formation(squad, Order::move_to(point), &formation)),
    };
    endless.extend((kind == 0 || kind == 4).then_some(id));
}

fn change_any_unit(rng: &mut Rng, watch: &mut Watch, unit: UnitId) {
    let (size, classes) = (watch.sim.map().size(), class_ids(watch.sim.map()));
    match rng.u32(..5) {
        0 => watch.set_speed_factor(unit, pick(rng, &[0.0, 0.5, 1.0, 2.0])),
        1 => watch.knock_back(unit, [0; 2].map(|_| between(rng, -4.0, 4.0)), rng.u64(2..10)),
        2 => watch.sim.set_unseen(unit, rng.u32(..2), true).unwrap(),
        3 if watch.state(unit) == UnitState::Stowed => _ = watch.sim.unstow(&[unit], random_point(rng, size)),
        3 => watch.sim.stow(&[unit]).unwrap(),
        // A unit that grows or changes sides in a crowd begins with any overlap, so it does so in a transport.
        _ => {
            watch.sim.stow(&[unit]).unwrap();
            _ = (watch.sim.set_class(unit, pick(rng, &classes)), watch.sim.set_team(unit, rng.u32(..2)));
            _ = watch.sim.unstow(&[unit], random_point(rng, size));
            watch.excuse(unit);
        }
    }
}

fn fight_with_everything(rng: &mut Rng) {
    let map = motorised_map(rng);
    let (mut watch, squads) = random_battle(rng, map, 2);
    let mut endless = Vec::new();
    for _ in 0..rng.u32(..8) {
        watch.edit(Change::random_passage(rng, watch.sim.map()));
    }
    for _ in 0..rng.u32(4..=20) {
        let squad = living(&watch, &pick(rng, &squads));
        match rng.u32(..10) {
            0 => watch.edit(Change::any(rng, watch.sim.map())),
            _ if squad.is_empty() => {}
            1 => watch.sim.remove(&squad[..1]).unwrap(),
            2..=3 => {
                let unit = pick(rng, &squad);
                change_any_unit(rng, &mut watch, unit);
            }
            _ => give_any_order(rng, &mut watch, &squad, &mut endless),
        }
        watch.run(pick(rng, &[0, 1, 10, 40, 100]));
        let restored = warpath::Sim::restore(&watch.sim.save(), Config::default().with_threads(1));
        let (mut restored, mut copy) = (restored.unwrap(), watch.sim.clone());
        (0..3).for_each(|_| assert_eq!(restored.tick(), copy.tick()));
        assert_eq!(restored.checksum(), copy.checksum(), "a restored battle goes another way");
    }
    // Followers, patrols, rooted and stowed units would keep their orders for ever.
    for unit in watch.sim.units().ids().to_vec() {
        watch.set_speed_factor(unit, 1.0);
        if watch.sim.order_of(unit).unwrap().is_some_and(|order| endless.contains(&order.id))
            || watch.state(unit) == UnitState::Stowed
        {
            watch.sim.stop(&[unit]).unwrap();
        }
    }
    watch.run(25);
    watch.run_to_rest(MOST_TICKS);
}

#[test]
fn every_rule_holds_with_every_order_vehicle_gate_and_link() {
    for_seeds(24, fight_with_everything);
}

/// Six camps of friends of mixed sizes, at the default budget. Most get an order of their own to a rally point.
fn rally(rng: &mut Rng, camp_size: u32) {
    let side = 36 + 4 * camp_size.isqrt();
    let (size, camp_size) = ([0; 2].map(|_| rng.u32(side..=side * 5 / 4)), camp_size as usize);
    let radii = [pick(rng, &RADII[..3]), pick(rng, &RADII[2..4]), pick(rng, &RADII[4..7])];
    let map = if one_in(rng, 2) { flat_world(rng, size, &radii) } else { layered_world(rng, size, &radii) };
    let classes = class_ids(&map);
    let mut watch = Watch::of_random_world(map, Config::default().with_threads(1), "the rally");
    let points = [0; 3].map(|_| random_point(rng, size));
    for _ in 0..6 {
        let (camp, point, mut army) = (random_point(rng, size), pick(rng, &points), Vec::new());
        for (&class, percent) in classes.iter().zip([55, 40, 5]).rev() {
            army.extend(
                watch.sim.spawn_near(class, 0, camp, (camp_size * percent).div_ceil(100)).into_iter().flatten(),
            );
        }
        let party = if one_in(rng, 4) { camp_size } else { 1 };
        army.chunks(party).for_each(|units| _ = watch.order(units, Order::move_to(point)));
        watch.run(pick(rng, &[0, 1, 40]));
    }
    assert!(!watch.sim.units().is_empty(), "the world has no room for armies");
    // All of them may have to pass one gap in single file, two in a second.
    watch.run_to_rest(MOST_TICKS.max(10 * watch.sim.units().len() as u64));
}

#[test]
fn every_order_ends_when_three_thousand_rally() {
    rally(&mut Rng::with_seed(0), 500);
}

/// Most seeds have some hundred units, and one in twenty up to 3,000.
#[test]
fn every_order_ends_in_rallies_of_any_size() {
    for_seeds(16, |rng| {
        let camp_size = if one_in(rng, 20) { rng.u32(100..=500) } else { rng.u32(5..=50) };
        rally(rng, camp_size);
    });
}
