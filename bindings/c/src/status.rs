//! Turns errors and panics into a code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use warpath::ErrorKind;

/// How a call ended. One that fails changes nothing, and `warpath_last_error` says why.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(u32)]
pub enum Status {
    /// It succeeded.
    #[default]
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// The call is for another kind of world, such as a tick of a level.
    WrongWorld = 2,
    /// The library met a bug of its own. If the call was changing a world, that can only be freed.
    Panic = 3,
    /// A number is NaN, infinite or out of range, or a list has the wrong length.
    InvalidValue = 4,
    /// The call would pass one of the library's limits.
    LimitExceeded = 5,
    /// An id is stale, or belongs to another map.
    UnknownId = 6,
    /// A rectangle reaches past the edge of the map.
    OffMap = 7,
    /// There is no clear place for a unit.
    NoRoom = 8,
    /// A list of units is empty, or names a unit twice.
    BadUnitList = 9,
    /// The operating system refused to start the worker threads.
    Threads = 10,
    /// The bytes do not begin as a snapshot does.
    NotASnapshot = 11,
    /// The snapshot ends early.
    SnapshotCut = 12,
    /// The snapshot's checksum or contents are wrong.
    SnapshotDamaged = 13,
    /// The snapshot was written by a newer release.
    SnapshotTooNew = 14,
    /// The bytes of some commands are cut, damaged or of a newer release.
    BadCommand = 15,
}

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Status::InvalidValue, message)
    }
}

impl From<warpath::Error> for Failure {
    fn from(error: warpath::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::LimitExceeded => Status::LimitExceeded,
            ErrorKind::UnknownId => Status::UnknownId,
            ErrorKind::OffMap => Status::OffMap,
            ErrorKind::NoRoom => Status::NoRoom,
            ErrorKind::BadUnitList => Status::BadUnitList,
            ErrorKind::Threads => Status::Threads,
            ErrorKind::NotASnapshot => Status::NotASnapshot,
            ErrorKind::SnapshotCut => Status::SnapshotCut,
            ErrorKind::SnapshotDamaged => Status::SnapshotDamaged,
            ErrorKind::SnapshotTooNew => Status::SnapshotTooNew,
            ErrorKind::BadCommand => Status::BadCommand,
            _ => Status::InvalidValue,
        };
        Self::new(status, error.to_string())
    }
}

/// The entry of `options` that a number from C names. A Rust enum must not be given one that it lacks.
pub fn choose<T: Copy>(what: &str, number: u32, options: &[T]) -> Outcome<T> {
    options.get(number as usize).copied().ok_or_else(|| Failure::invalid(format!("there is no {what} {number}")))
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call.
pub fn guard(call: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(Status::Panic, format!("warpath met a bug: {}", text.unwrap_or("a panic"))))
    });
    let Err(Failure { status, message }) = outcome else { return Status::Ok };
    // A call from a destructor, as the thread ends, has nowhere to leave its message.
    _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until another fails.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
