//! What the searcher asks of a database.

use malom_db::{
    Position,
    search::{Prober, ScoreBand},
};

use crate::evaluation::{HIGHEST_EVALUATION, LOWEST_MATE};

/// A source of exact scores.
pub trait Probe {
    /// Whether [`Probe::score`] may know this position, or one that follows without a removal.
    /// The searcher asks at the root and after removals, and until then does not probe.
    fn in_range(&self, position: &Position) -> bool;

    /// The score for the side to move, between 1,000 and 9,000 for a win.
    fn score(&self, position: &Position) -> Option<i32>;
}

/// Knows nothing, and compiles to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoProbe;

impl Probe for NoProbe {
    fn in_range(&self, _: &Position) -> bool {
        false
    }

    fn score(&self, _: &Position) -> Option<i32> {
        None
    }
}

impl Probe for Prober {
    #[inline]
    fn in_range(&self, position: &Position) -> bool {
        // A sector has its counts by mover, which spares sorting them by colour.
        position.sector().is_none_or(|sector| {
            let (on_board, in_hand) = (sector.on_board(), sector.in_hand());
            on_board[0] + in_hand[0] + on_board[1] + in_hand[1] <= self.most_stones()
        })
    }

    #[inline]
    fn score(&self, position: &Position) -> Option<i32> {
        let band = ScoreBand::new(HIGHEST_EVALUATION, LOWEST_MATE).ok()?;
        Prober::score(self, position, position.side_to_move() as i8, band)
    }
}
