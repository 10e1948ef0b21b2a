//! Counting the outcomes of a sector.

use super::layout::{Numbering, Rows, Symmetry, stones_of};
use crate::game::Outcome;

/// How many positions are won, drawn and lost for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OutcomeCounts {
    /// Those that it wins.
    pub wins: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that it loses.
    pub losses: u64,
}

impl OutcomeCounts {
    /// Wins, draws and losses together.
    pub const fn total(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn add(&mut self, outcome: Outcome) {
        self.wins += u64::from(outcome == Outcome::Win);
        self.draws += u64::from(outcome == Outcome::Draw);
        self.losses += u64::from(outcome == Outcome::Loss);
    }
}

/// Counts outcomes, and of a position's symmetric copies only the smallest.
pub(crate) struct Counter {
    pub(crate) counts: OutcomeCounts,
    stones: u32,
    row: Option<u32>,
    occupied: u32,
    symmetries: Vec<Symmetry>,
}

impl Counter {
    pub(crate) fn new(Numbering { stones, .. }: Numbering) -> Counter {
        Counter {
            counts: OutcomeCounts::default(),
            stones,
            row: None,
            occupied: 0,
            symmetries: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, row: u32, colouring: usize, outcome: Outcome) {
        if self.row.replace(row) != Some(row) {
            self.occupied = Rows::get().occupied(self.stones, row);
            self.symmetries = Numbering::symmetries_of(self.occupied).collect();
        }
        if !self.symmetries.is_empty() {
            let mover = stones_of(self.occupied, colouring);
            if self.symmetries.iter().any(|symmetry| symmetry.apply(mover) < mover) {
                return;
            }
        }
        self.counts.add(outcome);
    }
}
