//! Memory mapping.

#![allow(unsafe_code)]

use std::{fs::File, io};

use memmap2::Mmap;

/// Proof that the caller has promised to leave the files alone.
#[derive(Clone)]
pub(crate) struct MayMap(());

impl MayMap {
    /// # Safety
    ///
    /// The files that it is used on must not change while they are mapped.
    pub(crate) unsafe fn promised() -> MayMap {
        MayMap(())
    }

    pub(super) fn map(&self, file: &File) -> io::Result<Mmap> {
        // SAFETY: whoever made `self` keeps the file unchanged.
        let map = unsafe { Mmap::map(file) }?;
        // A refused hint costs only speed.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(map)
    }
}
