//! Games through the page's lines, action by action, under the project's referee.

use fastrand::Rng;
use malom_db::{Color, Database, Game, Limits, Outcome, Position, Turn};

use crate::{Action, GameStateSnapshot, MillRules, MillVariantOptions};

/// Chooses an action. It is given a legal one, as if a search had picked it.
pub type Player<'a> = &'a dyn Fn(&GameStateSnapshot, Action) -> Action;

/// Plays from `start` under TGF's defaults. The first player has the side to move.
pub fn play(start: Position, players: [Player; 2], rng: &mut Rng) -> Game {
    let (rules, mut game) =
        (MillRules(MillVariantOptions::standard()), Game::new(start, Limits::USUAL));
    while game.ending().is_none() {
        let player = players[game.turns().len() % 2];
        let mut choose = |snapshot: &GameStateSnapshot| {
            let legal = MillRules::legal_actions(snapshot);
            // Unlike a `usize`, this draws the same number on every platform.
            player(snapshot, legal[rng.u32(..legal.len() as u32) as usize])
        };
        let snapshot = GameStateSnapshot::of(&game.position());
        let first = choose(&snapshot);
        let turn: Turn = match first.closes_a_mill() {
            true => {
                let removal = choose(&rules.apply(&snapshot, first)).turn().removal();
                first.turn().with_removal(removal.expect("a removal is pending"))
            }
            false => first.turn(),
        };
        game.play(turn).expect("the turn is legal");
    }
    game
}

/// Checks that no turn of `side` worsened its outcome, and that the game ended at least as well for
/// it as it ever stood. Returns how it ended for that side.
///
/// # Errors
///
/// Says where that does not hold.
pub fn audit(database: &Database, game: &Game, side: Color) -> Result<Outcome, String> {
    let (mut replay, mut best) = (Game::new(game.start(), game.limits()), Outcome::Loss);
    for &(turn, _) in game.turns() {
        let position = replay.position();
        let value = database.evaluate_game(&replay).map_err(|error| error.to_string())?;
        let outcome = value.known().ok_or(format!("{position} is not covered"))?.outcome();
        let own = if position.side_to_move() == side { outcome } else { -outcome };
        if own < best {
            return Err(format!("before {position}, {side} has turned a {best} into a {own}"));
        }
        best = own;
        replay.play(turn).map_err(|error| error.to_string())?;
    }
    match game.ending().map(|ending| ending.outcome_for(side)) {
        Some(result) if result >= best => Ok(result),
        _ => Err(format!("{side} had a {best}, and the game ended at {}", game.position())),
    }
}
