//! Reviews a text of any number of games, some at a time and on every core.

use std::{convert::Infallible, io::Read, iter};

use malom_db::{Database, tables::in_shares};

use crate::{
    Error,
    record::{Note, Record, Records},
    review::{Review, Settings},
};

/// So many games keep the cores busy, and their memory small.
const GAMES_TOGETHER: usize = 32;

/// Some games that follow each other in a text.
#[derive(Debug)]
pub struct Batch(Vec<WrittenGame>);

#[derive(Debug)]
struct WrittenGame {
    number: u64,
    record: Result<Record, Error>,
    text: Option<String>,
}

/// One game of a text, with its review.
#[derive(Debug)]
pub struct ReviewedGame<'a> {
    /// Counting from 1, with the games that are refused.
    pub number: u64,
    /// Whether the text has others.
    pub is_one_of_many: bool,
    /// As the text has it, unless it is too long or is no UTF-8.
    pub text: Option<&'a str>,
    /// What to tell the user of how it was read.
    pub notes: &'a [Note],
    /// A game that is refused spoils no other.
    pub review: Result<Review<'a>, Error>,
}

/// The games of a text, which is read as the batches are taken.
pub fn batches(text: impl Read) -> impl Iterator<Item = Batch> {
    let mut source = Records::new(text);
    let mut games = (1..).map_while(move |number| {
        let record = source.next()?;
        Some(WrittenGame { number, record, text: source.last_text().map(str::to_owned) })
    });
    iter::repeat_with(move || Batch(games.by_ref().take(GAMES_TOGETHER).collect()))
        .take_while(|batch| !batch.0.is_empty())
}

impl Batch {
    /// Its games, in their order.
    pub fn review(&self, database: &Database, settings: &Settings) -> Vec<ReviewedGame<'_>> {
        let review = |&place: &usize| {
            let WrittenGame { number, record, text } = &self.0[place];
            let record = record.as_ref().map_err(Error::clone);
            ReviewedGame {
                number: *number,
                is_one_of_many: *number > 1 || self.0.len() > 1,
                text: text.as_deref(),
                notes: record.as_ref().map_or(&[], |record| record.notes()),
                review: record.and_then(|record| Review::new(database, record, settings)),
            }
        };
        let places = Vec::from_iter(0..self.0.len());
        let Ok(games) =
            in_shares(&places, 1, |some| Ok::<_, Infallible>(some.iter().map(review).collect()));
        games
    }
}
