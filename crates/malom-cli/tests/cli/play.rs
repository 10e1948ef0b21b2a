//! `malom play`.

use std::io::{Read, Write};

use malom_db::{Database, Outcome, Sector};
use malom_testkit::{all_boards, position};

use crate::{UNCOVERED, WON, finish, malom, run};

#[test]
fn following_the_hints_wins() {
    let mut child = malom(&["play", WON]).spawn().unwrap();
    let mut screen = child.stdout.take().unwrap();
    // Each prompt must arrive before the command waits.
    let mut until_prompt = || {
        let (mut text, mut byte) = (Vec::new(), [0]);
        while !text.ends_with(b"\n> ") {
            screen.read_exact(&mut byte).unwrap();
            text.extend(byte);
        }
        String::from_utf8(text).unwrap()
    };
    assert!(until_prompt().contains("You play White."));
    let mut say = |line: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        until_prompt()
    };
    for plies in [7, 5, 3, 1] {
        let hint = say("hint");
        assert!(hint.contains(&format!("(win in {plies} pl")), "{hint}");
        let reply = say(hint.split([' ', ',']).nth(1).unwrap());
        assert_eq!((reply.contains("You have won."), reply.contains("That ")), (plies == 1, false));
    }
    assert!(say("a1-a4").contains("You have won. You can undo or quit."));
    assert_eq!(finish(child, "quit\n").status, 0);
}

#[test]
fn a_mistake_is_named_punished_and_can_be_undone() {
    let done = run(&["play", WON], "undo\nB2 – A1\nundo\nhint\nf6-g1\nmoves\n");
    done.says("no turn of yours to take back")
        .says("That turns a win into a loss.\nIt allows b4-b2x")
        .says("\nBlack plays b4-b2");
    done.says("You have lost. You can undo or quit.\n> undo\n7  ·───────────·───────────W");
    done.says("Best: f6-a7 (win in 7 plies)")
        .says("That slows the win by 2 plies.")
        .says("Winning turns");
    assert_eq!(done.status, 0);
}

#[test]
fn a_removal_may_be_typed_with_its_move_or_after_it() {
    let start = "a7,d7,g4/a4,b6,d6 w";
    for input in ["g4-g7xa4\n", "g4-g7\nxa4\n", "g4-g7\na7\na4\n", "g4-g7\nundo\ng4-g7\nb6\n"] {
        run(&["play", start], input).says("You have won.");
    }
    run(&["play", start], "g4-g7\n").says("Remove one of: xa4, xb6, xd6\nremove> ");
    run(&["play", "a7,d7,g7/a4,b6,d6 wx"], "a4\n").says("You have won.");
    run(&["play", start, "--side", "black"], "undo\n")
        .says("White plays g4-g7xa4.")
        .says("You have lost.");
}

#[test]
fn bad_lines_leave_the_game_as_it_is() {
    let input = format!("what\na1-a4\n\u{1b}[2J\nf6-g1{}\n\nhint\nquit\nhelp\n", " ".repeat(5000));
    let done = run(&["play", WON], input);
    done.says("\"what\" is no turn or command")
        .says("a1-a4 is illegal")
        .says("The line is too long.");
    assert!(done.stdout.ends_with("Best: f6-a7 (win in 7 plies)\n> quit\n"), "{}", done.stdout);
}

#[test]
fn a_drawn_game_ends_at_the_third_repetition() {
    let database = Database::embedded();
    let is_drawn = |at: &_| database.probe(at).unwrap().known().unwrap().outcome() == Outcome::Draw;
    let start = all_boards(Sector::STANDARD_3V3).find(is_drawn).unwrap();
    let (mut at, mut input) = (start, String::new());
    for ply in 0..200 {
        let turn = malom_testkit::rank(&database, &at)
            .unwrap()
            .best()
            .min_by_key(ToString::to_string)
            .unwrap();
        input.extend((ply % 2 == 0).then(|| format!("{turn}\n")));
        at = at.play(turn).unwrap();
    }
    run(&["play", &start.to_string()], input).says("The game is drawn by repetition.");
}

#[test]
fn a_random_start_is_a_win_that_takes_some_play() {
    let start =
        |seed| run(&["play", "--seed", seed], "").stdout.split(':').next().unwrap().to_owned();
    assert!(start("1") == start("1") && start("1") != start("2"));
    let value = Database::embedded().probe(&position(&start("1"))).unwrap().known().unwrap();
    assert!(value.outcome() == Outcome::Win && value.plies() >= Some(5));
    run(&["play", "--from", "4v4"], "").fails_with(1, "needs sector std_4_4_0_0");
    run(&["play", UNCOVERED], "").fails_with(1, "needs sector std_5_5_0_0");
}

#[test]
fn it_says_which_sector_its_reply_needs() {
    // Only the mill that ends the game is covered.
    run(&["play", "a7,d7,g4,b2/a4,b6,d6 w"], "b2-d2\nundo\ng4-g7xa4\n")
        .says("The reply needs sector std_4_3_0_0 (`malom solve`")
        .says("You have won.");
}

#[test]
fn a_player_can_resign_offer_a_draw_and_take_either_back() {
    let done = run(&["play", WON, "--strength", "club"], "resign\nf6-a7\nundo\ndraw\nundo\nhint\n");
    done.says("> f6-a7\nYou have resigned. You can undo or quit.").says("drawn by agreement");
    done.says("Best: f6-a7 (win in 7 plies)");
    run(&["play", "a7,g7,b2/b4,f2,d2 b"], "draw\n").says("White plays on.");
}
