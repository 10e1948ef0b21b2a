//! The encodings, lines and numbers of a `.secval` file.

use alloc::{format, string::String, vec::Vec};

const BLANKS: [char; 2] = [' ', '\t'];
const MAX_DIGITS: usize = 9;

/// Decodes a file, and ends every line in LF.
///
/// Malformed characters become U+FFFD, which no line may hold, so their error has a line number.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let pairs = bytes.chunks_exact(2);
    if !pairs.remainder().is_empty() {
        return Err("it is marked as UTF-16, but its length is odd".into());
    }
    let units: Vec<u16> = pairs.map(|pair| to_unit([pair[0], pair[1]])).collect();
    Ok(String::from_utf16_lossy(&units))
}

/// A line that has more than blanks.
pub(crate) struct Line<'a> {
    number: usize,
    content: &'a str,
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.split('\n').zip(1..);
    all.map(|(line, number)| Line { number, content: line.trim_matches(BLANKS) })
        .filter(|line| !line.content.is_empty())
}

/// The error for a file that stops before `expected`.
pub(crate) fn ends_before(text: &str, expected: &str) -> String {
    format!("line {}: the file ends before {expected}", text.lines().count() + 1)
}

impl Line<'_> {
    /// The number in a line of the form `label: number`.
    pub(crate) fn labelled_number(&self, label: &str) -> Option<i32> {
        let (before, after) = self.content.split_once(':')?;
        number(after.trim_matches(BLANKS)).filter(|_| before.trim_matches(BLANKS) == label)
    }

    /// The numbers in a line of exactly `N` numbers.
    pub(crate) fn numbers<const N: usize>(&self) -> Option<[i32; N]> {
        let words = self.content.split(BLANKS).filter(|word| !word.is_empty());
        words.take(N + 1).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    pub(crate) fn error(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.number)
    }
}

fn number(word: &str) -> Option<i32> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|_| is_plain)
}
