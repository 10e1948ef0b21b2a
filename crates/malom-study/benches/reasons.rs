//! How often each opponent blunders, which reasons those blunders get, and what a reason costs.
//! `MALOM_TABLES` names the tables of the whole game. docs/performance.md has the results.
//!
//! An argument sets the number of games for each opponent.

use std::{collections::BTreeMap, env};

use malom_db::{Database, Game, Limits, Position};
use malom_study::{
    judge::{Mistake, judge},
    opponent::{Strength, reply},
    reason::{Kind, Reason},
};
use malom_testkit::timing::{baseline, microseconds, report, zstd_blocks};

const GAMES: u64 = 300;

#[derive(Default)]
struct Figures {
    turns: u32,
    kinds: BTreeMap<Kind, u32>,
    oversights: u32,
    /// In microseconds.
    reasons: Vec<f64>,
    judging: f64,
}

/// Plays the opponent against itself, and reviews the game as it goes.
fn play(database: &Database, strength: Strength, seed: u64, figures: &mut Figures) {
    let mut played = Game::new(Position::start(Default::default()), Limits::USUAL);
    while played.ending().is_none() {
        played.play(reply(database, &played, strength, seed).unwrap()).unwrap();
    }
    database.clear_table_cache();
    let mut game = Game::new(played.start(), played.limits());
    for &(turn, _) in played.turns() {
        let (mut judgement, mut reason) = (None, None);
        figures.judging += microseconds(|| judgement = judge(database, &game, turn).ok());
        let judgement = judgement.unwrap();
        if let Some(Mistake::Blunder(..)) = judgement.mistake {
            let explain =
                || reason = Reason::of_blunder(database, &game, turn, &judgement).unwrap();
            figures.reasons.push(microseconds(explain));
            let reason = reason.unwrap();
            *figures.kinds.entry(reason.kind).or_default() += 1;
            figures.oversights += u32::from(reason.is_an_oversight());
        }
        figures.turns += 1;
        game.play(turn).unwrap();
    }
}

fn main() {
    let folder = env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let games = env::args().find_map(|word| word.parse().ok()).unwrap_or(GAMES);
    let database = Database::open(folder).unwrap();
    let unit = baseline(&zstd_blocks(&database));
    println!("baseline: {unit:.1} µs; in brackets, times as a share of it");
    for strength in [Strength::Beginner, Strength::Club, Strength::Expert] {
        let mut figures = Figures::default();
        (0..games).for_each(|seed| play(&database, strength, seed, &mut figures));
        let Figures { turns, kinds, oversights, reasons, judging } = figures;
        let share = |count: u32| 100.0 * f64::from(count) / reasons.len() as f64;
        let rate = 100.0 * reasons.len() as f64 / f64::from(turns);
        println!("{strength}: {rate:.2}% of {turns} turns are blunders");
        let shares = kinds.iter().map(|(kind, &count)| format!("{kind} {:.1}%", share(count)));
        println!("  {}; oversights {:.1}%", Vec::from_iter(shares).join(", "), share(oversights));
        let whole = judging + reasons.iter().sum::<f64>();
        println!("  a review with reasons takes {:.1} times one without", whole / judging);
        report("  a reason", reasons, unit);
    }
}
