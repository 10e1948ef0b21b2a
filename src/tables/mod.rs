//! Tables: the outcome of every position of the whole game, in files of our own format.
//!
//! `malom solve` writes one `.wdl` file for each [`Sector`](crate::Sector), and
//! [`Database::open`](crate::Database::open) finds them. Nothing here is needed to play:
//! [`Database::evaluate`](crate::Database::evaluate) answers from tables and sector files alike.
//! A `.dtr` file beside it has the distances to the next removal. This module is for reading tables from a [`Source`] of your own, and for checking a [`Table`].

#![forbid(unsafe_code)]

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
pub(crate) use self::{distance_file::DistanceFile, named::NamedSource, set::TableSet};
