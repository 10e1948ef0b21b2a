use std::collections::HashSet;

use malom_db::{Database, Options, Outcome, Position, Sector};
use malom_study::{
    actions, labels,
    opponent::Strength,
    sample::{Filter, sample},
};
use malom_testkit::{random_position, seeded_games};

use crate::{SMALL, outcome, outcome_of, small_games, whole_game};

fn check(database: &Database, positions: &[Position]) {
    let one_by_one = Vec::from_iter(positions.iter().map(|it| Some(outcome(database, it))));
    assert!(labels::outcomes(database, positions).unwrap() == one_by_one);

    let some = &positions[..positions.len() / 10];
    let mut found = Vec::new();
    labels::each_action(database, some, |place, number, outcome| {
        found.push((place, number, outcome))
    })
    .unwrap();
    let of_position =
        |(place, position): (usize, &Position)| {
            Vec::from_iter(position.turns().map(|turn| {
                (place, actions::number(turn), Some(outcome_of(database, position, turn)))
            }))
        };
    assert!(found == Vec::from_iter(some.iter().enumerate().flat_map(of_position)));
}

#[test]
fn a_batch_equals_single_lookups() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sectors = small_games().map(Sector::all).concat();
    let positions = Vec::from_iter(
        (0..20_000).map(|_| random_position(sectors[rng.usize(..sectors.len())], &mut rng)),
    );
    check(&SMALL.0, &positions);
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn so_it_does_where_tables_are_searched_and_with_little_memory() {
    let database = whole_game();
    let (mut positions, mut rng, sectors) =
        (seeded_games(&database), fastrand::Rng::with_seed(1), Sector::all(Default::default()));
    positions.extend(
        (0..20_000).map(|_| random_position(sectors[rng.usize(..sectors.len())], &mut rng)),
    );
    check(&database, &positions);
    check(
        &Options::new().batch_memory(200_000).open_all(database.folders()).unwrap(),
        &positions[..5000],
    );
}

#[test]
fn a_sample_from_play_has_every_phase_and_can_be_balanced() {
    let mut filter = Filter::default();
    (filter.variant, filter.play, filter.balanced) =
        (small_games()[1], Some(Strength::Beginner), true);
    let drawn = Vec::from_iter(
        sample(&SMALL.0, &filter, 300, 1).unwrap().known().unwrap().flat_map(Result::unwrap),
    );
    assert_eq!(
        HashSet::<u64>::from_iter(drawn.iter().map(|(it, _)| it.canonical_key())).len(),
        300
    );
    for (&(position, value), due) in
        drawn.iter().zip([Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().cycle())
    {
        assert_eq!((value.outcome(), outcome(&SMALL.0, &position)), (due, due));
    }
    let has = |is_one: fn(malom_db::Setup) -> bool| {
        drawn.iter().any(|(position, _)| is_one(position.setup()))
    };
    assert!(has(|it| it.removal_pending) && has(|it| it.stones == [0, 0]));
    assert!(has(|it| it.in_hand == [0, 0] && it.side_to_move == malom_db::Color::Black));
}
