//! Reading and writing, with errors that name the file.

use std::{
    fmt::Display,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

pub fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{path:?}: {error}")
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(at(path))
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).map_err(at(folder))?;
    entries.map(|entry| Ok(entry.map_err(at(folder))?.path())).collect()
}

/// By a rename, because the file that it replaces may be the one that was read.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(at(folder))?;
    let file = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it));
    let mut file = file.map_err(at(path))?;
    file.write_all(bytes).map_err(at(path))?;
    file.persist(path).map(drop).map_err(at(path))
}
