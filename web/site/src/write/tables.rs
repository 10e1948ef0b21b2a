//! A solved folder, for hosts that answer range requests.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use malom_db::Sector;
use malom_site::listing::{self, Listing};

use crate::files::{at, files_in, read, write};

/// Returns the bytes of all the tables.
pub fn write_tables(solved: &Path, into: &Path, part_bytes: u32) -> Result<usize, String> {
    let mut tables = BTreeMap::new();
    for path in files_in(solved)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let Some((stem, "wdl" | "dtr")) = name.rsplit_once('.') else { continue };
        if stem.parse::<Sector>().is_ok()
            && let Some(rival) = tables.insert(name, path.clone())
        {
            return Err(at(&path)(format!("{rival:?} has the same name; keep one of them")));
        }
    }
    if tables.is_empty() {
        eprintln!("web/build: {solved:?} has no tables, so the site has values for 3v3 alone");
    }
    let (mut listing, mut total) = (Listing { part_bytes, heads: Vec::new() }, 0);
    for (name, path) in tables {
        let bytes = Arc::<[u8]>::from(read(&path)?);
        malom_site::verify(&name, bytes.clone()).map_err(|it| at(&path)(it.reason()))?;
        let parts = bytes.chunks(part_bytes as usize);
        let is_whole = parts.len() == 1;
        for (part, number) in parts.zip(1..) {
            let name = if is_whole { name.clone() } else { format!("{name}.part{number}") };
            write(&into.join(name), part)?;
        }
        listing.heads.extend(bytes.first_chunk());
        total += bytes.len();
    }
    write(&into.join(listing::NAME), &listing.to_bytes()).map(|()| total)
}
