//! The bytes of a `.sec2` file: a header, the entries, and the escapes.

use alloc::{format, string::String, vec::Vec};

use crate::Variant;

const VERSION: u32 = 2;
const FLAG_OFFSET: usize = 12;
const HEADER_BYTES: usize = 64;
const ENTRY_BYTES: u32 = 3;
const COUNT_BYTES: u64 = 4;
const ESCAPE_BYTES: u64 = 8;
const MAX_ESCAPES: u32 = 1 << 24;

/// What it takes to read the keys of a file whose structure has been checked.
#[derive(Clone)]
pub(crate) struct Layout {
    key1_bits: u32,
    /// Pairs of an entry's number and its key2, sorted.
    escapes: Vec<(u32, i32)>,
}

impl Layout {
    pub(crate) fn parse(file: &[u8], variant: Variant, entries: u32) -> Result<Self, String> {
        let key1_bits = variant.key1_bits();
        check_header(file, key1_bits)?;
        Ok(Self { key1_bits, escapes: read_escapes(file, entries)? })
    }

    /// The two keys of an entry, with any escape resolved.
    pub(crate) fn keys(&self, file: &[u8], number: u32) -> Result<(i32, i32), String> {
        let [low, middle, high] = read(file, entry_offset(number))?;
        // With the entry at the top of the word, shifting right extends the signs.
        let word = i32::from_le_bytes([0, low, middle, high]);
        let key2_bits = 24 - self.key1_bits;
        let key1 = (word << key2_bits) >> (32 - self.key1_bits);
        let key2 = word >> (32 - key2_bits);
        let is_escape = key2 == i32::MIN >> (32 - key2_bits);
        Ok((key1, if is_escape { self.escaped_key2(number)? } else { key2 }))
    }

    fn escaped_key2(&self, number: u32) -> Result<i32, String> {
        let start = self.escapes.partition_point(|&(other, _)| other < number);
        let end = self.escapes.partition_point(|&(other, _)| other <= number);
        match self.escapes[start..end] {
            [(_, key2)] => Ok(key2),
            _ => Err(format!("entry {number} is an escape with {} pairs, not 1", end - start)),
        }
    }
}

fn check_header(file: &[u8], key1_bits: u32) -> Result<(), String> {
    let header: [u8; HEADER_BYTES] = read(file, 0)?;
    let fields =
        [(0, "version", VERSION), (4, "entry size", ENTRY_BYTES), (8, "key1 width", key1_bits)];
    for (offset, name, expected) in fields {
        let found = u32::from_le_bytes(read(&header, offset)?);
        if found != expected {
            return Err(format!("the {name} is {found}, not {expected}"));
        }
    }
    match (FLAG_OFFSET..HEADER_BYTES).find(|&offset| header[offset] != 0) {
        Some(FLAG_OFFSET) => Err("the stone-difference flag is set, which is unsupported".into()),
        Some(offset) => Err(format!("header byte {offset} is not zero")),
        None => Ok(()),
    }
}

fn read_escapes(file: &[u8], entries: u32) -> Result<Vec<(u32, i32)>, String> {
    let count_offset = entry_offset(entries);
    let count = read_below(file, count_offset, entries.min(MAX_ESCAPES) + 1, "the escape count")?;
    let pair_offset = |pair: u32| count_offset + COUNT_BYTES + ESCAPE_BYTES * u64::from(pair);
    let length = pair_offset(count);
    if file.len() as u64 != length {
        return Err(format!("the length is {} bytes, not {length}", file.len()));
    }
    let mut escapes = Vec::with_capacity(count as usize);
    for offset in (0..count).map(pair_offset) {
        let number = read_below(file, offset, entries, "an escape's entry number")?;
        escapes.push((number, i32::from_le_bytes(read(file, offset + 4)?)));
    }
    escapes.sort_unstable();
    Ok(escapes)
}

fn entry_offset(number: u32) -> u64 {
    HEADER_BYTES as u64 + u64::from(ENTRY_BYTES) * u64::from(number)
}

/// Reads an `i32` that has to be in `0..limit`.
fn read_below(file: &[u8], offset: u64, limit: u32, name: &str) -> Result<u32, String> {
    let found = i32::from_le_bytes(read(file, offset)?);
    let in_range = u32::try_from(found).ok().filter(|&found| found < limit);
    in_range.ok_or_else(|| format!("{name} is {found}, outside 0 to {}", limit - 1))
}

fn read<const N: usize>(file: &[u8], offset: u64) -> Result<[u8; N], String> {
    let rest = usize::try_from(offset).ok().and_then(|offset| file.get(offset..));
    rest.and_then(<[u8]>::first_chunk).copied().ok_or_else(|| {
        format!("too short: {} bytes, where at least {} are needed", file.len(), offset + N as u64)
    })
}
