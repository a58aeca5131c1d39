//! Saving and restoring a simulation.

mod files;
mod fixture;
pub mod forgery;

use warpath::{Class, Config, Map, Order, Sim};

use crate::battle::Battle;
use crate::common::one_thread;
use crate::support::seeds::for_seeds;

/// All that a game can read of its units.
fn visible(sim: &Sim) -> impl PartialEq + use<> {
    let units = sim.units();
    let unit = |(row, &id): (usize, &_)| {
        let motion = (units.positions()[row], units.heights()[row], units.headings()[row], units.velocities()[row]);
        (
            id,
            units.classes()[row],
            units.teams()[row],
            units.states()[row],
            motion,
            sim.goal(id),
            sim.path(id),
            sim.deck(id),
            (sim.order_of(id), sim.waits_for(id)),
        )
    };
    let units: Vec<_> = units.ids().iter().enumerate().map(unit).collect();
    (sim.ticks(), sim.searches(), sim.tick_hz(), sim.events().to_vec(), units)
}

#[test]
fn a_battle_that_is_saved_and_restored_at_every_tick_matches_the_unbroken_one() {
    for_seeds(2, |rng| {
        let battle = Battle::new(rng, 48, 5);
        let mut unbroken = battle.start(one_thread().with_tick_hz(16.0));
        let mut resumed = unbroken.clone();
        for tick in 0..150 {
            battle.command(&mut unbroken);
            battle.command(&mut resumed);
            resumed = Sim::restore(&resumed.save(), Config::default().with_threads(1 + tick % 2)).unwrap();
            assert!(resumed.save() == unbroken.save(), "the snapshots differ before tick {tick}");
            assert!(visible(&resumed) == visible(&unbroken), "the units differ before tick {tick}");
            assert_eq!(resumed.tick(), unbroken.tick(), "tick {tick}");
            assert_eq!(resumed.checksum(), unbroken.checksum(), "tick {tick}");
        }
    });
}

#[test]
fn the_battle_carries_plans_over_between_ticks() {
    let battle = Battle::new(&mut fastrand::Rng::with_seed(0), 48, 5);
    let mut sim = battle.start(one_thread());
    battle.step(&mut sim);
    assert!(sim.stats().waiting > 0);
}

#[test]
fn a_save_with_speed_factors_near_zero_opens() {
    for factor in [f32::from_bits(1), f32::MIN_POSITIVE, 1e-30, 1e-20, 1e-10] {
        let mut level = Map::builder(32, 16).unwrap();
        let car = Class::new(0.6, 4.0).with_turn_radius(2.0).with_acceleration(3.0);
        let classes = [Class::new(0.4, 3.0), car].map(|class| level.add_class(class).unwrap());
        let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
        let units = classes.map(|class| sim.spawn_near(class, 0, [6.0, 8.0], 4).unwrap()).concat();
        sim.order(&units, Order::move_to([26.0, 8.0]).keep_together(true)).unwrap();
        for tick in 0..100 {
            if tick == 10 {
                units.iter().step_by(2).for_each(|&unit| sim.set_speed_factor(unit, factor).unwrap());
            }
            sim.tick();
            let restored = Sim::restore(&sim.save(), one_thread()).map(|restored| restored.checksum());
            assert_eq!(restored, Ok(sim.checksum()), "a factor of {factor:e} at tick {tick}");
        }
    }
}

#[test]
fn a_restored_order_to_a_negative_zero_goes_the_same_way() {
    let mut level = Map::builder(30, 8).unwrap();
    let flyer = level.add_class(Class::new(0.17, 1.0).with_flying(true)).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
    let flight = sim.spawn_near(flyer, 0, [4.0, 1.0], 4).unwrap();
    sim.order(&flight, Order::move_to([-0.0, 7.5])).unwrap();
    let mut restored = Sim::restore(&sim.save(), one_thread()).unwrap();
    (0..3).for_each(|_| assert_eq!(restored.tick(), sim.tick()));
    assert_eq!(restored.checksum(), sim.checksum());
}
