//! A packed file, in parts that any host serves: each is small, and is fetched whole.

use std::{
    io,
    ops::Range,
    path::Path,
    sync::{Arc, Mutex},
};

use malom_db::{Answer, Database, Error, Options, Sector, tables::Source};
use serde_json::{Value, json};

use crate::files::{at, read, write};

const PART_BYTES: usize = 1 << 20;
/// A position is in the opening until so many stones have been placed.
const OPENING_STONES: u8 = 8;
/// Fewer bytes between two of the opening's are not worth a request of their own.
const GAP_BYTES: usize = 32 << 10;

/// It notes what is read.
struct Watched {
    bytes: Arc<[u8]>,
    reads: Arc<Mutex<Vec<Range<usize>>>>,
}

impl Source for Watched {
    fn length(&self) -> io::Result<u64> {
        self.bytes.length()
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.reads
            .lock()
            .expect("no reader panics")
            .push(offset as usize..offset as usize + into.len());
        self.bytes.read_at(offset, into)
    }
}

fn check(database: &Database, sectors: impl Iterator<Item = Sector>) -> Result<(), Error> {
    for sector in sectors {
        if let Answer::Known(table) = database.table(sector)? {
            table.verify_checksums()?;
        }
        database.long_wins(sector)?.known().map_or(Ok(()), |wins| wins.verify_checksums())?;
    }
    Ok(())
}

/// Checks all of it. Returns its game, its fingerprint, and the bytes that the opening takes, in order.
fn survey(bytes: Arc<[u8]>) -> Result<(String, String, Vec<Range<usize>>), Error> {
    let reads = Arc::default();
    let database = Options::new()
        .open_tables([("site.malom", Watched { bytes, reads: Arc::clone(&reads) })])?;
    let file = &database.packed_files()[0];
    let is_early = |sector: &Sector| {
        2 * file.variant().stones() - sector.in_hand().iter().sum::<u8>() <= OPENING_STONES
    };
    check(&database, database.tables().filter(is_early))?;
    let mut early = reads.lock().expect("no reader panics").clone();
    check(&database, database.tables())?;

    early.sort_by_key(|range| range.start);
    early.dedup_by(|next, run| {
        let is_near = next.start <= run.end + GAP_BYTES;
        run.end = if is_near { run.end.max(next.end) } else { run.end };
        is_near
    });
    Ok((file.variant().to_string(), file.fingerprint(), early))
}

/// Returns what the page must know of it, and its size. The fingerprint is in each part's name, so no cache
/// on the way can mix two files.
pub fn write_parts(path: &Path, into: &Path, most_bytes: usize) -> Result<(Value, usize), String> {
    let bytes = Arc::<[u8]>::from(read(path)?);
    let (variant, fingerprint, early) =
        survey(bytes.clone()).map_err(|it| at(path)(it.reason()))?;
    let mut cuts = Vec::from_iter(early.iter().flat_map(|range| [range.start, range.end]));
    cuts.push(bytes.len());

    let (stamp, mut parts) = (&fingerprint[..16], Vec::new());
    // The first stretch is the header, and so the opening's. Those that follow take turns.
    for (place, ends) in cuts.windows(2).enumerate() {
        let mut offset = ends[0];
        for part in bytes[ends[0]..ends[1]].chunks(PART_BYTES.min(most_bytes)) {
            let name = format!("{stamp}-{}.bin", parts.len() + 1);
            write(&into.join(&name), part)?;
            let (length, checksum) = (part.len(), crc32fast::hash(part));
            parts.push(json!({
                "name": name, "offset": offset, "length": length, "checksum": checksum,
                "isOpening": place % 2 == 0,
            }));
            offset += length;
        }
    }
    let (name, length) = (format!("{stamp}.malom"), bytes.len());
    Ok((
        json!({"name": name, "variant": variant, "stamp": stamp, "length": length, "parts": parts}),
        length,
    ))
}
