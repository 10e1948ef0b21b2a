//! The first pass: counts each entry's moves, and looks up its removals in solved sectors.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicI32, Ordering::Relaxed},
};

use malom_db::{Database, Position, Sector, raw};

use crate::{
    Error,
    event::{Event, Part},
    keys::{Keys, LARGEST_KEY2, Moment},
};

/// Few enough that their removals stay in the cache, and enough to overlap their reads.
const GROUP: usize = 256;

/// The events that removals and blocked positions will cause, by the moment at which they do.
pub(crate) type Seeds = BTreeMap<Moment, Vec<Event>>;

pub(crate) struct Seeder<'a> {
    solved: &'a Database,
    part: &'a Part,
    level: i32,
    /// The value of the sector after a removal, unless a removal ends the game.
    next_level: Option<i32>,
}

/// An entry that waits for the keys of its removals.
struct Waiting<'a> {
    number: u32,
    cell: &'a AtomicI32,
    position: Position,
    /// The moves with no removal, each weighted by its child's symmetries.
    moves: u32,
    removals: usize,
}

impl<'a> Seeder<'a> {
    pub(crate) fn new(solved: &'a Database, part: &'a Part) -> Result<Seeder<'a>, Error> {
        let value = |sector: Sector| raw::sector_value(solved, sector);
        let next_level = part.sector.successors().nth(1).map(value).transpose()?;
        Ok(Seeder { solved, part, level: value(part.sector)?, next_level })
    }

    /// Fills `cells`, which are the sector's entries from `first` on.
    pub(crate) fn seed(&self, first: u32, cells: &[AtomicI32]) -> Result<Seeds, Error> {
        let (mut seeds, mut waiting, mut children, mut answers) =
            (Seeds::new(), Vec::new(), Vec::new(), Vec::new());
        for (cells, first) in cells.chunks(GROUP).zip((first..).step_by(GROUP)) {
            waiting.extend(
                cells
                    .iter()
                    .zip(first..)
                    .filter_map(|(cell, number)| self.list(number, cell, &mut children)),
            );
            if self.next_level.is_some() {
                raw::keys_batch(self.solved, &children, &mut answers)?;
            }
            let mut done = 0;
            for entry in waiting.drain(..) {
                let worth = |child: usize| match self.next_level {
                    Some(next) => Keys::of_turn_to(
                        answers[child].known().expect("it was solved first"),
                        self.level + next,
                    ),
                    None => Keys { key1: self.win() - self.level, key2: 1 },
                };
                let removals =
                    (done..done + entry.removals).map(|child| (worth(child), &children[child]));
                self.finish(&entry, removals, &mut seeds)?;
                done += entry.removals;
            }
            children.clear();
            answers.clear();
        }
        seeds.values_mut().for_each(Vec::shrink_to_fit);
        Ok(seeds)
    }

    fn win(&self) -> i32 {
        self.part.sector.variant().win_grade()
    }

    /// Adds the positions after the entry's removals to `children`. A redirect is done at once.
    fn list<'c>(
        &self,
        number: u32,
        cell: &'c AtomicI32,
        children: &mut Vec<Position>,
    ) -> Option<Waiting<'c>> {
        let position = self.part.index.position(number).expect("the entry is in the sector");
        let [may_redirect, children_may_be_symmetric] =
            position.setup().stones.map(raw::is_symmetric);
        if may_redirect && let Some(operation) = self.part.index.redirect(number) {
            cell.store(Keys { key1: 0, key2: -1 - i32::from(operation) }.pack(), Relaxed);
            return None;
        }
        let (before, mut moves) = (children.len(), 0);
        let child = |turn| position.play(turn).expect("the turn is legal");
        position.turns().for_each(|turn| match turn.removal() {
            Some(_) => children.push(child(turn)),
            None if children_may_be_symmetric => moves += raw::symmetries(&child(turn)),
            None => moves += 1,
        });
        Some(Waiting { number, cell, position, moves, removals: children.len() - before })
    }

    /// An entry stands for all images of its board. Going backwards, a move is therefore found as
    /// often as its child's symmetries outnumber its parent's, and is counted so.
    fn finish<'p>(
        &self,
        entry: &Waiting<'_>,
        removals: impl Iterator<Item = (Keys, &'p Position)> + Clone,
        seeds: &mut Seeds,
    ) -> Result<(), Error> {
        let blocked =
            (entry.moves == 0).then_some(Keys { key1: -self.win() - self.level, key2: 0 });
        // Of all removals only the best can matter. It is one more open turn, until its moment.
        let best =
            removals.clone().map(|(worth, _)| worth).max_by_key(|worth| worth.merit()).or(blocked);
        let seed = best.filter(|best| best.key1 != 0);
        let level_removals =
            removals.filter(|(worth, _)| worth.key1 == 0).map(|(_, child)| raw::symmetries(child));
        let open = (entry.moves + level_removals.sum::<u32>()) / raw::symmetries(&entry.position);
        entry
            .cell
            .store(Keys { key1: 0, key2: open as i32 + i32::from(seed.is_some()) }.pack(), Relaxed);
        if let Some(seed) = seed {
            if seed.key2.abs() > LARGEST_KEY2 {
                return Err(Error::new(
                    crate::ErrorKind::Damaged,
                    self.part.sector,
                    "a sector that it leads to has an impossible distance",
                ));
            }
            seeds
                .entry(seed.moment())
                .or_default()
                .push(Event::new(self.part.first + entry.number, seed.key1 > 0));
        }
        Ok(())
    }
}
