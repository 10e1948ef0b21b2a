//! The packed file in `MALOM_PACKED`, against the folder in `MALOM_TABLES`. It may hold the whole game
//! or a part.

mod same;

use std::{env, sync::LazyLock};

use malom_db::{Database, Options, Position};
use malom_testkit::reference;
use rayon::prelude::*;

fn open(variable: &str) -> Database {
    let path = env::var_os(variable).unwrap_or_else(|| panic!("{variable} must be set"));
    Options::new().embedded_fallback(false).open_all([path]).unwrap()
}

static PACKED: LazyLock<Database> = LazyLock::new(|| open("MALOM_PACKED"));
static TABLES: LazyLock<Database> = LazyLock::new(|| open("MALOM_TABLES"));

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and a packed file in MALOM_PACKED"]
fn the_published_positions() {
    let rows = reference::rows("published/positions.tsv");
    let is_checked = |row: &&reference::Row| {
        let position: Position = row["position"].parse().unwrap();
        let Some(found) = PACKED.evaluate(&position).unwrap().known() else { return false };
        assert_eq!(found.outcome().to_string(), &row["outcome"], "{position}");
        true
    };
    let checked = rows.par_iter().filter(|row| &row["variant"] == "std").filter(is_checked).count();
    assert!(
        if PACKED.tables().len() == 498 { checked == 22_839 } else { checked > 100 },
        "{checked}"
    );
}

/// For the whole game, that is 100,098.
#[test]
#[ignore = "needs a packed file in MALOM_PACKED, and its folder in MALOM_TABLES"]
fn seeded_positions_of_every_sector() {
    let mut rng = fastrand::Rng::with_seed(1);
    for sector in PACKED.tables() {
        let table = TABLES.table(sector).unwrap().known().unwrap();
        let numbers = Vec::from_iter((0..201).map(|_| rng.u64(..table.positions())));
        same::outcomes([&PACKED, &TABLES], table, numbers);
    }
    same::values_and_best_turns([&PACKED, &TABLES], 4);
}

#[test]
#[ignore = "needs a packed file in MALOM_PACKED, and its folder in MALOM_TABLES"]
fn won_games_are_won_against_the_best_defence() {
    let games = if PACKED.tables().len() == 498 { 1000 } else { 100 };
    let won = same::wins([&PACKED, &TABLES], games);
    println!("{won} of {games} are won, and the limit draws the others");
    assert!(won as u64 > games * 8 / 10);
}
