//! Writes the library's embedded sector afresh.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let asset = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/std_3_3_0_0.sec2");
    fs::write(asset, malom_gen::standard_3v3())
}
