//! The retrograde pass over 3v3. There every mill ends the game and nobody can be blocked, so the
//! sector leads only to itself.

use std::collections::VecDeque;

use malom_db::{Position, Setup, Square, raw::Index};

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Redirect {
        operation: u8,
    },
    /// Not settled, and in the end a draw. `turns` counts the moves not yet known to lose, as
    /// they will be found from the other end: see [`opening_entry`].
    Open {
        turns: u16,
    },
    Won {
        plies: u16,
    },
    Lost {
        plies: u16,
    },
}

pub(crate) fn solve(index: &Index) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        (0..index.entries()).map(|number| opening_entry(index, number)).collect();
    // First in, first out settles the entries by rising distance.
    let mut settled: VecDeque<u32> = (0..index.entries())
        .filter(|&number| matches!(entries[number as usize], Entry::Won { .. }))
        .collect();
    while let Some(child) = settled.pop_front() {
        for parent in parents(position_of(index, child)) {
            let number = locate(index, &parent).entry;
            let Entry::Open { turns } = entries[number as usize] else { continue };
            let entry = match entries[child as usize] {
                Entry::Lost { plies } => Entry::Won { plies: plies + 1 },
                Entry::Won { plies } if turns == 1 => Entry::Lost { plies: plies + 1 },
                _ => Entry::Open { turns: turns - 1 },
            };
            entries[number as usize] = entry;
            if !matches!(entry, Entry::Open { .. }) {
                settled.push_back(number);
            }
        }
    }
    entries
}

/// An entry stands for all the images of its board. So a move to a child is found again, going
/// backwards, as often as the child's symmetries outnumber the parent's.
fn opening_entry(index: &Index, number: u32) -> Entry {
    if let Some(operation) = index.redirect(number) {
        return Entry::Redirect { operation };
    }
    let position = position_of(index, number);
    if position.turns().any(|turn| turn.removal().is_some()) {
        return Entry::Won { plies: 1 };
    }
    let children = position.turns().map(|turn| position.play(turn).expect("the turn is legal"));
    let weight: u32 = children.map(|child| locate(index, &child).symmetries).sum();
    Entry::Open { turns: (weight / locate(index, &position).symmetries) as u16 }
}

/// The positions from which a flight leads to `child`. Those whose flight would close a mill are
/// among them, which does no harm: they were settled as wins at the start.
fn parents(child: Position) -> impl Iterator<Item = Position> {
    let setup = child.setup();
    let last_mover = !setup.side_to_move;
    let empty = !(setup.stones[0] | setup.stones[1]);
    Square::all_in(setup.stones[last_mover as usize]).flat_map(move |to| {
        Square::all_in(empty).map(move |from| {
            let mut stones = setup.stones;
            stones[last_mover as usize] ^= from.mask() | to.mask();
            Position::new(Setup { stones, side_to_move: last_mover, ..setup })
                .expect("a flight keeps the position valid")
        })
    })
}

fn position_of(index: &Index, number: u32) -> Position {
    index.position(number).expect("the entry is in the sector")
}

fn locate(index: &Index, position: &Position) -> malom_db::raw::Location {
    index.locate(position).expect("a flight stays in the sector")
}
