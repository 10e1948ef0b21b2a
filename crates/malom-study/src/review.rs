//! Judges each turn of a recorded game.

use malom_db::{Answer, Color, Database, Evaluation, Position, Turn, Variant};

use crate::{
    Error,
    judge::{Judgement, Mistake, judge, owed_removals},
    list,
    record::{Record, turn_numbers},
    words::some_of,
};

/// What the caller knows about a game. A record that says otherwise is refused.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// The game, which is otherwise the standard one.
    pub variant: Option<Variant>,
    /// The text of its first position, which is otherwise the empty board.
    pub position: Option<&'a str>,
}

/// One turn of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// Counting both players' turns, from 1.
    pub ply: usize,
    /// As in the record, where both players' turns share a number.
    pub number: u32,
    /// The one before the turn.
    pub position: Position,
    /// What was played.
    pub turn: Turn,
    /// What it was worth.
    pub judgement: Judgement,
}

impl ReviewedTurn {
    /// Such as `7.` for White and `7...` for Black.
    pub fn label(&self) -> String {
        let dots = if self.position.side_to_move() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.number)
    }

    /// `??` for a blunder, `?` for a slower win, or nothing.
    pub fn mark(&self) -> &'static str {
        match self.judgement.mistake {
            Some(Mistake::Blunder(..)) => "??",
            Some(Mistake::Slower(_)) => "?",
            None => "",
        }
    }

    /// Its mistake and the better turns in words, if it has one.
    pub fn criticism(&self) -> Option<String> {
        const NAMED: usize = 3;
        let Judgement { mistake, better, better_value, .. } = &self.judgement;
        Some(match better.is_empty() {
            true => format!("It {}. The better turn leads to a missing sector", (*mistake)?),
            false => {
                format!("It {}. Better: {} ({better_value})", (*mistake)?, some_of(better, NAMED))
            }
        })
    }
}

/// Yields each turn with its judgement. It ends after an error, such as an illegal turn.
#[derive(Debug)]
pub struct Review<'a> {
    database: &'a Database,
    record: &'a Record,
    numbers: Vec<u32>,
    position: Position,
    /// That of the position, once the turn before it has looked it up.
    value: Option<Answer<Evaluation>>,
    plies: usize,
    unfinished: Option<Turn>,
}

impl<'a> Review<'a> {
    /// One at the start of the game.
    ///
    /// # Errors
    ///
    /// If the record has no turn, its move numbers do not fit its turns, its start or variant is
    /// bad, or they contradict the settings.
    pub fn new(
        database: &'a Database,
        record: &'a Record,
        settings: &Settings,
    ) -> Result<Review<'a>, Error> {
        let variant = record.variant(settings.variant)?;
        let given = settings.position.map(|text| list::position(text, variant)).transpose()?;
        let position = record.start(Some(variant), given)?;
        if record.turns.is_empty() {
            return Err(Error::input("it has no turn"));
        }
        let numbers = turn_numbers(&record.turns, position.side_to_move())?;
        Ok(Review { database, record, numbers, position, value: None, plies: 0, unfinished: None })
    }

    /// The position before the next turn.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Goes through all its turns. After an error, such as an illegal turn, it has those before it.
    pub fn turns_until_error(&mut self) -> (Vec<ReviewedTurn>, Option<Error>) {
        let mut error = None;
        let turns = self.map_while(|turn| turn.map_err(|it| error = Some(it)).ok()).collect();
        (turns, error)
    }

    /// What to tell the user if the game was saved between its last mill and the removal.
    pub fn unfinished_note(&self) -> Option<String> {
        let turn = self.unfinished?;
        Some(format!("the last turn, {turn}, has no removal yet, and is not judged"))
    }

    /// Most turns keep an outcome that tables give. That takes one probe, and no look at the others.
    fn judgement(&mut self, turn: Turn, after: &Position) -> Result<Judgement, malom_db::Error> {
        let value = self.database.evaluate(after)?;
        let before =
            self.value.replace(value).map_or_else(|| self.database.evaluate(&self.position), Ok)?;
        if let (Answer::Known(before), Answer::Known(after)) = (before, value)
            && before.outcome() == -after.outcome()
            && (before.value(), after.value()) == (None, None)
        {
            return Ok(Judgement::of_best_turn(before));
        }
        Ok(judge(&self.database.evaluate_turns(&self.position)?, turn).expect("the turn is legal"))
    }
}

impl Iterator for Review<'_> {
    type Item = Result<ReviewedTurn, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (turns, position) = (&self.record.turns, self.position);
        let (written, number) = (turns.get(self.plies)?, self.numbers[self.plies]);
        let (turn, side, ply) = (written.turn, position.side_to_move(), self.plies + 1);
        // Until this turn has gone well, there is no next one.
        self.plies = turns.len();
        if ply == turns.len() && !owed_removals(&position, turn).is_empty() {
            self.unfinished = Some(turn);
            return None;
        }
        let after = match position.play(turn) {
            Ok(after) => after,
            Err(error) => {
                let reason = format!("{side}'s turn {number} (ply {ply}): {}", error.reason());
                return Some(Err(Error::at(written.line, reason)));
            }
        };
        let judgement = match self.judgement(turn, &after) {
            Ok(judgement) => judgement,
            Err(error) => return Some(Err(error.into())),
        };
        (self.plies, self.position) = (ply, after);
        Some(Ok(ReviewedTurn { ply, number, position, turn, judgement }))
    }
}
