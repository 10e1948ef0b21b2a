//! The error of a match.

use std::fmt;

use malom_db::{Error, Position, Sector};

use crate::player::NAMES;

/// Why a match cannot be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MatchError {
    /// No player has this name.
    UnknownPlayer(String),
    /// The rules have no move limit, so a game might never end.
    NoMoveLimit,
    /// The perfect player needs these sectors.
    NotCovered(Vec<Sector>),
    /// The perfect player has no ranking of this position under the match's rules.
    NoRanking(Position),
    /// A file of the database is bad.
    Database(Error),
}

impl fmt::Display for MatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MatchError::UnknownPlayer(name) => {
                write!(
                    f,
                    "player: {name:?} is not one of {}",
                    NAMES.map(|(_, name)| name).join(", ")
                )
            }
            MatchError::NoMoveLimit => write!(f, "move limit: without one, a game might never end"),
            MatchError::NotCovered(sectors) => {
                let files: Vec<String> =
                    sectors.iter().take(8).map(|sector| sector.file_name()).collect();
                let more = if sectors.len() > files.len() { " and more" } else { "" };
                write!(f, "not covered: the perfect player needs {}{more}", files.join(", "))
            }
            MatchError::NoRanking(position) => {
                write!(f, "rules: the database does not describe \"{position}\" under them")
            }
            MatchError::Database(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for MatchError {}
