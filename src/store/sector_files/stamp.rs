//! Noticing that a file has changed under a reader.

use std::{fs::File, path::Path, time::SystemTime};

use crate::{error::Error, sectors::ReadAt, store::files::read_exact_at};

/// What shows that a file is still the one that was checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    pub(super) length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub(super) fn of(path: &Path, file: &File) -> Result<Stamp, Error> {
        let metadata = file.metadata().map_err(|error| Error::io(path, &error))?;
        Ok(Stamp { length: metadata.len(), modified: metadata.modified().ok() })
    }

    /// Lets `job` read from the file, and returns its result only if every read came from the
    /// file as it was stamped.
    pub(super) fn read<T>(
        self,
        path: &Path,
        file: &File,
        job: impl FnOnce(ReadAt<'_>) -> T,
    ) -> Result<T, Error> {
        let mut failure = None;
        let result = job(&mut |offset, into| {
            read_exact_at(file, offset, into).map_err(|error| failure = Some(error)).is_ok()
        });
        let now = Stamp::of(path, file)?;
        if now != self {
            let change = if now.length < self.length { "truncated" } else { "changed" };
            let cause = format!("the file was {change} while in use; open the database again");
            return Err(Error::damaged(path.display(), cause));
        }
        failure.map_or(Ok(result), |error| Err(Error::io(path, &error)))
    }
}
