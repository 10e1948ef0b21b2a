//! Gathers the wins that take long to reach a removal, and packs a sector's file of distances.

use std::{cmp::Reverse, collections::BTreeMap};

use malom_db::{
    Sector,
    tables::layout::{DistanceBlock, DistanceHeader, Header, Numbering},
};
use rayon::prelude::*;

use super::{
    board::Board,
    cpu::Cpu,
    plane::{Plane, bit},
};

const WINS_IN_A_BLOCK: usize = 1024;

/// The longest win that a reader must search for. A flying side has five times the turns, and each
/// of the winner's placements takes a probe.
pub(super) fn short_plies(winning: Sector) -> u8 {
    match winning.flying() {
        _ if winning.in_hand()[0] > 0 => 3,
        [true, _] => 3,
        [_, true] => 5,
        _ => 7,
    }
}

/// It is on the high side for the whole game.
pub(super) fn likely_size(sector: Sector) -> u64 {
    4096 + Numbering::of(sector).count() / 50
}

/// The long wins of one stage, by the winner's number of stones. From the top, each has its row,
/// its least colouring, and its distance.
#[derive(Default)]
pub(super) struct LongWinList(BTreeMap<u32, Vec<u64>>);

impl LongWinList {
    pub(super) fn add(&mut self, cpu: impl Cpu, wins: &[Board], plies: u16) {
        let keys = |wins: &[Board]| {
            cpu.run(
                #[inline(always)]
                || {
                    let mut keys = Vec::with_capacity(wins.len());
                    for win in wins {
                        let (row, colourings) = win.places();
                        let least = colourings.fold(usize::MAX, usize::min) as u64;
                        keys.push(u64::from(row) << 40 | least << 16 | u64::from(plies));
                    }
                    keys
                },
            )
        };
        for keys in Vec::from_par_iter(wins.par_chunks(1 << 14).map(keys)) {
            let stones = |key: &u64| (key >> 16 & 0xff_ffff).count_ones();
            for alike in keys.chunk_by(|one, next| stones(one) == stones(next)) {
                self.0.entry(stones(&alike[0])).or_default().extend(alike);
            }
        }
    }

    /// Drops those that the plane does not have as wins.
    pub(super) fn keep_only(&mut self, wins: &Plane) {
        let is_won =
            |key: &u64| bit(wins.row((key >> 40) as u32), (key >> 16 & 0xff_ffff) as usize);
        self.0.values_mut().for_each(|keys| keys.retain(is_won));
    }

    /// The bytes of that sector's file. Its wins leave the list.
    pub(super) fn pack(&mut self, sector: Sector) -> Vec<u8> {
        let mut keys = self.0.remove(&sector.on_board()[0].into()).unwrap_or_default();
        keys.par_sort_unstable();
        keys.dedup();

        let mut times = vec![0_u64; 1 << 16];
        keys.iter().for_each(|&key| times[usize::from(key as u16)] += 1);
        let mut kinds =
            Vec::from_iter((0..=u16::MAX).filter(|&plies| times[usize::from(plies)] > 0));
        kinds.sort_by_key(|&plies| Reverse(times[usize::from(plies)]));
        let mut kind_of = vec![0; 1 << 16];
        kinds.iter().zip(0..).for_each(|(&plies, kind)| kind_of[usize::from(plies)] = kind);

        let numbering = Numbering::of(sector);
        let win = |&key: &u64| {
            let number = numbering.number_at((key >> 40) as u32, (key >> 16 & 0xff_ffff) as usize);
            (number, kind_of[usize::from(key as u16)])
        };
        let encode = |keys: &[u64]| DistanceBlock::encode(&Vec::from_iter(keys.iter().map(win)));
        let (entries, blocks): (Vec<_>, Vec<_>) =
            keys.par_chunks(WINS_IN_A_BLOCK).map(encode).unzip();

        let mut front = Vec::from_iter(kinds.iter().flat_map(|plies| plies.to_le_bytes()));
        front.extend(entries.iter().flat_map(|entry| entry.to_bytes()));
        let blocks = blocks.concat();
        let header = DistanceHeader {
            sector: sector.filed_as(),
            short: short_plies(sector),
            wins: keys.len() as u64,
            kinds: kinds.len() as u16,
            blocks: entries.len() as u32,
            file_length: (Header::BYTES + front.len() + blocks.len()) as u64,
            index_checksum: crc32fast::hash(&front),
        };
        [header.to_bytes(), front, blocks].concat()
    }
}
