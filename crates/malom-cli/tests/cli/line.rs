//! `malom line`.

use malom_db::{Database, Outcome, Sector};
use malom_testkit::{all_boards, position, reference};

use crate::{UNCOVERED, WON, run};

#[test]
fn a_line_is_legal_keeps_the_value_and_lasts_as_long_as_it_says() {
    let database = Database::embedded();
    let value = |at: &_| database.probe(at).unwrap().known().unwrap();
    let mut starts = std::collections::BTreeMap::new();
    all_boards(Sector::STANDARD_3V3).for_each(|board| _ = starts.insert(value(&board), board));
    assert_eq!(starts.len(), 27);
    for (due, mut at) in starts {
        let done = run(&["line", "--json", &at.to_string()], "");
        let report = &done.objects()[0];
        let steps = report["line"].as_array().unwrap();
        for step in steps {
            let next = at.play(step["move"].as_str().unwrap().parse().unwrap()).unwrap();
            assert_eq!(
                (value(&next).outcome(), next),
                (-value(&at).outcome(), position(step["position"].as_str().unwrap()))
            );
            at = next;
        }
        match due.plies() {
            Some(plies) => {
                assert_eq!((steps.len(), at.outcome()), (plies as usize, Some(Outcome::Loss)))
            }
            None => assert!(steps.len() >= 4),
        }
        let end = if due.plies().is_some() { "game_over" } else { "repetition" };
        assert_eq!((done.status, report["end"].as_str()), (0, Some(end)));
    }
}

#[test]
fn its_turns_are_numbered_as_review_reads_them() {
    run(&["line", WON], "").says("\n  1. f6-a7     f2-d7\n").says("White has won");
    let start = "a7,g7,b2/b4,f2,d2 b";
    let done = run(&["line", start, "--no-board"], "");
    let turns = done.says("  1. ...       f2-d7\n").stdout.split("\n\n").nth(1).unwrap();
    let objects = run(&["review", "--json", "--position", start], turns).objects();
    assert!(objects.len() == 6 && objects.iter().all(|object| object["mistake"].is_null()));
}

#[test]
fn it_keeps_the_numbers_of_the_game() {
    run(&["line", WON, "--moves", "f6-a7 b4-d7 g7-a4"], "").says("\n  2. ...       ");
    run(&["line", WON, "--moves", "31. f6-a7 b4-d7"], "").says("\n 32. g7-a4");
}

#[test]
fn it_ends_at_once_if_there_is_nothing_to_play() {
    let done = run(&["line", "--json", UNCOVERED], "");
    let report = &done.objects()[0];
    assert_eq!(
        (done.status, &report["end"], &report["line"][0]),
        (1, &"not_covered".into(), &().into())
    );
    assert_eq!(run(&["line", "a7,d7/a4,b6,d6 w"], "").says("Black has won").status, 0);
    run(&["line", "a7/a7 w"], "").fails_with(2, "\"a7/a7 w\": stones: ");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn it_crosses_sectors_until_one_is_missing() {
    let folder = reference::path("malom");
    let line = |start| run(&["line", "--db", folder.to_str().unwrap(), "--json", start], "");
    assert_eq!(line("a4,a7,g4/a1,d6,f6,e5 w").objects()[0]["line"].as_array().unwrap().len(), 33);
    let opening = line("+9/+9 w");
    assert_eq!((opening.status, &opening.objects()[0]["needs"]), (1, &"std_4_4_5_5.sec2".into()));
}
