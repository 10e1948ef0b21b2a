//! Opponents for a person, from one that looks no further than a mill to one that never errs.

use std::str::FromStr;

use fastrand::Rng;
use malom_db::{Database, Detail, Game, Position, Ranking, Turn};

use crate::{Error, judge::by_name, remedy::needed, sample::take_any, text::excerpt};

/// How often an opponent plays by sight, without asking the database.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strength {
    /// Always.
    Beginner,
    /// In one turn of three.
    Club,
    /// In one turn of ten.
    Expert,
    /// Never.
    #[default]
    Perfect,
}

impl FromStr for Strength {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strength, Error> {
        match text.to_ascii_lowercase().as_str() {
            "beginner" => Ok(Strength::Beginner),
            "club" => Ok(Strength::Club),
            "expert" => Ok(Strength::Expert),
            "perfect" => Ok(Strength::Perfect),
            _ => Err(Error::input(format!(
                "strength: {} is not beginner, club, expert or perfect",
                excerpt(text)
            ))),
        }
    }
}

/// The opponent's turn. The same game, strength and seed give the same one.
///
/// # Errors
///
/// If the game is over, a best turn is wanted and not covered, or a file is damaged.
pub fn reply(
    database: &Database,
    game: &Game,
    strength: Strength,
    seed: u64,
) -> Result<Turn, Error> {
    if let Some(ending) = game.ending() {
        return Err(Error::input(format!("the game is over: it is {ending}")));
    }
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ game.turns().len() as u64);
    let is_by_sight = match strength {
        Strength::Beginner => true,
        Strength::Club => rng.u8(..3) == 0,
        Strength::Expert => rng.u8(..10) == 0,
        Strength::Perfect => false,
    };
    let turns = if is_by_sight {
        plausible_turns(&game.position())
    } else {
        let ranking = turns_to_play(database, game)?;
        if let Some(missing) = ranking.missing() {
            return Err(Error::input(format!(
                "the reply is not covered: it needs {}",
                needed(database, missing)
            )));
        }
        ranking.strongest().collect()
    };
    Ok(take_any(&mut rng, &mut by_name(turns.into_iter())).expect("the game is not over"))
}

/// The perfect opponent plays one of this ranking's [`Ranking::strongest`].
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn turns_to_play(database: &Database, game: &Game) -> Result<Ranking, malom_db::Error> {
    let mut detail = Detail::BEST;
    detail.traps = true;
    database.rank(game, detail)
}

/// Those that close a mill if there are any, and of them those that allow none.
fn plausible_turns(position: &Position) -> Vec<Turn> {
    let merit = |turn: Turn| {
        let allows_a_mill = position
            .play(turn)
            .is_ok_and(|after| after.turns().any(|reply| reply.removal().is_some()));
        (turn.removal().is_some(), !allows_a_mill)
    };
    let best = position.turns().map(merit).max();
    position.turns().filter(|&turn| Some(merit(turn)) == best).collect()
}
