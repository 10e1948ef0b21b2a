use alloc::{format, string::String};
use core::fmt;

use crate::{SectorId, Variant};

/// A bad file or a bad argument. The message names which, and gives the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    subject: String,
    cause: String,
}

impl Error {
    pub(crate) fn in_argument(name: &str, cause: String) -> Self {
        Self { subject: name.into(), cause }
    }

    pub(crate) fn in_sector(id: SectorId, cause: String) -> Self {
        Self { subject: format!("{id}.sec2"), cause }
    }

    pub(crate) fn in_values(variant: Variant, cause: String) -> Self {
        Self { subject: format!("{}.secval", variant.prefix()), cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject, self.cause)
    }
}

impl core::error::Error for Error {}
