//! Memory for a table that is read at random.

use std::io;

use memmap2::MmapMut;

/// Zeroed bytes, in huge pages where the system has them. That spares most probes a page walk.
pub(crate) struct Buffer {
    map: MmapMut,
    start: usize,
    length: usize,
}

const HUGE_PAGE: usize = 2 << 20;

impl Buffer {
    pub(crate) fn zeroed(length: usize) -> io::Result<Buffer> {
        // The slack is for alignment. It is never touched, so it takes no memory.
        let slack = if length >= HUGE_PAGE { HUGE_PAGE } else { 0 };
        let map = MmapMut::map_anon(length.saturating_add(slack))?;
        let start = map.as_ptr().addr().wrapping_neg() % slack.max(1);
        // Only whole pages, so that the buffer is not rounded up. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, length / HUGE_PAGE * HUGE_PAGE);
        Ok(Buffer { map, start, length })
    }
}

impl AsRef<[u8]> for Buffer {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.map[self.start..][..self.length]
    }
}

impl AsMut<[u8]> for Buffer {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.start..][..self.length]
    }
}
