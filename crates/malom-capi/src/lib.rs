//! The `pd_*` C interface to the Malom database, as a shared and a static library.
//!
//! `include/malom_capi.h` is its reference. A Rust program should use `malom-db` instead.

mod arguments;
mod exports;
mod failure;
mod folder;
mod last_call;
mod walk;

pub use crate::exports::*;
