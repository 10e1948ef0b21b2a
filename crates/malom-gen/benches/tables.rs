//! What a probe of the tables in `MALOM_TABLES` costs, against decoding one zstd block.
//! docs/performance.md has the results.

use std::{env, ffi::OsStr, hint::black_box, time::Instant};

use fastrand::Rng;
use malom_db::{
    Database, Limits, Options, Outcome, Position, Turn,
    search::{Draws, Prober, Rules},
    tgf::Oracle,
};
use malom_testkit::{random_position, sector, seeded_games};

fn microseconds<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(job());
    start.elapsed().as_secs_f64() * 1e6
}

fn outcome(database: &Database, position: &Position) -> Outcome {
    database.evaluate(position).unwrap().known().expect("the whole game is solved").outcome()
}

/// Blocks of 64 KB of 7v7 outcomes at two bits each, from all over the sector.
fn zstd_blocks(database: &Database) -> Vec<Vec<u8>> {
    const BLOCKS: u64 = 32;
    let table = database.table(sector("std_7_7_0_0")).unwrap().known().unwrap();
    let bits = |number| (outcome(database, &table.position(number).unwrap()) as i8 + 1) as u8;
    let byte = |first: u64| (0..4).map(|place| bits(first + place) << (2 * place)).sum::<u8>();
    let block = |first: u64| Vec::from_iter((0..1 << 16).map(|place| byte(first + 4 * place)));
    let starts = (0..BLOCKS).map(|block| block * (table.positions() / BLOCKS));
    starts.map(|first| zstd::bulk::compress(&block(first), 19).unwrap()).collect()
}

fn baseline(blocks: &[Vec<u8>]) -> f64 {
    let (mut decoder, mut out) = (zstd::bulk::Decompressor::new().unwrap(), vec![0; 1 << 16]);
    let mut once = |block: &Vec<u8>| {
        microseconds(|| decoder.decompress_to_buffer(block, &mut out[..]).unwrap())
    };
    blocks.iter().cycle().take(2000).map(&mut once).sum::<f64>() / 2000.0
}

/// The mean, the median and the worst.
fn report(name: &str, mut times: Vec<f64>, unit: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let shown = [mean, times[times.len() / 2], times[times.len() - 1]]
        .map(|time| format!("{time:.2} µs ({:.3})", time / unit));
    println!(
        "{name}, {} times: mean {}, median {}, worst {}",
        times.len(),
        shown[0],
        shown[1],
        shown[2]
    );
    mean
}

/// The memory that the process holds now, in MB, where the system tells it.
fn resident_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn usual_rules() -> Rules {
    let mut rules = Rules::default();
    rules.set_limits(Limits::USUAL);
    rules
}

/// It comes before all else, so that the process has no freed memory to use again.
fn memory_of_an_oracle(folder: &OsStr) {
    let (before, oracle, mut rng) =
        (resident_memory(), Oracle::open(folder).unwrap(), Rng::with_seed(1));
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

/// Each oracle is new and goes through the games in their order, as an app would.
fn time_the_oracle(folder: &OsStr, positions: &[Position], unit: f64) {
    let rules = usual_rules();
    let pass = |ask: &dyn Fn(&Oracle, &Position)| {
        middle_of_three(|| {
            let oracle = Oracle::open(folder).unwrap();
            positions.iter().map(|position| microseconds(|| ask(&oracle, position))).collect()
        })
    };
    for draws in [Draws::Traps, Draws::All] {
        let times = pass(&|oracle, it| drop(oracle.best_tokens(it, &rules, draws).unwrap()));
        report(&format!("the oracle's best tokens, {draws:?}"), times, unit);
    }
    report(
        "the oracle's value",
        pass(&|oracle, it| _ = oracle.evaluate(it, &rules).unwrap()),
        unit,
    );
}

/// For each position, so that an interrupt is not taken for the worst.
fn middle_of_three(pass: impl Fn() -> Vec<f64>) -> Vec<f64> {
    let passes = [pass(), pass(), pass()];
    let middle = |place: usize| {
        let mut times = passes.each_ref().map(|pass| pass[place]);
        times.sort_by(f64::total_cmp);
        times[1]
    };
    (0..passes[0].len()).map(middle).collect()
}

fn main() {
    let folder = env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    memory_of_an_oracle(&folder);
    let open = || Options::new().embedded_fallback(false).open_all([&folder]).unwrap();
    let database = open();
    let (positions, blocks) = (seeded_games(&database), zstd_blocks(&database));
    let unit = baseline(&blocks);
    println!("baseline: {unit:.1} µs; in brackets, times as a share of it");

    let cold = |position: &Position| {
        database.clear_table_cache();
        microseconds(|| outcome(&database, position))
    };
    let times = middle_of_three(|| positions.iter().map(cold).collect());
    let probe = report("probe, cache empty", times, unit);

    let again = |position: &Position| {
        outcome(&database, position);
        microseconds(|| outcome(&database, position))
    };
    report("the same probe again", positions.iter().map(again).collect(), unit);
    let turns = |position: &Position| {
        database.clear_table_cache();
        microseconds(|| malom_testkit::rank(&database, position).unwrap())
    };
    report("all turns, cache empty", positions.iter().map(turns).collect(), unit);
    let distance = |position: &Position| {
        database.clear_table_cache();
        microseconds(|| database.evaluate_with_distance(position).unwrap())
    };
    let prober = Prober::new(&database, &usual_rules());
    let best = |position: &Position| {
        database.clear_table_cache();
        microseconds(|| prober.root_turns(position, &[] as &[Position], Draws::Traps))
    };
    let won = positions.iter().filter(|it| outcome(&database, it) == Outcome::Win);
    report("best turns of a won position, cache empty", won.clone().map(best).collect(), unit);
    time_the_oracle(&folder, &positions, unit);
    println!("from here, in brackets, times in mean probes with the cache empty");
    report("distance of a won position", won.map(distance).collect(), probe);
    // The worst cases are rare in games, so they are also sought in every sector.
    let (mut rng, endings) =
        (Rng::with_seed(2), database.tables().filter(|it| it.in_hand() == [0, 0]));
    let boards = endings.flat_map(|sector| [sector; 4000]).map(|it| random_position(it, &mut rng));
    let decided = boards.filter(|it| outcome(&database, it) != Outcome::Draw);
    report(
        "distance of a random won or lost ending",
        decided.map(|it| distance(&it)).collect(),
        probe,
    );
    let fresh = open();
    let opening = fresh.tables().map(|sector| microseconds(|| fresh.table(sector).unwrap()));
    report("opening a table", opening.collect(), probe);
}
