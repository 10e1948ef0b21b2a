//! Finds the number of a board's entry.

use alloc::vec::Vec;
use core::iter;

use crate::symmetry::{SQUARES, SYMMETRIES};

/// Pascal's triangle: `CHOOSE[n][k]` is the number of ways to put `k` stones on `n` squares.
static CHOOSE: [[u32; SQUARES + 1]; SQUARES + 1] = {
    let mut rows = [[0; SQUARES + 1]; SQUARES + 1];
    let mut n = 0;
    while n <= SQUARES {
        rows[n][0] = 1;
        let mut k = 1;
        while k <= n {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    rows
};

#[derive(Clone)]
pub(crate) struct Index {
    /// The mover's masks that no symmetry makes smaller, in ascending order.
    representatives: Vec<u32>,
    entries_per_class: u32,
}

impl Index {
    /// Takes the counts of a sector that exists, so neither is above 12.
    pub(crate) fn new(on_board: [u8; 2]) -> Self {
        let [movers, opponents] = on_board.map(usize::from);
        let representatives = ascending_masks(movers)
            .filter(|&mask| SYMMETRIES.iter().all(|symmetry| symmetry.apply(mask) >= mask))
            .collect();
        Self { representatives, entries_per_class: CHOOSE[SQUARES - movers][opponents] }
    }

    /// The largest sector, eight stones against eight, has 603,332,730.
    pub(crate) fn entries(&self) -> u32 {
        self.representatives.len() as u32 * self.entries_per_class
    }

    pub(crate) fn entry_number(&self, representative: u32, opponent: u32) -> u32 {
        let class = self.representatives.partition_point(|&other| other < representative);
        class as u32 * self.entries_per_class + rank(representative, opponent)
    }
}

/// Turns the board so that the mover's mask is its class's representative.
pub(crate) fn orient(mover: u32, opponent: u32) -> (u32, u32) {
    let mut board = (mover, opponent);
    for symmetry in &SYMMETRIES {
        let image = symmetry.apply(mover);
        if image < board.0 {
            board = (image, symmetry.apply(opponent));
        }
    }
    board
}

/// Counts the smaller masks of as many stones as `opponent` that also keep clear of `mover`.
fn rank(mover: u32, opponent: u32) -> u32 {
    let free_squares = (0..SQUARES).filter(|square| mover >> square & 1 == 0);
    let mut stones = 0;
    let mut smaller = 0;
    for (free_below, square) in free_squares.enumerate() {
        if opponent >> square & 1 == 1 {
            stones += 1;
            smaller += CHOOSE[free_below][stones];
        }
    }
    smaller
}

fn ascending_masks(stones: usize) -> impl Iterator<Item = u32> {
    // The top stone of the lowest run moves up one square, and the rest of the run drops to bit 0.
    let next = |&mask: &u32| {
        (mask != 0).then(|| {
            let start = mask.trailing_zeros();
            let run = (mask >> start).trailing_ones();
            (mask + (1 << start)) | ((1 << (run - 1)) - 1)
        })
    };
    iter::successors(Some((1 << stones) - 1), next).take_while(|mask| mask >> SQUARES == 0)
}
