//! Records a [`Sim`](crate::Sim) as one HTML page that plays it back offline, for bug reports.
//!
//! ```
//! use warpath::replay::{Options, Recorder};
//! use warpath::{Class, Config, Map, Order, Sim};
//!
//! let mut level = Map::builder(64, 64)?;
//! let soldier = level.add_class(Class::new(0.4, 4.0))?;
//! let mut sim = Sim::new(level.build()?, Config::default())?;
//! let squad = sim.spawn_near(soldier, 0, [10.0, 10.0], 20)?;
//! sim.order(&squad, Order::move_to([50.0, 40.0]))?;
//!
//! let mut recorder = Recorder::new(&sim, Options::default().with_title("Skirmish").with_class_names(["soldier"]));
//! for _ in 0..100 {
//!     sim.tick();
//!     recorder.record(&sim);
//! }
//! let page = recorder.page(); // For `std::fs::write("report.html", page)`.
//! assert!(page.starts_with("<!doctype html>"));
//! # Ok::<(), warpath::Error>(())
//! ```

// The page's sources are in `page/` and `draw/`, and `page/manifest.d.ts` describes the data that it is given.

mod blobs;
mod events;
mod ground;
mod html;
mod jams;
mod level;
mod motion;
mod navigation;
mod options;
mod pace;
mod recorder;
mod reel;
mod roster;
mod routes;
mod sample;
mod structures;

pub use options::Options;
pub use recorder::Recorder;
