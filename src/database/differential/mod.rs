//! Tests another reader of the database against this one.
//!
//! ```
//! # #[cfg(feature = "embedded")] {
//! use malom_db::differential::{Boards, Claim, Failure, compare};
//! use malom_db::{Database, Outcome, Sector};
//!
//! // A reader that is right five times in six.
//! let optimist = |_: &_| Claim::new().outcome(Outcome::Win);
//! let boards = Boards::Sample { count: 1000, seed: 1 };
//! let result = compare(&Database::embedded(), Sector::STANDARD_3V3, boards, optimist);
//! assert!(matches!(result, Err(Failure::Disagreement(found)) if found.field == "outcome"));
//! # }
//! ```

mod boards;

use std::fmt;

pub use self::boards::Boards;
use crate::{
    database::{Database, raw},
    error::Error,
    game::{Answer, Outcome, Position, Sector},
};

/// What a reader says of a position, for the side to move. Only the parts that are set are
/// compared, and a claim with none is a disagreement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Claim {
    outcome: Option<Outcome>,
    plies: Option<Option<u32>>,
    grade: Option<i32>,
    keys: Option<(i32, i32)>,
}

impl Claim {
    /// No answer yet.
    pub fn new() -> Claim {
        Claim::default()
    }

    /// Adds win, draw or loss.
    pub fn outcome(self, outcome: Outcome) -> Claim {
        Claim { outcome: Some(outcome), ..self }
    }

    /// Adds the distance, which is `None` for a draw.
    pub fn plies(self, plies: Option<u32>) -> Claim {
        Claim { plies: Some(plies), ..self }
    }

    /// Adds the grade: key1 plus the sector's value.
    pub fn grade(self, grade: i32) -> Claim {
        Claim { grade: Some(grade), ..self }
    }

    /// Adds the stored keys, after redirect and escape.
    pub fn keys(self, key1: i32, key2: i32) -> Claim {
        Claim { keys: Some((key1, key2)), ..self }
    }
}

/// Why [`compare`] did not pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The first position on which the readers differ.
    Disagreement(Disagreement),
    /// Our database lacks the sector.
    NotCovered(Sector),
    /// Our database cannot read it.
    Database(Error),
}

/// A difference between two readers. It prints with the command that shows our answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The position.
    pub position: Position,
    /// `outcome`, `plies`, `grade` or `keys`, or `answer` if the other reader gave none.
    pub field: &'static str,
    /// Our answer.
    pub ours: String,
    /// The other reader's.
    pub theirs: String,
}

/// Asks `reader` about boards of a sector, and returns on how many it agreed.
///
/// [`Position::setup`] gives the reader its masks, hands and side to move.
///
/// # Errors
///
/// At the first disagreement, or if `database` has no answer.
pub fn compare(
    database: &Database,
    sector: Sector,
    boards: Boards,
    mut reader: impl FnMut(&Position) -> Claim,
) -> Result<u64, Failure> {
    let slot = database.store.sector_files.slot(sector.0).ok_or(Failure::NotCovered(sector))?;
    let mut agreed = 0;
    for position in boards.of(sector, raw::Index::of(database, sector)) {
        let stored =
            database.store.sector_files.entry(slot, &position).map_err(Failure::Database)?;
        let (ours, theirs) = (stored.value(sector.variant().win_grade()), reader(&position));
        let no_answer = || ("answer", ours.to_string(), "nothing".to_owned());
        let difference = differ("outcome", ours.outcome(), theirs.outcome)
            .or_else(|| differ("plies", ours.plies(), theirs.plies))
            .or_else(|| differ("grade", ours.grade(), theirs.grade))
            .or_else(|| differ("keys", (stored.key1(), stored.key2()), theirs.keys))
            .or_else(|| (theirs == Claim::new()).then(no_answer));
        if let Some((field, ours, theirs)) = difference {
            return Err(Failure::Disagreement(Disagreement { position, field, ours, theirs }));
        }
        agreed += 1;
    }
    Ok(agreed)
}

fn differ<T: PartialEq + fmt::Debug>(
    field: &'static str,
    ours: T,
    theirs: Option<T>,
) -> Option<(&'static str, String, String)> {
    let theirs = theirs.filter(|theirs| *theirs != ours)?;
    Some((field, format!("{ours:?}"), format!("{theirs:?}")))
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Disagreement { position, field, ours, theirs } = self;
        let variant = position.variant();
        write!(
            f,
            "{field}: the reader says {theirs}, not {ours}; see malom probe --variant {variant} \"{position}\""
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Disagreement(disagreement) => disagreement.fmt(f),
            Failure::NotCovered(sector) => <Answer>::NotCovered(*sector).fmt(f),
            Failure::Database(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}
