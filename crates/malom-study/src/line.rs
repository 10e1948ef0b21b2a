//! Best play from a position.

use malom_db::{Answer, Database, Error, Evaluation, Outcome, Position};

use crate::{
    Game,
    analysis::Detail,
    judge::{Lack, best_turn},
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
    NotCovered(Lack),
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
    move_limit: Option<u16>,
}

impl Line {
    /// What its value was asked with.
    pub fn detail(&self) -> Detail {
        // With the plies to the end at hand, the distance to a removal matters only to a limit.
        let distance = self.value.known().is_some_and(|it| it.value().is_none());
        Detail { distance, move_limit: self.move_limit, ..Detail::default() }
    }
}

/// Lets each side play the first of its best turns by name. `move_limit` is the plies without a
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
    let (mut game, mut quiet) = (Game::new(start), 0);
    let mut ranking = database.evaluate_turns_with_distance(&start)?;
    let value = ranking.value();
    let is_drawn = value.known().is_some_and(|it| it.outcome() == Outcome::Draw);
    let end = loop {
        let Some(turn) = best_turn(&ranking) else {
            break Lack::of(&game.position(), &ranking).map_or(End::GameOver, End::NotCovered);
        };
        if game.times_here() > 1 {
            break End::Repetition;
        }
        let setup = game.position().setup();
        let is_over =
            move_limit.map_or(is_drawn && quiet >= QUIET_PLIES, |limit| setup.clock >= limit);
        if is_over && !setup.removal_pending {
            break End::MoveLimit;
        }
        game.play(turn)?;
        quiet = if game.position().setup().clock == 0 { 0 } else { quiet + 1 };
        ranking = database.evaluate_turns_with_distance(&game.position())?;
    };
    Ok(Line { value, game, end, move_limit })
}
