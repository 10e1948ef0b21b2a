//! Reads positions from a stream, one a line, in constant memory.

use std::io::{self, BufRead, BufReader, Read};

use malom_study::list::MOST_BYTES;

use crate::files;

/// One byte more than a line may have, so that a longer line is still seen to be too long.
const KEPT_BYTES: usize = MOST_BYTES + 1;

pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    number: u64,
    /// The last line was too long, and its end has not come yet.
    skipping: bool,
    after_carriage_return: bool,
}

/// A signal may break into a read, which is then simply made again.
fn fill(source: &mut impl BufRead) -> io::Result<&[u8]> {
    loop {
        match source.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            // At the end of a terminal's input, asking again would wait for more.
            Ok([]) => return Ok(&[]),
            Ok(_) => return source.fill_buf(),
        }
    }
}

impl<'a> Lines<'a> {
    /// The text is UTF-8, unless a byte order mark says UTF-16.
    pub fn new(mut source: impl BufRead + 'a) -> io::Result<Lines<'a>> {
        // The decoder waits for three bytes, which a shorter first line on a pipe would not send.
        let source: Box<dyn Read> = match fill(&mut source)? {
            [0xef | 0xfe | 0xff, ..] => Box::new(files::decoded(source)),
            [] => Box::new(io::empty()),
            _ => Box::new(source),
        };
        let reader = BufReader::with_capacity(1 << 20, source);
        let line = Vec::new();
        Ok(Lines { reader, line, number: 0, skipping: false, after_carriage_return: false })
    }

    /// Whether the next line has come whole, so that reading it cannot block.
    pub fn has_one_at_hand(&self) -> bool {
        // A line's end may be two bytes, of which the first has been read.
        let rest =
            self.reader.buffer().get(usize::from(self.after_carriage_return)..).unwrap_or_default();
        !self.skipping && memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// The next line and its number. `before_waiting` runs before every read that may block.
    pub fn next(
        &mut self,
        mut before_waiting: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<(u64, &[u8])>> {
        self.line.clear();
        loop {
            if self.reader.buffer().is_empty() {
                before_waiting()?;
            }
            let chunk = fill(&mut self.reader)?;
            if chunk.is_empty() {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break;
            }
            if std::mem::take(&mut self.after_carriage_return) && chunk[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let length = end.unwrap_or(chunk.len());
            self.after_carriage_return = chunk.get(length) == Some(&b'\r');
            let was_skipping = self.skipping;
            if !was_skipping {
                self.line.extend(&chunk[..length.min(KEPT_BYTES - self.line.len())]);
            }
            self.reader.consume(length + usize::from(end.is_some()));
            self.skipping = end.is_none() && (was_skipping || self.line.len() == KEPT_BYTES);
            if !was_skipping && (end.is_some() || self.skipping) {
                break;
            }
        }
        self.number += 1;
        Ok(Some((self.number, &self.line)))
    }
}

#[cfg(test)]
#[test]
fn an_interrupted_read_is_made_again() {
    struct Restless<'a>(&'a [u8], bool);
    impl Read for Restless<'_> {
        fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 {
                Err(io::ErrorKind::Interrupted.into())
            } else {
                self.0.read(&mut into[..1])
            }
        }
    }
    let mut lines = Lines::new(BufReader::new(Restless(b"ab\nc", false))).unwrap();
    assert_eq!(lines.next(|| Ok(())).unwrap(), Some((1, &b"ab"[..])));
    assert_eq!(lines.next(|| Ok(())).unwrap(), Some((2, &b"c"[..])));
    assert_eq!(lines.next(|| Ok(())).unwrap(), None);
}
