//! Every command that plays or judges a game ends it by the same rules.

use std::{env, fs};

use malom_testkit::{Folder, reference};
use serde_json::json;

use crate::{Run, WON, run};

fn in_whole_game(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let tables = env::var("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder");
    run(&[arguments, &["--db", &tables]].concat(), input)
}

#[test]
fn on_the_last_ply_a_mill_is_made_and_a_block_only_draws() {
    let folder = Folder::empty();
    let path = folder.path().to_str().unwrap();
    assert_eq!(run(&["solve", "--out", path, "4v4"], "").status, 0);
    let limited = |command, start, typed: &str| {
        run(&[command, "--db", path, "--move-limit", "100", start], typed)
    };
    let line = limited("line", "a4,a7,g1/d7,g7,d2,d3 w 99", "");
    line.says("1. g1-a1xd2").says("White has won");
    let game = limited("play", "d7,g4,d1,b4/a7,g7,g1,a1 w 99", "b4-a4\n");
    assert!(!game.says("The game is drawn by the move limit.").stdout.contains("You have won"));
    limited("play", "d7,g4,d1,b4/a7,g7,g1,a1 w 98", "b4-a4\n").says("You have won");
}

#[test]
fn a_review_marks_the_turn_after_which_the_win_no_longer_fits() {
    let start = format!("{WON} 93");
    let turns = "f6-g1 b4-g4 g1-d7 d2-a7 g7-d6 g4-d5 d7-b6";
    let review = |more: &[&str]| {
        run(&[&["review", "--position", &start, "--moves", turns], more].concat(), "")
    };
    review(&[])
        .says("f6-g1??     draw by the move limit")
        .says("It turns a win into a draw. Better: f6-a7 (win in 7 plies)")
        .says("The game is drawn by the move limit.")
        .says("or after 100 plies");
    let summary = &review(&["--json", "--summary"]).objects()[0];
    assert_eq!(
        (&summary["ending"], &summary["move_limit"], &summary["repetitions"]),
        (&json!("drawn by the move limit"), &json!(100), &json!(3))
    );
    review(&["--move-limit", "0"]).says("f6-g1?      White wins in 9").says("no move limit");
}

#[test]
fn a_record_that_goes_on_past_a_draw_is_judged_to_its_end_and_says_so() {
    let turns = ["g4-g1 a4-a1 g1-g4 a1-a4"; 3].join(" ");
    let review = |more: &[&str]| {
        let arguments = ["review", "--position", "a7,d7,g4/a4,b6,d6 w", "--moves", &turns];
        run(&[&arguments, more].concat(), "")
    };
    let past = "Before 5... a4-a1 (ply 10) the game was drawn by repetition. It goes on";
    assert!(!review(&[]).says("Judged 12 of 12").says(past).stdout.contains("was decided"));
    assert!(!review(&["--repetitions", "4"]).stdout.contains("It goes on"));
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE, and the tables in MALOM_TABLES"]
fn a_win_that_repeats_is_given_away() {
    let record = fs::read(reference::path("records/repetition.pgn")).unwrap();
    let review = in_whole_game(&["review"], record);
    review.says("4.     d2-d1??     draw by repetition").says("Better: d2-d3");
    review.says("drawn by repetition.").says("The game was decided by 4. d2-d1.");
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn a_longer_way_is_a_blunder_under_the_limit_and_slower_without() {
    let start = "a7,d1,b4,b6,f6,f4,e5,d3,c3/a4,g4,d6,f2,b2,c4,e4,e3 w";
    let mistake = |limit| {
        let arguments = ["review", "--json", "--position", start, "--moves", "d3-d2"];
        in_whole_game(&[&arguments[..], &["--move-limit", limit]].concat(), "").objects()[0]["mistake"]
            .clone()
    };
    assert_eq!([mistake("100"), mistake("0")], ["blunder", "slower"]);
}
