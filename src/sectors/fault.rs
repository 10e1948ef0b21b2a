//! The reader's status codes, in words.

use std::fmt;

use super::sys::{malom_fault, malom_status};
use crate::error::{Error, ErrorKind, foreign};

/// What the reader found wrong with a file. It prints as the cause, without the file's name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault(malom_fault);

impl Fault {
    pub(super) fn check(fault: malom_fault) -> Result<(), Fault> {
        if fault.status == malom_status::Ok { Ok(()) } else { Err(Fault(fault)) }
    }

    /// The fault whose status a failed `malom_entry` carries.
    #[inline]
    pub(super) fn of_entry(code: u8) -> Fault {
        use malom_status::*;

        let known = [
            ReadFailed,
            WrongBoard,
            BadRedirect,
            RedirectToRedirect,
            MissingEscape,
            RepeatedEscape,
            GradeOutOfRange,
            BadDistance,
            Zeroed,
        ];
        let status = known.into_iter().find(|status| *status as u8 == code).unwrap_or(BadArgument);
        Fault(malom_fault { status, place: 0, found: 0, expected: 0 })
    }

    /// The error for a whole file that begins with `content`.
    pub(crate) fn refuse(self, name: &str, content: &[u8]) -> Error {
        match foreign::recognise(content) {
            Some(what) => Error::damaged(name, format!("it is {what}, not a Malom file")),
            None => Error::new(self.kind(), name, self),
        }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        match self.0.status {
            malom_status::StoneDifferenceValues => ErrorKind::Unsupported,
            malom_status::ReadFailed => ErrorKind::Io,
            _ => ErrorKind::Damaged,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use malom_status::*;

        let malom_fault { status, place, found, expected } = self.0;
        let on_line = |cause: &str| format!("line {place}: {cause}");
        f.write_str(&match status {
            Ok | BadArgument => "the reader was called with a wrong argument".to_owned(),
            ReadFailed => "it could not be read".to_owned(),
            ShortHeader if found == 0 => "the file is empty".to_owned(),
            ShortHeader => {
                format!("the file is too short: {found} bytes, and the header takes {expected}")
            }
            WrongVersion => format!("the header gives version {found}, not {expected}"),
            WrongEntrySize => format!("the header gives {found} bytes an entry, not {expected}"),
            WrongKeyBits => {
                format!("the header gives {found} bits of key1, but this variant has {expected}")
            }
            StoneDifferenceValues => {
                "the header marks stone-difference values, which are not supported".to_owned()
            }
            HeaderPadding => format!("byte {place} of the header is {found}, not 0"),
            ShortFile => {
                format!("the file is too short: {found} bytes, and this sector takes {expected}")
            }
            BadEscapeCount => format!(
                "the escape count at byte {place} is {found}, not 0 to {expected}; \
                 the file may be another sector's"
            ),
            WrongLength => format!(
                "the file is too {}: {found} bytes, and its entries and escapes take {expected}",
                if found < expected { "short" } else { "long" }
            ),
            BadEscapeIndex => format!("an escape is for entry {found}, but there are {expected}"),
            WrongBoard => "is not in this sector".to_owned(),
            BadRedirect => "is a redirect by no symmetry of the mover's stones".to_owned(),
            RedirectToRedirect => "is a redirect to a redirect".to_owned(),
            MissingEscape => "is an escape that the escape table lacks".to_owned(),
            RepeatedEscape => "is an escape that the escape table lists twice".to_owned(),
            GradeOutOfRange => "is beyond a win or a loss, given the .secval's value".to_owned(),
            BadDistance => "is a win or a loss in an impossible number of plies".to_owned(),
            Zeroed => "is all zeros, as a broken download leaves it".to_owned(),
            ExpectedLossLine => on_line(&format!("expected \"virt_loss_val: {expected}\"")),
            ExpectedWinLine => on_line(&format!("expected \"virt_win_val: {expected}\"")),
            WrongWin => on_line(&format!("the value is {found}, but this variant has {expected}")),
            ExpectedRowCount => on_line("expected the number of rows"),
            ExpectedRow => on_line("expected a row of five whole numbers, W B WF BF value"),
            NoSuchSector => on_line(&format!("each side must have 3 to {expected} stones")),
            ValueOutOfRange => {
                on_line(&format!("the value {found} is not between -{expected} and {expected}"))
            }
            RepeatedRow => on_line("this sector already has a row"),
            UnbalancedPair => on_line(&format!(
                "the value is {found}, but must be {expected}: minus that of the same stones \
                 with the other side to move"
            )),
            WrongRowCount => on_line(&format!("it announces {expected} rows, but {found} follow")),
        })
    }
}
