//! One sector file, checked and ready to be probed.

use std::{mem::MaybeUninit, ptr, slice, sync::Arc};

use libc::c_void;

use super::{
    Fault, Index, game,
    sys::{self, malom_status},
};
use crate::{Outcome, Value, Variant};

/// A whole file, wherever it lives.
pub(crate) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Fills the buffer from that offset of a file, and says whether it could. It must not panic.
pub(crate) type ReadAt<'a> = &'a mut dyn FnMut(u64, &mut [u8]) -> bool;

/// An entry after its redirect and escape.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub(crate) value: Value,
    pub(crate) key1: i32,
    pub(crate) key2: i32,
}

pub(crate) struct Reader {
    raw: sys::malom_sector,
    length: u64,
    _index: Index,
    _bytes: Option<SharedBytes>,
}

// SAFETY: `raw` points only into `_index` and `_bytes`, which this value keeps alive. Both are
// `Send` and `Sync`, and are only ever borrowed immutably.
unsafe impl Send for Reader {}
// SAFETY: as above.
unsafe impl Sync for Reader {}

impl Reader {
    /// A reader for [`Reader::probe`]. `value` is the sector's row of the `.secval`.
    pub(crate) fn over_bytes(
        variant: Variant,
        index: Index,
        value: i16,
        bytes: SharedBytes,
    ) -> Result<Reader, Fault> {
        // Asked for once, so that the pointer and the length belong together.
        let content: &[u8] = (*bytes).as_ref();
        let source = sys::malom_source {
            bytes: content.as_ptr(),
            length: content.len() as u64,
            read: None,
            context: ptr::null_mut(),
        };
        // SAFETY: the reader keeps `bytes`.
        unsafe { Reader::open(variant, index, value, &source, Some(bytes)) }
    }

    /// A reader for [`Reader::probe_by_reading`].
    pub(crate) fn over_reads(
        variant: Variant,
        index: Index,
        value: i16,
        length: u64,
        mut read: ReadAt<'_>,
    ) -> Result<Reader, Fault> {
        // SAFETY: `read` outlives the call, and the source has no bytes for the reader to keep.
        unsafe { Reader::open(variant, index, value, &reading_source(length, &mut read), None) }
    }

    /// # Safety
    ///
    /// `source` must be valid during the call, and its bytes, if any, must belong to `owner`.
    unsafe fn open(
        variant: Variant,
        index: Index,
        value: i16,
        source: &sys::malom_source,
        owner: Option<SharedBytes>,
    ) -> Result<Reader, Fault> {
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the tables of `index` are alive, and the caller vouches for `source`.
        Fault::check(unsafe {
            sys::malom_sector_open(&game(variant), &index.raw, value, source, raw.as_mut_ptr())
        })?;
        // SAFETY: on success, every field has been written.
        let raw = unsafe { raw.assume_init() };
        Ok(Reader { raw, length: source.length, _index: index, _bytes: owner })
    }

    #[inline]
    pub(crate) fn probe(&self, mover: u32, opponent: u32) -> Result<Stored, Fault> {
        // SAFETY: all that `raw` points into is alive, and no mask leads the function outside it.
        self.decode(unsafe { sys::malom_sector_probe(&self.raw, mover, opponent) })
    }

    pub(crate) fn probe_by_reading(
        &self,
        mover: u32,
        opponent: u32,
        mut read: ReadAt<'_>,
    ) -> Result<Stored, Fault> {
        let source = reading_source(self.length, &mut read);
        // SAFETY: as in `probe`, and `read` outlives the call.
        self.decode(unsafe { sys::malom_sector_probe_source(&self.raw, &source, mover, opponent) })
    }

    #[inline]
    fn decode(&self, entry: sys::malom_entry) -> Result<Stored, Fault> {
        if entry.status != malom_status::Ok {
            return Err(Fault::from(entry.status));
        }
        Ok(Stored {
            value: Value::new(Outcome::from_sign(entry.outcome), entry.grade, entry.key2 as u32),
            key1: i32::from(entry.grade) - i32::from(self.raw.value),
            key2: entry.key2,
        })
    }
}

/// The result points at `read`, and is valid while that stays borrowed.
fn reading_source(length: u64, read: &mut ReadAt<'_>) -> sys::malom_source {
    unsafe extern "C" fn call(context: *mut c_void, at: u64, into: *mut u8, count: usize) -> bool {
        // SAFETY: `context` is the `read` below, and the reader passes `count` initialised bytes
        // of its own buffer.
        unsafe { (*context.cast::<ReadAt<'_>>())(at, slice::from_raw_parts_mut(into, count)) }
    }
    let context = ptr::from_mut(read).cast();
    sys::malom_source { bytes: ptr::null(), length, read: Some(call), context }
}
