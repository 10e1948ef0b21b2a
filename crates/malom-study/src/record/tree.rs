//! One game as it was written down: its tags, and a tree of turns with all that was said of them.

use std::fmt;

use malom_db::{Color, Position, Turn, Variant};

use crate::{Error, list::notation, text::excerpt};

/// One game. Its turns have not been checked against the rules.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Where it begins.
    pub(crate) line: u64,
    pub(crate) tags: Vec<Tag>,
    /// With the line that gives it.
    pub(crate) start: Option<(u64, String)>,
    pub(crate) main: Branch,
    pub(crate) result: Score,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub(crate) line: u64,
    pub(crate) name: String,
    pub(crate) value: String,
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Branch {
    /// Those before its first turn.
    pub comments: Vec<String>,
    /// In their order. Only a main line can have none.
    pub turns: Vec<Written>,
}

/// A turn of a record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// With its removal, even if that was written apart.
    pub turn: Turn,
    /// The user's signs, such as `!?`, `$1` and `±`.
    pub marks: Vec<String>,
    /// What follows it, in its order.
    pub asides: Vec<Aside>,
    /// As the record spells it, for messages.
    pub(crate) text: String,
    pub(crate) line: u64,
    pub(crate) number: Option<Number>,
}

/// What stands between a turn and the next.
#[derive(Clone, Debug)]
pub enum Aside {
    /// Its text, without the brackets.
    Comment(String),
    /// Other play, whose first turn takes the place of this one.
    Variation(Branch),
}

/// The number in front of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) value: u32,
    /// Whether it has three dots, for Black's turn.
    pub(crate) is_blacks: bool,
}

/// The result that a record gives. It prints as PGN writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Score {
    /// `1-0` or `0-1`.
    WonBy(Color),
    /// `1/2-1/2`.
    Drawn,
    /// `*`, or none at all.
    #[default]
    Open,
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

impl Record {
    /// Each name with its text, which is the user's, so escape it.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The text of a tag such as `White`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tag_named(name).map(|tag| tag.value.as_str())
    }

    pub(crate) fn tag_named(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name))
    }

    /// What its tags call it: the players, and the opening or else the event. It is the user's text.
    pub fn title(&self) -> String {
        let given = |name| self.tag(name).map(str::trim).filter(|text| !matches!(*text, "" | "?"));
        let mut parts = Vec::new();
        if given("White").or(given("Black")).is_some() {
            let [white, black] = ["White", "Black"].map(|side| given(side).unwrap_or("?"));
            parts.push(format!("{white:.40} against {black:.40}"));
        }
        let names = ["Name", "Title", "Opening", "Variation", "SubVariation"];
        parts.extend(names.into_iter().filter_map(given).map(|name| format!("{name:.60}")));
        if parts.is_empty() {
            parts.extend(given("Event").map(|name| format!("{name:.60}")));
        }
        parts.join(", ")
    }

    /// The tree of its turns.
    pub fn main_line(&self) -> &Branch {
        &self.main
    }

    /// The turns of its main line.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = Turn> {
        self.main.turns.iter().map(|written| written.turn)
    }

    /// That of its Result tag, or else the one after its turns.
    pub fn result(&self) -> Score {
        self.result
    }

    /// What was passed over.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether it has anything that makes a game, which comments alone do not.
    pub(crate) fn is_a_game(&self) -> bool {
        !self.main.turns.is_empty() || !self.tags.is_empty() || self.start.is_some()
    }

    /// Its first position: its own, or else `given`, or else the empty board.
    pub(crate) fn start(
        &self,
        variant: Variant,
        given: Option<Position>,
    ) -> Result<Position, Error> {
        let Some((line, text)) = &self.start else {
            return Ok(given.map_or_else(|| Position::checked_start(variant), Ok)?);
        };
        let own = notation::parse(variant, text).map_err(|cause| Error::at(*line, cause))?;
        if given.is_some_and(|given| given != own) {
            let reason =
                format!("the game starts at \"{own}\", not at the position that was given");
            return Err(Error::Input { line: Some(*line), reason, setting: Some("position") });
        }
        Ok(own)
    }

    pub(super) fn set_start(&mut self, line: u64, text: &str) -> Result<(), String> {
        match self.start.replace((line, text.to_owned())) {
            Some((first, other)) if other != text => {
                Err(format!("line {first} has given another start"))
            }
            _ => Ok(()),
        }
    }
}

impl Tag {
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(crate) fn sets_the_start(&self) -> bool {
        ["FEN", "MFEN", "Position"].iter().any(|name| self.is(name))
    }
}

impl Branch {
    /// Its turns and those of all its variations.
    pub fn size(&self) -> usize {
        let variations = self.turns.iter().flat_map(Written::variations);
        self.turns.len() + variations.map(Branch::size).sum::<usize>()
    }

    /// All that it has from that turn on, in a form that can stand in a comment.
    pub(crate) fn in_plain_words(&self, first: usize) -> String {
        let mut words = if first == 0 { self.comments.clone() } else { Vec::new() };
        for written in &self.turns[first..] {
            words.push(format!("{}{}", written.turn, written.marks.concat()));
            words.extend(written.asides.iter().map(|aside| match aside {
                Aside::Comment(text) => format!("[{text}]"),
                Aside::Variation(branch) => format!("({})", branch.in_plain_words(0)),
            }));
        }
        words.join(" ")
    }
}

impl Written {
    pub(crate) fn new(turn: Turn, text: &str, line: u64, number: Option<Number>) -> Written {
        Written { turn, marks: Vec::new(), asides: Vec::new(), text: text.to_owned(), line, number }
    }

    /// Those among its asides.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.asides.iter().filter_map(|aside| match aside {
            Aside::Comment(text) => Some(text.as_str()),
            Aside::Variation(_) => None,
        })
    }

    /// Those among its asides.
    pub fn variations(&self) -> impl Iterator<Item = &Branch> {
        self.asides.iter().filter_map(|aside| match aside {
            Aside::Comment(_) => None,
            Aside::Variation(branch) => Some(branch),
        })
    }
}

impl Note {
    pub(crate) fn taken_as(line: u64, text: &str, what: &str) -> Note {
        Note { line, text: format!("{} is taken as {what}", excerpt(text.trim())) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.is_blacks { "..." } else { "." })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Score::WonBy(Color::White) => "1-0",
            Score::WonBy(Color::Black) => "0-1",
            Score::Drawn => "1/2-1/2",
            Score::Open => "*",
        })
    }
}
