//! One position, in any of the ways to write it.

use malom_db::{Position, Variant};

use super::notation::{self, split_position};
use crate::{
    Error,
    record::{first_number, position_after},
    text::{bare, excerpt},
};

/// Reads a position in any notation, with any quotes or comment around it.
///
/// Turns may follow it, as in `+9/+9 w moves d6 f4` or Sanmill's `position startpos moves d6 f4`.
///
/// # Errors
///
/// Quotes the text, and says why it is no position.
pub fn position(text: &str, variant: Variant) -> Result<Position, Error> {
    Ok(numbered_position(text, variant)?.0)
}

/// The same, with the number of the next turn. That is 1 unless turns or the hands tell it.
///
/// # Errors
///
/// As for [`position`].
pub fn numbered_position(text: &str, variant: Variant) -> Result<(Position, u32), Error> {
    let (text, position) = trimmed_position(text, variant);
    position.map_err(|cause| Error::input(format!("{}: {cause}", excerpt(text))))
}

/// The text of the position after some turns, from `start` or else from the empty board.
pub fn with_moves(start: Option<&str>, turns: &str) -> String {
    let start = bare(start.unwrap_or("startpos"));
    let has_moves = split_position(start).is_some_and(|parts| parts.turns.is_some());
    format!("{start} {}{turns}", if has_moves { "" } else { "moves " })
}

/// The part of the text that stands for a position, and that position or what is wrong with it.
pub(super) fn trimmed_position(
    text: &str,
    variant: Variant,
) -> (&str, Result<(Position, u32), String>) {
    let bare_start = |start: Position| Ok((start, first_number(&start)));
    // A line that was cut short must stay too long, or its start might pass as a position.
    let text =
        if text.len() > Position::MAX_TEXT_LEN || text.contains('\n') { text } else { bare(text) };
    // Nearly all are plain. But a FEN lets any words follow it, and those may be turns.
    if !text.contains(['*', '@'])
        && let Ok(position) = Position::parse(variant, text)
    {
        return (text, bare_start(position));
    }
    let parts = split_position(text)
        .filter(|parts| parts.turns.is_some() || text.len() <= Position::MAX_TEXT_LEN);
    let own = parts.as_ref().map_or(text, |parts| parts.position);
    match (notation::parse(variant, own), parts.and_then(|parts| parts.turns)) {
        (Ok(start), Some(turns)) => (
            text,
            position_after(turns, Some(start), variant)
                .map_err(|error| format!("moves: {}", error.reason())),
        ),
        (Ok(start), None) if text.ends_with(own) => (text, bare_start(start)),
        (Ok(start), None) => (own, bare_start(start)),
        (Err(cause), _) => (text, Err(cause)),
    }
}
