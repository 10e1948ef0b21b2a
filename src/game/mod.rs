//! The game itself: squares, positions, turns, the rules, and the referee. Nothing here reads a file.

mod bans;
pub(crate) mod board;
mod canonical;
mod color;
mod limits;
mod names;
pub(crate) mod nodes;
mod notation;
mod position;
mod promise;
pub(crate) mod random;
mod referee;
mod rules;
mod sector;
mod sharing;
mod square;
pub(crate) mod symmetry;
mod turn;
mod value;
mod variant;

#[cfg(feature = "sectors")]
pub(crate) use self::board::Masks;
pub(crate) use self::{
    bans::NO_BAN,
    nodes::Nodes,
    sector::{Counts, FEWEST_STONES},
};
pub use self::{
    color::Color,
    limits::Limits,
    position::{Position, Setup},
    referee::{Ending, Game},
    rules::Turns,
    sector::Sector,
    square::Square,
    symmetry::Symmetry,
    turn::Turn,
    value::{Answer, Outcome, Value, Wdl},
    variant::{OtherPlacing, Switches, Variant},
};
