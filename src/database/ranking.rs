//! What the ranker is asked, and what it answers.

use super::Evaluation;
use crate::game::{Answer, Sector, Turn};

/// What [`Database::rank`](crate::Database::rank) is to measure. Start from a constant, and set
/// what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// Whether only the best turns are wanted. The others are left out as soon as they are known to
    /// be worse, which is far quicker. The best always make progress.
    pub best_only: bool,
    /// Whether to give each [`Evaluation::to_removal`]. Without it, all turns that keep a table's
    /// outcome are best, and playing those may go round in circles.
    pub distances: bool,
    /// Whether a sector file's grades tell draws apart. Otherwise all draws are best.
    pub grades: bool,
    /// Whether to count the losing replies to each drawing turn.
    pub traps: bool,
}

impl Detail {
    /// Every turn, with what one lookup says of it.
    pub const OUTCOMES: Detail =
        Detail { best_only: false, distances: false, grades: true, traps: false };
    /// Every turn, with its distance to the next removal.
    pub const DISTANCES: Detail = Detail { distances: true, ..Detail::OUTCOMES };
    /// The turns to play: the quickest wins, or all draws, or the slowest losses.
    pub const BEST: Detail = Detail { best_only: true, grades: false, ..Detail::OUTCOMES };
}

/// The turns of a game's position with their values, best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    pub(super) value: Answer<Evaluation>,
    pub(super) turns: Vec<RankedTurn>,
    pub(super) missing: Option<Missing>,
}

/// One turn of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedTurn {
    /// The turn.
    pub turn: Turn,
    /// Its value for the player who makes it. The plies count this turn.
    pub value: Answer<Evaluation>,
    /// Whether it is proven that no turn is better. Traps play no part in that.
    pub best: bool,
    /// For a drawing turn, if traps were asked for and every reply is covered. With
    /// [`Detail::best_only`], the counting stops for a turn that cannot be among the strongest.
    pub replies: Option<Replies>,
    pub(super) is_strongest: bool,
}

/// The opponent's replies to a drawing turn. The larger the share that loses, the better the trap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Replies {
    /// How many there are.
    pub all: u16,
    /// How many of them lose.
    pub losing: u16,
}

/// A file without which no turn can be called best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// That sector's table, or its sector file.
    Outcomes(Sector),
    /// That sector's distances.
    Distances(Sector),
}

impl Missing {
    /// The sector at fault.
    pub fn sector(self) -> Sector {
        let (Missing::Outcomes(sector) | Missing::Distances(sector)) = self;
        sector
    }

    /// The name of the file.
    pub fn file_name(self) -> String {
        match self {
            Missing::Outcomes(sector) => sector.file_name(),
            Missing::Distances(sector) => sector.distances_name(),
        }
    }
}

impl Ranking {
    /// The position's value. It is also known without a file of its own, where its turns prove it.
    pub fn value(&self) -> Answer<Evaluation> {
        self.value
    }

    /// The turns, best first. Those into a missing sector come last, whatever they may be worth.
    ///
    /// Equal turns come in an order that may change between releases.
    pub fn turns(&self) -> &[RankedTurn] {
        &self.turns
    }

    /// The turns that are proven to be best. There are none when the game is over, or for want of
    /// what [`Ranking::missing`] names.
    pub fn best(&self) -> impl Iterator<Item = Turn> + use<'_> {
        self.turns.iter().take_while(|ranked| ranked.best).map(|ranked| ranked.turn)
    }

    /// The turns that nothing measured tells from the first, if that keeps the outcome. With traps,
    /// they are the best traps among the best turns. Without the file of distances, they keep a win
    /// but may never finish it.
    pub fn strongest(&self) -> impl Iterator<Item = Turn> + use<'_> {
        self.turns.iter().take_while(|ranked| ranked.is_strongest).map(|ranked| ranked.turn)
    }

    /// Why no turn is best, unless the game is over.
    pub fn missing(&self) -> Option<Missing> {
        self.missing
    }
}
