//! The oracle, as the benchmarks of tables and of packed files use it.

use std::ffi::OsStr;

use fastrand::Rng;
use malom_db::{
    Limits, Position, Turn,
    search::{Draws, Rules},
    tgf::Oracle,
};

/// The memory that the process holds now, in MB, where the system tells it.
fn resident_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

pub fn usual_rules() -> Rules {
    let mut rules = Rules::default();
    rules.set_limits(Limits::USUAL);
    rules
}

/// It comes before all else, so that the process has no freed memory to use again.
pub fn memory_of_an_oracle(path: &OsStr) {
    let (before, oracle, mut rng) =
        (resident_memory(), Oracle::open(path).unwrap(), Rng::with_seed(1));
    for _ in 0..60 {
        let mut position = Position::start(Default::default());
        while let Ok(tokens) = oracle.best_tokens(&position, &usual_rules(), Draws::Traps) {
            let is_any = rng.u8(..10) == 0;
            let is_best = |turn: &Turn| tokens.iter().any(|it| turn.to_string().starts_with(it));
            let turns = Vec::from_iter(position.turns().filter(|turn| is_any || is_best(turn)));
            position = position.play(rng.choice(turns).unwrap()).unwrap();
        }
    }
    if let Some((before, after)) = before.zip(resident_memory()) {
        println!("an oracle, over 60 games: {:.1} MB added", after - before);
    }
}
