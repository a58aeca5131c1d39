//! The simulation's life: ticks, events and snapshots.

use warpath::{Config, Event, OrderId, Reason, UnitId};
use wasm_bindgen::prelude::*;

use crate::input::read;
use crate::level::Level;
use crate::output::{Result, array, object};
use crate::types::{JsConfig, JsEvents, JsStats};

/// Moves armies: takes orders, plans, steers, and reports how each order ends. It runs on the calling thread.
///
/// Its columns are views of the module's memory that share one order of rows. Read each afresh: any other call may
/// move or empty it, and one that changes the simulation may reorder the rows.
#[wasm_bindgen]
pub struct Sim {
    pub(crate) inner: warpath::Sim,
    /// What `interpolated` last gave a view of.
    pub(crate) places: Vec<[f32; 3]>,
}

fn settings(config: Option<JsConfig>) -> Result<Config> {
    config.map_or(Ok(Config::default()), |config| read(&config, "config"))
}

fn event_object(event: &Event) -> JsValue {
    let reason = match event.reason() {
        Some(Reason::NoWay) => Some("no_way"),
        Some(Reason::Barred) => Some("barred"),
        Some(Reason::NoRoom) => Some("no_room"),
        _ => None,
    };
    object! {
        "unit": event.unit().to_bits(),
        "kind": event.kind().name(),
        "order": event.order().map(OrderId::to_bits),
        "reason": reason,
        "blocker": event.blocker().map(UnitId::to_bits),
        "target": event.target(),
    }
}

#[wasm_bindgen]
impl Sim {
    /// A simulation with no units, on a copy of a level that has a class.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, config: Option<JsConfig>) -> Result<Sim> {
        Ok(Self { inner: warpath::Sim::new(level.inner.clone().build()?, settings(config)?)?, places: Vec::new() })
    }

    /// The simulation that a snapshot holds, in which all ids stay valid.
    pub fn restore(snapshot: &[u8]) -> Result<Sim> {
        Ok(Self { inner: warpath::Sim::restore(snapshot, Config::default())?, places: Vec::new() })
    }

    /// Advances by one tick, and gives the events since the last.
    pub fn tick(&mut self) -> JsEvents {
        array(self.inner.tick().iter().map(event_object)).into()
    }

    /// The number of ticks so far.
    #[wasm_bindgen(getter)]
    pub fn ticks(&self) -> f64 {
        self.inner.ticks() as f64
    }

    /// The ticks in a second of game time.
    #[wasm_bindgen(getter, js_name = tickHz)]
    pub fn tick_hz(&self) -> f32 {
        self.inner.tick_hz()
    }

    /// What the last tick did.
    pub fn stats(&self) -> JsStats {
        let stats = self.inner.stats();
        object! { "searches": stats.searches, "moving": stats.moving, "waiting": stats.waiting }.into()
    }

    /// A hash of the whole state, for lockstep peers to compare. It is the same on every platform.
    pub fn checksum(&self) -> u64 {
        self.inner.checksum()
    }

    /// A snapshot of the whole simulation, its map included.
    pub fn save(&self) -> Vec<u8> {
        self.inner.save()
    }
}
