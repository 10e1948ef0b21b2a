//! Text as people type and save it.

pub mod lines;
pub mod positions;
pub mod record;

use malom_db::Turn;

const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»'];

/// What word processors, spreadsheets and joined files leave around a value.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '\u{200b}' | '\u{feff}')
        || QUOTES.contains(&character)
}

/// The text without its padding and its `#` comment.
pub fn bare(text: &str) -> &str {
    text.split_once('#').map_or(text, |(value, _)| value).trim_matches(is_padding)
}

/// Undoes what word processors do to the signs of a turn.
fn plain_sign(character: char) -> char {
    match character {
        '‐'..='—' | '−' => '-',
        '×' => 'x',
        other => other.to_ascii_lowercase(),
    }
}

pub fn turn(text: &str) -> Result<Turn, malom_db::Error> {
    text.chars().map(plain_sign).collect::<String>().parse()
}

/// A piece of bad input as a message may show it: short, and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    format!("{:?}", format!("{text:.80}"))
}
