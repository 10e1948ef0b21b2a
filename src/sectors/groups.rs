//! Gathering the turns that lead to equal entries. Most do, so that few need rating and sorting.
//!
//! With a plain sort of all turns, a ranking of 3v3 takes 1.7 times as long.

use super::{Rated, Stored};
use crate::game::Turn;

const WIDTH: usize = u64::BITS as usize;

/// Some turns of one merit.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    /// That of its first turn.
    pub(crate) rated: Rated,
    /// Bit `n` stands for the turn at `start + n`.
    members: u64,
    start: usize,
}

impl Group {
    /// Appends what `make` makes of each turn. Out of line, the loop has registers enough.
    #[inline(never)]
    pub(crate) fn list<T>(self, turns: &[Turn], list: &mut Vec<T>, make: impl Fn(Turn) -> T) {
        let (turns, mut members) = (&turns[self.start..], self.members);
        list.extend((0..members.count_ones()).map(move |_| {
            let turn = turns[members.trailing_zeros() as usize];
            members &= members - 1;
            make(turn)
        }));
    }
}

/// Worst first. Equal entries may end up in several groups, which are then neighbours.
///
/// `level` is the value of the sector that the turns start in.
pub(crate) fn sorted_groups(turns: &[Turn], children: &[Stored], level: Option<i32>) -> Vec<Group> {
    const CELLS: usize = 32;
    /// It has a grade that no entry has.
    const NO_KEY: u64 = u64::MAX >> 1;
    let mut groups = Vec::with_capacity(CELLS);
    for (start, entries) in (0..).step_by(WIDTH).zip(children.chunks(WIDTH)) {
        let mut close = |members: u64| {
            let first = start + members.trailing_zeros() as usize;
            let rated = Rated::new(turns[first], children[first], level);
            groups.push(Group { rated, members, start });
        };
        // A hash table in which a new key ends the group that was in its cell.
        let (mut keys, mut members) = ([NO_KEY; CELLS], [0; CELLS]);
        let (mut used, mut member) = (0_u32, 1_u64);
        for key in entries.iter().map(|entry| entry.bits()) {
            let cell = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CELLS.ilog2())) as usize;
            // One product tests both, so that the first turn of a group takes no branch.
            if members[cell] * u64::from(keys[cell] != key) != 0 {
                close(members[cell]);
                members[cell] = 0;
            }
            keys[cell] = key;
            members[cell] |= member;
            used |= 1 << cell;
            member <<= 1;
        }
        while used != 0 {
            close(members[used.trailing_zeros() as usize % CELLS]);
            used &= used - 1;
        }
    }
    groups.sort_unstable_by_key(|group| group.rated);
    groups
}
