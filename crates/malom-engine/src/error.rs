//! The error of a match.

use std::fmt;

use malom_db::{Error, Position, Sector};

use crate::{MctsError, player::NAMES};

/// Why a match cannot be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MatchError {
    /// No player has this name.
    UnknownPlayer(String),
    /// There are no games, and so no score.
    NoGames,
    /// The perfect player needs these sectors.
    NotCovered(Vec<Sector>),
    /// The perfect player has no ranking of this position under the match's rules.
    NoRanking(Position),
    /// A file of the database is bad.
    Database(Error),
    /// A tree search cannot be made.
    Mcts(MctsError),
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
            MatchError::NoGames => write!(f, "games: a match needs at least one"),
            MatchError::NotCovered(sectors) => {
                let files: Vec<String> =
                    sectors.iter().take(8).map(|sector| sector.to_string()).collect();
                let more = if sectors.len() > files.len() { " and more" } else { "" };
                write!(f, "not covered: the perfect player needs {}{more}", files.join(", "))
            }
            MatchError::NoRanking(position) => {
                write!(f, "rules: the database does not describe \"{position}\" under them")
            }
            MatchError::Database(error) => error.fmt(f),
            MatchError::Mcts(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for MatchError {}

impl From<MctsError> for MatchError {
    fn from(error: MctsError) -> MatchError {
        MatchError::Mcts(error)
    }
}
