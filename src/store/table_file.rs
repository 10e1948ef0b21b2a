//! A table of the catalog, as a source of bytes.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::{Arc, atomic::AtomicUsize},
};

use super::{
    catalog::{Origin, SharedBytes},
    files::{FilePool, Holder, read_exact_at},
};
use crate::{
    error::Error,
    tables::{NamedSource, Source},
};

pub(super) struct InMemory(pub(super) SharedBytes);

impl AsRef<[u8]> for InMemory {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

pub(super) fn source_of(holder: Holder, origin: Origin, files: &Arc<FilePool>) -> NamedSource {
    let name = origin.name();
    let source: Result<Arc<dyn Source>, Error> = match origin {
        Origin::Embedded(bytes) | Origin::Supplied(_, bytes) => Ok(Arc::new(InMemory(bytes))),
        Origin::File(path) => {
            Ok(Arc::new(PooledTable { files: files.clone(), holder, path, last_place: 0.into() }))
        }
        Origin::Ambiguous(error) => Err(error),
    };
    NamedSource { name, source }
}

/// It stays in its file, and shares the database's descriptors.
struct PooledTable {
    files: Arc<FilePool>,
    holder: Holder,
    path: PathBuf,
    last_place: AtomicUsize,
}

impl PooledTable {
    fn with_file<T>(&self, job: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        let opened =
            self.files.reuse(self.holder, &self.path, &self.last_place, |file| Ok(job(file)));
        opened.map_err(io::Error::other)?
    }
}

impl Source for PooledTable {
    fn length(&self) -> io::Result<u64> {
        self.with_file(|file| Ok(file.metadata()?.len()))
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.with_file(|file| read_exact_at(file, offset, into))
    }
}
