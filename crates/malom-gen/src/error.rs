//! The generator's error.

use std::{fmt, io, path::Path};

/// Why sectors cannot be generated. It prints as `subject: cause`.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(subject: impl fmt::Display, cause: impl fmt::Display) -> Error {
        Error(format!("{subject}: {cause}"))
    }

    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
        move |error| Error::new(path.display(), error)
    }
}

impl From<malom_db::Error> for Error {
    fn from(error: malom_db::Error) -> Error {
        Error(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
