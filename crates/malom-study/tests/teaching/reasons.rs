use std::collections::BTreeSet;

use fastrand::Rng;
use malom_db::{Database, Game, Limits, Position, Turn, Variant};
use malom_study::{
    judge::judge,
    opponent::Strength,
    reason::{Kind, Reason},
};
use malom_testkit::position;

use crate::{SMALL, game_of, outcome, outcome_of, replay, small_games, whole_game};

fn reason(database: &Database, game: &Game, turn: Turn) -> Option<Reason> {
    Reason::of_blunder(database, game, turn, &judge(database, game, turn).unwrap()).unwrap()
}

/// Checks the played turns of seeded games, and some others. Returns the kinds that it has met.
fn check_games(database: &Database, variant: Variant, games: u64, one_in: u32) -> BTreeSet<Kind> {
    let (mut kinds, mut rng) = (BTreeSet::new(), Rng::with_seed(1));
    for seed in 0..games {
        for (position, played) in game_of(database, variant, Strength::Beginner, seed) {
            let other =
                rng.choice(Vec::from_iter(position.turns())).filter(|_| rng.u32(..one_in) == 0);
            for turn in [played].into_iter().chain(other) {
                let found = reason(database, &Game::new(position, Limits::NONE), turn);
                let due = outcome(database, &position);
                assert_eq!(found.is_some(), outcome_of(database, &position, turn) < due);
                let Some(found) = found else { continue };
                replay::check(&position, &found);
                check_outcomes(database, position, turn, &found);
                kinds.insert(found.kind);
            }
        }
    }
    kinds
}

/// The turn that it calls better is, and the side that gains never errs in the line.
fn check_outcomes(database: &Database, mut position: Position, played: Turn, reason: &Reason) {
    let Some(claim) = reason.claim else { return };
    let [first, other] = [reason.line[0], claim.contrast];
    let better = if first == played { other } else { first };
    assert!([first, other].contains(&played));
    assert!(first == played || !reason.hint.contains(&better.to_string()), "{reason:?}");
    assert_eq!(outcome_of(database, &position, better), outcome(database, &position));
    let mut least = None;
    for &turn in &reason.line {
        if position.side_to_move() == claim.side {
            let least = *least.get_or_insert(outcome(database, &position));
            assert!(outcome_of(database, &position, turn) >= least, "{reason:?}");
        }
        position = position.play(turn).unwrap();
    }
}

#[test]
fn every_claim_holds_in_small_games() {
    let kinds = small_games().into_iter().flat_map(|variant| check_games(&SMALL.0, variant, 8, 2));
    let kinds = BTreeSet::from_iter(kinds);
    assert!(kinds.len() >= 5 && kinds.contains(&Kind::TwoThreats), "{kinds:?}");
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn every_claim_holds_in_the_whole_game() {
    let kinds = check_games(&whole_game(), Variant::Standard, 30, 5);
    assert!(kinds.len() >= 11, "{kinds:?}");
}

#[test]
fn the_replay_refuses_a_claim_that_is_too_quick_or_tells_nothing_apart() {
    let start = position("f6,g7,b2/b4,f2,d2 w");
    let game = Game::new(start, Limits::NONE);
    let found = start.turns().filter_map(|turn| reason(&Database::embedded(), &game, turn));
    let found = found.max_by_key(Reason::difficulty).unwrap();
    let claim = found.claim.unwrap();
    assert!(replay::follows(claim, &start, found.line[0], claim.plies));
    assert!(!replay::follows(claim, &start, found.line[0], claim.plies - 2));
    assert!(!replay::follows(claim, &start, claim.contrast, claim.plies));
}

#[test]
fn a_limit_is_named_as_the_reason() {
    let told = |start, limits, turns: &str| {
        let mut game = Game::new(position(start), limits);
        let mut turns = Vec::from_iter(turns.split(' ').map(|turn| turn.parse().unwrap()));
        let last = turns.pop().unwrap();
        turns.into_iter().for_each(|turn| game.play(turn).unwrap());
        let found = reason(&Database::embedded(), &game, last).unwrap();
        found.line.iter().for_each(|&turn| game.play(turn).unwrap());
        (found.kind, found.text, game.ending().unwrap().to_string())
    };
    // The win takes 7 plies, or 9 after f6-g1.
    let (kind, text, end) = told("f6,g7,b2/b4,f2,d2 w 93", Limits::USUAL, "f6-g1");
    assert!(
        kind == Kind::MoveLimit && text.contains("too slow") && end.contains("move limit"),
        "{text} {end}"
    );
    let (kind, text, end) = told("a7,g7,b2/b4,f2,d2 b 95", Limits::USUAL, "b4-c4");
    assert!(
        kind == Kind::MoveLimit && text.contains("misses f2-d7") && end.contains("move limit"),
        "{text} {end}"
    );
    let twice = Limits { repetitions: Some(2), ..Limits::USUAL };
    let (kind, text, end) = told("a7,d7,g4/a4,b6,d6 w", twice, "g4-g1 a4-a1 g1-g4 a1-a4 g4-g1");
    assert!(
        kind == Kind::Repetition && text.contains("It repeats") && end.contains("repetition"),
        "{text} {end}"
    );
}
