//! What a prober makes of tables, which know an outcome but not how long it takes.

use super::{MillState, Wdl, scope::Scope};
use crate::{Answer, Outcome, Position, Sector, sector::Counts};

impl Scope {
    /// For a state that the sector files have not answered.
    #[cold]
    #[inline(never)]
    pub(super) fn wdl_from_tables(&self, state: &impl MillState) -> Option<Wdl> {
        if self.coverage.tables.is_empty() {
            return None;
        }
        self.wdl(&self.position_of(state)?)
    }

    fn wdl(&self, position: &Position) -> Option<Wdl> {
        if position.removal_pending {
            let mut best = Wdl::Loss;
            for removal in position.turns() {
                best = best.max(-self.wdl(&position.after(removal))?);
            }
            return Some(best);
        }
        if let Some(verdict) = self.judge(position) {
            return Some(verdict.wdl());
        }
        Some(match (self.table_outcome(position)?, self.limit.plies_left(position)) {
            (outcome, None) => outcome.into(),
            (_, Some(0)) => Wdl::Draw,
            (outcome, Some(_)) => Wdl::uncertain(outcome),
        })
    }

    /// The position in the game whose files answer for it. With empty hands, that may be another
    /// than the engine's.
    pub(super) fn as_stored(&self, position: &Position) -> Position {
        let (mut side, mut counts) = (position.side_to_move, position.counts);
        if position.removal_pending {
            (side, counts) = (!side, counts.after(false, true));
        }
        let cell = self.coverage.cell(side.first(counts.on_board()), side.first(counts.in_hand()));
        let of_sector =
            self.database.store.slot_at(cell.slot(side as usize)).map(|it| it.sector().variant());
        let variant = cell.table_variant(side as usize).or(of_sector).unwrap_or(position.variant());
        let counts = Counts::new(variant, position.counts.on_board(), position.counts.in_hand());
        Position { counts, ..*position }
    }

    /// An error is kept for later, and ends the use of the table.
    fn table_outcome(&self, position: &Position) -> Option<Outcome> {
        let (side, counts) = (position.side_to_move, position.counts);
        let cell = self.coverage.cell(side.first(counts.on_board()), side.first(counts.in_hand()));
        cell.table_variant(side as usize)?;
        let (position, tables) = (self.as_stored(position), &self.database.store.tables);
        let slot =
            tables.slot(Sector(position.counts)).filter(|slot| slot.damage.get().is_none())?;
        tables
            .outcome(&position)
            .map_err(|error| slot.damage.set(error))
            .ok()
            .and_then(Answer::known)
    }
}
