//! Positions to test with.

use fastrand::Rng;
use malom_db::{
    Answer, Color, Database, Detail, Error, Evaluation, Game, Limits, Position, Ranking, Sector,
    Setup, Variant,
};

/// Parses a position of the standard game.
#[track_caller]
pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// Parses a sector's name.
#[track_caller]
pub fn sector(name: &str) -> Sector {
    name.parse().unwrap()
}

/// A sector of the variant, whether or not a game can reach it.
pub fn random_sector(variant: Variant, rng: &mut Rng) -> Sector {
    let totals = [0; 2].map(|_| rng.u8(3..=variant.stones()));
    let in_hand = totals.map(|total| if rng.bool() { 0 } else { rng.u8(..=total) });
    // Some games have no sector of the placing phase.
    Sector::new(variant, [totals[0] - in_hand[0], totals[1] - in_hand[1]], in_hand)
        .unwrap_or_else(|_| random_sector(variant, rng))
}

/// A uniformly random board of the sector, with a random colour to move.
pub fn random_position(sector: Sector, rng: &mut Rng) -> Position {
    let side_to_move = if rng.bool() { Color::Black } else { Color::White };
    sector.random_board(side_to_move, |end| rng.usize(..end))
}

/// The masks of the board with that many stones, in ascending order.
pub fn masks_with(stones: u8) -> Vec<u32> {
    (0..1 << 24).filter(|mask: &u32| mask.count_ones() == u32::from(stones)).collect()
}

/// Every board of the sector, with White to move. Unlike a `Walk`, it owes nothing to the index
/// that the tests check.
pub fn all_boards(sector: Sector) -> impl Iterator<Item = Position> {
    let [movers, opponents] = sector.on_board().map(masks_with);
    let setup = Setup { variant: sector.variant(), in_hand: sector.in_hand(), ..Setup::default() };
    (0..movers.len() * opponents.len())
        .map(move |pair| [movers[pair / opponents.len()], opponents[pair % opponents.len()]])
        .filter(|[mover, opponent]| mover & opponent == 0)
        .map(move |stones| Position::new(Setup { stones, ..setup }).unwrap())
}

/// Every turn of a position that stands in no game, with what one lookup says of it.
#[inline]
pub fn rank(database: &Database, position: &Position) -> Result<Ranking, Error> {
    database.rank(&Game::new(*position, Limits::NONE), Detail::OUTCOMES)
}

/// What a sector file has said.
pub fn exact(answer: Answer<Evaluation>) -> Answer {
    answer.map(|known| known.value().expect("no table has answered"))
}

/// The positions of 200 games. Nine turns in ten keep the outcome, and the tenth is any turn.
pub fn seeded_games(database: &Database) -> Vec<Position> {
    const GAMES: usize = 200;
    const MOST_PLIES: usize = 80;
    let (mut rng, mut positions) = (Rng::with_seed(1), Vec::new());
    for _ in 0..GAMES {
        let mut position = Position::start(Variant::Standard);
        for _ in 0..MOST_PLIES {
            let mut turns = match rng.u8(..10) {
                0 => Vec::from_iter(position.turns()),
                _ => rank(database, &position).unwrap().best().collect(),
            };
            // The order of equal turns may change, and the games must not.
            turns.sort_by_cached_key(ToString::to_string);
            let Some(turn) = rng.choice(turns) else { break };
            positions.push(position);
            position = position.play(turn).unwrap();
        }
    }
    positions
}

/// The lines of so many turns.
pub fn perft(position: &Position, depth: i64) -> i64 {
    match depth {
        1 => position.turns().count() as i64,
        _ => position.turns().map(|turn| perft(&position.play(turn).unwrap(), depth - 1)).sum(),
    }
}
