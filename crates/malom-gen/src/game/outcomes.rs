//! One sector's outcomes, read from the planes of its stage.

use malom_db::{Sector, tables::layout::Numbering};

use super::{
    cpu::Vector,
    plane::{Plane, bit},
};

pub(super) struct Outcomes<'a> {
    pub(super) sector: Sector,
    pub(super) numbering: Numbering,
    pub(super) planes: &'a [Plane<'a>; 2],
}

#[derive(Clone, Copy)]
pub(super) struct RowOutcomes<'a> {
    wins: &'a [Vector],
    holds: &'a [Vector],
    every_slot: usize,
}

impl<'a> Outcomes<'a> {
    pub(super) fn new(sector: Sector, planes: &'a [Plane<'a>; 2]) -> Outcomes<'a> {
        Outcomes { sector, numbering: Numbering::of(sector), planes }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> RowOutcomes<'a> {
        let [wins, holds] = self.planes;
        RowOutcomes {
            wins: wins.row(row),
            holds: holds.row(row),
            every_slot: (1 << wins.stones) - 1,
        }
    }
}

impl RowOutcomes<'_> {
    /// Whether the side to move loses, and whether it wins. `colouring` has that side's bits.
    #[inline(always)]
    pub(super) fn loss_and_win(self, colouring: usize) -> [bool; 2] {
        // Where it must hold, the attacker is the other side.
        [!bit(self.holds, colouring ^ self.every_slot), bit(self.wins, colouring)]
    }
}
