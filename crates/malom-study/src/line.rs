//! Best play from a position.

use malom_db::{
    Answer, Database, Ending, Error, Evaluation, Game, Missing, Outcome, Position, Turn,
};

use crate::{
    analysis::{Analysis, Question},
    natural,
    record::Numbering,
};

/// So many plies without a placement or removal end a drawn line.
pub const QUIET_PLIES: u32 = 100;

/// Why a line stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The game is over.
    GameOver,
    /// A drawn position has come again.
    Repetition,
    /// The move limit is reached, or a drawn line has had [`QUIET_PLIES`].
    MoveLimit,
    /// The next best turn takes this file.
    NotCovered(Missing),
}

impl End {
    /// As programs get it, such as `game_over`.
    pub fn name(self) -> &'static str {
        match self {
            End::GameOver => "game_over",
            End::Repetition => "repetition",
            End::MoveLimit => "move_limit",
            End::NotCovered(_) => "not_covered",
        }
    }
}

/// The result of [`play_out`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// That of its start.
    pub value: Answer<Evaluation>,
    /// Its turns.
    pub game: Game,
    /// Why there are no more.
    pub end: End,
    /// What its value was asked with.
    pub question: Question,
}

/// Lets each side play its most [natural] turn. `move_limit` is the plies without a
/// placement or removal that draw the game.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn play_out(
    database: &Database,
    start: Position,
    move_limit: Option<u16>,
) -> Result<Line, Error> {
    // With the plies to the end at hand, the distance to a removal matters only to a limit.
    let distance = database.evaluate(&start)?.known().is_none_or(|value| value.value().is_none());
    let question = Question { distance, move_limit, ..Question::default() };
    let mut game = question.game_from(start);
    let value = Analysis::of_game(database, &game, question)?.value;
    let is_drawn =
        value.known().is_some_and(|value| value.without_limits().outcome() == Outcome::Draw);
    let end = loop {
        match game.ending() {
            Some(Ending::MoveLimit) => break End::MoveLimit,
            Some(_) => break End::GameOver,
            None => {}
        }
        let ranking = natural::ranking(database, &game)?;
        if let Some(missing) = ranking.missing() {
            break End::NotCovered(missing);
        }
        // No rule ends a drawn line, so it is cut off once it has nothing more to show.
        if is_drawn && has_come_before(&game) {
            break End::Repetition;
        }
        if is_drawn && move_limit.is_none() && game.recorded().count() >= QUIET_PLIES as usize {
            break End::MoveLimit;
        }
        // With its history, a drawn game would go round each position that has come before.
        let turns = natural::turns(database, &question.game_from(game.position()), &ranking)?;
        game.play(turns[0])?;
    };
    Ok(Line { value, game, end, question })
}

fn has_come_before(game: &Game) -> bool {
    let boards = [game.start()].into_iter().chain(game.turns().iter().map(|&(_, after)| after));
    let now = game.position().as_repeated();
    boards.filter(|board| board.as_repeated() == now).count() > 1
}

/// Legal turns as a record has them, such as `5... d3 6. g4 e4`. `first` is the number of the first.
pub fn numbered(start: &Position, first: u32, turns: &[Turn]) -> String {
    let (numbering, mut words) = (Numbering::from(start, first), Vec::new());
    for (depth, turn) in turns.iter().enumerate() {
        let number = numbering.at(depth);
        if depth == 0 || numbering.at(depth - 1).value != number.value {
            words.push(number.to_string());
        }
        words.push(turn.to_string());
    }
    words.join(" ")
}
