//! A packed file against the folder that it was made from. Each pair is in that order.

use fastrand::Rng;
use malom_db::{Database, Detail, Game, Limits, Outcome, Position, Setup, Turn, tables::Table};
use malom_testkit::random_position;
use rayon::prelude::*;

pub fn outcomes(
    pair: [&Database; 2],
    table: Table,
    numbers: impl IntoParallelIterator<Item = u64>,
) {
    numbers.into_par_iter().for_each(|number| {
        let position = table.position(number).unwrap();
        let [own, expected] = pair.map(|it| it.evaluate(&position).unwrap());
        assert_eq!(own, expected, "{position}");
    });
}

/// The best turns, which must be the same for both, as must the game's value.
fn best_turns(pair: [&Database; 2], game: &Game) -> (Outcome, Vec<Turn>) {
    let [own, expected] = pair.map(|it| {
        let ranking = it.rank(game, Detail::BEST).unwrap();
        let mut best = Vec::from_iter(ranking.best());
        best.sort_by_cached_key(ToString::to_string);
        (ranking.value().known().unwrap(), best)
    });
    assert_eq!(own, expected, "{game:?}");
    (own.0.outcome(), own.1)
}

/// On so many seeded boards of each sector, with any clock.
pub fn values_and_best_turns(pair: [&Database; 2], boards: u32) {
    pair[0].sectors().into_par_iter().for_each(|sector| {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..boards {
            let limit = sector.move_limit().map_or(100, u16::from);
            let clock =
                if sector.has_moves() { rng.u16(limit.saturating_sub(20)..limit) } else { 0 };
            let board =
                Position::new(Setup { clock, ..random_position(sector, rng).setup() }).unwrap();
            let [own, expected] = pair.map(|it| it.evaluate_with_distance(&board).unwrap());
            assert_eq!(own, expected, "{board}");
            best_turns(pair, &Game::new(board, Limits::USUAL));
        }
    });
}

/// Wins that the folder lists, about as many of each sector and each distance.
fn long_wins(pair: [&Database; 2]) -> Vec<Position> {
    let of_sector = |sector| {
        let (table, mut rng) = (pair[1].table(sector).unwrap().known().unwrap(), Rng::with_seed(1));
        let mut chosen = [(0, None); 256];
        let mut choose = |number, plies: u32| {
            let (seen, choice) = &mut chosen[plies as usize];
            *seen += 1;
            if rng.u32(..*seen) == 0 {
                *choice = Some(number);
            }
        };
        pair[1].long_wins(sector).unwrap().known()?.for_each(&mut choose).unwrap();
        Some(Vec::from_iter(chosen.iter().filter_map(|(_, number)| table.position((*number)?))))
    };
    pair[0].sectors().into_par_iter().filter_map(of_sector).flatten().collect()
}

/// Plays so many won positions to the end under the usual limits, with the best turns for both sides.
/// One in three is a long win, and some of those have just the plies that they take, or one too few.
///
/// Each game ends as the folder says. Returns the number that were won.
pub fn wins(pair: [&Database; 2], games: u64) -> usize {
    let (long, sectors) = (long_wins(pair), pair[0].sectors());
    let play = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let value =
            |board: &Position| pair[1].evaluate_with_distance(board).unwrap().known().unwrap();
        let start = if seed % 3 == 0 {
            let board = long[rng.usize(..long.len())];
            let spare = 100_u32.saturating_sub(value(&board).to_removal().unwrap());
            let clock = [0, 0, spare, spare + 1][rng.usize(..4)] as u16;
            Position::new(Setup { clock, ..board.setup() }).unwrap()
        } else {
            let board = || random_position(sectors[rng.usize(..sectors.len())], rng);
            std::iter::repeat_with(board).find(|it| value(it).outcome() == Outcome::Win).unwrap()
        };
        let mut game = Game::new(start, Limits::USUAL);
        while game.ending().is_none() {
            let (outcome, best) = best_turns(pair, &game);
            // A limit draws it, with the folder too.
            if outcome == Outcome::Draw {
                return false;
            }
            game.play(best[rng.usize(..best.len())]).unwrap();
        }
        assert_eq!(
            game.ending().unwrap().outcome_for(start.side_to_move()),
            Outcome::Win,
            "{game:?}"
        );
        true
    };
    Vec::from_iter(0..games).into_par_iter().filter(play).count()
}
