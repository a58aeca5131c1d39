//! A game that keeps its last minutes, and writes them as a replay page when something goes wrong.
//!
//! `cargo run --features replay --example bug_report -- report.html`

use std::error::Error;
use std::path::PathBuf;

use warpath::replay::{Options, Recorder};
use warpath::{Class, Config, EventKind, Map, Order, Sim, Terrain};

const TICKS_BETWEEN_CARAVANS: u64 = 100;
const FLOOD_TICK: u64 = 3000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut level = Map::builder(48, 24)?;
    let trader = level.add_class(Class::new(0.4, 4.0))?;
    let mut sim = Sim::new(level.build()?, Config::default())?;

    // Small enough to attach to a message. The recorder forgets the oldest ticks to stay near it.
    let options = Options::default().with_title("Caravans").with_class_names(["trader"]).with_budget(100_000);
    let mut recorder = Recorder::new(&sim, options);

    let stranded = loop {
        if sim.ticks().is_multiple_of(TICKS_BETWEEN_CARAVANS) {
            let caravan = sim.spawn_near(trader, 0, [4.0, 12.0], 12)?;
            sim.order(&caravan, Order::move_to([42.0, 12.0]))?;
        }
        if sim.ticks() == FLOOD_TICK {
            sim.set_terrain([22, 0, 4, 24], Terrain::WATER)?;
        }
        let events = sim.tick().to_vec();
        recorder.record(&sim);

        if let Some(event) = events.iter().find(|event| event.kind() == EventKind::Nearest) {
            break event.unit();
        }
        for event in events.iter().filter(|event| event.kind() == EventKind::Arrived) {
            sim.remove(&[event.unit()])?;
        }
    };

    let path = std::env::args_os().nth(1).map_or_else(|| std::env::temp_dir().join("caravans.html"), PathBuf::from);
    std::fs::write(&path, recorder.page())?;
    println!("Unit {} gave up at tick {}. See {}", stranded.index(), sim.ticks(), path.display());
    Ok(())
}
