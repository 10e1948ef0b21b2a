//! `malom pack`, and the other commands on its file.

use std::{fs, sync::LazyLock, thread, time::Duration};

use malom_testkit::Folder;

use crate::{Run, UNCOVERED, WON, finish, malom};

/// Drawn in 3v4, and the other side can go wrong.
const DRAWN: &str = "a7,d7,g1/a4,b6,d6,f2 w";
/// Won in 3v4, with a removal after 9 plies.
const LONG: &str = "a4,d6,f2/d7,f6,e3,d3 w";

/// It has the folder `tables`, and `mill.malom` from that.
static PLACE: LazyLock<Folder> = LazyLock::new(|| {
    let place = Folder::empty();
    run_in(&place, &["solve", "--out", "tables", "3v4"]).says("wrote 3 tables");
    run_in(&place, &["pack", "--db", "tables", "--out", "mill.malom"])
        .says("to pack: 3 of the 498 sectors of std, into mill.malom")
        .says("of scratch disk")
        .says("mill.malom: the game std in ");
    place
});

fn run_in(place: &Folder, arguments: &[&str]) -> Run {
    finish(malom(arguments).current_dir(place.path()).spawn().unwrap(), "")
}

#[test]
fn the_commands_print_what_they_do_from_the_folder() {
    PLACE.write("game.txt", "a4-d2");
    for command in [
        &["probe", "--json", "--distance", DRAWN, LONG][..],
        &["moves", "--distance", LONG],
        &["line", LONG],
        &["review", "--json", "--position", LONG, "game.txt"],
        &["sample", "--sector", "3v4", "20", "--seed", "1"],
        &["puzzles", "--sector", "3v4", "2", "--seed", "1"],
        &["match", "perfect", "ab+db", "--from", "3v4", "--games", "4", "--seed", "1", "--json"],
    ] {
        let [own, expected] =
            ["mill.malom", "tables"].map(|db| run_in(&PLACE, &[command, &["--db", db]].concat()));
        assert_eq!((own.status, &own.stdout), (0, &expected.stdout), "{command:?}: {}", own.stderr);
    }
    let lacking = run_in(&PLACE, &["probe", "--db", "mill.malom", UNCOVERED]);
    assert_eq!(lacking.says("beside the packed file").status, 1);
}

#[test]
fn info_and_a_second_run_give_the_fingerprint_and_verify_reads_it_all() {
    let info = run_in(&PLACE, &["info", "--db", "mill.malom", "--json"]).objects().remove(0);
    let fingerprint =
        format!("fingerprint {}", info["packed_files"][0]["fingerprint"].as_str().unwrap());
    run_in(&PLACE, &["info", "--db", "mill.malom"]).says(&fingerprint).says("3 of 498 sectors");
    run_in(&PLACE, &["pack", "--db", "tables", "--out", "mill.malom"])
        .says("nothing to do")
        .says(&fingerprint);
    let verified = run_in(&PLACE, &["verify", "--db", "mill.malom"]);
    assert_eq!(verified.says("ok     std_3_4_0_0 in mill.malom").says("3 ok").status, 0);

    let mut bytes = fs::read(PLACE.path().join("mill.malom")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    PLACE.write("changed.malom", &bytes);
    let verified = run_in(&PLACE, &["verify", "--db", "changed.malom"]);
    assert_eq!(verified.says("FAILED changed.malom: the block at byte").status, 2);
    PLACE.write("cut.malom", &bytes[..bytes.len() / 2]);
    run_in(&PLACE, &["probe", "--db", "cut.malom", WON])
        .fails_with(2, "cut.malom: it is cut short");
}

#[test]
fn wrong_places_are_refused_and_a_dry_run_leaves_nothing() {
    let place = Folder::empty();
    run_in(&place, &["pack", "--db", ".", "--out", "mill.malom"])
        .fails_with(2, "`malom solve --out");
    run_in(&PLACE, &["pack", "--db", "tables", "--out", "dry.malom", "--dry-run"]).says("needs");
    for command in ["solve", "generate"] {
        run_in(&PLACE, &[command, "--out", "mill.malom", "3v3"]).fails_with(2, "not a folder");
    }
    assert!(!PLACE.path().join("dry.malom.unfinished").exists());
}

#[test]
fn a_killed_run_goes_on_to_the_same_bytes() {
    let arguments = ["pack", "--db", "tables", "--out", "killed.malom"];
    let mut child = malom(&arguments).current_dir(PLACE.path()).spawn().unwrap();
    let piece = PLACE.path().join("killed.malom.unfinished/std_3_4_0_0.Outcomes.keys.piece");
    while !piece.exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(run_in(&PLACE, &arguments).status, 0);
    let [again, first] =
        ["killed.malom", "mill.malom"].map(|it| fs::read(PLACE.path().join(it)).unwrap());
    assert!(again == first && !piece.parent().unwrap().exists());
}
