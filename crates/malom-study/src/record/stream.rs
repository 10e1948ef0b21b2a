//! Reads one game after another from a text of any length, in constant memory.

use std::{fmt, io::Read};

use super::{parser::first_game, tokens::Tokens, written::Record};
use crate::{Error, text::is_padding};

/// The most text that one game may have.
pub const MOST_BYTES: usize = 1 << 20;

/// The games of a UTF-8 text. Bytes that are no UTF-8 are read as U+FFFD.
///
/// After a game with tags that cannot be read, it goes on with the next. After one without, it ends.
pub struct Records<R> {
    source: Option<R>,
    /// Bytes that may end in the middle of a character.
    undecoded: Vec<u8>,
    text: String,
    /// How much of `text` is done with, and the line that comes next.
    done: usize,
    line: u64,
    is_after_error: bool,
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
            is_after_error: false,
        }
    }

    /// Makes sure that more than a game's worth lies ahead, or all that there is.
    fn fill(&mut self) -> Result<(), Error> {
        let Some(source) =
            self.source.as_mut().filter(|_| self.text.len() - self.done <= MOST_BYTES)
        else {
            return Ok(());
        };
        let wanted = 2 * MOST_BYTES;
        let read = source.take(wanted as u64).read_to_end(&mut self.undecoded);
        let mut whole = self.undecoded.len();
        if read.as_ref().is_ok_and(|&read| read == wanted) {
            whole -= self
                .undecoded
                .iter()
                .rev()
                .take(4)
                .position(|byte| byte & 0xc0 != 0x80)
                .map_or(0, |back| back + 1);
        } else {
            self.source = None;
        }
        self.text.drain(..std::mem::take(&mut self.done));
        self.text += &String::from_utf8_lossy(&self.undecoded[..whole]);
        self.undecoded.drain(..whole);
        read.map(drop).map_err(|error| self.give_up(Error::input(error)))
    }

    fn give_up(&mut self, error: Error) -> Error {
        (self.source, self.done) = (None, self.text.len());
        error
    }

    fn tokens(&self) -> Tokens<'_> {
        Tokens { rest: &self.text[self.done..], line: self.line, by_numbers: false }
    }

    fn read_game(&mut self) -> Result<Option<Record>, Error> {
        self.fill()?;
        if std::mem::take(&mut self.is_after_error) {
            self.skip_to_next_tags()?;
        }
        let tokens = self.tokens();
        let read = first_game(tokens).map(|(record, after)| (record, after.rest.len(), after.line));
        let too_long =
            || Error::at(tokens.line, format!("a game may have at most {MOST_BYTES} bytes"));
        match read {
            Ok((_, left, _)) if tokens.rest.len() - left > MOST_BYTES => {
                let error = too_long();
                Err(self.give_up(error))
            }
            Ok((record, left, line)) => {
                (self.done, self.line) = (self.text.len() - left, line);
                let is_empty = record.turns.is_empty()
                    && record.tags.is_empty()
                    && record.start.is_none()
                    && record.notes.is_empty();
                Ok((left > 0 || !is_empty).then_some(record))
            }
            Err(error) => {
                // The games after it can be found again only by their tags.
                self.is_after_error = true;
                let has_tags =
                    self.tokens().rest.trim_start_matches(is_padding).starts_with(['[', '%']);
                Err(if has_tags { error } else { self.give_up(error) })
            }
        }
    }

    /// Passes this game's tags, and then all up to the next line that begins with one.
    fn skip_to_next_tags(&mut self) -> Result<(), Error> {
        let (mut tokens, mut is_past_tags) = (self.tokens(), false);
        tokens.take_while(is_padding);
        while !(tokens.rest.is_empty() || is_past_tags && tokens.rest.starts_with('[')) {
            is_past_tags |= !tokens.take_line().starts_with(['[', '%']);
            tokens.take_while(char::is_whitespace);
        }
        if tokens.rest.is_empty() && self.source.is_some() {
            let error = Error::at(
                self.line,
                format!("no other game begins within {MOST_BYTES} bytes, so the rest is not read"),
            );
            return Err(self.give_up(error));
        }
        (self.done, self.line) = (self.text.len() - tokens.rest.len(), tokens.line);
        self.fill()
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
