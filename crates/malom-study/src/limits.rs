//! The limits of a game as a person chooses them, and games that were played under others.

use malom_db::{Ending, Game, Limits};

use crate::words::counted;

/// [`Limits::USUAL`] with the user's changes. 0 drops a rule.
///
/// # Errors
///
/// If `repetitions` is 1, which would draw every game at its first move.
pub fn chosen(move_limit: Option<u16>, repetitions: Option<u16>) -> Result<Limits, crate::Error> {
    if repetitions == Some(1) {
        return Err(crate::Error::input(
            "repetitions: it must be 2 or more, or 0 for no such rule",
        ));
    }
    let choose = |given: Option<u16>, usual| match given {
        None => usual,
        Some(0) => None,
        Some(count) => Some(count.into()),
    };
    Ok(Limits {
        plies: choose(move_limit, Limits::USUAL.plies),
        repetitions: choose(repetitions, Limits::USUAL.repetitions),
        ..Limits::USUAL
    })
}

/// A sentence that says which limits hold.
pub fn in_words(limits: Limits) -> String {
    let repetition = limits.repetitions.map(|times| format!("a position comes {times} times"));
    let plies = limits.plies.map(|plies| {
        format!("after {} without a placement or removal", counted(plies, "ply", "plies"))
    });
    match (repetition, plies) {
        (Some(repetition), Some(plies)) => {
            format!("A game is drawn when {repetition}, or {plies}.")
        }
        (Some(repetition), None) => {
            format!("A game is drawn when {repetition}. There is no move limit.")
        }
        (None, Some(plies)) => format!("A game is drawn {plies}. Repetitions do not count."),
        (None, None) => "There is no move limit, and repetitions do not count.".to_owned(),
    }
}

/// Lets a game go on that has been played already. If a limit had ended it, its players did not use
/// that rule. It is then dropped, and returned.
pub(crate) fn go_on(game: &mut Game) -> Vec<Ending> {
    let mut dropped = Vec::new();
    while let Some(rule @ (Ending::MoveLimit | Ending::Repetition)) = game.ending() {
        game.set_limits(match rule {
            Ending::MoveLimit => Limits { plies: None, ..game.limits() },
            _ => Limits { repetitions: None, ..game.limits() },
        });
        dropped.push(rule);
    }
    dropped
}
