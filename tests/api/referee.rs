//! How a game ends, to the ply.

use malom_db::{
    Color::{Black, White},
    Ending, Game, Limits,
};
use malom_testkit::position;

const THERE_AND_BACK: &str = "g4-g1 a4-a1 g1-g4 a1-a4";

fn played(start: &str, turns: &str, limits: Limits) -> Game {
    let mut game = Game::new(position(start), limits);
    turns.split_whitespace().for_each(|turn| game.play(turn.parse().unwrap()).unwrap());
    game
}

#[test]
fn on_the_last_ply_a_mill_wins_and_a_block_draws() {
    for (start, turn, ending) in [
        ("a7,d7,g4/a4,b6,d6 w 98", "g4-g1", None),
        ("a7,d7,g4/a4,b6,d6 w 99", "g4-g1", Some(Ending::MoveLimit)),
        ("a7,d7,g4/a4,b6,d6 w 99", "g4-g7xa4", Some(Ending::TooFewStones(Black))),
        ("a7,d7,g7/a4,b6,d6 wx 100", "", None),
        ("d7,g4,d1,b4/a7,g7,g1,a1 w 98", "b4-a4", Some(Ending::Blocked(Black))),
        ("d7,g4,d1,b4/a7,g7,g1,a1 w 99", "b4-a4", Some(Ending::MoveLimit)),
        ("a7,d7/a4,b6,d6 b", "", Some(Ending::TooFewStones(White))),
    ] {
        assert_eq!(played(start, turn, Limits::USUAL).ending(), ending, "{start}");
    }
}

#[test]
fn the_start_does_not_count_towards_a_repetition() {
    let mut game = played("a7,d7,g4/a4,b6,d6 w", &[THERE_AND_BACK; 2].join(" "), Limits::USUAL);
    assert_eq!(game.ending(), None);
    game.play("g4-g1".parse().unwrap()).unwrap();
    assert_eq!(game.ending(), Some(Ending::Repetition));
    let refusal = game.play("a4-a1".parse().unwrap()).unwrap_err();
    assert_eq!(refusal.to_string(), "turn: a4-a1 is illegal: the game is drawn by repetition");
    assert_eq!((game.undo(), game.ending()), (Some("g4-g1".parse().unwrap()), None));
}

#[test]
fn without_limits_a_game_goes_on() {
    let game = played("a7,d7,g4/a4,b6,d6 w 90", &[THERE_AND_BACK; 9].join(" "), Limits::NONE);
    assert_eq!((game.ending(), game.recorded().count()), (None, 36));
}
