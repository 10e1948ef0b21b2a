//! What a probe says, once the move limit is taken into account.

use std::cmp::Ordering;

use crate::{
    database::Evaluation,
    game::{Position, Turn, Value, Wdl},
};

/// A [`Wdl`] with its distance. A greater one is a better one: a faster win, or a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    wdl: Wdl,
    /// Zero if it was not measured. Only a finished game is at that distance, and it has its plies.
    to_removal: u16,
    /// Zero in a draw, and [`Verdict::UNKNOWN`] in a table's win or loss.
    plies: u32,
}

impl Verdict {
    /// It counts as longer than any win.
    pub(super) const UNKNOWN: u32 = u32::MAX;

    /// `plies` must be 0 in a draw.
    #[inline]
    pub(super) const fn new(wdl: Wdl, plies: u32) -> Verdict {
        Verdict { wdl, to_removal: 0, plies }
    }

    /// `wdl` is what the limit makes of the value.
    pub(super) fn of_value(value: Value, wdl: Wdl) -> Verdict {
        Verdict::new(wdl, value.plies().filter(|_| wdl != Wdl::Draw).unwrap_or(0))
    }

    pub(super) fn of_table(wdl: Wdl) -> Verdict {
        Verdict::new(wdl, if wdl == Wdl::Draw { 0 } else { Verdict::UNKNOWN })
    }

    /// The plies, or 0 in a draw, or [`Verdict::UNKNOWN`].
    #[inline]
    pub(super) const fn length(self) -> u32 {
        self.plies
    }

    /// The verdict on the turn that leads to a position with this one.
    pub(super) fn of_turn(self, position: &Position, turn: Turn) -> Verdict {
        Verdict::new(
            position.across(turn, self.wdl),
            self.plies.saturating_add(u32::from(self.wdl != Wdl::Draw)),
        )
    }

    /// Win, draw or loss.
    #[inline]
    pub const fn wdl(self) -> Wdl {
        self.wdl
    }

    /// The plies to the end, as [`Value::plies`]. A draw has none, and nor has a table.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        match (self.wdl, self.plies) {
            (Wdl::Draw, _) | (_, Verdict::UNKNOWN) => None,
            (_, plies) => Some(plies),
        }
    }

    /// In a table's win or loss, [`Evaluation::to_removal`], if it was asked for and is known.
    #[inline]
    pub fn to_removal(self) -> Option<u32> {
        Some(self.to_removal.into()).filter(|&plies| plies > 0)
    }
}

impl From<Evaluation> for Verdict {
    fn from(evaluation: Evaluation) -> Verdict {
        match evaluation.value() {
            Some(value) => Verdict::of_value(value, evaluation.wdl()),
            None => Verdict {
                to_removal: evaluation.to_removal().unwrap_or(0) as u16,
                ..Verdict::of_table(evaluation.wdl())
            },
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Verdict) -> Ordering {
        let key = |&Verdict { wdl, plies, to_removal }: &Verdict| {
            let hurry = -(wdl as i64);
            (wdl, hurry * i64::from(plies), hurry * i64::from(to_removal))
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Verdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
