//! Games as people write and save them.
//!
//! It reads PGN, PlayOK's and GoldToken's records, score sheets, Sanmill's logs, and what the
//! `malom` command prints, all into one tree, the [`Record`]. docs/inputs.md has an example of each.

mod brackets;
mod from_json;
mod illegal;
pub(crate) mod marks;
mod numbers;
mod parser;
mod rules;
mod sheet;
mod stream;
mod tags;
mod tokens;
mod tree;
mod whole_lines;

use malom_db::{Position, Variant};

pub(crate) use self::{
    brackets::DEEPEST_NESTING,
    illegal::illegal,
    numbers::{Numbering, first_number, second_in_a_row},
    rules::Rules,
    tree::{Number, Tag},
};
pub use self::{
    stream::{MOST_BYTES, Records},
    tree::{Aside, Branch, Note, Record, Score, Written},
};
use crate::{Error, actions};

/// Reads the text of one game. [`Records`] reads many.
///
/// # Errors
///
/// Names the line that cannot be read, or on which a second game begins.
pub fn parse(text: &str) -> Result<Record, Error> {
    let mut records = Records::new(text.as_bytes());
    let first = records.next().unwrap_or_else(|| Ok(Record::default()))?;
    match records.next().transpose()? {
        Some(second) => Err(Error::at(second.line, "a second game begins here")),
        None => Ok(first),
    }
}

/// The position that some turns lead to, from `start` or else from where the text says. It comes with
/// the number of the next turn.
///
/// If the last turn closes a mill and names no stone, the removal is pending.
///
/// # Errors
///
/// If the turns cannot be read, or one is illegal.
pub fn position_after(
    turns: &str,
    start: Option<Position>,
    variant: Variant,
) -> Result<(Position, u32), Error> {
    let record = parse(turns)?;
    if let Some(note) = record.notes.first() {
        return Err(Error::input(format!("only turns may stand here, but {}", note.text)));
    }
    let variant = Rules::variant(&record, Some(start.map_or(variant, |start| start.variant())))?;
    let mut position = record.start(variant, start)?;
    let mut numbering = Numbering::of(&record.main, &position)?;
    if record.main.turns.iter().all(|written| written.number.is_none()) {
        numbering = Numbering::from(&position, first_number(&position));
    }
    for (written, ply) in record.main.turns.iter().zip(1..) {
        let played = if ply == record.main.turns.len() {
            actions::play(&position, written.turn)
        } else {
            position.play(written.turn)
        };
        position = played.map_err(|error| {
            Error::input(format!("ply {ply}: {}", illegal(&position, written, &error)))
        })?;
    }
    let is_unfinished = position.setup().removal_pending;
    let depth = record.main.turns.len().saturating_sub(is_unfinished.into());
    Ok((position, numbering.at(depth).value))
}
