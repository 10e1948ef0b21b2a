//! Remembering from one run to the next that a large file has passed its check.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
};

use hmac_sha256::Hash;

use super::sums::in_hexadecimal;

/// A file up to this size is checked in every run, which takes some tens of milliseconds.
const SMALL: u64 = 16 << 20;

/// An empty file in the user's cache. Its name says which state of which file passed which check, so
/// a changed file has no receipt, and nothing is ever parsed or locked.
pub(super) struct Receipt(PathBuf);

impl Receipt {
    pub(super) fn for_file(path: &Path, file: &File, check: &str) -> Option<Receipt> {
        let metadata = file.metadata().ok().filter(|metadata| metadata.len() > SMALL)?;
        let state =
            (path, metadata.len(), metadata.modified().ok()?, last_change(&metadata), check);
        let name = in_hexadecimal(Hash::hash(format!("{state:?}").as_bytes()));
        let named =
            env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|cache| cache.is_absolute());
        let cache = named.or_else(|| Some(env::home_dir()?.join(".cache")))?;
        Some(Receipt(cache.join("malom").join("checked").join(name)))
    }

    pub(super) fn exists(&self) -> bool {
        self.0.is_file()
    }

    /// Where the cache cannot be written, the next run only checks the file again.
    pub(super) fn keep(&self) {
        let _ = self.0.parent().map(fs::create_dir_all);
        let _ = File::create(&self.0);
    }
}

/// Unlike the time of modification, no program can set this one back.
#[cfg(unix)]
fn last_change(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn last_change(metadata: &fs::Metadata) -> impl std::fmt::Debug {
    metadata.created().ok()
}
