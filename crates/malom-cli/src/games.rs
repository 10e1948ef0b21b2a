//! Goes through a file of games, reviewing each. One that is bad does not stop the others.

use std::io::Read;

use malom_db::{Database, Position};
use malom_study::{
    Error,
    record::{Record, Records},
    review::{Review, ReviewedTurn, Settings},
};

use crate::status::{Failure, Status, complain, in_text};

pub struct ReviewedGame<'a> {
    /// Counting from 1, with the bad ones.
    pub number: u64,
    /// Whether the file has others.
    pub is_one_of_many: bool,
    pub record: &'a Record,
    pub start: Position,
    /// Up to any illegal turn.
    pub turns: &'a [ReviewedTurn],
    pub is_whole: bool,
}

/// The status is that of the worst error, or else says whether any turn was covered.
pub fn each_game(
    database: &Database,
    (name, text): (String, impl Read),
    settings: &Settings,
    status: &mut Status,
    mut each: impl FnMut(ReviewedGame) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut records, mut number, mut is_covered) = (Records::new(text).peekable(), 0, false);
    if records.peek().is_none() {
        return Err(format!("{name}: it has no turn").into());
    }
    while let Some(record) = records.next() {
        number += 1;
        let is_one_of_many = number > 1 || records.peek().is_some();
        let place = if is_one_of_many { format!("{name}: game {number}") } else { name.clone() };
        let mut fail = |error: Error| {
            *status = Status::Failed;
            complain(in_text(&place, error));
        };
        let Ok(record) = record.map_err(&mut fail) else { continue };
        record.notes().iter().for_each(|note| complain(format_args!("{place}: {note}")));
        let Ok(mut review) = Review::new(database, &record, settings).map_err(&mut fail) else {
            continue;
        };

        let start = review.position();
        let (turns, error) = review.turns_until_error();
        is_covered |= turns.iter().any(|turn| turn.judgement.value.known().is_some());
        each(ReviewedGame {
            number,
            is_one_of_many,
            record: &record,
            start,
            turns: &turns,
            is_whole: error.is_none(),
        })?;
        error.into_iter().for_each(fail);
        if let Some(note) = review.unfinished_note() {
            complain(format_args!("{place}: {note}"));
        }
    }
    if !is_covered {
        *status = (*status).max(Status::NotCovered);
    }
    Ok(())
}
