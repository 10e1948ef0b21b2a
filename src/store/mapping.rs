//! Memory mapping, and the hints that tell the system not to read ahead.

#![allow(unsafe_code)]

use std::{fs::File, io, path::Path};

use memmap2::Mmap;

use crate::{Database, Error, Options};

/// Proof that the caller has promised to leave the files alone. Only this module can make one.
#[derive(Clone)]
pub(crate) struct MayMap(());

impl MayMap {
    pub(super) fn map(&self, file: &File) -> io::Result<Mmap> {
        // SAFETY: `self` exists only through `open_mapped`, whose caller keeps the file unchanged.
        let map = unsafe { Mmap::map(file) }?;
        // A refused hint costs only speed.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Ok(map)
    }
}

pub(super) fn advise_random_reads(#[allow(unused_variables)] file: &File) {
    #[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
    // SAFETY: the descriptor is open, and the call touches no memory.
    unsafe {
        libc::posix_fadvise(std::os::fd::AsRawFd::as_raw_fd(file), 0, 0, libc::POSIX_FADV_RANDOM);
    }
}

impl Options {
    /// [`Database::open_mapped`] with these options.
    ///
    /// # Safety
    ///
    /// As for [`Database::open_mapped`].
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub unsafe fn open_mapped(&self, folder: impl AsRef<Path>) -> Result<Database, Error> {
        self.open_folder(folder.as_ref(), Some(MayMap(())))
    }
}

impl Database {
    /// Opens a folder as [`Database::open`] does, but maps each sector into memory on first use.
    ///
    /// A sector of any size is then probed with no lock or system call, no descriptor stays open,
    /// and the operating system decides which pages to keep.
    ///
    /// # Safety
    ///
    /// While this handle or a clone of it lives, no `.sec2` file in the folder may be changed or
    /// truncated. The process may also be killed if the disk fails or is taken away.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub unsafe fn open_mapped(folder: impl AsRef<Path>) -> Result<Database, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Options::new().open_mapped(folder) }
    }
}
