//! Simulations a second with the cache, as a ratio to none. docs/matches.md has the results.
//!
//! Arguments such as `simulations=20000`, `rollout=0`, `kib=256` and `rounds=5` replace the
//! defaults. `MALOM_DB` may name a folder.

use std::{env, error::Error};

use cpu_time::ThreadTime;
use fastrand::Rng;
use malom_db::{
    Database, Game, Limits, Position, Variant,
    search::{Prober, Rules},
};
use malom_engine::{Budget, Mcts, MctsSettings, MctsStatistics};
use malom_testkit::{random_position, sector};

/// A name, the sector of the starts, the number of games, and the most plies of each.
const PHASES: [(&str, &str, usize, usize); 5] = [
    ("opening", "std_2_2_7_7", 6, 8),
    ("moving, 7v7", "std_7_7_0_0", 6, 8),
    ("moving, 4v4", "std_4_4_0_0", 6, 8),
    ("flying, 5v3", "std_5_3_0_0", 6, 8),
    ("whole games", "std_1_1_8_8", 2, 120),
];
const FEWEST_PLIES: usize = 8;
const SEED: u64 = 1;

/// One player's successive roots in a few games, so a cache is as warm as it would be in play.
fn roots(
    from: &str,
    mut games: usize,
    plies: usize,
    prober: &Prober,
) -> Result<Vec<Game>, Box<dyn Error>> {
    let (mut player, mut rng) = (Mcts::new(prober, &MctsSettings::default())?, Rng::with_seed(1));
    let mut roots = Vec::new();
    while games > 0 {
        let mut game = Game::new(random_position(sector(from), &mut rng), Limits::USUAL);
        let mut line = Vec::new();
        while line.len() < plies {
            let decision = player.search(&game, SEED)?;
            let Some(turn) = decision.turn.filter(|_| decision.proven.is_none()) else { break };
            line.push(game.clone());
            game.play(turn)?;
        }
        if line.len() >= FEWEST_PLIES {
            games -= 1;
            roots.extend(line.into_iter().step_by(2));
        }
    }
    Ok(roots)
}

/// The settings take turns, and each keeps its least processor time for every root.
fn measure(
    roots: &[Game],
    prober: &Prober,
    settings: &[MctsSettings],
    rounds: u32,
) -> Result<Vec<(f64, MctsStatistics)>, Box<dyn Error>> {
    let mut best = vec![vec![f64::MAX; roots.len()]; settings.len()];
    let mut work = vec![MctsStatistics::default(); settings.len()];
    let elsewhere = Game::new(Position::start(Variant::Lasker), Limits::USUAL);
    for _ in 0..rounds {
        for (row, settings) in settings.iter().enumerate() {
            // A new searcher, since a cache that has seen these very searches would flatter itself.
            let mut searcher = Mcts::new(prober, settings)?;
            // Another game's positions bring its memory in, and can give no hit.
            for seed in 0..2 + settings.cache_kib as u64 / 512 {
                searcher.search(&elsewhere, seed)?;
            }
            let before = searcher.statistics();
            for (root, best) in roots.iter().zip(&mut best[row]) {
                let start = ThreadTime::now();
                searcher.search(root, SEED)?;
                *best = start.elapsed().as_secs_f64().min(*best);
            }
            work[row] = searcher.statistics();
            work[row].simulations -= before.simulations;
            work[row].cache_hits -= before.cache_hits;
            work[row].cache_misses -= before.cache_misses;
        }
    }
    let rate = |(times, work): (&Vec<f64>, MctsStatistics)| {
        (work.simulations as f64 / times.iter().sum::<f64>(), work)
    };
    Ok(best.iter().zip(work).map(rate).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut base, mut rounds) = (MctsSettings::default(), 15);
    for argument in env::args().skip(1).filter(|argument| argument != "--bench") {
        match argument.split_once('=') {
            Some(("simulations", count)) => base.budget = Budget::Simulations(count.parse()?),
            Some(("rollout", plies)) => base.rollout_plies = plies.parse()?,
            Some(("kib", size)) => base.cache_kib = size.parse()?,
            Some(("rounds", count)) => rounds = count.parse()?,
            _ => return Err(format!("{argument} is no setting").into()),
        }
    }
    let settings = [false, true].map(|cache| {
        let mut settings = base.clone();
        settings.cache = cache;
        settings
    });

    let database = env::var_os("MALOM_DB").map_or(Ok(Database::embedded()), Database::open)?;
    let mut rules = Rules::default();
    rules.set_limits(Limits::USUAL);
    let prober = Prober::new(&database, &rules);
    // Larger sectors would answer the roots, and leave nothing to time.
    let prober = prober.with_stone_limit(7);
    prober.preload()?;
    for (phase, from, games, plies) in PHASES {
        println!("\n{phase:<28}simulations/s  ratio  hits");
        let rows = measure(&roots(from, games, plies, &prober)?, &prober, &settings, rounds)?;
        for (cache, (rate, work)) in ["off", "all"].iter().zip(&rows) {
            let hits = 100 * work.cache_hits / (work.cache_hits + work.cache_misses).max(1);
            println!("{cache:<28}{rate:>13.0}{:>7.2}{hits:>5}%", rate / rows[0].0);
        }
    }
    Ok(())
}
