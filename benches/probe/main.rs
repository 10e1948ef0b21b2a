//! What a warm probe costs, as a multiple of one random read. docs/performance.md has the results.

mod bounds;
mod inputs;
mod large;
mod meter;

use std::{fs, hint::black_box, thread};

use malom_db::{
    Database, Options,
    search::{Prober, Rules, ScoreBand, Verdict},
};
use malom_testkit::{ASSET_3V3, Folder};

use crate::{
    inputs::{COUNT, EngineState, positions, states},
    meter::{Meter, RandomReads},
};

const THREE_THREE: &[&str] = &["std_3_3_0_0"];
const THREE_FOUR: &[&str] = &["std_3_4_0_0", "std_4_3_0_0"];

fn prober(database: &Database) -> Prober {
    let mut rules = Rules::default();
    rules.n_move_rule = 100;
    Prober::new(database, &rules)
}

#[inline(never)]
fn outcomes(prober: &Prober, states: &[EngineState]) -> i32 {
    states.iter().map(|state| prober.probe(state).map_or(9, |wdl| wdl as i32)).sum()
}

#[inline(never)]
fn distances(prober: &Prober, states: &[EngineState]) -> i32 {
    let both = |state| {
        prober
            .probe_distance(state)
            .map(|found| found.wdl() as i32 + found.plies().unwrap_or(0) as i32)
    };
    states.iter().map(|state| both(state).expect("it is covered")).sum()
}

#[inline(never)]
fn scores(prober: &Prober, states: &[EngineState]) -> i32 {
    states.iter().map(|state| prober.score(state, 0, ScoreBand::TGF).expect("it is covered")).sum()
}

fn batches(prober: &Prober, states: &[EngineState], verdicts: &mut Vec<Option<Verdict>>) {
    for states in states.chunks(1024) {
        verdicts.clear();
        prober.probe_batch(states, black_box(verdicts));
    }
}

fn search_probes(meter: &mut Meter, baseline: &RandomReads<'_>, path: &str, database: &Database) {
    let (plain, mut verdicts) = (prober(database), Vec::new());
    let (flying, mixed) = (states(THREE_THREE, COUNT), states(THREE_FOUR, COUNT));
    meter.case(&format!("3v3, distance{path}"), baseline, COUNT, || distances(&plain, &flying));
    meter.case(&format!("3v4 and 4v3, distance{path}"), baseline, COUNT, || {
        distances(&plain, &mixed)
    });
    meter.case(&format!("3v4 and 4v3, batch{path}"), baseline, COUNT, || {
        batches(&plain, &mixed, &mut verdicts)
    });
    let roots = positions(THREE_THREE, COUNT / 32);
    meter.case(&format!("3v3, rank every turn{path}"), baseline, roots.len(), || {
        roots.iter().for_each(|root| _ = black_box(malom_testkit::rank(database, root).unwrap()));
    });
}

fn other_probes(meter: &mut Meter, baseline: &RandomReads<'_>, folder: &Folder) {
    let database = Database::open(folder.path()).unwrap();
    let (plain, flying) = (prober(&database), states(THREE_THREE, COUNT));
    let tabled = plain.with_3v3_table();
    meter.case("3v3, outcome", baseline, COUNT, || outcomes(&plain, &flying));
    meter.case("3v3, score", baseline, COUNT, || scores(&plain, &flying));
    meter.case("3v3, outcome, with table", baseline, COUNT, || outcomes(&tabled, &flying));
    meter.case("3v3, distance, with table", baseline, COUNT, || distances(&tabled, &flying));
    let uncovered = states(&["std_4_4_0_0", "std_7_6_0_0", "std_5_5_4_4", "std_9_8_0_0"], COUNT);
    meter.case("not covered", baseline, COUNT, || outcomes(&plain, &uncovered));

    let boards = positions(THREE_THREE, COUNT);
    meter.case("3v3, Database::probe", baseline, COUNT, || {
        boards
            .iter()
            .map(|board| database.probe(board).unwrap().known().unwrap().grade())
            .sum::<i32>()
    });
    let on_disk = prober(&Options::new().memory_limit(0).open_all([folder.path()]).unwrap());
    meter.case("3v3, distance, on disk", baseline, COUNT / 32, || {
        distances(&on_disk, &flying[..COUNT / 32])
    });

    // Long enough to hide the start of a thread.
    const ROUNDS: usize = 16;
    for threads in [1, 2] {
        let work = || (0..ROUNDS).map(|_| distances(black_box(&plain), &flying)).sum::<i32>();
        meter.case(
            &format!("3v3, distance, threads: {threads}"),
            baseline,
            threads * ROUNDS * COUNT,
            || {
                thread::scope(|scope| {
                    (0..threads).for_each(|_| _ = scope.spawn(|| black_box(work())))
                });
            },
        );
    }
}

fn what_bounds_them(meter: &mut Meter, baseline: &RandomReads<'_>, folder: &Folder) {
    let plain = prober(&Database::open(folder.path()).unwrap());
    bounds::states(meter, baseline, &states(THREE_THREE, COUNT));
    for (name, sectors) in [("3v3", THREE_THREE), ("3v4 and 4v3", THREE_FOUR)] {
        let file = |sector| fs::read(folder.path().join(format!("{sector}.sec2"))).unwrap();
        bounds::memory(meter, baseline, name, &Vec::from_iter(sectors.iter().flat_map(file)));
        bounds::instructions(meter, baseline, name, &plain, &states(sectors, COUNT));
    }
}

fn main() {
    let (mut meter, folder) = (Meter::new(), inputs::endings());
    let baseline = RandomReads::new(ASSET_3V3, COUNT);
    for (path, portable) in [("", false), (", portable", true)] {
        let database = Options::new().portable(portable).open_all([folder.path()]).unwrap();
        search_probes(&mut meter, &baseline, path, &database);
    }
    other_probes(&mut meter, &baseline, &folder);
    what_bounds_them(&mut meter, &baseline, &folder);
    if let Some(generated) = std::env::var_os("MALOM_GENERATED") {
        large::measure(&mut meter, generated.as_ref());
    }
    meter.finish();
}
