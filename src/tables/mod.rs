//! Tables: the outcome of every position of the whole game, in files of our own format.
//!
//! `malom solve` writes a `.wdl` file of outcomes for each [`Sector`](crate::Sector), and beside it
//! a `.dtr` file of distances to the next removal. Nothing here is needed to play, because
//! [`Database::open`](crate::Database::open) finds them. This module is for reading tables from a
//! [`Source`] of your own, and for checking a [`Table`].

#![forbid(unsafe_code)]

mod boards;
mod cache;
mod counts;
mod distance_file;
mod file;
#[doc(hidden)]
pub mod layout;
mod named;
mod set;
mod source;
mod table;

pub use self::{
    counts::OutcomeCounts,
    source::Source,
    table::{LongWins, Table},
};
pub(crate) use self::{
    distance_file::DistanceFile,
    named::{NamedSource, if_at_hand},
    set::{ByKind, TableSet},
};
