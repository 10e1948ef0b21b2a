//! Counting the outcomes of a sector.

use std::cmp::Ordering;

use super::layout::{Numbering, Rows, Symmetry, stones_of};
use crate::Outcome;

/// How many positions or turns are won, drawn and lost for the side to move.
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

    /// Compares the shares that are lost. Of none at all, none is.
    pub(crate) fn cmp_losing_share(&self, other: &OutcomeCounts) -> Ordering {
        let crossed =
            |one: &Self, other: &Self| u128::from(one.losses) * u128::from(other.total().max(1));
        crossed(self, other).cmp(&crossed(other, self))
    }

    pub(crate) fn add(&mut self, outcome: Outcome) {
        self.wins += u64::from(outcome == Outcome::Win);
        self.draws += u64::from(outcome == Outcome::Draw);
        self.losses += u64::from(outcome == Outcome::Loss);
    }
}

/// Counts outcomes, and of a position's symmetric copies only the smallest.
pub(super) struct Counter {
    pub(super) counts: OutcomeCounts,
    stones: u32,
    row: Option<u32>,
    occupied: u32,
    symmetries: Vec<Symmetry>,
}

impl Counter {
    pub(super) fn new(Numbering { stones, .. }: Numbering) -> Counter {
        Counter {
            counts: OutcomeCounts::default(),
            stones,
            row: None,
            occupied: 0,
            symmetries: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn add(&mut self, row: u32, colouring: usize, outcome: Outcome) {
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
