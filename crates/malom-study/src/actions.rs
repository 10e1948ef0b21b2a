//! Turns in steps, and a number for each step, as a policy network wants them.
//!
//! An *action* is a placement, a move or a removal. A turn that closes a mill is two. With a square
//! numbered as [`Square::bit`], the numbers are the same in every release:
//!
//! | action | number |
//! |---|---|
//! | placing on `to` | `to` |
//! | moving from `from` to `to` | `24 + 24 * from + to` |
//! | removing `stone` | `600 + stone` |

use malom_db::{Error, Game, Position, Setup, Square, Turn};

use crate::judge::owed_removals;

/// One more than the largest number.
pub const COUNT: usize = 624;
const FIRST_REMOVAL: usize = 600;

/// The number of a turn's first action.
pub fn number(turn: Turn) -> usize {
    let bit = |square: Square| usize::from(square.bit());
    match (turn.from(), turn.to()) {
        (from, Some(to)) => from.map_or(0, |from| 24 + 24 * bit(from)) + bit(to),
        (_, None) => FIRST_REMOVAL + turn.removal().map_or(0, bit),
    }
}

/// The action with that number, as a turn of one step.
pub fn action(number: usize) -> Option<Turn> {
    let square = |bit: usize| Square::new(u8::try_from(bit).ok()?);
    Some(match number {
        ..24 => Turn::placing(square(number)?),
        24..FIRST_REMOVAL => Turn::moving(square(number / 24 - 1)?, square(number % 24)?),
        FIRST_REMOVAL.. => Turn::removing(square(number - FIRST_REMOVAL)?),
    })
}

/// As [`Position::play`], but a step that closes a mill may leave its removal pending.
///
/// # Errors
///
/// If it is illegal.
pub fn play(position: &Position, step: Turn) -> Result<Position, Error> {
    match position.play(step) {
        Err(_) if !owed_removals(position, step).is_empty() => before_removal(position, step),
        played => played,
    }
}

fn before_removal(position: &Position, step: Turn) -> Result<Position, Error> {
    let (mut setup, side) = (position.setup(), position.side_to_move() as usize);
    setup.stones[side] ^=
        step.from().into_iter().chain(step.to()).map(|square| square.mask()).sum::<u32>();
    setup.in_hand[side] -= u8::from(step.from().is_none());
    let clock = if step.from().is_some() { setup.clock.saturating_add(1) } else { 0 };
    setup.bans[side] = step.from().zip(step.to()).map(|(from, to)| Turn::moving(to, from));
    Position::new(Setup { removal_pending: true, clock, ..setup })
}

/// The actions that a turn is made of.
pub fn steps(turn: Turn) -> impl Iterator<Item = Turn> {
    let first = action(number(turn)).expect("the number is that of a turn");
    [first].into_iter().chain(turn.to().and(turn.removal()).map(Turn::removing))
}

/// Whether its stones, its hands and who is to do what tell all. In some games a clock or a ban counts too.
pub fn needs_no_history(position: &Position) -> bool {
    let Setup { clock, removal_pending, .. } = position.setup();
    let has_a_limit = position.sector().is_some_and(|sector| sector.move_limit().is_some());
    let changes_the_mover = removal_pending && clock > 0 && {
        let stopped = position.without_clock();
        stopped.turns().any(|removal| stopped.keeps_the_turn(removal))
    };
    !(position.has_bans() || clock > 0 && has_a_limit || changes_the_mover)
}

/// A game that takes whole turns, and also a mill before its removal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SteppedGame {
    game: Game,
    /// The step that has closed a mill, and the position that awaits its removal.
    mill: Option<(Turn, Position)>,
}

impl SteppedGame {
    /// It goes on from where that game stands.
    pub fn new(game: Game) -> SteppedGame {
        SteppedGame { game, mill: None }
    }

    /// The whole turns so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The step whose removal is awaited.
    pub fn mill(&self) -> Option<Turn> {
        self.mill.map(|(step, _)| step)
    }

    /// Where it stands.
    pub fn position(&self) -> Position {
        self.mill.map_or(self.game.position(), |(_, pending)| pending)
    }

    /// A game whose next turn is this one's next. No earlier position counts after a removal, so a pending
    /// one needs no history.
    pub fn going_on(&self) -> Game {
        self.mill.map_or_else(
            || self.game.clone(),
            |(_, pending)| Game::new(pending, self.game.limits()),
        )
    }

    /// Plays a turn or a step.
    ///
    /// # Errors
    ///
    /// If it is illegal, or the game is over.
    pub fn push(&mut self, turn: Turn) -> Result<(), Error> {
        let position = self.position();
        match (self.mill(), turn.removal()) {
            (Some(step), stone) => {
                position.play(turn)?;
                self.game.play(step.with_removal(stone.expect("only a removal is legal")))?;
                self.mill = None;
            }
            (None, None)
                if self.game.ending().is_none() && !owed_removals(&position, turn).is_empty() =>
            {
                self.mill = Some((turn, before_removal(&position, turn)?));
            }
            (None, _) => self.game.play(turn)?,
        }
        Ok(())
    }

    /// Takes back the step whose removal is awaited, or else the last whole turn.
    pub fn pop(&mut self) -> Option<Turn> {
        self.mill.take().map(|(step, _)| step).or_else(|| self.game.undo())
    }
}
