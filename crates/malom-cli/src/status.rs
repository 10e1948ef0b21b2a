//! How a command ends: its exit status, and what it says on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use malom_db::{Answer, Database, Sector};
use malom_study::{remedy::remedy_in_brackets, text::printable};

/// The exit status. The worst that happened to any position decides it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    NotCovered = 1,
    Failed = 2,
}

/// What ends a command early.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Ends a command that cannot start without that sector.
pub fn not_covered(
    database: &Database,
    sector: Sector,
    status: &mut Status,
) -> Result<(), Failure> {
    let answer: Answer = Answer::NotCovered(sector);
    complain(format_args!("{answer}{}", remedy_in_brackets(database, sector)));
    *status = Status::NotCovered;
    Ok(())
}

pub fn complain(message: impl Display) {
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "malom: {}", printable(&message.to_string()));
}

/// An error in the text called `name`, with the flag that would settle it.
pub fn in_text(name: &str, error: malom_study::Error) -> Failure {
    match error {
        malom_study::Error::Input { setting: Some(flag), .. } => {
            format!("{name}: {error}; see --{flag}").into()
        }
        malom_study::Error::Input { .. } => format!("{name}: {error}").into(),
        other => other.into(),
    }
}

/// A line about long work. The files matter more than the report, so a failure to write is returned
/// only if there is no work, as in a dry run.
pub fn report(line: &str, is_all_there_is: bool) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(line))
        .or_else(|error| if is_all_there_is { Err(error) } else { Ok(()) })
}
