//! One position of a plane.
//!
//! In a plane, a colouring has the bits of the *attacker*: the side whose wins are being found.

use std::iter;

use malom_db::{
    Variant,
    tables::layout::{Rows, Symmetry},
};

use super::{
    colourings::{colouring, stones_of},
    geometry::is_symmetric,
};

/// What the side to move wants. Each goal has a plane, whose bits say where it is reached.
///
/// A turn reaches one goal exactly if the other side then misses the other goal. The attacker is
/// the same side before and after, so no turn swaps the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The attacker is to move, and wins.
    Win,
    /// The defender is to move, and does not lose.
    Hold,
}

impl Goal {
    pub(super) const BOTH: [Goal; 2] = [Goal::Win, Goal::Hold];

    #[inline(always)]
    pub(super) fn other(self) -> Goal {
        if self == Goal::Win { Goal::Hold } else { Goal::Win }
    }

    /// A pair in the order of [`Goal::BOTH`], with this goal's item first.
    pub(super) fn first<T>(self, [win, hold]: [T; 2]) -> [T; 2] {
        if self == Goal::Win { [win, hold] } else { [hold, win] }
    }

    /// The bit that a colouring has for a stone of the side to move.
    #[inline(always)]
    pub(super) fn colour(self) -> bool {
        self == Goal::Win
    }
}

/// The stones of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) occupied: u32,
    pub(super) attacker: u32,
}

impl Board {
    #[inline(always)]
    pub(super) fn at(occupied: u32, colouring: usize) -> Board {
        Board { occupied, attacker: stones_of(occupied, colouring) }
    }

    /// The stones of the side that has this goal.
    #[inline(always)]
    pub(super) fn stones(self, goal: Goal) -> u32 {
        if goal.colour() { self.attacker } else { self.occupied ^ self.attacker }
    }

    /// With that side's stones put on or taken off these squares.
    #[inline(always)]
    pub(super) fn toggled(self, goal: Goal, squares: u32) -> Board {
        let attacker = if goal.colour() { self.attacker ^ squares } else { self.attacker };
        Board { occupied: self.occupied ^ squares, attacker }
    }

    #[inline(always)]
    fn colouring_under(self, symmetry: Symmetry) -> usize {
        colouring(symmetry.apply(self.occupied), symmetry.apply(self.attacker))
    }

    /// Its row and its colouring there.
    #[inline(always)]
    pub(super) fn place(self) -> (u32, usize) {
        let (row, symmetry) = Rows::get().locate(self.occupied);
        (row, self.colouring_under(symmetry))
    }

    /// Whether that side has a stone next to an empty square.
    #[inline(always)]
    pub(super) fn can_slide(self, goal: Goal, variant: Variant) -> bool {
        variant.neighbours(self.stones(goal)) & !self.occupied != 0
    }

    /// Its row, and every colouring that stands for it there. A symmetric row may have several.
    #[inline(always)]
    pub(super) fn places(self) -> (u32, impl Iterator<Item = usize>) {
        let (row, symmetry) = Rows::get().locate(self.occupied);
        let own = symmetry.apply(self.occupied);
        let tried = if is_symmetric(self.occupied.count_ones(), row) { usize::MAX } else { 0 };
        let is_alike =
            move |&other: &Symmetry| other != symmetry && other.apply(self.occupied) == own;
        let others = Symmetry::all().take(tried).filter(is_alike);
        (
            row,
            iter::once(self.colouring_under(symmetry))
                .chain(others.map(move |other| self.colouring_under(other))),
        )
    }
}
