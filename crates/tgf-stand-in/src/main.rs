//! Plays whole games from the tables in a folder, and prints them. They are the same on every platform.

use std::{env, error::Error};

use fastrand::Rng;
use malom_db::{Color, Database, Position, Variant};
use tgf_stand_in::{MillVariantOptions, contest, perfect};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, games] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: tgf-stand-in FOLDER GAMES".into());
    };
    let (database, options) = (Database::open(folder)?, MillVariantOptions::standard());
    if !perfect::mill_perfect_db_init(folder.clone()) {
        return Err(format!("{folder}: it has no table").into());
    }
    let oracle: contest::Player = &|snapshot, pick| {
        perfect::best_action(snapshot, &options, pick).expect("the whole game is solved")
    };
    for number in 0..games.parse()? {
        // It errs now and then, so that games are long and yet decided.
        let opponent: contest::Player = &|snapshot, pick| match pick.to_node % 8 {
            0 => pick,
            _ => oracle(snapshot, pick),
        };
        let side = [Color::White, Color::Black][number as usize % 2];
        let players = if side == Color::White { [oracle, opponent] } else { [opponent, oracle] };
        let start = Position::start(Variant::Standard);
        let game = contest::play(start, players, &mut Rng::with_seed(number));
        let turns = Vec::from_iter(game.turns().iter().map(|(turn, _)| turn.to_string()));
        println!("{side} has a {}: {}", contest::audit(&database, &game, side)?, turns.join(" "));
    }
    Ok(())
}
