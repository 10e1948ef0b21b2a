//! The hint that tells the system not to read ahead.

#![allow(unsafe_code)]

use std::fs::File;

pub(super) fn advise_random_reads(#[allow(unused_variables)] file: &File) {
    #[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
    // SAFETY: the descriptor is open, and the call touches no memory.
    unsafe {
        libc::posix_fadvise(std::os::fd::AsRawFd::as_raw_fd(file), 0, 0, libc::POSIX_FADV_RANDOM);
    }
}
