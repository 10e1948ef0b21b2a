//! `malom solve`, and the other commands on its tables.

use std::{fs, path::Path, sync::LazyLock, thread, time::Duration};

use malom_testkit::{Folder, position};
use serde_json::json;

use crate::{Run, UNCOVERED, WON, finish, malom, run};

const TOP: &str = "std_3_3_1_1";
const PLACING: &str = "a1,b4,e3+1/a7,g7,c5+1 w";
/// Drawn in 3v4, and the other side can go wrong.
const DRAWN: &str = "a7,d7,g1/a4,b6,d6,f2 w";
/// Won in 3v4, with a removal after 9 plies.
const LONG: &str = "a4,d6,f2/d7,f6,e3,d3 w";

/// A user's data folder, in which `malom solve` has run.
static HOME: LazyLock<Folder> = LazyLock::new(|| {
    let home = Folder::empty();
    in_home(&home, &["solve", TOP])
        .says("to solve: 7 tables")
        .says("of scratch disk")
        .says("wrote 7 tables");
    home
});

fn in_home(home: &Folder, arguments: &[&str]) -> Run {
    let mut command = malom(arguments);
    finish(command.env("XDG_DATA_HOME", home.path()).env("HOME", home.path()).spawn().unwrap(), "")
}

fn with_tables(arguments: &[&str]) -> Run {
    in_home(&HOME, arguments)
}

fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut files =
        Vec::from_iter(names.map(|name| (name.clone(), fs::read(folder.join(name)).unwrap())));
    files.sort();
    files
}

#[cfg(target_os = "linux")]
fn solved() -> Vec<(String, Vec<u8>)> {
    files(&HOME.path().join("malom"))
}

#[test]
fn the_commands_find_the_tables_by_themselves() {
    let probed = with_tables(&["probe", "--json", PLACING, WON]).objects();
    assert_eq!(
        probed[0],
        json!({"position": PLACING, "outcome": "draw", "plies": null, "grade": null})
    );
    assert_eq!((&probed[1]["plies"], &probed[1]["grade"]), (&json!(7), &json!(299)));

    let turns = &with_tables(&["moves", "--json", PLACING]).objects()[0]["moves"];
    assert_eq!(turns.as_array().unwrap().len(), 18);
    assert_eq!(
        turns[0],
        json!({"move": "a4", "outcome": "draw", "plies": null, "grade": null, "best": true})
    );
    for turn in turns.as_array().unwrap() {
        assert_eq!(turn["best"], turn["outcome"] == "draw");
    }
    with_tables(&["moves", PLACING]).says("draw (best)");
    with_tables(&["solve", "4v4"]).says("nothing to do");
}

#[test]
fn distances_order_the_turns_and_meet_the_move_limit() {
    let object = &with_tables(&["moves", "--json", "--distance", LONG]).objects()[0];
    assert_eq!((&object["plies"], &object["to_removal"]), (&json!(null), &json!(9)));
    for turn in object["moves"].as_array().unwrap() {
        assert_eq!(turn["best"], turn["outcome"] == "win" && turn["to_removal"] == 9);
        assert_eq!(turn.get("to_removal").is_none(), turn["outcome"] == "draw");
    }
    for (clock, in_time) in [(91, true), (92, false)] {
        let asked =
            with_tables(&["probe", "--json", "--move-limit", "100", &format!("{LONG} {clock}")]);
        assert_eq!(asked.objects()[0]["in_time"], in_time);
    }
    assert_eq!(with_tables(&["line", "--json", LONG]).objects()[0]["end"], "game_over");
    assert_eq!(
        with_tables(&["line", "--json", "--move-limit", "8", LONG]).objects()[0]["end"],
        "move_limit"
    );
    with_tables(&["play", LONG, "--side", "black"]).says("White plays ");

    let folder = Folder::empty();
    let db = folder.path().to_str().unwrap();
    run(&["solve", "--no-distances", "--out", db, "3v4"], "").says("wrote 3 tables");
    assert_eq!(
        run(&["probe", "--json", "--distance", "--db", db, LONG], "").objects()[0]
            .get("to_removal"),
        Some(&json!(null))
    );
    assert_eq!(run(&["line", "--db", db, LONG], "").says("needs std_3_4_0_0.dtr").status, 1);
}

#[test]
fn traps_count_the_replies_that_lose() {
    let object = &with_tables(&["moves", "--json", "--traps", DRAWN]).objects()[0];
    let turns = object["moves"].as_array().unwrap();
    let trap = turns.iter().max_by_key(|turn| turn["losing_replies"].as_u64()).unwrap();
    let after = position(DRAWN).play(trap["move"].as_str().unwrap().parse().unwrap()).unwrap();
    let replies = &with_tables(&["moves", "--json", &after.to_string()]).objects()[0]["moves"];
    let losing =
        replies.as_array().unwrap().iter().filter(|reply| reply["outcome"] == "loss").count();
    assert!(
        losing > 0
            && trap["losing_replies"] == losing
            && trap["replies"] == replies.as_array().unwrap().len()
    );
    with_tables(&["moves", "--traps", DRAWN]).says(&format!("{losing} of "));
}

#[test]
fn what_is_not_covered_points_to_the_solver() {
    let done = run(&["probe", UNCOVERED], "");
    assert_eq!(done.says("needs sector std_5_5_0_0 (`malom solve` would cover it)").status, 1);
    assert_eq!(
        run(&["probe", "--json", UNCOVERED], "").objects()[0]["hint"],
        "`malom solve` would cover it"
    );
    let own = Folder::empty();
    let (path, name) = (own.path().to_str().unwrap(), own.path().display());
    run(&["probe", "--db", path, UNCOVERED], "").says(&format!("`malom solve --out '{name}'`"));
    // No game comes to these hands.
    assert!(!run(&["probe", "a1+7/g7+2 w"], "").says("not covered").stdout.contains("solve"));
}

#[test]
fn info_verify_review_and_match_use_the_tables() {
    let info = &with_tables(&["info", "--json", "3v4"]).objects()[0];
    let row = &info["sectors"][0];
    assert_eq!([&row["wins"], &row["draws"], &row["losses"]], [102_281, 658_117, 0]);
    assert_eq!(
        (&row["table"], &row["sector_file"], &info["missing"]),
        (&json!(true), &json!(false), &json!([]))
    );

    assert_eq!(with_tables(&["verify"]).says("tables: 7 ok, 0 partly checked, 0 failed").status, 0);
    assert_eq!(with_tables(&["verify", "--all", "3v3"]).says("tables: 1 ok").status, 0);

    let review = with_tables(&[
        "review",
        "--json",
        "--position",
        "a1,d1,c5+1/a7,d7,e3+1 w",
        "--moves",
        "b2",
    ]);
    assert_eq!(review.objects()[0]["outcome"], "draw");

    let standings =
        &with_tables(&["match", "perfect", "random", "--from", TOP, "--games", "20", "--json"])
            .objects()[0];
    assert_eq!([&standings["first"]["blunders"], &standings["first"]["losses"]], [0, 0]);
    assert!(standings["second"]["blunders"].as_u64().unwrap() > 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_damaged_table_is_named_gives_no_answer_and_is_made_again() {
    let folder = Folder::empty();
    for (name, mut bytes) in solved() {
        if name == "std_3_4_0_0.wdl" {
            let half = bytes.len() / 2;
            bytes[half..].fill(0);
        }
        folder.write(&name, bytes);
    }
    let db = folder.path().to_str().unwrap();
    let verified = run(&["verify", "--db", db], "");
    assert_eq!(verified.says("std_3_4_0_0.wdl: the block at byte").says("1 failed").status, 2);
    run(&["probe", "--db", db, "b2,d2,f4/b4,b6,d6,f6 w"], "").fails_with(2, "std_3_4_0_0.wdl");
    run(&["solve", "--out", db, TOP], "").says("to make again").says("wrote 1 table");
    assert!(files(folder.path()) == solved());
}

#[cfg(target_os = "linux")]
#[test]
fn killed_runs_and_a_full_disk_end_in_the_same_bytes() {
    let folder = Folder::empty();
    let arguments = ["solve", "--out", folder.path().to_str().unwrap(), TOP];
    // A limit on the size of files stands in for a full disk.
    let script = r#"trap "" XFSZ && ulimit -f 3000 && exec "$0" "$@""#;
    let full = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_malom")])
        .args(arguments)
        .output()
        .unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&full.stderr).contains(".malom-solve.scratch"));

    for awaited in ["std_4_3_0_0.wdl", "std_4_4_0_0.wdl"] {
        let mut child = malom(&arguments).spawn().unwrap();
        while !folder.path().join(awaited).exists() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(run(&arguments, "").status, 0);
    assert!(files(folder.path()) == solved());
}

#[test]
fn a_dry_run_and_a_refusal_write_nothing() {
    let folder = Folder::empty();
    let out = folder.path().to_str().unwrap();
    run(&["solve", "--dry-run", "--out", out], "").says("to solve: 498 tables").says("of memory");
    run(&["solve", "--dry-run", "--out", out, "--variant", "lask"], "").says("3070 tables");
    run(&["solve", "--out", out, "std_3_3_5_0"], "").fails_with(2, "no game comes to");
    assert_eq!(files(folder.path()), []);
}

#[test]
fn the_commands_answer_for_the_other_games() {
    let home = Folder::empty();
    let malom = |arguments: &str, position: &[&str]| {
        in_home(&home, &[&Vec::from_iter(arguments.split(' ')), position].concat())
    };
    let diagonal = ["a7,b6,g1/a4,d2,f6 w"];
    malom("probe --variant mora", &diagonal).says("`malom solve --variant mora` would cover it");
    malom("solve --variant mora 3v3", &[]).says("wrote 1 table");
    malom("line --variant mora", &diagonal).says("g1-c5x");
    malom("info --variant mora 3v3", &[]).says("1 of 1216 sectors");

    // In Lasker Morris, a win may take moves while stones are in hand.
    malom("solve lask_1_1_2_2", &[]).says("wrote");
    let drawn =
        malom("sample 5 --format jsonl --distance --to-removal 3- --sector lask_2_3_1_0", &[])
            .objects();
    assert!(drawn.len() == 5 && drawn.iter().all(|it| it["to_removal"].as_u64() >= Some(3)));
    malom("puzzles 1 --length 2- --sector lask_2_3_1_0", &[]).says(" to move and ");
    malom("verify", &[]).says("0 partly checked, 0 failed");
}
