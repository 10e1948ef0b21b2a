//! One file of distances, with its header and index checked.

use super::{
    layout::{DistanceBlock, DistanceHeader, Numbering},
    named::NamedSource,
};
use crate::{
    error::Error,
    game::{Position, Sector},
};

pub(crate) struct DistanceFile {
    header: DistanceHeader,
    /// The distances that occur, the commonest first.
    kinds: Vec<u16>,
    /// Each block, with where it starts.
    index: Vec<(DistanceBlock, u64)>,
    pub(crate) source: NamedSource,
}

impl DistanceFile {
    pub(crate) fn open(source: NamedSource, sector: Sector) -> Result<DistanceFile, Error> {
        let (head, length) = source.head()?;
        let header = DistanceHeader::parse(&source.name, &head)?;
        source.check([sector, header.sector], [length, header.file_length])?;

        let list_bytes = 2 * usize::from(header.kinds);
        let mut offset = header.index_end();
        let front = source.front(offset, length, header.index_checksum)?;
        let (list, entries) = front.split_at(list_bytes);
        let (mut index, mut wins) = (Vec::with_capacity(header.blocks as usize), 0);
        for block in entries.as_chunks().0.iter().copied().map(DistanceBlock::from_bytes) {
            index.push((block, offset));
            offset += u64::from(block.bytes);
            wins += u64::from(block.wins);
        }
        if (offset, wins) != (length, header.wins) || !index.is_sorted_by_key(|it| it.0.first) {
            return Err(source.damaged("its index does not add up to its wins and its size"));
        }
        let kinds = list.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        Ok(DistanceFile { header, kinds, index, source })
    }

    pub(super) fn sector(&self) -> Sector {
        self.header.sector
    }

    /// Every win that it leaves out takes at most so many plies.
    pub(crate) fn short(&self) -> u32 {
        self.header.short.into()
    }

    /// The most plies of any win in it.
    pub(crate) fn longest(&self) -> Option<u32> {
        self.kinds.iter().max().map(|&plies| plies.into())
    }

    /// The only block that can list a position, and the number that it would have there.
    pub(super) fn place_of(&self, position: &Position) -> Option<(usize, u64)> {
        if position.sector()?.in_game(self.sector().variant()) != Some(self.sector()) {
            return None;
        }
        let number = Numbering::of(self.header.sector).least_number(position);
        let blocks_before = self.index.partition_point(|(block, _)| block.first <= number);
        Some((blocks_before.checked_sub(1)?, number))
    }

    pub(super) fn wins_in(&self, block: usize) -> u32 {
        self.index[block].0.wins.into()
    }

    pub(crate) fn verify_checksums(&self) -> Result<(), Error> {
        for &(block, offset) in &self.index {
            self.source.block(offset, block.bytes.into(), block.checksum)?;
        }
        Ok(())
    }

    /// Shows `each` the number and the distance of every win in it.
    pub(crate) fn each_win(&self, mut each: impl FnMut(u64, u32)) -> Result<(), Error> {
        for block in 0..self.index.len() {
            self.visit(block, u64::MAX, &mut each)?;
        }
        Ok(())
    }

    /// Shows `each` the wins of a block, up to the first whose number is `last` or more.
    pub(super) fn visit(
        &self,
        block: usize,
        last: u64,
        mut each: impl FnMut(u64, u32),
    ) -> Result<(), Error> {
        let (block, offset) = self.index[block];
        let bytes = self.source.block(offset, block.bytes.into(), block.checksum)?;
        for win in block.decode(&bytes) {
            let win = win.and_then(|(number, kind)| {
                Some((number, u32::from(*self.kinds.get(usize::from(kind))?)))
            });
            let (number, plies) =
                win.ok_or_else(|| self.source.bad_block(offset, "is not a list of wins"))?;
            each(number, plies);
            if number >= last {
                break;
            }
        }
        Ok(())
    }
}
