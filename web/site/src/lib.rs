//! The Rust side of the static site. `web/build` compiles it for the browser, and runs `write/main.rs`.

#[cfg(target_arch = "wasm32")]
mod engine;
pub mod listing;

use malom_db::{Answer, Error, Options, Sector};

/// The tables of three stones against three. They are files of the page, so they work offline.
pub fn ending_names() -> [String; 2] {
    [Sector::STANDARD_3V3.table_name(), Sector::STANDARD_3V3.distances_name()]
}

/// Checks every checksum of a whole `.wdl` or `.dtr` file.
///
/// # Errors
///
/// If it is damaged, or is not what its name says.
pub fn verify(name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), Error> {
    let database = Options::new().open_tables([(name, bytes)])?;
    let sector = name.split('.').next().unwrap_or_default().parse()?;
    if let Answer::Known(table) = database.table(sector)? {
        table.verify_checksums()?;
    }
    database.long_wins(sector)?.known().map_or(Ok(()), |wins| wins.verify_checksums())
}
