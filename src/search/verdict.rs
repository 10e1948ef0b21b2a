//! What a probe says, once the move limit is taken into account.

use std::{cmp::Ordering, hint::select_unpredictable, ops::Neg};

use crate::{Outcome, Value, ffi::Stored};

/// Win, draw or loss for the side to move, under the engine's move limit.
///
/// A greater one is a better one, and `-wdl` is the other player's. Without a limit, and in the
/// sector file of 3v3, the two uncertain kinds never occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(i8)]
pub enum Wdl {
    /// A loss, in spite of the limit.
    Loss = -2,
    /// A loss, unless the limit comes first.
    LossOrDraw = -1,
    /// A draw, by best play or by the limit.
    Draw = 0,
    /// A win, unless the limit comes first.
    WinOrDraw = 1,
    /// A win, in spite of the limit.
    Win = 2,
}

impl Wdl {
    /// That outcome, unless the limit comes first.
    pub(super) const fn uncertain(outcome: Outcome) -> Wdl {
        match outcome {
            Outcome::Loss => Wdl::LossOrDraw,
            Outcome::Draw => Wdl::Draw,
            Outcome::Win => Wdl::WinOrDraw,
        }
    }

    /// Whether a turn that is worth `played` is a blunder in a position that is worth this: whether
    /// it certainly worsens the outcome. Where the limit leaves a doubt, the turn gets the benefit.
    pub const fn is_spoilt_by(self, played: Wdl) -> bool {
        matches!(
            (self, played),
            (Wdl::Win, Wdl::Draw | Wdl::LossOrDraw | Wdl::Loss)
                | (Wdl::WinOrDraw | Wdl::Draw, Wdl::Loss)
        )
    }

    /// The outcome, unless it depends on the limit in a way that the probe cannot tell.
    #[inline]
    pub const fn certain(self) -> Option<Outcome> {
        match self {
            Wdl::Loss => Some(Outcome::Loss),
            Wdl::Draw => Some(Outcome::Draw),
            Wdl::Win => Some(Outcome::Win),
            Wdl::LossOrDraw | Wdl::WinOrDraw => None,
        }
    }
}

impl From<Outcome> for Wdl {
    #[inline]
    fn from(outcome: Outcome) -> Wdl {
        match outcome {
            Outcome::Loss => Wdl::Loss,
            Outcome::Draw => Wdl::Draw,
            Outcome::Win => Wdl::Win,
        }
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    #[inline]
    fn neg(self) -> Wdl {
        match self {
            Wdl::Loss => Wdl::Win,
            Wdl::LossOrDraw => Wdl::WinOrDraw,
            Wdl::Draw => Wdl::Draw,
            Wdl::WinOrDraw => Wdl::LossOrDraw,
            Wdl::Win => Wdl::Loss,
        }
    }
}

/// A [`Wdl`] with its distance. A greater one is a better one: a faster win, or a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    wdl: Wdl,
    /// Zero in a draw.
    plies: u32,
}

impl Verdict {
    pub(super) const DRAW: Verdict = Verdict { wdl: Wdl::Draw, plies: 0 };

    /// `plies` must be 0 in a draw.
    #[inline]
    pub(super) const fn new(wdl: Wdl, plies: u32) -> Verdict {
        Verdict { wdl, plies }
    }

    /// As [`Verdict::certain`], straight from an entry. `win` is its sector's grade of a win.
    #[inline]
    pub(super) fn of_entry(stored: Stored, win: i32) -> Verdict {
        let decided = select_unpredictable(stored.grade() > 0, Wdl::Win, Wdl::Loss);
        let is_decided = stored.grade().abs() == win;
        Verdict {
            wdl: select_unpredictable(is_decided, decided, Wdl::Draw),
            plies: select_unpredictable(is_decided, stored.key2() as u32, 0),
        }
    }

    /// The plies, or 0 in a draw.
    #[inline]
    pub(super) const fn length(self) -> u32 {
        self.plies
    }

    /// The database's value, where the limit is known not to touch it.
    #[inline]
    pub(super) fn certain(value: Value) -> Verdict {
        Verdict { wdl: value.outcome().into(), plies: value.plies().unwrap_or(0) }
    }

    /// The database's value, where the limit may touch it.
    pub(super) fn uncertain(value: Value) -> Verdict {
        Verdict { wdl: Wdl::uncertain(value.outcome()), ..Verdict::certain(value) }
    }

    /// The verdict on the turn that leads to a position with this one.
    pub(super) fn of_turn_leading_here(self) -> Verdict {
        Verdict { wdl: -self.wdl, plies: self.plies().map_or(0, |plies| plies + 1) }
    }

    /// Win, draw or loss.
    #[inline]
    pub const fn wdl(self) -> Wdl {
        self.wdl
    }

    /// The database's distance to the end in whole turns, as [`Value::plies`]. A draw has none.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        if matches!(self.wdl, Wdl::Draw) { None } else { Some(self.plies) }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Verdict) -> Ordering {
        let key =
            |verdict: &Verdict| (verdict.wdl, -(verdict.wdl as i64) * i64::from(verdict.plies));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Verdict) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
