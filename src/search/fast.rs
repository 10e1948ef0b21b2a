//! The inlined probe of a sector file in memory. Any other case goes to [`Guard::verdict`].

use std::{convert::Infallible, hint::select_unpredictable, sync::Arc};

use super::{
    MillState, Prober, Verdict,
    coverage::{Cell, Entry, packed},
    flying::FlyingTable,
    guard::Guard,
};
use crate::{
    error::Error,
    game::{Limits, Masks, Nodes, Position, Value, Wdl},
    sectors::{self, Request, Stored},
    store::sector_files::{Slot, SlotNumber},
};

pub(super) struct FastPath {
    /// The move limit at its tightest. Without one, no clock and distance add up to it.
    tightest: u32,
    pub(super) flying: Option<Arc<FlyingTable>>,
    /// With that table, the [`packed`] counts of 3v3. Without it, counts that no position has.
    tabled_counts: u32,
    /// The table is right for the clocks below this one.
    tabled_clocks: u32,
}

impl FastPath {
    pub(super) fn new(limits: Limits, flying: Option<Arc<FlyingTable>>) -> FastPath {
        let tightest = limits.tightest().unwrap_or(u32::MAX);
        FastPath {
            tightest,
            tabled_counts: if flying.is_some() { packed([3, 3], [0, 0]) } else { u32::MAX },
            tabled_clocks: tightest.saturating_sub(FlyingTable::MOST_PLIES),
            flying,
        }
    }
}

impl Verdict {
    /// Straight from an entry, as if there were no limit. `win` is its sector's grade of a win.
    #[inline]
    pub(super) fn of_entry(stored: Stored, win: i32) -> Verdict {
        let decided = select_unpredictable(stored.grade() > 0, Wdl::Win, Wdl::Loss);
        let is_decided = stored.grade().abs() == win;
        Verdict::new(
            select_unpredictable(is_decided, decided, Wdl::Draw),
            select_unpredictable(is_decided, stored.key2() as u32, 0),
        )
    }
}

impl Guard {
    /// Takes over the other's table of 3v3, if that is within its own limit of stones.
    pub(super) fn with_table_of(mut self, other: &Guard) -> Guard {
        let flying = other.fast.flying.clone().filter(|_| self.stone_limit >= 6);
        self.fast = FastPath::new(self.limits, flying);
        self
    }

    /// The usual case builds no [`Position`], and leaves checking the masks to the reader.
    #[inline(always)]
    pub(super) fn quick_verdict<S: MillState>(
        &self,
        state: &S,
        otherwise: impl FnOnce(&Guard, &S) -> Option<Verdict>,
    ) -> Option<Verdict> {
        if let tabled @ Some(_) = self.in_flying_table(state) {
            return tabled;
        }
        if let Some((reader, Masks { mover, opponent })) = self.request(state, self.cell(state)?)
            && let Ok(stored) = reader.probe(mover, opponent)
            && let Some(verdict) = self.clear_of_the_limit(state, stored, reader.win_grade())
        {
            return Some(verdict);
        }
        otherwise(self, state)
    }

    #[inline]
    pub(super) fn quick_verdicts<S: MillState>(
        &self,
        states: &[S],
        verdicts: &mut Vec<Option<Verdict>>,
    ) {
        verdicts.reserve(states.len());
        let request = |state: &S| self.request(state, self.cell(state)?);
        let Ok(()) = sectors::probe_many(states, request, |state, found| {
            let verdict =
                found.and_then(|(stored, win)| self.clear_of_the_limit(state, stored, win));
            verdicts.push(verdict.or_else(|| self.verdict(state)));
            Ok::<(), Infallible>(())
        });
    }

    pub(super) fn in_sector_file(&self, entry: Entry, position: &Position) -> Option<Value> {
        let slot = self.slot(entry)?;
        let stored = self.database.store.sector_files.entry_for_search(slot, position);
        Some(self.logged(stored)?.value(slot.sector().variant().win_grade()))
    }

    #[inline(always)]
    fn slot(&self, entry: Entry) -> Option<&Slot> {
        self.database.store.sector_files.slot_at(SlotNumber(entry.0))
    }

    #[inline(always)]
    fn cell(&self, state: &impl MillState) -> Option<Cell> {
        let cell = self.coverage.cell(state.on_board(), state.in_hand());
        cell.may_answer(state.pending_removals()).then_some(cell)
    }

    /// It needs no index and no symmetry. The benchmark's rows "with table" show it at a third of
    /// the cost of the reader.
    #[inline(always)]
    fn in_flying_table(&self, state: &impl MillState) -> Option<Verdict> {
        if packed(state.on_board(), state.in_hand()) != self.fast.tabled_counts
            || u32::from(state.ply_since_capture()) >= self.fast.tabled_clocks
        {
            return None;
        }
        let table = self.fast.flying.as_deref()?;
        let Masks { mover, opponent } = self.masks(state)?;
        table.get(mover, opponent)
    }

    /// The mover's and the opponent's mask, if the state has no removal pending.
    ///
    /// Whoever looks the masks up refuses those that are not a board of the sector.
    #[inline(always)]
    fn masks(&self, state: &impl MillState) -> Option<Masks> {
        let (side, nodes) = (state.side_to_move() as u8, Nodes(state.stones()));
        if side > 1
            || state.pending_removals() != [0; 2]
            || state.variant().is_some_and(|variant| variant != self.variant)
        {
            return None;
        }
        Some(nodes.turned_board(side))
    }

    /// The lookup that answers a state, if it takes just one and its sector is in memory.
    #[inline(always)]
    fn request(&self, state: &impl MillState, cell: Cell) -> Option<Request<'_>> {
        let counts = packed(state.on_board(), state.in_hand());
        let masks = self.masks(state).filter(|_| counts & 0xf0f0_f0f0 == 0)?;
        Some((self.slot(cell.entry(state.side_to_move() as usize))?.sound_reader()?, masks))
    }

    #[inline(always)]
    fn clear_of_the_limit(
        &self,
        state: &impl MillState,
        stored: Stored,
        win: i32,
    ) -> Option<Verdict> {
        let verdict = Verdict::of_entry(stored, win);
        (u32::from(state.ply_since_capture()) + verdict.length() < self.fast.tightest)
            .then_some(verdict)
    }
}

impl Prober {
    /// One that reads 3v3 from a table of its own, several times faster.
    ///
    /// The table takes 430 KiB, and a probe of every entry to build, so make it once and clone the
    /// prober. If no sector file covers 3v3, or it is damaged or does not fit in memory, nothing
    /// changes.
    #[must_use]
    pub fn with_3v3_table(&self) -> Prober {
        let Some(guard) = self.guard.as_deref().filter(|guard| guard.fast.flying.is_none()) else {
            return self.clone();
        };
        let slot = guard.slot(guard.coverage.cell([3, 3], [0, 0]).entry(0));
        let Some(Ok(reader)) = slot.map(|slot| guard.database.store.sector_files.in_memory(slot))
        else {
            return self.clone();
        };
        let mut tabled = Guard::new(&guard.database, &guard.rules, guard.stone_limit);
        tabled.fast = FastPath::new(guard.limits, Some(FlyingTable::new(reader).into()));
        Prober::over(tabled)
    }

    /// Brings every sector file that it uses into memory, smallest first, so that no probe has to.
    ///
    /// # Errors
    ///
    /// The first error of [`Database::preload`](crate::Database::preload). The other sectors are
    /// still loaded.
    pub fn preload(&self) -> Result<(), Error> {
        let Some(guard) = &self.guard else { return Ok(()) };
        let loads =
            guard.coverage.sector_files.iter().map(|sector| guard.database.preload(*sector));
        loads.filter_map(Result::err).reduce(|first, _| first).map_or(Ok(()), Err)
    }
}
