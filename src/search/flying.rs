//! All of 3v3 as one flat table, so that a probe of it is a single read.
//!
//! It is filled by probing every board, and knows nothing of symmetry.

use super::{Verdict, Wdl};
use crate::{ffi::Reader, store::Buffer};

/// There are 2,024 masks of three stones. A power of two lets a shift find the row.
const ROW: usize = 2048;
const HALF: usize = 1 << 12;
/// What a stone adds to a number. Three of them cancel the start, and leave only the rank.
const STONE: u32 = 1 << 24;
/// The low bits of a cell hold the plies. Above them is the [`Wdl`], counted from 1 for a loss.
const PLY_BITS: u32 = 5;

pub(super) struct FlyingTable {
    low: [u32; HALF],
    high: [u32; HALF],
    /// By the mover's number and then the opponent's. A cell of 0 is no board.
    cells: Buffer,
}

impl FlyingTable {
    /// The longest game of 3v3. With this many plies left, every verdict stands.
    pub(super) const MOST_PLIES: u32 = 26;

    /// An entry that is damaged, or no real one of 3v3, is left for the usual probe to deal with.
    pub(super) fn new(reader: &Reader) -> Option<FlyingTable> {
        let cells = Buffer::zeroed(ROW * ROW).ok()?;
        let mut table = FlyingTable { low: [0; HALF], high: [0; HALF], cells };
        let masks = table.number_the_masks();
        for (row, &mover) in table.cells.as_mut().chunks_exact_mut(ROW).zip(&masks) {
            for (cell, &opponent) in
                row.iter_mut().zip(&masks).filter(|(_, mask)| mover & **mask == 0)
            {
                let Ok(stored) = reader.probe(mover, opponent) else { continue };
                let verdict = Verdict::of_entry(stored, reader.win_grade());
                if verdict.length() <= FlyingTable::MOST_PLIES {
                    *cell = (verdict.wdl() as i8 / 2 + 2).cast_unsigned() << PLY_BITS
                        | verdict.length() as u8;
                }
            }
        }
        Some(table)
    }

    /// In ascending order: a mask's high half picks a run of numbers, and its low half one of them.
    fn number_the_masks(&mut self) -> Vec<u32> {
        let mut halves_with = [const { Vec::new() }; 13];
        for half in 0..HALF as u32 {
            let alike = &mut halves_with[half.count_ones() as usize];
            self.low[half as usize] = half.count_ones() * STONE + alike.len() as u32;
            alike.push(half);
        }
        let mut masks = Vec::new();
        for high in 0..HALF as u32 {
            let start = high.count_ones() * STONE + masks.len() as u32;
            self.high[high as usize] = start.wrapping_sub(3 * STONE);
            if let Some(left) = 3_u32.checked_sub(high.count_ones()) {
                masks.extend(halves_with[left as usize].iter().map(|low| high << 12 | low));
            }
        }
        masks
    }

    /// Masks that are not a board of 3v3 have no verdict.
    #[inline(always)]
    pub(super) fn get(&self, mover: u32, opponent: u32) -> Option<Verdict> {
        let number = |mask: u32| {
            let high = self.high.get(mask as usize / HALF)?;
            Some(self.low[mask as usize % HALF].wrapping_add(*high) as usize)
        };
        // A wrong count of stones on either side leads far past the end.
        let place = number(mover)?.checked_mul(ROW)?.checked_add(number(opponent)?)?;
        let cell = *self.cells.as_ref().get(place)?;
        let wdl = [None, Some(Wdl::Loss), Some(Wdl::Draw), Some(Wdl::Win)]
            [usize::from(cell >> PLY_BITS) % 4]?;
        Some(Verdict::new(wdl, u32::from(cell) % (1 << PLY_BITS)))
    }
}
