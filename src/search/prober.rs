//! The probe for the inner nodes of a search.

use std::{convert::Infallible, fmt, hint::select_unpredictable, sync::Arc};

use super::{MillState, Rules, ScoreBand, Verdict, Wdl, flying::FlyingTable, scope::Scope};
use crate::{Database, Error, ffi};

/// A [`Database`] seen through an engine's [`Rules`].
///
/// Every probe returns `None` unless it has the exact answer: on a miss, under rules that the
/// database does not describe, for a state that is no position, and for a damaged file. The engine
/// then searches as usual. Once a sector is in memory, a probe of it takes no lock, allocates
/// nothing and touches no file.
///
/// [`Prober::probe`] and [`Prober::score`] also use tables, for what the sector files lack. That
/// takes microseconds, where a sector in memory takes nanoseconds. A table does not say how long a
/// win takes, so under a move limit its wins are [`Wdl::WinOrDraw`].
///
/// A clone is cheap. The default one covers nothing.
#[derive(Clone, Default)]
pub struct Prober {
    pub(super) scope: Option<Arc<Scope>>,
    /// No state with more stones than its top byte has an answer. It is kept here, so a miss
    /// follows no pointer.
    reach: u16,
}

impl Prober {
    /// Decides, once, which of the database's sectors hold under these rules.
    /// [`Rules::objection`] says why, if some do not.
    pub fn new(database: &Database, rules: &Rules) -> Prober {
        Prober::over(Scope::new(database, rules, u8::MAX, None))
    }

    fn over(scope: Scope) -> Prober {
        // A pending removal has one stone more than the sector that answers it.
        let reach = u16::from_be_bytes([scope.coverage.most_stones + 1, u8::MAX]);
        Prober { reach, scope: Some(Arc::new(scope)) }
    }

    /// One that uses only sectors of at most that many stones, counting both sides and hands.
    /// With 7 they are 3v3, 3v4 and 4v3.
    #[must_use]
    pub fn with_stone_limit(&self, stones: u8) -> Prober {
        let Some(scope) = &self.scope else { return Prober::default() };
        let flying = scope.flying.clone().filter(|_| stones >= 6);
        Prober::over(Scope::new(
            &scope.database,
            &scope.rules,
            stones.min(scope.stone_limit),
            flying,
        ))
    }

    /// One that reads 3v3 from a table of its own, several times faster.
    ///
    /// The table takes 430 KiB, and a probe of every entry to build, so make it once and clone the
    /// prober. If 3v3 is not covered, is damaged or does not fit in memory, nothing changes.
    #[must_use]
    pub fn with_3v3_table(&self) -> Prober {
        let with_table = |scope: &Scope| {
            let store = &scope.database.store;
            let slot = store.slot_at(scope.coverage.cell([3, 3], [0, 0]).slot(0))?;
            let table = FlyingTable::new(store.in_memory(slot).ok()?);
            Some(Prober::over(Scope::new(
                &scope.database,
                &scope.rules,
                scope.stone_limit,
                Some(table.into()),
            )))
        };
        self.scope
            .as_deref()
            .filter(|scope| scope.flying.is_none())
            .and_then(with_table)
            .unwrap_or_else(|| self.clone())
    }

    /// The most stones in any sector that it uses, counting both sides and hands. That number
    /// falls only by removals, so a search need not probe at all until it is reached.
    #[inline]
    pub fn most_stones(&self) -> u8 {
        self.scope.as_ref().map_or(0, |scope| scope.coverage.most_stones)
    }

    /// Brings every sector file that it uses into memory, smallest first, so that no probe has to.
    ///
    /// # Errors
    ///
    /// The first error of [`Database::preload`]. The other sectors are still loaded.
    pub fn preload(&self) -> Result<(), Error> {
        let Some(scope) = &self.scope else { return Ok(()) };
        let loads = scope.coverage.sectors.iter().map(|sector| scope.database.preload(*sector));
        loads.filter_map(Result::err).reduce(|first, _| first).map_or(Ok(()), Err)
    }

    /// The first error of each sector in which a probe has met one. From then on, no prober of
    /// that database reads the sector.
    pub fn damage(&self) -> Vec<Error> {
        let Some(scope) = &self.scope else { return Vec::new() };
        let slots =
            scope.coverage.sectors.iter().flat_map(|sector| scope.database.store.slot(sector.0));
        let tables = &scope.database.store.tables;
        let tables =
            scope.coverage.tables.iter().flat_map(|sector| tables.slot(*sector)?.damage.get());
        slots
            .filter_map(|slot| slot.damage())
            .chain(tables)
            .chain(scope.root_damage.get())
            .cloned()
            .collect()
    }

    /// Whether a state with these counts, each `[white, black]`, can have an answer.
    #[inline]
    pub fn covers(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        let has_cell = |scope: &Arc<Scope>| !scope.coverage.cell(on_board, in_hand).is_empty();
        self.in_reach(on_board, in_hand) && self.scope.as_ref().is_some_and(has_cell)
    }

    /// A sum and a product add up the counts in the top byte, which turns away most states.
    #[inline(always)]
    fn in_reach(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        let by_side = u16::from_le_bytes(on_board).wrapping_add(u16::from_le_bytes(in_hand));
        by_side.wrapping_mul(0x0101) <= self.reach
    }

    /// Win, draw or loss for the side to move.
    #[inline(always)]
    pub fn probe(&self, state: &impl MillState) -> Option<Wdl> {
        let scope = self.scope.as_deref()?;
        let verdict = match scope.tabled(state) {
            None => scope.verdict(state, scope.cell(state)?),
            tabled => tabled,
        };
        match verdict {
            Some(verdict) => Some(verdict.wdl()),
            None => scope.wdl_from_tables(state),
        }
    }

    /// The same with the distance, which only sector files have.
    #[inline(always)]
    pub fn probe_distance(&self, state: &impl MillState) -> Option<Verdict> {
        let scope = self.scope.as_deref()?;
        match scope.tabled(state) {
            None => scope.verdict(state, scope.cell(state)?),
            tabled => tabled,
        }
    }

    /// Appends the result of [`Prober::probe_distance`] for each state, in the manner of
    /// [`Database::probe_batch`].
    pub fn probe_batch<S: MillState>(&self, states: &[S], verdicts: &mut Vec<Option<Verdict>>) {
        let Some(scope) = self.scope.as_deref() else {
            return verdicts.extend(states.iter().map(|_| None));
        };
        verdicts.reserve(states.len());
        let request = |state: &S| scope.request(state, scope.cell(state)?);
        let Ok(()) = ffi::probe_many(states, request, |state, found| {
            let verdict =
                found.and_then(|(stored, win)| scope.clear_of_the_limit(state, stored, win));
            verdicts.push(verdict.or_else(|| scope.judge_state(state)));
            Ok::<(), Infallible>(())
        });
    }

    /// The score in that band for the player `perspective`, which is 0 for White and 1 for Black.
    ///
    /// It depends on the state alone, not on its depth in the tree. Among a node's children,
    /// pending removals included, the faster win scores strictly more as far as the band reaches.
    #[inline(always)]
    pub fn score(&self, state: &impl MillState, perspective: i8, band: ScoreBand) -> Option<i32> {
        if self.in_reach(state.on_board(), state.in_hand()) {
            self.score_in_reach(state, perspective, band)
        } else {
            None
        }
    }

    /// Out of line, so that a searcher's node keeps its registers.
    #[cold]
    #[inline(never)]
    fn score_in_reach(
        &self,
        state: &impl MillState,
        perspective: i8,
        band: ScoreBand,
    ) -> Option<i32> {
        let score = match self.probe_distance(state) {
            Some(verdict) => band.score(verdict, state.pending_removals() != [0; 2]),
            None => band.score_in(self.scope.as_deref()?.wdl_from_tables(state)?, u32::MAX),
        };
        let sign = select_unpredictable(perspective == state.side_to_move(), 1, -1);
        matches!(perspective, 0 | 1).then_some(sign * score)
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sectors = self.scope.as_ref().map_or(0, |scope| scope.coverage.sectors.len());
        f.debug_struct("Prober").field("sectors", &sectors).finish_non_exhaustive()
    }
}
