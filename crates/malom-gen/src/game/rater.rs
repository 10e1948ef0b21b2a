//! Gives the levels of a table's network for whole rows, far faster than a reader needs them.
//!
//! Within a row, a region of the board has few contents. So what each adds to the sums is tabled.

use malom_db::tables::layout::{Features, Network, Patterns, Sums, by_slot};

use super::{
    cpu::{Cpu, RATED_TOGETHER},
    runs::Run,
};

/// Each side of the board with one of its corners, and the three rings.
const REGIONS: usize = 7;

/// The positions that are rated at a time.
pub(super) const MOST_WAITING: usize = 1024;

/// Where each region's content is in the table. It is a sum over the stones of the side to move.
type Places = [u16; 8];

#[inline(always)]
fn plus(a: Places, b: Places) -> Places {
    std::array::from_fn(|region| a[region].wrapping_add(b[region]))
}

pub(super) struct Rater<'a> {
    network: &'a Network,
    /// The squares of each, and its parts.
    regions: Vec<(u32, Vec<usize>)>,
    /// The row that is tabled.
    occupied: Option<u32>,
    sums: Box<[Sums; 1 << 16]>,
    /// For each byte of a colouring.
    places: [[Places; 256]; 3],
    contents: Vec<Features>,
    /// Those of the positions that are to be rated. There is room to fill up the last group.
    waiting: Box<[Places; MOST_WAITING + RATED_TOGETHER]>,
}

impl<'a> Rater<'a> {
    pub(super) fn new(network: &'a Network) -> Rater<'a> {
        let mut regions = Vec::<(u32, Vec<usize>)>::new();
        for (part, &squares) in Patterns::get().parts.iter().enumerate() {
            let is_its_side =
                |side: u32| (side << 1 & 0xfe_fefe | side >> 7 & 0x01_0101) == squares;
            match regions.iter_mut().find(|(side, _)| is_its_side(*side)) {
                Some((side, parts)) => (*side, _) = (*side | squares, parts.push(part)),
                None => regions.push((squares, vec![part])),
            }
        }
        assert_eq!(regions.len(), REGIONS);
        let sums = vec![Sums::default(); 1 << 16].try_into().expect("the length is right");
        Rater {
            network,
            regions,
            occupied: None,
            sums,
            places: [[[0; 8]; 256]; 3],
            contents: Vec::new(),
            waiting: Box::new([[0; 8]; MOST_WAITING + RATED_TOGETHER]),
        }
    }

    #[inline(always)]
    pub(super) fn start_row(&mut self, occupied: u32) {
        if self.occupied.replace(occupied) == Some(occupied) {
            return;
        }
        let (patterns, mut added, mut first) = (Patterns::get(), [[0; 8]; 24], 0);
        let (network, no_mover) = (self.network, patterns.of_board(occupied, 0));
        for (region, (squares, parts)) in self.regions.iter().enumerate() {
            self.contents.clear();
            self.contents.push(no_mover);
            for (slot, square) in by_slot(occupied).enumerate().filter(|it| it.1 & squares != 0) {
                let (known, stone) = (self.contents.len(), patterns.of_square(square));
                added[slot][region] = known as u16;
                self.contents.extend_from_within(..);
                self.contents[known..].iter_mut().for_each(|it| *it = it.plus(stone));
            }
            let sums = &mut self.sums[first..][..self.contents.len()];
            let start = if region == 0 { network.start } else { Sums::default() };
            for (sums, content) in sums.iter_mut().zip(&self.contents) {
                let weights = |part| network.weights_of(patterns, content, part);
                *sums = match parts[..] {
                    [side, corner] => start.plus(weights(side)).plus(weights(corner)),
                    _ => start.plus(weights(parts[0])),
                };
            }
            self.places[0][0][region] = first as u16;
            first += self.contents.len();
        }
        for (slot, &added) in added.iter().enumerate().take(occupied.count_ones() as usize) {
            let (known, next) = self.places[slot / 8].split_at_mut(1 << (slot % 8));
            next.iter_mut().zip(known).for_each(|(next, known)| *next = plus(*known, added));
        }
    }

    /// Notes a run of the row, after so many positions.
    #[inline(always)]
    pub(super) fn add(&mut self, before: usize, run: Run) {
        let high = plus(self.places[1][run.vector % 256], self.places[2][run.vector / 256 % 256]);
        for (places, &lane) in self.waiting[before..].iter_mut().zip(run.lanes()) {
            *places = plus(self.places[0][usize::from(lane)], high);
        }
    }

    /// Writes the levels of so many noted positions, as [`Cpu::levels`] gives them. It may write up to
    /// a group more.
    #[inline(always)]
    pub(super) fn rate(&self, cpu: impl Cpu, count: usize, levels: &mut [u32]) {
        let groups = self.waiting.as_chunks::<RATED_TOGETHER>().0.iter();
        for (group, levels) in
            groups.zip(levels.as_chunks_mut().0).take(count.div_ceil(RATED_TOGETHER))
        {
            let mut sums = [Sums::default(); RATED_TOGETHER];
            for (sums, places) in sums.iter_mut().zip(group) {
                *sums = cpu.sum(std::array::from_fn::<_, REGIONS, _>(|it| {
                    &self.sums[usize::from(places[it])]
                }));
            }
            *levels = cpu.levels(self.network, &sums);
        }
    }
}
