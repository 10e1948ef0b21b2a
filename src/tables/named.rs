//! A source with the name that its errors give, and the checks that every kind of file needs.

use std::{io, sync::Arc};

use super::{Source, layout::Header};
use crate::{error::Error, game::Sector};

#[derive(Clone)]
pub(crate) struct NamedSource {
    pub(crate) name: String,
    pub(crate) source: Result<Arc<dyn Source>, Error>,
}

impl NamedSource {
    pub(super) fn damaged(&self, cause: impl ToString) -> Error {
        Error::damaged(&self.name, cause)
    }

    fn ask<T>(&self, question: impl FnOnce(&dyn Source) -> io::Result<T>) -> Result<T, Error> {
        let source = self.source.as_deref().map_err(Error::clone)?;
        question(source).map_err(|error| match error.downcast::<Error>() {
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.damaged("it was cut short while in use")
            }
            Err(error) => Error::io(self.name.as_ref(), &error),
        })
    }

    pub(super) fn read(&self, offset: u64, length: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; length];
        self.ask(|source| source.read_at(offset, &mut bytes))?;
        Ok(bytes)
    }

    /// The header's bytes, and the size of the whole.
    pub(super) fn head(&self) -> Result<(Vec<u8>, u64), Error> {
        let length = self.ask(|source| source.length())?;
        Ok((self.read(0, length.min(Header::BYTES as u64) as usize)?, length))
    }

    /// Each pair is what the name or the source says, and what the header says.
    pub(super) fn check(
        &self,
        [named, held]: [Sector; 2],
        [length, due]: [u64; 2],
    ) -> Result<(), Error> {
        if named != held {
            return Err(self.damaged(format!("it holds {held}, and not what its name says")));
        }
        self.check_length(length, due)
    }

    pub(super) fn check_length(&self, length: u64, due: u64) -> Result<(), Error> {
        if length != due {
            let fault = if length < due { "cut short" } else { "too long" };
            return Err(self.damaged(format!("it is {fault}: {length} bytes, not {due}")));
        }
        Ok(())
    }

    /// What lies between the header and `end`, where the blocks begin.
    pub(super) fn front(&self, end: u64, length: u64, checksum: u32) -> Result<Vec<u8>, Error> {
        /// Many times any real index, so that a bad header cannot ask for much memory.
        const MOST_BYTES: u64 = 64 << 20;
        if end > length.min(MOST_BYTES) {
            return Err(self.damaged("its header gives more blocks than it can have"));
        }
        let front = self.read(Header::BYTES as u64, end as usize - Header::BYTES)?;
        if crc32fast::hash(&front) != checksum {
            return Err(self.damaged("its index fails its checksum"));
        }
        Ok(front)
    }

    pub(super) fn block(
        &self,
        offset: u64,
        length: usize,
        checksum: u32,
    ) -> Result<Vec<u8>, Error> {
        let bytes = self.read(offset, length)?;
        if crc32fast::hash(&bytes) != checksum {
            return Err(self.bad_block(offset, "fails its checksum"));
        }
        Ok(bytes)
    }

    pub(super) fn bad_block(&self, offset: u64, cause: &str) -> Error {
        self.damaged(format!("the block at byte {offset} {cause}"))
    }
}

/// Bytes that a source does not have yet are no error. What needs them is not covered.
pub(crate) fn if_at_hand<T>(read: Result<T, Error>) -> Result<Option<T>, Error> {
    match read {
        Err(error) if error.io_kind() == Some(io::ErrorKind::WouldBlock) => Ok(None),
        read => read.map(Some),
    }
}
