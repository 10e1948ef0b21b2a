//! Recognises what a failed download leaves in a database file's place.

/// How much of a file's start [`recognise`] looks at.
pub(crate) const HEAD: usize = 64;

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
