//! Recognises what a failed download leaves in a database file's place.

use crate::{Error, ffi::Fault};

/// How much of a file's start [`refuse`] looks at.
pub(crate) const HEAD: usize = 64;

/// The error for a file that the C++ reader has refused.
pub(crate) fn refuse(name: &str, content: &[u8], fault: Fault) -> Error {
    match recognise(content) {
        Some(what) => Error::damaged(name, format!("it is {what}, not a Malom file")),
        None => Error::new(fault.kind(), name, fault),
    }
}

/// What a file is instead, in words.
pub(crate) fn recognise(content: &[u8]) -> Option<&'static str> {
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
    SIGNS.iter().find(|(sign, _)| head.starts_with(sign)).map(|&(_, what)| what)
}
