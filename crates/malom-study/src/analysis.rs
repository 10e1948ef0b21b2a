//! All that may be asked about one position.

use malom_db::{
    Answer, Database, Error, Evaluation, Outcome, Position, Ranking, Turn, tables::OutcomeCounts,
};

/// What to find out, beyond the position's value. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// The value of each turn.
    pub turns: bool,
    /// The distance to the next removal.
    pub distance: bool,
    /// For each drawing turn, how many of the replies lose. It takes `turns`.
    pub traps: bool,
    /// The position's [canonical key](Position::canonical_key).
    pub key: bool,
    /// The plies without a placement or removal that draw the game. It implies `distance`.
    pub move_limit: Option<u16>,
}

impl Detail {
    pub(crate) fn has_distance(self) -> bool {
        self.distance || self.move_limit.is_some()
    }

    /// Whether the next removal comes before the move limit draws, if both are known. `value` is
    /// that of the position or of one of its turns. It says nothing about later removals.
    pub fn is_in_time(self, position: &Position, value: Evaluation) -> Option<bool> {
        let (limit, plies, setup) = (self.move_limit?, value.to_removal()?, position.setup());
        Some(setup.removal_pending || u32::from(setup.clock) + plies <= limit.into())
    }
}

/// The answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// What was asked about.
    pub position: Position,
    /// What was asked for.
    pub detail: Detail,
    /// For the side to move.
    pub value: Answer<Evaluation>,
    /// Its turns, if they were asked for.
    pub ranking: Option<Ranking<Evaluation>>,
    replies: Vec<(Turn, OutcomeCounts)>,
}

impl Analysis {
    /// Asks the database.
    ///
    /// # Errors
    ///
    /// If a file is damaged or cannot be read.
    pub fn of(database: &Database, position: Position, detail: Detail) -> Result<Analysis, Error> {
        let ranking = match (detail.turns, detail.has_distance()) {
            (false, _) => None,
            (true, false) => Some(database.evaluate_turns(&position)?),
            (true, true) => Some(database.evaluate_turns_with_distance(&position)?),
        };
        let value = match &ranking {
            Some(ranking) => ranking.value(),
            None if detail.has_distance() => database.evaluate_with_distance(&position)?,
            None => database.evaluate(&position)?,
        };
        let mut replies = Vec::new();
        for ranked in ranking.iter().flat_map(Ranking::turns).filter(|_| detail.traps) {
            if ranked.value.known().is_some_and(|it| it.outcome() == Outcome::Draw)
                && let Answer::Known(counts) = database.count_turns(&position.play(ranked.turn)?)?
            {
                replies.push((ranked.turn, counts));
            }
        }
        Ok(Analysis { position, detail, value, ranking, replies })
    }

    /// The same, where the value is at hand already, as in a sample.
    ///
    /// # Errors
    ///
    /// As for [`Analysis::of`].
    pub fn with_value(
        database: &Database,
        position: Position,
        value: Evaluation,
        detail: Detail,
    ) -> Result<Analysis, Error> {
        if detail.turns || detail.has_distance() && value.to_removal().is_none() {
            return Analysis::of(database, position, detail);
        }
        Ok(Analysis {
            position,
            detail,
            value: Answer::Known(value),
            ranking: None,
            replies: Vec::new(),
        })
    }

    /// What the replies to a drawing turn are worth to the opponent, if traps were asked for and
    /// all the replies are covered.
    pub fn replies(&self, turn: Turn) -> Option<OutcomeCounts> {
        self.replies.iter().find(|it| it.0 == turn).map(|it| it.1)
    }

    /// Whether a distance was asked for and the file that has it is missing.
    pub fn lacks_distance(&self) -> bool {
        let lacks = |it: Evaluation| it.outcome() != Outcome::Draw && it.to_removal().is_none();
        self.detail.has_distance() && self.value.known().is_some_and(lacks)
    }
}
