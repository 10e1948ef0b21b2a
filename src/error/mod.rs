//! The library's one error type.

pub(crate) mod foreign;

use std::{fmt, io, path::Path, sync::Arc};

/// Bad input or a bad file. It prints as `subject: cause`, with control characters escaped.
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
    io_kind: Option<io::ErrorKind>,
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
        let (subject, cause) = (subject.to_string(), cause.to_string());
        Error(Arc::new(Details { kind, subject, cause, io_kind: None }))
    }

    pub(crate) fn input(field: impl ToString, cause: impl ToString) -> Error {
        Error::new(ErrorKind::InvalidInput, field, cause)
    }

    pub(crate) fn damaged(file: impl ToString, cause: impl ToString) -> Error {
        Error::new(ErrorKind::Damaged, file, cause)
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Error {
        let (subject, cause) = (path.display().to_string(), error.to_string());
        Error(Arc::new(Details {
            kind: ErrorKind::Io,
            subject,
            cause,
            io_kind: Some(error.kind()),
        }))
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file or field at fault.
    pub fn subject(&self) -> &str {
        &self.0.subject
    }

    /// What is wrong with the subject: the text after its colon.
    pub fn reason(&self) -> &str {
        &self.0.cause
    }

    /// What the system said, if it refused to read a file or a folder.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", Printable(&self.0.subject), Printable(&self.0.cause))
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

/// Prints a text with its control characters escaped, which a path may have.
pub(crate) struct Printable<'a>(pub(crate) &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|it| {
            if it.is_control() { write!(f, "{}", it.escape_default()) } else { write!(f, "{it}") }
        })
    }
}
