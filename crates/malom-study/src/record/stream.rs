//! Reads one game after another from a text of any length, in constant memory.

use std::{fmt, io::Read};

use super::{Record, parser::first_game, sheet::Columns, tokens::Tokens};
use crate::{
    Error,
    list::notation::split_position,
    text::{NOT_UTF8, is_padding, names_a_square},
};

/// The most text that one game may have.
pub const MOST_BYTES: usize = 1 << 20;

/// Stands for bytes that are no UTF-8 until their game is refused. No text has one of its own.
const NO_TEXT: char = '\0';

/// The games of a UTF-8 text. After one that cannot be read, it goes on with the next.
pub struct Records<R> {
    source: Option<R>,
    /// Bytes that may end in the middle of a character.
    undecoded: Vec<u8>,
    text: String,
    /// How much of `text` is done with, and the line that comes next.
    done: usize,
    line: u64,
    columns: Option<Columns>,
    /// The text of the last game as far as it may go, and the first of its lines that is no UTF-8.
    last: String,
    undecodable_line: Option<u64>,
}

impl<R: Read> Records<R> {
    /// Nothing is read yet.
    pub fn new(source: R) -> Records<R> {
        Records {
            source: Some(source),
            undecoded: Vec::new(),
            text: String::new(),
            done: 0,
            line: 1,
            columns: None,
            last: String::new(),
            undecodable_line: None,
        }
    }

    /// The text of the last game, even if it was refused, unless it is too long or is no UTF-8.
    pub fn last_text(&self) -> Option<&str> {
        (self.undecodable_line.is_none() && self.last.len() <= MOST_BYTES).then_some(&self.last)
    }

    /// Makes sure that well over a game's worth lies ahead, or all that there is.
    fn fill(&mut self) -> Result<(), Error> {
        let wanted = 2 * MOST_BYTES;
        let is_low = self.text.len() - self.done < wanted;
        let Some(source) = self.source.as_mut().filter(|_| is_low) else { return Ok(()) };
        let read = source.take(wanted as u64).read_to_end(&mut self.undecoded);
        let mut whole = self.undecoded.len();
        if read.as_ref().is_ok_and(|&read| read == wanted) {
            let mut last_bytes = self.undecoded.iter().rev().take(4);
            whole -= last_bytes.position(|byte| byte & 0xc0 != 0x80).map_or(0, |back| back + 1);
        } else {
            self.source = None;
        }
        self.text.drain(..std::mem::take(&mut self.done));
        for chunk in self.undecoded[..whole].utf8_chunks() {
            self.text += chunk.valid();
            self.text.extend(chunk.invalid().iter().map(|_| NO_TEXT));
        }
        self.undecoded.drain(..whole);
        if let Err(error) = read {
            self.done = self.text.len();
            return Err(Error::input(error));
        }
        Ok(())
    }

    fn tokens(&self) -> Tokens<'_> {
        Tokens::new(&self.text[self.done..], self.line)
    }

    /// Counts that much text to the present game.
    fn advance(&mut self, length: usize) {
        let mut tokens = Tokens::new(&self.text[self.done..], self.line);
        let text = &tokens.rest[..length];
        let sound = tokens.take(text.find(NO_TEXT).unwrap_or(length)).len();
        if sound < length {
            self.undecodable_line.get_or_insert(tokens.line);
        }
        tokens.take(length - sound);
        if self.last.len() <= MOST_BYTES {
            self.last += text;
        }
        (self.done, self.line) = (self.done + length, tokens.line);
    }

    fn read_game(&mut self) -> Result<Option<Record>, Error> {
        self.last.clear();
        self.undecodable_line = None;
        self.fill()?;
        let (first_line, mut tokens) = (self.line, Tokens::new(&self.text[self.done..], self.line));
        let mut read = first_game(&mut tokens, &mut self.columns);
        let (length, is_last) = (tokens.since(self.tokens()).len(), tokens.rest.is_empty());
        if length > MOST_BYTES {
            let reason = format!("a game may have at most {MOST_BYTES} bytes");
            read = Err(Error::at(first_line, reason));
        }
        match &mut read {
            Ok(_) => self.advance(length),
            Err(Error::Input { line: Some(line), reason, .. }) => {
                let last_line = self.skip_game(*line)?;
                if last_line > *line {
                    *reason += &format!("; the text up to line {last_line} is not read");
                }
            }
            Err(_) => unreachable!("the parser names a line, and reads no database"),
        }
        if let Some(line) = self.undecodable_line {
            return Err(Error::at(line, NOT_UTF8));
        }
        let record = read?;
        Ok((!is_last || record.is_a_game() || !record.notes.is_empty()).then_some(record))
    }

    /// Passes over a game with a fault on that line. Returns its last line that is not blank.
    fn skip_game(&mut self, fault: u64) -> Result<u64, Error> {
        let (mut seen, mut last_line) = (Skipped::default(), fault);
        loop {
            self.fill()?;
            let mut tokens = self.tokens();
            tokens.take_while(char::is_whitespace);
            let (number, gap) = (tokens.line, tokens.since(self.tokens()).len());
            let line = tokens.take_line().trim_matches(is_padding);
            let length = tokens.since(self.tokens()).len();
            if length == gap || number > fault && seen.ends_before(line, number > self.line + 1) {
                self.advance(gap);
                return Ok(last_line);
            }
            seen.add(line);
            last_line = number;
            self.advance(length);
        }
    }
}

/// What the lines of a game that cannot be read have shown so far.
#[derive(Default)]
struct Skipped {
    has_tags: bool,
    has_play: bool,
    is_in_tags: bool,
}

impl Skipped {
    fn add(&mut self, line: &str) {
        if line.starts_with('%') {
            return;
        }
        let is_tag = Tokens::new(line, 0).tag_start().is_some();
        self.has_tags |= is_tag;
        self.is_in_tags = is_tag && (line.ends_with(']') || !line.contains(']'));
        self.has_play |= !line.contains('/')
            && (names_a_square(line) || line.starts_with(|c: char| c.is_ascii_digit()));
    }

    /// It errs towards passing over too much, since half a game would be judged from a wrong start.
    fn ends_before(&self, line: &str, is_after_blank: bool) -> bool {
        if Tokens::new(line, 0).tag_start().is_some_and(|tag| tag.is_quoted) {
            return !self.is_in_tags;
        }
        let is_first_turn = line.starts_with("1.") && !line.starts_with("1..");
        let begins_a_game = is_first_turn || split_position(line).is_some();
        !self.has_tags && self.has_play && is_after_blank && begins_a_game
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

impl<R> fmt::Debug for Records<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("line", &self.line).finish_non_exhaustive()
    }
}
