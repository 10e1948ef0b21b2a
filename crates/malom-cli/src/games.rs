//! Goes through a file of games, reviewing each. One that is bad does not stop the others.

use std::io::Read;

use malom_db::Database;
use malom_study::{
    Error,
    batches::{ReviewedGame, batches},
    review::{Review, Settings},
};

use crate::status::{Failure, Status, complain, in_text};

/// The status is that of the worst error, or else says whether any turn was covered.
pub fn each_game(
    database: &Database,
    (name, text): (String, impl Read),
    settings: &Settings,
    status: &mut Status,
    mut each: impl FnMut(&ReviewedGame) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut batches, mut is_covered) = (batches(text).peekable(), false);
    if batches.peek().is_none() {
        return Err(format!("{name}: it has no turn").into());
    }
    for batch in batches {
        for game in batch.review(database, settings) {
            let place = match game.is_one_of_many {
                true => format!("{name}: game {}", game.number),
                false => name.clone(),
            };
            for note in game.notes {
                complain(format_args!("{place}: {note}"));
            }
            each(&game)?;
            is_covered |= tell_of_faults(&place, game.review, status);
        }
    }
    if !is_covered {
        *status = (*status).max(Status::NotCovered);
    }
    Ok(())
}

/// Returns whether any of its turns is covered.
fn tell_of_faults(place: &str, review: Result<Review, Error>, status: &mut Status) -> bool {
    let mut fail = |error: Error| {
        *status = Status::Failed;
        complain(in_text(place, error));
    };
    let Ok(review) = review.map_err(&mut fail) else { return false };
    review.faults().cloned().for_each(fail);
    for note in review.notes() {
        complain(format_args!("{place}: {note}"));
    }
    review.branches().flat_map(|branch| &branch.turns).any(|turn| turn.outcome().is_some())
}
