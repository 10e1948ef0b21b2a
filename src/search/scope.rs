//! How a prober gets from a state to a verdict: the inlined usual case, and all the others.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::{
    MillState, Rules, Verdict,
    coverage::{Cell, Coverage, packed},
    flying::FlyingTable,
    limit::MoveLimit,
    state,
};
use crate::{
    Color, Database, Error, Position, Value, Variant,
    board::Masks,
    ffi::{Request, Stored},
    sector::FEWEST_STONES,
    tgf::Nodes,
};

pub(super) struct Scope {
    pub(super) coverage: Coverage,
    pub(super) database: Database,
    variant: Variant,
    placing_allowed: bool,
    pub(super) stone_limit: u8,
    pub(super) flying: Option<Arc<FlyingTable>>,
    /// With a table, the [`packed`] counts of 3v3. Without one, counts that no position has.
    tabled_counts: u32,
    /// The table is right for the clocks below this one.
    tabled_clocks: u32,
    pub(super) limit: MoveLimit,
    pub(super) rules: Rules,
    /// The first error that the filter for the root has met.
    pub(super) root_damage: OnceCell<Error>,
}

impl Scope {
    pub(super) fn new(
        database: &Database,
        rules: &Rules,
        stone_limit: u8,
        flying: Option<Arc<FlyingTable>>,
    ) -> Scope {
        let limit = MoveLimit::of(rules);
        Scope {
            coverage: Coverage::new(database, rules, stone_limit),
            database: database.clone(),
            variant: rules.variant(),
            placing_allowed: rules.objection().is_none(),
            stone_limit,
            tabled_counts: if flying.is_some() { packed([3, 3], [0, 0]) } else { u32::MAX },
            tabled_clocks: limit.tightest.saturating_sub(FlyingTable::MOST_PLIES),
            flying,
            limit,
            rules: rules.clone(),
            root_damage: OnceCell::new(),
        }
    }

    #[inline(always)]
    pub(super) fn cell(&self, state: &impl MillState) -> Option<Cell> {
        let cell = self.coverage.cell(state.on_board(), state.in_hand());
        cell.may_answer(state.pending_removals()).then_some(cell)
    }

    /// It needs no index and no symmetry. The benchmark's rows "with table" show it at a third of
    /// the cost of [`Scope::verdict`].
    #[inline(always)]
    pub(super) fn tabled(&self, state: &impl MillState) -> Option<Verdict> {
        if packed(state.on_board(), state.in_hand()) != self.tabled_counts
            || u32::from(state.ply_since_capture()) >= self.tabled_clocks
        {
            return None;
        }
        let table = self.flying.as_deref()?;
        let Masks { mover, opponent } = self.masks(state)?;
        table.get(mover, opponent)
    }

    /// The usual case builds no [`Position`], and leaves checking the masks to the reader. The
    /// benchmark's row "3v3, distance" measures it.
    #[inline(always)]
    pub(super) fn verdict(&self, state: &impl MillState, cell: Cell) -> Option<Verdict> {
        if let Some((reader, Masks { mover, opponent })) = self.request(state, cell)
            && let Ok(stored) = reader.probe(mover, opponent)
            && let Some(verdict) = self.clear_of_the_limit(state, stored, reader.win_grade())
        {
            return Some(verdict);
        }
        self.judge_state(state)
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
    pub(super) fn request(&self, state: &impl MillState, cell: Cell) -> Option<Request<'_>> {
        let counts = packed(state.on_board(), state.in_hand());
        let masks = self.masks(state).filter(|_| counts & 0xf0f0_f0f0 == 0)?;
        let slot = self.database.store.slot_at(cell.slot(state.side_to_move() as usize))?;
        Some((slot.sound_reader()?, masks))
    }

    #[inline(always)]
    pub(super) fn clear_of_the_limit(
        &self,
        state: &impl MillState,
        stored: Stored,
        win: i32,
    ) -> Option<Verdict> {
        let verdict = Verdict::of_entry(stored, win);
        (u32::from(state.ply_since_capture()) + verdict.length() < self.limit.tightest)
            .then_some(verdict)
    }

    /// Every case that the inlined probe leaves out. It is the one route that knows all the rules.
    #[cold]
    #[inline(never)]
    pub(super) fn judge_state(&self, state: &impl MillState) -> Option<Verdict> {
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
