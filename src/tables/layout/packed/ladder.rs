//! A *ladder* gives a small number for positions of one sector. It asks one question after the other,
//! and counts the yeses up to the first no. Its front has the model and the index, and its blocks follow.

use super::{Block, HIDDEN, Head, Output, fields::Fields};

/// What the index says about a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// How many numbers of positions it takes, from the end of the block before it.
    pub numbers: u32,
    /// The size of its filter.
    pub filter: u16,
    /// The size of its corrections.
    pub corrections: u16,
}

impl Span {
    /// The size of the block, with its checksum.
    pub fn bytes(self) -> usize {
        usize::from(self.filter) + usize::from(self.corrections) + Block::CHECKSUM_BYTES
    }
}

/// All of a ladder but its blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Front {
    /// The number of its network, and its head. Without them, all positions have the same guesses.
    pub head: Option<(u8, Head)>,
    /// One for each question.
    pub outputs: Vec<Output>,
    /// One for each block.
    pub spans: Vec<Span>,
}

impl Front {
    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.outputs.len() as u8, self.head.is_some().into()];
        let add = |bytes: &mut Vec<u8>, values: &[i16]| {
            bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        };
        if let Some((network, head)) = &self.head {
            bytes.push(*network);
            add(&mut bytes, &head.start);
            for (factors, offset) in head.factors.iter().zip(head.offsets) {
                bytes.extend(offset.to_le_bytes());
                add(&mut bytes, factors);
            }
        }
        for output in &self.outputs {
            bytes.extend(output.offset.to_le_bytes());
            add(&mut bytes, if self.head.is_some() { &output.factors } else { &[] });
        }
        for span in &self.spans {
            bytes.extend(span.numbers.to_le_bytes());
            bytes.extend([span.filter, span.corrections].map(u16::to_le_bytes).as_flattened());
        }
        bytes
    }

    /// There is none if the bytes end inside a field.
    pub fn read(bytes: &[u8]) -> Option<Front> {
        let fields = &mut Fields(bytes);
        let (questions, mut head) = (fields.u8()?, None);
        if fields.flag()? {
            let (network, start) = (fields.u8()?, fields.i16s()?);
            let mut own = Head { start, factors: [start; HIDDEN], offsets: [0; HIDDEN] };
            for (factors, offset) in own.factors.iter_mut().zip(&mut own.offsets) {
                (*offset, *factors) = (fields.i32()?, fields.i16s()?);
            }
            head = Some((network, own));
        }
        let outputs = fields.list(questions, |fields| {
            let offset = fields.i32()?;
            let factors = if head.is_some() { fields.i16s()? } else { [0; HIDDEN] };
            Some(Output { offset, factors })
        })?;
        let mut spans = Vec::new();
        while !fields.0.is_empty() {
            let (numbers, filter, corrections) = (fields.u32()?, fields.u16()?, fields.u16()?);
            spans.push(Span { numbers, filter, corrections });
        }
        Some(Front { head, outputs, spans })
    }
}
