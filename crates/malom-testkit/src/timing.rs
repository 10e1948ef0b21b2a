//! The baseline of the benchmarks that read tables, and how they report.

use std::{hint::black_box, time::Instant};

use malom_db::{Database, Outcome, Position};

use crate::sector;

/// What the job takes.
pub fn microseconds<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(job());
    start.elapsed().as_secs_f64() * 1e6
}

/// That of a position that is covered.
pub fn outcome(database: &Database, position: &Position) -> Outcome {
    database.evaluate(position).unwrap().known().expect("the whole game is solved").outcome()
}

/// Blocks of 64 KB of 7v7 outcomes at two bits each, from all over the sector.
pub fn zstd_blocks(database: &Database) -> Vec<Vec<u8>> {
    const BLOCKS: u64 = 32;
    let table = database.table(sector("std_7_7_0_0")).unwrap().known().unwrap();
    let bits = |number| (outcome(database, &table.position(number).unwrap()) as i8 + 1) as u8;
    let byte = |first: u64| (0..4).map(|place| bits(first + place) << (2 * place)).sum::<u8>();
    let block = |first: u64| Vec::from_iter((0..1 << 16).map(|place| byte(first + 4 * place)));
    let starts = (0..BLOCKS).map(|block| block * (table.positions() / BLOCKS));
    starts.map(|first| zstd::bulk::compress(&block(first), 19).unwrap()).collect()
}

/// The microseconds for decoding one.
pub fn baseline(blocks: &[Vec<u8>]) -> f64 {
    let (mut decoder, mut out) = (zstd::bulk::Decompressor::new().unwrap(), vec![0; 1 << 16]);
    let mut once = |block: &Vec<u8>| {
        microseconds(|| decoder.decompress_to_buffer(block, &mut out[..]).unwrap())
    };
    blocks.iter().cycle().take(2000).map(&mut once).sum::<f64>() / 2000.0
}

/// The mean, the median and the worst.
pub fn report(name: &str, mut times: Vec<f64>, unit: f64) -> f64 {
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
