//! The settings with which a database is opened.

use std::{path::Path, sync::Arc};

use crate::{
    Database, Error,
    store::{Catalog, MayMap, Store},
};

/// Settings for opening a [`Database`], and the bounds that it keeps to.
///
/// ```no_run
/// let database = malom_db::Options::new().memory_limit(32 << 20).open_file_limit(4).open("malom")?;
/// # Ok::<(), malom_db::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) memory_limit: u64,
    pub(crate) sector_size_limit: u64,
    pub(crate) open_file_limit: usize,
    pub(crate) embedded_fallback: bool,
    pub(crate) portable: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options::new()
    }
}

impl Options {
    /// The defaults.
    pub const fn new() -> Options {
        Options {
            memory_limit: 128 << 20,
            sector_size_limit: 16 << 20,
            open_file_limit: 16,
            embedded_fallback: true,
            portable: false,
        }
    }

    /// The most bytes of sector files to copy into memory. The default is 128 MiB.
    ///
    /// Sectors come in as they are first used, and stay. One that no longer fits is read from
    /// disk at each probe. Mapped, embedded and supplied sectors are not copied, and do not count.
    /// Nor do the index tables: at most 8 MiB, when every count of stones is in use.
    pub const fn memory_limit(mut self, bytes: u64) -> Options {
        self.memory_limit = bytes;
        self
    }

    /// The largest file that a probe copies into memory. The default is 16 MiB.
    ///
    /// A larger one is never read whole, unless [`Database::preload`] asks for it.
    pub const fn sector_size_limit(mut self, bytes: u64) -> Options {
        self.sector_size_limit = bytes;
        self
    }

    /// The most files to have open at once, across all threads. The default is 16, and the least
    /// is 1.
    pub const fn open_file_limit(mut self, files: usize) -> Options {
        self.open_file_limit = files;
        self
    }

    /// Whether the embedded sector stands in for an absent `std_3_3_0_0.sec2`. By default it
    /// does, if the feature `embedded` is on. It never hides a damaged file.
    pub const fn embedded_fallback(mut self, enabled: bool) -> Options {
        self.embedded_fallback = enabled;
        self
    }

    /// Whether to do without optional processor instructions, for testing and measuring. By
    /// default BMI2 and AVX2 are used where they are fast.
    pub const fn portable(mut self, enabled: bool) -> Options {
        self.portable = enabled;
        self
    }

    /// [`Database::open`] with these options.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, or the limit on open files is 0.
    pub fn open(&self, folder: impl AsRef<Path>) -> Result<Database, Error> {
        self.open_folder(folder.as_ref(), None)
    }

    /// [`Database::from_bytes`] with these options.
    ///
    /// # Errors
    ///
    /// If a name is not that of a sector or a `.secval`.
    pub fn open_bytes<N, B>(
        &self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Database, Error>
    where
        N: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let mut catalog = Catalog::default();
        for (name, bytes) in files {
            catalog.add_bytes(name.as_ref(), Arc::new(bytes))?;
        }
        Ok(Database::over(Store::new(catalog, self, None)))
    }

    pub(crate) fn open_folder(
        &self,
        folder: &Path,
        map: Option<MayMap>,
    ) -> Result<Database, Error> {
        if self.open_file_limit == 0 {
            return Err(Error::input("open_file_limit", "it must be at least 1"));
        }
        Ok(Database::over(Store::new(Catalog::of_folder(folder)?, self, map)))
    }
}
