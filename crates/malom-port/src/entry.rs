use alloc::{format, string::String};

use crate::Variant;

/// How perfect play ends for the side to move. Better outcomes compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

/// The value of a position for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// The first stored key. It is relative to the sector, so compare grades instead.
    pub key1: i32,
    /// The second stored key. In a draw it is no distance to the end, and may be negative.
    pub key2: i32,
    /// `key1` plus the sector's value. A win has the grade given at [`Variant`], and a loss its
    /// negative. Draws lie between, and higher ones give the opponent more ways to go wrong.
    pub grade: i32,
    /// The result of perfect play.
    pub outcome: Outcome,
    /// Whole turns until the game ends, for a win or a loss.
    pub plies: Option<u32>,
}

impl Entry {
    pub(crate) fn from_keys(
        variant: Variant,
        sector_value: i32,
        key1: i32,
        key2: i32,
    ) -> Result<Self, String> {
        let win = variant.win_grade();
        let grade = key1 + sector_value;
        if grade.abs() > win {
            return Err(format!("grade {grade} is beyond ±{win}"));
        }
        let outcome = match grade {
            _ if grade == win => Outcome::Win,
            _ if grade == -win => Outcome::Loss,
            _ => Outcome::Draw,
        };
        let plies = match outcome {
            Outcome::Win if key2 < 1 => return Err(format!("a win cannot take {key2} plies")),
            Outcome::Loss if key2 < 0 => return Err(format!("a loss cannot take {key2} plies")),
            Outcome::Win | Outcome::Loss => Some(key2.unsigned_abs()),
            Outcome::Draw => None,
        };
        Ok(Self { key1, key2, grade, outcome, plies })
    }
}
