//! The format of a table, as docs/table-format.md describes it.
//!
//! It is public for `malom-gen` and `malom-site` alone, which write tables. The bytes never change,
//! but these types may, in any release.

mod block;
mod coder;
mod distances;
mod head;
mod header;
mod model;
mod numbering;
pub mod packed;
mod patterns;
mod rows;

pub use self::{
    block::{Block, BlockEntry},
    coder::{Decoder, Encoder, Odds, Share},
    distances::{DistanceBlock, DistanceHeader},
    header::{Coding, Header},
    model::{HIDDEN, LEVELS, Model, Network, Sums},
    numbering::{Numbering, by_slot, colouring, middle_first, slot, squares, stones_of},
    patterns::{Features, PATTERNS, Patterns, WEIGHTS},
    rows::Rows,
};
pub use crate::game::Symmetry;
#[cfg(feature = "sectors")]
pub use crate::sectors::has_fast_pext;
