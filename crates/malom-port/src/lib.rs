//! Reads Gévay and Danner's Malom database of Nine Men's Morris, Lasker Morris and Morabaraba, in
//! safe Rust that needs only `core` and `alloc`.
//!
//! Choose this crate for targets with no C++ compiler, such as WebAssembly. Elsewhere `malom-db` is
//! faster and does more. The two share no code, so each is a check on the other.
//!
//! You supply the bytes of two files: the game's `.secval`, and the `.sec2` of the sector that
//! holds your position.
//!
//! ```no_run
//! use malom_port::{Outcome, Sector, SectorId, SectorValues, Variant};
//!
//! let variant = Variant::Standard;
//! let values = SectorValues::parse(variant, &std::fs::read("std.secval")?)?;
//! let id = SectorId { variant, on_board: [3, 3], in_hand: [0, 0] };
//! let sector = Sector::open(id, &values, std::fs::read(format!("{id}.sec2"))?)?;
//!
//! // a7, d7 and g4 are to move against a4, b6 and d6.
//! let entry = sector.probe(1 << 1 | 1 << 2 | 1 << 4, 1 << 0 | 1 << 9 | 1 << 10)?;
//! assert_eq!((entry.outcome, entry.plies), (Outcome::Win, Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Squares
//!
//! A side's stones are a mask with these bits:
//!
//! | bits     | +0 | +1 | +2 | +3 | +4 | +5 | +6 | +7 |
//! |----------|----|----|----|----|----|----|----|----|
//! | 0 to 7   | a4 | a7 | d7 | g7 | g4 | g1 | d1 | a1 |
//! | 8 to 15  | b4 | b6 | d6 | f6 | f4 | f2 | d2 | b2 |
//! | 16 to 23 | c4 | c5 | d5 | e5 | e4 | e3 | d3 | c3 |
//!
//! # What is left to the caller
//!
//! **Moves.** This crate generates none. To choose a turn, probe the position after each legal one.
//! The opponent moves there, so you want the lowest [`Entry::grade`]. Among wins take the fewest
//! plies, and among losses the most.
//!
//! **Colours.** The files have none. Whoever is to move comes first, in [`SectorId`] and in
//! [`Sector::probe`], and the answer is from that player's side.
//!
//! **Pending removals.** A ply includes its removal, so the files have no position between the
//! closing of a mill and the removal. Make each legal removal and probe with the other player to
//! move. The lowest grade, negated, is the value of the pending position.
//!
//! **The last removal.** A player left with two stones, on the board and in hand together, has
//! lost. No sector holds such a position.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod entry;
mod error;
mod index;
mod layout;
mod sector;
mod sector_id;
mod sector_values;
mod symmetry;
mod text;
mod variant;

pub use entry::{Entry, Outcome};
pub use error::Error;
pub use sector::Sector;
pub use sector_id::SectorId;
pub use sector_values::SectorValues;
pub use variant::Variant;
