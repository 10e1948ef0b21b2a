//! Exact values, with their plies to the end. Finished games have them, and so do sector files.
//! This is the only part of the database that knows whether the feature `sectors` is on.

use super::{Database, Evaluation, RankedTurn, Ranking};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Sector, Turn, Value},
};

#[inline]
fn ranked(value: Answer, best: bool) -> impl Fn(Turn) -> RankedTurn {
    let value = value.map(Evaluation::from);
    move |turn| RankedTurn { turn, value, best, replies: None, is_strongest: best }
}

fn of_finished_game(position: &Position) -> Answer {
    match position.outcome() {
        Some(outcome) => Answer::Known(Value::finished(position.variant(), outcome)),
        None => Answer::NotCovered(Sector(position.after_any_pending_removal().1)),
    }
}

/// With no file, only a turn that ends the game has a value. One that wins is best.
fn by_the_rules(position: &Position) -> Ranking {
    let (mut value, mut turns) = (of_finished_game(position), Vec::new());
    for turn in position.turns() {
        let own = of_finished_game(&position.after(turn)).map(|it| it.of_turn(position, turn));
        let wins = own.known().is_some_and(|own| own.outcome() == Outcome::Win);
        if wins {
            value = own;
        }
        turns.push(ranked(own, wins)(turn));
    }
    turns.sort_by_key(|ranked| !ranked.best);
    Ranking { value: value.map(Evaluation::from), turns, missing: None }
}

#[cfg(feature = "sectors")]
impl Database {
    #[inline]
    pub(super) fn exact_value(&self, position: &Position) -> Result<Answer, Error> {
        self.probe(position)
    }

    /// The turns of a game that is not over, and whether all have a value.
    #[inline]
    pub(super) fn exact_ranking(&self, position: &Position) -> Result<(Ranking, bool), Error> {
        if !self.store.sector_files.touch(position) {
            return Ok((by_the_rules(position), false));
        }
        let order = self.store.sector_files.order(position, ranked)?;
        let value = order.value.map(Evaluation::from);
        Ok((Ranking { value, turns: order.turns, missing: None }, order.is_complete))
    }

    #[inline]
    pub(super) fn each_value_in_memory(
        &self,
        positions: &[Position],
        mut each: impl FnMut(&Position, Option<Value>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        crate::sectors::probe_many(
            positions,
            |position| self.store.sector_files.request(position),
            |position, found| each(position, found.map(|(stored, win)| stored.value(win))),
        )
    }

    pub(super) fn exact_sectors(&self) -> impl Iterator<Item = Sector> {
        self.store.sector_files.slots().iter().map(|slot| slot.sector())
    }

    pub(crate) fn has_sector_file(&self, sector: Sector) -> bool {
        self.store.sector_files.slot(sector.0).is_some()
    }

    /// The name of the file that answers for a sector.
    pub(super) fn file_name_of(&self, sector: Sector) -> Option<String> {
        let sector_file = self.store.sector_files.slot(sector.0).map(|slot| slot.name());
        sector_file.or_else(|| self.store.tables.name_of(sector).map(str::to_owned))
    }
}

#[cfg(not(feature = "sectors"))]
impl Database {
    pub(super) fn exact_value(&self, position: &Position) -> Result<Answer, Error> {
        Ok(of_finished_game(position))
    }

    pub(super) fn exact_ranking(&self, position: &Position) -> Result<(Ranking, bool), Error> {
        Ok((by_the_rules(position), false))
    }

    pub(super) fn each_value_in_memory(
        &self,
        positions: &[Position],
        mut each: impl FnMut(&Position, Option<Value>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        positions.iter().try_for_each(|position| each(position, None))
    }

    pub(super) fn exact_sectors(&self) -> impl Iterator<Item = Sector> {
        std::iter::empty()
    }

    pub(crate) fn has_sector_file(&self, _: Sector) -> bool {
        false
    }

    pub(super) fn file_name_of(&self, sector: Sector) -> Option<String> {
        self.store.tables.name_of(sector).map(str::to_owned)
    }
}
