//! Goes through a file of games, reviewing each. One that is bad does not stop the others.

use std::io::Read;

use malom_db::Database;
use malom_study::{
    Error,
    record::Records,
    review::{GAMES_TOGETHER, Review, Settings},
};

use crate::status::{Failure, Status, complain, in_text};

pub struct FileGame<'a> {
    /// Counting from 1, with the bad ones.
    pub number: u64,
    /// Whether the file has others.
    pub is_one_of_many: bool,
    /// There is none if the game was refused.
    pub review: Option<&'a Review<'a>>,
    /// As the file has it, unless it is too long or is no UTF-8.
    pub text: Option<&'a str>,
}

/// The status is that of the worst error, or else says whether any turn was covered.
pub fn each_game(
    database: &Database,
    (name, text): (String, impl Read),
    settings: &Settings,
    status: &mut Status,
    mut each: impl FnMut(FileGame) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut source = Records::new(text);
    let with_text = || Some((source.next()?, source.last_text().map(str::to_owned)));
    let (mut games, mut number, mut is_covered) =
        (std::iter::from_fn(with_text).peekable(), 0, false);
    if games.peek().is_none() {
        return Err(format!("{name}: it has no turn").into());
    }
    while games.peek().is_some() {
        let (records, texts): (Vec<_>, Vec<_>) = games.by_ref().take(GAMES_TOGETHER).unzip();
        let is_one_of_many = number > 0 || records.len() > 1;
        for ((record, text), review) in
            records.iter().zip(texts).zip(Review::of_all(database, &records, settings))
        {
            number += 1;
            let place =
                if is_one_of_many { format!("{name}: game {number}") } else { name.clone() };
            for note in record.iter().flat_map(|record| record.notes()) {
                complain(format_args!("{place}: {note}"));
            }
            each(FileGame {
                number,
                is_one_of_many,
                review: review.as_ref().ok(),
                text: text.as_deref(),
            })?;
            is_covered |= tell_of_faults(&place, review, status);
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
