//! A sector that stays in its file, and is read a few bytes at a time.

use std::{
    path::{Path, PathBuf},
    sync::atomic::AtomicUsize,
};

use super::{
    buffer::Buffer,
    files::{FilePool, Stamp},
    foreign,
};
use crate::{
    Error, ErrorKind, Sector,
    ffi::{Fault, Index, Lookup, Reader, Stored},
};

pub(super) struct OnDisk {
    sector: Sector,
    path: PathBuf,
    stamp: Stamp,
    reader: Reader,
    last_seat: AtomicUsize,
}

impl OnDisk {
    /// Checks the file's structure, without reading its entries.
    pub(super) fn open(
        files: &FilePool,
        path: &Path,
        sector: Sector,
        index: Index,
        value: i16,
    ) -> Result<OnDisk, Error> {
        files.visit(path, |file| {
            let stamp = Stamp::of(path, file)?;
            let reader = stamp.read(path, file, |read| {
                let opened = Reader::over_reads(sector.variant(), index, value, stamp.length, read);
                opened.map_err(|fault| {
                    let mut head = vec![0; stamp.length.min(foreign::HEAD as u64) as usize];
                    read(0, &mut head);
                    foreign::refuse(&path.display().to_string(), &head, fault)
                })
            })??;
            let last_seat = AtomicUsize::new(0);
            Ok(OnDisk { sector, path: path.to_owned(), stamp, reader, last_seat })
        })
    }

    pub(super) fn length(&self) -> u64 {
        self.stamp.length
    }

    /// The outer error is the file's, and the inner one the entry's.
    pub(super) fn look_up(
        &self,
        files: &FilePool,
        lookup: Lookup,
    ) -> Result<Result<Stored, Fault>, Error> {
        files.reuse(self.sector, &self.path, &self.last_seat, |file| {
            self.stamp.read(&self.path, file, |read| self.reader.look_up(lookup, Some(read)))
        })
    }

    pub(super) fn read_whole(&self, files: &FilePool) -> Result<Buffer, Error> {
        let mut bytes = Buffer::zeroed(usize::try_from(self.length()).unwrap_or(usize::MAX))
            .map_err(|error| Error::new(ErrorKind::OutOfMemory, self.path.display(), error))?;
        files.visit(&self.path, |file| {
            self.stamp.read(&self.path, file, |read| read(0, bytes.as_mut()))
        })?;
        Ok(bytes)
    }
}
