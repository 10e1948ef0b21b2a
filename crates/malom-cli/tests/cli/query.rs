//! `malom probe` and `malom moves`.

use std::io::{BufRead, BufReader, Write};

use malom_testkit::{Folder, SectorFile, reference, sector};
use serde_json::{Value, json};

use crate::{UNCOVERED, WON, finish, malom, run};

#[test]
fn json_follows_the_contract_to_the_letter() {
    let done = run(&["probe", WON, UNCOVERED, "--json", "a7/a7 w"], "");
    let expected = [
        format!(r#"{{"position":"{WON}","outcome":"win","plies":7,"grade":299}}"#),
        format!(
            r#"{{"position":"{UNCOVERED}","outcome":null,"missing":["std_5_5_0_0.sec2"],"hint":"`malom solve` would cover it"}}"#
        ),
        r#"{"position":"a7/a7 w","outcome":null,"error":"stones: White and Black overlap on a7"}"#
            .to_owned(),
    ];
    assert_eq!(done.stdout.lines().collect::<Vec<_>>(), expected);
    assert_eq!((done.status, done.stderr.as_str()), (2, ""));
}

#[test]
fn the_worst_position_decides_the_exit_status() {
    for command in ["probe", "moves"] {
        assert_eq!(run(&[command], "").status, 0);
        assert_eq!(run(&[command, WON], "").status, 0);
        assert_eq!(run(&[command, UNCOVERED, WON], "").status, 1);
        assert_eq!(run(&[command, "nonsense", UNCOVERED, WON], "").status, 2);
        assert_eq!(run(&[command, "--variant", "chess", WON], "").status, 2);
    }
}

#[test]
fn moves_lists_every_turn_best_first() {
    let blocked = "a4,a7,d7,g7/a1,b4,d6,g4 w";
    let objects = run(&["moves", "--json", WON, blocked, "a7,d7,g4/a4,b6,d6,f2 w"], "").objects();
    let moves = objects[0]["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 54);
    assert_eq!(moves[0], json!({"move":"f6-a7","outcome":"win","plies":7,"grade":299,"best":true}));
    assert_eq!(
        moves[1],
        json!({"move":"f6-g1","outcome":"win","plies":9,"grade":299,"best":false})
    );
    assert_eq!(
        objects[1],
        json!({"position":blocked,"outcome":"loss","plies":0,"grade":-299,"moves":[]})
    );
    let last = objects[2]["moves"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["outcome"], &last["missing"]), (&Value::Null, &json!(["std_4_3_0_0.sec2"])));
}

#[test]
fn people_get_words_and_errors_go_to_standard_error() {
    let done = run(&["probe"], format!("{WON}\n\nnonsense\n{UNCOVERED}\n"));
    assert!(done.stdout.contains("White wins in 7 plies"), "{}", done.stdout);
    assert!(done.stdout.contains("not covered: needs sector std_5_5_0_0"), "{}", done.stdout);
    assert!(done.stderr.starts_with("malom: line 3: position: \"nonsense\""), "{}", done.stderr);
}

#[test]
fn the_folder_comes_from_the_flag_or_the_environment() {
    let start = sector("lask_0_0_10_10");
    let folder = Folder::with_values(&[(start, -40), (sector("lask_0_1_10_9"), 0)]);
    folder.add(&SectorFile::new(start));
    folder.write("lask_0_1_10_9.sec2", "<html>");
    let path = folder.path().to_str().unwrap();
    let arguments = ["probe", "a1+9/+10 b", "-+10/-+10 w", "--variant", "lask", "--json"];
    for command in [malom(&arguments).args(["--db", path]), malom(&arguments).env("MALOM_DB", path)]
    {
        let done = finish(command.spawn().unwrap(), "");
        let [damaged, drawn] = &done.objects()[..] else { panic!("{}", done.stdout) };
        assert!(damaged["error"].as_str().unwrap().contains("lask_0_1_10_9.sec2: it is an HTML"));
        assert_eq!(
            *drawn,
            json!({"position":"-+10/-+10 w","outcome":"draw","plies":null,"grade":-40})
        );
        assert_eq!(done.status, 2);
    }
    assert_eq!(finish(malom(&["probe", WON]).env("MALOM_DB", "").spawn().unwrap(), "").status, 0);
    let absent = run(&["probe", "--db", "no-such-folder", WON], "");
    assert!(absent.status == 2 && absent.stderr.contains("no-such-folder"), "{}", absent.stderr);
}

#[test]
fn a_program_can_wait_for_each_answer() {
    let mut child = malom(&["probe", "--json"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // The second write ends inside a line, and its answer must come all the same.
    for (sent, expected) in
        [("x\n", "error"), (&format!("{WON}\n+9/"), "win"), ("+9 w\r", "missing")]
    {
        child.stdin.as_mut().unwrap().write_all(sent.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(expected));
    }
    assert_eq!(finish(child, "").status, 2);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let review = ["review", "--position", WON, "--moves", "f6-a7"];
    let commands: [&[&str]; 7] = [
        &["moves"],
        &["line", WON],
        &["play"],
        &review,
        &["info"],
        &["export", "3v3"],
        &["completions", "zsh"],
    ];
    for arguments in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = finish(
            malom(arguments).stdout(writer).spawn().unwrap(),
            format!("{WON}\n").repeat(1000),
        );
        assert_eq!((done.status, done.stderr.as_str()), (0, ""), "{arguments:?}");
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let help = run(&["--help"], "").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert_eq!(names.len(), 18);
    let scripts = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| run(&["completions", shell], ""));
    for name in names.into_iter().filter(|name| *name != "help") {
        run(&[name, "--help"], "").says(&format!("\n  malom {name} "));
        scripts.iter().for_each(|script| _ = script.says(name).says("no-board"));
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_official_folder_answers_through_the_command() {
    let folder = reference::path("malom");
    let arguments = ["moves", "--json", "--db", folder.to_str().unwrap()];
    let done = run(&arguments, "b4+8/a1+8 w\na7,d7+6/a4,b6,d2+6 w\n");
    let objects = done.objects();
    assert_eq!(
        (done.status, &objects[0]["grade"], &objects[1]["plies"]),
        (0, &json!(59), &json!(28))
    );
}
