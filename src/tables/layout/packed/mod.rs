//! The format of a packed file, as docs/packed-format.md describes it.

mod block;
mod directory;
mod fields;
mod inputs;
mod ladder;
mod network;

pub use self::{
    block::{Block, Equation, Guess, Question},
    directory::{Band, Directory, Distances, Entry, Extent, PackedHeader, StoredRows},
    inputs::{Inputs, MOST_INPUTS},
    ladder::{Front, Span},
    network::{HIDDEN, Head, Network, Output, SUMS, Vectors},
};
