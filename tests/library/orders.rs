//! The orders beside a plain move, and how each ends.

use warpath::*;

use crate::common::one_thread;

/// Open ground of 40 by 30 cells, changed by `build`, with one class.
pub fn field(class: Class, build: impl FnOnce(&mut MapBuilder)) -> (Sim, ClassId) {
    let mut level = Map::builder(40, 30).unwrap();
    let class = level.add_class(class).unwrap();
    build(&mut level);
    (Sim::new(level.build().unwrap(), one_thread()).unwrap(), class)
}

pub fn soldier() -> Class {
    Class::new(0.4, 4.0)
}

pub fn run(sim: &mut Sim, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| (sim.tick().to_vec(), sim.validate().unwrap()).0).collect()
}

pub fn gap_to(sim: &Sim, unit: UnitId, [x, y]: [f32; 2]) -> f32 {
    let at = sim.position(unit).unwrap();
    (at[0] - x).hypot(at[1] - y)
}

fn only_event(sim: &mut Sim, ticks: u32) -> Event {
    let events = run(sim, ticks);
    assert_eq!(events.len(), 1, "{events:?}");
    events[0]
}

#[test]
fn a_follower_keeps_its_band_faces_its_target_and_hears_when_it_is_gone() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (archer, prey) = (sim.spawn(class, 0, [18.5, 15.5]).unwrap(), sim.spawn(class, 1, [20.5, 15.5]).unwrap());
    let order = sim.order(&[archer], Order::follow(prey).within(6.0).beyond(4.0)).unwrap();
    assert!(run(&mut sim, 60).is_empty());
    assert!((4.8..=6.8).contains(&gap_to(&sim, archer, [20.5, 15.5])));
    assert_eq!((sim.state(archer), sim.heading(archer).unwrap()[0] > 0.99), (Ok(UnitState::InRange), true));
    assert_eq!(sim.order_of(archer).unwrap().unwrap().aim, Some(Aim::Unit(prey)));
    sim.stow(&[prey]).unwrap();
    let event = only_event(&mut sim, 1);
    assert_eq!((event.kind(), event.order()), (EventKind::TargetLost, Some(order)));
}

#[test]
fn a_worker_goes_to_the_depot_that_is_quickest_by_foot_and_to_another_when_that_falls() {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([10, 0, 1, 28], true).unwrap());
    let depots = [[13.0, 3.0], [4.0, 20.0]].map(|at| sim.place_obstacle(Shape::circle(at, 1.0)).unwrap());
    let worker = sim.spawn(class, 0, [8.5, 3.5]).unwrap();
    sim.order_with_targets(&[worker], Order::move_to_nearest(), &depots.map(Target::from)).unwrap();
    let mut fallen = sim.clone();
    let event = only_event(&mut sim, 200);
    assert_eq!((event.kind(), event.target(), sim.searches()), (EventKind::Arrived, Some(1), 1));
    run(&mut fallen, 10);
    fallen.remove_obstacle(depots[1]).unwrap();
    assert_eq!(only_event(&mut fallen, 400).target(), Some(0));
    assert!(gap_to(&fallen, worker, [13.0, 3.0]) < 1.5);
}

#[test]
fn a_patrol_goes_round_until_it_is_stopped() {
    let (mut sim, class) = field(soldier(), |_| {});
    let (guard, points) = (sim.spawn(class, 0, [5.5, 5.5]).unwrap(), [[15.5, 5.5], [15.5, 15.5], [5.5, 5.5]]);
    sim.order_with_targets(&[guard], Order::patrol(), &points.map(Target::from)).unwrap();
    let mut visits = Vec::new();
    for _ in 0..400 {
        assert!(sim.tick().is_empty());
        visits.extend(points.iter().position(|&point| gap_to(&sim, guard, point) < 1.5));
    }
    visits.dedup();
    assert_eq!(visits[..7], [2, 0, 1, 2, 0, 1, 2]);
}

#[test]
fn a_unit_flees_far_enough_and_ends_with_its_facing() {
    let (mut sim, class) = field(soldier(), |_| {});
    let unit = sim.spawn(class, 0, [20.5, 15.5]).unwrap();
    sim.order(&[unit], Order::flee([19.5, 15.5], 9.0).facing(90.0)).unwrap();
    assert_eq!(only_event(&mut sim, 100).kind(), EventKind::Arrived);
    assert!((9.0..10.0).contains(&gap_to(&sim, unit, [19.5, 15.5])) && sim.heading(unit).unwrap()[1] > 0.999);
}

#[test]
fn nearest_says_whether_the_map_or_which_unit_is_in_the_way() {
    for is_walled in [true, false] {
        let (mut sim, class) = field(soldier(), |level| {
            level.set_solid([20, 0, 1, 30], true).unwrap();
            level.set_solid([20, 15, 1, 1], is_walled).unwrap();
        });
        let (unit, guard) = (sim.spawn(class, 0, [10.5, 15.5]).unwrap(), sim.spawn(class, 1, [20.5, 15.5]).unwrap());
        sim.order(&[unit], Order::move_to([30.5, 15.5])).unwrap();
        let event = only_event(&mut sim, 400);
        let expected = if is_walled { (Reason::NoWay, None) } else { (Reason::Barred, Some(guard)) };
        assert_eq!((event.kind(), event.reason(), event.blocker()), (EventKind::Nearest, Some(expected.0), expected.1));
    }
}

#[test]
fn an_unseen_unit_causes_no_detour_until_it_is_met() {
    let (mut sim, class) = field(soldier(), |level| {
        level.set_solid([20, 0, 1, 28], true).unwrap();
        level.set_solid([20, 5, 1, 1], false).unwrap();
    });
    let (unit, ambush) = (sim.spawn(class, 0, [10.5, 5.5]).unwrap(), sim.spawn(class, 1, [20.5, 5.5]).unwrap());
    sim.hold(&[ambush]).unwrap();
    sim.set_unseen(ambush, 0, true).unwrap();
    sim.order(&[unit], Order::move_to([30.5, 5.5])).unwrap();
    run(&mut sim, 40);
    assert!(gap_to(&sim, unit, [18.5, 5.5]) < 0.5);
    assert_eq!((only_event(&mut sim, 400).kind(), sim.is_unseen(ambush, 0)), (EventKind::Arrived, Ok(false)));
}

#[test]
fn an_order_fails_when_an_edit_leaves_no_place_at_all() {
    let (mut sim, class) = field(soldier(), |_| {});
    let unit = sim.spawn(class, 0, [10.5, 5.5]).unwrap();
    let order = sim.order(&[unit], Order::move_to([30.5, 5.5])).unwrap();
    sim.set_solid([0, 0, 40, 30], true).unwrap();
    let event = only_event(&mut sim, 1);
    assert_eq!((event.kind(), event.order(), sim.units().len()), (EventKind::Failed, Some(order), 0));
}

#[test]
fn posted_orders_that_differ_in_the_sign_of_a_zero_keep_their_turn_through_a_snapshot() {
    let (mut sim, class) = field(soldier(), |_| {});
    let unit = sim.spawn(class, 0, [10.5, 5.5]).unwrap();
    for to in [[-0.0, 3.5], [0.0, 20.5]] {
        sim.sender().send(0, 0, &[unit], Order::move_to(to)).unwrap();
    }
    let mut restored = Sim::restore(&sim.save(), one_thread()).unwrap();
    assert_eq!(run(&mut sim, 5), run(&mut restored, 5));
    assert_eq!(sim.checksum(), restored.checksum());
}

#[test]
fn a_crowd_takes_a_link_and_the_game_sees_how_far_along_each_is() {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([20, 0, 2, 30], true).unwrap());
    let link = sim.add_link(Link::new([19.5, 15.5], [22.5, 15.5], 1.0)).unwrap();
    let army = sim.spawn_near(class, 0, [10.5, 15.5], 40).unwrap();
    sim.order(&army, Order::move_to([32.5, 15.5])).unwrap();
    let (mut progress, mut events) = (Vec::new(), Vec::new());
    for _ in 0..600 {
        events.extend(run(&mut sim, 1));
        progress.extend(
            sim.crossing(army[0])
                .unwrap()
                .filter(|crossing| crossing.link == Some(link))
                .map(|crossing| crossing.progress),
        );
    }
    assert!(progress.len() >= 20 && progress.is_sorted() && progress.last() == Some(&1.0), "{progress:?}");
    assert_eq!(events.iter().filter(|event| event.kind() == EventKind::Arrived).count(), 40);
}

#[test]
fn an_order_that_makes_no_sense_is_refused_and_changes_nothing() {
    let (mut sim, class) = field(soldier(), |_| {});
    let units = sim.spawn_near(class, 0, [10.5, 15.5], 3).unwrap();
    let (before, point, pair) = (sim.checksum(), Order::move_to([5.0, 5.0]), &units[..2]);
    let refusals = [
        (sim.order(pair, Order::follow(units[0])), "itself"),
        (sim.order(pair, Order::follow(UnitId::from_bits(99))), "stale"),
        (sim.order(pair, Order::follow(units[2]).within(1.0).beyond(2.0)), "`beyond`"),
        (sim.order(pair, Order::patrol()), "list of targets"),
        (sim.order(pair, point.facing(f32::NAN)), "facing"),
        (sim.order_with_targets(pair, point, &[[1.0, 1.0].into()]), "take targets"),
        (sim.order_in_formation(pair, point.within(2.0), &Formation::wedge()), "without a range"),
        (sim.order_in_formation(pair, point, &Formation::line(0)), "rank"),
        (sim.order_in_formation(pair, point, &Formation::offsets([[0.0, 0.0]])), "1 offsets for 2 units"),
    ];
    for (result, words) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{words}: {result:?}");
    }
    assert_eq!(sim.checksum(), before);
}

#[test]
fn each_team_of_a_mixed_order_takes_the_gates_that_are_open_to_it() {
    let (mut sim, class) = field(soldier(), |level| {
        [[20, 0, 1, 14], [20, 17, 1, 13]].into_iter().for_each(|wall| level.set_solid(wall, true).unwrap());
    });
    sim.place_gate(Shape::rectangle([20.5, 15.5], [1.0, 3.0], 0.0), &[1]).unwrap();
    let units = [sim.spawn(class, 0, [10.5, 5.5]).unwrap(), sim.spawn(class, 1, [16.5, 15.5]).unwrap()];
    sim.order(&units, Order::move_to([30.5, 15.5])).unwrap();
    let mut events = run(&mut sim, 300);
    events.sort_by_key(Event::unit);
    assert!(events.iter().map(Event::kind).eq([EventKind::Nearest, EventKind::Arrived]), "{events:?}");
}
