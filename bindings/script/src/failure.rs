//! Why a call was refused.

use warpath::ErrorKind;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// What a script catches as a `WarpathError`.
#[derive(Debug)]
pub struct Failure {
    pub kind: ErrorKind,
    pub message: String,
}

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::InvalidValue, message: message.into() }
    }
}

impl From<warpath::Error> for Failure {
    fn from(error: warpath::Error) -> Self {
        Self { kind: error.kind(), message: error.to_string() }
    }
}
