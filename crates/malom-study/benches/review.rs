//! What reviewing many games costs, against their probes alone. `MALOM_TABLES` names the tables of
//! the whole game. docs/performance.md has the results.

use std::{env, fs, hint::black_box, io::Read, time::Instant};

use malom_db::{Database, Position, Variant};
use malom_study::{
    record::Records,
    review::{Review, Settings},
    summary::Summary,
};

const GAMES: usize = 300;
const MOST_PLIES: usize = 60;

/// Each turn is the first of up to four random ones that keeps the outcome.
fn seeded_games(database: &Database) -> String {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), String::new());
    let outcome =
        |position: &Position| database.evaluate(position).unwrap().known().unwrap().outcome();
    for game in 0..GAMES {
        text += &format!("[White \"player {}\"]\n[Black \"player {}\"]\n\n", game % 7, game % 5);
        let mut position = Position::start(Variant::Standard);
        for ply in 0..MOST_PLIES {
            let (mut turns, own) = (Vec::from_iter(position.turns()), outcome(&position));
            rng.shuffle(&mut turns);
            let keeps = |turn: &&_| -outcome(&position.play(**turn).unwrap()) == own;
            let Some(&turn) = turns.iter().take(4).find(keeps).or(turns.first()) else { break };
            text += &if ply % 2 == 0 {
                format!("{}. {turn} ", ply / 2 + 1)
            } else {
                format!("{turn} ")
            };
            position = position.play(turn).unwrap();
        }
        text += "*\n\n";
    }
    text
}

/// Returns each position, and whether all its turns had to be looked up.
fn review(
    database: &Database,
    text: impl Read,
    reasons: bool,
    mut each: impl FnMut(Position, bool),
) {
    let mut settings = Settings::default();
    settings.reasons = reasons;
    for record in Records::new(text) {
        let record = record.unwrap();
        let review = Review::new(database, &record, &settings).unwrap();
        for turn in &review.main.turns {
            let is_exact = turn.judgement.value.known().unwrap().value().is_some();
            each(turn.position, is_exact || turn.mistake().is_some());
        }
        black_box(Summary::of(&review));
    }
}

fn resident_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .unwrap_or("unknown")
        .trim()
        .to_owned()
}

fn main() {
    let folder = env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let database = Database::open(folder).unwrap();
    let (text, mut probes) = (seeded_games(&database), Vec::new());
    review(&database, text.as_bytes(), false, |position, ranked| probes.push((position, ranked)));
    let seconds = |job: &dyn Fn()| {
        database.clear_table_cache();
        let start = Instant::now();
        job();
        start.elapsed().as_secs_f64()
    };
    let alone = seconds(&|| {
        for (position, ranked) in &probes {
            black_box((
                database.evaluate(position).unwrap().known(),
                ranked.then(|| malom_testkit::rank(&database, position)),
            ));
        }
    });
    let before = resident_memory();
    let [whole, with_reasons] = [false, true]
        .map(|reasons| seconds(&|| review(&database, text.as_bytes(), reasons, |_, _| {})));
    println!(
        "{GAMES} games, {} turns: {whole:.1} s, {:.2} times their probes alone",
        probes.len(),
        whole / alone
    );
    println!("with reasons: {with_reasons:.1} s, {:.1} times that", with_reasons / whole);
    println!("memory before and after the review: {before}, {}", resident_memory());
}
