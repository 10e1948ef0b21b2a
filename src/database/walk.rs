//! Going through the boards of a sector: in order, shuffled, or one at random.

use std::ops::Range;

use crate::{
    database::raw,
    game::{Position, Sector, random::permuted},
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
