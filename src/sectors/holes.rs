//! A broken download leaves whole blocks of zeros. The reader refuses an entry that is all zeros,
//! but one that lies across the edge of such a hole may still look like a value. Here it is zeroed.

use std::ops::Range;

/// Disks and downloads lose data in multiples of this.
const BLOCK: u64 = 512;
const HEADER: u64 = 64;
const ENTRY: u64 = 3;
/// An entry and its two neighbours.
pub(crate) const WINDOW: usize = 3 * ENTRY as usize;

/// The window round the entry that begins at `start`, and the edge's place in it, if an edge of a
/// block runs through that entry. The last entry has no neighbour to go by.
pub(crate) fn window(start: u64, entries: u32) -> Option<(u64, usize)> {
    let edge = (start + 1).next_multiple_of(BLOCK);
    let has_next = start + 2 * ENTRY <= HEADER + ENTRY * u64::from(entries);
    (edge < start + ENTRY && has_next).then(|| (start - ENTRY, (edge - start + ENTRY) as usize))
}

/// Whether all on one side of the edge is zeros, which includes a whole entry.
pub(crate) fn is_in_a_hole(window: &[u8], edge: usize) -> bool {
    [&window[..edge], &window[edge..]].iter().any(|side| side.iter().all(|&byte| byte == 0))
}

/// The middle entry of a window.
pub(crate) const MIDDLE: Range<usize> = ENTRY as usize..2 * ENTRY as usize;

pub(crate) fn widen_all(file: &mut [u8], entries: u32) {
    for edge in (BLOCK..file.len() as u64).step_by(BLOCK as usize) {
        if let Some((first, edge)) = window(edge - (edge - HEADER) % ENTRY, entries) {
            let window = &mut file[first as usize..][..WINDOW];
            if is_in_a_hole(window, edge) {
                window[MIDDLE].fill(0);
            }
        }
    }
}
