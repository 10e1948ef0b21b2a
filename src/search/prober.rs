//! The probe for the inner nodes of a search.

use std::{convert::Infallible, fmt, hint::select_unpredictable, sync::Arc};

use super::{
    MillState, Rules, ScoreBand, Verdict, Wdl,
    coverage::{Cell, Coverage},
    flying::FlyingTable,
    limit::MoveLimit,
    state,
};
use crate::{
    Color, Database, Error, Position, Value, Variant,
    ffi::{self, Request, Stored},
    sector::FEWEST_STONES,
};

/// A [`Database`] seen through an engine's [`Rules`].
///
/// Every probe returns `None` unless it has the exact answer: on a miss, under rules that the
/// database does not describe, for a state that is no position, and for a damaged file. The engine
/// then searches as usual. Once a sector is in memory, a probe of it takes no lock, allocates
/// nothing and touches no file.
///
/// A clone is cheap. The default one covers nothing.
#[derive(Clone, Default)]
pub struct Prober {
    pub(super) scope: Option<Arc<Scope>>,
    /// No state with more stones has an answer. It is kept here, so a miss follows no pointer.
    reach: u8,
}

pub(super) struct Scope {
    coverage: Coverage,
    database: Database,
    variant: Variant,
    placing_allowed: bool,
    stone_limit: u8,
    flying: Option<Arc<FlyingTable>>,
    pub(super) limit: MoveLimit,
    pub(super) rules: Rules,
}

impl Prober {
    /// Decides, once, which of the database's sectors hold under these rules.
    /// [`Rules::objection`] says why, if some do not.
    pub fn new(database: &Database, rules: &Rules) -> Prober {
        Prober::within(database, rules, u8::MAX, None)
    }

    fn within(
        database: &Database,
        rules: &Rules,
        stone_limit: u8,
        flying: Option<Arc<FlyingTable>>,
    ) -> Prober {
        let coverage = Coverage::new(database, rules, stone_limit);
        // A pending removal has one stone more than the sector that answers it.
        let reach = coverage.most_stones + 1;
        let scope = Scope {
            coverage,
            database: database.clone(),
            variant: rules.variant(),
            placing_allowed: rules.objection().is_none(),
            stone_limit,
            flying,
            limit: MoveLimit::of(rules),
            rules: rules.clone(),
        };
        Prober { scope: Some(Arc::new(scope)), reach }
    }

    /// One that uses only sectors of at most that many stones, counting both sides and hands.
    /// With 7 they are 3v3, 3v4 and 4v3.
    #[must_use]
    pub fn with_stone_limit(&self, stones: u8) -> Prober {
        self.scope.as_ref().map_or_else(Prober::default, |scope| {
            Prober::within(
                &scope.database,
                &scope.rules,
                stones.min(scope.stone_limit),
                scope.flying.clone().filter(|_| stones >= 6),
            )
        })
    }

    /// One that reads 3v3 from a flat table, in less than half the time.
    ///
    /// The table takes 4 MiB, and a probe of every board to build, so make it once and clone the prober. If
    /// 3v3 is not covered, is damaged or does not fit in memory, nothing changes.
    #[must_use]
    pub fn with_3v3_table(&self) -> Prober {
        let with_table = |scope: &Scope| {
            let store = &scope.database.store;
            let slot = store.slot_at(scope.coverage.cell([3, 3], [0, 0]).slot(0))?;
            let table = FlyingTable::new(store.in_memory(slot).ok()?)?;
            Some(Prober::within(
                &scope.database,
                &scope.rules,
                scope.stone_limit,
                Some(table.into()),
            ))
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

    /// Brings every sector that it uses into memory, smallest first, so that no probe has to.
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
    /// that database uses the sector.
    pub fn damage(&self) -> Vec<Error> {
        let Some(scope) = &self.scope else { return Vec::new() };
        let slots =
            scope.coverage.sectors.iter().flat_map(|sector| scope.database.store.slot(sector.0));
        slots.filter_map(|slot| slot.damage().cloned()).collect()
    }

    /// Whether a state with these counts, each `[white, black]`, can have an answer.
    #[inline]
    pub fn covers(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        let has_cell = |scope: &Arc<Scope>| !scope.coverage.cell(on_board, in_hand).is_empty();
        self.in_reach(on_board, in_hand) && self.scope.as_ref().is_some_and(has_cell)
    }

    /// Three additions and a comparison, which turn away most states.
    #[inline(always)]
    fn in_reach(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        on_board[0].wrapping_add(on_board[1]).wrapping_add(in_hand[0]).wrapping_add(in_hand[1])
            <= self.reach
    }

    /// Win, draw or loss for the side to move.
    #[inline(always)]
    pub fn probe(&self, state: &impl MillState) -> Option<Wdl> {
        self.probe_distance(state).map(Verdict::wdl)
    }

    /// The same, with the distance.
    #[inline(always)]
    pub fn probe_distance(&self, state: &impl MillState) -> Option<Verdict> {
        let scope = self.scope.as_deref()?;
        let cell = scope.cell(state)?;
        scope.tabled(state).or_else(|| scope.verdict(state, cell))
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
        let score = band.score(self.probe_distance(state)?, state.pending_removals() != [0; 2]);
        let sign = select_unpredictable(perspective == state.side_to_move(), 1, -1);
        matches!(perspective, 0 | 1).then_some(sign * score)
    }
}

impl Scope {
    #[inline(always)]
    fn cell(&self, state: &impl MillState) -> Option<Cell> {
        let cell = self.coverage.cell(state.on_board(), state.in_hand());
        cell.may_answer(state.pending_removals()).then_some(cell)
    }

    #[inline(always)]
    fn tabled(&self, state: &impl MillState) -> Option<Verdict> {
        let table = self.flying.as_deref()?;
        let end = u32::from(state.ply_since_capture()) + FlyingTable::MOST_PLIES;
        if end >= self.limit.tightest || (state.on_board(), state.in_hand()) != ([3, 3], [0, 0]) {
            return None;
        }
        let [mover, opponent] = self.masks(state)?;
        table.get(mover, opponent)
    }

    #[inline(always)]
    fn verdict(&self, state: &impl MillState, cell: Cell) -> Option<Verdict> {
        if let Some((reader, [mover, opponent])) = self.request(state, cell)
            && let Ok(stored) = reader.probe(mover, opponent)
            && let Some(verdict) = self.clear_of_the_limit(state, stored, reader.win_grade())
        {
            return Some(verdict);
        }
        self.judge_state(state)
    }

    /// The mover's and the opponent's mask, if the state has no removal pending.
    ///
    /// TGF's numbering is a symmetry of the database's, so a value needs no conversion. Whoever
    /// looks the masks up refuses those that are not a board of the sector.
    #[inline(always)]
    fn masks(&self, state: &impl MillState) -> Option<[u32; 2]> {
        let (side, [white, black]) = (state.side_to_move() as u8, state.stones());
        if u16::from(side >> 1) | u16::from_le_bytes(state.pending_removals()) != 0
            || state.variant().is_some_and(|variant| variant != self.variant)
        {
            return None;
        }
        let mover = select_unpredictable(side == 0, white, black);
        Some([mover, white ^ black ^ mover])
    }

    /// The lookup that answers a state, if it takes just one and its sector is in memory.
    #[inline(always)]
    fn request(&self, state: &impl MillState, cell: Cell) -> Option<Request<'_>> {
        let counts = u16::from_le_bytes(state.on_board()) | u16::from_le_bytes(state.in_hand());
        let masks = self.masks(state).filter(|_| counts & 0xf0f0 == 0)?;
        let slot = self.database.store.slot_at(cell.slot(state.side_to_move() as usize))?;
        Some((slot.sound_reader()?, masks))
    }

    #[inline(always)]
    fn clear_of_the_limit(
        &self,
        state: &impl MillState,
        stored: Stored,
        win: i32,
    ) -> Option<Verdict> {
        let verdict = Verdict::of_entry(stored, win);
        (u32::from(state.ply_since_capture()) + verdict.length() < self.limit.tightest)
            .then_some(verdict)
    }

    /// Every case that the inlined probe leaves out.
    #[cold]
    #[inline(never)]
    fn judge_state(&self, state: &impl MillState) -> Option<Verdict> {
        self.judge(&self.position_of(state)?)
    }

    /// The state as a position, if the rules let it be probed.
    pub(super) fn position_of(&self, state: &impl MillState) -> Option<Position> {
        if !self.coverage.cell(state.on_board(), state.in_hand()).is_empty()
            && state.variant().is_none_or(|variant| variant == self.variant)
            && let Ok(setup) = state::setup_of(self.variant, state)
            && let Ok(position) = Position::checked(setup)
            && (position.removal_pending || position.sector().is_some())
        {
            return (!self.placing_rules_interfere(&position)).then_some(position);
        }
        None
    }

    /// The removal that the last placement earns still belongs to the placing phase. A move would
    /// have started the clock.
    fn placing_rules_interfere(&self, position: &Position) -> bool {
        let white_would_move_again = self.rules.white_moves_first_after_placing
            && position.side_to_move == Color::White
            && position.counts.totals()[1] > FEWEST_STONES;
        position.removal_pending
            && position.clock == 0
            && position.counts.in_hand() == [0; 2]
            && (!self.placing_allowed || white_would_move_again)
    }

    pub(super) fn judge(&self, position: &Position) -> Option<Verdict> {
        if position.removal_pending {
            let mut removals = position.turns().map(|removal| self.judge(&position.after(removal)));
            return removals.try_fold(None, |best, child| {
                Some(best.max(Some(child?.of_turn_leading_here())))
            })?;
        }
        Some(self.limit.judge(position, self.value(position)?, self.limit.plies_left(position)))
    }

    /// The database's value of a position with no removal pending.
    pub(super) fn value(&self, position: &Position) -> Option<Value> {
        let (side, counts) = (position.side_to_move, position.counts);
        let cell = self.coverage.cell(side.first(counts.on_board()), side.first(counts.in_hand()));
        let store = &self.database.store;
        let (stored, variant) = match store.slot_at(cell.slot(side as usize)) {
            Some(slot) => (store.entry_unless_damaged(slot, position)?, slot.sector().variant()),
            None => (Stored::finished(self.variant, position.outcome()?), self.variant),
        };
        Some(stored.value(variant.win_grade()))
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sectors = self.scope.as_ref().map_or(0, |scope| scope.coverage.sectors.len());
        f.debug_struct("Prober").field("sectors", &sectors).finish_non_exhaustive()
    }
}
