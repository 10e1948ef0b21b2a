//! The small pieces of a record: squares, signs, marks and results.

use malom_db::{Color, Square, Turn};

use super::{Score, marks::is_suffix};
use crate::text::{excerpt, is_padding, plain_sign};

/// PlayOK's points 1 to 24.
const IN_READING_ORDER: &str =
    "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
/// The signs that weigh a position or a turn, alone or with `-` and `/`. An arrow to the right is
/// not among them, because it makes a move.
const GLYPHS: &str = "=+±∓⩲⩱∞≈≡⯹□⨀⊙○↑⇆⇄⟳∆⌓";
/// Enough of a line to tell what it is, however often that is asked.
const PEEKED: usize = 1000;

pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// What may stand between turns: padding, stray dots, and the bars of a table.
pub(super) fn is_filler(character: char) -> bool {
    is_padding(character) && character != ';' || matches!(character, '.' | '…' | '|' | '│')
}

pub(super) fn is_space(character: char) -> bool {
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
    pub(super) fn new(text: &'a str, line: u64) -> Tokens<'a> {
        Tokens { rest: text, line, by_numbers: false }
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        let (bytes, next) = (taken.as_bytes(), self.rest.as_bytes().first());
        for (place, &byte) in bytes.iter().enumerate() {
            // A line feed counts, and so does a carriage return that none follows.
            let is_lone_return = byte == b'\r' && bytes.get(place + 1).or(next) != Some(&b'\n');
            self.line += u64::from(byte == b'\n' || is_lone_return);
        }
        taken
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    pub(super) fn take_line(&mut self) -> &'a str {
        self.take_while(|c| !is_line_end(c))
    }

    /// What has been taken since it stood at `earlier`.
    pub(super) fn since(&self, earlier: Tokens<'a>) -> &'a str {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// The rest of the line up to any comment or tag.
    pub(super) fn plain_line(&self) -> &'a str {
        self.plain_line_within(usize::MAX)
    }

    /// The start of [`Tokens::plain_line`].
    pub(super) fn peek_line(&self) -> &'a str {
        self.plain_line_within(PEEKED)
    }

    fn plain_line_within(&self, most: usize) -> &'a str {
        let ends =
            |&(place, c): &(usize, char)| place >= most || is_line_end(c) || matches!(c, '{' | '[');
        &self.rest[..self.rest.char_indices().find(ends).map_or(self.rest.len(), |end| end.0)]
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
                ahead.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
            if !is_next || ahead.rest[word.len()..].starts_with(char::is_alphanumeric) {
                return false;
            }
            ahead.take(word.len());
            ahead.take_while(is_space);
        }
        *self = ahead;
        true
    }

    /// Such as `!?`, `$14` or `+/-`.
    pub(super) fn mark(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let is_mark = if ahead.rest.starts_with('$') {
            ahead.take(1);
            !ahead.take_while(|c| c.is_ascii_digit()).is_empty()
        } else if ahead.rest.starts_with(is_suffix) {
            !ahead.take_while(is_suffix).is_empty()
        } else {
            let signs =
                ahead.take_while(|c| GLYPHS.contains(c) || matches!(plain_sign(c), '-' | '/'));
            // With a square or a number straight after it, it may have been meant to join the two.
            signs.contains(|c| GLYPHS.contains(c)) && !ahead.rest.starts_with(char::is_alphanumeric)
        };
        is_mark.then(|| self.take(ahead.since(*self).len()))
    }

    /// Such as `1-0`, `0:1`, `½ - ½`, `1/2` or `*`.
    pub(super) fn result(&mut self) -> Option<Score> {
        let mut ahead = *self;
        let score = if let Some(after) = ahead.rest.strip_prefix('*') {
            ahead.rest = after;
            Score::Open
        } else {
            let (white, mut second) = (ahead.half_points()?, ahead);
            let black =
                if second.sign('-') || second.sign(':') { second.half_points() } else { None };
            if black.is_some() {
                ahead = second;
            }
            match (white, black) {
                (2, Some(0)) => Score::WonBy(Color::White),
                (0, Some(2)) => Score::WonBy(Color::Black),
                (1, Some(1)) => Score::Drawn,
                (1, None) if !self.rest.starts_with('0') => Score::Drawn,
                _ => return None,
            }
        };
        // It may be the start of something longer, such as a date.
        let after = ahead.rest.strip_prefix(|c| matches!(plain_sign(c), '-' | ':' | '/' | '.'));
        if ahead.rest.starts_with('*')
            || after.unwrap_or(ahead.rest).starts_with(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        *self = ahead;
        Some(score)
    }

    fn half_points(&mut self) -> Option<u8> {
        for (written, halves) in [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)]
        {
            if let Some(after) = self.rest.strip_prefix(written) {
                self.rest = after;
                return Some(halves);
            }
        }
        None
    }

    /// Takes a dash that stands for White's turn, where Black begins.
    pub(super) fn absent_turn(&mut self) -> bool {
        let mut ahead = *self;
        ahead.take_while(is_space);
        let is_there = !ahead.take_while(|c| plain_sign(c) == '-').is_empty()
            && ahead.rest.starts_with(is_space);
        if is_there {
            *self = ahead;
        }
        is_there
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
        ahead.rest = ahead.rest.strip_prefix(['(', '[', '（', '［'])?;
        let stone = ahead.sign('x').then(|| ahead.square())??;
        self.rest = ahead.rest.trim_start_matches(is_space).strip_prefix([')', ']', '）', '］'])?;
        Some(Turn::removing(stone))
    }

    fn arrow(&mut self) -> bool {
        let mut ahead = *self;
        ahead.take_while(is_space);
        // The dash of `-+` begins no move.
        if ahead.mark().is_some() {
            return false;
        }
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
        // No name has three characters, so a longer word need not be read to its end.
        let word = self.rest.chars().take_while(|&c| c.is_alphanumeric() && plain_sign(c) != 'x');
        let name = self.take(word.take(3).map(char::len_utf8).sum());
        if !self.by_numbers {
            return name.parse().ok();
        }
        let point = name.parse::<usize>().ok().filter(|_| name.len() < 3)?;
        IN_READING_ORDER.split(' ').nth(point.checked_sub(1)?)?.parse().ok()
    }
}
