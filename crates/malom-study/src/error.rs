//! The crate's one error type.

use std::fmt;

/// Bad text, or a bad file of the database.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text cannot be read, or breaks the rules.
    #[non_exhaustive]
    Input {
        /// Where, counting from 1.
        line: Option<u64>,
        /// What is wrong.
        reason: String,
        /// The caller's setting that would settle it, such as `variant`.
        setting: Option<&'static str>,
    },
    /// A file of the database is damaged, or cannot be read.
    Database(malom_db::Error),
    /// The caller no longer wants the answer.
    Cancelled,
}

impl Error {
    /// What is wrong, without the line.
    pub fn reason(&self) -> &str {
        match self {
            Error::Input { reason, .. } => reason,
            Error::Database(error) => error.reason(),
            Error::Cancelled => "the call was cancelled",
        }
    }

    pub(crate) fn input(reason: impl ToString) -> Error {
        Error::Input { line: None, reason: reason.to_string(), setting: None }
    }

    pub(crate) fn at(line: u64, reason: impl ToString) -> Error {
        Error::Input { line: Some(line), reason: reason.to_string(), setting: None }
    }
}

impl From<malom_db::Error> for Error {
    fn from(error: malom_db::Error) -> Error {
        match error.kind() {
            malom_db::ErrorKind::InvalidInput => Error::input(error),
            _ => Error::Database(error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input { line: Some(line), reason, .. } => write!(f, "line {line}: {reason}"),
            Error::Input { reason, .. } => f.write_str(reason),
            Error::Database(error) => error.fmt(f),
            Error::Cancelled => f.write_str(self.reason()),
        }
    }
}

impl std::error::Error for Error {}
