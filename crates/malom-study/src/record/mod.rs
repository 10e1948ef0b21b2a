//! Games as people write and save them.
//!
//! It reads PGN, PlayOK's and GoldToken's records, score sheets, Sanmill's logs, and what the
//! `malom` command prints. docs/inputs.md has an example of each.

mod from_json;
mod numbers;
mod parser;
mod stream;
mod tokens;
mod written;

use malom_db::{Position, Variant};

pub use self::stream::{MOST_BYTES, Records};
pub use self::written::{Note, Record};
pub(crate) use self::{numbers::turn_numbers, parser::OUR_MARK, written::Written};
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

/// The position that some turns lead to, from `start` or else from where the text says.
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
) -> Result<Position, Error> {
    let record = parse(turns)?;
    if let Some(note) = record.notes.first() {
        return Err(Error::input(format!("only turns may stand here, but {}", note.text)));
    }
    let mut position = record.start(Some(start.map_or(variant, |it| it.variant())), start)?;
    turn_numbers(&record.turns, position.side_to_move())?;
    for (Written { turn, .. }, ply) in record.turns.iter().zip(1..) {
        position = (if ply == record.turns.len() {
            actions::play(&position, *turn)
        } else {
            position.play(*turn)
        })
        .map_err(|error| Error::input(format!("ply {ply}: {}", error.reason())))?;
    }
    Ok(position)
}
