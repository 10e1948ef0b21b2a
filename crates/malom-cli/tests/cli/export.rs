//! `malom export`.

use std::collections::{BTreeSet, HashSet};

use malom_db::{Database, raw};
use malom_testkit::{Folder, SectorFile, all_boards, position, sector};

use crate::run;

/// A sector of 6,072 boards, which are all drawn.
const SMALL: &str = "lask_1_2_9_8";

fn small_rows(flags: &[&str]) -> Vec<[u32; 2]> {
    let folder = Folder::with_values(&[(sector(SMALL), 0)]);
    folder.add(&SectorFile::new(sector(SMALL)).with_redirects());
    let arguments = ["export", SMALL, "--format", "jsonl", "--db", folder.path().to_str().unwrap()];
    let done = run(&[&arguments, flags].concat(), "");
    assert_eq!(done.status, 0, "{}", done.stderr);
    done.objects()
        .iter()
        .map(|row| ["white", "black"].map(|key| row[key].as_u64().unwrap() as u32))
        .collect()
}

#[test]
fn every_board_comes_once_in_order_or_shuffled() {
    let mut expected = Vec::from_iter(all_boards(sector(SMALL)).map(|board| board.setup().stones));
    expected.sort_unstable();
    let (ordered, shuffled) = (small_rows(&[]), small_rows(&["--sample", "99999"]));
    assert_ne!(ordered, shuffled);
    for mut rows in [ordered, shuffled] {
        rows.sort_unstable();
        assert!(rows == expected);
    }
}

#[test]
fn unique_boards_are_one_of_each_kind() {
    let rows = small_rows(&["--unique"]);
    let kept = HashSet::<_>::from_iter(&rows);
    assert_eq!((rows.len(), kept.len()), (428, 428));
    for board in all_boards(sector(SMALL)) {
        let images = BTreeSet::from(raw::images(&board).map(|image| image.setup().stones));
        assert_eq!(images.iter().filter(|image| kept.contains(image)).count(), 1);
    }
}

#[test]
fn a_sample_is_even_seeded_and_labelled_right() {
    let sample = |seed| {
        run(&["export", "3v3", "--sample", "24000", "--seed", seed, "--format", "jsonl"], "")
            .objects()
    };
    let (rows, database, mut stones_on) = (sample("1"), Database::embedded(), [0_i32; 24]);
    assert!(rows == sample("1") && rows != sample("2") && rows.len() == 24_000);
    for row in &rows {
        let board = position(row["position"].as_str().unwrap());
        let value = database.probe(&board).unwrap().known().unwrap();
        assert!(
            row["outcome"] == value.outcome().to_string()
                && row["plies"].as_u64() == value.plies().map(u64::from)
        );
        assert!(row["grade"] == value.grade() && row["white"] == board.setup().stones[0]);
        malom_db::Square::all_in(board.setup().stones[0])
            .for_each(|square| stones_on[usize::from(square.bit())] += 1);
    }
    // Four standard deviations.
    assert!(stones_on.iter().all(|count| (count - 3000).abs() < 205), "{stones_on:?}");
}

#[test]
fn the_table_is_fixed_by_its_seed_and_can_be_probed_again() {
    let expected = "\
position,variant,outcome,plies,grade,white,black
\"a7,g1,c4/d7,g7,e5 w\",std,win,3,299,65570,524300
\"g1,d6,c5/g4,f6,b2 w\",std,win,3,299,132128,34832
";
    assert_eq!(run(&["export", "3v3", "--sample", "2"], "").stdout, expected);
    assert_eq!(
        run(&["probe", "--no-board"], expected).stdout.matches("White wins in 3 plies").count(),
        2
    );
}

#[test]
fn a_sector_that_is_missing_or_misnamed_gives_no_rows() {
    assert_eq!(run(&["export", "4v4"], "").fails_with(1, "needs sector std_4_4_0_0").stdout, "");
    assert_eq!(run(&["export", "2v3"], "").fails_with(2, "sector: ").stdout, "");
}
