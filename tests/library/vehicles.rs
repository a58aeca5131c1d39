//! Classes with limits, and formations.

use glam::Vec2;
use warpath::*;

use crate::orders::{field, gap_to, run, soldier};

#[test]
fn wheels_reach_any_point_round_them_without_sliding_or_turning_tighter_than_they_can() {
    let car =
        Class::new(0.5, 5.0).with_acceleration(6.0).with_turn_rate(180.0).with_turn_radius(2.0).with_reverse_speed(2.0);
    for (degrees, distance) in (0..12).flat_map(|hour| [1.0, 3.0, 9.0].map(|distance| (hour as f32 * 30.0, distance))) {
        let (mut sim, class) = field(car.clone(), |_| {});
        let goal = Vec2::new(20.0, 15.0) + Vec2::from_angle(degrees.to_radians()) * distance;
        let unit = sim.spawn(class, 0, [20.0, 15.0]).unwrap();
        sim.order(&[unit], Order::move_to(goal.to_array())).unwrap();
        let mut events = Vec::new();
        for _ in 0..300 {
            let (heading, speed) =
                (Vec2::from(sim.heading(unit).unwrap()), Vec2::from(sim.velocity(unit).unwrap()).length());
            events.extend(run(&mut sim, 1));
            let (now, step) = (Vec2::from(sim.heading(unit).unwrap()), Vec2::from(sim.velocity(unit).unwrap()) / 20.0);
            assert!(
                heading.angle_to(now).abs() * 2.0 <= step.length() * 1.02 + 2e-3,
                "{degrees}, {distance}: too tight"
            );
            assert!(step.perp_dot(now).abs() <= step.length() * 0.1 + 1e-4, "{degrees}, {distance}: it slid");
            assert!((step.length() * 20.0 - speed).abs() <= 0.31, "{degrees}, {distance}: too sudden");
        }
        assert!(events.iter().map(Event::kind).eq([EventKind::Arrived]), "{degrees}, {distance}: {events:?}");
        assert!(gap_to(&sim, unit, goal.into()) < 0.4, "{degrees}, {distance}");
    }
}

#[test]
fn infantry_go_round_a_tank_and_only_move_it_where_there_is_no_other_way() {
    for is_in_a_gate in [false, true] {
        let (mut sim, class) = field(soldier(), |level| {
            [[20, 0, 1, 14], [20, 16, 1, 14]].into_iter().for_each(|wall| level.set_solid(wall, is_in_a_gate).unwrap());
        });
        let tank = sim.add_class(Class::new(0.95, 3.0).with_mass(5.0).with_turn_rate(120.0)).unwrap();
        let (tank, army) =
            (sim.spawn(tank, 0, [20.5, 15.0]).unwrap(), sim.spawn_near(class, 0, [10.5, 15.0], 12).unwrap());
        sim.order(&army, Order::move_to([32.5, 15.0])).unwrap();
        assert!(run(&mut sim, 600).iter().map(Event::kind).eq([EventKind::Arrived; 12]), "{is_in_a_gate}");
        assert_eq!(gap_to(&sim, tank, [20.5, 15.0]) > 0.0, is_in_a_gate);
    }
}

#[test]
fn a_formation_ends_on_the_places_that_were_shown_with_the_chosen_class_in_front() {
    let (mut sim, archer) = field(soldier(), |_| {});
    let pike = sim.add_class(Class::new(0.45, 3.0)).unwrap();
    let mut army = sim.spawn_near(archer, 0, [8.5, 15.5], 5).unwrap();
    army.extend(sim.spawn_near(pike, 0, [4.5, 15.5], 5).unwrap());
    let (order, formation) =
        (Order::move_to([30.0, 15.0]).facing(0.0), Formation::line(2).spacing(1.5).in_front(&[pike]));
    let shown = sim.formation_places(&army, order, &formation).unwrap();
    assert!(shown[..5].iter().all(|place| place[0] == 29.25) && shown[5..].iter().all(|place| place[0] == 30.75));
    sim.order_in_formation(&army, order, &formation).unwrap();
    assert!(run(&mut sim, 400).iter().map(Event::kind).eq([EventKind::Arrived; 10]));
    for (units, places) in army.chunks(5).zip(shown.chunks(5)) {
        assert!(places.iter().all(|place| units.iter().any(|&unit| gap_to(&sim, unit, [place[0], place[1]]) < 0.2)));
    }
    assert!(sim.units().headings().iter().all(|heading| heading[0] > 0.99));
}

#[test]
fn a_line_closes_up_when_members_die_on_the_march() {
    let (mut sim, class) = field(soldier(), |_| {});
    let army: Vec<_> = (0..9).map(|file| sim.spawn(class, 0, [3.5, 11.0 + file as f32]).unwrap()).collect();
    sim.order_in_formation(&army, Order::move_to([37.5, 15.0]), &Formation::line(1)).unwrap();
    run(&mut sim, 20);
    sim.remove(&army[3..6]).unwrap();
    run(&mut sim, 80);
    let span = |axis: usize| {
        let values = sim.units().positions().iter().map(|at| at[axis]);
        values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
    };
    assert!(span(0) < 0.5 && (span(1) - 5.0).abs() < 0.3, "{} by {}", span(0), span(1));
}
