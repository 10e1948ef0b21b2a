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

use malom_db::{
    Database, Detail, Error, Evaluation, Game, Limits, Outcome, Position, Setup, Square, Turn,
};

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

/// Appends the outcome of each position. Those in sector files are looked up together.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn outcomes(
    database: &Database,
    positions: &[Position],
    outcomes: &mut Vec<Option<Outcome>>,
) -> Result<(), Error> {
    let mut answers = Vec::new();
    database.evaluate_batch(positions, &mut answers)?;
    outcomes.extend(answers.iter().map(|answer| answer.known().map(Evaluation::outcome)));
    Ok(())
}

/// Shows `each` the number of every legal action, and its outcome for the player who makes it if
/// that is covered. A step that closes a mill is worth the best of its removals.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn each_outcome(
    database: &Database,
    position: &Position,
    mut each: impl FnMut(usize, Option<Outcome>),
) -> Result<(), Error> {
    let ranking = database.rank(&Game::new(*position, Limits::NONE), Detail::OUTCOMES)?;
    let mut turns = Vec::from_iter(
        ranking
            .turns()
            .iter()
            .map(|it| (number(it.turn), it.value.known().map(Evaluation::outcome))),
    );
    turns.sort_unstable();
    for alike in turns.chunk_by(|one, next| one.0 == next.0) {
        // The removals of one step all lead to one sector, so all are covered or none is.
        let (number, best) = alike[alike.len() - 1];
        each(number, best);
    }
    Ok(())
}
