//! Positions as people type them, alone or in lists and tables.

mod cells;
mod lines;
pub(crate) mod notation;
mod position;

pub use self::{
    lines::{Entry, Listed, MOST_BYTES, Positions},
    position::{numbered_position, position, with_moves},
};
