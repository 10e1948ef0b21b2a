//! The library against the official files and the answers of other programs.

mod golden;
mod limit;
mod official;
mod perft;
mod pitfalls;
mod states;
