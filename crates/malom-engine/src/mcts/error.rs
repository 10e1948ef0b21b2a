//! The error of a tree search.

use std::fmt;

use malom_db::Position;

/// Why [`Mcts`](super::Mcts) cannot search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MctsError {
    /// A setting is out of range, or asks for memory or threads that the system refuses.
    Setting {
        /// Which one.
        field: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// The checking mode found a wrong entry in the cache.
    CacheMismatch {
        /// `turns`, `priors`, `probes` or `transitions`.
        part: &'static str,
        /// The state whose entry it is.
        position: Position,
    },
}

impl MctsError {
    pub(super) fn no_memory(field: &'static str) -> MctsError {
        MctsError::Setting { field, cause: "the system refuses that much memory".to_owned() }
    }
}

impl fmt::Display for MctsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            MctsError::Setting { field, cause } => write!(f, "{field}: {cause}"),
            MctsError::CacheMismatch { part, position } => {
                write!(f, "cache: the {part} kept for \"{position}\" differ from fresh ones")
            }
        }
    }
}

impl std::error::Error for MctsError {}
