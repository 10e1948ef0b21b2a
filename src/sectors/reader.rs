//! One sector file, checked and ready to be probed.

use std::{mem::MaybeUninit, ptr, slice, sync::Arc};

use libc::c_void;

use super::{Fault, Index, game::game, sys};
use crate::game::Masks;
use crate::game::{Counts, Outcome, Value, Variant};

/// A whole file, wherever it lives.
pub(crate) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Fills the buffer from that offset of a file, and says whether it could. It must not panic.
pub(crate) type ReadAt<'a> = &'a mut dyn FnMut(u64, &mut [u8]) -> bool;

/// An entry after its redirect and escape, in the layout of `malom_entry`. One word stays in a
/// register, where a struct was spilled in pieces and stalled the next load.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Stored(u64);

impl Stored {
    /// What the entry of a finished game would be, in a sector of value 0.
    pub(crate) fn finished(variant: Variant, outcome: Outcome) -> Stored {
        let grade = u64::from((outcome as i32 * variant.win_grade()) as u16);
        Stored(grade << 48 | grade << 32)
    }

    /// Stands in a list of entries for one of a sector that is missing. It equals no real entry.
    pub(crate) fn missing(counts: Counts) -> Stored {
        Stored((sys::MALOM_FAILED as u64) << 48 | counts.key() as u64)
    }

    /// The entry, unless it is from [`Stored::missing`].
    #[inline]
    pub(crate) fn present(self) -> Option<Stored> {
        (self.grade() != sys::MALOM_FAILED).then_some(self)
    }

    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) fn checked(entry: sys::malom_entry) -> Result<Stored, Fault> {
        Stored(entry).present().ok_or_else(|| Fault::of_entry(entry as u8))
    }

    #[inline]
    pub(crate) fn key2(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub(crate) fn key1(self) -> i32 {
        ((self.0 >> 32) as i16).into()
    }

    #[inline]
    pub(crate) fn grade(self) -> i32 {
        ((self.0 >> 48) as i16).into()
    }

    /// The symmetry that it names, if it was read by its number and is a redirect.
    pub(crate) fn redirect(self) -> Option<u32> {
        (self.key1() == 0 && self.key2() < 0).then_some(!self.key2() as u32)
    }

    /// `win` is the variant's [`Variant::win_grade`].
    #[inline]
    pub(crate) fn value(self, win: i32) -> Value {
        Value::of_grade(self.grade(), win, self.key2() as u32)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Lookup {
    /// The value of the mover's and the opponent's mask.
    Board(Masks),
    /// The keys of an entry, which may be a redirect. They come with no grade.
    Entry(u32),
}

pub(crate) struct Reader {
    pub(super) raw: sys::malom_sector,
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

    /// A reader for [`Reader::look_up`].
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
    pub(crate) fn win_grade(&self) -> i32 {
        self.raw.win
    }

    /// Any two masks may be given: those that are not a board of this sector are a fault.
    #[inline]
    pub(crate) fn probe(&self, mover: u32, opponent: u32) -> Result<Stored, Fault> {
        // SAFETY: opening sets the function. All that `raw` points into is alive, and no mask
        // leads the function outside it.
        Stored::checked(unsafe { self.raw.probe.unwrap_unchecked()(&self.raw, mover, opponent) })
    }

    /// `read` is for a reader that was opened on it.
    pub(crate) fn look_up(
        &self,
        lookup: Lookup,
        mut read: Option<ReadAt<'_>>,
    ) -> Result<Stored, Fault> {
        let source = read.as_mut().map(|read| reading_source(self.length, read));
        // SAFETY: as in `probe`, and `read` outlives the call. Both functions check their arguments.
        Stored::checked(unsafe {
            match (lookup, source.as_ref()) {
                (Lookup::Board(Masks { mover, opponent }), None) => {
                    return self.probe(mover, opponent);
                }
                (Lookup::Board(Masks { mover, opponent }), Some(source)) => {
                    sys::malom_sector_probe_source(&self.raw, source, mover, opponent)
                }
                (Lookup::Entry(entry), source) => sys::malom_sector_read(
                    &self.raw,
                    source.map_or(ptr::null(), ptr::from_ref),
                    entry,
                ),
            }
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
