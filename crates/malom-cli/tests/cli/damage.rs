//! Holes in files, misplaced downloads, and a system that refuses threads, memory or output.

use std::{
    fs,
    process::{Command, Stdio},
};

use malom_testkit::{ASSET_3V3, Folder};

use crate::{Run, WON, finish, run};

fn in_shell(script: &str, folder: &Folder) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_malom")]).current_dir(folder.path());
    shell.env_remove("MALOM_DB").env("XDG_DATA_HOME", folder.path());
    finish(
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
        "",
    )
}

#[test]
fn a_hole_in_any_file_is_named_and_nothing_is_built_on_it() {
    let (folder, mut rng) = (Folder::empty(), fastrand::Rng::with_seed(1));
    let db = folder.path().to_str().unwrap();
    assert_eq!(
        [run(&["generate", "--out", db, "3v4"], ""), run(&["solve", "--out", db, "3v4"], "")]
            .map(|it| it.status),
        [0; 2]
    );
    for name in ["std_3_3_0_0.sec2", "std_3_4_0_0.wdl", "std_3_4_0_0.dtr"] {
        let sound = fs::read(folder.path().join(name)).unwrap();
        for is_tail in [false, true] {
            let page = (sound.len() / 4).min(4096);
            let (mut bytes, start) = (sound.clone(), page * rng.usize(1..sound.len() / page));
            bytes[start..if is_tail { sound.len() } else { start + page }].fill(0);
            folder.write(name, bytes);
            let verified = run(&["verify", "--db", db, "--samples", "20", "3v4"], "");
            let faults =
                Vec::from_iter(verified.stdout.lines().filter(|line| line.starts_with("FAILED")));
            assert!(
                verified.status == 2
                    && !faults.is_empty()
                    && faults.iter().all(|line| line.contains(name)),
                "{}",
                verified.stdout
            );
            if name.ends_with("sec2") {
                let other = Folder::empty();
                for file in [name, "std.secval"] {
                    other.write(file, fs::read(folder.path().join(file)).unwrap());
                }
                run(&["generate", "--out", other.path().to_str().unwrap(), "3v4"], "")
                    .fails_with(2, name);
                assert!(!other.path().join("std_3_4_0_0.sec2").exists());
                folder.write(name, &sound);
            } else {
                run(&["solve", "--out", db, "3v4"], "").says(name);
                assert!(fs::read(folder.path().join(name)).unwrap() == sound);
            }
        }
    }
}

#[test]
fn a_misplaced_download_is_explained() {
    for (path, advice) in [
        ("malom/Std/std_3_3_0_0.sec2", "Std has; name that folder"),
        ("std_3_3_0_0.sec", "older .sec format"),
        ("all.7z", "unpack that first"),
    ] {
        let folder = Folder::empty();
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        folder.write(path, ASSET_3V3);
        let db = folder.path().to_str().unwrap();
        run(&["probe", "--db", db, "+9/+9 w"], "").fails_with(1, advice);
        run(&["verify", "--db", db], "").fails_with(2, advice);
    }
}

#[test]
fn folders_add_up_and_each_keeps_its_own_values() {
    let [one, other] = [(); 2].map(|()| Folder::empty());
    let [first, second] = [&one, &other].map(|it| it.path().to_str().unwrap());
    one.write("std.secval", "not for the other folder's files");
    run(&["solve", "--out", first, "std_2_3_1_0"], "");
    run(&["generate", "--out", second, "3v3"], "");
    let objects =
        run(&["probe", "--json", "--db", first, "--db", second, WON, "a1,d1+1/b4,f6,e3 w"], "")
            .objects();
    assert_eq!((&objects[0]["plies"], &objects[1]["outcome"]), (&7.into(), &"win".into()));
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let folder = Folder::empty();
    let script = r#"d=$(printf 'a\033[2Jb'); "$0" solve --out "$d" 3v3; echo x > "$d/std_3_3_0_0.wdl"
        "$0" verify --db "$d"; "$0" info --db "$d" 3v3; "$0" review "$d"; "$0" "$d"; "$0" generate --out "$d/std_3_3_0_0.wdl" 3v3"#;
    let done = in_shell(script, &folder);
    let all = done.stdout + &done.stderr;
    assert!(!all.contains('\u{1b}') && all.matches("a\\u{1b}[2Jb").count() >= 4, "{all}");
}

#[test]
fn a_failed_write_is_an_error_and_loses_nothing() {
    let folder = Folder::empty();
    let picture = folder.write("board.svg", "the old one");
    in_shell(&format!(r#"ulimit -f 1; exec "$0" probe "{WON}" --svg board.svg"#), &folder)
        .fails_with(2, "board.svg: ");
    assert_eq!(
        (
            fs::read_to_string(picture).unwrap().as_str(),
            fs::read_dir(folder.path()).unwrap().count()
        ),
        ("the old one", 1)
    );
    in_shell(r#"ulimit -f 100; exec "$0" generate --out . 3v3"#, &folder)
        .fails_with(2, "std_3_3_0_0.sec2: ");
    for arguments in
        ["--help", "solve --help", "--version", "solve --dry-run", "generate --dry-run --out . 3v3"]
    {
        in_shell(&format!(r#"exec "$0" {arguments} > /dev/full"#), &folder)
            .fails_with(2, "standard input or output");
    }
}

#[test]
fn few_threads_are_enough_and_too_little_memory_is_an_error() {
    let folder = Folder::empty();
    // No thread can have a stack of that size.
    let script = r#"export RUST_MIN_STACK=900000000000000; "$0" solve --out . 3v3 && "$0" generate --out . 3v3 && "$0" verify --db . && "$0" info"#;
    assert_eq!(in_shell(script, &folder).says("140621").status, 0);
    in_shell(r#"ulimit -v 500000; exec "$0" solve --out ."#, &folder).fails_with(2, "memory: ");
    in_shell(r#"ulimit -v 100000; exec "$0" match mcts ab --tree-size 1000000"#, &folder)
        .fails_with(2, "memory");
}
