//! Turns the system's limits into messages, where they would end the process without a word.

#![allow(unsafe_code)]

#[cfg(unix)]
use std::alloc::{GlobalAlloc, Layout, System};

/// A file that grows past its limit then gives an error, in place of a signal.
pub fn prepare() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// The system's allocator, but a refusal ends the command as any other failure does.
#[cfg(unix)]
struct Allocator;

#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[cfg(unix)]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        let message =
            b"malom: memory: the system refuses more; allow more, or set RAYON_NUM_THREADS=1\n";
        // SAFETY: the message has that length. Neither call allocates.
        unsafe {
            libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
            libc::_exit(crate::status::Status::Failed as i32);
        }
    }
    memory
}

#[cfg(unix)]
// SAFETY: each method passes its caller's promises on to the system's allocator.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
