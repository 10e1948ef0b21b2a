//! One ladder of a packed file, with its front checked. Its blocks are checked as they are read.

use super::PackedFile;
use crate::{
    error::Error,
    game::{Position, Sector},
    tables::layout::{
        Numbering,
        packed::{Block, Extent, Front, HIDDEN, Question},
    },
};

pub(super) struct Ladder {
    front: Front,
    extent: Extent,
    numbering: Numbering,
    /// For each block, the number of the first position after it, and its own place among the blocks.
    ends: Vec<u64>,
    offsets: Vec<u32>,
}

impl Ladder {
    /// There is none if the front does not fit the sector, the extent or the file's networks.
    pub(super) fn new(
        front: &[u8],
        extent: Extent,
        sector: Sector,
        networks: usize,
    ) -> Option<Ladder> {
        let (front, numbering) = (Front::read(front)?, Numbering::of(sector));
        let mut ends = Vec::with_capacity(front.spans.len());
        let mut offsets = Vec::with_capacity(front.spans.len());
        let (mut end, mut offset) = (0, 0_u32);
        for span in &front.spans {
            end += u64::from(span.numbers);
            ends.push(end);
            offsets.push(offset);
            offset = offset.checked_add(span.bytes() as u32)?;
        }
        let fits = (end, offset) == (numbering.count(), extent.blocks)
            && front.head.as_ref().is_none_or(|(network, _)| usize::from(*network) < networks);
        fits.then_some(Ladder { front, extent, numbering, ends, offsets })
    }

    /// The two solutions of a block, once they have passed their checksum.
    fn solutions(&self, file: &PackedFile, number: usize) -> Result<Vec<u8>, Error> {
        let Extent { offset, front, checksum, .. } = self.extent;
        let offset = offset + u64::from(front) + u64::from(self.offsets[number]);
        let mut bytes = file.source.read(offset, self.front.spans[number].bytes())?;
        let length = bytes.len() - Block::CHECKSUM_BYTES;
        if bytes[length..] != Block::checksum(&bytes[..length], checksum, number) {
            return Err(file.source.bad_block(offset, "fails its checksum"));
        }
        bytes.truncate(length);
        Ok(bytes)
    }

    /// How many of its questions a position of its sector answers with yes, before the first no.
    pub(super) fn climb(&self, file: &PackedFile, position: &Position) -> Result<usize, Error> {
        let number = self.numbering.least_number(position);
        let place = self.ends.partition_point(|&end| end <= number);
        let solutions = self.solutions(file, place)?;
        let (filter, corrections) = solutions.split_at(self.front.spans[place].filter.into());
        let block = Block { filter, corrections };

        let stones = [position.mover, position.opponent];
        let hidden = match &self.front.head {
            Some((network, head)) => file.network(*network)?.hidden(head, stones, file.vectors),
            None => [0; HIDDEN],
        };
        let steps = self.front.outputs.iter().enumerate();
        let yeses = steps.take_while(|(step, output)| {
            block.answer(Question::new(number, *step as u8), output.guess(&hidden))
        });
        Ok(yeses.count())
    }

    pub(super) fn verify_checksums(&self, file: &PackedFile) -> Result<(), Error> {
        if let Some((network, _)) = &self.front.head {
            file.network(*network)?;
        }
        (0..self.ends.len()).try_for_each(|number| self.solutions(file, number).map(drop))
    }
}
