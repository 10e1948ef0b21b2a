//! Reads a game back from the JSON of `malom review` or `malom line`.

use serde::Deserialize;

use super::{Aside, Branch, Record, Written, tokens::Tokens};
use crate::{Error, text};

#[derive(Deserialize)]
struct Object {
    game: Option<u64>,
    position: String,
    #[serde(rename = "move")]
    turn: Option<String>,
    #[serde(default)]
    line: Vec<Object>,
    #[serde(default)]
    variations: Vec<Vec<Object>>,
}

/// A comment of PGN begins with a brace too, but not with a quoted key.
pub(super) fn is_object(text: &str) -> bool {
    let key = text.trim_start_matches([' ', '\t', '\u{feff}']).strip_prefix("{\"");
    key.is_some_and(|key| {
        key.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with("\":")
    })
}

/// A review has an object for each turn, and a line one for all.
pub(super) fn first_game(tokens: &mut Tokens<'_>) -> Result<Record, Error> {
    let (mut record, mut game) = (Record { line: tokens.line, ..Record::default() }, None);
    while is_object(tokens.rest) {
        let (before, line) = (*tokens, tokens.line);
        let object: Object =
            serde_json::from_str(tokens.take_line().trim_start_matches('\u{feff}')).map_err(
                |error| Error::at(line, format!("it is no object of a review or a line: {error}")),
            )?;
        if record.start.is_some() && (object.game != game || object.turn.is_none()) {
            *tokens = before;
            break;
        }
        game = object.game;
        object.add_to(&mut record.main, line)?;
        record.start.get_or_insert((line, object.position));
        tokens.take_while(char::is_whitespace);
    }
    Ok(record)
}

impl Object {
    fn add_to(&self, branch: &mut Branch, line: u64) -> Result<(), Error> {
        if let Some(name) = &self.turn {
            let turn = text::turn(name).map_err(|error| Error::at(line, error))?;
            let mut written = Written::new(turn, name, line, None);
            for objects in &self.variations {
                let mut variation = Branch::default();
                objects.iter().try_for_each(|object| object.add_to(&mut variation, line))?;
                if !variation.turns.is_empty() {
                    written.asides.push(Aside::Variation(variation));
                }
            }
            branch.turns.push(written);
        }
        self.line.iter().try_for_each(|step| step.add_to(branch, line))
    }
}
