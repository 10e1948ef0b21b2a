use malom_db::{Database, Outcome, Variant};
use malom_study::{
    pgn,
    puzzle::{Puzzle, Wish, puzzles},
    reason::Kind,
    record,
    review::Review,
};

use crate::{SMALL, outcome, outcome_of, replay, small_games, whole_game};

fn seek(database: &Database, count: usize, choose: impl FnOnce(&mut Wish)) -> Vec<Puzzle> {
    let mut wish = Wish::default();
    choose(&mut wish);
    let search = puzzles(database, &wish, count, 1).unwrap().known().unwrap();
    let found = Vec::from_iter(search.flat_map(Result::unwrap));
    assert_eq!(found.len(), count, "{wish:?}");
    found.iter().for_each(|puzzle| check(database, puzzle));
    assert!(found.iter().all(|puzzle| wish.fits(puzzle)));
    found
}

fn check(database: &Database, puzzle: &Puzzle) {
    let (mut position, solver) = (puzzle.position, puzzle.position.side_to_move());
    replay::check(&position, &puzzle.reason);
    assert!(Kind::THEMES.contains(&puzzle.reason.kind) && puzzle.line[0] == puzzle.answer);
    for (place, &turn) in puzzle.line.iter().enumerate() {
        if position.side_to_move() == solver {
            let good = Vec::from_iter(
                position.turns().filter(|&it| outcome_of(database, &position, it) >= puzzle.goal),
            );
            let is_the_gain = place > 0 && place + 1 == puzzle.reason.line.len();
            assert!(good == [turn] || is_the_gain && good.contains(&turn), "{puzzle:?}");
        } else {
            assert_eq!(
                outcome_of(database, &position, turn),
                outcome(database, &position),
                "{puzzle:?}"
            );
        }
        position = position.play(turn).unwrap();
    }

    let record = record::parse(&pgn::puzzle(puzzle, 1)).unwrap();
    let review = Review::new(database, &record, &Default::default()).unwrap();
    assert_eq!(review.start, puzzle.position);
    assert!(
        Vec::from_iter(record.turns()).starts_with(&puzzle.line) && review.faults().count() == 0
    );
    assert_eq!(record.tag("Theme"), Some(&*puzzle.reason.kind.to_string()));
}

fn runs_to_the_gain(puzzle: &Puzzle) -> bool {
    puzzle.line.len() >= 3 && puzzle.line == puzzle.reason.line && puzzle.reason.claim.is_some()
}

#[test]
fn each_has_one_solution_which_runs_to_the_gain() {
    let wins = seek(&Database::embedded(), 10, |wish| wish.filter.outcomes = vec![Outcome::Win]);
    assert!(wins.iter().all(runs_to_the_gain));
    for variant in small_games() {
        seek(&SMALL.0, 3, |wish| wish.filter.variant = variant);
    }
}

#[test]
fn they_are_chosen_by_theme_and_difficulty() {
    let found = seek(&Database::embedded(), 3, |wish| {
        (wish.theme, wish.difficulty) = (Some(Kind::TwoThreats), Some(5..=5))
    });
    assert!(
        found.iter().all(
            |it| it.reason.text.contains("within 5 plies") && it.reason.text.contains("threat")
        )
    );
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn the_whole_game_has_them_of_every_theme() {
    let database = whole_game();
    let wins = seek(&database, 20, |wish| wish.filter.outcomes = vec![Outcome::Win]);
    assert!(
        wins.iter().all(|it| runs_to_the_gain(it) && it.position.variant() == Variant::Standard)
    );
    for theme in Kind::THEMES {
        seek(&database, 1, |wish| wish.theme = Some(theme));
    }
}
