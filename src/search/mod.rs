//! The database inside an engine's search: a cheap probe for inner nodes, and a filter for the
//! turns of the root. Both respect the engine's rules and its move limit.
//!
//! ```
//! # #[cfg(feature = "embedded")] {
//! use malom_db::search::{Prober, Rules, ScoreBand, Wdl};
//! use malom_db::{Database, Position};
//!
//! let mut rules = Rules::default();
//! rules.n_move_rule = 100;
//! let prober = Prober::new(&Database::embedded(), &rules);
//!
//! // An engine implements `MillState` for its own state. `Position` has it already.
//! let state: Position = "f6,g7,b2/b4,f2,d2 w 93".parse()?;
//! assert_eq!(prober.probe(&state), Some(Wdl::Win));
//! assert_eq!(prober.score(&state, 0, ScoreBand::TGF), Some(75));
//!
//! // The win takes 7 plies, and now only 6 are left.
//! let state: Position = "f6,g7,b2/b4,f2,d2 w 94".parse()?;
//! assert_eq!(prober.probe(&state), Some(Wdl::Draw));
//! # }
//! # Ok::<(), malom_db::Error>(())
//! ```

pub(crate) mod action;
mod counters;
mod coverage;
#[cfg(feature = "sectors")]
mod fast;
#[cfg(feature = "sectors")]
mod flying;
mod guard;
mod prober;
mod root;
mod rules;
mod score;
mod state;
mod verdict;

pub(crate) use self::state::resumed_game;
pub use self::{
    counters::Counters,
    prober::Prober,
    root::{Draws, RootTurn, RootTurns},
    rules::{Capture, Objection, Rules},
    score::ScoreBand,
    state::MillState,
    verdict::Verdict,
};
pub use crate::game::Wdl;
