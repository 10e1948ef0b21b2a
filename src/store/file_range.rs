//! A part of an open file, as a source of bytes.

use std::{fs::File, io};

use super::{files::read_exact_at, read_ahead};
use crate::tables::Source;

/// A table or packed file that lies inside another file, as an asset does inside an Android app.
///
/// ```no_run
/// # let (app, offset, length) = (std::fs::File::open("app.apk")?, 4096, 1 << 20);
/// let asset = malom_db::FileRange::new(app, offset, length);
/// let database = malom_db::Options::new().open_tables([("mill.malom", asset)])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct FileRange {
    file: File,
    offset: u64,
    length: u64,
}

impl FileRange {
    /// The `length` bytes from `offset` on.
    pub fn new(file: File, offset: u64, length: u64) -> FileRange {
        read_ahead::advise_random_reads(&file);
        FileRange { file, offset, length }
    }
}

impl Source for FileRange {
    fn length(&self) -> io::Result<u64> {
        Ok(self.length)
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        let is_inside = offset.checked_add(into.len() as u64).is_some_and(|end| end <= self.length);
        match self.offset.checked_add(offset) {
            Some(offset) if is_inside => read_exact_at(&self.file, offset, into),
            _ => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}
