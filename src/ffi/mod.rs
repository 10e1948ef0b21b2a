//! The C++ reader, made safe. Each type here owns the buffers that its C struct points into.

#![allow(unsafe_code)]

mod batch;
mod cpu;
mod fault;
mod graph;
mod index;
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
pub(crate) use fault::Fault;
pub(crate) use index::{Index, Tables, redirect, symmetries, transform};
pub(crate) use reader::{Lookup, ReadAt, Reader, SharedBytes, Stored};
pub(crate) use secval::SectorValues;

#[cfg(all(test, feature = "bindgen"))]
#[test]
fn committed_bindings_are_current() {
    const GENERATED: &str = concat!(env!("OUT_DIR"), "/bindings.rs");
    let generated = std::fs::read_to_string(GENERATED).unwrap();
    assert!(generated == include_str!("bindings.rs"), "copy {GENERATED} to src/ffi/");
}
