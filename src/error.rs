//! The library's one error type.

use std::{fmt, io, path::Path, sync::Arc};

/// Bad input or a bad file. It prints as `subject: cause`.
///
/// A sector that the database lacks is not an error, but
/// [`Answer::NotCovered`](crate::Answer::NotCovered).
#[derive(Clone, Debug)]
pub struct Error(Arc<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    subject: String,
    cause: String,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A position, turn, name or setting is malformed or against the rules.
    InvalidInput,
    /// A file or folder is absent or cannot be read.
    Io,
    /// A file is not what its name promises, or it changed while in use.
    Damaged,
    /// A file or an engine's rules are of a kind that this library does not describe.
    Unsupported,
    /// The request needs more memory than is allowed or available.
    OutOfMemory,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, subject: impl ToString, cause: impl ToString) -> Error {
        Error(Arc::new(Details { kind, subject: subject.to_string(), cause: cause.to_string() }))
    }

    pub(crate) fn input(field: impl ToString, cause: impl ToString) -> Error {
        Error::new(ErrorKind::InvalidInput, field, cause)
    }

    pub(crate) fn damaged(file: impl ToString, cause: impl ToString) -> Error {
        Error::new(ErrorKind::Damaged, file, cause)
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Error {
        Error::new(ErrorKind::Io, path.display(), error)
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file or field at fault.
    pub fn subject(&self) -> &str {
        &self.0.subject
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.subject, self.0.cause)
    }
}

impl std::error::Error for Error {}

/// A piece of bad input as a message may show it: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 32;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
