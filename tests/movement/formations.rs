//! Formations by walls and gaps, and with members that cannot keep up.

use warpath::{Class, EventKind, Formation, Order, UnitId};

use crate::stage::{Play, SOLDIER, in_every_form};
use crate::trail::Trail;
use crate::vehicles::Vehicle;

const EAST: [f32; 2] = [1.0, 0.0];

impl Play {
    /// Orders a formation that ends facing the layout's east.
    fn march(&mut self, units: &[UnitId], to: [f32; 2], formation: &Formation) {
        let order = Order::move_to(self.form.point(to)).facing(self.degrees(EAST));
        self.watch.give(units, |sim| sim.order_in_formation(units, order, formation));
    }

    /// How far east a point is, give or take a constant.
    fn easting(&self, at: [f32; 2]) -> f32 {
        glam::Vec2::from_angle(self.degrees(EAST).to_radians()).dot(at.into())
    }

    /// The most cells that a unit went west of where it had been.
    fn setback(&self, trail: &Trail) -> f32 {
        let eastings = trail.points.iter().map(|&at| self.easting(at));
        eastings.fold((f32::MIN, 0.0_f32), |(best, worst), now| (best.max(now), worst.max(best - now))).1
    }
}

#[test]
fn a_wing_takes_no_slot_behind_a_long_wall() {
    in_every_form([70, 40], |mut stage| {
        let soldier = stage.class(SOLDIER);
        stage.solid([4, 24, 66, 1], true);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [20, 10, 8, 8], 24);
        play.march(&army, [58.0, 20.0], &Formation::line(1));
        play.trails(&army, 22);
        assert_eq!(play.count_in(&army, [48, 0, 20, 24]), army.len());
    });
}

#[test]
fn a_line_makes_for_a_gap_and_forms_again() {
    for vehicle in [Vehicle::Tank, Vehicle::Car, Vehicle::Boat] {
        in_every_form([80, 44], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([38, 0, 4, 44], true);
            stage.solid([38, 26, 4, 5], false);
            let mut play = stage.open();
            let line = play.scatter(class, 0, [4, 12, 8, 18], 10);
            play.face(&line, EAST);
            play.march(&line, [68.0, 22.0], &Formation::line(1));
            let trails = play.trails(&line, 60);
            play.expect_at_most(&trails, 3.0, |trail| play.setback(trail));
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
            assert_eq!(play.count_in(&line, [66, 9, 4, 26]), line.len());
        });
    }
}

#[test]
fn a_box_flows_round_idle_friends() {
    in_every_form([60, 30], |mut stage| {
        let (soldier, ram) =
            (stage.class(SOLDIER), stage.level.add_class(Class::new(0.7, 2.0).with_mass(3.0)).unwrap());
        let mut play = stage.open();
        play.scatter(ram, 0, [26, 11, 8, 8], 8);
        let army = play.scatter(soldier, 0, [4, 11, 8, 8], 36);
        play.face(&army, EAST);
        play.march(&army, [50.0, 15.0], &Formation::square());
        let trails = play.trails(&army, 25);
        play.expect_at_most(&trails, 1080.0, |trail| trail.turning);
        assert_eq!(play.count_in(&army, [46, 11, 8, 8]), army.len());
    });
}

#[test]
fn a_walled_in_member_holds_nobody_back() {
    in_every_form([70, 30], |mut stage| {
        let (soldier, tank) = (stage.class(SOLDIER), stage.vehicle(Vehicle::Tank));
        stage.solid([2, 20, 8, 8], true);
        stage.solid([3, 21, 6, 6], false);
        let mut play = stage.open();
        let (army, prisoner) = (play.scatter(soldier, 0, [6, 8, 8, 8], 20), play.spawn(tank, 0, [6.0, 24.0]));
        play.march(&[&army[..], &[prisoner]].concat(), [60.0, 12.0], &Formation::square());
        play.expect_arrival(&[(&army, [56, 8, 8, 8])], 18);
        play.watch.expect_all(&[prisoner], EventKind::Nearest);
    });
}

#[test]
fn nobody_walks_back_for_those_who_are_behind() {
    for leap in [6.0, 15.0, 40.0] {
        in_every_form([90, 24], |mut stage| {
            let soldier = stage.class(SOLDIER);
            let mut play = stage.open();
            let army = play.scatter(soldier, 0, [4, 8, 8, 8], 24);
            play.march(&army, [80.0, 12.0], &Formation::square());
            play.watch.run(60);
            let east = glam::Vec2::from_angle(play.degrees(EAST).to_radians());
            for &unit in &army[..12] {
                play.watch.teleport(unit, (glam::Vec2::from(play.watch.position(unit)) + east * leap).into());
            }
            let trails = play.trails(&army, 22);
            play.expect_at_most(&trails, 1.5, |trail| play.setback(trail));
            assert_eq!(play.count_in(&army, [76, 8, 8, 8]), army.len());
        });
    }
}

#[test]
fn a_rooted_member_does_not_slow_the_rest() {
    in_every_form([90, 24], |mut stage| {
        let soldier = stage.class(SOLDIER);
        let mut play = stage.open();
        let army = play.scatter(soldier, 0, [4, 8, 8, 8], 16);
        play.march(&army, [80.0, 12.0], &Formation::square());
        play.watch.run(60);
        play.watch.set_speed_factor(army[0], 0.0);
        play.watch.run(20 * 20);
        play.watch.expect_all(&army[1..], EventKind::Arrived);
        play.watch.set_speed_factor(army[0], 1.0);
        play.expect_arrival(&[(&army, [76, 8, 8, 8])], 25);
    });
}

#[test]
fn infantry_keeps_its_own_spacing_beside_tanks() {
    in_every_form([70, 40], |mut stage| {
        let (soldier, tank) = (stage.class(SOLDIER), stage.vehicle(Vehicle::Tank));
        let mut play = stage.open();
        let (tanks, foot) = (play.scatter(tank, 0, [14, 14, 4, 12], 4), play.scatter(soldier, 0, [3, 14, 10, 12], 48));
        let army = [&tanks[..], &foot].concat();
        play.march(&army, [56.0, 20.0], &Formation::square());
        play.trails(&army, 30);
        assert_eq!(play.count_in(&army, [50, 14, 12, 12]), army.len());
    });
}
