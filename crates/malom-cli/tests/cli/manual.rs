//! The examples of the README and the manual.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::transcript::{check, code_blocks};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in("docs")
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([root().join("README.md")])
}

#[test]
fn the_commands_print_what_the_manual_shows() {
    assert!(pages().map(|page| check(&page, "console", None)).sum::<usize>() > 20);
}

#[test]
#[ignore = "needs the tables of the whole game in MALOM_TABLES"]
fn so_do_those_that_need_the_whole_game() {
    let tables =
        PathBuf::from(env::var_os("MALOM_TABLES").expect("MALOM_TABLES must name a solved folder"));
    assert!(
        pages().map(|page| check(&page, "console whole-game", Some(&tables))).sum::<usize>() > 5
    );
}

/// The others build, install or take minutes, so the scripts of `.ci` run them.
#[test]
fn every_other_command_is_in_a_script_of_the_checks() {
    let scripts = String::from_iter(files_in(".ci").map(|path| fs::read_to_string(path).unwrap()));
    let blocks = pages().flat_map(|page| code_blocks(&page)).filter(|block| block.kind == "sh");
    let text = String::from_iter(blocks.map(|block| block.text));
    assert!(text.lines().count() > 5);
    for command in text.lines().map(|line| line.split(" #").next().unwrap().trim()) {
        // The page's tests start the server.
        let is_run =
            command == ".ci/run" || command.starts_with("malom serve") || scripts.contains(command);
        assert!(is_run, "no script runs: {command}");
    }
}
