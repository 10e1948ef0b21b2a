//! The settings with which a database is opened.

/// Settings for opening a [`Database`](crate::Database), and the bounds that it keeps to.
///
/// ```no_run
/// let database = malom_db::Options::new().memory_limit(32 << 20).open_all(["malom"])?;
/// # Ok::<(), malom_db::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) memory_limit: u64,
    pub(crate) embedded_fallback: bool,
    pub(crate) portable: bool,
    pub(crate) trust_sector_files: bool,
    pub(crate) table_cache_limit: u64,
    pub(crate) batch_memory: u64,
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
            memory_limit: 256 << 20,
            embedded_fallback: true,
            portable: false,
            trust_sector_files: false,
            table_cache_limit: 32 << 20,
            batch_memory: 256 << 20,
        }
    }

    /// The most bytes of sector files to copy into memory. The default is 256 MiB, which
    /// holds all sectors up to 5v5.
    ///
    /// Sectors come in as they are used, and stay. One that no longer fits is read from
    /// disk at each probe. Mapped, embedded and supplied sectors are not copied, and do not count.
    /// Nor do the index tables: at most 8 MiB, when every count of stones is in use.
    ///
    /// A probe never copies a file of more than 128 MiB. One of more than 16 MiB is first read in
    /// place, until it has had a probe for every 16 KiB. So is any once 128 MiB are in memory.
    pub const fn memory_limit(mut self, bytes: u64) -> Options {
        self.memory_limit = bytes;
        self
    }

    /// The most bytes to keep of what has been decoded from tables. The default is 32 MiB.
    ///
    /// All threads and all clones of the database share them. Each table in use also keeps its
    /// index and model, which are at most 0.6 MiB.
    ///
    /// A packed file keeps as many bytes of its own, but at most 16 MiB. Its networks and indexes
    /// come on top of that.
    pub const fn table_cache_limit(mut self, bytes: u64) -> Options {
        self.table_cache_limit = bytes;
        self
    }

    /// The most bytes that one [batch](crate::Database::evaluate_batch) works in, beside its positions and
    /// answers. The default is 256 MiB. With more, more of its lookups share their work. With 0 they are made
    /// one by one, on the calling thread.
    pub const fn batch_memory(mut self, bytes: u64) -> Options {
        self.batch_memory = bytes;
        self
    }

    /// Whether the embedded sector stands in for an absent `std_3_3_0_0.sec2`. By default it
    /// does, if the feature `embedded` is on. It never hides a damaged file.
    pub const fn embedded_fallback(mut self, enabled: bool) -> Options {
        self.embedded_fallback = enabled;
        self
    }

    /// Whether to believe a sector file without comparing it with its official SHA-256. A changed
    /// entry may then give a wrong answer.
    ///
    /// By default a file is read whole before its first answer. For one of more than 16 MiB, that is
    /// remembered in the user's cache folder until the file changes.
    pub const fn trust_sector_files(mut self, enabled: bool) -> Options {
        self.trust_sector_files = enabled;
        self
    }

    /// Whether to do without optional processor instructions, for testing and measuring. By
    /// default BMI2 and AVX2 are used where they are fast.
    pub const fn portable(mut self, enabled: bool) -> Options {
        self.portable = enabled;
        self
    }
}
