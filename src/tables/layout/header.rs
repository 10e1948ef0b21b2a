//! The first 64 bytes of a table.

use std::ops::RangeInclusive;

use super::{
    BlockEntry, Model,
    head::{Head, impossible},
};
use crate::{error::Error, game::Sector, tables::OutcomeCounts};

const MAGIC: &[u8; 8] = b"MALOMWDL";

/// How a table holds its outcomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// Not at all: a position is worth the best of its turns.
    Searched = 0,
    /// Coded with the same odds for every position.
    Plain = 1,
    /// Coded with the odds that a network gives each position.
    Predicted = 2,
}

/// What a table says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Its positions.
    pub sector: Sector,
    /// How it holds their outcomes.
    pub coding: Coding,
    /// How many there are of each.
    pub counts: OutcomeCounts,
    /// The positions in a unit, which is decoded from its start.
    pub unit_length: u32,
    /// The entries of the index.
    pub blocks: u32,
    /// The size of the whole file.
    pub file_length: u64,
    /// The CRC-32 of the model and the index.
    pub index_checksum: u32,
}

impl Header {
    /// Its size in a file.
    pub const BYTES: usize = Head::BYTES;
    /// The values that [`Header::unit_length`] may have.
    pub const UNIT_LENGTHS: RangeInclusive<u32> = 64..=8192;

    /// Where the blocks begin.
    pub fn index_end(&self) -> u64 {
        (Header::BYTES + Model::bytes_for(self.coding)) as u64
            + BlockEntry::BYTES as u64 * u64::from(self.blocks)
    }

    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Head::start(MAGIC, self.sector, self.coding as u8);
        for count in [self.counts.wins, self.counts.draws, self.counts.losses] {
            bytes.extend(count.to_le_bytes());
        }
        bytes.extend(self.unit_length.to_le_bytes());
        Head::seal(bytes, self.sector.variant(), self.blocks, self.file_length, self.index_checksum)
    }

    /// Reads the start of the file called `name`. `head` is shorter only if the file is.
    ///
    /// # Errors
    ///
    /// If it is not a sound header of this version.
    pub fn parse(name: &str, head: &[u8]) -> Result<Header, Error> {
        let head = Head::check(name, head, MAGIC)?;
        let number = |at, bytes| head.number(at, bytes);
        let coding =
            [Coding::Searched, Coding::Plain, Coding::Predicted].get(number(11, 1) as usize);
        let unit_length = number(40, 4) as u32;
        match coding {
            Some(&coding) if Self::UNIT_LENGTHS.contains(&unit_length) => Ok(Header {
                sector: head.sector,
                coding,
                counts: OutcomeCounts {
                    wins: number(16, 8),
                    draws: number(24, 8),
                    losses: number(32, 8),
                },
                unit_length,
                blocks: head.blocks,
                file_length: head.file_length,
                index_checksum: head.index_checksum,
            }),
            _ => Err(impossible(name)),
        }
    }
}
