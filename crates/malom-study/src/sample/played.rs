//! The positions of seeded games between two opponents of one strength, and none twice.

use std::collections::{BTreeSet, HashSet};

use malom_db::{Database, Game, Limits, Position, Sector, tables::in_shares};

use crate::{
    Error, actions,
    opponent::{Strength, reply},
    search::{Effort, Work},
};

const GAMES_TOGETHER: u64 = 16;
/// So many games in a row with nothing new end it.
const MOST_BARREN_GAMES: u64 = 2000;

pub(super) struct Played {
    start: Position,
    sectors: BTreeSet<Sector>,
    strength: Strength,
    rng: fastrand::Rng,
    keys: HashSet<u64>,
    barren_games: u64,
}

impl Played {
    pub(super) fn new(sectors: &[Sector], strength: Strength, seed: u64) -> Result<Played, Error> {
        let (start, rng) =
            (Position::checked_start(sectors[0].variant())?, fastrand::Rng::with_seed(seed));
        let sectors = sectors.iter().copied().collect();
        Ok(Played { start, sectors, strength, rng, keys: HashSet::new(), barren_games: 0 })
    }

    /// The new ones of some more games, or none once the games have stopped giving any.
    pub(super) fn next(
        &mut self,
        database: &Database,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Position>>, Error> {
        let seeds = Vec::from_iter((0..GAMES_TOGETHER).map(|_| self.rng.u64(..)));
        let mut positions = in_shares(&seeds, 1, |seed| self.positions_of(database, seed[0]))?;
        seeds.iter().for_each(|_| effort.spend(Work::Game));
        positions.retain(|position| self.keys.insert(position.canonical_key()));
        self.barren_games =
            if positions.is_empty() { self.barren_games + GAMES_TOGETHER } else { 0 };
        Ok(Some(positions).filter(|_| self.barren_games < MOST_BARREN_GAMES))
    }

    /// The one before each action. A pending removal belongs to the sector of its mill.
    fn positions_of(&self, database: &Database, seed: u64) -> Result<Vec<Position>, Error> {
        let (mut game, mut positions) = (Game::new(self.start, Limits::USUAL), Vec::new());
        while game.ending().is_none() {
            let (mut position, turn) =
                (game.position(), reply(database, &game, self.strength, seed)?);
            for step in actions::steps(turn) {
                let sector = game.position().sector();
                if sector.is_some_and(|it| self.sectors.contains(&it))
                    && actions::needs_no_history(&position)
                {
                    positions.push(position.without_clock());
                }
                position = actions::play(&position, step)?;
            }
            game.play(turn)?;
        }
        Ok(positions)
    }
}
