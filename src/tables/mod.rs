//! Tables: the outcome of every position of the whole game, in files of our own format.
//!
//! `malom solve` writes a `.wdl` file of outcomes for each [`Sector`](crate::Sector), and beside it
//! a `.dtr` file of distances to the next removal. `malom pack` turns them all into one small
//! [`PackedFile`]. Nothing here is needed to play, because
//! [`Database::open`](crate::Database::open) takes either. This module is for reading tables from a
//! [`Source`] of your own, and for checking a [`Table`].

mod batch;
mod boards;
mod cache;
mod counts;
mod distance_file;
mod distances;
mod file;
#[doc(hidden)]
pub mod layout;
mod named;
mod packed;
mod search;
mod set;
mod shares;
mod source;
mod table;

use self::distance_file::DistanceFile;
pub use self::{
    counts::OutcomeCounts,
    packed::PackedFile,
    shares::in_shares,
    source::Source,
    table::{LongWins, Table},
};
pub(crate) use self::{
    distances::{Distances, Reading},
    named::{NamedSource, if_at_hand},
    search::{Judge, best_of},
    set::{ByKind, TableSet},
};
