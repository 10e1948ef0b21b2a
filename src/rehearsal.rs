//! Finding out what a job will read, so that a slow source can fetch it all at once.

use std::io;

use crate::{Answer, Database, Error, Evaluation, Outcome};

#[derive(Clone, Copy)]
pub(crate) struct Rehearsal {
    /// How many missing outcomes the search for one distance may pass over.
    pub(crate) guesses: u32,
}

impl Database {
    /// Runs `job` only for its reads. Where a source fails with [`io::ErrorKind::WouldBlock`], it
    /// goes on with a guess, so **the answers that `job` gets may be wrong**. No guess is cached.
    ///
    /// It is public for `malom-site` alone, and may change in any release.
    #[doc(hidden)]
    pub fn rehearse(&self, guesses: u32, job: impl FnOnce(Database)) {
        job(Database { store: self.store.clone(), rehearsal: Some(Rehearsal { guesses }) });
    }

    /// Most positions of real games are draws.
    #[inline]
    pub(crate) fn or_guess(&self, answer: Answer<Evaluation>) -> Answer<Evaluation> {
        match (answer, self.rehearsal) {
            (Answer::NotCovered(_), Some(_)) => Answer::Known(Evaluation::of_table(Outcome::Draw)),
            _ => answer,
        }
    }
}

/// Outside a rehearsal, bytes that have not arrived are an error like any other.
#[inline]
pub(crate) fn if_arrived<T>(
    read: Result<T, Error>,
    rehearsal: Option<Rehearsal>,
) -> Result<Option<T>, Error> {
    let is_late = |error: &Error| error.io_kind() == Some(io::ErrorKind::WouldBlock);
    match read {
        Err(error) if rehearsal.is_some() && is_late(&error) => Ok(None),
        read => read.map(Some),
    }
}
