//! A block: the lengths of some units in bits, and then their bits.
//!
//! A unit's code ends in a 1, which is left out.

/// A length is the sum of its bytes. This one says that another follows.
const CONTINUED: u8 = u8::MAX;

/// What the index says about a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockEntry {
    /// The units in it.
    pub units: u16,
    /// Its size.
    pub bytes: u16,
    /// The CRC-32 of its bytes.
    pub checksum: u32,
}

impl BlockEntry {
    /// Its size in a file.
    pub const BYTES: usize = 8;

    /// Its form in a file.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let sizes = u64::from(self.bytes) << 16 | u64::from(self.units);
        (u64::from(self.checksum) << 32 | sizes).to_le_bytes()
    }

    /// The reverse of [`BlockEntry::to_bytes`].
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> BlockEntry {
        let word = u64::from_le_bytes(bytes);
        BlockEntry { units: word as u16, bytes: (word >> 16) as u16, checksum: (word >> 32) as u32 }
    }
}

/// A block that is being filled.
#[derive(Debug, Default)]
pub struct Block {
    units: u16,
    lengths: Vec<u8>,
    content: Vec<u8>,
    bits: usize,
}

impl Block {
    /// Its size so far. It must stay below 65,536.
    pub fn bytes(&self) -> usize {
        self.lengths.len() + self.content.len()
    }

    /// Adds a unit's code, whose last byte is not 0.
    pub fn push(&mut self, code: &[u8]) {
        let bits = 8 * code.len() - code[code.len() - 1].trailing_zeros() as usize - 1;
        self.units += 1;
        self.lengths.extend(std::iter::repeat_n(CONTINUED, bits / usize::from(CONTINUED)));
        self.lengths.push((bits % usize::from(CONTINUED)) as u8);

        let (first, shift) = (self.bits / 8, self.bits % 8);
        self.content.resize(first + code.len() + 1, 0);
        for (place, &byte) in (first..).zip(code) {
            let [high, low] = (u16::from(byte) << (8 - shift)).to_be_bytes();
            self.content[place] |= high;
            self.content[place + 1] = low;
        }
        self.bits += bits;
        self.content[self.bits / 8] ^= 0x80 >> (self.bits % 8);
        self.content.truncate(self.bits.div_ceil(8));
    }

    /// Appends it to `out`.
    pub fn finish(self, out: &mut Vec<u8>) -> BlockEntry {
        let start = out.len();
        out.extend_from_slice(&self.lengths);
        out.extend_from_slice(&self.content);
        let bytes = self.bytes().try_into().expect("the block is small enough");
        BlockEntry { units: self.units, bytes, checksum: crc32fast::hash(&out[start..]) }
    }

    /// The code of one of the `units` of a finished block, unless the lengths do not add up to its
    /// size.
    pub fn unit(block: &[u8], units: usize, wanted: usize) -> Option<Vec<u8>> {
        let mut content = block;
        let before = sum_of_lengths(&mut content, wanted)?;
        let bits = sum_of_lengths(&mut content, 1)?;
        let after = sum_of_lengths(&mut content, units.checked_sub(wanted + 1)?)?;
        if (before + bits + after).div_ceil(8) != content.len() {
            return None;
        }
        let byte = |place: usize| content.get(before / 8 + place).copied().unwrap_or(0);
        let shifted =
            |place| (u16::from_be_bytes([byte(place), byte(place + 1)]) >> (8 - before % 8)) as u8;
        let mut code = Vec::from_iter((0..=bits / 8).map(shifted));
        let end = 0x80_u8 >> (bits % 8);
        code[bits / 8] = code[bits / 8] & end.wrapping_neg() | end;
        Some(code)
    }
}

/// Takes so many lengths from the front.
fn sum_of_lengths(bytes: &mut &[u8], mut lengths: usize) -> Option<usize> {
    let mut sum = 0;
    // Each has at least a byte, so that many can be summed without looking for their ends.
    while lengths > 0 {
        let parts = bytes.split_off(..lengths)?;
        sum += parts.iter().map(|&part| u32::from(part)).sum::<u32>() as usize;
        lengths = parts.iter().map(|&part| u32::from(part == CONTINUED)).sum::<u32>() as usize;
    }
    Some(sum)
}

#[cfg(test)]
#[test]
fn units_of_any_length_come_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut code = |bits: usize| {
        let mut bytes = Vec::from_iter((0..=bits / 8).map(|_| rng.u8(..)));
        bytes[bits / 8] = (bytes[bits / 8] | 1) << (7 - bits % 8);
        bytes
    };
    let codes =
        Vec::from_iter([0, 0, 254, 255, 256, 0, 510, 1].into_iter().chain(0..40).map(&mut code));
    let (mut block, mut bytes) = (Block::default(), Vec::new());
    codes.iter().for_each(|code| block.push(code));
    let entry = block.finish(&mut bytes);
    assert_eq!(BlockEntry::from_bytes(entry.to_bytes()), entry);
    for (number, code) in codes.iter().enumerate() {
        assert_eq!(Block::unit(&bytes, codes.len(), number).as_ref(), Some(code));
        assert_eq!(Block::unit(&bytes[..bytes.len() - 1], codes.len(), number), None);
    }
}
