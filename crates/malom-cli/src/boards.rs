//! Walking through the boards of a sector, in order or shuffled, in constant memory.

use std::ops::Range;

use malom_db::{Answer, Database, Error, ErrorKind, Position, Sector, Value, raw};

const SYMMETRIES: u64 = 16;

/// Every board has White to move.
pub struct Boards {
    index: raw::Index,
    /// How many numbers each entry has: one for each of its images, or one in all.
    images: u64,
}

impl Boards {
    pub fn all(sector: Sector) -> Boards {
        Boards { index: raw::Index::new(sector), images: SYMMETRIES }
    }

    /// One of each set of boards that are images of each other.
    pub fn up_to_symmetry(sector: Sector) -> Boards {
        Boards { index: raw::Index::new(sector), images: 1 }
    }

    /// Each board has one of these numbers, and most of them have a board.
    pub fn numbers(&self) -> Range<u64> {
        0..u64::from(self.index.entries()) * self.images
    }

    pub fn get(&self, number: u64) -> Option<Position> {
        let (entry, operation) = ((number / self.images) as u32, (number % self.images) as usize);
        let stored = self.index.position(entry)?;
        self.index.locate(&stored).filter(|location| location.entry == entry)?;
        if self.images == 1 {
            return Some(stored);
        }
        let images = raw::images(&stored);
        (!images[..operation].contains(&images[operation])).then_some(images[operation])
    }

    /// Every board once. A seed gives the same order in every release.
    pub fn shuffled(&self, seed: u64) -> impl Iterator<Item = Position> {
        let end = self.numbers().end;
        let half = end.next_power_of_two().ilog2().div_ceil(2);
        let shuffled = (0..1 << (2 * half)).map(move |number| permuted(number, half, seed));
        shuffled.filter(move |&number| number < end).filter_map(|number| self.get(number))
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

/// The finishing step of SplitMix64.
fn mixed(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Brings a sector into memory for a walk through much of it. If it does not fit, it stays on disk.
pub fn load(database: &Database, sector: Sector) -> Result<(), Error> {
    match database.preload(sector) {
        Err(error) if error.kind() != ErrorKind::OutOfMemory => Err(error),
        _ => Ok(()),
    }
}

/// Hands `each` the boards with their values. The database must have their sector.
pub fn label<E: From<Error>>(
    database: &Database,
    mut boards: impl Iterator<Item = Position>,
    mut each: impl FnMut(&Position, Value) -> Result<(), E>,
) -> Result<(), E> {
    let (mut batch, mut answers) = (Vec::new(), Vec::new());
    loop {
        batch.clear();
        answers.clear();
        batch.extend(boards.by_ref().take(1024));
        if batch.is_empty() {
            return Ok(());
        }
        let probed = database.probe_batch(&batch, &mut answers);
        for (position, answer) in batch.iter().zip(&answers) {
            let Answer::Known(value) = answer else { unreachable!("the sector is covered") };
            each(position, *value)?;
        }
        probed?;
    }
}
