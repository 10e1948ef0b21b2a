//! The C++ reader, made safe. Each type here owns the buffers that its C struct points into.

#![allow(unsafe_code)]

mod batch;
mod cpu;
mod fault;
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

use crate::{Sector, Variant, sector::Counts};

fn game(variant: Variant) -> sys::malom_game {
    sys::malom_game {
        stones: variant.stones(),
        key1_bits: variant.key1_bits(),
        moves_while_placing: variant.moves_while_placing(),
        win: variant.win_grade() as i16,
    }
}

fn counts(sector: Sector) -> sys::malom_counts {
    sys::malom_counts { on_board: sector.on_board(), in_hand: sector.in_hand() }
}

pub(crate) fn successors(sector: Sector) -> impl Iterator<Item = Sector> {
    let variant = sector.variant();
    let mut found = [counts(sector); sys::MALOM_MAX_SUCCESSORS as usize];
    // SAFETY: `found` has room for the most that the function writes.
    let count =
        unsafe { sys::malom_successors(&game(variant), counts(sector), found.as_mut_ptr()) };
    let found = found.into_iter().take(count);
    found.map(move |next| Sector(Counts::new(variant, next.on_board, next.in_hand)))
}

#[cfg(all(test, feature = "bindgen"))]
#[test]
fn committed_bindings_are_current() {
    const GENERATED: &str = concat!(env!("OUT_DIR"), "/bindings.rs");
    let generated = std::fs::read_to_string(GENERATED).unwrap();
    assert!(generated == include_str!("bindings.rs"), "copy {GENERATED} to src/ffi/");
}
