//! Tracks, wheels and boats in alleys, gates, streets and car parks.

use glam::Vec2;
use warpath::{Class, ClassId, Order, Terrain};

use crate::stage::{Stage, in_every_form};
use crate::support::change::Change;
use crate::watch::distance;

const EAST: [f32; 2] = [1.0, 0.0];
const WEST: [f32; 2] = [-1.0, 0.0];

#[derive(Clone, Copy, Debug)]
pub enum Vehicle {
    Tank,
    Car,
    Boat,
}

pub const ALL: [Vehicle; 3] = [Vehicle::Tank, Vehicle::Car, Vehicle::Boat];
const STEERED: [Vehicle; 2] = [Vehicle::Car, Vehicle::Boat];

impl Stage {
    /// For a boat, the layout is flooded.
    pub fn vehicle(&mut self, vehicle: Vehicle) -> ClassId {
        let steered = |class: Class, radius, reverse| class.with_turn_radius(radius).with_reverse_speed(reverse);
        let class = match vehicle {
            Vehicle::Tank => Class::new(0.8, 3.5).with_acceleration(4.0).with_turn_rate(100.0),
            Vehicle::Car => steered(Class::new(0.7, 6.0).with_acceleration(5.0).with_turn_rate(140.0), 2.5, 2.5),
            Vehicle::Boat => {
                let [width, height] = self.level.map().size();
                self.level.set_terrain([0, 0, width, height], Terrain::WATER).unwrap();
                let hull = Class::new(0.9, 4.0).with_speed_on(Terrain::WATER, 1.0).with_speed_on(Terrain::GROUND, 0.0);
                steered(hull.with_acceleration(2.0).with_turn_rate(60.0), 3.5, 1.5)
            }
        };
        self.level.add_class(class).unwrap()
    }
}

#[test]
fn they_back_out_of_a_blind_alley_and_turn_where_there_is_room() {
    for vehicle in STEERED {
        in_every_form([44, 30], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([26, 0, 18, 30], true);
            stage.solid([26, 14, 14, 2], false);
            let mut play = stage.open();
            let unit = [play.spawn(class, 0, [37.0, 15.0])];
            play.face(&unit, EAST);
            play.send(&unit, [6.0, 25.0]);
            let trails = play.trails(&unit, 30);
            assert!(trails[0].backwards > 10.0);
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
            play.expect_at_most(&trails, 48.0, |trail| trail.length);
        });
    }
}

#[test]
fn wheels_pivot_where_no_manoeuvre_exists() {
    in_every_form([30, 30], |mut stage| {
        let class = stage.level.add_class(Class::new(0.9, 5.0).with_turn_rate(120.0).with_turn_radius(4.0)).unwrap();
        stage.solid([0, 0, 30, 30], true);
        [[2, 4, 20, 2], [20, 4, 2, 22]].into_iter().for_each(|rect| stage.solid(rect, false));
        let mut play = stage.open();
        let unit = [play.spawn(class, 0, [6.0, 5.0])];
        play.face(&unit, WEST);
        play.send(&unit, [21.0, 23.0]);
        let trails = play.trails(&unit, 30);
        assert!(trails[0].pivoting > 90.0);
        play.expect_at_most(&trails, 40.0, |trail| trail.length);
    });
}

#[test]
fn they_drive_through_a_town_without_pivoting() {
    for vehicle in STEERED {
        in_every_form([56, 44], |mut stage| {
            let class = stage.vehicle(vehicle);
            for (x, y) in (0..4).flat_map(|x| (0..3).map(move |y| (x, y))) {
                stage.solid([4 + 13 * x, 4 + 13 * y, 9, 9], true);
            }
            let mut play = stage.open();
            let unit = play.scatter(class, 0, [1, 1, 2, 30], 1);
            for to in [[41.0, 28.0], [15.0, 8.0], [28.0, 35.0]] {
                play.send(&unit, to);
                let trails = play.trails(&unit, 45);
                play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
                assert!(
                    distance(play.watch.position(unit[0]), play.form.point(to)) < 0.3,
                    "{}",
                    play.watch.describe(unit[0])
                );
            }
        });
    }
}

#[test]
fn they_park_on_a_near_point_with_any_facing() {
    for vehicle in ALL {
        in_every_form([40, 40], |mut stage| {
            let class = stage.vehicle(vehicle);
            let mut play = stage.open();
            let unit = play.scatter(class, 0, [16, 16, 8, 8], 1);
            for (to, facing) in
                [([20.0, 20.0], WEST), ([20.0, 21.5], WEST), ([20.0, 21.5], [0.0, 1.0]), ([6.0, 30.0], EAST)]
            {
                let (to, degrees) = (play.form.point(to), play.degrees(facing));
                play.watch.order(&unit, Order::move_to(to).facing(degrees));
                let trails = play.trails(&unit, 25);
                play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
                play.expect_at_most(&trails, 450.0, |trail| trail.turning);
                play.watch.run(40);
                assert!(distance(play.watch.position(unit[0]), to) < 0.3);
                assert!(
                    Vec2::from(play.watch.sim.heading(unit[0]).unwrap()).dot(Vec2::from_angle(degrees.to_radians()))
                        > 0.99
                );
            }
        });
    }
}

#[test]
fn they_file_through_a_gate_that_fits_one() {
    for vehicle in ALL {
        in_every_form([64, 32], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([30, 0, 2, 32], true);
            stage.solid([30, 15, 2, 2], false);
            let mut play = stage.open();
            let column = play.scatter(class, 0, [4, 6, 14, 20], 12);
            play.send(&column, [52.0, 16.0]);
            let trails = play.trails(&column, 90);
            // The others may push one into the gate sideways, where it has no room to shunt.
            assert!(trails.iter().filter(|trail| trail.pivoting > 0.0).count() <= 1, "{}", play.watch.name);
            play.expect_at_most(&trails, 100.0, |trail| trail.length);
        });
    }
}

#[test]
fn they_take_turns_in_a_street() {
    for vehicle in ALL {
        in_every_form([70, 30], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([28, 0, 14, 30], true);
            stage.solid([28, 14, 14, 3], false);
            let mut play = stage.open();
            let (west, east) = (play.scatter(class, 0, [6, 8, 12, 14], 5), play.scatter(class, 0, [52, 8, 12, 14], 5));
            play.face(&west, EAST);
            play.face(&east, WEST);
            play.send(&west, [61.0, 15.0]);
            play.send(&east, [9.0, 15.0]);
            let trails = play.trails(&[west, east].concat(), 90);
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
        });
    }
}

#[test]
fn one_of_two_that_meet_inside_a_street_reverses_out() {
    for vehicle in STEERED {
        in_every_form([60, 24], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([18, 0, 24, 24], true);
            stage.solid([18, 11, 24, 2], false);
            let mut play = stage.open();
            let pair = [play.spawn(class, 0, [23.0, 12.0]), play.spawn(class, 0, [31.0, 12.0])];
            for (unit, way, to) in [(pair[0], EAST, [54.0, 12.0]), (pair[1], WEST, [6.0, 12.0])] {
                play.face(&[unit], way);
                play.send(&[unit], to);
            }
            let trails = play.trails(&pair, 70);
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
        });
    }
}

#[test]
fn one_that_enemies_have_barred_in_a_street_reverses_out_once_another_way_opens() {
    for vehicle in STEERED {
        in_every_form([60, 40], |mut stage| {
            let class = stage.vehicle(vehicle);
            stage.solid([22, 0, 16, 40], true);
            stage.solid([22, 9, 16, 2], false);
            let mut play = stage.open();
            let (unit, _plug) = ([play.spawn(class, 0, [24.0, 10.0])], play.spawn(class, 1, [34.0, 10.0]));
            play.face(&unit, EAST);
            play.send(&unit, [52.0, 20.0]);
            play.watch.run(140);
            play.watch.edit(Change::Solid(play.form.rect([22, 28, 16, 3]), false));
            let trails = play.trails(&unit, 60);
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
            play.expect_arrival(&[(&unit, [50, 18, 4, 4])], 0);
        });
    }
}

#[test]
fn they_park_once_at_a_rally_point() {
    for vehicle in ALL {
        in_every_form([64, 40], |mut stage| {
            let class = stage.vehicle(vehicle);
            let mut play = stage.open();
            let fleet = play.scatter(class, 0, [3, 8, 14, 24], 20);
            play.face(&fleet, EAST);
            fleet.iter().for_each(|&unit| play.send(&[unit], [46.0, 20.0]));
            let trails = play.trails(&fleet, 40);
            play.expect_at_most(&trails, 0.0, |trail| trail.pivoting);
            play.expect_at_most(&trails, 360.0, |trail| trail.turning);
            assert_eq!(play.count_in(&fleet, [37, 11, 18, 18]), fleet.len());
        });
    }
}
