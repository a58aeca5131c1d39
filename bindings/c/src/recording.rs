//! Recordings, and where two games part.

use warpath::Recording;

use crate::config::{Config, settings};
use crate::kind::Kind;
use crate::pointers::{List, Mut, Out, Ref, handle};
use crate::snapshot::Snapshot;
use crate::status::{Failure, Status, guard};
use crate::world::{World, ask, change};

/// Where two games part.
#[derive(Default)]
#[repr(C)]
pub struct Difference {
    /// The first tick at which a unit stands elsewhere or is missing, or else the first with any difference.
    pub tick: u64,
    /// The number of units that differ then.
    pub unit_count: u32,
    /// The lowest index among them.
    pub first_unit: u32,
    /// Whether they differ at all.
    pub exists: bool,
}

/// Has a simulation record all that is done to it from now on, with its checksum every so many ticks. With 0 it keeps
/// only a last one.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_start_recording(sim: Mut<World>, checksum_interval: u32) -> Status {
    change(sim, |sim| sim.sim_mut().map(|sim| sim.start_recording(checksum_interval)))
}

/// Gives the recording so far, which goes on. Written to a file, it plays in the `warpath` command.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_recording(sim: Ref<World>, recording: Out<*mut Snapshot>) -> Status {
    ask(sim, "recording", recording, |sim| {
        let bytes = sim.sim()?.recording().ok_or_else(|| Failure::invalid("the simulation is not recording"))?;
        Ok(handle(Snapshot { bytes }))
    })
}

/// Stops recording, and drops what has been recorded.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stop_recording(sim: Mut<World>) -> Status {
    change(sim, |sim| sim.sim_mut().map(|sim| _ = sim.stop_recording()))
}

/// Makes the simulation that a recording has after so many of its ticks, or at its end if it has no more. Of `config`,
/// which may be null, only the threads count.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_replay(
    recording: List<u8>,
    count: usize,
    ticks: u64,
    config: Ref<Config>,
    sim: Out<*mut World>,
) -> Status {
    guard(|| {
        // SAFETY: the count is this list's.
        let recording = Recording::read(unsafe { recording.get("recording", count) }?)?;
        sim.fill("sim", || {
            let mut player = recording.play(settings(&config)?)?;
            if ticks < recording.ticks() {
                (0..ticks).for_each(|_| _ = player.tick());
            } else {
                player.finish();
            }
            Ok(World::handle(Kind::Sim(player.sim().clone().into())))
        })
    })
}

/// Plays two recordings, or compares two snapshots. The report is a few lines of UTF-8 that name the units and fields,
/// with no zero at their end, and is empty if nothing differs. `report` and `config` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_diff(
    first: List<u8>,
    first_count: usize,
    second: List<u8>,
    second_count: usize,
    config: Ref<Config>,
    difference: Out<Difference>,
    report: Out<*mut Snapshot>,
) -> Status {
    guard(|| {
        // SAFETY: each count is its list's.
        let (first, second) = unsafe { (first.get("first", first_count)?, second.get("second", second_count)?) };
        difference.fill("difference", || {
            let found = warpath::diff(first, second, settings(&config)?)?;
            if !report.raw().is_null() {
                report.offer(handle(Snapshot {
                    bytes: found.as_ref().map(ToString::to_string).unwrap_or_default().into(),
                }));
            }
            Ok(found.map_or(Difference::default(), |found| Difference {
                tick: found.tick(),
                unit_count: found.units().len() as u32,
                first_unit: found.units().first().map_or(0, |unit| unit.index() as u32),
                exists: true,
            }))
        })
    })
}
