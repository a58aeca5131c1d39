//! Checksums and snapshots.

use warpath::Sim;

use crate::config::{Config, settings};
use crate::kind::Kind;
use crate::pointers::{List, Mut, Out, Ref, handle};
use crate::status::{Status, guard};
use crate::world::{World, ask};

/// Bytes that the library has made: a saved simulation, a recording, or a report.
pub struct Snapshot {
    pub(crate) bytes: Vec<u8>,
}

/// Gives a hash of the whole state, for lockstep peers to compare. It is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_checksum(sim: Ref<World>, checksum: Out<u64>) -> Status {
    ask(sim, "checksum", checksum, |sim| Ok(sim.sim()?.checksum()))
}

/// Makes a snapshot of a whole simulation, its map included.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_save(sim: Ref<World>, snapshot: Out<*mut Snapshot>) -> Status {
    ask(sim, "snapshot", snapshot, |sim| Ok(handle(Snapshot { bytes: sim.sim()?.save() })))
}

/// Gives a snapshot's bytes, which last until it is freed.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_snapshot_bytes(snapshot: Ref<Snapshot>, bytes: Out<*const u8>, count: Out<usize>) -> Status {
    guard(|| {
        let saved = &snapshot.get("snapshot")?.bytes;
        count.fill("count", || bytes.fill("bytes", || Ok(saved.as_ptr())).map(|()| saved.len()))
    })
}

/// Frees a snapshot. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_snapshot_free(snapshot: Mut<Snapshot>) {
    // SAFETY: every snapshot comes from `handle`, and the caller gives this one up.
    drop(unsafe { snapshot.take() });
}

/// Makes the simulation that a snapshot's bytes hold, in which all ids stay valid. Of `config`, which may be null,
/// only the threads count.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_restore(bytes: List<u8>, count: usize, config: Ref<Config>, sim: Out<*mut World>) -> Status {
    guard(|| {
        // SAFETY: the count is this list's.
        let bytes = unsafe { bytes.get("bytes", count) }?;
        sim.fill("sim", || Ok(World::handle(Kind::Sim(Sim::restore(bytes, settings(&config)?)?.into()))))
    })
}
