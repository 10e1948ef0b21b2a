//! One table, with its header and index checked. Its blocks are checked as they are read.

use std::ops::Range;

use super::{
    layout::{Block, BlockEntry, Coding, Decoder, Header, Model, Numbering},
    named::NamedSource,
};
use crate::{
    error::Error,
    game::{Outcome, Sector},
};

pub(crate) struct TableFile {
    pub(crate) header: Header,
    pub(crate) numbering: Numbering,
    /// A table that is searched has none.
    pub(crate) model: Option<Model>,
    /// Ends with an entry that stands for the end of the file.
    index: Vec<Place>,
    pub(crate) source: NamedSource,
}

/// Where a block starts.
struct Place {
    offset: u64,
    first_unit: u32,
    checksum: u32,
}

/// The last block that was read from one file, for a caller that goes through its units in order.
#[derive(Default)]
pub(crate) struct HeldBlock {
    number: usize,
    units: Range<u32>,
    bytes: Vec<u8>,
}

impl TableFile {
    pub(crate) fn open(source: NamedSource, sector: Sector) -> Result<TableFile, Error> {
        let (head, length) = source.head()?;
        let header = Header::parse(&source.name, &head)?;
        source.check([sector, header.sector], [length, header.file_length])?;

        let numbering = Numbering::of(sector);
        let units = match header.coding {
            Coding::Searched => 0,
            _ => numbering.count().div_ceil(header.unit_length.into()),
        };
        let (model_bytes, index_end) = (Model::bytes_for(header.coding), header.index_end());
        let front = source.front(index_end, length, header.index_checksum)?;

        let (model, entries) = front.split_at(model_bytes);
        let (mut offset, mut unit) = (index_end, 0);
        let mut index = Vec::with_capacity(header.blocks as usize + 1);
        for entry in entries.as_chunks().0.iter().copied().map(BlockEntry::from_bytes) {
            index.push(Place { offset, first_unit: unit as u32, checksum: entry.checksum });
            offset += u64::from(entry.bytes);
            unit += u64::from(entry.units);
        }
        if (offset, unit) != (length, units) {
            return Err(source.damaged("its index does not add up to its sector and its size"));
        }
        index.push(Place { offset, first_unit: unit as u32, checksum: 0 });
        let model = (header.coding != Coding::Searched).then(|| Model::read(model));
        Ok(TableFile { header, numbering, model, index, source })
    }

    /// The bytes of a block, once they have passed their checksum.
    pub(crate) fn block(&self, number: usize) -> Result<Vec<u8>, Error> {
        let [place, next] = [&self.index[number], &self.index[number + 1]];
        self.source.block(place.offset, (next.offset - place.offset) as usize, place.checksum)
    }

    /// Shows `each` the first `most` positions of a unit: the row, the colouring and the outcome.
    #[inline(always)]
    pub(crate) fn decode(
        &self,
        held: &mut HeldBlock,
        model: &Model,
        unit: u32,
        most: u32,
        mut each: impl FnMut(u32, usize, Outcome),
    ) -> Result<(), Error> {
        if !held.units.contains(&unit) {
            let number = self.index.partition_point(|place| place.first_unit <= unit) - 1;
            let units = self.index[number].first_unit..self.index[number + 1].first_unit;
            *held = HeldBlock { number, units, bytes: self.block(number)? };
        }
        let Some(bytes) =
            Block::unit(&held.bytes, held.units.len(), (unit - held.units.start) as usize)
        else {
            return Err(self.source.bad_block(
                self.index[held.number].offset,
                "has lengths that do not add up to its size",
            ));
        };

        let mut decoder = Decoder::new(&bytes);
        let start = u64::from(unit) * u64::from(self.header.unit_length);
        let end = self.numbering.count().min(start + u64::from(most));
        for (row, places) in self.numbering.rows_in(start..end) {
            model.walk(
                &self.numbering,
                row,
                places,
                #[inline(always)]
                |colouring, odds| each(row, colouring, decoder.decode(odds)),
            );
        }
        Ok(())
    }
}
