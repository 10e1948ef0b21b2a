//! The cache's storage. Nothing in it grows, moves or leaves until all of it is emptied.

use std::num::NonZeroU32;

use hashbrown::HashTable;
use malom_db::{Position, Turn};

use super::{
    MctsError,
    state::{EntryId, Key, Known},
};

/// Twelve stones slide along at most 40 lines, each time with a choice of twelve removals. Ten may
/// also be placed, but the board has 32 lines then.
pub(super) const MOST_TURNS: usize = 640;

/// An entry, its share of the index, and about twelve turns.
const BYTES_A_STATE: usize = 144;

/// A legal turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) turn: Turn,
    /// The sum of its weight and of those before it.
    pub(super) running_weight: u16,
    /// The transition, once the turn has been played.
    pub(super) next: Option<EntryId>,
}

pub(super) struct Entry {
    /// With a clock of 0.
    pub(super) position: Position,
    /// The answer at that clock, once it has been asked for.
    pub(super) known: Option<Option<Known>>,
    first_edge: u32,
    /// 0 until the turns have been asked for.
    edges: u16,
}

#[derive(Default)]
pub(super) struct Cache {
    index: HashTable<EntryId>,
    pub(super) entries: Vec<Entry>,
    pub(super) edges: Vec<Edge>,
    /// Whether something has been turned away.
    full: bool,
    pub(super) hits: u64,
    pub(super) misses: u64,
    pub(super) evictions: u64,
    most_bytes: usize,
}

impl Cache {
    pub(super) fn new(bytes: usize) -> Result<Cache, MctsError> {
        let (mut cache, states) = (Cache::default(), bytes / BYTES_A_STATE);
        let no_memory = || MctsError::no_memory("cache size");
        cache.index.try_reserve(states, |_| 0).map_err(|_| no_memory())?;
        cache.entries.try_reserve_exact(states).map_err(|_| no_memory())?;
        let left = bytes - cache.index.allocation_size() - states * size_of::<Entry>();
        cache.edges.try_reserve_exact(left / size_of::<Edge>()).map_err(|_| no_memory())?;
        Ok(cache)
    }

    /// The entry of that position, which is new after a miss, or none if there is no room.
    #[inline]
    pub(super) fn find(&mut self, position: &Position) -> Option<EntryId> {
        let (key, position, entries) =
            (Key::of(position), position.without_clock(), &mut self.entries);
        let key_of = |entries: &[Entry], id: &EntryId| Key::of(&entries[id.place()].position);
        if let Some(&id) =
            self.index.find(key.hash(), |id| entries[id.place()].position == position)
        {
            self.hits += 1;
            return Some(id);
        }
        self.misses += 1;
        if entries.len() == entries.capacity() {
            self.full = true;
            return None;
        }
        entries.push(Entry { position, known: None, first_edge: 0, edges: 0 });
        let id = EntryId(NonZeroU32::new(entries.len() as u32)?);
        self.index.insert_unique(key.hash(), id, |id| key_of(entries, id).hash());
        Some(id)
    }

    #[inline]
    pub(super) fn entry(&mut self, id: EntryId) -> &mut Entry {
        &mut self.entries[id.place()]
    }

    #[inline]
    pub(super) fn edges_of(&mut self, id: EntryId) -> &mut [Edge] {
        let Entry { first_edge, edges, .. } = self.entries[id.place()];
        &mut self.edges[first_edge as usize..][..edges.into()]
    }

    /// Where in `edges` an entry has its turn of that place, if it has its turns.
    #[inline]
    pub(super) fn edge_number(&self, id: EntryId, place: usize) -> Option<u32> {
        let entry = &self.entries[id.place()];
        (place < entry.edges.into()).then_some(entry.first_edge + place as u32)
    }

    /// Gives the entry the edges that `append` adds, if there is room for any position's.
    #[inline]
    pub(super) fn add_edges(&mut self, id: EntryId, append: impl FnOnce(&mut Vec<Edge>)) -> bool {
        let first = self.edges.len();
        if self.edges.capacity() - first < MOST_TURNS {
            self.full = true;
            return false;
        }
        append(&mut self.edges);
        let entry = &mut self.entries[id.place()];
        (entry.first_edge, entry.edges) = (first as u32, (self.edges.len() - first) as u16);
        true
    }

    /// Evicting everything at once leaves no transition dangling. No [`EntryId`] survives it.
    #[inline]
    pub(super) fn empty_if_full(&mut self) {
        if self.full {
            self.most_bytes = self.most_bytes();
            self.evictions += self.entries.len() as u64;
            self.index.clear();
            self.entries.clear();
            self.edges.clear();
            self.full = false;
        }
    }

    /// The most that has been in use at once.
    pub(super) fn most_bytes(&self) -> usize {
        let lists = size_of_val(&self.entries[..]) + size_of_val(&self.edges[..]);
        self.most_bytes.max(self.index.allocation_size() + lists)
    }
}
