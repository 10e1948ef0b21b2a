//! Writing into the folder: one run at a time, whole files only, and never over another file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::{Error, ErrorKind};

/// The user's own folder for tables, which may not exist yet. The `malom` command writes to it and
/// reads it by default.
///
/// On Linux it is `malom` in `XDG_DATA_HOME`, or else in `~/.local/share`.
pub fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("malom"))
}

/// What a run writes. Runs of different kinds share no file, so they may share a folder.
#[derive(Clone, Copy)]
pub(crate) enum Writing {
    Sectors,
    Tables,
}

pub(crate) struct LockedFolder {
    path: PathBuf,
    /// Where a file lies until it is whole.
    partial: PathBuf,
    /// The system lets go of it when the process ends, however that comes about.
    _lock: File,
}

impl LockedFolder {
    pub(crate) fn open(folder: &Path, writing: Writing) -> Result<LockedFolder, Error> {
        let (command, busy) = match writing {
            Writing::Sectors => ("generate", "another run is generating sectors here"),
            Writing::Tables => ("solve", "another run is solving the game here"),
        };
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let path = folder.join(format!(".malom-{command}.lock"));
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(Error::at(&path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::new(ErrorKind::Busy, folder.display(), busy),
            TryLockError::Error(error) => Error::at(&path)(error),
        })?;
        // A run that was killed may have left this. It can be nobody else's while the lock is held.
        let partial = folder.join(format!(".malom-{command}.partial"));
        remove_if_present(&partial)?;
        Ok(LockedFolder { path: folder.to_owned(), partial, _lock: lock })
    }

    pub(crate) fn publish(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let (partial, target) = (&self.partial, self.path.join(name));
        let publish = || {
            let mut file = File::create_new(partial)?;
            // From here, a failure removes it.
            let partial = TempPath::try_from_path(partial)?;
            write(&mut file)?;
            file.sync_all()?;
            drop(file);
            Ok(partial.persist_noclobber(&target)?)
        };
        publish().map_err(Error::at(&target))
    }
}

pub(crate) fn remove_if_present(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::at(path)(error)),
        _ => Ok(()),
    }
}

/// Whether the folder has a `std.secval`, in any letter case.
pub(crate) fn has_secval(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().eq_ignore_ascii_case("std.secval"))
}
