//! Which states a prober may answer under an engine's rules, and the route that answers any of them.

use std::sync::{Mutex, PoisonError};

use super::{MillState, Rules, Verdict, coverage::Coverage, state};
use crate::{
    database::Database,
    error::Error,
    game::{FEWEST_STONES, Game, Limits, Outcome, Position, Value, Variant, Wdl},
};

pub(super) struct Guard {
    pub(super) coverage: Coverage,
    pub(super) database: Database,
    pub(super) variant: Variant,
    pub(super) stone_limit: u8,
    pub(super) limits: Limits,
    pub(super) rules: Rules,
    #[cfg(feature = "sectors")]
    pub(super) fast: super::fast::FastPath,
    /// The first error of each file.
    errors: Mutex<Vec<Error>>,
}

impl Guard {
    pub(super) fn new(database: &Database, rules: &Rules, stone_limit: u8) -> Guard {
        Guard {
            coverage: Coverage::new(database, rules, stone_limit),
            database: database.clone(),
            variant: rules.variant(),
            stone_limit,
            limits: rules.limits(),
            rules: rules.clone(),
            #[cfg(feature = "sectors")]
            fast: super::fast::FastPath::new(rules.limits(), None),
            errors: Mutex::default(),
        }
    }

    /// A search cannot stop for an error, so it is kept for [`Prober::damage`](super::Prober::damage).
    pub(super) fn logged<T>(&self, result: Result<T, Error>) -> Option<T> {
        let log = |error: Error| {
            let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
            if errors.iter().all(|earlier| earlier.subject() != error.subject()) {
                errors.push(error);
            }
        };
        result.map_err(log).ok()
    }

    pub(super) fn errors(&self) -> Vec<Error> {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The state as a position, if the rules let it be probed.
    fn position_of(&self, state: &impl MillState) -> Option<Position> {
        if !self.coverage.cell(state.on_board(), state.in_hand()).is_empty()
            && let Ok(setup) = state::setup_of(self.variant, state)
            && let Ok(position) = Position::checked(setup)
            && state.variant().is_none_or(|own| {
                position.counts.in_game(own).essence() == position.counts.essence()
            })
            && (position.removal_pending || position.sector().is_some())
        {
            return self.rules.objection_to_state(&position, state).is_none().then_some(position);
        }
        None
    }

    /// The position in the game whose files answer for it. That may be another than the engine's.
    fn as_stored(&self, position: &Position) -> Option<Position> {
        let (side, counts) = position.after_any_pending_removal();
        Some(match counts.totals()[0] {
            ..FEWEST_STONES => *position,
            _ => position.for_files_of(self.coverage.game_of(side, counts, &self.database)?),
        })
    }

    /// The engine's game, as the ranker takes it.
    pub(super) fn game_of(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
    ) -> Option<Game> {
        let position = self.as_stored(&self.position_of(state)?)?;
        Some(state::resumed_game(position, recorded, self.limits))
    }

    /// Every case that the inlined probe leaves out. It is the one route that knows all the rules.
    #[cold]
    #[inline(never)]
    pub(super) fn verdict(&self, state: &impl MillState) -> Option<Verdict> {
        self.judge(&self.position_of(state)?, true)
    }

    /// The same from sector files alone.
    pub(super) fn exact_verdict(&self, state: &impl MillState) -> Option<Verdict> {
        self.judge(&self.position_of(state)?, false)
    }

    /// As [`Guard::verdict`], but a table's win or loss has its distance, which may show that it comes
    /// too late.
    #[cold]
    #[inline(never)]
    pub(super) fn measured_verdict(&self, state: &impl MillState) -> Option<Verdict> {
        let verdict = self.verdict(state)?;
        if verdict.length() != Verdict::UNKNOWN {
            return Some(verdict);
        }
        let game = self.game_of(state, &[] as &[Position])?;
        self.logged(self.database.evaluate_game(&game))?.known().map(Verdict::from)
    }

    fn judge(&self, position: &Position, may_use_tables: bool) -> Option<Verdict> {
        if position.removal_pending {
            let mut best = None;
            for removal in position.turns() {
                let after = self.judge(&position.after(removal), may_use_tables)?;
                best = best.max(Some(after.of_turn(position, removal)));
            }
            return best;
        }
        let left = self.limits.plies_left(position);
        let entry = self.coverage.entry(position.side_to_move, position.counts);
        let finished = || Some(Value::finished(self.variant, position.outcome()?));
        if let Some(value) = self.in_sector_file(entry, position).or_else(finished) {
            return Some(Verdict::of_value(value, self.limits.judge(position, value, left)));
        }
        let stored =
            position.for_files_of(self.coverage.table_game(entry).filter(|_| may_use_tables)?);
        let outcome = self.logged(self.database.table_outcome(&stored, Outcome::ANY))?.known()?;
        Some(Verdict::of_table(match left {
            _ if self.limits.are_part_of(stored.counts) => outcome.into(),
            Some(0) => Wdl::Draw,
            _ => Wdl::uncertain(outcome),
        }))
    }
}

/// Without sector files there is no quicker route.
#[cfg(not(feature = "sectors"))]
impl Guard {
    #[inline(always)]
    pub(super) fn quick_verdict<S: MillState>(
        &self,
        state: &S,
        otherwise: impl FnOnce(&Guard, &S) -> Option<Verdict>,
    ) -> Option<Verdict> {
        let cell = self.coverage.cell(state.on_board(), state.in_hand());
        if cell.may_answer(state.pending_removals()) { otherwise(self, state) } else { None }
    }

    pub(super) fn quick_verdicts<S: MillState>(
        &self,
        states: &[S],
        verdicts: &mut Vec<Option<Verdict>>,
    ) {
        verdicts.extend(states.iter().map(|state| self.quick_verdict(state, Guard::verdict)));
    }

    fn in_sector_file(&self, _: super::coverage::Entry, _: &Position) -> Option<Value> {
        None
    }
}
