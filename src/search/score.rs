//! Verdicts as scores.

use super::Verdict;
use crate::error::Error;

/// The scores that an engine sets aside for database wins: above its evaluation, below its mates.
///
/// A win scores the top of the band, less one for every two plies, and never less than the
/// bottom. A loss scores the negative, and a draw 0. An uncertain result slopes down in the same
/// way from just under the band, but stays at 2 or more, above an engine's bias for repetitions.
/// A result from a table has no length, and scores as the longest would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScoreBand {
    lowest: i32,
    highest: i32,
}

const LOWEST_UNCERTAIN: i32 = 2;

impl ScoreBand {
    /// TGF's band, 49 to 79. It tells distances apart up to 60 plies.
    pub const TGF: ScoreBand = ScoreBand { lowest: 49, highest: 79 };

    /// The band from `lowest` to `highest`, both included.
    ///
    /// # Errors
    ///
    /// If it is empty, or starts below 3.
    #[inline]
    pub fn new(lowest: i32, highest: i32) -> Result<ScoreBand, Error> {
        if lowest <= LOWEST_UNCERTAIN || lowest > highest {
            let cause = format!("{lowest} to {highest} must start at 3 or more, and not be empty");
            return Err(Error::input("score band", cause));
        }
        Ok(ScoreBand { lowest, highest })
    }

    /// The score for the side to move.
    #[inline]
    pub(super) fn score(self, verdict: Verdict, removal_pending: bool) -> i32 {
        // A search compares a pending removal with the finished turns beside it. If the rest of
        // its turn were counted, a mill that wins now would tie with a move that wins later.
        let (wdl, plies) = (verdict.wdl(), verdict.length().saturating_sub(removal_pending.into()));
        let uncertain = wdl as i8 % 2 != 0;
        let (lowest, highest) = if uncertain {
            (LOWEST_UNCERTAIN, self.lowest - 1)
        } else {
            (self.lowest, self.highest)
        };
        (wdl as i32).signum() * highest.saturating_sub_unsigned(plies.div_ceil(2)).max(lowest)
    }
}
