//! Symmetry, and the numbering of a sector's boards.

use std::{mem::MaybeUninit, sync::Arc};

use super::{
    cpu,
    sys::{self, malom_board, malom_status},
};
use crate::game::Masks;

pub(crate) fn transform(operation: u8, mask: u32) -> u32 {
    // SAFETY: it takes no pointer, and reduces both arguments to their range.
    unsafe { sys::malom_transform(operation.into(), mask) }
}

/// How many of the 16 symmetries leave the board as it is.
pub(crate) fn symmetries(Masks { mover, opponent }: Masks) -> u32 {
    // SAFETY: it takes no pointer, and ignores bits beyond the board.
    unsafe { sys::malom_symmetries(malom_board { mover, opponent }) }
}

/// The operation that the entry of this board names, if it is a redirect.
pub(crate) fn redirect(Masks { mover, opponent }: Masks) -> Option<u8> {
    // SAFETY: it takes no pointer, and ignores bits beyond the board.
    u8::try_from(unsafe { sys::malom_index_redirect(malom_board { mover, opponent }) }).ok()
}

/// The lookup tables that all sectors with the same number of mover's stones share.
pub(crate) struct IndexTables {
    words: Vec<u32>,
    mover_stones: u8,
    tuned: bool,
}

impl IndexTables {
    /// `mover_stones` comes from a [`Sector`](crate::Sector), so it is at most 12.
    pub(crate) fn new(mover_stones: u8, portable: bool) -> Arc<IndexTables> {
        // SAFETY: it takes no pointer.
        let mut words = vec![0; unsafe { sys::malom_tables_words(mover_stones) }];
        // SAFETY: the pointer and the length are those of `words`.
        let status =
            unsafe { sys::malom_tables_build(mover_stones, words.as_mut_ptr(), words.len()) };
        assert_eq!(status, malom_status::Ok, "no tables for {mover_stones} stones");
        Arc::new(IndexTables { words, mover_stones, tuned: !portable && cpu::has_fast_pext() })
    }
}

#[derive(Clone)]
pub(crate) struct Index {
    pub(super) raw: sys::malom_index,
    _tables: Arc<IndexTables>,
}

// SAFETY: `raw` points only into `_tables`, which this value keeps alive and nothing writes to.
unsafe impl Send for Index {}
// SAFETY: as above.
unsafe impl Sync for Index {}

impl Index {
    /// `opponent_stones` comes from a [`Sector`](crate::Sector), so it is at most 12.
    pub(crate) fn new(tables: Arc<IndexTables>, opponent_stones: u8) -> Index {
        let IndexTables { ref words, mover_stones, tuned } = *tables;
        let mut raw = MaybeUninit::uninit();
        // SAFETY: `words` was built for `mover_stones`, and `tuned` is true only on a processor that has what it needs.
        let status = unsafe {
            let (start, len, raw) = (words.as_ptr(), words.len(), raw.as_mut_ptr());
            sys::malom_index_init(start, len, mover_stones, opponent_stones, tuned, raw)
        };
        assert_eq!(status, malom_status::Ok, "no index for {opponent_stones} stones");
        // SAFETY: on success, every field has been written.
        Index { raw: unsafe { raw.assume_init() }, _tables: tables }
    }

    pub(crate) fn entries(&self) -> u32 {
        self.raw.entries
    }

    /// The mover's and the opponent's mask, unless `entry` is past the end.
    pub(crate) fn board(&self, entry: u32) -> Option<Masks> {
        let mut board = malom_board { mover: 0, opponent: 0 };
        // SAFETY: the tables of `raw` are alive, and the function checks `entry`.
        let status = unsafe { sys::malom_index_board(&self.raw, entry, &mut board) };
        (status == malom_status::Ok)
            .then_some(Masks { mover: board.mover, opponent: board.opponent })
    }

    /// The entry that holds the board's value, and the number of symmetries that fix the board.
    pub(crate) fn locate(&self, Masks { mover, opponent }: Masks) -> Option<(u32, u32)> {
        // SAFETY: the tables of `raw` are alive, and the function checks the board.
        let location =
            unsafe { sys::malom_index_locate(&self.raw, malom_board { mover, opponent }) };
        (location.entry < self.entries()).then_some((location.entry, location.symmetries))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Masks;

    /// The tuned path runs here even on a processor that is slow at `pext`.
    #[test]
    fn portable_and_tuned_paths_agree_for_every_count_of_stones() {
        let mut rng = fastrand::Rng::with_seed(1);
        for mover_stones in 0..=12 {
            let portable = IndexTables::new(mover_stones, true);
            let words = portable.words.clone();
            let tuned = Arc::new(IndexTables { words, mover_stones, tuned: cpu::has_tuned_path() });
            for opponent_stones in 0..=12 {
                let portable = Index::new(portable.clone(), opponent_stones);
                let tuned = Index::new(tuned.clone(), opponent_stones);
                assert!(!portable.raw.tuned);
                for _ in 0..500 {
                    let entry = rng.u32(..portable.entries());
                    let board = portable.board(entry).unwrap();
                    let operation = rng.u8(..16);
                    let [mover, opponent] =
                        [board.mover, board.opponent].map(|it| transform(operation, it));
                    let image = Masks { mover, opponent };
                    let located = portable.locate(image).unwrap();
                    assert_eq!(Some(located), tuned.locate(image));
                    assert_eq!(located.0 == entry, redirect(board).is_none());
                }
            }
        }
    }
}
