//! The official files as a whole.

use std::collections::BTreeSet;

use malom_db::{Position, Sector, Variant, raw};
use malom_testkit::{
    reference::{self, rows},
    sector,
};

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_official_size_follows_from_the_index() {
    let rows = rows("official-std.tsv");
    assert_eq!(rows.len(), 498);
    for row in rows {
        let index = raw::Index::new(sector(row["file"].strip_suffix(".sec2").unwrap()));
        assert_eq!(68 + 3 * i64::from(index.entries()), row.number("bytes"), "{index:?}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_sector_that_a_game_can_reach_is_an_official_one() {
    for &variant in Variant::MALOM {
        let secval = std::fs::read_to_string(reference::path(&format!("malom/{variant}.secval")));
        let name =
            |row: &str| row.split(' ').take(4).fold(variant.to_string(), |name, n| name + "_" + n);
        let listed: BTreeSet<Sector> =
            secval.unwrap().lines().skip(3).map(|row| sector(&name(row))).collect();
        assert!(listed.contains(&Position::start(variant).sector().unwrap()));
        for from in &listed {
            assert!(from.successors().all(|next| listed.contains(&next)), "{from}");
        }
    }
}

/// `rank` fails if an entry contradicts its turns, so this also checks the rules of all three
/// games against the solver's.
#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn entries_are_reached_by_their_best_turns() {
    let database = reference::database();
    assert_eq!(database.sectors().len(), 28);
    for sector in database.sectors() {
        let index = raw::Index::new(sector);
        let complete = sector.successors().all(|next| raw::has_file(&database, next));
        for entry in (0..index.entries()).step_by(index.entries() as usize / 20_000 + 1) {
            let position = index.position(entry).unwrap();
            let ranking = malom_testkit::rank(&database, &position).unwrap();
            assert_eq!(malom_testkit::exact(ranking.value()), database.probe(&position).unwrap());
            assert!(!complete || ranking.best().next().is_some() || position.outcome().is_some());
        }
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_endings_have_the_published_counts() {
    let database = reference::database();
    for (name, expected) in
        [("std_3_4_0_0", [0, 658_117, 102_281]), ("std_4_3_0_0", [3_095, 681_906, 75_397])]
    {
        let (index, mut counts) = (raw::Index::new(sector(name)), [0; 3]);
        for entry in (0..index.entries()).filter(|&entry| index.redirect(entry).is_none()) {
            let value = database.probe(&index.position(entry).unwrap()).unwrap().known().unwrap();
            counts[(value.outcome() as i8 + 1) as usize] += 1;
        }
        assert_eq!(counts, expected, "{name}");
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn covered_puzzles_are_solved() {
    let solved = reference::solve_puzzles(&reference::database());
    assert!(solved >= 12, "{solved}");
}
