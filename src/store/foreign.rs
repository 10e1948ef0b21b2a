//! Recognises what a failed download leaves in a database file's place.

use crate::{Error, ffi::Fault};

/// How much of a file's start [`refuse`] looks at.
pub(super) const HEAD: usize = 64;

/// The error for a file that the reader has refused.
pub(super) fn refuse(name: &str, content: &[u8], fault: Fault) -> Error {
    const SIGNS: [(&[u8], &str); 6] = [
        (b"<", "an HTML or XML page"),
        (b"version https://git-lfs", "a Git LFS pointer"),
        (b"PK\x03\x04", "a zip archive"),
        (b"7z\xbc\xaf", "a 7z archive"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"Rar!", "a RAR archive"),
    ];
    let head = &content[..content.len().min(HEAD)];
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    match SIGNS.iter().find(|(sign, _)| head.starts_with(sign)) {
        Some((_, what)) => Error::damaged(name, format!("it is {what}, not a Malom file")),
        None => Error::new(fault.kind(), name, fault),
    }
}
