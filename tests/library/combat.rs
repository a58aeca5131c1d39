//! Armed units, allies, and orders that breach or persist.

use warpath::*;

use crate::common::one_thread;
use crate::orders::{field, gap_to, run, soldier};

const GOAL: [f32; 2] = [36.5, 15.5];

fn sword() -> Arms {
    Arms::new(6.0, 0.4)
}

fn spawn(sim: &mut Sim, class: ClassId, team: u32, at: [f32; 2]) -> UnitId {
    sim.spawn(class, team, at).unwrap()
}

fn armed(sim: &mut Sim, class: ClassId, at: [f32; 2], arms: Arms) -> UnitId {
    let unit = spawn(sim, class, 0, at);
    sim.arm(&[unit], arms).unwrap();
    unit
}

fn striking(sim: &Sim, unit: UnitId) -> Option<UnitId> {
    sim.target(unit).unwrap().filter(|_| sim.state(unit) == Ok(UnitState::InRange))
}

fn endings(events: &[Event]) -> Vec<(EventKind, Option<OrderId>)> {
    events.iter().map(|event| (event.kind(), event.order())).collect()
}

/// Runs a simulation beside a restored copy of it.
fn run_with_a_copy(sim: &mut Sim, ticks: u32) -> Vec<Event> {
    let mut copy = Sim::restore(&sim.save(), Config::default().with_threads(2)).unwrap();
    let events = run(sim, ticks);
    assert_eq!((run(&mut copy, ticks), copy.checksum()), (events.clone(), sim.checksum()));
    events
}

/// A wall across the field at x = 20, in pieces of 2 cells.
fn wall(sim: &mut Sim, seconds: f32) -> Vec<ObstacleId> {
    let piece = |number: u8| Obstacle::new(Shape::rectangle([20.5, f32::from(2 * number + 1)], [1.0, 2.0], 0.0));
    (0..15).map(|number| sim.place_obstacle(piece(number).with_breach(seconds)).unwrap()).collect()
}

#[test]
fn an_attack_move_in_formation_fights_and_ends_in_its_places_with_one_event_each() {
    let (mut sim, class) = field(soldier(), |_| {});
    let squad = sim.spawn_near(class, 0, [4.5, 15.5], 6).unwrap();
    let picket = spawn(&mut sim, class, 1, [18.5, 20.5]);
    sim.arm(&squad, sword()).unwrap();
    let (march, line) = (Order::move_to(GOAL).facing(0.0).fight(true), Formation::line(1));
    let places = sim.formation_places(&squad, march, &line).unwrap();
    let order = sim.order_in_formation(&squad, march, &line).unwrap();
    assert_eq!(run(&mut sim, 160), []);
    assert!(squad.iter().filter(|&&unit| striking(&sim, unit) == Some(picket)).count() >= 3);
    for &unit in &squad {
        let shown = sim.order_of(unit).unwrap().unwrap();
        assert_eq!((shown.id, shown.aim, shown.queued, shown.fight), (order, Some(Aim::Point(GOAL.into())), 0, true));
    }
    assert_eq!(run_with_a_copy(&mut sim, 10), []);
    sim.remove(&[picket]).unwrap();
    assert_eq!(endings(&run_with_a_copy(&mut sim, 300)), [(EventKind::Arrived, Some(order)); 6]);
    assert!(places.iter().all(|&[x, y, _]| squad.iter().any(|&unit| gap_to(&sim, unit, [x, y]) < 0.3)));
    assert!(sim.units().targets().iter().all(|&target| target == UnitId::NOBODY));
}

#[test]
fn whatever_ends_an_order_during_a_fight_gives_the_events_of_the_orders_alone() {
    let endings_by: [fn(&mut Sim, UnitId) -> Result<()>; 5] = [
        |sim, unit| sim.stop(&[unit]),
        |sim, unit| sim.stow(&[unit]),
        |sim, unit| sim.remove(&[unit]),
        |sim, unit| sim.order(&[unit], Order::move_to([2.5, 2.5])).map(drop),
        |sim, unit| sim.order(&[unit], Order::move_to([2.5, 2.5]).fight(true)).map(drop),
    ];
    for (end, has_orders) in endings_by.into_iter().flat_map(|end| [(end, true), (end, false)]) {
        let (mut sim, class) = field(soldier(), |_| {});
        let (unit, enemy) = (armed(&mut sim, class, [14.5, 15.5], sword()), spawn(&mut sim, class, 1, [18.5, 17.5]));
        let mut give = || sim.order(&[unit], Order::move_to(GOAL).fight(true).queued(true)).unwrap();
        let expected: Vec<_> = (0..2 * usize::from(has_orders)).map(|_| (EventKind::Cancelled, Some(give()))).collect();
        run(&mut sim, 60);
        assert_eq!(striking(&sim, unit), Some(enemy));
        end(&mut sim, unit).unwrap();
        assert_eq!(endings(&run(&mut sim, 1)), expected);
    }
}

#[test]
fn a_new_attack_move_does_not_break_off_a_fight() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (unit, enemy) = (armed(&mut sim, class, [14.5, 15.5], sword()), spawn(&mut sim, class, 1, [18.5, 17.5]));
    run(&mut sim, 60);
    for _ in 0..5 {
        sim.order(&[unit], Order::move_to(GOAL).fight(true)).unwrap();
        assert_eq!(striking(&sim, unit), Some(enemy));
        run(&mut sim, 3);
    }
    sim.remove(&[enemy]).unwrap();
    run(&mut sim, 160);
    assert!(gap_to(&sim, unit, GOAL) < 0.1);
}

#[test]
fn a_guard_returns_to_its_post_and_a_marcher_is_not_led_astray() {
    for is_marching in [false, true] {
        let (mut sim, class) = field(soldier(), |_| {});
        let slow = sim.add_class(Class::new(0.4, 2.0)).unwrap();
        let (unit, bait) =
            (armed(&mut sim, class, [4.5, 3.5], Arms::new(4.0, 0.4)), spawn(&mut sim, slow, 1, [6.5, 4.5]));
        sim.order(&[bait], Order::move_to([6.5, 28.5])).unwrap();
        if is_marching {
            sim.order(&[unit], Order::move_to([36.5, 3.5]).fight(true)).unwrap();
        }
        let mut farthest = 0.0_f32;
        for _ in 0..400 {
            run(&mut sim, 1);
            farthest = farthest.max(sim.position(unit).unwrap()[1] - 3.5);
        }
        let (reach, end) = if is_marching { (7.0..9.5, [36.5, 3.5]) } else { (2.0..5.0, [4.5, 3.5]) };
        assert!(reach.contains(&farthest), "it went {farthest} cells");
        assert!(gap_to(&sim, unit, end) < 0.2 && sim.state(unit) == Ok(UnitState::Idle));
    }
}

#[test]
fn a_holder_only_turns_to_an_enemy_in_range() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (tower, enemy) =
        (armed(&mut sim, class, [10.5, 10.5], Arms::new(9.0, 3.0)), spawn(&mut sim, class, 1, [10.5, 16.5]));
    sim.hold(&[tower]).unwrap();
    run(&mut sim, 60);
    assert_eq!(sim.target(tower), Ok(None));
    sim.teleport(enemy, [7.5, 10.5]).unwrap();
    assert_eq!(run_with_a_copy(&mut sim, 40), []);
    assert_eq!((sim.target(tower), sim.state(tower)), (Ok(Some(enemy)), Ok(UnitState::Holding)));
    assert!(sim.heading(tower).unwrap()[0] < -0.99 && gap_to(&sim, tower, [10.5, 10.5]) == 0.0);
    sim.teleport(enemy, [2.5, 10.5]).unwrap();
    run(&mut sim, 1);
    assert_eq!(sim.target(tower), Ok(None));
}

#[test]
fn a_unit_lets_go_of_what_it_may_not_engage() {
    type Change = fn(&mut Sim, UnitId, UnitId) -> Result<()>;
    let reasons: [Change; 7] = [
        |sim, _, enemy| sim.set_unseen(enemy, 0, true),
        |sim, _, enemy| sim.set_team(enemy, 0),
        |sim, _, enemy| sim.stow(&[enemy]),
        |sim, _, enemy| sim.add_class(soldier().with_flying(true)).and_then(|flyer| sim.set_class(enemy, flyer)),
        |sim, _, _| sim.set_allied(1, 0, true),
        |sim, unit, _| sim.set_holds_fire(unit, true),
        |sim, unit, _| sim.disarm(&[unit]),
    ];
    for (number, reason) in reasons.into_iter().enumerate() {
        let (mut sim, class) = field(soldier(), |_| {});
        let (unit, enemy) = (armed(&mut sim, class, [14.5, 15.5], sword()), spawn(&mut sim, class, 1, [18.5, 17.5]));
        run(&mut sim, 60);
        assert_eq!(striking(&sim, unit), Some(enemy));
        reason(&mut sim, unit, enemy).unwrap();
        assert_eq!(run_with_a_copy(&mut sim, 60), []);
        assert!(sim.target(unit) == Ok(None) && gap_to(&sim, unit, [14.5, 15.5]) < 0.2, "reason {number}");
    }
}

#[test]
fn an_enemy_behind_a_wall_is_engaged_only_if_the_way_round_is_short() {
    for (length, is_engaged) in [(4, true), (24, false)] {
        let (mut sim, class) =
            field(soldier(), |level| level.set_solid([20, 15 - length / 2, 1, length], true).unwrap());
        let (unit, enemy) = (armed(&mut sim, class, [18.5, 15.0], sword()), spawn(&mut sim, class, 1, [22.5, 15.0]));
        run(&mut sim, 100);
        assert_eq!(striking(&sim, unit), is_engaged.then_some(enemy));
        assert_eq!(gap_to(&sim, unit, [18.5, 15.0]) > 0.0, is_engaged);
    }
}

#[test]
fn archers_shoot_flyers_and_step_round_a_rock_unless_it_is_low() {
    for is_low in [false, true] {
        let (mut sim, class) = field(soldier(), |level| level.set_solid([20, 13, 1, 4], true).unwrap());
        sim.set_low([20, 13, 1, 4], is_low).unwrap();
        let bow = Arms::new(9.0, 7.0).with_clear_shot(true);
        let (archer, enemy) = (armed(&mut sim, class, [17.5, 15.0], bow), spawn(&mut sim, class, 1, [23.5, 15.0]));
        let flak = armed(&mut sim, class, [25.5, 18.0], bow.with_hits_ground(false).with_hits_air(true));
        let flying = sim.add_class(soldier().with_flying(true)).unwrap();
        let flyer = spawn(&mut sim, flying, 1, [33.5, 20.0]);
        run(&mut sim, 100);
        assert_eq!([archer, flak].map(|unit| striking(&sim, unit)), [Some(enemy), Some(flyer)]);
        assert_eq!(gap_to(&sim, archer, [17.5, 15.0]) == 0.0, is_low);
        let [from, to] = [archer, enemy].map(|unit| sim.position(unit).map(|[x, y, _]| [x, y, 1.0]).unwrap());
        assert_eq!(sim.planner().is_shot_clear(Shot::new(from, to)), Ok(true));
    }
}

#[test]
fn attackers_spread_over_the_enemies_that_have_room_and_heed_their_rank() {
    let (mut sim, class) = field(soldier(), |_| {});
    let squad = sim.spawn_near(class, 0, [14.5, 15.5], 16).unwrap();
    let line = [0.0, 1.0, 2.0, 3.0].map(|step| spawn(&mut sim, class, 1, [19.5 + step, 15.5 + 3.5 * step]));
    sim.arm(&squad, Arms::new(18.0, 0.4)).unwrap();
    run(&mut sim, 200);
    assert!(squad.iter().filter(|&&unit| striking(&sim, unit).is_some()).count() >= 15);

    let officers = sim.add_class(Class::new(0.4, 3.0)).unwrap();
    let officer = spawn(&mut sim, officers, 1, [24.5, 10.5]);
    sim.set_class_priority(officers, 2).unwrap();
    sim.set_priority(line[0], -1).unwrap();
    run(&mut sim, 200);
    let on = |enemy| squad.iter().filter(|&&unit| striking(&sim, unit) == Some(enemy)).count();
    assert!(on(officer) >= 5 && on(line[0]) <= 1, "{} and {}", on(officer), on(line[0]));
}

#[test]
fn besiegers_turn_to_a_piece_that_has_become_weaker_and_go_on_when_it_falls() {
    let (mut sim, class) = field(soldier(), |_| {});
    let pieces = wall(&mut sim, 60.0);
    let squad = sim.spawn_near(class, 0, [6.5, 10.5], 8).unwrap();
    let order = sim.order(&squad, Order::move_to([34.5, 10.5]).breach(true)).unwrap();
    let at_work = |sim: &Sim, piece| {
        let works =
            |&&unit: &&UnitId| sim.breach_target(unit) == Ok(Some(piece)) && sim.state(unit) == Ok(UnitState::InRange);
        squad.iter().filter(works).count()
    };
    assert_eq!(run(&mut sim, 400), []);
    assert!(pieces[3..8].iter().map(|&piece| at_work(&sim, piece)).sum::<usize>() >= 2);
    sim.set_breach(pieces[12], Some(5.0)).unwrap();
    assert_eq!(run_with_a_copy(&mut sim, 200), []);
    assert!(at_work(&sim, pieces[12]) >= 2);
    sim.remove_obstacle(pieces[12]).unwrap();
    assert_eq!(endings(&run_with_a_copy(&mut sim, 400)), [(EventKind::Arrived, Some(order)); 8]);
}

#[test]
fn a_group_or_a_formation_keeps_one_pace_on_the_way_to_a_breach() {
    for formation in [None, Some(Formation::line(1))] {
        let (mut sim, class) = field(soldier(), |_| {});
        wall(&mut sim, 60.0);
        let pair = [12.5, 18.5].map(|y| spawn(&mut sim, class, 0, [2.5, y]));
        sim.set_speed_factor(pair[0], 0.4).unwrap();
        let order = Order::move_to(GOAL).breach(true);
        match &formation {
            Some(formation) => sim.order_in_formation(&pair, order, formation).unwrap(),
            None => sim.order(&pair, order.keep_together(true)).unwrap(),
        };
        run_with_a_copy(&mut sim, 100);
        let [slow, fast] = pair.map(|unit| sim.position(unit).unwrap()[0]);
        assert!(slow > 7.0 && (fast - slow).abs() < 1.5, "{formation:?}: {slow} and {fast}");
    }
}

#[test]
fn a_follower_at_a_wall_does_not_strike_its_enemy_beyond_it() {
    let (mut sim, class) = field(soldier(), |_| {});
    wall(&mut sim, 60.0);
    let (hunter, prey) = (armed(&mut sim, class, [16.5, 15.5], sword()), spawn(&mut sim, class, 1, GOAL));
    sim.order(&[hunter], Order::follow(prey).within(0.4).breach(true)).unwrap();
    run(&mut sim, 100);
    assert!(sim.state(hunter) == Ok(UnitState::InRange) && sim.breach_target(hunter).unwrap().is_some());
    assert_eq!(striking(&sim, hunter), None);
}

#[test]
fn an_order_that_may_breach_goes_round_if_that_is_quicker_and_ends_where_nothing_can_be_broken() {
    let (mut sim, class) = field(soldier(), |_| {});
    let pieces = wall(&mut sim, 60.0);
    sim.remove_obstacle(pieces[0]).unwrap();
    let unit = spawn(&mut sim, class, 0, [6.5, 15.5]);
    let order = sim.order(&[unit], Order::move_to(GOAL).breach(true)).unwrap();
    assert_eq!(endings(&run(&mut sim, 300)), [(EventKind::Arrived, Some(order))]);
    sim.set_solid([25, 0, 1, 30], true).unwrap();
    sim.order(&[unit], Order::move_to([6.5, 15.5]).breach(true)).unwrap();
    let events = run(&mut sim, 150);
    assert_eq!(events.iter().map(Event::reason).collect::<Vec<_>>(), [Some(Reason::NoWay)]);
}

#[test]
fn an_order_that_persists_outlasts_a_wall_and_a_plug() {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([20, 0, 1, 30], true).unwrap());
    let squad = sim.spawn_near(class, 0, [6.5, 15.5], 5).unwrap();
    let order = sim.order(&squad, Order::move_to(GOAL).persist(true)).unwrap();
    assert_eq!(run(&mut sim, 400), []);
    for &unit in &squad {
        assert_eq!(sim.waits_for(unit).unwrap().map(|wait| wait.reason), Some(WaitReason::NoWay));
        assert!(sim.state(unit) == Ok(UnitState::Blocked) && sim.position(unit).unwrap()[0] > 16.0);
    }
    let searches = sim.searches();
    assert_eq!((run(&mut sim, 100), sim.searches()), (Vec::new(), searches));

    sim.set_solid([20, 10, 1, 1], false).unwrap();
    let sentry = spawn(&mut sim, class, 1, [20.5, 10.5]);
    assert_eq!(run_with_a_copy(&mut sim, 600), []);
    sim.remove(&[sentry]).unwrap();
    assert_eq!(endings(&run_with_a_copy(&mut sim, 250)), [(EventKind::Arrived, Some(order)); 5]);
}

#[test]
fn an_order_that_persists_outlasts_a_drop_from_a_deck() {
    let mut level = Map::builder(40, 30).unwrap();
    let class = level.add_class(soldier()).unwrap();
    level.set_height([15, 0, 10, 30], -3.0).unwrap();
    let bridge = level.add_bridge([15, 14, 10, 3], 0.0).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
    let unit = spawn(&mut sim, class, 0, [16.5, 15.5]);
    let order = sim.order(&[unit], Order::move_to(GOAL).persist(true)).unwrap();
    run(&mut sim, 10);
    sim.destroy_bridge(bridge).unwrap();
    assert_eq!(endings(&run(&mut sim, 300)), [(EventKind::LostGround, None)]);
    sim.add_ramp([17, 2, 8, 3], Axis::X).unwrap();
    assert_eq!(endings(&run(&mut sim, 400)), [(EventKind::Arrived, Some(order))]);
}

#[test]
fn an_order_that_persists_goes_on_when_a_repaired_deck_lifts_its_units() {
    let mut level = Map::builder(96, 64).unwrap();
    let class = level.add_class(soldier()).unwrap();
    level.set_terrain([46, 0, 10, 64], Terrain::WATER).unwrap();
    let bridge = level.add_bridge([43, 26, 16, 12], 0.3).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
    sim.destroy_bridge(bridge).unwrap();
    let squad = sim.spawn_near(class, 0, [16.0, 32.0], 40).unwrap();
    let order = sim.order(&squad, Order::move_to([80.0, 32.0]).persist(true)).unwrap();
    assert_eq!(run(&mut sim, 500), []);
    sim.repair_bridge(bridge).unwrap();
    assert_eq!(endings(&run(&mut sim, 600)), [(EventKind::Arrived, Some(order)); 40]);
}

#[test]
fn a_horde_round_a_full_ring_hardly_searches_and_fills_the_gaps_that_open() {
    let (mut sim, class) = field(soldier(), |_| {});
    let target = spawn(&mut sim, class, 1, [28.5, 15.5]);
    sim.hold(&[target]).unwrap();
    let mut horde = sim.spawn_near(class, 0, [10.5, 15.5], 150).unwrap();
    sim.order(&horde, Order::follow(target).within(0.5)).unwrap();
    run(&mut sim, 400);
    let searches = sim.searches();
    run_with_a_copy(&mut sim, 100);
    assert!(sim.searches() - searches < 10, "{}", sim.searches() - searches);
    for _ in 0..5 {
        let ring: Vec<_> = horde.extract_if(.., |unit| sim.state(*unit) == Ok(UnitState::InRange)).collect();
        assert!(ring.len() >= 5, "{} are in range", ring.len());
        sim.remove(&ring).unwrap();
        run_with_a_copy(&mut sim, 200);
    }
}

#[test]
fn a_hidden_wall_is_revealed_at_three_cells_or_in_sight() {
    for (sight, noticed_at) in [(None, 3.0), (Some(8.0), 8.0)] {
        let (mut sim, class) = field(soldier(), |_| {});
        let hidden = Obstacle::new(Shape::rectangle([20.5, 15.0], [1.0, 20.0], 0.0)).with_hidden_from(&[0, 1]);
        let (wall, unit) = (sim.place_obstacle(hidden).unwrap(), spawn(&mut sim, class, 0, [4.5, 15.5]));
        sight.into_iter().for_each(|sight| sim.arm(&[unit], Arms::new(sight, 1.0)).unwrap());
        let order = sim.order(&[unit], Order::move_to(GOAL)).unwrap();
        while sim.map().obstacle_properties(wall).unwrap().hidden_from() == [0, 1] && sim.ticks() < 200 {
            assert_eq!(sim.position(unit).unwrap()[1], 15.5);
            run(&mut sim, 1);
        }
        let gap = 19.6 - sim.position(unit).unwrap()[0];
        assert!((noticed_at - 1.1..=noticed_at).contains(&gap), "noticed at {gap}");
        assert_eq!(sim.map().obstacle_properties(wall).unwrap().hidden_from(), [1]);
        assert_eq!(endings(&run(&mut sim, 250)), [(EventKind::Arrived, Some(order))]);
    }
}

#[test]
fn an_ally_in_a_gap_makes_way_for_as_long_as_the_alliance_lasts() {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([20, 0, 1, 30], true).unwrap());
    sim.set_solid([20, 15, 1, 1], false).unwrap();
    let (unit, other) = (spawn(&mut sim, class, 0, [14.5, 15.5]), spawn(&mut sim, class, 7, [20.5, 15.5]));
    run(&mut sim, 60);
    for (allied, to, ending) in [(true, GOAL, EventKind::Arrived), (false, [4.5, 15.5], EventKind::Nearest)] {
        sim.set_allied(7, 0, allied).unwrap();
        assert_eq!((sim.are_friends(0, 7), sim.alliances().len()), (allied, usize::from(allied)));
        let order = sim.order(&[unit], Order::move_to(to)).unwrap();
        assert_eq!(endings(&run_with_a_copy(&mut sim, 400)), [(ending, Some(order))]);
        sim.teleport(other, [20.5, 15.5]).unwrap();
    }
}

#[test]
fn a_recruit_appears_on_the_side_from_which_it_can_walk_to_the_rally_point() {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([20, 3, 1, 27], true).unwrap());
    // The barracks stands against the wall, and then in it, and the rally point is beyond it or in a closed yard.
    let barracks = sim.place_obstacle(Shape::rectangle([18.0, 15.0], [4.0, 4.0], 0.0)).unwrap();
    let tower = sim.place_obstacle(Shape::rectangle([20.5, 1.5], [3.0, 3.0], 0.0)).unwrap();
    for (building, towards, is_west) in
        [(barracks, [30.0, 15.0], true), (tower, [30.0, 25.0], false), (tower, [19.5, 25.0], true)]
    {
        for recruit in sim.spawn_beside(class, 0, building, towards, 3).unwrap() {
            assert_eq!(sim.position(recruit).unwrap()[0] < 20.0, is_west);
            assert!(gap_to(&sim, recruit, sim.map().obstacle(building).unwrap().centre()) < 5.0);
        }
    }
    let south = sim.spawn_beside(class, 0, barracks, [17.0, 28.0], 1).unwrap();
    assert!((17.0..18.5).contains(&sim.position(south[0]).unwrap()[1]));
}

#[test]
fn queued_orders_and_their_targets_read_back() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (unit, points) = (spawn(&mut sim, class, 0, [4.5, 4.5]), [[9.0, 9.0], [20.0, 9.0]].map(Target::from));
    let first = sim.order(&[unit], Order::move_to(GOAL).persist(true).facing(90.0)).unwrap();
    let second = sim.order_with_targets(&[unit], Order::patrol().fight(true).queued(true), &points).unwrap();
    let read = |order: &UnitOrder| (order.id, order.queued, order.persist, order.fight, order.facing);
    let orders: Vec<_> = sim.orders_of(unit).unwrap().iter().map(read).collect();
    assert_eq!(orders, [(first, 1, true, false, Some(90.0)), (second, 0, false, true, None)]);
    assert_eq!([first, second].map(|order| sim.order_targets(unit, order).unwrap()), [&[], &points[..]]);
    assert!(sim.order_targets(unit, OrderId::from_bits(9)).is_err());
}

#[test]
fn senseless_arms_and_options_are_refused() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (unit, other) = (spawn(&mut sim, class, 0, [4.5, 4.5]), spawn(&mut sim, class, 1, [9.5, 4.5]));
    let before = sim.checksum();
    for arms in [Arms::new(f32::NAN, 1.0), Arms::new(5.0, -1.0), Arms::new(1e9, 1.0), sword().with_hits_ground(false)] {
        assert!(sim.arm(&[unit], arms).is_err());
    }
    let flight = Order::flee([0.0, 0.0], 5.0);
    for order in [
        Order::follow(other).fight(true),
        flight.fight(true),
        flight.breach(true),
        flight.clear_shot(true),
        Order::move_to(GOAL).clear_shot(true),
    ] {
        assert!(sim.order(&[unit], order).is_err());
    }
    assert_eq!(sim.checksum(), before);
}
