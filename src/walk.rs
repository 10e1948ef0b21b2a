//! Going through the boards of a sector: in order, shuffled, or one at random.

use std::ops::Range;

use crate::{
    Color, Position, Sector,
    random::mixed,
    raw,
    tables::layout::{Numbering, Symmetry},
};

const SYMMETRIES: u64 = 16;

/// Numbers the boards of a sector, in constant memory. White is to move on each.
///
/// ```
/// use malom_db::{Sector, Walk};
///
/// assert_eq!(Walk::up_to_symmetry(Sector::STANDARD_3V3).boards().count(), 169_626);
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    index: raw::Index,
    /// How many numbers each entry has: one for each of its images, or one in all.
    images: u64,
}

impl Walk {
    /// Every board.
    pub fn all(sector: Sector) -> Walk {
        Walk { index: raw::Index::new(sector), images: SYMMETRIES }
    }

    /// One of each set of boards that are turned or mirrored forms of each other.
    pub fn up_to_symmetry(sector: Sector) -> Walk {
        Walk { index: raw::Index::new(sector), images: 1 }
    }

    /// Each board has one of these numbers, and most of them have a board.
    pub fn numbers(&self) -> Range<u64> {
        0..u64::from(self.index.entries()) * self.images
    }

    /// The board with that number, if there is one.
    pub fn get(&self, number: u64) -> Option<Position> {
        let entry = u32::try_from(number / self.images).ok()?;
        let stored = self.index.position(entry)?;
        // A redirect stands for a board that another entry has.
        if self.index.locate(&stored)?.entry != entry {
            return None;
        }
        if self.images == 1 {
            return Some(stored);
        }
        let (images, image) = (raw::images(&stored), (number % self.images) as usize);
        (!images[..image].contains(&images[image])).then_some(images[image])
    }

    /// The boards, by rising number.
    pub fn boards(&self) -> impl Iterator<Item = Position> {
        self.numbers().filter_map(|number| self.get(number))
    }

    /// Every board once. A seed gives the same order in every release.
    pub fn shuffled(&self, seed: u64) -> impl Iterator<Item = Position> {
        let half = self.numbers().end.next_power_of_two().ilog2().div_ceil(2);
        (0..1 << (2 * half)).filter_map(move |number| self.get(permuted(number, half, seed)))
    }
}

/// A Feistel network over numbers of two halves, each of `half` bits.
fn permuted(number: u64, half: u32, seed: u64) -> u64 {
    let mask = (1 << half) - 1;
    let (left, right) = (0..8).fold((number >> half, number & mask), |(left, right), round| {
        (right, left ^ mixed(mixed(seed) ^ (right << 3 | round)) & mask)
    });
    left << half | right
}

impl Sector {
    /// One of each set of its symmetric boards, in a seeded order and a seeded orientation.
    ///
    /// Unlike a [`Walk`], it builds no index, so hundreds of sectors can be drawn from at once.
    pub fn shuffled_boards(self, side_to_move: Color, seed: u64) -> impl Iterator<Item = Position> {
        let numbering = Numbering::of(self);
        let half = numbering.count().next_power_of_two().ilog2().div_ceil(2);
        (0..1 << (2 * half)).filter_map(move |count| {
            let number = Some(permuted(count, half, seed)).filter(|&it| it < numbering.count())?;
            let board = Some(numbering.position(number))
                .filter(|it| numbering.least_number(it) == number)?;
            let image = Symmetry::all().nth((mixed(number ^ seed) % SYMMETRIES) as usize)?;
            let [mover, opponent] = [board.mover, board.opponent].map(|mask| image.apply(mask));
            Some(Position { mover, opponent, side_to_move, ..board })
        })
    }

    /// The side that is to move here in a game that White began. With empty hands it may be either,
    /// and this is White.
    pub const fn usual_mover(self) -> Color {
        if self.in_hand()[0] > self.in_hand()[1] { Color::Black } else { Color::White }
    }

    /// About how many boards it has, up to symmetry.
    pub fn size(self) -> u64 {
        Numbering::of(self).count()
    }

    /// A random board of this sector, with that side to move.
    ///
    /// `below(n)` is your generator's random number below `n`.
    pub fn random_board(
        self,
        side_to_move: Color,
        mut below: impl FnMut(usize) -> usize,
    ) -> Position {
        let mut squares: [u32; 24] = std::array::from_fn(|square| 1 << square);
        for last in 1..squares.len() {
            squares.swap(last, below(last + 1).min(last));
        }
        let mut stones = squares.into_iter();
        let [mover, opponent] =
            self.on_board().map(|count| stones.by_ref().take(count.into()).sum());
        Position { side_to_move, ..Position::settled(self.0, mover, opponent) }
    }
}
