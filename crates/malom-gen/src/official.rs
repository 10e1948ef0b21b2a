//! Tells whether a sector file is the official one, by its SHA-256.

use std::{
    fs::{self, File},
    io::{self, BufReader, Write},
    path::Path,
};

use malom_db::{Database, Sector, Variant, raw};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind, secval::official_value};

/// The sums of Gévay and Danner's 498 files, as the NMM_LLM project published them.
const SUMS: &str = include_str!("official.sha256");

/// The sum that a sector's file must have, if it is of the standard game and was made with the
/// official values. A file holds its grades relative to those of its `.secval`.
pub(crate) fn due_sum(database: &Database, sector: Sector) -> Option<&'static str> {
    let is_official = |it: Sector| {
        raw::sector_value(database, it).ok()
            == Some(official_value(it.on_board()[0], it.on_board()[1]))
    };
    // A made-up or a cut-down .secval lacks some of these rows.
    let mut endings = (3..=9).flat_map(|own| {
        (3..=9).map(move |other| Sector::new(Variant::Standard, [own, other], [0, 0]))
    });
    let name = sector.file_name();
    let sum = SUMS.lines().find_map(|line| line.strip_suffix(&name))?.trim_end();
    endings.all(|it| it.is_ok_and(is_official)).then_some(sum)
}

/// Reads a sector's file whole, and compares it with the official one. The answer is whether it
/// could tell: the file must be in a folder whose `std.secval` has the official values.
///
/// # Errors
///
/// Names the file if it differs or cannot be read.
pub fn check_official(database: &Database, sector: Sector) -> Result<bool, Error> {
    let path = raw::files(database).find(|file| file.0 == sector).and_then(|file| file.1);
    let (Some(path), Some(due)) = (path, due_sum(database, sector)) else {
        return Ok(false);
    };
    if sha256_of(path).map_err(Error::at(path))? != due {
        return Err(Error::new(
            ErrorKind::Damaged,
            path.display(),
            "its SHA-256 is not that of the official file",
        ));
    }
    Ok(true)
}

/// A file's SHA-256, as `sha256sum` prints it.
///
/// # Errors
///
/// If it is no regular file, or cannot be read.
pub fn sha256_of(path: &Path) -> io::Result<String> {
    // Opening a named pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let (mut reader, mut sum) =
        (BufReader::with_capacity(1 << 20, File::open(path)?), Summing::new(io::sink()));
    io::copy(&mut reader, &mut sum)?;
    Ok(sum.finish())
}

/// Sums all that is written through it.
pub(crate) struct Summing<W>(W, Sha256);

impl<W> Summing<W> {
    pub(crate) fn new(out: W) -> Summing<W> {
        Summing(out, Sha256::new())
    }

    pub(crate) fn finish(self) -> String {
        self.1.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&length| self.1.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
