//! The explorer's calls and its opponents, on the built-in ending.

use std::io::{self, Read};

use fastrand::Rng;
use malom_db::{Database, Game, Limits, Outcome, Position, Sector, Variant};
use malom_study::{
    explorer::{Call, Cancellation, Explorer},
    opponent::{Strength, reply},
};
use malom_testkit::random_position;
use serde_json::{Value, json};

fn ask(call: Call, parameters: &[(&str, &str)]) -> Value {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(parameters).finish();
    let explorer = Explorer::new(Database::embedded(), Variant::Standard);
    serde_json::from_str(&explorer.answer(call, &query, std::io::empty()).unwrap()).unwrap()
}

fn outcome(position: &Position) -> Outcome {
    Database::embedded().evaluate(position).unwrap().known().unwrap().outcome()
}

#[test]
fn a_stronger_opponent_errs_less_and_the_perfect_one_never() {
    let (database, mut rng) = (Database::embedded(), Rng::with_seed(1));
    let starts = Vec::from_iter((0..500).map(|_| random_position(Sector::STANDARD_3V3, &mut rng)));
    let strengths = [Strength::Beginner, Strength::Club, Strength::Expert, Strength::Perfect];
    let blunders = strengths.map(|strength| {
        let errs = |&(&start, seed): &(&Position, u64)| {
            let turn = reply(&database, &Game::new(start, Limits::USUAL), strength, seed).unwrap();
            -outcome(&start.play(turn).unwrap()) < outcome(&start)
        };
        starts.iter().zip(0..).filter(errs).count()
    });
    assert!(blunders.is_sorted_by(|more, fewer| more > fewer) && blunders[3] == 0, "{blunders:?}");
}

#[test]
fn every_wrong_try_at_a_puzzle_has_a_refutation_that_holds() {
    for seed in 0..4 {
        let goal = [Outcome::Win, Outcome::Draw][seed % 2];
        let puzzle = ask(Call::Puzzle, &[("seed", &seed.to_string()), ("goal", &goal.to_string())]);
        let text = puzzle["position"].as_str().unwrap();
        let position: Position = text.parse().unwrap();
        assert_eq!(outcome(&position), goal);
        for turn in position.turns() {
            let attempt = ask(Call::Attempt, &[("position", text), ("move", &turn.to_string())]);
            let is_answer = puzzle["answer"] == turn.to_string();
            assert_eq!(attempt["solved"], is_answer);
            if !is_answer {
                let refutation = attempt["refutation"]["move"].as_str().unwrap();
                let after = position.play(turn).unwrap().play(refutation.parse().unwrap()).unwrap();
                let words = attempt["words"].as_str().unwrap();
                assert!(outcome(&after) < outcome(&position) && words.contains(refutation));
                assert_eq!(words.contains("only draws"), outcome(&after) == Outcome::Draw);
            }
        }
    }
}

#[test]
fn a_puzzle_asks_for_each_turn_of_its_line() {
    let puzzle = ask(Call::Puzzle, &[("goal", "win"), ("difficulty", "3")]);
    let line =
        Vec::from_iter(puzzle["line"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    assert_eq!(line.len(), 3);
    for made in [0, 2] {
        let (position, moves) = (puzzle["position"].as_str().unwrap(), line[..made].join(" "));
        let attempt =
            ask(Call::Attempt, &[("position", position), ("moves", &moves), ("move", line[made])]);
        assert_eq!((&attempt["solved"], &attempt["finished"]), (&json!(true), &json!(made == 2)));
        assert_eq!(attempt["reason"] == puzzle["reason"], made == 2);
    }
}

#[test]
fn a_view_says_why_a_game_is_over() {
    let ending = |position, moves: &str| {
        ask(Call::View, &[("position", position), ("moves", moves)])["ending"].clone()
    };
    assert_eq!(ending("a7,d7,a4,d1/g7,d6,b4,a1,g1,d2 w", ""), "Black has won: White cannot move.");
    assert_eq!(
        ending("a7,d7,g4/a4,b6,d6 w", "g4-g7xa4"),
        "White has won: Black has too few stones."
    );

    let (database, mut rng) = (Database::embedded(), Rng::with_seed(1));
    let mut boards = std::iter::repeat_with(|| random_position(Sector::STANDARD_3V3, &mut rng));
    let mut game =
        Game::new(boards.find(|it| outcome(it) == Outcome::Draw).unwrap(), Limits::USUAL);
    while game.ending().is_none() {
        game.play(malom_testkit::rank(&database, &game.position()).unwrap().best().next().unwrap())
            .unwrap();
    }
    let (start, moves) =
        (game.start().to_string(), Vec::from_iter(game.turns().iter().map(|it| it.0.to_string())));
    assert_eq!(ending(&start, &moves[..moves.len() - 1].join(" ")), Value::Null);
    assert_eq!(ending(&start, &moves.join(" ")), "The game is drawn by repetition.");
}

#[test]
fn a_view_has_the_lines_and_the_hands_of_its_variant() {
    let view = ask(Call::View, &[("variant", "mora"), ("moves", "d2")]);
    assert_eq!(
        (view["lines"].as_array().unwrap().len(), &view["in_hand"]),
        (40, &json!({"white": 11, "black": 12}))
    );
    assert_eq!(
        (&view["standing"], &view["turns"][0]["words"]),
        (&Value::Null, &json!("not known"))
    );
}

#[test]
fn a_review_stops_when_it_is_cancelled_on_the_way() {
    /// Cancels when the text before it has been read.
    struct Leaving(Cancellation);
    impl Read for Leaving {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.cancel();
            Ok(0)
        }
    }
    let (cancellation, record) = (Cancellation::default(), &b"f6,g7,b2/b4,f2,d2 w\n1. f6-a7"[..]);
    let explorer = Explorer::new(Database::embedded(), Variant::Standard);
    let text = record.chain(Leaving(cancellation.clone()));
    let answer = explorer.until(cancellation).answer(Call::Review, "", text);
    assert!(matches!(answer, Err(malom_study::Error::Cancelled)), "{answer:?}");
    assert!(explorer.answer(Call::Review, "", record).is_ok());
}

#[test]
fn a_view_has_the_usual_limits_unless_they_are_changed() {
    let start = ("position", "f6,g7,b2/b4,f2,d2 w 94");
    let usual = ask(Call::View, &[start]);
    assert_eq!(
        (&usual["standing"], &usual["verdict"]),
        (&json!("draw"), &json!("draw by the move limit"))
    );
    assert_eq!(
        (&usual["limits"]["move_limit"], &usual["limits"]["repetitions"]),
        (&json!(100), &json!(3))
    );
    for limit in ["0", "101"] {
        assert_eq!(ask(Call::View, &[start, ("move_limit", limit)])["standing"], "white");
    }
}

#[test]
fn a_link_whose_game_goes_on_past_a_limit_opens_whole() {
    let moves = ["g4-g1 a4-a1 g1-g4 a1-a4"; 3].join(" ");
    let view = ask(Call::View, &[("position", "a7,d7,g4/a4,b6,d6 w"), ("moves", &moves)]);
    assert_eq!(
        (&view["position"], &view["ending"]),
        (&json!("a7,d7,g4/a4,b6,d6 w 12"), &Value::Null)
    );
    assert!(
        view["limits"]["words"]
            .as_str()
            .unwrap()
            .contains("At ply 9 the game was drawn by repetition")
    );
}

fn reviewed(query: &str, text: &str) -> Result<Value, malom_study::Error> {
    let explorer = Explorer::new(Database::embedded(), Variant::Standard);
    let answer = explorer.answer(Call::Review, query, text.as_bytes())?;
    Ok(serde_json::from_str::<Value>(&answer).unwrap()["games"][0].take())
}

fn tree(turns: Value) -> String {
    json!({"tags": [["White", "Ada"]], "result": "0-1", "start": "", "comment": "a {b}", "turns": turns}).to_string()
}

#[test]
fn a_tree_is_written_whole_with_its_numbers() {
    let turns = json!([
        {"move": "d2", "label": "7.", "own_marks": ["!"], "comment": "first"},
        {"move": "a1", "opens": "or"},
        {"move": "a4"},
        {"move": "g7", "opens": "", "closes": 2},
        {"move": "d6"},
    ]);
    let game = reviewed("tree=true&values=false", &tree(turns)).unwrap();
    let pgn = game["pgn"].as_str().unwrap().replace('\n', " ");
    assert!(pgn.starts_with("[White \"Ada\"]"), "{pgn}");
    assert!(
        pgn.contains("{a ｛b｝} 7. d2! {first} ({or} 7. a1 a4 (7... g7)) 7... d6 0-1"),
        "{pgn}"
    );
}

#[test]
fn what_a_tree_cannot_play_is_kept_as_words_and_a_bad_one_is_refused() {
    let moves = |names: &str| Value::from_iter(names.split(' ').map(|name| json!({"move": name})));
    let game = reviewed("tree=true&values=false", &tree(moves("d2 d6 f b4"))).unwrap();
    assert_eq!(game["turns"][1]["comment"], "Not played: f b4");
    assert!(game["notes"][0].as_str().unwrap().contains("\"f\" is no turn"));
    let game = reviewed("tree=true&values=false", &tree(moves("d2 d2 b4"))).unwrap();
    assert_eq!(game["unplayed"], "d2 b4");

    let nested = Value::from_iter((0..10_000).map(|_| json!({"move": "d2", "opens": ""})));
    for (turns, cause) in [
        (json!([{"move": "d2", "closes": 1}]), "more side lines are closed"),
        (json!([{"move": "d2"}, {"move": "d6", "opens": ""}]), "never closed"),
        (json!([{"turn": "d2"}]), "unknown field"),
        (nested, "nested more than"),
    ] {
        assert!(reviewed("tree=true", &tree(turns)).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn following_the_best_turn_of_each_view_ends_a_won_game() {
    let (start, mut moves) = (("position", "f6,g7,b2/b4,f2,d2 w"), Vec::new());
    while let Some(best) =
        ask(Call::View, &[start, ("moves", &moves.join(" "))])["best"]["move"].as_str()
    {
        moves.push(best.to_owned());
    }
    assert_eq!(moves.len(), 7);
    assert_eq!(ask(Call::View, &[start, ("values", "false")])["standing"], Value::Null);
}
