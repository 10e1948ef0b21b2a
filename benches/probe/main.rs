//! What a warm probe costs, as a multiple of one random read. docs/performance.md has the results.

mod meter;

use std::hint::black_box;

use fastrand::Rng;
use malom_db::{Database, Options, Position, Sector};
use malom_testkit::{ASSET_3V3, Folder, random_position};

use crate::meter::{Meter, RandomReads};

/// Too many for the branch predictor to learn.
const INPUTS: usize = 1 << 17;

fn probe_all(database: &Database, positions: &[Position]) -> u32 {
    let plies = |position| database.probe(position).unwrap().known().unwrap().plies().unwrap_or(0);
    black_box(positions).iter().map(plies).sum()
}

fn main() {
    let (mut meter, mut rng) = (Meter::new(), Rng::with_seed(1));
    let baseline = RandomReads::new(ASSET_3V3, INPUTS);
    let boards: Vec<_> =
        (0..INPUTS).map(|_| random_position(Sector::STANDARD_3V3, &mut rng)).collect();
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);

    for (name, database, count) in [
        ("3v3", Database::embedded(), INPUTS),
        ("3v3, portable", Options::new().portable(true).open(folder.path()).unwrap(), INPUTS),
        ("3v3, on disk", Options::new().memory_limit(0).open(folder.path()).unwrap(), INPUTS / 16),
    ] {
        meter.case(name, &baseline, count, || probe_all(&database, &boards[..count]));
    }
    let (database, count) = (Database::embedded(), INPUTS / 32);
    meter.case("3v3, rank every turn", &baseline, count, || {
        boards[..count]
            .iter()
            .map(|board| database.rank(board).unwrap().turns().len())
            .sum::<usize>()
    });
    meter.finish();
}
