//! What a person does with perfect play: read a game, find its mistakes, play a line out, and draw
//! the board. The `malom` command is a thin layer over it.
//!
//! It opens no file and prints nothing. Text comes in from the caller, and values come from a
//! [`Database`](malom_db::Database).
//!
//! ```
//! use malom_db::Database;
//! use malom_study::{record, review::Review};
//!
//! let record = record::parse("f6,g7,b2/b4,f2,d2 w\n1. f6-a7 b4-d7 2. a7-a1")?;
//! let database = Database::embedded();
//! for turn in Review::new(&database, &record, &Default::default())?.main.turns {
//!     if let Some(mistake) = turn.mistake() {
//!         println!("{} {} {mistake}", turn.label(), turn.turn());
//!     }
//! }
//! # Ok::<(), malom_study::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod actions;
pub mod analysis;
pub mod batches;
pub mod columns;
mod error;
pub mod explorer;
pub mod games;
pub mod json;
pub mod judge;
pub mod labels;
pub mod layout;
pub mod limits;
pub mod line;
pub mod list;
pub mod natural;
pub mod opponent;
pub mod pgn;
pub mod picture;
mod possible;
pub mod puzzle;
pub mod reason;
pub mod record;
pub mod remedy;
pub mod report;
pub mod review;
pub mod sample;
pub mod search;
mod sight;
pub mod summary;
pub mod text;
pub mod words;

pub use crate::error::Error;
