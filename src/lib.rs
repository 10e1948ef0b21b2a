//! Perfect play for Nine Men's Morris and the games of its family.
//!
//! ```
//! use malom_db::{Database, Detail, Ending, Game, Limits};
//!
//! /// Lets both sides play perfectly, for as long as the database covers the game.
//! fn play_out(database: &Database, game: &mut Game) -> Result<(), malom_db::Error> {
//!     loop {
//!         let ranking = database.rank(game, Detail::BEST)?;
//!         let Some(turn) = ranking.best().next() else { return Ok(()) };
//!         println!("{turn}: {}", ranking.value()); // f6-a7: win in 7 plies
//!         game.play(turn)?;
//!     }
//! }
//!
//! # #[cfg(feature = "embedded")] {
//! // Three stones against three is built in. `Database::open` reads a folder: the tables that
//! // `malom solve` writes, the sector files of Gévay and Danner's Malom database, or both.
//! let database = Database::embedded();
//! let mut game = Game::new("f6,g7,b2/b4,f2,d2 w".parse()?, Limits::USUAL);
//! play_out(&database, &mut game)?;
//! assert_eq!(game.ending(), Some(Ending::TooFewStones(malom_db::Color::Black)));
//! # }
//! # Ok::<(), malom_db::Error>(())
//! ```
//!
//! | question | answer |
//! |---|---|
//! | What is legal? | [`Position::turns`] |
//! | Is the game over, and how? | [`Game::ending`] |
//! | What is this position worth? | [`Database::evaluate`] |
//! | Which turns are best? | [`Database::rank`] |
//!
//! A value is always that of the side to move. A position whose [`Sector`] is absent is
//! [`Answer::NotCovered`], and an [`Error`] means bad input or a bad file.
//!
//! An engine probes from its search through [`search::Prober`]. Sanmill's app asks [`tgf::Oracle`].
//!
//! # Features
//!
//! - `sectors` (default) reads Malom's sector files, with a reader in C++. Without it the crate is
//!   pure Rust, and reads tables.
//! - `embedded` (default) compiles in the standard game's 3v3 sector file, 630 KB. It takes `sectors`.
//! - `bindgen` regenerates the bindings to the C++ reader at build time. It needs libclang.

// From the bottom up: each module imports only those before it. tests/api/layers.rs holds that.
mod error;

mod game;

#[cfg(feature = "sectors")]
mod sectors;

pub mod tables;

mod store;

mod database;

pub mod search;

pub mod tgf;

pub use crate::{
    database::{Database, Detail, Evaluation, Missing, RankedTurn, Ranking, Replies},
    error::{Error, ErrorKind},
    game::{
        Answer, Color, Ending, Game, Limits, OtherPlacing, Outcome, Position, Sector, Setup,
        Square, Switches, Turn, Turns, Value, Variant, Wdl,
    },
    store::{FileRange, Options},
};
#[cfg(feature = "sectors")]
pub use crate::{
    database::{Walk, differential, raw},
    store::sector_files::Verified,
};

#[cfg(all(doctest, feature = "embedded"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/engines.md")]
struct Readme;
