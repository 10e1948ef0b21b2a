//! The ranking at the root.

use malom_db::{
    Database, Position,
    search::{Prober, RootTurn, Rules, Wdl},
};
use malom_testkit::{Folder, SectorFile, position, sector};

use crate::{WON, at_clock, embedded, limited_to};

fn describe(root: &RootTurn) -> (String, Wdl, Option<u32>, bool) {
    let verdict = root.verdict.unwrap();
    (root.turn.to_string(), verdict.wdl(), verdict.plies(), root.best)
}

#[test]
fn wins_that_pass_the_limit_are_ranked_as_draws() {
    let prober = embedded(&limited_to(100));
    for (left, wins) in [(100, 5), (11, 4), (9, 2), (8, 1), (7, 1), (6, 0)] {
        let ranking = prober.rank(&at_clock(&position(WON), 100 - left)).unwrap();
        assert_eq!(ranking.len(), 54);
        assert_eq!(ranking.iter().filter(|root| describe(root).1 == Wdl::Win).count(), wins);
        assert!(ranking.is_sorted_by(|a, b| a.verdict >= b.verdict));
        assert!(
            wins == 0 || describe(&ranking[0]) == ("f6-a7".to_owned(), Wdl::Win, Some(7), true)
        );
        assert!(wins == 0 || !ranking[1].best);
    }
    assert_eq!(prober.rank(&at_clock(&position(WON), 100)), None);
}

#[test]
fn a_turn_that_repeats_for_the_third_time_is_avoided() {
    let (prober, root) = (embedded(&limited_to(100)), position(WON));
    let fastest = root.play("f6-a7".parse().unwrap()).unwrap();
    assert_eq!(prober.rank_after(&root, &[fastest, root]).unwrap()[0].turn.to_string(), "f6-a7");

    let recorded = [fastest, root, at_clock(&fastest, 5)];
    let ranking = prober.rank_after(&root, &recorded).unwrap();
    assert_eq!(describe(&ranking[0]), ("f6-g1".to_owned(), Wdl::Win, Some(9), true));
    assert!(
        ranking.iter().any(|root| describe(root) == ("f6-a7".to_owned(), Wdl::Draw, None, false))
    );
    let rule_off = embedded(&Rules::default()).rank_after(&root, &recorded).unwrap();
    assert_eq!(rule_off[0].turn.to_string(), "f6-a7");
}

#[test]
fn a_repetition_that_the_defender_can_force_later_is_seen_too() {
    for limit in [100, 0] {
        let (prober, root) = (embedded(&limited_to(limit)), position(WON));
        let fastest = root.play("f6-a7".parse().unwrap()).unwrap();
        let defence = fastest.play(prober.rank(&fastest).unwrap()[0].turn).unwrap();
        let ranking = prober.rank_after(&root, &[defence, defence]).unwrap();
        assert_eq!(
            (describe(&ranking[0]).0.as_str(), describe(&ranking[0]).1),
            ("f6-g1", Wdl::Win)
        );
        let escape = prober.rank_after(&fastest, &[defence, defence]).unwrap()[0];
        assert_eq!((fastest.play(escape.turn).unwrap(), describe(&escape).1), (defence, Wdl::Draw));
    }
}

#[test]
fn a_pending_removal_is_ranked_and_a_finished_game_is_not() {
    let prober = embedded(&limited_to(100));
    let ranking = prober.rank(&position("a7,d7,g7/a4,b6,d6 wx 100")).unwrap();
    let found: Vec<_> = ranking.iter().map(describe).collect();
    assert_eq!(found, ["xa4", "xb6", "xd6"].map(|turn| (turn.to_owned(), Wdl::Win, Some(1), true)));
    assert_eq!(prober.rank(&position("a7,d7,g7/a4,b6 b")), None);
}

#[test]
fn losing_turns_are_not_offered_because_the_others_are_missing() {
    let drawn: Position = position("a7,d7,g4/a4,b6,d6,f2 w");
    let folder = Folder::with_values(&[(sector("std_3_4_0_0"), 40)]);
    folder.add(&SectorFile::new(sector("std_3_4_0_0")));
    let prober = Prober::new(&Database::open(folder.path()).unwrap(), &Rules::default());
    assert_eq!((prober.probe(&drawn), prober.rank(&drawn)), (Some(Wdl::Draw), None));
}
