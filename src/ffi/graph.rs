//! Games and sectors as the C++ describes them, and which sectors follow which.

use super::sys;
use crate::{Sector, Variant, sector::Counts};

pub(super) fn game(variant: Variant) -> sys::malom_game {
    sys::malom_game {
        stones: variant.stones(),
        key1_bits: variant.key1_bits(),
        moves_while_placing: variant.moves_while_placing(),
        win: variant.win_grade() as i16,
    }
}

pub(super) fn counts(sector: Sector) -> sys::malom_counts {
    sys::malom_counts { on_board: sector.on_board(), in_hand: sector.in_hand() }
}

impl Sector {
    /// The sectors that one turn can lead to. With all of them, every turn has a value.
    pub fn successors(self) -> impl Iterator<Item = Sector> {
        let variant = self.variant();
        let mut found = [counts(self); sys::MALOM_MAX_SUCCESSORS as usize];
        // SAFETY: `found` has room for the most that the function writes.
        let count =
            unsafe { sys::malom_successors(&game(variant), counts(self), found.as_mut_ptr()) };
        let found = found.into_iter().take(count);
        found.map(move |next| Sector(Counts::new(variant, next.on_board, next.in_hand)))
    }
}
