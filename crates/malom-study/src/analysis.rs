//! All that may be asked about one position.

use std::convert::Infallible;

use malom_db::{
    Answer, Database, Detail, Error, Evaluation, Game, Limits, Outcome, Position, Ranking, Wdl,
    tables::in_shares,
};

use crate::remedy::{add_distances, remedy};

/// What to find out, beyond the position's value. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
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

impl Question {
    pub(crate) fn has_distance(self) -> bool {
        self.distance || self.move_limit.is_some()
    }

    /// A bare position has no history, and no limit but the one that is asked about.
    pub(crate) fn game_from(self, position: Position) -> Game {
        Game::new(position, Limits { plies: self.move_limit.map(u32::from), ..Limits::NONE })
    }

    /// Whether a win comes before the move limit draws, if that is asked and known. `value` is that of
    /// the position or of one of its turns. Tables say nothing about removals after the next.
    pub fn is_in_time(self, value: Evaluation) -> Option<bool> {
        self.move_limit?;
        match value.wdl() {
            Wdl::Draw => value.drawn_by().map(|_| false),
            Wdl::Win | Wdl::Loss => Some(true),
            Wdl::WinOrDraw | Wdl::LossOrDraw => value.to_removal().map(|_| true),
        }
    }

    /// The value that stands beside [`Question::is_in_time`], and so is that without the limit.
    pub fn shown(self, value: Evaluation) -> Evaluation {
        if self.move_limit.is_some() { value.without_limits() } else { value }
    }
}

/// The answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// What was asked about.
    pub position: Position,
    /// What was asked for.
    pub question: Question,
    /// For the side to move.
    pub value: Answer<Evaluation>,
    /// Its turns, if they were asked for.
    pub ranking: Option<Ranking>,
    /// How to get what it lacks, if there is a way.
    pub hint: Option<String>,
}

impl Analysis {
    /// Asks the database.
    ///
    /// # Errors
    ///
    /// If a file is damaged or cannot be read.
    pub fn of(
        database: &Database,
        position: Position,
        question: Question,
    ) -> Result<Analysis, Error> {
        if question.turns || question.move_limit.is_some() {
            return Analysis::of_game(database, &question.game_from(position), question);
        }
        let value = match question.distance {
            true => database.evaluate_with_distance(&position)?,
            false => database.evaluate(&position)?,
        };
        Ok(Analysis::new(database, position, question, value, None))
    }

    /// The same for many positions, on every core. A damaged file spoils only those that need it.
    pub fn of_all(
        database: &Database,
        positions: &[Position],
        question: Question,
    ) -> Vec<Result<Analysis, Error>> {
        let mut values = Vec::new();
        if !question.turns
            && !question.has_distance()
            && database.evaluate_batch(positions, &mut values).is_ok()
        {
            let analysis =
                |(&position, value)| Ok(Analysis::new(database, position, question, value, None));
            return positions.iter().zip(values).map(analysis).collect();
        }
        let Ok(all) = in_shares(positions, 32, |some| {
            Ok::<_, Infallible>(
                some.iter().map(|&it| Analysis::of(database, it, question)).collect(),
            )
        });
        all
    }

    /// The same for a game's position, under the game's limits and history.
    ///
    /// # Errors
    ///
    /// As for [`Analysis::of`].
    pub fn of_game(
        database: &Database,
        game: &Game,
        question: Question,
    ) -> Result<Analysis, Error> {
        let mut detail = if question.turns { Detail::OUTCOMES } else { Detail::BEST };
        (detail.distances, detail.traps) = (question.has_distance(), question.traps);
        let ranking = database.rank(game, detail)?;
        let (position, value) = (game.position(), ranking.value());
        Ok(Analysis::new(database, position, question, value, question.turns.then_some(ranking)))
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
        question: Question,
    ) -> Result<Analysis, Error> {
        if question.turns || question.has_distance() && value.to_removal().is_none() {
            return Analysis::of(database, position, question);
        }
        Ok(Analysis::new(database, position, question, Answer::Known(value), None))
    }

    fn new(
        database: &Database,
        position: Position,
        question: Question,
        value: Answer<Evaluation>,
        ranking: Option<Ranking>,
    ) -> Analysis {
        let analysis = Analysis { position, question, value, ranking, hint: None };
        let hint = match value.missing() {
            Some(sector) => remedy(database, sector),
            None => analysis.lacks_distance().then(|| add_distances(database, position.variant())),
        };
        Analysis { hint, ..analysis }
    }

    /// Whether a distance was asked for and the file that has it is missing.
    pub fn lacks_distance(&self) -> bool {
        let lacks =
            |value: Evaluation| value.outcome() != Outcome::Draw && value.to_removal().is_none();
        self.question.has_distance() && self.value.known().is_some_and(lacks)
    }
}
