//! Many lookups in one call, with their memory reads overlapped.

use std::{mem::MaybeUninit, ptr};

use super::{Reader, Stored, sys};
use crate::game::{Masks, Position, Turn};

const BATCH: usize = sys::MALOM_MAX_BATCH as usize;

pub(crate) type Request<'a> = (&'a Reader, Masks);

/// Hands `each` every item in order, with its entry and that sector's grade of a win. An item has
/// none if it made no request or its lookup failed; a single probe will then say why.
///
/// This route exists because single probes of a large sector each wait for memory. The benchmark's
/// rows "batch" show it at under half their cost.
#[inline]
pub(crate) fn probe_many<'a, T, E>(
    items: &[T],
    request: impl Fn(&T) -> Option<Request<'a>>,
    mut each: impl FnMut(&T, Option<(Stored, i32)>) -> Result<(), E>,
) -> Result<(), E> {
    let mut requests = [MaybeUninit::uninit(); BATCH];
    let mut entries = [MaybeUninit::uninit(); BATCH];
    for items in items.chunks(BATCH) {
        for (item, place) in items.iter().zip(&mut requests) {
            let (sector, Masks { mover, opponent }) = request(item)
                .map_or((ptr::null(), Masks::default()), |(reader, masks)| {
                    (&raw const reader.raw, masks)
                });
            place.write(sys::malom_request { sector, board: sys::malom_board { mover, opponent } });
        }
        // SAFETY: that many requests were written, each with null or a reader that lives for 'a,
        // and there is room for as many entries.
        unsafe {
            sys::malom_probe_batch(
                requests.as_ptr().cast(),
                items.len(),
                entries.as_mut_ptr().cast(),
            )
        };
        for ((item, request), entry) in items.iter().zip(&requests).zip(&entries) {
            // SAFETY: both were written above, and only a request with a reader can succeed.
            let found = unsafe {
                let stored = Stored::checked(entry.assume_init()).ok();
                stored.map(|stored| (stored, (*request.assume_init().sector).win))
            };
            each(item, found)?;
        }
    }
    Ok(())
}

impl Reader {
    /// Appends the entry after each of the position's legal `steps`, or nothing if any lookup fails.
    /// They must remove no stone, and all lead to this reader's sector.
    #[inline]
    pub(crate) fn probe_steps(
        &self,
        position: &Position,
        steps: &[Turn],
        entries: &mut Vec<Stored>,
    ) -> bool {
        let board = sys::malom_board { mover: position.opponent, opponent: position.mover };
        let count = steps.len();
        entries.reserve(count);
        let room = entries.spare_capacity_mut().as_mut_ptr().cast();
        // SAFETY: `Turn` and `Stored` have the layouts of a step and an entry, and there is room for
        // `count`. When the call succeeds it has written them all. No board or step leads it outside
        // what `raw` keeps alive.
        unsafe {
            let found = count <= BATCH
                && sys::malom_probe_steps(&self.raw, board, steps.as_ptr().cast(), count, room);
            if found {
                entries.set_len(entries.len() + count);
            }
            found
        }
    }
}
