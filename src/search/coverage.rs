//! Which counts of stones a prober answers, and from which sector.

use super::Rules;
use crate::{
    database::Database,
    game::{Color, Counts, Sector, Variant},
};

/// What answers for one side to move: nothing, a sector file by the number of its slot, or a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub(super) u16);

impl Entry {
    const NONE: Entry = Entry(0);
    /// With a place in [`Coverage::table_games`] added, it stands for that game's table. No slot has it.
    const TABLE: u16 = 0x7000;
    const MOST_GAMES: usize = 0xfff;
}

/// What is known about one set of counts: nothing, [`Cell::REMOVAL_ONLY`], or [`Cell::STORED`] with
/// an [`Entry`] in each half, for White and for Black to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(u32);

impl Cell {
    /// Only a pending removal may have an answer. Neither half is the number of a slot.
    const REMOVAL_ONLY: u32 = 0xffff;
    const STORED: u32 = 1 << 31;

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

    /// That of the side to move, which is 0 or 1.
    #[inline]
    pub(super) fn entry(self, side: usize) -> Entry {
        Entry((self.0 >> (16 * side) & 0x7fff) as u16)
    }
}

pub(super) struct Coverage {
    /// Nearly all zeros, which take up no memory until they are written.
    cells: Box<[u32; 1 << 16]>,
    /// The sector files in use, by rising number of stones.
    #[cfg(feature = "sectors")]
    pub(super) sector_files: Vec<Sector>,
    table_games: Vec<Variant>,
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
        let mut coverage = Coverage {
            cells,
            #[cfg(feature = "sectors")]
            sector_files: Vec::new(),
            table_games: Vec::new(),
            most_stones: 0,
        };
        let placing_allowed = match rules.objection() {
            Some(objection) if !objection.placing_only => return coverage,
            objection => objection.is_none(),
        };
        let fits = |sector: &Sector| stones_in(sector.0) <= stone_limit && rules.reads(*sector);
        #[cfg(feature = "sectors")]
        {
            let files = &database.store.sector_files;
            for sector in files.slots().iter().map(|slot| slot.sector()).filter(fits) {
                if coverage.add(sector, Entry(files.slot_number(sector.0).0), rules) {
                    coverage.sector_files.push(sector);
                }
            }
            coverage.sector_files.sort_by_key(|sector| stones_in(sector.0));
        }
        // Games with limits come last, and their tables say more.
        for sector in Vec::from_iter(database.tables().filter(fits)).into_iter().rev() {
            if coverage.table_games.last() != Some(&sector.variant()) {
                coverage.table_games.push(sector.variant());
            }
            let place = coverage.table_games.len() - 1;
            if place < Entry::MOST_GAMES {
                coverage.add(sector, Entry(Entry::TABLE + place as u16), rules);
            }
        }
        coverage.add_last_removals(rules.variant(), placing_allowed);
        coverage
    }

    #[inline]
    pub(super) fn cell(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> Cell {
        Cell(self.cells[key(on_board, in_hand)])
    }

    /// What answers for these counts, which are the mover's and then the other side's.
    pub(super) fn entry(&self, mover: Color, counts: Counts) -> Entry {
        self.cell(mover.first(counts.on_board()), mover.first(counts.in_hand()))
            .entry(mover as usize)
    }

    pub(super) fn table_game(&self, entry: Entry) -> Option<Variant> {
        self.table_games.get(usize::from(entry.0.checked_sub(Entry::TABLE)?)).copied()
    }

    /// The game of the file that answers for these counts, if there is one.
    #[cfg_attr(not(feature = "sectors"), allow(unused_variables))]
    pub(super) fn game_of(
        &self,
        mover: Color,
        counts: Counts,
        database: &Database,
    ) -> Option<Variant> {
        let entry = self.entry(mover, counts);
        #[cfg(feature = "sectors")]
        if let Some(slot) =
            database.store.sector_files.slots().get(usize::from(entry.0).wrapping_sub(1))
        {
            return Some(slot.sector().variant());
        }
        self.table_game(entry)
    }

    /// The first sector to claim a cell keeps it. Returns whether this one got any.
    fn add(&mut self, sector: Sector, entry: Entry, rules: &Rules) -> bool {
        let mut used = false;
        for mover in [Color::White, Color::Black] {
            let (on_board, in_hand) =
                (mover.first(sector.on_board()), mover.first(sector.in_hand()));
            let cell = &mut self.cells[key(on_board, in_hand)];
            let taken = Cell(if *cell == Cell::REMOVAL_ONLY { 0 } else { *cell });
            if taken.entry(mover as usize) == Entry::NONE
                && rules.objection_to(mover, sector.0).is_none()
            {
                *cell = taken.0 | Cell::STORED | u32::from(entry.0) << (16 * mover as u32);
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
