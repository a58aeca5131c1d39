//! Saving and restoring a simulation.

mod files;
mod fixture;
pub mod forgery;

use warpath::{Config, Sim};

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
        )
    };
    (sim.ticks(), sim.searches(), sim.tick_hz(), units.ids().iter().enumerate().map(unit).collect::<Vec<_>>())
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
