//! Perfect play for Nine Men's Morris, Lasker Morris and Morabaraba, from the Malom database of
//! Gábor E. Gévay and Gábor Danner.
//!
//! ```
//! # #[cfg(feature = "embedded")] {
//! use malom_db::{Database, Outcome, Position};
//!
//! // Three stones against three is built in. `Database::open` reads a folder of further sectors.
//! let database = Database::embedded();
//! let position: Position = "f6,g7,b2/b4,f2,d2 w".parse()?;
//!
//! let value = database.probe(&position)?.known().expect("3v3 is covered");
//! assert_eq!((value.outcome(), value.plies()), (Outcome::Win, Some(7)));
//!
//! let best: Vec<_> = database.rank(&position)?.best().collect();
//! assert_eq!(best, ["f6-a7".parse()?]);
//! # }
//! # Ok::<(), malom_db::Error>(())
//! ```
//!
//! With the tables that `malom solve` writes, [`Database::evaluate`] answers for the whole game.
//!
//! A [`Value`] is always that of the side to move. A position whose [`Sector`] is absent is
//! [`Answer::NotCovered`], and an [`Error`] means bad input or a bad file.
//!
//! An engine probes from its search through [`search::Prober`], and [`tgf`] adapts Sanmill's.
//! [`Database::verify`] checks files, and [`differential`] checks another reader.
//!
//! # Features
//!
//! - `embedded` (default) compiles in the standard game's 3v3 sector, 630 KB.
//! - `parallel` (default) lets [`Database::verify`] use every core, with rayon.
//! - `bindgen` regenerates the bindings to the C++ reader at build time. It needs libclang.

mod board;
mod canonical;
mod children;
mod color;
mod database;
pub mod differential;
mod distance;
mod error;
mod evaluation;
mod ffi;
mod foreign;
mod groups;
mod merit;
mod notation;
mod open;
mod options;
mod position;
mod random;
mod ranking;
pub mod raw;
mod rehearsal;
mod repetitions;
mod rules;
pub mod search;
mod sector;
mod square;
mod store;
pub mod tables;
pub mod tgf;
mod traps;
mod turn;
mod value;
mod variant;
mod verify;
mod walk;

pub use crate::{
    color::Color,
    database::Database,
    error::{Error, ErrorKind},
    evaluation::Evaluation,
    options::Options,
    position::{Position, Setup},
    ranking::{RankedTurn, Ranking},
    repetitions::Repetitions,
    rules::Turns,
    sector::Sector,
    square::Square,
    turn::Turn,
    value::{Answer, Outcome, Value},
    variant::Variant,
    verify::Verified,
    walk::Walk,
};

#[cfg(all(doctest, feature = "embedded"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/engines.md")]
struct Readme;
