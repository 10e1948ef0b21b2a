//! Which counts of stones a prober answers, and from which sector.

use super::Rules;
use crate::{Color, Database, Sector, Variant, sector::Counts, store::SlotNumber};

/// What is known about one set of counts: nothing, [`Cell::REMOVAL_ONLY`], or [`Cell::STORED`] with
/// a slot number in each half, for White and for Black to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u32);

impl Cell {
    /// Only a pending removal may have an answer. Neither half is the number of a slot.
    const REMOVAL_ONLY: u32 = 0xffff;
    const STORED: u32 = 1 << 31;
    /// With a variant's number added, it stands for that variant's table. No slot has it.
    const TABLE: u16 = 0x7ff0;

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The whole test of a miss. Many counts are known only with a removal pending, and telling
    /// them apart here spares their other states a branch.
    #[inline]
    pub(super) fn may_answer(self, pending_removals: [u8; 2]) -> bool {
        u64::from(self.0) + u64::from(u16::from_le_bytes(pending_removals))
            > Cell::REMOVAL_ONLY.into()
    }

    /// The slot for the side to move, which is 0 or 1. It may be the number of none.
    #[inline]
    pub(super) fn slot(self, side: usize) -> SlotNumber {
        SlotNumber((self.0 >> (16 * side) & 0x7fff) as u16)
    }

    /// The game of the table that answers for the side to move, if no sector file does.
    pub(super) fn table_variant(self, side: usize) -> Option<Variant> {
        Variant::ALL.get(usize::from(self.slot(side).0.checked_sub(Cell::TABLE)?)).copied()
    }
}

pub(super) struct Coverage {
    /// Nearly all zeros, which take up no memory until they are written.
    cells: Box<[u32; 1 << 16]>,
    /// The sectors in use, by rising number of stones.
    pub(super) sectors: Vec<Sector>,
    /// Those of which a table is used.
    pub(super) tables: Vec<Sector>,
    pub(super) most_stones: u8,
}

/// The four counts as one word. Each pair is `[white, black]`.
#[inline]
pub(super) fn packed(on_board: [u8; 2], in_hand: [u8; 2]) -> u32 {
    u32::from_le_bytes([on_board[0], on_board[1], in_hand[0], in_hand[1]])
}

/// Counts of 16 or more collide with others, so they must be refused after a hit.
#[inline]
fn key(on_board: [u8; 2], in_hand: [u8; 2]) -> usize {
    let counts = packed(on_board, in_hand);
    usize::from((counts | counts >> 12) as u16)
}

fn stones_in(counts: Counts) -> u8 {
    counts.totals().iter().sum()
}

impl Coverage {
    pub(super) fn new(database: &Database, rules: &Rules, stone_limit: u8) -> Coverage {
        let cells = vec![0; 1 << 16].try_into().expect("the length is right");
        let mut coverage =
            Coverage { cells, sectors: Vec::new(), tables: Vec::new(), most_stones: 0 };
        let placing_allowed = match rules.objection() {
            Some(objection) if !objection.placing_only => return coverage,
            objection => objection.is_none(),
        };
        let variant = rules.variant();
        let fits = |sector: &Sector| match sector.in_hand() {
            _ if stones_in(sector.0) > stone_limit => false,
            // What a full board is worth is a rule of the placing phase.
            _ if sector.on_board() == [12, 12] => placing_allowed && sector.variant() == variant,
            // With empty hands, the standard game and Lasker Morris are one game.
            [0, 0] => sector.variant().has_diagonals() == variant.has_diagonals(),
            _ => placing_allowed && sector.variant() == variant,
        };
        for sector in database.sectors().filter(fits) {
            if coverage.add(sector, database.store.slot_number(sector.0), rules) {
                coverage.sectors.push(sector);
            }
        }
        for sector in database.tables().filter(fits) {
            if coverage.add(sector, SlotNumber(Cell::TABLE + sector.variant() as u16), rules) {
                coverage.tables.push(sector);
            }
        }
        coverage.sectors.sort_by_key(|sector| stones_in(sector.0));
        coverage.add_last_removals(variant, placing_allowed);
        coverage
    }

    #[inline]
    pub(super) fn cell(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> Cell {
        Cell(self.cells[key(on_board, in_hand)])
    }

    /// The first sector to claim a cell keeps it. Returns whether this one got any.
    fn add(&mut self, sector: Sector, slot: SlotNumber, rules: &Rules) -> bool {
        let mut used = false;
        for mover in [Color::White, Color::Black] {
            let (on_board, in_hand) =
                (mover.first(sector.on_board()), mover.first(sector.in_hand()));
            let black_places_last = in_hand == [0; 2] || in_hand[1] == in_hand[0] + mover as u8;
            let cell = &mut self.cells[key(on_board, in_hand)];
            let slots = Cell(if *cell == Cell::REMOVAL_ONLY { 0 } else { *cell });
            if slots.slot(mover as usize) == SlotNumber::NONE
                && (black_places_last || !rules.white_moves_first_after_placing)
            {
                *cell = slots.0 | Cell::STORED | u32::from(slot.0) << (16 * mover as u32);
                let mut before_removal = on_board;
                before_removal[mover as usize] += 1;
                self.add_removal(before_removal, in_hand);
                used = true;
            }
        }
        if used {
            self.most_stones = self.most_stones.max(stones_in(sector.0));
        }
        used
    }

    fn add_removal(&mut self, on_board: [u8; 2], in_hand: [u8; 2]) {
        let cell = &mut self.cells[key(on_board, in_hand)];
        *cell = (*cell).max(Cell::REMOVAL_ONLY);
    }

    /// A removal from a side with three stones ends the game, and needs no sector. Beyond the
    /// sectors' number of stones it is left to the engine, which keeps the test for a miss short.
    fn add_last_removals(&mut self, variant: Variant, placing_allowed: bool) {
        let most_in_hand = if placing_allowed { variant.stones() - 3 } else { 0 };
        for winner_in_hand in 0..=most_in_hand {
            for winner in 3..=variant.stones() - winner_in_hand {
                for loser_in_hand in 0..=most_in_hand.min(2) {
                    if winner + winner_in_hand + 2 <= self.most_stones {
                        for color in [Color::White, Color::Black] {
                            let on_board = color.first([winner, 3 - loser_in_hand]);
                            let in_hand = color.first([winner_in_hand, loser_in_hand]);
                            self.add_removal(on_board, in_hand);
                        }
                    }
                }
            }
        }
    }
}
