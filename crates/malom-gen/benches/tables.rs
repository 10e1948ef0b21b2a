//! What a probe of the tables in `MALOM_TABLES` costs, against decoding one zstd block.
//! docs/performance.md has the results.

mod oracle;

use std::{env, ffi::OsStr};

use fastrand::Rng;
use malom_db::{
    Options, Outcome, Position,
    search::{Draws, Prober},
    tgf::Oracle,
};
use malom_testkit::timing::{baseline, microseconds, outcome, report, zstd_blocks};
use malom_testkit::{random_position, seeded_games};

use self::oracle::{memory_of_an_oracle, usual_rules};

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
