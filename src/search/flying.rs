//! All of 3v3 as a table of bytes, small enough for a processor's second cache.
//!
//! It is filled by the reader's own symmetries and probes, and works out neither.

use super::Verdict;
use crate::{
    game::Wdl,
    sectors::{self, Reader},
};

/// There are 2,024 masks of three stones. A power of two lets a shift find a row.
const MASKS: usize = 2048;
const SYMMETRIES: usize = 16;
/// The mover's masks fall into 158 classes. The other rows are never touched, so take no memory.
const CELLS: usize = 256 * MASKS;
const HALF: usize = 1 << 12;
/// What a stone adds to a number. Three of them cancel the start, and leave only the rank.
const STONE: u32 = MASKS as u32;
/// The low bits of a cell hold the plies. Above them is the [`Wdl`].
const PLY_BITS: u32 = 5;
const NO_BOARD: i8 = i8::MAX;

/// A mask's number is the sum of a term for each half.
struct MaskNumbers {
    low: [u32; HALF],
    high: [u32; HALF],
}

impl MaskNumbers {
    /// Comes with the masks in order: a high half picks a run of numbers, and a low half one of them.
    fn new() -> (MaskNumbers, Vec<u32>) {
        let (mut low, mut high, mut masks) = ([0; HALF], [0; HALF], Vec::new());
        let mut halves_with = [const { Vec::new() }; 4];
        for half in 0..HALF as u32 {
            low[half as usize] = half.count_ones() * STONE;
            if let Some(alike) = halves_with.get_mut(half.count_ones() as usize) {
                low[half as usize] += alike.len() as u32;
                alike.push(half);
            }
        }
        for half in 0..HALF as u32 {
            high[half as usize] = (half.count_ones() * STONE).wrapping_sub(3 * STONE);
            if let Some(left) = 3_u32.checked_sub(half.count_ones()) {
                high[half as usize] += masks.len() as u32;
                masks.extend(halves_with[left as usize].iter().map(|low| half << 12 | low));
            }
        }
        (MaskNumbers { low, high }, masks)
    }

    /// It is below [`MASKS`] only for three stones. Bits off the board are not looked at.
    #[inline(always)]
    fn of(&self, mask: u32) -> usize {
        self.low[mask as usize % HALF].wrapping_add(self.high[mask as usize / HALF % HALF]) as usize
    }
}

/// Where the rows of a mover's mask start.
#[derive(Clone, Copy, Default)]
struct MoverRows {
    images: u32,
    cells: u32,
}

pub(super) struct FlyingTable {
    numbering: MaskNumbers,
    movers: [MoverRows; MASKS],
    /// For each symmetry, the number of each mask's image.
    images: Box<[u16; SYMMETRIES * MASKS]>,
    /// For each class of the mover's masks, by the number of the opponent's image.
    cells: Box<[i8; CELLS]>,
}

impl FlyingTable {
    /// The longest game of 3v3. With this many plies left, every verdict stands.
    pub(super) const MOST_PLIES: u32 = 26;

    /// An entry that is damaged, or no real one of 3v3, is left for the usual probe to deal with.
    pub(super) fn new(reader: &Reader) -> FlyingTable {
        let (numbering, masks) = MaskNumbers::new();
        let mut table = FlyingTable {
            numbering,
            movers: [MoverRows::default(); MASKS],
            images: vec![0; SYMMETRIES * MASKS].try_into().expect("the length is right"),
            cells: vec![0; CELLS].try_into().expect("the length is right"),
        };
        let mut next_row = 0;
        for (number, &mask) in masks.iter().enumerate() {
            let mut smallest = (number, 0);
            for operation in 0..SYMMETRIES {
                let image = table.numbering.of(sectors::transform(operation as u8, mask));
                table.images[operation * MASKS + number] = image as u16;
                if image <= smallest.0 {
                    smallest = (image, operation);
                }
            }
            let (first_of_class, operation) = smallest;
            if first_of_class == number {
                for (cell, &opponent) in table.cells[next_row..].iter_mut().zip(&masks) {
                    *cell = cell_of(reader, mask, opponent).unwrap_or(NO_BOARD);
                }
                table.movers[number].cells = next_row as u32;
                next_row += MASKS;
            }
            table.movers[number] =
                MoverRows { images: (operation * MASKS) as u32, ..table.movers[first_of_class] };
        }
        table
    }

    /// Masks that are not a board of 3v3 have no verdict.
    #[inline(always)]
    pub(super) fn get(&self, mover: u32, opponent: u32) -> Option<Verdict> {
        if (mover | opponent) >> 24 != 0 {
            return None;
        }
        let (mover, opponent) = (self.numbering.of(mover), self.numbering.of(opponent));
        if mover | opponent >= MASKS {
            return None;
        }
        let rows = self.movers[mover % MASKS];
        let image = self.images[(rows.images as usize + opponent) % (SYMMETRIES * MASKS)];
        let cell = self.cells[(rows.cells as usize + usize::from(image)) % CELLS];
        let wdl = match cell >> PLY_BITS {
            -2 => Wdl::Loss,
            -1 => Wdl::LossOrDraw,
            0 => Wdl::Draw,
            1 => Wdl::WinOrDraw,
            2 => Wdl::Win,
            _ => return None,
        };
        Some(Verdict::new(wdl, cell as u32 % (1 << PLY_BITS)))
    }
}

fn cell_of(reader: &Reader, mover: u32, opponent: u32) -> Option<i8> {
    let verdict = Verdict::of_entry(reader.probe(mover, opponent).ok()?, reader.win_grade());
    (verdict.length() <= FlyingTable::MOST_PLIES)
        .then(|| (verdict.wdl() as i8) << PLY_BITS | verdict.length() as i8)
}

#[cfg(test)]
#[test]
fn only_three_stones_have_a_number() {
    let (numbering, masks) = MaskNumbers::new();
    for mask in 0..1_u32 << 24 {
        match mask.count_ones() {
            3 => assert_eq!(masks[numbering.of(mask)], mask),
            _ => assert!(numbering.of(mask) >= MASKS, "{mask:#x}"),
        }
    }
}
