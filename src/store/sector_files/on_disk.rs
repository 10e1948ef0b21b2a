//! A sector that stays in its file, and is read a few bytes at a time.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{buffer::Buffer, stamp::Stamp};
use crate::{
    error::{Error, ErrorKind, foreign},
    game::Sector,
    sectors::{Fault, Index, Lookup, Reader, Stored, holes},
    store::files::{FilePool, Holder},
};

pub(super) struct OnDisk {
    sector: Sector,
    path: PathBuf,
    pub(super) stamp: Stamp,
    reader: Reader,
    /// Their number, or 0 where an entry may rightly be all zeros.
    guarded_entries: u32,
    last_place: AtomicUsize,
    reads: AtomicU64,
}

impl OnDisk {
    /// Checks the file's structure, without reading its entries.
    pub(super) fn open(
        path: &Path,
        file: &File,
        sector: Sector,
        index: Index,
        value: i16,
    ) -> Result<OnDisk, Error> {
        let is_full_board = sector.on_board().iter().sum::<u8>() == 24;
        let guarded_entries = if is_full_board { 0 } else { index.entries() };
        let stamp = Stamp::of(path, file)?;
        let reader = stamp.read(path, file, |read| {
            let opened = Reader::over_reads(sector.variant(), index, value, stamp.length, read);
            opened.map_err(|fault| {
                let mut head = vec![0; stamp.length.min(foreign::HEAD as u64) as usize];
                read(0, &mut head);
                fault.refuse(&path.display().to_string(), &head)
            })
        })??;
        let last_place = AtomicUsize::new(0);
        Ok(OnDisk {
            sector,
            path: path.to_owned(),
            stamp,
            reader,
            guarded_entries,
            last_place,
            reads: 0.into(),
        })
    }

    pub(super) fn length(&self) -> u64 {
        self.stamp.length
    }

    /// Returns how many came before this one.
    pub(super) fn count_read(&self) -> u64 {
        self.reads.fetch_add(1, Relaxed)
    }

    /// The outer error is the file's, and the inner one the entry's.
    pub(super) fn look_up(
        &self,
        files: &FilePool,
        lookup: Lookup,
    ) -> Result<Result<Stored, Fault>, Error> {
        files.reuse(Holder::Sector(self.sector), &self.path, &self.last_place, |file| {
            self.stamp.read(&self.path, file, |read| {
                let mut guarded = |offset: u64, into: &mut [u8]| match holes::window(
                    offset + 1,
                    self.guarded_entries,
                ) {
                    // The reader takes an entry together with the byte before it.
                    Some((first, edge)) if into.len() == 4 => {
                        let mut window = [0; holes::WINDOW];
                        let is_read = read(first, &mut window);
                        let is_lost = holes::is_in_a_hole(&window, edge);
                        into[1..].copy_from_slice(if is_lost {
                            &[0; 3]
                        } else {
                            &window[holes::MIDDLE]
                        });
                        is_read
                    }
                    _ => read(offset, into),
                };
                self.reader.look_up(lookup, Some(&mut guarded))
            })
        })
    }

    pub(super) fn read_whole(&self, files: &FilePool) -> Result<Buffer, Error> {
        let mut bytes = Buffer::zeroed(usize::try_from(self.length()).unwrap_or(usize::MAX))
            .map_err(|error| Error::new(ErrorKind::OutOfMemory, self.path.display(), error))?;
        files.visit(&self.path, |file| {
            self.stamp.read(&self.path, file, |read| read(0, bytes.as_mut()))
        })?;
        holes::widen_all(bytes.as_mut(), self.guarded_entries);
        Ok(bytes)
    }
}
