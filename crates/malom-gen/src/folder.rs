//! Writing into the folder: one run at a time, whole files only, and never over another file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::Error;

const LOCK: &str = ".malom-generate.lock";
const PARTIAL: &str = ".malom-generate.partial";

pub(crate) struct LockedFolder {
    path: PathBuf,
    /// The system lets go of it when the process ends, however that comes about.
    _lock: File,
}

impl LockedFolder {
    pub(crate) fn open(folder: &Path) -> Result<LockedFolder, Error> {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let path = folder.join(LOCK);
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(Error::at(&path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                Error::new(folder.display(), "another run is generating sectors here")
            }
            TryLockError::Error(error) => Error::at(&path)(error),
        })?;
        // A run that was killed may have left this. It can be nobody else's while the lock is held.
        match fs::remove_file(folder.join(PARTIAL)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::at(&folder.join(PARTIAL))(error))
            }
            _ => Ok(LockedFolder { path: folder.to_owned(), _lock: lock }),
        }
    }

    pub(crate) fn publish(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let (partial, target) = (self.path.join(PARTIAL), self.path.join(name));
        let publish = || {
            let mut file = File::create_new(&partial)?;
            // From here, a failure removes it.
            let partial = TempPath::try_from_path(&partial)?;
            write(&mut file)?;
            file.sync_all()?;
            drop(file);
            Ok(partial.persist_noclobber(&target)?)
        };
        publish().map_err(Error::at(&target))
    }
}

/// Whether the folder has a `std.secval`, in any letter case.
pub(crate) fn has_secval(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().eq_ignore_ascii_case("std.secval"))
}
