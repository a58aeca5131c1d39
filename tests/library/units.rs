//! Units that change and keep their ids, and the columns that show them.

use warpath::*;

use crate::orders::{field, gap_to, run, soldier};

fn marcher() -> (Sim, UnitId) {
    let (mut sim, class) = field(soldier(), |level| level.set_solid([0, 20, 40, 1], true).unwrap());
    let unit = sim.spawn(class, 0, [5.5, 15.5]).unwrap();
    sim.order(&[unit], Order::move_to([35.5, 15.5])).unwrap();
    run(&mut sim, 10);
    (sim, unit)
}

fn arrives(sim: &mut Sim) -> bool {
    run(sim, 400).iter().map(Event::kind).eq([EventKind::Arrived])
}

#[test]
fn a_unit_that_holds_reports_no_velocity() {
    let (mut sim, unit) = marcher();
    let class = sim.units().classes()[0];
    let crowd: Vec<_> = (0..12).map(|_| sim.spawn(class, 0, [20.5, 5.5]).unwrap()).chain([unit]).collect();
    sim.hold(&crowd).unwrap();
    run(&mut sim, 21);
    assert!(sim.units().velocities().iter().all(|&velocity| velocity == [0.0; 2]));
}

#[test]
fn a_rooted_unit_stands_for_any_time_and_keeps_its_order() {
    let (mut sim, unit) = marcher();
    sim.set_speed_factor(unit, 0.0).unwrap();
    let before = sim.position(unit);
    assert!(run(&mut sim, 2500).is_empty() && sim.position(unit) == before);
    sim.set_speed_factor(unit, 2.0).unwrap();
    run(&mut sim, 20);
    assert!((sim.velocity(unit).unwrap()[0] - 8.0).abs() < 0.01 && arrives(&mut sim));
}

#[test]
fn a_unit_keeps_its_order_through_a_new_class_a_new_team_and_a_knock_back_into_a_wall() {
    let (mut sim, unit) = marcher();
    let giant = sim.add_class(Class::new(1.5, 3.0)).unwrap();
    sim.knock_back(unit, [0.0, 10.0], 0.5).unwrap();
    run(&mut sim, 10);
    assert!((sim.position(unit).unwrap()[1] - 19.6).abs() < 0.02);
    sim.set_class(unit, giant).unwrap();
    sim.set_team(unit, 7).unwrap();
    assert!(sim.position(unit).unwrap()[1] <= 18.52 && arrives(&mut sim));
    assert_eq!((sim.units().classes(), sim.units().teams()), (&[giant][..], &[7][..]));
}

#[test]
fn a_stowed_unit_keeps_its_id_and_data_and_begins_its_order_when_it_is_back() {
    let (mut sim, unit) = marcher();
    sim.set_user_data(unit, u64::MAX - 1).unwrap();
    assert!(sim.unstow(&[unit], [1.0, 1.0]).is_err());
    sim.stow(&[unit]).unwrap();
    assert!(run(&mut sim, 5).iter().map(Event::kind).eq([EventKind::Cancelled]));
    sim.order(&[unit], Order::move_to([5.5, 25.5])).unwrap();
    let mut sim = Sim::restore(&sim.save(), Config::default()).unwrap();
    assert!(run(&mut sim, 50).is_empty() && sim.state(unit) == Ok(UnitState::Stowed));
    sim.unstow(&[unit], [30.5, 25.5]).unwrap();
    assert!(arrives(&mut sim) && gap_to(&sim, unit, [5.5, 25.5]) < 0.1 && sim.user_data(unit) == Ok(u64::MAX - 1));
}

#[test]
fn a_unit_that_passes_friends_walks_straight_through_one_without_moving_it() {
    let (mut sim, unit) = marcher();
    let friend = sim.spawn(sim.units().classes()[0], 0, [20.5, 15.5]).unwrap();
    sim.set_passes_friends(unit, true).unwrap();
    assert!(arrives(&mut sim) && gap_to(&sim, friend, [20.5, 15.5]) == 0.0);
}

#[test]
fn a_unit_that_is_teleported_under_its_goal_still_climbs_to_it() {
    let mut deck = None;
    let (mut sim, class) = field(soldier(), |level| {
        level.set_height([6, 14, 4, 3], 3.0).unwrap();
        level.add_ramp([1, 14, 5, 3], Axis::X).unwrap();
        deck = Some(level.add_bridge([10, 14, 15, 3], 3.0).unwrap());
    });
    let unit = sim.spawn(class, 0, Point::at_height([11.5, 15.5], 3.0)).unwrap();
    sim.order(&[unit], Order::move_to(Point::at_height([22.5, 15.5], 3.0))).unwrap();
    run(&mut sim, 5);
    sim.teleport(unit, Point::at_height([20.5, 15.5], 0.0)).unwrap();
    assert!(arrives(&mut sim));
    assert_eq!(sim.deck(unit), Ok(deck));
}

#[test]
fn the_columns_cast_to_bytes_without_a_copy() {
    let (sim, unit) = marcher();
    let units = sim.units();
    assert_eq!(bytemuck::cast_slice::<_, u32>(units.ids())[0] as usize, unit.index());
    assert_eq!(bytemuck::cast_slice::<_, u8>(units.states()), [3]);
    assert_eq!(
        bytemuck::cast_slice::<_, u8>(units.classes()).len() + bytemuck::cast_slice::<_, u8>(units.positions()).len(),
        16
    );
    let halfway = units.interpolated_of(unit, 0.5).unwrap()[0];
    assert!((units.positions()[0][0] - halfway - 0.1).abs() < 0.01);
}

#[test]
fn a_pile_on_one_point_unfolds_and_comes_to_rest() {
    let (mut sim, class) = field(soldier(), |_| {});
    (0..400).for_each(|_| _ = sim.spawn(class, 0, [20.5, 15.5]).unwrap());
    run(&mut sim, 200);
    let (places, mut near) = (sim.units().positions(), Vec::new());
    let is_alone = |&at: &[f32; 2]| sim.units_in_circle(at, 0.3, TeamFilter::Any, &mut near).is_ok() && near.len() == 1;
    assert!(sim.stats().moving == 0 && places.iter().all(is_alone));
}
