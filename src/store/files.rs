//! Reading files through a bounded number of descriptors.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::{
        PoisonError, RwLock, RwLockWriteGuard,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::SystemTime,
};

use super::mapping;
use crate::{Error, Sector, ffi::ReadAt};

/// Names an open file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Sector(Sector),
    Table(Sector),
    Distances(Sector),
}

type Berth = Option<(Holder, File)>;

/// A file is open only while it holds a berth, so there are never more descriptors than berths.
pub(super) struct FilePool {
    berths: Box<[RwLock<Berth>]>,
    turn: AtomicUsize,
}

impl FilePool {
    pub(super) fn new(berths: usize) -> FilePool {
        let berths = (0..berths.max(1)).map(|_| RwLock::default()).collect();
        FilePool { berths, turn: AtomicUsize::new(0) }
    }

    /// Opens a file for one job, and closes it again.
    pub(super) fn visit<T>(
        &self,
        path: &Path,
        job: impl FnOnce(&File) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _berth = self.vacate();
        job(&open(path)?)
    }

    /// Runs a job on a file, which stays open until another needs its berth.
    pub(super) fn reuse<T>(
        &self,
        holder: Holder,
        path: &Path,
        last_berth: &AtomicUsize,
        job: impl FnOnce(&File) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let berth = self.berths[last_berth.load(Relaxed)].read();
        match &*berth.unwrap_or_else(PoisonError::into_inner) {
            Some((present, file)) if *present == holder => return job(file),
            _ => {}
        }
        let (number, mut berth) = self.vacate();
        let (_, file) = berth.insert((holder, open(path)?));
        mapping::advise_random_reads(file);
        last_berth.store(number, Relaxed);
        job(file)
    }

    fn vacate(&self) -> (usize, RwLockWriteGuard<'_, Berth>) {
        let number = self.turn.fetch_add(1, Relaxed) % self.berths.len();
        let mut berth = self.berths[number].write().unwrap_or_else(PoisonError::into_inner);
        *berth = None;
        (number, berth)
    }
}

fn open(path: &Path) -> Result<File, Error> {
    // Asked first, because opening a named pipe would wait for a writer.
    let kind = fs::metadata(path).map_err(|error| match fs::read_link(path) {
        Ok(target) => {
            Error::io(path, &io::Error::other(format!("a link to {}: {error}", target.display())))
        }
        Err(_) => Error::io(path, &error),
    })?;
    if !kind.is_file() {
        let cause = if kind.is_dir() { "a directory, not a file" } else { "not a regular file" };
        return Err(Error::io(path, &io::Error::other(format!("it is {cause}"))));
    }
    File::open(path).map_err(|error| Error::io(path, &error))
}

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

#[cfg(unix)]
pub(super) fn read_exact_at(file: &File, offset: u64, into: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, into, offset)
}

#[cfg(windows)]
pub(super) fn read_exact_at(file: &File, mut offset: u64, mut into: &mut [u8]) -> io::Result<()> {
    while !into.is_empty() {
        match std::os::windows::fs::FileExt::seek_read(file, into, offset)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => (offset, into) = (offset + count as u64, &mut into[count..]),
        }
    }
    Ok(())
}

#[cfg(not(any(unix, windows)))]
pub(super) fn read_exact_at(_: &File, _: u64, _: &mut [u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
