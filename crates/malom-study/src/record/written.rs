//! One game as it was written down.

use malom_db::{Position, Turn, Variant};

use crate::{Error, text::excerpt};

/// One game. Its turns have not been checked against the rules.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Where it begins.
    pub(crate) line: u64,
    pub(crate) tags: Vec<(String, String)>,
    /// Each with the line that gives it.
    pub(crate) start: Option<(u64, String)>,
    pub(crate) variant: Option<(u64, String)>,
    /// The comments and variations before the first turn, as PGN writes them.
    pub(crate) preface: String,
    pub(crate) turns: Vec<Written>,
    pub(crate) result: Option<&'static str>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub(crate) struct Written {
    /// With its removal, even if that was written apart.
    pub(crate) turn: Turn,
    pub(crate) line: u64,
    pub(crate) number: Option<Number>,
    /// The comments and variations after it, as PGN writes them.
    pub(crate) asides: String,
}

/// The number in front of a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub(crate) value: u32,
    /// Whether it has three dots, for Black's turn.
    pub(crate) is_blacks: bool,
}

/// Text that was passed over, and might have been meant otherwise. Show it to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Where, counting from 1.
    pub line: u64,
    /// What it was, and what it was taken for.
    pub text: String,
}

impl Note {
    pub(crate) fn taken_as(line: u64, text: &str, what: &str) -> Note {
        Note { line, text: format!("{} is taken as {what}", excerpt(text.trim())) }
    }
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

impl Record {
    /// The text of a tag such as `White`, in any letter case. It is the user's, so escape it.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name));
        found.map(|tag| tag.1.as_str())
    }

    /// Its turns.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Turn> {
        self.turns.iter().map(|written| written.turn)
    }

    /// What was passed over.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The game that it is of. `given` is what the caller knows, and the default is the standard one.
    ///
    /// # Errors
    ///
    /// If it names another, or one with unknown rules.
    pub fn variant(&self, given: Option<Variant>) -> Result<Variant, Error> {
        let Some((line, name)) = &self.variant else { return Ok(given.unwrap_or_default()) };
        let letters = name.chars().filter(char::is_ascii_alphanumeric).collect::<String>();
        // Sanmill's own Morabaraba restricts repeated mills, which the database's does not.
        let named = match letters.to_ascii_lowercase().as_str() {
            "ninemensmorris" | "standard9mm" => Some(Variant::Standard),
            "laskermorris" => Some(Variant::Lasker),
            other => other.parse().ok(),
        };
        let cause = match (named, given) {
            (Some(named), Some(given)) if named != given => {
                format!("is not the {given} that was asked for")
            }
            (Some(variant), _) | (_, Some(variant)) => return Ok(variant),
            _ => "has rules that the database may not describe; to review the game under the \
                  database's, choose a variant"
                .to_owned(),
        };
        let reason = format!("the variant {} {cause}", excerpt(name));
        Err(Error::Input { line: Some(*line), reason, setting: Some("variant") })
    }

    /// Its first position. The arguments are what the caller knows, and the default is the empty
    /// board.
    ///
    /// # Errors
    ///
    /// If its own start or variant is bad, or contradicts them.
    pub fn start(
        &self,
        variant: Option<Variant>,
        given: Option<Position>,
    ) -> Result<Position, Error> {
        let variant = self.variant(variant)?;
        let Some((line, text)) = &self.start else {
            return Ok(given.unwrap_or(Position::start(variant)));
        };
        let own = match text.eq_ignore_ascii_case("startpos") {
            true => Position::start(variant),
            false => Position::parse(variant, text).map_err(|error| Error::at(*line, error))?,
        };
        if given.is_some_and(|given| given != own) {
            let reason =
                format!("the game starts at \"{own}\", not at the position that was given");
            return Err(Error::Input { line: Some(*line), reason, setting: Some("position") });
        }
        Ok(own)
    }
}
