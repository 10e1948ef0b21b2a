//! The format of a file of distances: a sector's long wins, by rising number.

use super::head::{Head, impossible};
use crate::{error::Error, game::Sector};

const MAGIC: &[u8; 8] = b"MALOMDTR";

/// What a file of distances says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceHeader {
    /// Its positions.
    pub sector: Sector,
    /// Wins of at most so many plies are left out, and found by a search.
    pub short: u8,
    /// The wins in it.
    pub wins: u64,
    /// The length of the list of distances that follows the header.
    pub kinds: u16,
    /// The entries of the index.
    pub blocks: u32,
    /// The size of the whole file.
    pub file_length: u64,
    /// The CRC-32 of the list and the index.
    pub index_checksum: u32,
}

impl DistanceHeader {
    /// The most that [`DistanceHeader::short`] may be. That bounds the work of a query.
    pub const LONGEST_SHORT: u8 = 9;

    /// Where the blocks begin.
    pub fn index_end(&self) -> u64 {
        (Head::BYTES + 2 * usize::from(self.kinds)) as u64
            + DistanceBlock::BYTES as u64 * u64::from(self.blocks)
    }

    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Head::start(MAGIC, self.sector, self.short);
        bytes.extend(self.wins.to_le_bytes());
        bytes.extend(self.kinds.to_le_bytes());
        Head::seal(bytes, self.sector.variant(), self.blocks, self.file_length, self.index_checksum)
    }

    /// Reads the start of the file called `name`. `head` is shorter only if the file is.
    ///
    /// # Errors
    ///
    /// If it is not a sound header of this version.
    pub fn parse(name: &str, head: &[u8]) -> Result<DistanceHeader, Error> {
        let head = Head::check(name, head, MAGIC)?;
        let header = DistanceHeader {
            sector: head.sector,
            short: head.number(11, 1) as u8,
            wins: head.number(16, 8),
            kinds: head.number(24, 2) as u16,
            blocks: head.blocks,
            file_length: head.file_length,
            index_checksum: head.index_checksum,
        };
        (1..=Self::LONGEST_SHORT)
            .contains(&header.short)
            .then_some(header)
            .ok_or_else(|| impossible(name))
    }
}

/// What the index says about a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DistanceBlock {
    /// The number of its first win.
    pub first: u64,
    /// The wins in it.
    pub wins: u16,
    /// Its size.
    pub bytes: u16,
    /// The CRC-32 of its bytes.
    pub checksum: u32,
}

impl DistanceBlock {
    /// The size of an entry of the index.
    pub const BYTES: usize = 16;

    /// Its form in a file.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let rest =
            u64::from(self.checksum) << 32 | u64::from(self.bytes) << 16 | u64::from(self.wins);
        (u128::from(rest) << 64 | u128::from(self.first)).to_le_bytes()
    }

    /// The reverse of [`DistanceBlock::to_bytes`].
    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> DistanceBlock {
        let all = u128::from_le_bytes(bytes);
        DistanceBlock {
            first: all as u64,
            wins: (all >> 64) as u16,
            bytes: (all >> 80) as u16,
            checksum: (all >> 96) as u32,
        }
    }

    /// Codes at most 4,096 wins. Each is its number, and its distance's place in the file's list.
    pub fn encode(wins: &[(u64, u16)]) -> (DistanceBlock, Vec<u8>) {
        let (mut values, mut previous) =
            (Vec::with_capacity(wins.len()), (wins[0].0.wrapping_sub(1), u16::MAX));
        for &(number, kind) in wins {
            // Neighbours often have the same distance, so that has the shortest code.
            let symbol = if kind == previous.1 { 0 } else { u64::from(kind) + 1 };
            values.push([number.wrapping_sub(previous.0) - 1, symbol]);
            previous = (number, kind);
        }
        let orders = [0, 1].map(|part| {
            let size = |order: &u32| values.iter().map(|it| code(it[part], *order).1).sum::<u32>();
            (0..8).min_by_key(size).unwrap_or(0)
        });

        let (mut bytes, mut waiting, mut count) =
            (vec![(orders[0] << 4 | orders[1]) as u8], 0_u128, 0);
        for (&value, &order) in values.as_flattened().iter().zip(orders.iter().cycle()) {
            let (bits, length) = code(value, order);
            (waiting, count) = (waiting << length | u128::from(bits), count + length);
            while count >= 8 {
                count -= 8;
                bytes.push((waiting >> count) as u8);
            }
        }
        bytes.extend((count > 0).then_some((waiting << (8 - count)) as u8));
        let size = bytes.len().try_into().expect("the block is small enough");
        let checksum = crc32fast::hash(&bytes);
        (DistanceBlock { first: wins[0].0, wins: wins.len() as u16, bytes: size, checksum }, bytes)
    }

    /// Its wins, as [`DistanceBlock::encode`] took them. An item is `None` if the bytes are no code.
    pub fn decode(self, bytes: &[u8]) -> impl Iterator<Item = Option<(u64, u16)>> {
        let orders = u32::from(bytes.first().copied().unwrap_or(0));
        let (mut place, mut number, mut kind) = (8, self.first.wrapping_sub(1), None);
        (0..self.wins).map(move |_| {
            number = number.wrapping_add(read_code(bytes, &mut place, orders >> 4)? + 1);
            if let symbol @ 1.. = read_code(bytes, &mut place, orders % 16)? {
                kind = u16::try_from(symbol - 1).ok();
            }
            Some((number, kind?))
        })
    }
}

/// The exponential Golomb code of that order, and its length. It begins with zeros.
fn code(value: u64, order: u32) -> (u64, u32) {
    let bits = value + (1 << order);
    (bits, 2 * bits.ilog2() + 1 - order)
}

fn read_code(bytes: &[u8], place: &mut usize, order: u32) -> Option<u64> {
    let rest = bytes.get(*place / 8..)?;
    let window = rest
        .first_chunk()
        .copied()
        .unwrap_or_else(|| std::array::from_fn(|at| *rest.get(at).unwrap_or(&0)));
    let window = u128::from_be_bytes(window) << (*place % 8);
    let zeros = Some(window.leading_zeros()).filter(|&zeros| zeros <= 40)?;
    let length = 2 * zeros + 1 + order;
    *place += length as usize;
    (*place <= 8 * bytes.len()).then(|| (window >> (128 - length)) as u64 - (1 << order))
}

#[cfg(test)]
#[test]
fn any_wins_come_back_and_any_bytes_are_read_or_refused() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..300 {
        let mut number = 0;
        let mut win = |_| {
            let widest = 1 << rng.u32(..=round % 36);
            number += 1 + rng.u64(..widest);
            (number - 1, rng.u16(..=round as u16))
        };
        let wins = Vec::from_iter((0..=round).map(&mut win));
        let (block, mut bytes) = DistanceBlock::encode(&wins);
        assert_eq!(DistanceBlock::from_bytes(block.to_bytes()), block);
        assert_eq!(Option::<Vec<_>>::from_iter(block.decode(&bytes)), Some(wins));
        rng.fill(&mut bytes);
        refused += usize::from(block.decode(&bytes).any(|win| win.is_none()));
    }
    assert!(refused > 100);
}
