//! The N-move rule, to the ply.

use fastrand::Rng;
use malom_db::{
    Database, Outcome, Sector, raw,
    search::{Prober, Rules, Wdl},
};
use malom_testkit::{Folder, SectorFile, position, random_position, sector};

use crate::{WON, at_clock, embedded, limited_to};

#[test]
fn in_3v3_a_result_stands_exactly_if_its_plies_are_left() {
    let (database, prober) = (Database::embedded(), embedded(&limited_to(100)));
    let index = raw::Index::new(Sector::STANDARD_3V3);
    for board in (0..index.entries()).map(|entry| index.position(entry).unwrap()) {
        let value = database.probe(&board).unwrap().known().unwrap();
        let plies = value.plies().unwrap_or(1);
        for (left, stands) in [(plies - 1, false), (plies, true), (plies + 1, true)] {
            let verdict = prober.probe_distance(&at_clock(&board, 100 - left)).unwrap();
            let expected =
                if stands { (value.outcome(), value.plies()) } else { (Outcome::Draw, None) };
            assert_eq!(
                (verdict.wdl(), verdict.plies()),
                (expected.0.into(), expected.1),
                "{board}"
            );
            assert_eq!(prober.probe(&at_clock(&board, 100 - left)), Some(verdict.wdl()));
        }
    }
}

#[test]
fn the_endgame_limit_counts_only_below_a_limit_that_is_on() {
    for (usual, endgame, left) in
        [(100, 20, Some(20)), (20, 100, Some(20)), (20, 0, Some(20)), (0, 5, None)]
    {
        let mut rules = limited_to(usual);
        rules.endgame_n_move_rule = endgame;
        assert_eq!(rules.limits().plies_left(&position(WON)), left);
        assert_eq!(
            rules.limits().plies_left(&position("a1,a4,b4,c3/g1,g4,f4,e3 w")),
            left.map(|_| usual)
        );
        let found = [13, 14, 65_535]
            .map(|clock| embedded(&rules).probe(&at_clock(&position(WON), clock)).unwrap());
        assert_eq!(
            found,
            if left.is_some() { [Wdl::Win, Wdl::Draw, Wdl::Draw] } else { [Wdl::Win; 3] }
        );
    }
}

#[test]
fn a_pending_removal_is_not_stopped_by_the_limit_and_restarts_the_clock() {
    let last =
        embedded(&limited_to(100)).probe_distance(&position("a7,d7,g7/a4,b6,d6 wx 100")).unwrap();
    assert_eq!((last.wdl(), last.plies()), (Wdl::Win, Some(1)));

    let pending = position("a7,d7,g7/a4,b6,d6,f2 wx 1");
    let value = Database::embedded().probe(&pending).unwrap().known().unwrap();
    let after_removal = value.plies().unwrap() - 1;
    for (limit, expected) in [(after_removal, value.outcome()), (after_removal - 1, Outcome::Draw)]
    {
        assert_eq!(
            embedded(&limited_to(limit)).probe(&at_clock(&pending, limit)),
            Some(expected.into())
        );
    }
}

/// The verdicts on a made-up result, as the clock leaves each of `lefts`.
fn verdicts<const N: usize>(name: &str, plies: i32, rules: &Rules, lefts: [u32; N]) -> [Wdl; N] {
    let mut file = SectorFile::new(sector(name));
    let index = file.index().clone();
    let entry = index.locate(&random_position(sector(name), &mut Rng::with_seed(1))).unwrap().entry;
    file.set(entry, if plies % 2 == 1 { 299 } else { -299 }, plies);
    let folder = Folder::with_values(&[(sector(name), 0)]);
    folder.add(&file);
    let (prober, board) = (
        Prober::new(&Database::open(folder.path()).unwrap(), rules),
        index.position(entry).unwrap(),
    );
    lefts.map(|left| {
        prober.probe(&at_clock(&board, rules.limits().plies_left(&board).unwrap() - left)).unwrap()
    })
}

#[test]
fn beyond_3v3_a_result_that_the_limit_may_touch_is_uncertain() {
    use Wdl::{Draw, Loss, LossOrDraw, Win, WinOrDraw};

    let rules = limited_to(100);
    assert_eq!(verdicts("std_3_4_0_0", 9, &rules, [0, 1, 8, 9]), [Draw, WinOrDraw, WinOrDraw, Win]);
    assert_eq!(verdicts("std_4_3_0_0", 8, &rules, [7, 8]), [LossOrDraw, Loss]);
    // Here the last ply may be a block, which needs one to spare.
    assert_eq!(verdicts("std_4_4_0_0", 9, &rules, [9, 10]), [WinOrDraw, Win]);
    assert_eq!(verdicts("std_4_4_0_0", 0, &rules, [0, 1]), [Draw, Loss]);
}

#[test]
fn a_tighter_limit_after_the_next_removal_is_foreseen() {
    let mut rules = limited_to(100);
    rules.endgame_n_move_rule = 10;
    assert_eq!(verdicts("std_4_4_0_0", 31, &rules, [100]), [Wdl::WinOrDraw]);
    assert_eq!(verdicts("std_4_4_0_0", 9, &rules, [100]), [Wdl::Win]);
}
