//! The retrograde pass over a pair of sectors that lead into each other.
//!
//! Values are settled moment by moment. The entries of one moment do not depend on each other or
//! on their order, so the result does not depend on the threads.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    hint::black_box,
    sync::atomic::{AtomicI32, Ordering::Relaxed},
};

use malom_db::{Database, Sector, raw};
use rayon::prelude::*;

use crate::{
    Error,
    event::{Event, Part},
    keys::{Keys, LARGEST_KEY2, Moment},
    seed::Seeder,
};

/// The entries that a thread seeds at a time, and the events that it handles at a time.
const SEED_SHARE: usize = 1 << 16;
const EVENT_SHARE: usize = 256;

pub(crate) struct Pair {
    parts: Vec<Part>,
    cells: Vec<AtomicI32>,
}

impl Pair {
    /// `solved` has the sectors that removals lead to. `steps` is told of two for each entry.
    pub(crate) fn solve(
        pair: &[Sector],
        solved: &Database,
        steps: &(impl Fn(u64) + Sync),
    ) -> Result<Pair, Error> {
        let table = Pair::allocate(pair)?;
        let mut agenda: BTreeMap<Moment, Vec<Vec<Event>>> = BTreeMap::new();
        for (part, (_, cells)) in table.parts.iter().zip(table.sectors()) {
            let seeder = Seeder::new(solved, part)?;
            let seed = |(share, cells): (usize, &[AtomicI32])| {
                seeder
                    .seed((share * SEED_SHARE) as u32, cells)
                    .inspect(|_| steps(cells.len() as u64))
            };
            let seeds: Vec<_> =
                cells.par_chunks(SEED_SHARE).enumerate().map(seed).collect::<Result<_, _>>()?;
            seeds
                .into_iter()
                .flatten()
                .for_each(|(moment, events)| agenda.entry(moment).or_default().push(events));
        }

        let mut unsettled = table.cells.len() as u64;
        // The entries that the moment before this one settled, at one ply less.
        let (mut moment, mut settled) = ((Reverse(0), 0), Vec::<Vec<Event>>::new());
        loop {
            moment = match agenda.first_key_value() {
                _ if !settled.is_empty() => (moment.0, moment.1 + 1),
                Some((next, _)) => *next,
                None => break,
            };
            if moment.1 > LARGEST_KEY2 {
                return Err(Error::new(
                    crate::ErrorKind::Unsupported,
                    pair[0],
                    "a distance is too long for an entry",
                ));
            }
            let seeds = agenda.remove(&moment).unwrap_or_default();
            let from_seeds = seeds.into_par_iter().map(|events| table.apply(events, moment));
            let from_moves = settled.into_par_iter().flat_map(|children| {
                let spread = |children: &[Event]| table.apply(table.parents(children), moment);
                children.par_chunks(EVENT_SHARE).map(spread).collect::<Vec<_>>()
            });
            settled = from_seeds.chain(from_moves).filter(|events| !events.is_empty()).collect();
            let count = settled.iter().map(|events| events.len() as u64).sum();
            steps(count);
            unsettled -= count;
        }
        steps(unsettled);
        Ok(table)
    }

    fn allocate(pair: &[Sector]) -> Result<Pair, Error> {
        let mut length = 0;
        let part = |&sector: &Sector| {
            let (index, first) = (raw::Index::new(sector), length);
            length += index.entries();
            Part { sector, index, first }
        };
        let parts = pair.iter().map(part).collect();
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(length as usize)
            .map_err(|error| Error::new(crate::ErrorKind::NoRoom, pair[0], error))?;
        cells.par_extend((0..length).into_par_iter().map(|_| AtomicI32::new(0)));
        Ok(Pair { parts, cells })
    }

    pub(crate) fn sectors(&self) -> impl Iterator<Item = (Sector, &[AtomicI32])> {
        self.parts.iter().map(|part| {
            (part.sector, &self.cells[part.first as usize..][..part.index.entries() as usize])
        })
    }

    /// What one side gains, the side that moved there loses.
    fn parents(&self, children: &[Event]) -> Vec<Event> {
        let (first, last) = (&self.parts[0], &self.parts[self.parts.len() - 1]);
        let mut events = Vec::with_capacity(16 * children.len());
        for child in children {
            let (own, other) =
                if child.entry() < last.first { (first, last) } else { (last, first) };
            let position =
                own.index.position(child.entry() - own.first).expect("the entry is in the sector");
            raw::for_each_parent(&position, |parent| {
                let location = other.index.locate(&parent).expect("a move stays in the pair");
                events.push(Event::new(other.first + location.entry, !child.gains()));
            });
        }
        events
    }

    /// Keeps the events that settle their entry: a gain at once, and a loss if no turn is left.
    fn apply(&self, mut events: Vec<Event>, (Reverse(stake), key2): Moment) -> Vec<Event> {
        let cell = |event: Event| &self.cells[event.entry() as usize];
        // Plain reads with no branch between them overlap their cache misses. Atomic updates do not.
        black_box(events.iter().fold(0, |sum, &event| sum ^ cell(event).load(Relaxed)));
        events.retain(|&event| {
            let settles = |now: Keys| event.gains() || now.key2 == 1;
            let update = |packed| match Keys::unpack(packed) {
                now if now.key1 != 0 => None,
                now if settles(now) => {
                    Some(Keys { key1: if event.gains() { stake } else { -stake }, key2 }.pack())
                }
                now => Some(Keys { key1: 0, key2: now.key2 - 1 }.pack()),
            };
            cell(event)
                .fetch_update(Relaxed, Relaxed, update)
                .is_ok_and(|before| settles(Keys::unpack(before)))
        });
        // A fresh vector, since shrinking would leave the heap full of holes.
        events.as_slice().to_vec()
    }
}
