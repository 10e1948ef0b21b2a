//! The generator's error.

use std::{fmt, io, path::Path};

/// Why sectors or tables cannot be made. It prints as `subject: cause`.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    text: String,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked for cannot be made, or the folder holds a file of a newer release.
    Unsupported,
    /// A file or folder cannot be read or written.
    Io,
    /// A file is not what its name promises, or it changed while in use.
    Damaged,
    /// There is too little memory or disk.
    NoRoom,
    /// Another run is writing to the folder.
    Busy,
    /// The caller asked it to stop.
    Cancelled,
}

impl Error {
    pub(crate) fn new(
        kind: ErrorKind,
        subject: impl fmt::Display,
        cause: impl fmt::Display,
    ) -> Error {
        Error { kind, text: format!("{subject}: {cause}") }
    }

    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
        move |error| {
            let kind = match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => ErrorKind::NoRoom,
                _ => ErrorKind::Io,
            };
            Error::new(kind, path.display(), error)
        }
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<malom_db::Error> for Error {
    fn from(error: malom_db::Error) -> Error {
        let kind = match error.kind() {
            malom_db::ErrorKind::Io => ErrorKind::Io,
            malom_db::ErrorKind::Damaged => ErrorKind::Damaged,
            malom_db::ErrorKind::OutOfMemory => ErrorKind::NoRoom,
            _ => ErrorKind::Unsupported,
        };
        Error { kind, text: error.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
