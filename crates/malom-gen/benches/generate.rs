//! What an entry costs to generate, in warm probes. docs/performance.md has the results.
//!
//! An argument such as `std_6_6_0_0` takes the place of 5v5.

use std::{hint::black_box, time::Instant};

use malom_db::{Database, Sector};
use malom_gen::Plan;
use malom_testkit::{Folder, random_position, sector};

fn probe_nanoseconds() -> f64 {
    let (database, mut rng) = (Database::embedded(), fastrand::Rng::with_seed(1));
    let boards: Vec<_> =
        (0..1 << 17).map(|_| random_position(Sector::STANDARD_3V3, &mut rng)).collect();
    let round = |_| {
        let start = Instant::now();
        black_box(
            boards
                .iter()
                .map(|board| database.probe(board).unwrap().known().unwrap().grade())
                .sum::<i32>(),
        );
        start.elapsed().as_secs_f64() * 1e9 / boards.len() as f64
    };
    let mut rounds: Vec<f64> = (0..101).map(round).collect();
    rounds.sort_by(f64::total_cmp);
    rounds[rounds.len() / 2]
}

fn main() {
    let target = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(sector("std_5_5_0_0"));
    let [one, two] = [1, 2].map(|threads| {
        let (folder, pool) = (Folder::empty(), rayon::ThreadPoolBuilder::new().num_threads(threads));
        let plan = Plan::new(folder.path(), &[target]).unwrap();
        let (before, start) = (probe_nanoseconds(), Instant::now());
        pool.build().unwrap().install(|| plan.run(|_| {})).unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let (each, probe) = (seconds * 1e9 * threads as f64 / (plan.steps() / 2) as f64, before.midpoint(probe_nanoseconds()));
        println!("threads: {threads}, {seconds:.1} s, {each:.0} ns of a core an entry: {:.1} probes of {probe:.1} ns", each / probe);
        seconds
    });
    println!("two threads are {:.2} times as fast as one", one / two);
}
