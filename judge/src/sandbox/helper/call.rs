//! System calls that say which of them failed, since a host may lack or forbid any one.

use std::io;

/// Holds no allocation, so a child can make one before its exec.
#[derive(Debug, thiserror::Error)]
#[error("{call} failed: {cause}")]
pub struct CallError {
    pub call: &'static str,
    pub cause: io::Error,
}

impl From<CallError> for io::Error {
    fn from(error: CallError) -> io::Error {
        io::Error::other(error)
    }
}

pub trait Named<T> {
    fn named(self, call: &'static str) -> Result<T, CallError>;
}

impl<T, E: Into<io::Error>> Named<T> for Result<T, E> {
    fn named(self, call: &'static str) -> Result<T, CallError> {
        self.map_err(|cause| CallError { call, cause: cause.into() })
    }
}

/// Turns a C-style return value into a result.
pub fn check<T: PartialOrd + From<i8>>(value: T) -> io::Result<T> {
    if value < T::from(0) { Err(io::Error::last_os_error()) } else { Ok(value) }
}
