//! Where a table's bytes come from.

use std::io;

/// The bytes of one table or packed file, read a piece at a time: a file, memory, or a reader of your own.
///
/// The first use of a table reads its header, and then its index. After that, a lookup reads one
/// block of about 2 KB. All that is read is checked, and an error is never remembered, so a source
/// may fail now and succeed later. A source that has only part of its bytes, such as a download,
/// fails with [`io::ErrorKind::WouldBlock`] for the rest. Positions that need them are then *not
/// covered*, for that call.
///
/// It is implemented for whatever holds bytes, such as `Vec<u8>` and `&'static [u8]`.
/// [`Options::open_tables`](crate::Options::open_tables) takes sources.
pub trait Source: Send + Sync {
    /// The size of the whole.
    ///
    /// # Errors
    ///
    /// Any that the source meets.
    fn length(&self) -> io::Result<u64>;

    /// Fills all of `into` with the bytes from `offset` on.
    ///
    /// # Errors
    ///
    /// Any that the source meets, also if it has too few bytes.
    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()>;
}

impl<B: AsRef<[u8]> + Send + Sync + ?Sized> Source for B {
    fn length(&self) -> io::Result<u64> {
        Ok(self.as_ref().len() as u64)
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.as_ref().get(offset..));
        io::Read::read_exact(&mut rest.unwrap_or_default(), into)
    }
}
