//! Two small searchers that show how an engine uses `malom-db`, and a runner for matches.
//!
//! ```
//! use malom_db::{Database, search::{Prober, Rules}};
//! use malom_engine::AlphaBeta;
//!
//! let rules = Rules::default();
//! let mut engine = AlphaBeta::new(Prober::new(&Database::embedded(), &rules), rules.limits());
//! let found = engine.search(&"f6,g7,b2/b4,f2,d2 w".parse()?, 1);
//! assert_eq!(found.turn, Some("f6-a7".parse()?));
//! # Ok::<(), malom_db::Error>(())
//! ```

mod alpha_beta;
mod contest;
mod contestant;
mod error;
mod evaluation;
mod mcts;
mod player;
mod probe;
mod score;
mod table;

pub use crate::{
    alpha_beta::{AlphaBeta, Found},
    contest::{Match, Standings, Tally},
    error::MatchError,
    mcts::{Budget, Candidate, Decision, Mcts, MctsError, MctsSettings, MctsStatistics},
    player::Player,
    probe::{NoProbe, Probe},
    score::Score,
};
