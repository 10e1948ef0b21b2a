//! The small pieces of a record: squares, signs, tags and asides.

use malom_db::{Square, Turn};

use crate::text::{excerpt, is_padding, plain_sign};

/// Variations within variations.
pub(super) const DEEPEST_NESTING: usize = 64;
const RESULTS: [(&str, &str); 5] =
    [("1-0", "1-0"), ("0-1", "0-1"), ("1/2-1/2", "1/2-1/2"), ("½-½", "1/2-1/2"), ("*", "*")];
/// PlayOK's points 1 to 24.
const IN_READING_ORDER: &str =
    "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";

pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// What may stand between turns: padding, stray dots, and marks such as `!?`.
pub(super) fn is_filler(character: char) -> bool {
    is_padding(character) && character != ';' || matches!(character, '.' | '…' | '!' | '?' | '|')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !is_line_end(character)
}

/// The text that is still to be read. A copy is a way to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub(super) rest: &'a str,
    pub(super) line: u64,
    /// Whether squares are written as PlayOK's numbers.
    pub(super) by_numbers: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        let (bytes, next) = (taken.as_bytes(), self.rest.as_bytes().first());
        // A line feed counts, and so does a carriage return that none follows.
        let ends = |(place, &byte): (usize, &u8)| {
            byte == b'\n' || byte == b'\r' && bytes.get(place + 1).or(next) != Some(&b'\n')
        };
        self.line += bytes.iter().enumerate().filter(|&it| ends(it)).count() as u64;
        taken
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    pub(super) fn take_line(&mut self) -> &'a str {
        self.take_while(|c| !is_line_end(c))
    }

    /// The rest of the line up to any comment or tag, as far as it matters for telling what it is.
    pub(super) fn peek_line(&self) -> &'a str {
        let mut characters = self.rest.char_indices().take(1000);
        let end = characters
            .find(|&(_, c)| is_line_end(c) || matches!(c, '{' | '['))
            .or(self.rest.char_indices().nth(1000));
        &self.rest[..end.map_or(self.rest.len(), |(place, _)| place)]
    }

    /// The next word, for a message.
    pub(super) fn word(&self) -> String {
        excerpt(self.rest.split(char::is_whitespace).next().unwrap_or_default())
    }

    /// Takes those words, in any letter case, if they are next.
    pub(super) fn keyword(&mut self, words: &str) -> bool {
        let mut ahead = *self;
        for word in words.split(' ') {
            let is_next =
                ahead.rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
            if !is_next || ahead.rest[word.len()..].starts_with(char::is_alphanumeric) {
                return false;
            }
            ahead.take(word.len());
            ahead.take_while(is_space);
        }
        *self = ahead;
        true
    }

    /// A `{comment}`, or a `(variation)` with any comments and variations inside it.
    pub(super) fn aside(&mut self) -> Result<&'a str, String> {
        let (mut depth, mut comment_end) = (0, None);
        for (place, character) in self.rest.char_indices() {
            match (comment_end, character) {
                (Some('}'), '}') | (Some('\n'), '\n' | '\r') => comment_end = None,
                (Some(_), _) => {}
                (None, '{') => comment_end = Some('}'),
                (None, ';') => comment_end = Some('\n'),
                (None, '(') if depth == DEEPEST_NESTING => {
                    return Err(format!("variations are nested more than {DEEPEST_NESTING} deep"));
                }
                (None, '(') => depth += 1,
                (None, ')') => depth -= 1,
                _ => {}
            }
            if depth == 0 && comment_end.is_none() {
                return Ok(self.take(place + 1));
            }
        }
        Err(format!("the {} is never closed", &self.rest[..1]))
    }

    /// `[Name "value"]`.
    pub(super) fn tag(&mut self) -> Result<(&'a str, String), String> {
        let (mut quoted, mut escaped, mut value) = (false, false, None::<String>);
        for (place, character) in self.rest.char_indices().take_while(|&(_, c)| !is_line_end(c)) {
            match character {
                ']' if !quoted => {
                    let inside = self.take(place + 1)[1..place].trim();
                    let (name, unquoted) =
                        inside.split_at(inside.find(is_padding).unwrap_or(inside.len()));
                    return Ok((
                        name,
                        value.unwrap_or_else(|| unquoted.trim_matches(is_padding).to_owned()),
                    ));
                }
                '\\' if quoted && !escaped && self.rest[place + 1..].starts_with(['\\', '"']) => {
                    escaped = true;
                    continue;
                }
                '"' if !escaped => (quoted, value) = (!quoted, value.or(Some(String::new()))),
                other if quoted => value.get_or_insert_default().push(other),
                _ => {}
            }
            escaped = false;
        }
        Err(format!("the tag {} has no closing ]", self.word()))
    }

    /// The result as PGN writes it.
    pub(super) fn result(&mut self) -> Option<&'static str> {
        for (written, result) in RESULTS {
            let sign_by_sign = |rest: &'a str, sign| rest.strip_prefix(|c| plain_sign(c) == sign);
            if let Some(after) = written.chars().try_fold(self.rest, sign_by_sign)
                && !after.starts_with(|c: char| c.is_ascii_digit() || c == '*')
            {
                self.rest = after;
                return Some(result);
            }
        }
        None
    }

    /// A placement, a move or a removal. Nothing is taken unless there is one.
    pub(super) fn action(&mut self) -> Option<Turn> {
        let mut ahead = *self;
        let turn = if let Some(removal) = ahead.removal_in_brackets() {
            removal
        } else if ahead.sign('x') || ahead.keyword("take") {
            Turn::removing(ahead.square()?)
        } else {
            ahead.keyword("place to");
            let first = ahead.square()?;
            if ahead.arrow() { Turn::moving(first, ahead.square()?) } else { Turn::placing(first) }
        };
        *self = ahead;
        Some(turn)
    }

    /// Such as `(xf6)`.
    pub(super) fn removal_in_brackets(&mut self) -> Option<Turn> {
        let mut ahead = *self;
        ahead.rest = ahead.rest.strip_prefix(['(', '['])?;
        let stone = ahead.sign('x').then(|| ahead.square())??;
        self.rest = ahead.rest.trim_start_matches(is_space).strip_prefix([')', ']'])?;
        Some(Turn::removing(stone))
    }

    fn arrow(&mut self) -> bool {
        let has_dash = self.sign('-');
        self.sign('>') || self.sign('→') || has_dash
    }

    /// Takes that sign, if it is next, with the spaces around it.
    fn sign(&mut self, wanted: char) -> bool {
        let after =
            self.rest.trim_start_matches(is_space).strip_prefix(|c| plain_sign(c) == wanted);
        after.inspect(|after| self.rest = after.trim_start_matches(is_space)).is_some()
    }

    fn square(&mut self) -> Option<Square> {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() || plain_sign(c) == 'x');
        let name;
        (name, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        if !self.by_numbers {
            return name.parse().ok();
        }
        IN_READING_ORDER.split(' ').nth(name.parse::<usize>().ok()?.checked_sub(1)?)?.parse().ok()
    }
}
