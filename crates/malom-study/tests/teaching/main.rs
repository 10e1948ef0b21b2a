//! Labels, reasons, natural play, opponents and puzzles: on small games that are solved here, and on the whole one.

mod labels;
mod natural;
mod opponents;
mod puzzles;
mod reasons;
mod replay;

use std::{env, sync::LazyLock};

use malom_db::{Database, Game, Limits, Outcome, Position, Turn, Variant};
use malom_gen::Solver;
use malom_study::opponent::{Strength, reply};
use malom_testkit::Folder;

/// With blocks and a side that moves twice, with flights, and with moves while placing.
const SMALL_GAMES: [&str; 3] =
    ["no-flying+stones-4+last-placer-moves+take-any", "std+stones-4+diagonals", "lask+stones-3"];

static SMALL: LazyLock<(Database, Folder)> = LazyLock::new(|| {
    let folder = Folder::empty();
    for game in small_games() {
        let solver = Solver::whole_game(folder.path(), game, Default::default()).unwrap();
        solver.run(&false.into(), |_| {}).unwrap();
    }
    // The folder's files stay open, or are opened later, so it lives as long.
    (Database::open(folder.path()).unwrap(), folder)
});

fn small_games() -> [Variant; 3] {
    SMALL_GAMES.map(|name| name.parse().unwrap())
}

fn whole_game() -> Database {
    Database::open(env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder"))
        .unwrap()
}

fn outcome(database: &Database, position: &Position) -> Outcome {
    database.evaluate(position).unwrap().known().unwrap().outcome()
}

fn outcome_of(database: &Database, position: &Position, turn: Turn) -> Outcome {
    position.across(turn, outcome(database, &position.play(turn).unwrap()))
}

/// Each position of an opponent's game against itself, with the turn that was played.
fn game_of(
    database: &Database,
    variant: Variant,
    strength: Strength,
    seed: u64,
) -> Vec<(Position, Turn)> {
    let (mut game, mut played) = (Game::new(Position::start(variant), Limits::USUAL), Vec::new());
    while game.ending().is_none() {
        let turn = reply(database, &game, strength, seed).unwrap();
        played.push((game.position().without_clock(), turn));
        game.play(turn).unwrap();
    }
    played
}
