//! Our errors as Python's exceptions.

use std::{fmt::Display, io};

use malom_db::{Database, ErrorKind, Sector};
use malom_study::remedy::remedy_in_brackets;
use pyo3::{exceptions::PyMemoryError, import_exception, prelude::*};

import_exception!(malom._errors, Error);
import_exception!(malom._errors, InputError);
import_exception!(malom._errors, DamagedFileError);
import_exception!(malom._errors, NotCoveredError);

pub trait Raise {
    fn raise(self) -> PyErr;
}

impl Raise for malom_db::Error {
    fn raise(self) -> PyErr {
        match self.kind() {
            ErrorKind::InvalidInput => bad_input(self),
            ErrorKind::Io => {
                io::Error::new(self.io_kind().unwrap_or(io::ErrorKind::Other), self.to_string())
                    .into()
            }
            ErrorKind::OutOfMemory => PyMemoryError::new_err(self.to_string()),
            _ => DamagedFileError::new_err(self.to_string()),
        }
    }
}

impl Raise for malom_study::Error {
    fn raise(self) -> PyErr {
        match self {
            malom_study::Error::Database(error) => error.raise(),
            other => bad_input(other),
        }
    }
}

impl Raise for malom_gen::Error {
    fn raise(self) -> PyErr {
        match self.kind() {
            malom_gen::ErrorKind::Unsupported => bad_input(self),
            malom_gen::ErrorKind::Damaged => DamagedFileError::new_err(self.to_string()),
            malom_gen::ErrorKind::Io => io::Error::other(self.to_string()).into(),
            _ => Error::new_err(self.to_string()),
        }
    }
}

pub fn bad_input(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

pub fn not_covered(database: &Database, sector: Sector) -> PyErr {
    NotCoveredError::new_err((
        format!("{sector} is not covered{}", remedy_in_brackets(database, sector)),
        sector.to_string(),
    ))
}

/// Reads a variant, a phase or a sector.
pub fn parse<T: std::str::FromStr<Err: Raise>>(text: &str) -> PyResult<T> {
    text.parse().map_err(Raise::raise)
}
