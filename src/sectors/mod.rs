//! Malom's sector files: the C++ reader made safe, and the order that its entries give to turns.
//!
//! Each type here owns the buffers that its C struct points into.

#![allow(unsafe_code)]

mod batch;
mod cpu;
mod fault;
mod game;
mod groups;
pub(crate) mod holes;
mod index;
mod merit;
mod official;
mod reader;
mod secval;

#[allow(non_camel_case_types, dead_code, clippy::all)]
mod sys {
    #[cfg(not(feature = "bindgen"))]
    include!("bindings.rs");
    #[cfg(feature = "bindgen")]
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

pub(crate) use batch::{Request, probe_many};
pub use cpu::has_fast_pext;
pub(crate) use fault::Fault;
pub(crate) use groups::sorted_groups;
pub(crate) use index::{Index, IndexTables, redirect, symmetries, transform};
pub(crate) use merit::{Rated, best_merit};
pub(crate) use official::Official;
pub(crate) use reader::{Lookup, ReadAt, Reader, SharedBytes, Stored};
pub(crate) use secval::SectorValues;

#[cfg(all(test, feature = "bindgen"))]
#[test]
fn committed_bindings_are_current() {
    const GENERATED: &str = concat!(env!("OUT_DIR"), "/bindings.rs");
    let generated = std::fs::read_to_string(GENERATED).unwrap();
    assert!(generated == include_str!("bindings.rs"), "copy {GENERATED} to src/sectors/");
}
