//! Writing into the folder: one run at a time, whole files only, and never over another file.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use fs4::fs_std::FileExt;
use malom_db::{Database, Options, Sector, tables::Table};
use tempfile::TempPath;

use crate::{Error, ErrorKind};

/// The user's own folder for tables, which may not exist yet. The `malom` command writes to it and
/// reads it by default.
///
/// On Linux it is `malom` in `XDG_DATA_HOME`, or else in `~/.local/share`.
pub fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("malom"))
}

/// What a folder has so far. It need not exist.
pub(crate) fn database_in(folder: &Path, options: &Options) -> Result<Database, Error> {
    // It would be opened as a packed file, to which nothing can be added.
    if folder.is_file() {
        return Err(Error::new(ErrorKind::Io, folder.display(), "it is a file, not a folder"));
    }
    Ok(options.open_all(folder.exists().then_some(folder))?)
}

/// What a run writes. Runs of different kinds share no file, so they may share a folder.
#[derive(Clone, Copy)]
pub(crate) enum Writing {
    Sectors,
    Tables,
    Packed,
}

pub(crate) struct LockedFolder {
    path: PathBuf,
    /// How a file's name begins until it is whole.
    partial: String,
    /// The system lets go of it when the process ends, however that comes about.
    lock: File,
    lock_path: PathBuf,
}

impl LockedFolder {
    pub(crate) fn open(folder: &Path, writing: Writing) -> Result<LockedFolder, Error> {
        let (command, busy) = match writing {
            Writing::Sectors => ("generate", "another run is generating sectors here"),
            Writing::Tables => ("solve", "another run is solving the game here"),
            Writing::Packed => ("pack", "another run is packing this file"),
        };
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        let path = folder.join(format!(".malom-{command}.lock"));
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(Error::at(&path))?;
        // Unlike the standard library's, this lock works on Android. Some network disks have none at
        // all. Two runs there write the same bytes, and at worst one stops the other with an error.
        if let Ok(false) = lock.try_lock_exclusive() {
            return Err(Error::new(ErrorKind::Busy, folder.display(), busy));
        }
        // A run that was killed may have left one.
        let partial = format!(".malom-{command}.partial");
        for entry in fs::read_dir(folder).map_err(Error::at(folder))? {
            let entry = entry.map_err(Error::at(folder))?;
            if entry.file_name().to_string_lossy().starts_with(&partial) {
                remove_if_present(&entry.path())?;
            }
        }
        Ok(LockedFolder { path: folder.to_owned(), partial, lock, lock_path: path })
    }

    /// Lets go of the folder, and leaves nothing of the lock in it.
    pub(crate) fn remove(self) -> Result<(), Error> {
        drop(self.lock);
        remove_if_present(&self.lock_path)
    }

    pub(crate) fn publish(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let target = self.path.join(name);
        let publish = || rename_unless_taken(self.write_partial(write)?, &target);
        publish().map_err(Error::at(&target))
    }

    /// A whole file on disk that has no name of its own yet. Dropping it, or a failure, removes it.
    pub(crate) fn write_partial(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<TempPath> {
        // The name is this run's own, so even with no lock it cannot publish another's half.
        let (mut file, partial) = tempfile::Builder::new()
            .prefix(&self.partial)
            .make_in(&self.path, |path| File::create_new(path))?
            .into_parts();
        write(&mut file)?;
        file.sync_all()?;
        Ok(partial)
    }
}

pub(crate) fn rename_unless_taken(partial: TempPath, target: &Path) -> io::Result<()> {
    let Err(refusal) = partial.persist_noclobber(target) else { return Ok(()) };
    // On exFAT and SMB, looking and renaming may take two steps. The lock keeps our runs apart.
    match target.symlink_metadata() {
        Ok(_) => Err(io::ErrorKind::AlreadyExists.into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Ok(refusal.path.persist(target)?)
        }
        Err(error) => Err(error),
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

#[cfg(test)]
#[test]
fn a_file_that_is_there_is_never_replaced() {
    let folder = malom_testkit::Folder::empty();
    let theirs = folder.write("taken", "theirs");
    let locked = LockedFolder::open(folder.path(), Writing::Tables).unwrap();
    let error = locked.publish("taken", |out| out.write_all(b"ours")).unwrap_err();
    assert!(error.to_string().ends_with("already exists"), "{error}");
    assert_eq!(fs::read(theirs).unwrap(), b"theirs");
    // Only the lock is left beside it.
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

pub(crate) fn table_of(tables: &Database, sector: Sector) -> Result<Table<'_>, Error> {
    let cause = "the table is missing; `malom solve` makes it";
    let missing = || Error::new(ErrorKind::Unsupported, sector.table_name(), cause);
    tables.table(sector)?.known().ok_or_else(missing)
}
