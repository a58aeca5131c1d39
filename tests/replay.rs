//! The recorder, as a game uses it. `tests/viewer` looks at its pages in a browser.

use warpath::replay::{Options, Recorder};
use warpath::{Class, Config, Map, Order, Result, Sim};

/// A squad that is on its way across a square map.
fn march(side: u32) -> Result<Sim> {
    let mut level = Map::builder(side, side)?;
    let soldier = level.add_class(Class::new(0.4, 4.0))?;
    let mut sim = Sim::new(level.build()?, Config::default().with_threads(1))?;
    let squad = sim.spawn_near(soldier, 0, [5.0, 5.0], 20)?;
    sim.order(&squad, Order::move_to([25.0, 25.0]))?;
    Ok(sim)
}

fn play(sim: &mut Sim, recorder: &mut Recorder, ticks: u32) {
    for _ in 0..ticks {
        sim.tick();
        recorder.record(sim);
    }
}

#[test]
fn asking_for_the_page_or_recording_a_tick_twice_changes_nothing() -> Result<()> {
    let (mut plain, mut watched) = (march(32)?, march(32)?);
    let [mut once, mut often] = [&plain, &watched].map(|sim| Recorder::new(sim, Options::default()));
    play(&mut plain, &mut once, 300);
    for _ in 0..10 {
        let before = often.page();
        play(&mut watched, &mut often, 30);
        often.record(&watched);
        assert!(often.page() != before);
    }
    assert!(once.page() == often.page());
    Ok(())
}

#[test]
fn an_earlier_tick_or_another_level_begins_anew() -> Result<()> {
    for (side, ticks) in [(32, 10), (40, 80)] {
        let (mut first, mut second) = (march(32)?, march(side)?);
        let mut recorder = Recorder::new(&first, Options::default());
        play(&mut first, &mut recorder, 50);
        (0..ticks).for_each(|_| _ = second.tick());
        recorder.record(&second);
        assert!(recorder.page() == Recorder::new(&second, Options::default()).page());
    }
    Ok(())
}

#[test]
fn a_game_that_never_ends_stays_within_its_budget() -> Result<()> {
    const BUDGET: usize = 100_000;
    let mut sim = march(32)?;
    let mut recorder = Recorder::new(&sim, Options::default().with_budget(BUDGET));
    let (empty, squad) = (recorder.page().len(), sim.units().ids().to_vec());
    for lap in 0..80 {
        sim.order(&squad, Order::move_to([[5.0, 25.0][lap % 2], 16.0]))?;
        play(&mut sim, &mut recorder, 120);
    }
    let size = recorder.page().len() - empty;
    assert!((BUDGET / 10..BUDGET * 4 / 3).contains(&size), "{size} bytes");
    Ok(())
}
