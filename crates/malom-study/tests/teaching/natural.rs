use malom_db::{Database, Game, Limits, Outcome, Position, Turn, Variant};
use malom_study::{line::play_out, natural, opponent::Strength};

use crate::{SMALL, game_of, outcome, outcome_of, replay::lead, small_games, whole_game};

fn can_take(position: &Position) -> bool {
    position.turns().any(|turn| turn.removal().is_some())
}

/// Returns how many of the positions had something to get right.
fn check_games(database: &Database, variant: Variant, games: u64) -> usize {
    let mut telling = 0;
    for (position, _) in
        (0..games).flat_map(|seed| game_of(database, variant, Strength::Beginner, seed))
    {
        let turn = natural::turn(database, &Game::new(position, Limits::NONE)).unwrap().unwrap();
        let due = outcome(database, &position);
        assert_eq!(outcome_of(database, &position, turn), due, "{position}");
        let after = |turn: Turn| position.play(turn).unwrap();
        let is_safe = |turn: Turn| !can_take(&after(turn)) && !position.keeps_the_turn(turn);
        let keeps = |turn: &Turn| outcome_of(database, &position, *turn) == due;

        let has_a_free_stone =
            position.turns().filter(keeps).any(|it| it.removal().is_some() && is_safe(it));
        if has_a_free_stone && due != Outcome::Loss {
            let gains = lead(&after(turn), position.side_to_move())
                > lead(&position, position.side_to_move());
            assert!(gains || after(turn).outcome().is_some(), "{position}: {turn}");
            telling += 1;
        }
        // The loser does not hand over a stone at once, unless it takes one.
        if due == Outcome::Loss && turn.removal().is_none() && position.turns().any(is_safe) {
            let punishes = |reply: Turn| {
                reply.removal().is_some()
                    && !can_take(&after(turn).play(reply).unwrap())
                    && outcome_of(database, &after(turn), reply) == Outcome::Win
            };
            assert!(
                position.keeps_the_turn(turn) || !after(turn).turns().any(punishes),
                "{position}: {turn}"
            );
            telling += 1;
        }
    }
    telling
}

#[test]
fn it_keeps_the_outcome_takes_a_free_stone_and_resists() {
    let telling = small_games().map(|variant| check_games(&SMALL.0, variant, 10));
    assert!(telling.iter().sum::<usize>() > 20, "{telling:?}");
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn so_it_does_in_the_whole_game_and_its_lines_end() {
    let database = whole_game();
    assert!(check_games(&database, Variant::Standard, 10) > 50);
    let decided = |&(position, _): &(Position, Turn)| outcome(&database, &position) == Outcome::Win;
    for seed in 0..10 {
        let game = game_of(&database, Variant::Standard, Strength::Beginner, seed);
        let Some((start, _)) = game.into_iter().find(decided) else { continue };
        let ending = play_out(&database, start, None).unwrap().game.ending().unwrap();
        assert_eq!(ending.outcome_for(start.side_to_move()), Outcome::Win);
    }
}

#[test]
fn a_loser_leaves_the_fewest_winning_replies() {
    let (database, mut rng) = (Database::embedded(), fastrand::Rng::with_seed(1));
    let boards = std::iter::repeat_with(|| {
        malom_testkit::random_position(malom_db::Sector::STANDARD_3V3, &mut rng)
    });
    for position in boards.filter(|it| outcome(&database, it) == Outcome::Loss).take(200) {
        let game = Game::new(position, Limits::NONE);
        let winning = |turn: Turn| {
            let after = position.play(turn).unwrap();
            after
                .turns()
                .filter(|&reply| outcome_of(&database, &after, reply) == Outcome::Win)
                .count()
        };
        let fewest = natural::ranking(&database, &game).unwrap().best().map(winning).min();
        assert_eq!(natural::turn(&database, &game).unwrap().map(winning), fewest, "{position}");
    }
}
