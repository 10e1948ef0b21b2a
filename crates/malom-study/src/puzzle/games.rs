//! Positions of play in which to seek puzzles. The players go by sight, so a game takes no lookup.

use std::collections::BTreeSet;

use fastrand::Rng;
use malom_db::{Database, Error, Game, Limits, Position, Sector, Setup, Variant};

use crate::{opponent::by_sight, sample::take_any, sight::after};

const MOST_PLIES: usize = 300;
/// A game ends when it has passed through so many wanted positions, or leaves them after half as many.
const MOST_POSITIONS: usize = 50;
/// With more, as when a side flies, a long look takes too long.
const FEW_TURNS: usize = 24;

/// The stones on the board and in hand. Unlike a sector, it names no game.
type Counts = [[u8; 2]; 2];

fn counts(sector: Sector) -> Counts {
    [sector.on_board(), sector.in_hand()]
}

pub(super) struct Games {
    variant: Variant,
    wanted: BTreeSet<Counts>,
    /// Those from which a wanted one can still be reached. The players keep within them.
    on_the_way: BTreeSet<Counts>,
    rng: Rng,
}

impl Games {
    /// The sectors are of one game.
    pub(super) fn through(sectors: &[Sector], seed: u64) -> Games {
        let variant = sectors[0].variant();
        let wanted = BTreeSet::from_iter(sectors.iter().copied().map(counts));
        let (all, mut on_the_way) =
            (Sector::all(Position::start(variant).variant()), wanted.clone());
        loop {
            let before = on_the_way.len();
            for &sector in &all {
                if sector.successors().any(|next| on_the_way.contains(&counts(next))) {
                    on_the_way.insert(counts(sector));
                }
            }
            if on_the_way.len() == before {
                return Games { variant, wanted, on_the_way, rng: Rng::with_seed(seed) };
            }
        }
    }

    /// The wanted positions of one more game, in no order.
    pub(super) fn next(&mut self, database: &Database) -> Result<Vec<Position>, Error> {
        // A game whose placing we do not play is placed as usual.
        let (mut position, mut passed) = (Position::start(self.variant), Vec::new());
        let is_in = |set: &BTreeSet<Counts>, position: &Position| {
            position.sector().is_some_and(|sector| set.contains(&counts(sector)))
        };
        for _ in 0..MOST_PLIES {
            let stays = |&turn: &_| is_in(&self.on_the_way, &after(&position, turn));
            let turns = Vec::from_iter(position.turns().filter(stays));
            let is_wanted = is_in(&self.wanted, &position);
            let enough = if is_wanted { MOST_POSITIONS } else { MOST_POSITIONS / 2 };
            if turns.is_empty() || passed.len() >= enough {
                break;
            }
            // Careless turns take the game to its endings.
            let plies = [if is_wanted { 2 } else { 1 }, 2, 2, 2, 4][usize::from(self.rng.u8(..5))];
            let plies = if turns.len() > FEW_TURNS { plies.min(2) } else { plies };
            let game = Game::new(position, Limits::NONE);
            let turn = by_sight(database, &game, turns, plies, &mut self.rng)?;
            position = after(&position, turn).without_clock();
            if is_in(&self.wanted, &position) {
                passed.extend(
                    Position::new(Setup { variant: self.variant, ..position.setup() }).ok(),
                );
            }
        }
        Ok(std::iter::from_fn(|| take_any(&mut self.rng, &mut passed)).collect())
    }
}
