//! The order of turns, and which are called best.

use fastrand::Rng;
use malom_db::{Answer, Database, ErrorKind, Outcome, Ranking, Sector};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, exact, position, random_position, sector};

use crate::{assert_error, value};

fn best(ranking: &Ranking) -> Vec<String> {
    let mut best: Vec<String> = ranking.best().map(|turn| turn.to_string()).collect();
    best.sort();
    best
}

fn rank(text: &str) -> Ranking {
    malom_testkit::rank(&Database::embedded(), &position(text)).unwrap()
}

#[test]
fn the_fastest_win_alone_is_best() {
    let ranking = rank("f6,g7,b2/b4,f2,d2 w");
    assert_eq!(best(&ranking), ["f6-a7"]);
    let second = ranking.turns()[1];
    assert_eq!(format!("{} {}", second.turn, second.value), "f6-g1 win in 9 plies");
}

#[test]
fn a_removal_down_to_two_stones_asks_for_no_sector() {
    let ranking = rank("a7,d7,g4/a4,b6,d6 w");
    assert_eq!(best(&ranking), ["g4-g7xa4", "g4-g7xb6", "g4-g7xd6"]);
    assert_eq!(ranking.turns().len(), 56);
    assert!(ranking.turns().iter().all(|ranked| ranked.value.missing().is_none()));
}

#[test]
fn closing_a_mill_can_lose_and_covered_turns_are_not_best_by_default() {
    let ranking = rank("a7,d7,g4/a4,b6,d6,f2 w");
    assert_eq!(ranking.value(), Answer::NotCovered(sector("std_3_4_0_0")));
    assert!(best(&ranking).is_empty());
    let (covered, missing) = ranking.turns().split_at(4);
    let mut losing: Vec<String> = covered
        .iter()
        .filter(|ranked| ranked.value.to_string() == "loss in 2 plies")
        .map(|ranked| ranked.turn.to_string())
        .collect();
    losing.sort();
    assert_eq!(losing, ["g4-g7xa4", "g4-g7xf2"]);
    assert!(missing.iter().all(|ranked| ranked.value.missing() == Some(sector("std_4_3_0_0"))));
}

#[test]
fn a_win_at_once_is_best_whatever_is_missing() {
    for (text, turns) in [
        ("a7,d7,g4,c3/a4,b6,d6 w", &["g4-g7xa4", "g4-g7xb6", "g4-g7xd6"][..]),
        ("a1,b4,d6,f4/a4,a7,d7,g7 w", &["f4-g4"]),
    ] {
        assert_eq!(rank(text).value().to_string(), "win in 1 ply");
        assert_eq!(best(&rank(text)), turns);
    }
}

#[test]
fn a_ranking_is_ordered_complete_and_agrees_with_the_probe() {
    let (database, mut rng) = (Database::embedded(), Rng::with_seed(9));
    for _ in 0..3000 {
        let parent = random_position(Sector::STANDARD_3V3, &mut rng);
        let (ranking, own) =
            (malom_testkit::rank(&database, &parent).unwrap(), value(&database, &parent));
        assert_eq!(exact(ranking.value()), Answer::Known(own));
        assert_eq!(ranking.turns().len(), parent.turns().count());
        assert!(
            ranking.turns().is_sorted_by(|a, b| exact(a.value).known() >= exact(b.value).known())
        );
        for ranked in ranking.turns() {
            let child = value(&database, &parent.play(ranked.turn).unwrap());
            let found = exact(ranked.value).known().unwrap();
            assert_eq!(found.outcome(), -child.outcome());
            assert_eq!(found.plies(), child.plies().map(|plies| plies + 1));
            assert_eq!(ranked.best, found == own, "{parent}: {}", ranked.turn);
        }
    }
}

/// The four kinds of first placement, with made-up entries. The children's sector has value 10.
#[test]
fn draws_are_ordered_by_grade_and_then_by_the_databases_distance() {
    let (start, next) = (sector("std_0_0_9_9"), sector("std_0_1_9_8"));
    let kinds = ["a4", "a7", "b4", "b6"];
    for (level, entries, expected) in [
        // The grade counts first, though all four are draws.
        (0, [(5, 9), (4, 1), (6, 9), (7, 9)], &["a7"][..]),
        // Where the opponent gains in the next sector, it is put off; where we do, it is hurried.
        (0, [(5, 3), (5, 9), (5, 7), (6, 99)], &["a7"]),
        (0, [(-5, 4), (-5, 8), (-5, 2), (0, 1)], &["b4"]),
        // A counter left by the solver is no distance.
        (0, [(0, 4), (0, 8), (1, 2), (1, 1)], &["a4", "a7"]),
        // Nor does distance count between turns that keep the sector's own value.
        (-15, [(5, 3), (5, 9), (6, 7), (6, 99)], &["a4", "a7"]),
    ] {
        let mut file = SectorFile::new(next).with_redirects();
        for (square, (key1, key2)) in kinds.iter().zip(entries) {
            file.set_position(&position(&format!("{square}+8/+9 b")), key1, key2);
        }
        let folder = Folder::with_values(&[(start, level), (next, 10)]);
        folder.add(&file);
        let ranking =
            malom_testkit::rank(&Database::open(folder.path()).unwrap(), &position("+9/+9 w"))
                .unwrap();
        let mut found = best(&ranking);
        found.retain(|turn| kinds.contains(&turn.as_str()));
        assert_eq!(found, expected, "{entries:?}");
        assert_eq!(ranking.value().known().unwrap().outcome(), Outcome::Draw);
    }
}

#[test]
fn with_turns_missing_only_one_that_reaches_the_stored_value_is_best() {
    let (parent, own_sector) = (position("a7,d7,g4/a4,b6,d6,f2 w"), sector("std_3_4_0_0"));
    let top = rank("a7,d7,g4/a4,b6,d6,f2 w").turns()[0];
    let reached = exact(top.value).known().unwrap();
    assert_eq!(reached.outcome(), Outcome::Loss);
    for slower in [0, 2] {
        let mut file = SectorFile::new(own_sector);
        let index = file.index().clone();
        let entry = index.locate(&parent).unwrap().entry;
        file.set(entry, -299 - 40, (reached.plies().unwrap() + slower) as i32);
        let folder = Folder::with_values(&[(own_sector, 40)]);
        folder.add(&file);
        let canonical = index.position(entry).unwrap();
        let ranking =
            malom_testkit::rank(&Database::open(folder.path()).unwrap(), &canonical).unwrap();
        assert_eq!(
            exact(ranking.value()).known().unwrap().plies(),
            reached.plies().map(|n| n + slower)
        );
        assert_eq!(ranking.turns()[0].best, slower == 0);
    }
}

#[test]
fn an_entry_that_contradicts_its_turns_is_an_error() {
    let parent = position("f6,g7,b2/b4,f2,d2 w");
    let entry = malom_db::raw::Index::new(Sector::STANDARD_3V3).locate(&parent).unwrap().entry;
    for change in [0x20, 0xe0] {
        let mut bytes = ASSET_3V3.to_vec();
        // The top half of the middle byte holds the distance.
        let middle = &mut bytes[64 + 3 * entry as usize + 1];
        *middle = middle.wrapping_add(change);
        let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
        folder.write("std_3_3_0_0.sec2", bytes);
        let database = malom_db::Options::new().trust_sector_files(true).open_all([folder.path()]);
        let ranking = malom_testkit::rank(&database.unwrap(), &parent);
        assert_error(ranking, ErrorKind::Damaged, "std_3_3_0_0.sec2", "best turn is a win in 7");
    }
}
