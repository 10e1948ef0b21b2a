use malom_db::{Database, Game, Limits, Outcome, Position, Variant};
use malom_study::{
    judge::judge,
    opponent::{Strength, accepts_a_draw, reply, start},
    reason::Reason,
};
use malom_testkit::{position, sector};

use crate::{SMALL, game_of, outcome, outcome_of, small_games, whole_game};

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn each_level_blunders_about_as_often_as_its_people_and_beyond_its_sight() {
    let database = whole_game();
    for (strength, sight, percent) in
        [(Strength::Beginner, 2, 6.8), (Strength::Club, 4, 5.0), (Strength::Expert, 6, 3.1)]
    {
        let turns = Vec::from_iter(
            (0..60).flat_map(|seed| game_of(&database, Variant::Standard, strength, seed)),
        );
        let is_a_blunder =
            |(at, turn): &&_| outcome_of(&database, at, *turn) < outcome(&database, at);
        let blunders = Vec::from_iter(turns.iter().filter(is_a_blunder));
        let rate = 100.0 * blunders.len() as f64 / turns.len() as f64;
        assert!((rate / percent - 1.0).abs() < 0.25, "{strength}: {rate}");

        // It looks for the next stone alone, so it can still miss a second one.
        let is_seen = |&&&(at, turn): &&&(Position, _)| {
            let game = Game::new(at, Limits::NONE);
            let reason =
                Reason::of_blunder(&database, &game, turn, &judge(&database, &game, turn).unwrap());
            reason.unwrap().unwrap().difficulty().is_some_and(|plies| plies <= sight)
        };
        assert!(blunders.iter().take(30).filter(is_seen).count() <= 7, "{strength}");
    }
}

#[test]
fn the_perfect_one_never_errs_and_the_others_play_without_values() {
    for variant in small_games() {
        for (at, turn) in game_of(&SMALL.0, variant, Strength::Perfect, 1) {
            assert_eq!(outcome_of(&SMALL.0, &at, turn), outcome(&SMALL.0, &at));
        }
    }
    let game = Game::new(position("a7,d7+7/d2,d6+7 w"), Limits::USUAL);
    for strength in Strength::ALL {
        let closes_the_mill =
            reply(&Database::embedded(), &game, strength, 1).map(|it| it.removal().is_some());
        assert_eq!(closes_the_mill.ok(), (strength != Strength::Perfect).then_some(true));
    }
}

#[test]
fn a_draw_is_taken_unless_the_opponent_is_winning() {
    let accepts = |text| {
        accepts_a_draw(&Database::embedded(), &Game::new(position(text), Limits::USUAL)).unwrap()
    };
    assert!(accepts("f6,g7,b2/b4,f2,d2 w") && !accepts("a7,g7,b2/b4,f2,d2 b"));
    assert!(accepts("a7,g7,b2/b4,f2,d2 b 97"), "the limit draws it in any case");
    assert!(accepts("+9/+9 w") && !accepts("a7+6/d2,d6,f4+6 w"));
}

#[test]
fn a_start_in_4v4_is_one_of_its_few_wins() {
    let four = sector("std_4_4_0_0");
    let folder = malom_testkit::Folder::empty();
    let solver = malom_gen::Solver::new(folder.path(), &[four], Default::default()).unwrap();
    solver.run(&false.into(), |_| {}).unwrap();
    let database = Database::open(folder.path()).unwrap();
    for seed in 0..3 {
        let position = start(&database, four, seed).unwrap().known().unwrap();
        let value = database.evaluate_with_distance(&position).unwrap().known().unwrap();
        assert!(value.outcome() == Outcome::Win && value.to_removal() >= Some(2), "{position}");
    }
}
