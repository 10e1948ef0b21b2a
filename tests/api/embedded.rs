//! The embedded sector, checked whole against the published figures and against the rules.

use fastrand::Rng;
use malom_db::{Answer, Database, Outcome, Position, Sector, Setup, Variant, raw};
use malom_testkit::{ASSET_3V3, all_boards, position, random_position, sector};

use crate::value;

#[test]
fn all_boards_have_the_published_counts_and_longest_games() {
    let database = Database::embedded();
    let (mut counts, mut longest) = ([0; 3], [None; 3]);
    for board in all_boards(Sector::STANDARD_3V3) {
        let value = value(&database, &board);
        let column = (1 - value.outcome() as i8) as usize;
        counts[column] += 1;
        longest[column] = longest[column].max(value.plies());
    }
    assert_eq!(counts, [2_232_160, 4_112, 455_648]);
    assert_eq!(longest, [Some(25), None, Some(26)]);
}

/// A win in 1 ends the game and every other distance rests on a shorter one, so this proves the
/// sector by induction.
#[test]
fn every_entry_is_the_best_of_its_turns() {
    let (database, index) = (Database::embedded(), raw::Index::new(Sector::STANDARD_3V3));
    let (mut counts, mut redirects) = ([0; 3], 0);
    for entry in 0..index.entries() {
        let parent = index.position(entry).unwrap();
        let best = parent.turns().map(|turn| {
            let child = value(&database, &parent.play(turn).unwrap());
            let plies = child.plies().map_or(0, |plies| plies as i32 + 1);
            (-child.outcome(), child.outcome() as i32 * plies)
        });
        let (outcome, plies) = best.max().unwrap();
        let stored = value(&database, &parent);
        assert_eq!(
            (stored.outcome(), stored.plies().unwrap_or(0)),
            (outcome, plies.unsigned_abs())
        );
        assert_eq!(stored.grade(), outcome as i32 * 299, "{parent}");
        match index.redirect(entry) {
            Some(_) => redirects += 1,
            None => counts[(1 - outcome as i8) as usize] += 1,
        }
    }
    assert_eq!((index.entries(), redirects, counts), (210_140, 40_514, [140_621, 269, 28_736]));
}

#[test]
fn symmetry_and_colour_do_not_change_a_value() {
    let (database, index) = (Database::embedded(), raw::Index::new(Sector::STANDARD_3V3));
    for entry in 0..index.entries() {
        let board = index.position(entry).unwrap();
        let expected = value(&database, &board);
        for image in raw::images(&board) {
            let Setup { stones: [white, black], side_to_move, .. } = image.setup();
            let swapped =
                Setup { stones: [black, white], side_to_move: !side_to_move, ..image.setup() };
            assert_eq!(value(&database, &image), expected, "{image}");
            assert_eq!(value(&database, &Position::new(swapped).unwrap()), expected, "{image}");
        }
    }
}

#[test]
fn the_portable_path_agrees_on_all_boards() {
    let files = [
        ("std_3_3_0_0.sec2", ASSET_3V3),
        ("std.secval", b"virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0 0"),
    ];
    let portable = malom_db::Options::new().portable(true).open_bytes(files).unwrap();
    let tuned = Database::embedded();
    for board in all_boards(Sector::STANDARD_3V3) {
        assert_eq!(raw::keys(&portable, &board).unwrap(), raw::keys(&tuned, &board).unwrap());
    }
}

#[test]
fn a_value_is_the_movers() {
    for text in ["a7,d7,g4/a4,b6,d6 w", "a7,d7,g4/a4,b6,d6 b", "a7,d7,g7/a4,b6,d6 wx"] {
        assert_eq!(value(&Database::embedded(), &position(text)).to_string(), "win in 1 ply");
    }
}

#[test]
fn a_pending_removal_is_the_best_of_its_removals() {
    let database = Database::embedded();
    let pending = position("a7,d7,g7/a4,b6,d6,f2 wx");
    let values = pending.turns().map(|turn| value(&database, &pending.play(turn).unwrap()));
    let worst_for_black = values.min().unwrap();
    let found = value(&database, &pending);
    assert_eq!(found.outcome(), -worst_for_black.outcome());
    assert_eq!(found.plies(), worst_for_black.plies().map(|plies| plies + 1));
    assert_eq!(
        malom_testkit::exact(malom_testkit::rank(&database, &pending).unwrap().value()),
        Answer::Known(found)
    );
}

#[test]
fn finished_games_need_no_sector() {
    let full = "a7,b2,c4,c5,d1,d3,d5,d6,e4,f2,f6,g4/a1,a4,b4,b6,c3,d2,d7,e3,e5,f4,g1,g7 w";
    for (variant, text, outcome, grade) in [
        (Variant::Standard, "a4,a7,d7,g7/a1,b4,d6,g4 w", Outcome::Loss, -299),
        (Variant::Standard, "a7,d7,g7/a4,b6 b", Outcome::Loss, -299),
        (Variant::Standard, "a7,d7,g7/a4,b6 w", Outcome::Win, 299),
        (Variant::Lasker, "a7,d7,g7/a4+1 b", Outcome::Loss, -1715),
        (Variant::Morabaraba, "a7,d7,g7/a4,b6 w", Outcome::Win, 704),
        (Variant::Morabaraba, full, Outcome::Draw, 0),
    ] {
        let over = Position::parse(variant, text).unwrap();
        let found = value(&Database::embedded(), &over);
        assert_eq!(
            (over.outcome(), found.outcome(), found.grade()),
            (Some(outcome), outcome, grade)
        );
        assert_eq!(found.plies(), (outcome != Outcome::Draw).then_some(0));
        let ranking = malom_testkit::rank(&Database::embedded(), &over).unwrap();
        assert_eq!(
            (malom_testkit::exact(ranking.value()), ranking.turns()),
            (Answer::Known(found), &[][..])
        );
    }
}

#[test]
fn a_miss_names_the_sector() {
    let (database, mut rng) = (Database::embedded(), Rng::with_seed(1));
    for name in ["std_5_5_0_0", "std_3_4_0_0", "std_3_3_1_0", "lask_3_3_0_0", "mora_3_3_0_0"] {
        let answer = database.probe(&random_position(sector(name), &mut rng)).unwrap();
        assert_eq!(answer, Answer::NotCovered(sector(name)));
        assert_eq!(answer.to_string(), format!("not covered: needs sector {name}"));
    }
    let pending = position("a7,d7,g7/a4,b6,d6,f2,c3 wx");
    assert_eq!(database.probe(&pending).unwrap(), Answer::NotCovered(sector("std_4_3_0_0")));
}
