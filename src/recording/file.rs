//! A recording, read and checked.

use std::sync::Arc;

use super::player::Player;
use crate::error::{Error, ErrorKind, Result};
use crate::hash::Mixer;
use crate::plan::Config;
use crate::sim::Sim;
use crate::sim::commands::{Entry, Input};
use crate::{LOCKSTEP_VERSION, VERSION};

const MAGIC: &[u8; 8] = b"WARPREC\x1A";
/// It rises only if a released form must change. New entries take new tags instead.
const FORMAT: u32 = 1;

/// A snapshot, and all that was done to its simulation from then on. A bare snapshot counts as a recording of no ticks.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The release that made it. A bare snapshot does not tell.
    version: Option<String>,
    snapshot: Vec<u8>,
    /// They stay bytes until they are played, which is many times smaller.
    entries: Arc<[u8]>,
    ticks: u64,
}

impl Recording {
    /// Reads a recording or a snapshot, of this release or any earlier one.
    ///
    /// # Errors
    /// If the bytes are a cut, damaged or newer recording. [`Error::kind`] says which, as for a snapshot. The snapshot
    /// itself is checked when it is [played](Self::play).
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Ok(Self { version: None, snapshot: bytes.to_vec(), entries: Arc::default(), ticks: 0 });
        };
        let mut input = Input { rest: open(rest)? };
        let (number, version): (u32, String) = input.read().map_err(damaged)?;
        let mut read_rest = || {
            let length = input.length()?;
            let (snapshot, entries, mut ticks) = (input.bytes(length)?.to_vec(), input.rest.into(), 0);
            while !input.rest.is_empty() {
                ticks += u64::from(matches!(input.read()?, Entry::Tick));
            }
            Ok(Self { version: Some(version.clone()), snapshot, entries, ticks })
        };
        read_rest().map_err(|error: Error| match number > LOCKSTEP_VERSION {
            true => Error::new(
                ErrorKind::SnapshotTooNew,
                format!("the recording is of the newer warpath {version}: {error}"),
            ),
            false => damaged(format_args!("{error}, before byte {}", bytes.len() - input.rest.len())),
        })
    }

    /// The [`VERSION`] that made it, unless it is a bare snapshot.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// Whether another version made it. It then plays by today's rules, and may take another course than the match did.
    pub fn is_of_another_version(&self) -> bool {
        self.version().is_some_and(|version| version != VERSION)
    }

    /// The number of ticks that it covers.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Stands at the tick at which the recording began.
    ///
    /// # Errors
    /// As [`Sim::restore`].
    pub fn play(&self, config: Config) -> Result<Player> {
        let sim = Sim::restore(&self.snapshot, config).map_err(|error| match error.kind() {
            ErrorKind::NotASnapshot => Error::new(error.kind(), "this is neither a warpath recording nor a snapshot"),
            _ => error,
        })?;
        Ok(Player::new(sim, Arc::clone(&self.entries), self.ticks, !self.is_of_another_version()))
    }
}

/// A body under its header.
pub(super) fn seal(body: &[u8]) -> Vec<u8> {
    let [length, checksum] = [body.len() as u64, Mixer::of_bytes(body)].map(u64::to_le_bytes);
    [&MAGIC[..], &FORMAT.to_le_bytes(), &length, &checksum, body].concat()
}

/// The body, if the header vouches for it.
fn open(after_magic: &[u8]) -> Result<&[u8]> {
    let cut = |_| Error::new(ErrorKind::SnapshotCut, "the recording is cut short");
    let mut input = Input { rest: after_magic };
    let format = u32::from_le_bytes(input.array().map_err(cut)?);
    if format > FORMAT {
        let message = format!("the recording has format version {format}, which is newer than this release's {FORMAT}");
        return Err(Error::new(ErrorKind::SnapshotTooNew, message));
    }
    let [length, checksum] = [input.array().map_err(cut)?, input.array().map_err(cut)?].map(u64::from_le_bytes);
    let body = input.bytes(length.try_into().unwrap_or(usize::MAX)).map_err(cut)?;
    match format > 0 && input.rest.is_empty() && Mixer::of_bytes(body) == checksum {
        true => Ok(body),
        false => Err(damaged("its checksum is wrong")),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::SnapshotDamaged, format!("the recording is damaged: {cause}"))
}
