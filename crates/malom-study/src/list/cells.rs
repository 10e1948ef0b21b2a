//! Splits a row of a table into cells. A quoted cell may go on over several lines.

use csv_core::{ReadRecordResult, ReaderBuilder};

/// The likeliest delimiter of a row. A position has commas of its own, so those come last.
pub(super) fn delimiter(row: &str) -> u8 {
    let unquoted = || row.split('"').step_by(2);
    [b'\t', b';']
        .into_iter()
        .find(|&it| unquoted().any(|part| part.as_bytes().contains(&it)))
        .unwrap_or(b',')
}

/// How a line ends that begins inside a quoted cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quote {
    Open,
    Closed,
    /// A quote in the middle of a cell would have to close it, so it was never meant to go on.
    Stray,
}

#[derive(Debug)]
pub(super) struct Splitter {
    reader: csv_core::Reader,
    pub(super) delimiter: u8,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Splitter {
        Splitter { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
    }

    pub(super) fn after_open_quote(delimiter: u8, line: &str) -> Quote {
        let (mut bytes, mut is_open) = (line.bytes().peekable(), true);
        while let Some(byte) = bytes.next() {
            if !is_open {
                is_open = byte == delimiter && bytes.next_if_eq(&b'"').is_some();
            } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
                while bytes.next_if_eq(&b' ').is_some() {}
                if bytes.peek().is_some_and(|&next| next != delimiter) {
                    return Quote::Stray;
                }
                is_open = false;
            }
        }
        if is_open { Quote::Open } else { Quote::Closed }
    }

    /// The cells of a row that ends in a line feed, unless a quote is still open there.
    pub(super) fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        let delimiters = row.bytes().filter(|&byte| byte == self.delimiter).count();
        let (mut content, mut ends) = (vec![0; row.len()], vec![0; delimiters + 1]);
        self.reader.reset();
        let (result, _, _, count) =
            self.reader.read_record(row.as_bytes(), &mut content, &mut ends);
        let mut start = 0;
        let cell = |&end: &usize| {
            String::from_utf8_lossy(&content[std::mem::replace(&mut start, end)..end]).into_owned()
        };
        (result == ReadRecordResult::Record).then(|| ends[..count].iter().map(cell).collect())
    }
}
