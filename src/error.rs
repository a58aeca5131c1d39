//! The error that every fallible call returns.

use std::fmt;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`], for programs to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number is NaN, infinite or out of range, or a slice has the wrong length.
    InvalidValue,
    /// The call would pass one of the [`limits`](crate::limits).
    LimitExceeded,
    /// An id is stale, or belongs to another map.
    UnknownId,
    /// A rectangle reaches past the edge of the map.
    OffMap,
    /// There is no clear place for a unit.
    NoRoom,
    /// A list of units is empty, or names a unit twice.
    BadUnitList,
    /// The operating system refused to start the worker threads.
    Threads,
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// The snapshot or recording ends early.
    SnapshotCut,
    /// The checksum or contents of a snapshot or recording are wrong.
    SnapshotDamaged,
    /// The snapshot or recording was written by a newer release.
    SnapshotTooNew,
    /// The bytes of some commands are cut, damaged or of a newer release.
    BadCommand,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidValue, message)
    }

    pub(crate) fn unknown(what: &str) -> Self {
        Self::new(ErrorKind::UnknownId, format!("the {what} id is stale or belongs to another map"))
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a value outside `low..=high`, NaN included.
pub(crate) fn check_range(what: &str, value: f32, low: f32, high: f32) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(Error::invalid(format!("{what} must be between {low} and {high}, not {value}")))
}

/// Refuses a count above `limit`.
pub(crate) fn check_count(what: &str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(ErrorKind::LimitExceeded, format!("{count} {what} is past the limit of {limit}")))
}
