//! Estimates the odds of each outcome from a position's stones.
//!
//! The estimate only decides how many bits an outcome takes. A poor one makes a table larger, and
//! never wrong. All of it is whole numbers, so every machine gets the same odds.

use std::{array, ops::Range};

use super::{Coding, Features, Numbering, Odds, PATTERNS, Patterns, Rows, WEIGHTS, by_slot};

/// The sums in the middle of the network.
pub const HIDDEN: usize = 8;
/// The steps into which each of the network's two answers is divided.
pub const LEVELS: usize = 64;
/// The slots that one lookup colours.
const GROUP: usize = 6;
/// The positions that go through each step of the network together, so their loads overlap.
const BATCH: usize = 16;

/// A file has a byte for each. They are kept wider, so that one instruction adds them all.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Sums(pub [i16; HIDDEN]);

impl Sums {
    fn widen(bytes: [i8; HIDDEN]) -> Sums {
        Sums(bytes.map(i16::from))
    }

    /// The sum, lane by lane.
    #[inline(always)]
    pub fn plus(self, other: Sums) -> Sums {
        Sums(array::from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    fn to_bytes(self) -> [u8; HIDDEN] {
        self.0.map(|sum| sum as u8)
    }
}

/// A small neural network. It rates a position's chance to be lost, and otherwise to be won.
#[derive(Clone, Debug)]
pub struct Network {
    /// Where the sums start.
    pub start: Sums,
    /// For each answer, what each positive sum is multiplied by.
    pub factors: [[i16; HIDDEN]; 2],
    /// For each answer, what is added to the products.
    pub offsets: [i32; 2],
    /// What each content of a part of the board adds to the sums. Padding spares a bounds check.
    weights: Box<[Sums; WEIGHTS.next_power_of_two()]>,
}

impl Network {
    /// Its size in a file.
    pub const BYTES: usize = HIDDEN + 4 * HIDDEN + 8 + WEIGHTS * HIDDEN;
    /// An answer rises by a level each time that it rises by this much.
    pub const LEVEL: i32 = 512;

    /// One with these values for its fields. It takes [`WEIGHTS`] weights.
    pub fn new(
        start: [i8; HIDDEN],
        factors: [[i16; HIDDEN]; 2],
        offsets: [i32; 2],
        weights: impl Iterator<Item = [i8; HIDDEN]>,
    ) -> Network {
        let mut weights = Vec::from_iter(weights.map(Sums::widen));
        assert_eq!(weights.len(), WEIGHTS);
        weights.resize(WEIGHTS.next_power_of_two(), Sums::default());
        Network {
            start: Sums::widen(start),
            factors,
            offsets,
            weights: weights.try_into().expect("it was resized"),
        }
    }

    /// The level of each answer.
    #[inline(always)]
    pub fn levels(&self, patterns: &Patterns, features: &Features) -> [usize; 2] {
        let mut sums = self.start;
        for part in 0..PATTERNS {
            sums = sums.plus(self.weights_of(patterns, features, part));
        }
        self.levels_of(sums)
    }

    /// What one part of the board adds to the sums.
    #[inline(always)]
    pub fn weights_of(&self, patterns: &Patterns, features: &Features, part: usize) -> Sums {
        self.weights[patterns.weight_number(features, part) % self.weights.len()]
    }

    /// The level of each answer, from the whole sums. Those that are negative count as 0.
    #[inline(always)]
    pub fn levels_of(&self, mut sums: Sums) -> [usize; 2] {
        for sum in &mut sums.0 {
            *sum = (*sum).max(0);
        }
        let mut levels = [0; 2];
        for ((level, factors), offset) in levels.iter_mut().zip(&self.factors).zip(self.offsets) {
            let mut answer = offset;
            for (sum, factor) in sums.0.iter().zip(factors) {
                answer = answer.wrapping_add(i32::from(*sum) * i32::from(*factor));
            }
            *level = (answer >> Self::LEVEL.ilog2()).clamp(0, LEVELS as i32 - 1) as usize;
        }
        levels
    }

    /// Out of line, so that the compiler uses vectors for it.
    #[inline(never)]
    fn rate_batch(
        &self,
        patterns: &Patterns,
        features: &[Features; BATCH],
        levels: &mut [[u8; 2]; BATCH],
    ) {
        for (levels, features) in levels.iter_mut().zip(features) {
            *levels = self.levels(patterns, features).map(|level| level as u8);
        }
    }
}

/// All that a table knows about its positions in advance.
#[derive(Clone, Debug)]
pub struct Model {
    /// Without one, every position is at level 0.
    pub network: Option<Network>,
    /// In 65,536ths, by level: the chance of a loss, and that of a win if it is no loss.
    pub chances: [[u16; LEVELS]; 2],
}

impl Model {
    /// The size in a file of a table's model.
    pub const fn bytes_for(coding: Coding) -> usize {
        match coding {
            Coding::Searched => 0,
            Coding::Plain => 4 * LEVELS,
            Coding::Predicted => 4 * LEVELS + Network::BYTES,
        }
    }

    /// The coding that uses it.
    pub fn coding(&self) -> Coding {
        if self.network.is_some() { Coding::Predicted } else { Coding::Plain }
    }

    /// Appends its form in a file.
    pub fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.chances.as_flattened().iter().flat_map(|chance| chance.to_le_bytes()));
        if let Some(network) = &self.network {
            out.extend(network.start.to_bytes());
            out.extend(network.factors.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
            out.extend(network.offsets.iter().flat_map(|offset| offset.to_le_bytes()));
            out.extend(network.weights[..WEIGHTS].iter().flat_map(|weights| weights.to_bytes()));
        }
    }

    /// Any bytes are a model, if there are as many as [`Model::bytes_for`] a stored table.
    pub fn read(mut bytes: &[u8]) -> Model {
        fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
            let (taken, rest) = bytes.split_first_chunk().expect("the length was checked");
            *bytes = rest;
            *taken
        }
        let bytes = &mut bytes;
        let chances = [(); 2].map(|()| array::from_fn(|_| u16::from_le_bytes(take(bytes))));
        let network = (!bytes.is_empty()).then(|| {
            Network::new(
                take(bytes).map(u8::cast_signed),
                [(); 2].map(|()| array::from_fn(|_| i16::from_le_bytes(take(bytes)))),
                [(); 2].map(|()| i32::from_le_bytes(take(bytes))),
                bytes.as_chunks().0.iter().map(|weights| weights.map(u8::cast_signed)),
            )
        });
        Model { network, chances }
    }

    /// The odds at these levels.
    #[inline(always)]
    pub fn odds(&self, [loss, win]: [usize; 2]) -> Odds {
        Odds::new(self.chances[0][loss % LEVELS], self.chances[1][win % LEVELS])
    }

    /// Shows `each` the colouring and the odds of the positions at these places of a row, in order.
    #[inline(always)]
    pub fn walk(
        &self,
        numbering: &Numbering,
        row: u32,
        places: Range<u32>,
        mut each: impl FnMut(usize, Odds),
    ) {
        let mut colouring = numbering.colouring_at(places.start);
        let Some(network) = &self.network else {
            for _ in places {
                each(colouring, self.odds([0; 2]));
                colouring = Numbering::next_colouring(colouring);
            }
            return;
        };

        // Features are sums over stones, so they are tabled for each group of slots.
        let (patterns, occupied) = (Patterns::get(), Rows::get().occupied(numbering.stones, row));
        let mut groups = [[Features::default(); 1 << GROUP]; 24 / GROUP];
        groups[0][0] = patterns.of_board(occupied, 0);
        for (slot, square) in by_slot(occupied).enumerate() {
            let (known, next) = groups[slot / GROUP].split_at_mut(1 << (slot % GROUP));
            for (next, known) in next.iter_mut().zip(known) {
                *next = known.plus(patterns.of_square(square));
            }
        }
        let (mut colourings, mut features, mut levels) =
            ([0; BATCH], [Features::default(); BATCH], [[0; 2]; BATCH]);
        for first in places.clone().step_by(BATCH) {
            let count = BATCH.min((places.end - first) as usize);
            for (kept, features) in colourings.iter_mut().zip(&mut features).take(count) {
                let group =
                    |number: usize| groups[number][(colouring >> (GROUP * number)) % (1 << GROUP)];
                *features = group(0).plus(group(1)).plus(group(2)).plus(group(3));
                *kept = colouring;
                colouring = Numbering::next_colouring(colouring);
            }
            network.rate_batch(patterns, &features, &mut levels);
            for (&colouring, levels) in colourings.iter().zip(&levels).take(count) {
                each(colouring, self.odds(levels.map(usize::from)));
            }
        }
    }
}
