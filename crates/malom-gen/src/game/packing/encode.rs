//! Makes the blocks of a ladder, and checks each against all its keys.

use std::ops::Range;

use malom_db::tables::layout::packed::{
    Block, Front, Guess, HIDDEN, Network, Question, Span, Vectors,
};
use rayon::prelude::*;

use super::{
    keys::{Key, Keys},
    system::{self, Demand},
};
use crate::{
    Error, ErrorKind,
    game::{cpu::Cpu, watch::Watch},
};

/// The numbers that a thread takes at a time. No block reaches across, whatever the threads.
const SHARE: u64 = 1 << 23;
/// A block is closed once it is likely to take so many bits. In a larger one, equations would crowd
/// together by chance, beyond the reach of their bits.
const BLOCK_BITS: u64 = 8000;
/// Likely bits are counted in these parts.
const WHOLE_BIT: u64 = 1 << 32;

/// A question with its true answer.
#[derive(Clone, Copy)]
struct Asked {
    question: Question,
    guess: Guess,
    answer: bool,
}

/// Blocks without their checksums, which depend on the whole front.
#[derive(Default)]
struct Blocks {
    spans: Vec<Span>,
    solutions: Vec<u8>,
    are_wrong: bool,
}

impl Blocks {
    #[inline(always)]
    fn push(&mut self, numbers: u64, asked: &[Asked], demands: &mut Vec<Demand>) {
        demands.clear();
        for wrong in asked.iter().filter(|it| it.answer != it.guess.yes) {
            demands.extend((1..=wrong.guess.sureness).map(|number| (wrong.question, number, true)));
        }
        let filter = &system::solve(demands);

        let mut doubted = Vec::with_capacity(2 * demands.len());
        for it in asked {
            match (Block { filter, corrections: &[] }).doubts(it.question, it.guess) {
                true => doubted.push(it),
                false => self.are_wrong |= it.guess.yes != it.answer,
            }
        }
        demands.clear();
        demands.extend(doubted.iter().map(|it| (it.question, 0, it.answer != it.guess.yes)));
        let corrections = &system::solve(demands);

        for it in doubted {
            self.are_wrong |=
                Block { filter, corrections }.answer(it.question, it.guess) != it.answer;
        }
        let [filter_bytes, corrections_bytes] = [filter, corrections].map(|it| it.len() as u16);
        let span =
            Span { numbers: numbers as u32, filter: filter_bytes, corrections: corrections_bytes };
        self.spans.push(span);
        self.solutions.extend(filter.iter().chain(corrections));
    }
}

/// The network and the front are those that a reader will have.
pub(super) struct Encoder<'a> {
    pub(super) keys: &'a Keys,
    pub(super) front: Front,
    pub(super) networks: &'a [Network],
    pub(super) vectors: Vectors,
}

impl Encoder<'_> {
    /// The bytes of the front, and those of the blocks. `cost` is their part of the progress.
    pub(super) fn encode(
        mut self,
        cpu: impl Cpu,
        watch: &Watch,
        cost: u64,
    ) -> Result<[Vec<u8>; 2], Error> {
        let positions = self.keys.id.positions();
        let encode_share = |share: u64| {
            watch.check()?;
            let blocks = cpu.run(
                #[inline(always)]
                || self.blocks(share * SHARE..positions.min((share + 1) * SHARE)),
            );
            watch.advance(cost / positions.div_ceil(SHARE));
            let cause =
                "a packed answer is not the folder's; the memory or the program is at fault";
            match blocks.are_wrong {
                true => Err(Error::new(ErrorKind::Damaged, self.keys.id.sector, cause)),
                false => Ok(blocks),
            }
        };
        let shares = (0..positions.div_ceil(SHARE)).into_par_iter().map(encode_share);
        let shares = shares.collect::<Result<Vec<_>, Error>>()?;

        self.front.spans = shares.iter().flat_map(|share| share.spans.clone()).collect();
        let (front, mut blocks, mut number) = (self.front.to_bytes(), Vec::new(), 0);
        let checksum = crc32fast::hash(&front);
        for share in shares {
            let mut rest = &share.solutions[..];
            for span in share.spans {
                let solutions = rest.split_off(..span.bytes() - Block::CHECKSUM_BYTES);
                let solutions = solutions.expect("the span is that of the block");
                blocks
                    .extend(solutions.iter().chain(&Block::checksum(solutions, checksum, number)));
                number += 1;
            }
        }
        Ok([front, blocks])
    }

    #[inline(always)]
    fn blocks(&self, numbers: Range<u64>) -> Blocks {
        let (mut blocks, mut asked, mut demands) = (Blocks::default(), Vec::new(), Vec::new());
        let (mut first, mut likely_bits) = (numbers.start, 0);
        self.keys.each(
            numbers.clone(),
            #[inline(always)]
            |key| {
                if likely_bits >= BLOCK_BITS * WHOLE_BIT {
                    blocks.push(key.number - first, &asked, &mut demands);
                    (first, likely_bits) = (key.number, 0);
                    asked.clear();
                }
                likely_bits += self.ask(key, &mut asked);
            },
        );
        blocks.push(numbers.end - first, &asked, &mut demands);
        blocks
    }

    /// Adds the key's questions. Returns the bits that they are likely to take.
    #[inline(always)]
    fn ask(&self, key: Key, asked: &mut Vec<Asked>) -> u64 {
        let hidden = match &self.front.head {
            Some((network, head)) => {
                self.networks[usize::from(*network)].hidden(head, key.stones, self.vectors)
            }
            None => [0; HIDDEN],
        };
        let mut bits = 0;
        for (output, step) in self.front.outputs.iter().zip(0..key.label.asked) {
            let (guess, answer) = (output.guess(&hidden), step < key.label.yeses);
            asked.push(Asked { question: Question::new(key.number, step), guess, answer });
            bits += match answer == guess.yes {
                true => WHOLE_BIT >> guess.sureness,
                false => WHOLE_BIT * (u64::from(guess.sureness) + 1),
            };
        }
        bits
    }
}
