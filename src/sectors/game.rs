//! Games and sectors as the C++ describes them.

use super::sys;
use crate::game::{Sector, Variant};

pub(super) fn game(variant: Variant) -> sys::malom_game {
    sys::malom_game {
        stones: variant.stones(),
        key1_bits: if variant == Variant::Standard { 12 } else { 14 },
        moves_while_placing: variant.switches().move_while_placing,
        win: variant.win_grade() as i16,
    }
}

pub(super) fn counts(sector: Sector) -> sys::malom_counts {
    sys::malom_counts { on_board: sector.on_board(), in_hand: sector.in_hand() }
}
