//! A small searcher that shows how an engine uses `malom-db`, and a runner for matches.
//!
//! ```
//! use malom_db::{Database, search::{Prober, Rules}};
//! use malom_engine::AlphaBeta;
//!
//! let rules = Rules::default();
//! let mut engine = AlphaBeta::new(Prober::new(&Database::embedded(), &rules), &rules);
//! let found = engine.search(&"f6,g7,b2/b4,f2,d2 w".parse()?, 1);
//! assert_eq!(found.turn, Some("f6-a7".parse()?));
//! # Ok::<(), malom_db::Error>(())
//! ```

mod alpha_beta;
mod contest;
mod error;
mod evaluation;
mod game;
mod player;
mod probe;
mod table;

pub use crate::{
    alpha_beta::{AlphaBeta, Found},
    contest::{Match, Tally},
    error::MatchError,
    game::Game,
    player::Player,
    probe::{NoProbe, Probe},
};
