//! Why a call failed.

use std::fmt::Display;

use malom_db::{Answer, Error, ErrorKind, Missing, Sector};

/// The numbers are those of the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok = 0,
    NotCovered = 1,
    GameOver = 2,
    BadArgument = 3,
    NoDatabase = 4,
    BadFile = 5,
    Exhausted = 6,
    InternalError = 7,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn new(status: Status, subject: impl Display, cause: impl Display) -> Failure {
        Failure { status, message: format!("{subject}: {cause}") }
    }

    pub(crate) fn argument(name: &str, cause: impl Display) -> Failure {
        Failure::new(Status::BadArgument, name, cause)
    }

    pub(crate) fn not_covered(sector: Sector) -> Failure {
        Failure::missing(Missing::Outcomes(sector))
    }

    pub(crate) fn missing(missing: Missing) -> Failure {
        let cause = match missing {
            Missing::Outcomes(sector) => {
                format!("the folder lacks it, and {}", sector.table_name())
            }
            Missing::Distances(_) => "the folder lacks it".to_owned(),
        };
        let cause = format!("{cause}; `malom solve` makes the tables");
        Failure::new(Status::NotCovered, missing.file_name(), cause)
    }

    /// For an error from checking what the caller passed.
    pub(crate) fn of_arguments(error: Error) -> Failure {
        Failure { status: Status::BadArgument, message: error.to_string() }
    }

    /// For an error from reading the folder.
    pub(crate) fn of_files(error: Error) -> Failure {
        let out_of_memory = error.kind() == ErrorKind::OutOfMemory;
        let status = if out_of_memory { Status::Exhausted } else { Status::BadFile };
        Failure { status, message: error.to_string() }
    }
}

/// C has one way to give no answer, so a missing sector is a failure too.
pub(crate) fn known<T>(answer: Result<Answer<T>, Error>) -> Result<T, Failure> {
    match answer.map_err(Failure::of_files)? {
        Answer::Known(answer) => Ok(answer),
        Answer::NotCovered(sector) => Err(Failure::not_covered(sector)),
    }
}
