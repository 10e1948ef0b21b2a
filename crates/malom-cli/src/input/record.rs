//! The record of a game: a bare list of turns, or Sanmill's export with its tags and remarks.

use malom_db::{Square, Turn};

use super::{bare, excerpt, is_padding, plain_sign};

/// A piece of the record, and the line that it stands on.
#[derive(Clone, Copy)]
pub struct OnLine<T> {
    pub item: T,
    pub line: usize,
}

#[derive(Clone, Copy)]
pub struct Written {
    /// With its removal, even if that was written apart.
    pub turn: Turn,
    /// The number in front of it.
    pub number: Option<u32>,
}

#[derive(Default)]
pub struct Record<'a> {
    pub start: Option<OnLine<&'a str>>,
    pub variant: Option<OnLine<&'a str>>,
    pub turns: Vec<OnLine<Written>>,
}

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
const ONE_GAME: &str = "a record holds one game, with its tags and start before its turns";

pub fn parse(text: &str) -> Result<Record<'_>, String> {
    let mut parser =
        Parser { rest: text, line: 1, number: None, ended: false, record: Record::default() };
    while let Some(next) = parser.rest.chars().next() {
        let line = parser.line;
        parser.step(next).map_err(|cause| format!("line {line}: {cause}"))?;
    }
    Ok(parser.record)
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
    /// The number that waits for its turn.
    number: Option<u32>,
    ended: bool,
    record: Record<'a>,
}

impl<'a> Parser<'a> {
    fn step(&mut self, next: char) -> Result<(), String> {
        match next {
            '#' => _ = self.take_while(|c| !is_line_end(c)),
            '{' | '(' => self.skip_aside()?,
            '[' => self.tag()?,
            '$' => _ = self.take_while(|c| c == '$' || c.is_ascii_digit()),
            _ if is_filler(next) => _ = self.take_while(is_filler),
            _ if self.ended => {
                return Err(format!("{} follows the result; {ONE_GAME}", self.word()));
            }
            _ if self.at_start_position() => {
                let (line, text) = (self.line, self.take_while(|c| !is_line_end(c)));
                set_once(&mut self.record.start, OnLine { item: bare(text), line }, "start")?;
            }
            _ if self.take_result() => self.ended = true,
            '0'..='9' => self.number()?,
            _ => self.turn()?,
        }
        Ok(())
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches(['\n', '\r']).count() - taken.matches("\r\n").count();
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// The next word, for a message.
    fn word(&self) -> String {
        excerpt(self.rest.split(char::is_whitespace).next().unwrap_or_default())
    }

    /// A `{comment}`, or a `(variation)` with any comments and variations inside it.
    fn skip_aside(&mut self) -> Result<(), String> {
        let (mut depth, mut in_comment) = (0, false);
        for (place, character) in self.rest.char_indices() {
            match character {
                '{' | '}' => in_comment = character == '{',
                '(' if !in_comment => depth += 1,
                ')' if !in_comment => depth -= 1,
                _ => {}
            }
            if depth == 0 && !in_comment {
                self.take(place + 1);
                return Ok(());
            }
        }
        Err(format!("the {} is never closed", &self.rest[..1]))
    }

    /// `[Name "value"]`.
    fn tag(&mut self) -> Result<(), String> {
        if self.ended || !self.record.turns.is_empty() {
            return Err(format!("the tag {} comes too late; {ONE_GAME}", self.word()));
        }
        let mut quoted = false;
        let mut previous = '[';
        let end = self.rest.find(|character| {
            quoted ^= character == '"' && previous != '\\';
            previous = character;
            is_line_end(character) || character == ']' && !quoted
        });
        let end = end.filter(|&end| self.rest[end..].starts_with(']'));
        let end = end.ok_or_else(|| format!("the tag {} has no closing ]", self.word()))?;
        let (line, inside) = (self.line, self.take(end + 1)[1..end].trim_start());
        let (name, value) = inside.split_at(inside.find(is_padding).unwrap_or(inside.len()));
        let value = OnLine { item: bare(value), line };
        match name.to_ascii_lowercase().as_str() {
            "fen" | "position" => set_once(&mut self.record.start, value, "start"),
            "variant" => set_once(&mut self.record.variant, value, "variant"),
            _ => Ok(()),
        }
    }

    /// Before the first turn, a line with a slash is a position, unless that is a result's.
    fn at_start_position(&self) -> bool {
        self.record.turns.is_empty()
            && self.number.is_none()
            && self
                .rest
                .split(['\n', '\r', '#', '{', '('])
                .next()
                .is_some_and(|line| line.replace("1/2", "").contains('/'))
    }

    fn take_result(&mut self) -> bool {
        let after = RESULTS.iter().find_map(|result| {
            let sign_by_sign = |rest: &'a str, sign| rest.strip_prefix(|c| plain_sign(c) == sign);
            result.chars().try_fold(self.rest, sign_by_sign)
        });
        after.inspect(|after| self.rest = after).is_some()
    }

    fn number(&mut self) -> Result<(), String> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        self.take_while(|c| matches!(c, ')' | ':'));
        match (self.number, digits.parse()) {
            // Black's number may be given again after a comment.
            (earlier, Ok(number)) if earlier.is_none_or(|earlier| earlier == number) => {
                self.number = Some(number);
                Ok(())
            }
            _ => Err(format!("{} stands where a turn such as d6 or a1-a4 should", excerpt(digits))),
        }
    }

    fn turn(&mut self) -> Result<(), String> {
        let (line, start) = (self.line, self.rest);
        let Some(turn) = self.action() else {
            self.rest = start;
            return Err(format!(
                "{} is not a turn such as a1, a1-a4, a1-a4xg7 or xg7",
                self.word()
            ));
        };
        let number = self.number.take();
        match (self.record.turns.last_mut(), turn.removal()) {
            (Some(last), Some(stone)) if last.item.turn.removal().is_none() => {
                last.item.turn = last.item.turn.with_removal(stone);
            }
            _ => self.record.turns.push(OnLine { item: Written { turn, number }, line }),
        }
        Ok(())
    }

    /// A placement, a move or a removal.
    fn action(&mut self) -> Option<Turn> {
        if self.sign('x') {
            return self.square().map(Turn::removing);
        }
        let first = self.square()?;
        Some(if self.sign('-') {
            Turn::moving(first, self.square()?)
        } else {
            Turn::placing(first)
        })
    }

    /// Takes that sign, if it is next, with the spaces around it.
    fn sign(&mut self, wanted: char) -> bool {
        let is_space = |c: char| c.is_whitespace() && !is_line_end(c);
        let after =
            self.rest.trim_start_matches(is_space).strip_prefix(|c| plain_sign(c) == wanted);
        after.inspect(|after| self.rest = after.trim_start_matches(is_space)).is_some()
    }

    fn square(&mut self) -> Option<Square> {
        self.take_while(|c| c.is_alphanumeric() && plain_sign(c) != 'x').parse().ok()
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// What may stand between turns: padding, the dots of a number, and marks such as `!?`.
fn is_filler(character: char) -> bool {
    is_padding(character) || matches!(character, '.' | '…' | '!' | '?')
}

fn set_once<'a>(
    place: &mut Option<OnLine<&'a str>>,
    value: OnLine<&'a str>,
    what: &str,
) -> Result<(), String> {
    match place.replace(value) {
        Some(first) if first.item != value.item => {
            Err(format!("line {} has given another {what}", first.line))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
#[test]
fn scraps_of_records_in_any_order_are_read_or_refused() {
    let scraps = Vec::from_iter(
        "d6|a1|-|–|x|×|1|99999999999|.|{|}|(|)|[|]|FEN |\"|\\|#|$|\n|\r| |\u{a0}|é|½|1-0|1/2|*|/|\0".split('|'),
    );
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200_000 {
        let text =
            String::from_iter((0..rng.usize(..9)).map(|_| scraps[rng.usize(..scraps.len())]));
        match parse(&text) {
            Ok(record) => read += record.turns.len(),
            Err(cause) => assert!(cause.starts_with("line "), "{text:?}"),
        }
    }
    assert!(read > 1000);
}
