//! The library as its users see it, with no reference material.

mod bad_files;
mod bad_secval;
mod embedded;
mod entries;
mod folders;
mod holes;
mod index;
mod layers;
mod notation;
mod packed;
mod ranking;
mod referee;
mod rules;
mod sums;
mod tables;
mod variants;

use malom_db::{Database, Error, ErrorKind, Options, Position, Value};
use malom_testkit::Folder;

/// The folder, opened in each of the ways that read a file differently.
fn every_way(folder: &Folder) -> [Database; 4] {
    let files = std::fs::read_dir(folder.path()).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        (path.display().to_string(), std::fs::read(path).unwrap())
    });
    [
        Database::open(folder.path()).unwrap(),
        Options::new().memory_limit(0).portable(true).open_all([folder.path()]).unwrap(),
        mapped(folder),
        Database::from_bytes(files).unwrap(),
    ]
}

#[allow(unsafe_code)]
fn mapped(folder: &Folder) -> Database {
    // SAFETY: no test changes a folder while it has it mapped.
    unsafe { Database::open_mapped(folder.path()) }.unwrap()
}

#[track_caller]
fn value(database: &Database, position: &Position) -> Value {
    database.probe(position).unwrap().known().unwrap()
}

/// Checks that an error is of that kind, about that file or field, and gives that cause.
#[track_caller]
fn assert_error<T: std::fmt::Debug>(
    result: Result<T, Error>,
    kind: ErrorKind,
    subject: &str,
    cause: &str,
) {
    let error = result.expect_err(cause);
    assert!(error.subject().contains(subject), "{error}: expected to be about {subject}");
    assert!(error.to_string().contains(cause), "{error}: expected to say {cause}");
    assert_eq!(error.kind(), kind, "{error}");
}
