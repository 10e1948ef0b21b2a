//! The order of a sector's positions: row by row, and within a row by colouring.
//!
//! Each occupied square has a *slot*. A *colouring* has a bit for each slot, which says whose the
//! stone is.

use std::ops::Range;

use super::{Rows, Symmetry};
use crate::game::{Position, Sector, board::ALL_SQUARES};

static BINOMIALS: [[u32; 25]; 25] = {
    let mut table = [[0; 25]; 25];
    let mut cell = 0;
    while cell < 25 * 25 {
        let (n, k) = (cell / 25, cell % 25);
        if k == 0 {
            table[n][k] = 1;
        } else if n > 0 {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        }
        cell += 1;
    }
    table
};

/// Each set bit of a mask, as a mask.
#[inline(always)]
pub fn squares(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The middle ring takes the lowest slots. Half of all moves leave it alone, and their rows then
/// differ only in high slots, which the solver rearranges for free.
#[inline(always)]
pub fn middle_first(mask: u32) -> u32 {
    (mask >> 8 | mask << 16) & ALL_SQUARES
}

/// The slot of an occupied square.
#[inline(always)]
pub fn slot(occupied: u32, square: u32) -> usize {
    (middle_first(occupied) & (middle_first(square) - 1)).count_ones() as usize
}

/// The occupied squares, by slot.
#[inline(always)]
pub fn by_slot(occupied: u32) -> impl Iterator<Item = u32> {
    squares(middle_first(occupied)).map(|square| (square << 8 | square >> 16) & ALL_SQUARES)
}

/// The colouring that has the bits of these stones.
#[inline(always)]
pub fn colouring(occupied: u32, stones: u32) -> usize {
    let (occupied, mut colouring) = (middle_first(occupied), 0);
    for stone in squares(middle_first(stones)) {
        colouring |= 1 << (occupied & (stone - 1)).count_ones();
    }
    colouring
}

/// The stones whose bits a colouring has.
#[inline(always)]
pub fn stones_of(occupied: u32, colouring: usize) -> u32 {
    let mut stones = 0;
    for (slot, square) in by_slot(occupied).enumerate() {
        stones |= square * (colouring >> slot & 1) as u32;
    }
    stones
}

/// Numbers the positions of one sector. A colouring has the bits of the side to move.
///
/// A symmetric row has some positions twice or more, and each copy has a number.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    sector: Sector,
    /// On the board, of both sides.
    pub stones: u32,
    movers: usize,
    /// The colourings of a row.
    pub row_length: u32,
}

impl Numbering {
    /// That of a sector.
    #[inline]
    pub fn of(sector: Sector) -> Numbering {
        let [movers, others] = sector.on_board().map(usize::from);
        let row_length = BINOMIALS[movers + others][movers];
        Numbering { sector, stones: (movers + others) as u32, movers, row_length }
    }

    /// One more than the last number.
    #[inline]
    pub fn count(&self) -> u64 {
        u64::from(Rows::get().count(self.stones)) * u64::from(self.row_length)
    }

    /// The number of a position of the sector.
    #[inline]
    pub fn number(&self, position: &Position) -> u64 {
        let occupied = position.mover | position.opponent;
        let (row, symmetry) = Rows::get().locate(occupied);
        let colouring = colouring(symmetry.apply(occupied), symmetry.apply(position.mover));
        self.number_at(row, colouring)
    }

    /// The least number among a position's copies.
    pub fn least_number(&self, position: &Position) -> u64 {
        let occupied = position.mover | position.opponent;
        let (row, symmetry) = Rows::get().locate(occupied);
        let [occupied, mover] = [occupied, position.mover].map(|mask| symmetry.apply(mask));
        let copies =
            Numbering::symmetries_of(occupied).map(|it| colouring(occupied, it.apply(mover)));
        self.number_at(row, copies.fold(colouring(occupied, mover), usize::min))
    }

    /// The number of that colouring of that row.
    #[inline]
    pub fn number_at(&self, row: u32, colouring: usize) -> u64 {
        let mut place = 0;
        for (lower, bit) in squares(colouring as u32).enumerate() {
            place += BINOMIALS[bit.trailing_zeros() as usize][lower + 1];
        }
        u64::from(row) * u64::from(self.row_length) + u64::from(place)
    }

    /// The colouring at that place of a row.
    #[inline]
    pub fn colouring_at(&self, mut place: u32) -> usize {
        let (mut colouring, mut left) = (0, self.movers);
        for slot in (0..self.stones as usize).rev() {
            let without = BINOMIALS[slot][left];
            let taken = u32::from(place >= without);
            place -= taken * without;
            left -= taken as usize;
            colouring |= (taken as usize) << slot;
        }
        colouring
    }

    /// The next larger colouring with as many bits.
    #[inline(always)]
    pub fn next_colouring(colouring: usize) -> usize {
        let carried = colouring + (colouring & colouring.wrapping_neg());
        carried | ((colouring ^ carried) >> 2).wrapping_shr(colouring.trailing_zeros())
    }

    /// Splits a range of numbers into rows, each with its range of places.
    #[inline]
    pub fn rows_in(&self, mut numbers: Range<u64>) -> impl Iterator<Item = (u32, Range<u32>)> {
        let length = u64::from(self.row_length);
        std::iter::from_fn(move || {
            let (row, first) = (numbers.start / length, numbers.start % length);
            let count = numbers.end.saturating_sub(numbers.start).min(length - first);
            numbers.start += count;
            (count > 0).then_some((row as u32, first as u32..(first + count) as u32))
        })
    }

    /// The position with that number, which must be below [`Numbering::count`]. White is to move.
    pub fn position(&self, number: u64) -> Position {
        let length = u64::from(self.row_length);
        let occupied = Rows::get().occupied(self.stones, (number / length) as u32);
        let mover = stones_of(occupied, self.colouring_at((number % length) as u32));
        Position::settled(self.sector.0, mover, occupied ^ mover)
    }

    /// The symmetries, other than the identity, that leave a row's squares as they are.
    #[inline]
    pub fn symmetries_of(occupied: u32) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().skip(1).filter(move |symmetry| symmetry.apply(occupied) == occupied)
    }
}

#[cfg(test)]
#[test]
fn a_number_leads_to_an_image_of_its_position() {
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["std_0_0_9_9", "std_0_1_9_8", "std_3_3_0_0", "std_9_8_0_0", "mora_12_12_0_0"] {
        let numbering = Numbering::of(name.parse().unwrap());
        for _ in 0..500 {
            let number = rng.u64(..numbering.count());
            let position = numbering.position(number);
            let images = Vec::from_iter(Symmetry::all().map(|symmetry| Position {
                mover: symmetry.apply(position.mover),
                opponent: symmetry.apply(position.opponent),
                ..position
            }));
            for image in &images {
                assert!(images.contains(&numbering.position(numbering.number(image))), "{image}");
            }
            let place = (number % u64::from(numbering.row_length)) as u32;
            if place + 1 < numbering.row_length {
                let next = Numbering::next_colouring(numbering.colouring_at(place));
                assert_eq!(next, numbering.colouring_at(place + 1));
            }
        }
    }
}
