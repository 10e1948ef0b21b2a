//! What a probe of the tables in `MALOM_TABLES` costs, against decoding one zstd block.
//! docs/performance.md has the results.

use std::{env, hint::black_box, time::Instant};

use fastrand::Rng;
use malom_db::{Database, Options, Outcome, Position};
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

fn main() {
    let folder = env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    let open = || Options::new().embedded_fallback(false).open_all([&folder]).unwrap();
    let database = open();
    let (positions, blocks) = (seeded_games(&database), zstd_blocks(&database));
    let unit = baseline(&blocks);
    println!("baseline: {unit:.1} µs; in brackets, times as a share of it");

    let cold = |position: &Position| {
        database.clear_table_cache();
        microseconds(|| outcome(&database, position))
    };
    // The middle one of three passes, so that an interrupt is not taken for the worst probe.
    let passes = [(); 3].map(|()| Vec::from_iter(positions.iter().map(cold)));
    let middle = |place: usize| {
        let mut times = passes.each_ref().map(|pass| pass[place]);
        times.sort_by(f64::total_cmp);
        times[1]
    };
    let probe = report("probe, cache empty", (0..positions.len()).map(middle).collect(), unit);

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
    println!("from here, in brackets, times in mean probes with the cache empty");
    let won = positions.iter().filter(|it| outcome(&database, it) == Outcome::Win);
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
