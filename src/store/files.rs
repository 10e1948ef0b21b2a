//! Reading files through a bounded number of descriptors.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::{
        PoisonError, RwLock, RwLockWriteGuard,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::read_ahead;
use crate::{error::Error, game::Sector};

/// Names an open file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    #[cfg(feature = "sectors")]
    Sector(Sector),
    Table(Sector),
    Distances(Sector),
}

type Descriptor = Option<(Holder, File)>;

/// A file is open only while it holds a place, so there are never more descriptors than places.
pub(super) struct FilePool {
    places: Box<[RwLock<Descriptor>]>,
    turn: AtomicUsize,
}

impl FilePool {
    pub(super) fn new(places: usize) -> FilePool {
        let places = (0..places.max(1)).map(|_| RwLock::default()).collect();
        FilePool { places, turn: AtomicUsize::new(0) }
    }

    /// Opens a file for one job, and closes it again.
    #[cfg(feature = "sectors")]
    pub(super) fn visit<T>(
        &self,
        path: &Path,
        job: impl FnOnce(&File) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _place = self.vacate();
        job(&open(path)?)
    }

    /// Runs a job on a file, which stays open until another needs its place.
    pub(super) fn reuse<T>(
        &self,
        holder: Holder,
        path: &Path,
        last_place: &AtomicUsize,
        job: impl FnOnce(&File) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let place = self.places[last_place.load(Relaxed)].read();
        match &*place.unwrap_or_else(PoisonError::into_inner) {
            Some((present, file)) if *present == holder => return job(file),
            _ => {}
        }
        let (number, mut place) = self.vacate();
        let (_, file) = place.insert((holder, open(path)?));
        read_ahead::advise_random_reads(file);
        last_place.store(number, Relaxed);
        job(file)
    }

    fn vacate(&self) -> (usize, RwLockWriteGuard<'_, Descriptor>) {
        let number = self.turn.fetch_add(1, Relaxed) % self.places.len();
        let mut place = self.places[number].write().unwrap_or_else(PoisonError::into_inner);
        *place = None;
        (number, place)
    }
}

pub(super) fn open(path: &Path) -> Result<File, Error> {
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

/// Here a read is a seek and then a read, between which no other may come.
#[cfg(not(any(unix, windows)))]
pub(super) fn read_exact_at(mut file: &File, offset: u64, into: &mut [u8]) -> io::Result<()> {
    use std::io::{Read, Seek};
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(io::SeekFrom::Start(offset))?;
    file.read_exact(into)
}
