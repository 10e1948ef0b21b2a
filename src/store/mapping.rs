//! Memory mapping, and the hints that tell the system not to read ahead.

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

pub(super) fn advise_random_reads(#[allow(unused_variables)] file: &File) {
    #[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
    // SAFETY: the descriptor is open, and the call touches no memory.
    unsafe {
        libc::posix_fadvise(std::os::fd::AsRawFd::as_raw_fd(file), 0, 0, libc::POSIX_FADV_RANDOM);
    }
}
