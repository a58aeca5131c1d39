//! Ticks, and what comes of them.

use crate::events::UnitEvent;
use crate::growable::{Growable, growable};
use crate::pointers::{Mut, Out, Ref};
use crate::status::Status;
use crate::world::{World, change, read};

growable! {
    /// The simulation's clock, and what its last tick did.
    pub struct Stats as "stats" {
        /// The ticks in a second of game time.
        pub tick_hz: f32 = 0.0,
        /// The number of ticks so far.
        pub ticks: u64 = 0,
        /// The planning work of the last tick, in the units of the plan budget.
        pub work: u64 = 0,
        /// The paths that it solved.
        pub searches: u64 = 0,
        /// The units whose position it changed.
        pub moving: u32 = 0,
        /// The units that still wait for a path.
        pub waiting: u32 = 0,
    }
}

/// Advances a simulation by one tick, and gives the events since the last, which last until the next. Either of
/// `events` and `count` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_tick(sim: Mut<World>, events: Out<*const UnitEvent>, count: Out<usize>) -> Status {
    change(sim, |world| {
        let mut list = std::mem::take(&mut world.events);
        list.clear();
        list.extend(world.sim_mut()?.tick().iter().map(UnitEvent::from));
        world.events = list;
        events.offer(world.events.as_ptr());
        count.offer(world.events.len());
        Ok(())
    })
}

/// Gives the clock and the last tick's counts. `size` is `sizeof *stats`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stats(sim: Ref<World>, stats: Out<Stats>, size: usize) -> Status {
    read(sim, |sim| {
        let sim = sim.sim()?;
        let last = sim.stats();
        let all = Stats {
            size: 0,
            tick_hz: sim.tick_hz(),
            ticks: sim.ticks(),
            work: last.work,
            searches: last.searches as u64,
            moving: last.moving as u32,
            waiting: last.waiting as u32,
        };
        // SAFETY: the size is this struct's.
        unsafe { all.write(stats, size) }
    })
}
