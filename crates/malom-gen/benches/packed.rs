//! What the packed file in `MALOM_PACKED` costs, against decoding one zstd block. `MALOM_TABLES` has
//! the folder, for the baseline and the games. docs/performance.md has the results.

mod oracle;

use std::env;

use malom_db::{Database, Options, Position, search::Draws, tgf::Oracle};
use malom_testkit::timing::{baseline, microseconds, outcome, report, zstd_blocks};
use malom_testkit::{random_position, sector, seeded_games};

use self::oracle::{memory_of_an_oracle, usual_rules};

/// Positions of which the file stores the outcome, and in which no turn removes a stone.
fn stored_positions() -> Vec<Position> {
    let (mut rng, sectors) = (fastrand::Rng::with_seed(1), ["7_6", "8_7", "9_8"]);
    let sectors = sectors.map(|counts| sector(&format!("std_{counts}_0_0")));
    let boards = sectors.into_iter().cycle().map(|sector| random_position(sector, &mut rng));
    boards.filter(|it| it.turns().all(|turn| turn.removal().is_none())).take(20_000).collect()
}

fn main() {
    let [file, folder] = ["MALOM_PACKED", "MALOM_TABLES"]
        .map(|name| env::var_os(name).unwrap_or_else(|| panic!("{name} must be set")));
    memory_of_an_oracle(&file);
    let open = |path| Options::new().embedded_fallback(false).open_all([path]).unwrap();
    let tables = open(&folder);
    let (positions, unit) = (seeded_games(&tables), baseline(&zstd_blocks(&tables)));
    println!("baseline: {unit:.1} µs; in brackets, times as a share of it");

    let stored = stored_positions();
    report("opening", (0..100).map(|_| microseconds(|| open(&file))).collect(), unit);
    let first = |position| microseconds(|| outcome(&open(&file), position));
    report("opening, and a first stored value", stored[..99].iter().map(first).collect(), unit);
    // The first pass opens what they take. No position comes twice, so none is then in the cache.
    let each_once = |database: Database, positions: &[Position]| {
        positions.iter().for_each(|it| _ = outcome(&database, it));
        database.clear_table_cache();
        positions.iter().map(|it| microseconds(|| outcome(&database, it))).collect()
    };
    report("a stored value, not cached", each_once(open(&file), &stored), unit);
    report("the same from the folder", each_once(open(&folder), &stored), unit);
    report("the outcomes of the games, in their order", each_once(open(&file), &positions), unit);

    for draws in [Draws::Traps, Draws::All] {
        let ([own, expected], rules) =
            ([&file, &folder].map(|it| Oracle::open(it).unwrap()), usual_rules());
        let time = |position: &Position| {
            let mut tokens = Vec::new();
            let time = microseconds(|| tokens = own.best_tokens(position, &rules, draws).unwrap());
            assert_eq!(
                tokens,
                expected.best_tokens(position, &rules, draws).unwrap(),
                "{position}"
            );
            time
        };
        report(
            &format!("the oracle's best tokens, {draws:?}"),
            positions.iter().map(time).collect(),
            unit,
        );
    }
}
