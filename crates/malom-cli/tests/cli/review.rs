//! `malom review`.

use malom_testkit::{Folder, reference};
use serde_json::{Value, json};

use crate::{Run, WON, run};

const TURNS: &str = "f6-g1 b4-g4 b2-a1 g4-b2xa1";
const FEN: &str = "********/*O*@@O@*/*O****** w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";

fn main_line(done: &Run) -> Vec<Value> {
    let mut objects = done.objects();
    for object in &mut objects {
        object.as_object_mut().unwrap().remove("variations");
    }
    objects
}

#[test]
fn mistakes_are_marked_with_the_better_turns() {
    let done = run(&["review", "--position", WON, "--moves", TURNS], "");
    done.says("  1.     f6-g1?      White wins in 9 plies\n");
    done.says("It slows the win by 2 plies. Better: f6-a7 (win in 7 plies)\n  1...   b4-g4   ");
    done.says("b2-a1??").says("It turns a win into a loss. Better: g1-a7, g1-d7 (win in 7 plies)");
    done.says("White: 1 turn changed the outcome, and 1 slowed the win.\nBlack: 0 turns");
    let objects = run(&["review", "--json", "--position", WON], TURNS).objects();
    let blunder = json!({
        "ply": 3, "number": 2, "side": "white", "position": "g7,g1,b2/g4,f2,d2 w 2", "move": "b2-a1",
        "outcome": "loss", "plies": 2, "grade": -299, "mistake": "blunder", "better": ["g1-a7", "g1-d7"], "game": 1,
        "reason": {
            "kind": "mill", "line": ["b2-a1", "g4-b2xg7"], "difficulty": 2,
            "text": "It allows g4-b2xg7, which closes a mill. White loses the game. With g1-a7 that does not happen.",
            "hint": "It allows g4-b2xg7, which closes a mill. White loses the game.",
            "shown_after": 1, "stones": ["f2", "d2"], "points": ["b2"],
        },
    });
    assert_eq!((done.status, &objects[2]), (0, &blunder));
    let mistakes = Vec::from_iter(objects.iter().map(|object| object["mistake"].as_str()));
    assert_eq!(mistakes, [Some("slower"), None, Some("blunder"), None]);
}

#[test]
fn every_way_to_write_a_game_gives_the_same_review() {
    let expected = run(&["review", "--json", "--position", WON], TURNS).objects();
    let exported = format!(
        "[Event \"A [small] \\\"game]\"]\r\n[Result \"0-1\"]\r\n[Variant \"Nine Men's Morris\"]\r\n\
         [FEN \"{FEN}\"]\r\n[SetUp \"1\"]\r\n\r\n{{A start (of sorts}}\r\n\
         1. f6-g1?! (1. f6-a7 {{best)}} (1. g7-d6) b4-d7) 1... b4-g4 $1\r\n\
         2. b2-a1?? {{over\r\ntwo lines}} g4-b2! {{a mill}}xa1 0-1\r\n"
    );
    let forms: [Vec<u8>; 8] = [
        format!("{WON}\n{TURNS}").into(),
        format!("# a game\n\"{FEN}\" # its start\n1.f6-g1 b4-g4 2.b2-a1 g4-b2 xa1 *").into(),
        format!("{WON}\rF6-G1,\u{a0}B4 – G4; b2-a1\rg4-b2 × A1\r½–½").into(),
        format!("{WON}\n1) f6-g1 b4-g4\n2) b2-a1 g4-b2\n2… xa1 1/2-1/2").into(),
        format!("[Position \"{WON}\"] 1 \"f6-g1\"\t\"b4-g4\" 2 b2-a1 g4-b2xa1").into(),
        exported.clone().into(),
        format!("\u{feff}{exported}").into(),
        format!("\u{feff}{exported}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let folder = Folder::empty();
    for form in forms {
        folder.write("game.pgn", &form);
        let done = run(&["review", "--json", folder.path().join("game.pgn").to_str().unwrap()], "");
        assert_eq!(
            (done.stderr.as_str(), &main_line(&done)),
            ("", &expected),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn it_says_where_coverage_begins() {
    let done =
        run(&["review", "--position", "a7,d7,g1/a4,b6,d6,f2 b"], "31... f2-d2 32. g1-g7xd2 a4-a1");
    done.says("Not covered, for want of sector std_3_4_0_0 (`malom solve` would cover it):\n  31...  f2-d2\n");
    assert_eq!(
        done.says("Coverage begins at 32. g1-g7xd2 (ply 2).").says("  32...  a4-a1").status,
        0
    );
    assert_eq!(run(&["review"], "1. d6 f4 2. d2 b4").says("No turn is covered.").status, 1);
}

#[test]
fn the_summary_names_the_turn_that_decided_and_what_was_not_judged() {
    let done = run(&["review", "--position", WON], TURNS);
    done.says("Judged 4 of 4 turns.\n")
        .says("The game was decided by 2. b2-a1. g1-a7, g1-d7 would have held the win.");
    let done =
        run(&["review", "--position", "a7,d7,g1/a4,b6,d6,f2 b"], "31... f2-d2 32. g1-g7xd2 a4-a1");
    done.says("Not judged: 31... f2-d2 (ply 1).").says("A grade ranks draws");
}

#[test]
fn a_file_of_games_is_summed_up_by_player_and_a_bad_game_stops_no_other() {
    let game = |white: &str, turns: &str| {
        format!("[White \"{white}\"]\n[Black \"Bo\"]\n[FEN \"{WON}\"]\n\n{turns}\n\n")
    };
    let file = [
        game("Al\u{1b}[2J", TURNS),
        game("Cy", "f6-a7 zz"),
        game("Cy", "f6-f2"),
        game("Al\u{1b}[2J", "f6-g1"),
    ]
    .concat();
    let done = run(&["review", "--summary"], file.clone());
    done.fails_with(2, "game 2: line 11: \"zz\"").fails_with(2, "game 3: line 17: ");
    let row = done.stdout.lines().find(|line| line.starts_with("Al\\u{1b}[2J")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(1)), ["2", "3", "3", "1", "2"]);
    assert!(!done.stdout.contains('\u{1b}'));

    let numbers = Vec::from_iter(
        run(&["review", "--json"], file.clone()).objects().iter().map(|it| it["game"].clone()),
    );
    assert_eq!(numbers, [1, 1, 1, 1, 4]);
    let summary = &run(&["review", "--json", "--summary"], file).objects()[0];
    assert_eq!((&summary["deciding_ply"], &summary["white"]["blunders"]), (&json!(3), &json!(1)));
}

#[test]
fn all_that_it_prints_can_be_read_back() {
    let game = format!("[Site \"D:\\\\a \\\"b\\\"\"]\n[FEN \"{WON}\"]\n1. f6-g1 ; slow }} [x]\nb4-g4 (b4-d7) 2. b2-a1 g4-b2xa1 0-1\n").repeat(2);
    let expected = run(&["review", "--json"], game.clone());
    assert_eq!(expected.objects().len(), 8);
    for flags in [["review", "--json"], ["review", "--pgn"]] {
        let again = run(&["review", "--json"], run(&flags, game.clone()).stdout);
        assert_eq!((again.stderr.as_str(), &again.stdout), ("", &expected.stdout), "{flags:?}");
    }
    let again = run(&["review", "--json"], run(&["review"], game.clone()).stdout);
    assert_eq!((again.stderr.as_str(), again.objects()), ("", main_line(&expected)));
    let annotated = run(&["review", "--pgn"], game);
    annotated
        .says("[Site \"D:\\\\a \\\"b\\\"\"]")
        .says("{slow ｝ [x]}")
        .says("(1... b4-d7")
        .says("b2-a1??")
        .says("0-1");
    assert_eq!(run(&["review", "--pgn"], annotated.stdout.clone()).stdout, annotated.stdout);

    for flags in [&["line", WON][..], &["line", WON, "--no-board"], &["line", WON, "--json"]] {
        let objects = run(&["review", "--json"], run(flags, "").stdout.repeat(2)).objects();
        assert_eq!((objects.len(), &objects[13]["game"]), (14, &json!(2)), "{flags:?}");
    }
}

#[test]
fn a_covered_turn_can_show_a_mistake_in_a_position_that_is_not() {
    let review =
        |turn| run(&["review", "--json", "--position", "a7,d7,g4/a4,f2,b4,a1 w"], turn).objects();
    let ranked = &run(&["moves", "--json", "a7,d7,g4/a4,f2,b4,a1 w"], "").objects()[0];
    assert!(ranked["outcome"].is_null() && ranked["moves"][0]["outcome"] == "win", "{ranked}");
    assert_eq!(review("g4-g7xa4")[0]["mistake"], "blunder");
    assert!(review("g4-g1")[0]["mistake"].is_null());
}

#[test]
fn an_illegal_turn_is_reported_with_its_number() {
    let done = run(&["review"], "1. d6 f4\r\n2. d2 d6");
    done.fails_with(2, "standard input: line 2: Black's turn 2 (ply 4): d6 is illegal: ")
        .says("2.     d2");
    for (turns, cause) in [
        (
            "a7 a1 d7 d1 g7 g1",
            "(ply 5): g7 is illegal: it closes a mill, but no removal is written",
        ),
        ("1. 20 5 2. 20", "(ply 3): 20 (d2) is illegal: d2 is taken\n"),
        ("a1,a4,b4,d3/d7,g7,g4 w a1-g1", "a1-g1 is illegal: g1 is not next to a1\n"),
        ("a7 a1 d7 d1 G7 × B4", "G7 × B4 (g7xb4) is illegal: Black has no stone on b4\n"),
        ("a7,d7+3/a1,d1,g1,b4 w g7xa1", "is illegal: a1 stands in a mill, and Black has a stone"),
        ("a7 a1 d7 xa1", "White's turn 2 (ply 3): d7 xa1 (d7xa1) is illegal: it closes no mill"),
        ("a7 a1 d7 d1 g7xa1xd1", "Black's turn 3 (ply 6): xd1 is illegal: no removal is pending"),
    ] {
        run(&["review", "--moves", turns], "").fails_with(2, cause);
    }
    run(&["review", "--position", WON], format!("{TURNS} g7-g4")).fails_with(2, "the game is over");
    let unfinished = run(&["review", "--position", WON], TURNS.replace("xa1", ""));
    unfinished.fails_with(0, "the last turn, g4-b2, has no removal yet").says("b2-a1??");
}

#[test]
fn what_came_before_an_illegal_turn_counts_and_nothing_leaves_the_file() {
    let game = |turns: &str| format!("[White \"Al\"]\n[FEN \"{WON}\"]\n\n{turns}\n\n");
    let file =
        [game("f6-a7 b4-d7 b2-a1 a1-a4! {mine} g7-g4"), game("f6-a7 zz {kept}"), game("f6-g1")]
            .concat();
    let done = run(&["review", "--summary"], file.clone());
    done.fails_with(2, "game 1: line 4: Black's turn 2 (ply 4): a1-a4 is illegal")
        .says("Judged 3 of 5 turns.\nThe review stops at 2... a1-a4, which is illegal.\n")
        .says("Of the turns judged, the last to change the outcome was 2. b2-a1.");
    let row = done.stdout.lines().find(|line| line.starts_with("Al ")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(1)), ["2", "3", "3", "1", "1"]);
    assert_eq!(done.stdout.matches("decided").count(), 0);

    let annotated = run(&["review", "--pgn"], file);
    annotated.says("b2-a1??").says("a1-a4!").says("{mine}").says("g7-g4").says("f6-a7 zz {kept}");
    assert_eq!(run(&["review", "--pgn"], annotated.stdout.clone()).stdout, annotated.stdout);
}

#[test]
fn a_game_is_decided_by_a_blunder_only_if_it_ended_that_way() {
    let summary = |result: &str| run(&["review", "--position", WON], format!("{TURNS} {result}"));
    summary("0-1").says("decided by 2. b2-a1.").says("The record's result is 0-1: Black won.");
    for result in ["1-0", "1/2"] {
        let done = summary(result);
        assert!(
            !done
                .says("The last turn to change the outcome was 2. b2-a1.")
                .stdout
                .contains("decided")
        );
    }
    let object =
        &run(&["review", "--json", "--summary", "--position", WON], format!("{TURNS} 1:0"))
            .objects()[0];
    assert_eq!((&object["result"], &object["deciding_ply"]), (&json!("1-0"), &json!(null)));
}

#[test]
fn variations_are_judged_and_each_line_is_named_by_its_tags() {
    let line =
        |name: &str, turns: &str| format!("[Opening \"{name}\"]\n[FEN \"{WON}\"]\n{turns} *\n");
    let file = line("The f6-a7 line", "1. f6-a7 (1. f6-g1 b4-g4 2. b2-a1 (2. g1-a7)) b4-d7")
        + &line("Other", "f6-a7");
    let done = run(&["review"], file.clone());
    done.says("Game 1, The f6-a7 line\n").says("Game 2, Other\n");
    done.says("  > In place of f6-a7:\n  > 1.     f6-g1?      White wins in 9 plies\n");
    done.says("  > > 2.     g1-a7       White wins in 7 plies\n  1...   b4-d7");
    done.says(
        "In 2 variations, with 4 of 4 turns judged: 1 turn changed the outcome, and 1 slowed",
    );
    done.says("Their blunders: 2. b2-a1 after 1. f6-g1.").says("White: 0 turns changed");
    assert_eq!(run(&["review", "--json"], done.stdout).objects().len(), 3);

    let objects = run(&["review", "--json"], file).objects();
    let blunder = &objects[0]["variations"][0][2];
    assert_eq!(
        (objects.len(), &blunder["ply"], &blunder["mistake"]),
        (3, &json!(3), &json!("blunder"))
    );

    for (turns, cause) in [
        ("1. f6-a7 (1. f6-f2) b4-d7", "in a variation, White's turn 1 (ply 1): f6-f2 is illegal"),
        ("1. f6-a7 (1... b4-a1) b4-d7", "a variation takes the place of the turn before it"),
    ] {
        run(&["review"], line("Bad", turns)).fails_with(2, cause).says("Judged 2 of 2 turns.");
    }
}

#[test]
fn bytes_that_are_no_utf8_are_refused_with_their_line() {
    for mark in [&b""[..], b"\xef\xbb\xbf"] {
        let file =
            [mark, b"[Event \"x\"]\n[White \"M\xfcller\"]\n1. d2 *\n[White \"Ada\"]\n1. d6 *"]
                .concat();
        let done = run(&["review", "--pgn"], file);
        done.fails_with(2, "game 1: line 2: it is not UTF-8 text; save it as UTF-8").says("Ada");
        assert!(!done.stdout.contains("ller"));
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_reference_records_are_read_rightly() {
    let review = |flags: &[&str], name: &str| {
        let path = reference::path("records").join(name);
        run(&[&["review", path.to_str().unwrap()], flags].concat(), "")
    };
    let games = review(&["--json", "--summary"], "empty-game.pgn").objects();
    let read = Vec::from_iter(
        games.iter().map(|game| json!([game["white_name"], game["white"]["turns"]])),
    );
    assert_eq!(read, [json!(["Ada", 0]), json!(["Cleo", 5]), json!(["Ada", 1])]);
    review(&[], "latin1.pgn").fails_with(2, "line 1: it is not UTF-8");
    review(&[], "nmm-start.txt").says("f4,d2+7/b4,d6+7 w");
    review(&["--pgn"], "marks.pgn").says("f6-a7!!").says("b4-d7!?").says("g7-a4!");
    review(&["--pgn"], "result-tag.pgn").says("0-1\n\n");
    review(&["--pgn"], "glyph.pgn").says("b4 = 3.").says("d1?? ∓ {too slow}");
    assert_eq!(review(&["--json", "--summary"], "result.pgn").objects()[0]["result"], "1/2-1/2");
}

#[test]
fn a_record_that_is_unclear_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "it has no turn"),
        ("d6\nf4 a1a4", "line 2: \"a1a4\" is not a turn"),
        ("d6 d4", "\"d4\" is not a turn"),
        ("1. d6 2 3 f4", "the number \"3\" stands where a turn"),
        ("1. 5 25", "points from 1 to 24"),
        (
            "1. d2 d6\n2. f4\n3. a1",
            "line 3: the number 3. stands before a1, which is Black's turn 2",
        ),
        ("d6\n{never\nclosed", "line 2: the { is never closed"),
        ("d6 (f4 (a1)", "the ( is never closed"),
        ("[Event \"x\nd6]", "has no closing \"]"),
        ("Some words", "it has no turn"),
        ("[FEN \"a7/a7 w\"] d6", "line 1: stones: "),
        ("[FEN \"+9/+9 w\"]\n+9/+9 b\nd6", "line 2: line 1 has given another start"),
        ("[Variant \"Russian Mill\"] d6", "choose a variant; see --variant"),
    ] {
        run(&["review"], text).fails_with(2, cause);
    }
    run(&["review", "--variant", "mora"], "[Variant \"Morabaraba\"] d6").says("mora_");
    run(&["review", "--variant", "lask"], "[Variant \"Lasker Morris\"] d6 a1 d6-d7")
        .says("The game is one of \"Lasker Morris\", but is judged as lask, as was asked.");
    run(&["review", "--variant", "std"], "[Variant \"Lasker Morris\"] d6")
        .fails_with(2, "is not the std");
    run(&["review", "--position", WON], "+9/+9 w\nd6")
        .fails_with(2, "not at the position that was given; see --position");
    run(&["review"], format!("d6 {}", "(".repeat(100_000)))
        .fails_with(2, "nested more than 64 deep");
    run(&["review"], "d6{}".repeat(300_000)).fails_with(2, "at most 1048576 bytes");
    run(&["review"], "d6{}".repeat(250_000)).fails_with(2, "(ply 2)");
    run(&["review", "no-such-game.pgn"], "").fails_with(2, "no-such-game.pgn: ");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn an_opening_is_reviewed_from_the_official_files() {
    let folder = reference::path("malom");
    let done = run(
        &["review", "--db", folder.to_str().unwrap()],
        "1. a4 g7 2. a7 g4 3. a1xg7 d6 4. b2 f2 5. c3",
    );
    done.says("Coverage begins at 1. a4 (ply 1).").says("??").says("Not covered");
}
