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

#[derive(Debug)]
pub(super) struct Splitter {
    reader: csv_core::Reader,
    pub(super) delimiter: u8,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Splitter {
        Splitter { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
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
