//! The *keys* of a ladder: the positions that it must answer for, each with its answer.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use malom_db::{
    Outcome,
    tables::layout::{Numbering, Rows, packed::Band, stones_of},
};

use super::plan::{LadderId, Subject, short_and_band};
use crate::game::train::Sampler;

/// The answers that a key must get: so many times yes, and then no if more are asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) yeses: u8,
    pub(super) asked: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) number: u64,
    /// Of the side to move, and of the other side.
    pub(super) stones: [u32; 2],
    pub(super) label: Label,
}

/// What a half byte of a piece of outcomes stands for. 0 is no key.
const OUTCOME_LABELS: [Label; 5] = [
    Label { yeses: 0, asked: 0 },
    Label { yeses: 0, asked: 1 },
    Label { yeses: 1, asked: 2 },
    Label { yeses: 2, asked: 2 },
    Label { yeses: 1, asked: 1 },
];

/// The half byte of a position whose best removal is worth `by_removal`, which is a loss if it has none.
#[inline(always)]
pub(super) fn outcome_code(outcome: Outcome, by_removal: Outcome) -> u8 {
    match (outcome, by_removal) {
        (_, Outcome::Win) => 0,
        (Outcome::Win, _) => 1,
        // The reader finds the draw, so it is enough that the ladder claims no win.
        (_, Outcome::Draw) => 4,
        (Outcome::Draw, _) => 2,
        (Outcome::Loss, _) => 3,
    }
}

/// The eight bytes of a win in a piece of distances.
pub(super) fn win_record(number: u64, plies: u16) -> [u8; 8] {
    (number << 16 | u64::from(plies)).to_le_bytes()
}

fn number_and_plies(record: &[u8; 8]) -> (u64, u16) {
    let record = u64::from_le_bytes(*record);
    (record >> 16, record as u16)
}

/// What is known of a ladder before it is made.
#[derive(Clone)]
pub(super) struct Summary {
    /// For each question, how many keys say no and how many yes.
    pub(super) answers: Vec<[u64; 2]>,
    pub(super) bands: Vec<Band>,
}

impl Summary {
    /// How many guesses would be wrong without a network. The size of a ladder goes by that.
    pub(super) fn surprises(&self) -> u64 {
        self.answers.iter().map(|[no, yes]| *no.min(yes)).sum()
    }
}

pub(super) struct Keys {
    pub(super) id: LadderId,
    pub(super) summary: Summary,
    numbering: Numbering,
    /// Half a byte for each number of the sector, or else a record for each key, ascending.
    piece: Vec<u8>,
    /// By the half byte, or by the plies.
    labels: Vec<Label>,
}

/// The bands that these distances fall into, the commonest first, since it takes the fewest questions.
fn bands_of(id: LadderId, times: &[u64]) -> Vec<Band> {
    let [short, width] = short_and_band(id.sector);
    let mut bands = BTreeMap::new();
    for (&times, plies) in times.iter().zip(0..=u16::MAX) {
        if plies > short && times > 0 {
            let first = (0, Band { least: plies, most: plies });
            let band = bands.entry(((plies - short - 1) / width, plies % 2)).or_insert(first);
            (band.0, band.1.most) = (band.0 + times, plies);
        }
    }
    let mut bands = Vec::from_iter(bands.into_values());
    bands.sort_by_key(|&(times, _)| Reverse(times));
    bands.into_iter().map(|(_, band)| band).collect()
}

impl Keys {
    pub(super) fn piece_name(id: LadderId) -> String {
        format!("{id}.keys")
    }

    pub(super) fn new(id: LadderId, piece: Vec<u8>) -> Keys {
        let (mut times, mut bands) = (vec![0; 1 << 16], Vec::new());
        let (labels, questions) = if id.subject == Subject::Outcomes {
            let mut by_byte = [0; 256];
            piece.iter().for_each(|&byte| by_byte[usize::from(byte)] += 1);
            for (byte, count) in by_byte.into_iter().enumerate() {
                times[byte % 16] += count;
                times[byte / 16] += count;
            }
            (OUTCOME_LABELS.to_vec(), 2)
        } else {
            let records = piece.as_chunks().0.iter();
            records.for_each(|record| times[usize::from(number_and_plies(record).1)] += 1);
            bands = bands_of(id, &times);
            let label = |plies: u16| {
                let has =
                    |it: &Band| (it.least..=it.most).contains(&plies) && it.most % 2 == plies % 2;
                let yeses = bands.iter().position(has).map_or(0, |place| place + 1);
                Label { yeses: yeses as u8, asked: bands.len().min(yeses + 1) as u8 }
            };
            ((0..=u16::MAX).map(label).collect(), bands.len())
        };
        let mut answers = vec![[0; 2]; questions];
        for (label, times) in labels.iter().zip(times) {
            for step in 0..label.asked {
                answers[usize::from(step)][usize::from(step < label.yeses)] += times;
            }
        }
        let numbering = Numbering::of(id.sector);
        Keys { id, summary: Summary { answers, bands }, numbering, piece, labels }
    }

    #[inline(always)]
    fn outcome_label(&self, number: u64) -> Label {
        self.labels[usize::from(self.piece[number as usize / 2] >> (4 * (number % 2)) & 15)]
    }

    #[inline(always)]
    fn win(&self, record: &[u8; 8]) -> (u64, Label) {
        let (number, plies) = number_and_plies(record);
        (number, self.labels[usize::from(plies)])
    }

    #[inline(always)]
    fn key(&self, (number, label): (u64, Label)) -> Key {
        Key { number, label, stones: self.numbering.position(number).setup().stones }
    }

    /// Shows `each` the keys with these numbers, ascending.
    #[inline(always)]
    pub(super) fn each(&self, numbers: Range<u64>, mut each: impl FnMut(Key)) {
        if self.id.subject == Subject::Distances {
            let records = self.piece.as_chunks().0;
            let [first, end] = [numbers.start, numbers.end]
                .map(|bound| records.partition_point(|it| number_and_plies(it).0 < bound));
            return records[first..end].iter().for_each(|it| each(self.key(self.win(it))));
        }
        let mut number = numbers.start;
        for (row, places) in self.numbering.rows_in(numbers) {
            let occupied = Rows::get().occupied(self.numbering.stones, row);
            let mut colouring = self.numbering.colouring_at(places.start);
            for _ in places {
                let label = self.outcome_label(number);
                if label.asked > 0 {
                    let mover = stones_of(occupied, colouring);
                    each(Key { number, label, stones: [mover, occupied ^ mover] });
                }
                (number, colouring) = (number + 1, Numbering::next_colouring(colouring));
            }
        }
    }

    /// Fills `sample` with so many random keys. There must be some.
    #[inline(always)]
    pub(super) fn draw(&self, count: usize, random: &mut Sampler, sample: &mut Vec<Key>) {
        let (records, length) = (self.piece.as_chunks().0, self.numbering.row_length);
        let rows = Rows::get().count(self.numbering.stones);
        sample.clear();
        while sample.len() < count {
            // Many at a time, so that their memory is fetched together.
            let drawn = [(); 32].map(|()| match self.id.subject {
                Subject::Distances => {
                    self.win(&records[random.below(records.len() as u32) as usize])
                }
                Subject::Outcomes => {
                    let row = u64::from(random.below(rows));
                    let number = row * u64::from(length) + u64::from(random.below(length));
                    (number, self.outcome_label(number))
                }
            });
            let keys = drawn.into_iter().filter(|(_, label)| label.asked > 0);
            sample.extend(keys.take(count - sample.len()).map(|it| self.key(it)));
        }
    }
}
