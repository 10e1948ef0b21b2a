//! Solves the sector that `malom-db` embeds, by retrograde analysis.
//!
//! It uses the library's index and rules, and reads no database file.

mod encode;
mod solve;

use malom_db::{Sector, raw::Index};

/// The content of `std_3_3_0_0.sec2`, which is the official file to the byte.
pub fn standard_3v3() -> Vec<u8> {
    let index = Index::new(Sector::STANDARD_3V3);
    encode::sector_file(&solve::solve(&index))
}
