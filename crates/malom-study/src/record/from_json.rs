//! Reads a game back from the JSON of `malom review` or `malom line`.

use serde::Deserialize;

use super::{
    tokens::Tokens,
    written::{Record, Written},
};
use crate::{Error, text};

#[derive(Deserialize)]
struct Object {
    game: Option<u64>,
    position: String,
    #[serde(rename = "move")]
    turn: Option<String>,
    #[serde(default)]
    line: Vec<Object>,
}

/// A comment of PGN begins with a brace too, but not with a quoted key.
pub(super) fn is_object(text: &str) -> bool {
    let key = text.trim_start_matches([' ', '\t', '\u{feff}']).strip_prefix("{\"");
    key.is_some_and(|key| {
        key.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with("\":")
    })
}

/// A review has an object for each turn, and a line one for all.
pub(super) fn first_game(mut tokens: Tokens<'_>) -> Result<(Record, Tokens<'_>), Error> {
    let (mut record, mut game) = (Record { line: tokens.line, ..Record::default() }, None);
    while is_object(tokens.rest) {
        let (mut ahead, line) = (tokens, tokens.line);
        let object: Object = serde_json::from_str(ahead.take_line().trim_start_matches('\u{feff}'))
            .map_err(|error| {
                Error::at(line, format!("it is no object of a review or a line: {error}"))
            })?;
        if record.start.is_some() && (object.game != game || object.turn.is_none()) {
            break;
        }
        game = object.game;
        record.start.get_or_insert((line, object.position));
        for name in object.turn.iter().chain(object.line.iter().flat_map(|step| &step.turn)) {
            let turn = text::turn(name).map_err(|error| Error::at(line, error))?;
            record.turns.push(Written { turn, line, number: None, asides: String::new() });
        }
        ahead.take_while(char::is_whitespace);
        tokens = ahead;
    }
    Ok((record, tokens))
}
