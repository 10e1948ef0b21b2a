//! Positions as text.

mod fen;
mod list;

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, quoted},
    game::{Position, Variant},
};

impl Position {
    /// The longest text that [`Position::parse`] takes, in bytes.
    pub const MAX_TEXT_LEN: usize = 4096;

    /// Reads `WHITE/BLACK SIDE [CLOCK]`, or Sanmill's FEN. Letter case and spacing are free.
    ///
    /// WHITE and BLACK are squares separated by commas or spaces (`-` or nothing for none), then
    /// `+N` for stones in hand. SIDE is `w` or `b`, or `wx` or `bx` when that side must now remove
    /// a stone. CLOCK is the plies since the last placement or removal. Last comes `not a1-a4` for
    /// each of the [bans](crate::Setup::bans).
    ///
    /// Neither notation names its variant. [`str::parse`] takes it to be the standard game.
    ///
    /// ```
    /// use malom_db::{Position, Variant};
    ///
    /// let fen = "********/********/O******* b p p 1 9 0 10 0 0 0 0 0 0 0 0 1";
    /// assert_eq!(Position::parse(Variant::Lasker, fen)?.to_string(), "d7+9/+10 b");
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names the field that is malformed, or that [`Position::new`] refuses.
    pub fn parse(variant: Variant, text: &str) -> Result<Position, Error> {
        if text.len() > Position::MAX_TEXT_LEN {
            let cause = format!("it is longer than {} bytes", Position::MAX_TEXT_LEN);
            return Err(Error::input("position", cause));
        }
        let slashes = text.bytes().filter(|&byte| byte == b'/').count();
        if text.contains(['*', '@']) || slashes > 1 && text.trim_start().starts_with(['O', 'o']) {
            fen::parse(variant, text)
        } else {
            list::parse(variant, text)
        }
    }

    /// Its FEN, as Sanmill writes it. A position has no move number, so that is 1.
    ///
    /// ```
    /// use malom_db::Position;
    ///
    /// let position: Position = "d7+8/+9 b".parse()?;
    /// assert_eq!(position.to_fen(), "********/********/O******* b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes");
    /// assert_eq!(position.to_fen().parse::<Position>()?, position);
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    pub fn to_fen(&self) -> String {
        fen::write(self)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        Position::parse(Variant::Standard, text)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&list::write(&self.setup()))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} \"{self}\")", self.variant())
    }
}

/// Reads a whole number from 0 to `most`.
fn number<T>(field: impl fmt::Display, text: &str, most: T) -> Result<T, Error>
where
    T: FromStr + PartialOrd + fmt::Display,
{
    text.parse().ok().filter(|value| *value <= most).ok_or_else(|| {
        Error::input(field, format!("{} is not a number from 0 to {most}", quoted(text)))
    })
}
