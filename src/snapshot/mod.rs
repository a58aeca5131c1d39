//! Snapshots and checksums, which cover the same state. `docs/snapshot-format.md` describes the format.

mod armoury;
mod codec;
mod digest;
mod level;
mod migration;
mod orders;
mod passages;
mod state;
mod stored;
mod units;
mod v1;
mod v2;

use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, ErrorKind, Result};
use crate::hash::Mixer;
use crate::plan::Config;
use crate::sim::Sim;
use crate::sim::commands::Posted;
use codec::{Reader, Sink, damaged, ensure};
use digest::Digest;

const MAGIC: &[u8; 8] = b"WARPATH\x1A";
const VERSION: u32 = 3;
/// The magic number, the version, the body's length and checksum, and the checksum of those four.
const HEADER: usize = 36;

impl Sim {
    /// A hash of the whole state, for lockstep peers to compare. It is the same on every platform
    /// and thread count, and cheap enough to take in every tick. Orders that an
    /// [`OrderSender`](crate::OrderSender) has posted count only once they apply.
    pub fn checksum(&self) -> u64 {
        let mut digest = Digest::default();
        digest.u64(self.map().checksum());
        state::write(&mut digest, self);
        digest.finish()
    }

    /// A snapshot of the whole simulation, its map and posted orders included.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&self.inbox.read())
    }

    pub(crate) fn save_with(&self, posted: &[Posted]) -> Vec<u8> {
        let mut bytes = vec![0; HEADER];
        level::write(&mut bytes, self.map());
        state::write(&mut bytes, self);
        orders::write_posted(&mut bytes, posted);

        let mut header = MAGIC.to_vec();
        header.u32(VERSION);
        header.u64((bytes.len() - HEADER) as u64);
        header.u64(Mixer::of_bytes(&bytes[HEADER..]));
        header.u64(Mixer::of_bytes(&header));
        bytes[..HEADER].copy_from_slice(&header);
        bytes
    }

    /// Writes a snapshot to a file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written. An existing file is then left as it was.
    pub fn save_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let whole = crate::whole_file::WholeFile::create(path.as_ref())?;
        whole.file().write_all(&self.save())?;
        whole.commit()
    }

    /// The simulation that a snapshot holds. It goes on exactly as the saved one would, and all ids
    /// stay valid. The tick rate and the plan budget come from the snapshot, not from `config`.
    ///
    /// # Errors
    /// If the bytes are no snapshot, or a cut, damaged or newer one, or the threads cannot be
    /// started. [`Error::kind`] says which.
    pub fn restore(bytes: &[u8], config: Config) -> Result<Self> {
        config.check_threads()?;
        let (version, body) = open(bytes)?;
        let mut input = Reader { rest: body };
        let sim = match version {
            1 => v1::level::read(&mut input).and_then(|map| v1::state::read(&mut input, map, config)),
            2 => v2::level::read(&mut input).and_then(|map| v2::state::read(&mut input, map, config)),
            _ => level::read(&mut input).and_then(|map| state::read(&mut input, map, config)),
        };
        let is_whole = ensure(input.rest.is_empty(), "bytes are left over");
        sim.and_then(|sim| is_whole.and(sim.validate()).map(|()| sim)).map_err(|error| match error.kind() {
            ErrorKind::Threads => error,
            _ => damaged(format_args!("{error}, before byte {}", bytes.len() - input.rest.len())),
        })
    }
}

/// The format version and the body, if the header vouches for them.
fn open(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let cut = |whole: u64| {
        Error::new(
            ErrorKind::SnapshotCut,
            format!("the snapshot is cut short: it has {} of {whole} bytes", bytes.len()),
        )
    };
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(Error::new(ErrorKind::NotASnapshot, "this is not a warpath snapshot"));
    }
    let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(|| cut(HEADER as u64))?;
    let mut fields = Reader { rest: &header[MAGIC.len()..] };
    let (version, length, checksum) = (fields.u32()?, fields.u64()?, fields.u64()?);
    if version > VERSION {
        let message =
            format!("the snapshot has format version {version}, which is newer than this release's {VERSION}");
        return Err(Error::new(ErrorKind::SnapshotTooNew, message));
    }
    if version == 0 || fields.u64()? != Mixer::of_bytes(&header[..HEADER - 8]) {
        return Err(damaged("its header's checksum is wrong"));
    }
    if (body.len() as u64) < length {
        return Err(cut(length.saturating_add(HEADER as u64)));
    }
    if body.len() as u64 > length || Mixer::of_bytes(body) != checksum {
        return Err(damaged("its checksum is wrong"));
    }
    Ok((version, body))
}
