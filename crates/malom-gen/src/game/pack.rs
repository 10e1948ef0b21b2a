//! Packs one sector's outcomes into the bytes of its table. docs/table-format.md has the format.

use std::{mem, ops::Range};

use malom_db::{
    Sector,
    tables::layout::{Block, BlockEntry, Coding, Encoder, Header, LEVELS, Model, Numbering, Share},
};
use rayon::prelude::*;

use super::{
    counts,
    cpu::{Cpu, RATED_TOGETHER, Vector},
    geometry::occupied_in,
    outcomes::{BY_PAIR, Outcomes},
    rater::{MOST_WAITING, Rater},
    runs::runs,
    train,
    watch::Watch,
};
use crate::Error;

/// A block is closed once it has so many bytes.
const BLOCK_BYTES: usize = 2000;
/// A unit has from this many bits to twice as many, on average.
const UNIT_BITS: u64 = 42;
/// So many units waste too little to matter.
const FEW_UNITS: u64 = 1 << 16;
/// The positions that a thread packs at a time. No block reaches across, whatever the threads.
const SHARE: u64 = 1 << 22;
/// The positions that are packed in the time of one unit of a pass's cost.
const POSITIONS_PER_COST: u64 = 5;

/// Whether a sector's table stores its outcomes. The others are found from the turns of a
/// position, which lead to stored tables within three plies.
fn is_stored(sector: Sector) -> bool {
    const SMALL: u64 = 25_000_000;
    let (on_board, in_hand) = (sector.on_board(), sector.in_hand());
    match in_hand[0] + in_hand[1] {
        _ if Numbering::of(sector).count() <= SMALL => true,
        // After a move, less of the limit is left than a table assumes.
        _ if sector.has_moves() && sector.move_limit().is_some() => true,
        // One of each two that moves lead between. Every turn of the other leads to a stored one.
        // A flying side has too many turns to search.
        _ if sector.has_moves() => {
            (in_hand[0], on_board[0]) >= (in_hand[1], on_board[1]) || sector.flying()[0]
        }
        // These are the largest, and their boards have the fewest empty squares to try.
        1 | 2 | 4 => false,
        6 | 8 | 10 => !sector.variant().switches().diagonals,
        _ => true,
    }
}

fn stored_positions(sector: Sector) -> u64 {
    if is_stored(sector) { Numbering::of(sector).count() } else { 0 }
}

/// About how long packing takes, in the unit of the solver's passes.
pub(super) fn cost(sector: Sector) -> u64 {
    stored_positions(sector) / POSITIONS_PER_COST
}

/// The whole game takes a third of a bit for each stored position, so this is on the high side.
pub(super) fn likely_size(sector: Sector) -> u64 {
    const PAGE: u64 = 4096;
    let positions = stored_positions(sector);
    PAGE + positions / 21 + (positions / 8).min(Model::bytes_for(Coding::Predicted) as u64)
}

pub(super) fn table(cpu: impl Cpu, outcomes: &Outcomes, watch: &Watch) -> Result<Vec<u8>, Error> {
    let mut header = Header {
        sector: outcomes.sector.filed_as(),
        coding: Coding::Searched,
        counts: counts::count(cpu, outcomes),
        unit_length: *Header::UNIT_LENGTHS.start(),
        blocks: 0,
        file_length: 0,
        index_checksum: 0,
    };
    let (mut front, mut shares) = (Vec::new(), Vec::new());
    if is_stored(outcomes.sector) {
        let packer = Packer::best(cpu, outcomes, train::models(cpu, outcomes, watch)?);
        let positions = outcomes.numbering.count();
        let pack_share = |share: u64| {
            watch.check()?;
            let numbers = share * SHARE..positions.min((share + 1) * SHARE);
            watch.advance((numbers.end - numbers.start) / POSITIONS_PER_COST);
            Ok(packer.blocks(numbers, &mut packer.rater()))
        };
        shares = (0..positions.div_ceil(SHARE))
            .into_par_iter()
            .map(pack_share)
            .collect::<Result<_, Error>>()?;
        (header.coding, header.unit_length) = (packer.model.coding(), packer.unit_length);
        packer.model.write(&mut front);
    }
    for entry in shares.iter().flat_map(|share| &share.entries) {
        front.extend(entry.to_bytes());
        header.blocks += 1;
    }
    header.index_checksum = crc32fast::hash(&front);
    let mut parts = vec![front];
    parts.extend(shares.into_iter().map(|share| share.bytes));
    header.file_length = (Header::BYTES + parts.iter().map(Vec::len).sum::<usize>()) as u64;
    parts.insert(0, header.to_bytes());
    Ok(parts.concat())
}

#[derive(Default)]
struct Blocks {
    entries: Vec<BlockEntry>,
    bytes: Vec<u8>,
}

struct Packer<'a, C> {
    cpu: C,
    outcomes: &'a Outcomes<'a>,
    model: Model,
    /// By the two levels, and then by the outcome's pair.
    shares: Box<[[Share; 4]; LEVELS * LEVELS]>,
    unit_length: u32,
}

/// What it takes to encode some positions. Each step has a tight loop of its own over them.
struct Piece {
    pairs: [u8; MOST_WAITING + Vector::BYTES],
    /// They stay 0 without a network.
    levels: [u32; MOST_WAITING + RATED_TOGETHER],
}

impl<'a, C: Cpu> Packer<'a, C> {
    /// With the model that makes the smallest file, going by a spread of units.
    fn best(cpu: C, outcomes: &'a Outcomes<'a>, models: Vec<Model>) -> Self {
        const TRIALS: u64 = 200;
        const TRIAL_LENGTH: u64 = 1024;
        let positions = outcomes.numbering.count();
        let rate = |model: Model| {
            let shares = Vec::from_iter((0..LEVELS * LEVELS).map(|levels| {
                BY_PAIR
                    .map(|outcome| model.odds([levels / LEVELS, levels % LEVELS]).share_of(outcome))
            }));
            let shares = shares.try_into().expect("the length is right");
            let packer = Packer { cpu, outcomes, model, shares, unit_length: TRIAL_LENGTH as u32 };
            let (mut tried, mut bytes, mut rater) = (0, 0, packer.rater());
            for first in (0..positions).step_by((positions / TRIALS).max(TRIAL_LENGTH) as usize) {
                let end = positions.min(first + TRIAL_LENGTH);
                tried += end - first;
                bytes += packer.blocks(first..end, &mut rater).bytes.len() as u64;
            }
            (bytes * positions / tried, packer)
        };
        let with_model =
            |(bytes, packer): &(u64, Self)| bytes + Model::bytes_for(packer.model.coding()) as u64;
        let (bytes, packer) =
            models.into_iter().map(rate).min_by_key(with_model).expect("there is a model");

        // A probe decodes half a unit on average, and each unit wastes some six bits. So units are
        // as short as they can be while that stays a small share.
        let worth_it = (UNIT_BITS * positions / (8 * bytes)).min(positions / FEW_UNITS);
        let unit_length = worth_it.next_power_of_two().clamp(64, 1024) as u32;
        Packer { unit_length, ..packer }
    }

    fn rater(&self) -> Option<Rater<'_>> {
        self.model.network.as_ref().map(Rater::new)
    }

    fn blocks(&self, numbers: Range<u64>, rater: &mut Option<Rater>) -> Blocks {
        let (mut blocks, mut block, mut unit) = (Blocks::default(), Block::default(), Vec::new());
        let mut piece = Piece { pairs: [0; _], levels: [0; _] };
        let length = self.unit_length as usize;
        assert!(MOST_WAITING.is_multiple_of(length), "a piece is a whole number of units");
        for first in numbers.clone().step_by(MOST_WAITING) {
            let count = (numbers.end - first).min(MOST_WAITING as u64) as usize;
            self.prepare(first..first + count as u64, rater, &mut piece);
            for (pairs, levels) in
                piece.pairs[..count].chunks(length).zip(piece.levels.chunks(length))
            {
                self.encode(pairs, levels, &mut unit);
                block.push(&unit);
                if block.bytes() >= BLOCK_BYTES {
                    blocks.entries.push(mem::take(&mut block).finish(&mut blocks.bytes));
                }
            }
        }
        if block.bytes() > 0 {
            blocks.entries.push(block.finish(&mut blocks.bytes));
        }
        blocks
    }

    fn prepare(&self, numbers: Range<u64>, rater: &mut Option<Rater>, piece: &mut Piece) {
        let (numbering, mut done) = (&self.outcomes.numbering, 0);
        self.cpu.run(
            #[inline(always)]
            || {
                for (row, places) in numbering.rows_in(numbers) {
                    let (outcomes, first) = (self.outcomes.row(row), done);
                    if let Some(rater) = rater {
                        rater.start_row(occupied_in(numbering.stones)[row as usize]);
                    }
                    for run in runs(numbering, places) {
                        outcomes.pairs(self.cpu, run, &mut piece.pairs[done..]);
                        if let Some(rater) = rater {
                            rater.add(done - first, run);
                        }
                        done += run.length;
                    }
                    if let Some(rater) = rater {
                        rater.rate(self.cpu, done - first, &mut piece.levels[first..]);
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn encode(&self, pairs: &[u8], levels: &[u32], unit: &mut Vec<u8>) {
        let mut encoder = Encoder::new(unit);
        for (&pair, &levels) in pairs.iter().zip(levels) {
            encoder.encode(self.shares[levels as usize % self.shares.len()][usize::from(pair % 4)]);
        }
        encoder.finish();
    }
}

#[cfg(test)]
#[test]
fn every_search_reaches_stored_tables_within_three_plies() {
    fn is_within(sector: Sector, plies: u32) -> bool {
        is_stored(sector) || plies > 0 && sector.successors().all(|next| is_within(next, plies - 1))
    }
    let named =
        ["std", "lask", "mora", "no-flying", "sanmill-lasker", "nerenchi", "stones-12+limit-50"];
    for (name, plies) in named.into_iter().zip([3, 1, 3, 3, 1, 3, 2]) {
        let variant = name.parse().unwrap();
        let all_within = |plies| Sector::all(variant).into_iter().all(|it| is_within(it, plies));
        assert!(all_within(plies) && !all_within(plies - 1), "{variant}");
    }
}
