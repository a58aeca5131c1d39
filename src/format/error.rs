//! What is wrong with a file, and where.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Why a file was refused. It displays as one line: `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Place,
    cause: String,
}

impl ReadError {
    /// The file at fault, unless it was handed over as bytes.
    pub fn file(&self) -> Option<&Path> {
        self.place.file.as_deref()
    }

    /// The line at fault, from 1, unless the fault is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}

/// A line of a file, or all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub file: Option<Arc<Path>>,
    pub line: Option<usize>,
}

impl Place {
    pub fn file(path: &Path) -> Self {
        Self { file: Some(path.into()), line: None }
    }

    pub fn error(&self, cause: impl fmt::Display) -> ReadError {
        // A cause may quote the file, whose line breaks and escapes must not reach a terminal.
        ReadError { place: self.clone(), cause: cause.to_string().replace(char::is_control, " ") }
    }

    /// Blames this place if `result` is an error.
    pub fn blame<T>(&self, result: Result<T, impl fmt::Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }
}
