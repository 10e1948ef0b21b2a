//! What is known of many positions, and of their [actions]. It uses every core.

use malom_db::{
    Answer, Database, Detail, Error, Evaluation, Game, Limits, Outcome, Position, Turn,
    tables::in_shares,
};

use crate::{actions, sight::after};

/// A distance takes a search, so a few make a share of work.
const SEARCHES_IN_A_SHARE: usize = 32;

/// The outcome of each position, if it is covered.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn outcomes(
    database: &Database,
    positions: &[Position],
) -> Result<Vec<Option<Outcome>>, Error> {
    let mut answers = Vec::new();
    database.evaluate_batch(positions, &mut answers)?;
    Ok(answers.iter().map(|answer| answer.known().map(Evaluation::outcome)).collect())
}

/// The value of each, with its distance to the next removal.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn distances(
    database: &Database,
    positions: &[Position],
) -> Result<Vec<Answer<Evaluation>>, Error> {
    in_shares(positions, SEARCHES_IN_A_SHARE, |some| {
        some.iter().map(|position| database.evaluate_with_distance(position)).collect()
    })
}

/// Shows `each` the place of a position, the number of one of its legal actions, and the outcome for the
/// player who makes that, if it is covered. A mill comes once for each removal, and is worth the best of them.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn each_action(
    database: &Database,
    positions: &[Position],
    mut each: impl FnMut(usize, usize, Option<Outcome>),
) -> Result<(), Error> {
    let (mut turns, mut children) = (Vec::<(usize, Turn)>::new(), Vec::new());
    for (place, position) in positions.iter().enumerate() {
        for turn in position.turns() {
            turns.push((place, turn));
            children.push(after(position, turn));
        }
        // The turns of one more position may come on top.
        if children.len() + actions::COUNT >= database.batch_size() || place + 1 == positions.len()
        {
            for ((place, turn), outcome) in turns.drain(..).zip(outcomes(database, &children)?) {
                each(
                    place,
                    actions::number(turn),
                    outcome.map(|it| positions[place].across(turn, it)),
                );
            }
            children.clear();
        }
    }
    Ok(())
}

/// The numbers of each position's best actions: all that hold a draw, the quickest wins, and the slowest
/// losses. There are none where a file is missing.
///
/// # Errors
///
/// If a file is damaged or cannot be read.
pub fn best_actions(database: &Database, positions: &[Position]) -> Result<Vec<Vec<u16>>, Error> {
    in_shares(positions, SEARCHES_IN_A_SHARE, |some| {
        let best_of = |position: &Position| {
            let ranking = database.rank(&Game::new(*position, Limits::NONE), Detail::BEST)?;
            Ok(ranking.best().map(|turn| actions::number(turn) as u16).collect())
        };
        some.iter().map(best_of).collect()
    })
}
