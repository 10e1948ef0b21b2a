//! Solves the whole game, and writes its tables.
//!
//! Positions are grouped into *rows* by their occupied squares. A row has a bit for each
//! *colouring*: each way to share those squares between the two sides. A turn changes the occupied
//! squares in the same way for a whole row, so one instruction makes it for 256 positions. All the
//! rows with one number of stones are a *plane*, and a *stage* of the game has two planes.

mod ban_search;
mod bans;
mod board;
mod carrier;
mod colourings;
mod counts;
mod cpu;
mod flights;
mod geometry;
mod late;
mod long_wins;
mod outcomes;
mod pack;
mod packing;
mod plane;
mod rater;
mod recover;
mod runs;
mod schedule;
mod scratch;
mod settle;
mod solve;
mod solver;
mod stage;
mod sweep;
mod tail;
#[cfg(test)]
mod tests;
mod train;
mod watch;

pub use self::{
    packing::{Packer, PackerOptions},
    schedule::Needs,
    solver::{Solver, SolverOptions},
    watch::SolverProgress,
};
