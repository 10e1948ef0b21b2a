//! `malom generate`.

use std::io::{BufRead, BufReader};

use malom_testkit::Folder;

use crate::{malom, run};

#[test]
fn it_says_what_it_needs_and_refuses_what_it_cannot_solve() {
    let folder = Folder::empty();
    let out = folder.path().to_str().unwrap();
    let done = run(&["generate", "--out", out, "--dry-run", "3v4", "std_4_4_0_0"], "");
    let expected = "to solve: std_3_3_0_0 std_3_4_0_0 std_4_3_0_0 std_4_4_0_0\nneeds 17.06 MB of disk and 27.51 MB of memory\n";
    assert_eq!((done.status, done.stdout.as_str()), (0, expected));
    for (name, cause) in
        [("std_3_3_5_5", "empty hands"), ("10v3", "10 stones"), ("all", "std_3_4_0_0")]
    {
        let done = run(&["generate", "--out", out, name], "");
        assert!(done.status == 2 && done.stderr.contains(cause), "{}", done.stderr);
    }
    assert_eq!(std::fs::read_dir(out).unwrap().count(), 0);
}

#[test]
fn after_being_killed_it_carries_on_and_the_result_opens() {
    let folder = Folder::empty();
    let out = folder.path().to_str().unwrap();
    let mut child = malom(&["generate", "--out", out, "5v5"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "wrote std_3_3_0_0.sec2"));
    child.kill().unwrap();
    child.wait().unwrap();

    let done = run(&["generate", "--out", out, "3v4"], "");
    assert!(done.status == 0 && !done.stdout.contains("std_3_3_0_0"), "{}", done.stdout);
    assert!(run(&["generate", "--out", out, "4v3"], "").stdout.starts_with("nothing to do"));
    let answer = run(&["probe", "--json", "--db", out, "a4,a7,d7/b4,d6,g7,d1 b"], "");
    assert_eq!(answer.objects()[0]["grade"], -40);
}

/// A limit on the size of files makes a write fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_only_whole_files() {
    let folder = Folder::empty();
    let script = r#"trap "" XFSZ; ulimit -f 2000 && exec "$0" generate 3v4 --out "$1""#;
    let mut command = std::process::Command::new("sh");
    let output = command
        .args(["-c", script, env!("CARGO_BIN_EXE_malom")])
        .arg(folder.path())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("std_3_4_0_0.sec2: "));
    let mut names: Vec<_> =
        std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".malom-generate.lock", "std.secval", "std_3_3_0_0.sec2"]);
}
