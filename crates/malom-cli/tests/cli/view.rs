//! What people see: the board, the groups of turns, colour and the picture.

use std::{collections::BTreeSet, fs};

use malom_testkit::Folder;

use crate::{UNCOVERED, WON, run};

#[test]
fn the_board_shows_the_stones_the_lines_and_the_hands() {
    let expected = "\
7  W───────────·───────────·    Black to move
   │ ╲         │         ╱ │    White has 9 in hand
6  │   ·───────·───────B   │    Black has 10 in hand
   │   │ ╲     │     ╱ │   │
5  │   │   ·───·───·   │   │
   │   │   │       │   │   │
4  ·───·───·       W───·───·
   │   │   │       │   │   │
3  │   │   ·───·───·   │   │
   │   │ ╱     │     ╲ │   │
2  │   ·───────·───────·   │
   │ ╱         │         ╲ │
1  ·───────────B───────────·
   a   b   c   d   e   f   g

a7,e4+9/d1,f6+10 b: not covered: needs sector mora_2_2_10_9 (`malom solve --variant mora` would cover it)
";
    assert_eq!(run(&["probe", "--variant", "mora", "a7,e4+9/f6,d1+10 b"], "").stdout, expected);
    assert!(!run(&["probe", WON], "").says("B───────B").stdout.contains(['╲', '╱']));
    run(&["probe", "a7,d7,g7/a4,b6,d6 wx"], "").says("White to remove a stone");
}

#[test]
fn values_are_said_in_words() {
    let input = format!("{WON}\na7,d7,g4/a4,b6,d6 b\na7,d7/a4,b6,d6 w\n");
    let expected = "\
g7,f6,b2/b4,f2,d2 w: White wins in 7 plies
a7,d7,g4/a4,b6,d6 b: Black wins in 1 ply
a7,d7/a4,b6,d6 w: the game is over, and Black has won
";
    assert_eq!(run(&["probe", "--no-board"], input).stdout, expected);
}

#[test]
fn turns_are_grouped_by_outcome_and_each_is_listed_once() {
    let done = run(&["moves", "--no-board", WON], "");
    done.says(
        "Winning turns (5)\n  win in 7 plies (best)  f6-a7\n  win in 9 plies         f6-g1\n",
    );
    done.says("\n\nLosing turns (49)\n  loss in 24 plies       g7-b6\n");
    let names = Vec::from_iter(done.stdout.split_whitespace().filter(|word| word.contains('-')));
    assert_eq!((names.len(), BTreeSet::from_iter(&names).len()), (54, 54));
    assert!(done.stdout.lines().all(|line| line.len() <= 80));
    run(&["moves", "a7,d7,g4/a4,b6,d6,f2 w"], "")
        .says("not covered (50)\n  needs sector std_4_3_0_0  a7-a1");
}

#[cfg(target_os = "linux")]
#[test]
fn colour_needs_a_terminal_and_no_objection() {
    use std::io::Read;

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let on_a_terminal = |arguments: &[&str], no_color: &str| {
        let screen =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
        let mut child = crate::malom(arguments)
            .env_clear()
            .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
            .stdout(fs::File::options().write(true).open(name).unwrap())
            .spawn()
            .unwrap();
        // A terminal ends with an error.
        let mut shown = Vec::new();
        let _ = fs::File::from(screen).read_to_end(&mut shown);
        assert!(child.wait().unwrap().success() && !shown.is_empty());
        shown.contains(&0x1b)
    };
    assert!(on_a_terminal(&["moves", WON], ""));
    assert!(!on_a_terminal(&["moves", WON], "1"));
    assert!(!on_a_terminal(&["moves", WON, "--json"], ""));
    let piped = crate::malom(&["moves", WON]).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(piped.status.success() && !piped.stdout.contains(&0x1b));
}

fn picture(command: &str, position: &str) -> String {
    let folder = Folder::empty();
    let file = folder.path().join("board.svg");
    run(&[command, position, "--svg", file.to_str().unwrap()], "").says(" w");
    fs::read_to_string(file).unwrap()
}

#[test]
fn the_picture_marks_the_best_turns_and_no_others() {
    for (position, expected) in [
        (WON, &["f6-a7"][..]),
        ("a7,d7,g4/a4,b6,d6 w", &["g4-g7", "xa4", "xb6", "xd6"]),
        ("a7,d7+1/a4+2 w", &["g7", "xa4"]),
        (UNCOVERED, &[]),
    ] {
        let text = picture("probe", position);
        let document = roxmltree::Document::parse(&text).unwrap();
        let marks =
            document.descendants().filter_map(|node| node.attribute("id")?.strip_prefix("best-"));
        assert_eq!(Vec::from_iter(marks), expected);
    }
    let text = picture("moves", WON);
    assert!(text.contains(r##"id="g7" cx="388" cy="52" r="19" fill="#ffffff""##));
    assert!(text.contains(r##"id="b4" cx="108" cy="220" r="19" fill="#1d1d1f""##));
    assert!(
        text == include_str!("../../../../docs/board.svg"),
        "the README's picture is out of date"
    );
}

#[test]
fn a_picture_takes_one_sound_position_and_a_place_for_the_file() {
    let folder = Folder::empty();
    let file = folder.path().join("board.svg");
    let file = file.to_str().unwrap();
    run(&["probe", WON, WON, "--svg", file], "").fails_with(2, "--svg: it draws one POSITION");
    run(&["probe", "--svg", file], WON).fails_with(2, "but 0 were given");
    run(&["probe", "a7/a7 w", "--svg", file], "").fails_with(2, "overlap");
    assert!(!fs::exists(file).unwrap());
    run(&["probe", WON, "--svg", &format!("{file}/inside.svg")], "").fails_with(2, "inside.svg: ");
}
