//! The transposition table.

use malom_db::{Position, Turn};

#[derive(Clone, Copy)]
pub(crate) struct Transposition {
    /// The whole position, clock included, so there is no false hit.
    pub(crate) position: Position,
    pub(crate) turn: Turn,
    pub(crate) depth: u8,
    pub(crate) at_least: i32,
    pub(crate) at_most: i32,
}

pub(crate) struct Transpositions(Vec<Option<Transposition>>);

const BITS: u32 = 16;

impl Transpositions {
    pub(crate) fn new() -> Transpositions {
        Transpositions(vec![None; 1 << BITS])
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(None);
    }

    pub(crate) fn get(&self, position: &Position) -> Option<Transposition> {
        self.0[place(position)].filter(|entry| entry.position == *position)
    }

    pub(crate) fn put(&mut self, entry: Transposition) {
        self.0[place(&entry.position)] = Some(entry);
    }
}

fn place(position: &Position) -> usize {
    let setup = position.setup();
    let [white, black] = setup.stones.map(u64::from);
    let key =
        white | black << 24 | (setup.side_to_move as u64) << 48 | u64::from(setup.clock) << 49;
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize
}
