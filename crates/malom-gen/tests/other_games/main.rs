//! Lasker Morris and Morabaraba, against a plain solver and against what others have published.

mod plain;
mod published;

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use malom_db::{Answer, Database, Options, Outcome, Position, Variant};
use malom_gen::{ErrorKind, Solver};
use malom_testkit::{Folder, sector};
use rayon::prelude::*;

use self::plain::solve_plainly;

fn solver(folder: &Path, top: &str) -> Solver {
    Solver::new(folder, &[sector(top)], Default::default()).unwrap()
}

fn solve(folder: &Path, top: &str) -> Database {
    solver(folder, top).run(&false.into(), |_| {}).unwrap();
    Options::new().embedded_fallback(false).open_all([folder]).unwrap()
}

/// Returns the number of sectors, and the longest distance with and without stones in hand.
fn compare_every_position(top: &str) -> (usize, [u32; 2]) {
    let (folder, mut plain, mut longest) = (Folder::empty(), BTreeMap::new(), [0; 2]);
    let tables = solve(folder.path(), top);
    solve_plainly(sector(top), &mut plain);
    assert!(tables.tables().eq(plain.keys().copied()));
    for (&sector, values) in &plain {
        let table = tables.table(sector).unwrap().known().unwrap();
        values.par_iter().enumerate().for_each(|(number, &expected)| {
            let position = table.position(number as u64).unwrap();
            let found = tables.evaluate_with_distance(&position).unwrap().known().unwrap();
            assert_eq!((found.outcome(), found.to_removal()), expected, "{sector}: {position}");
        });
        assert_eq!(table.verify_counts().unwrap(), Answer::Known(()));
        let longest = &mut longest[usize::from(sector.in_hand() == [0, 0])];
        *longest = values.iter().filter_map(|value| value.1).fold(*longest, u32::max);
    }
    (plain.len(), longest)
}

/// It has sides that fly with one, two and three stones on the board, and sides with none there.
#[test]
fn lasker_morris_with_four_stones_a_side() {
    assert_eq!(compare_every_position("lask_0_1_4_3"), (34, [13, 26]));
}

#[test]
fn morabaraba_with_four_stones_a_side() {
    assert_eq!(compare_every_position("mora_0_1_4_3"), (17, [1, 16]));
}

#[test]
fn the_quicker_win_is_listed_first_beside_one_that_ends_the_game() {
    let (folder, text) = (Folder::empty(), "a7,g1,b6/a4,f6,d2 w");
    let position = Position::parse(Variant::Morabaraba, text).unwrap();
    let ranking =
        solve(folder.path(), "mora_3_3_0_0").evaluate_turns_with_distance(&position).unwrap();
    let values = ranking.turns().iter().filter_map(|it| it.value.known());
    let wins = values.take_while(|it| it.outcome() == Outcome::Win);
    let mut plies = Vec::from_iter(wins.filter_map(|it| it.to_removal()));
    plies.dedup();
    assert_eq!(plies, [1, 3, 5, 7, 9]);
}

#[test]
fn a_stopped_run_keeps_its_planes_while_another_game_is_solved() {
    const TOP: &str = "lask_1_1_2_2";
    let (folder, in_one_go, stop) = (Folder::empty(), Folder::empty(), AtomicBool::new(false));
    let stopped =
        solver(folder.path(), TOP).run(&stop, |progress| stop.store(progress.share > 0.7, Relaxed));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    let planes = || fs::read_dir(folder.path().join(".malom-solve.scratch")).map(Iterator::count);
    let left = planes().unwrap();
    solve(folder.path(), "mora_3_3_0_0");
    assert!(left >= 2 && planes().unwrap() == left);

    solve(folder.path(), TOP);
    assert!(planes().is_err());
    solve(in_one_go.path(), TOP);
    for name in fs::read_dir(in_one_go.path()).unwrap().map(|it| it.unwrap().file_name()) {
        let [resumed, whole] = [&folder, &in_one_go].map(|it| fs::read(it.path().join(&name)));
        assert!(resumed.unwrap() == whole.unwrap(), "{name:?}");
    }
}
