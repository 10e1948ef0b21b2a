//! Tells whether a sector file is the official one, by its SHA-256.

use std::{
    fs::{self, File},
    io::{self, BufReader, Write},
    path::Path,
};

use malom_db::{Database, Sector, raw};
use sha2::{Digest, Sha256};

use crate::{Error, ErrorKind};

/// Reads a sector's file whole, and compares it with the official one. The answer is whether it
/// could tell: the file must be in a folder whose `.secval` has the official values.
///
/// # Errors
///
/// Names the file if it differs or cannot be read.
pub fn check_official(database: &Database, sector: Sector) -> Result<bool, Error> {
    let path = raw::files(database).find(|file| file.0 == sector).and_then(|file| file.1);
    let (Some(path), Some(due)) = (path, raw::official_sum(database, sector)) else {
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
