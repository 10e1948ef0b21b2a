//! Runs the `console` blocks of a Markdown page, and compares what the commands print.
//!
//! A line that begins with `$ ` is a shell command, and the lines below it are its output. A status
//! other than 0 ends that as `[exit status 1]`. `…` stands for any text, also of several lines. A
//! block that is marked `text file:NAME` is written to that file. A page's blocks share one folder.

use std::{env, fs, path::Path, process::Command};

use malom_testkit::Folder;

pub struct CodeBlock {
    /// What follows its opening fence.
    pub kind: String,
    pub text: String,
}

pub fn code_blocks(page: &Path) -> Vec<CodeBlock> {
    let text = fs::read_to_string(page).unwrap();
    let block = |inside: &str| {
        let (kind, text) = inside.split_once('\n').unwrap_or((inside, ""));
        CodeBlock { kind: kind.to_owned(), text: format!("{text}\n") }
    };
    text.split("\n```").skip(1).step_by(2).map(block).collect()
}

fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern == text,
        Some((start, rest)) => text.strip_prefix(start).is_some_and(|text| {
            (0..=text.len()).filter_map(|skipped| text.get(skipped..)).any(|end| matches(rest, end))
        }),
    }
}

/// Runs the blocks of that kind, with `tables` as the user's own. Returns the number of commands.
pub fn check(page: &Path, kind: &str, tables: Option<&Path>) -> usize {
    let (folder, mut commands, mut faults) = (Folder::empty(), 0, String::new());
    let binary = Path::new(env!("CARGO_BIN_EXE_malom"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), env::var("PATH").unwrap());
    if let Some(tables) = tables {
        std::os::unix::fs::symlink(tables, folder.path().join("malom")).unwrap();
    }
    let work = folder.path().join("work");
    fs::create_dir(&work).unwrap();
    for block in code_blocks(page) {
        if let Some(name) = block.kind.strip_prefix("text file:") {
            fs::write(work.join(name), &block.text).unwrap();
        } else if block.kind == kind {
            for exchange in format!("\n{}", block.text).split("\n$ ").skip(1) {
                let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let script = format!("exec 2>&1; {command} || echo \"[exit status $?]\"");
                let mut shell = Command::new("sh");
                shell.args(["-c", &script]).current_dir(&work).env("PATH", &path);
                shell.env_remove("MALOM_DB").env("XDG_DATA_HOME", folder.path());
                let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
                if !matches(expected.trim_end(), printed.trim_end()) {
                    faults += &format!("$ {command}\n{printed}");
                }
                commands += 1;
            }
        }
    }
    assert!(faults.is_empty(), "in {}, these print something else:\n{faults}", page.display());
    commands
}

#[test]
fn only_an_ellipsis_stands_for_other_text() {
    assert!(matches("a…é\n…", "a\nb é\nrest") && matches("…", ""));
    assert!(!matches("a…c", "a c d") && !matches("a", "ab") && !matches("a…a", "a"));
}

#[test]
fn the_json_and_the_exit_status_of_every_command_stay_as_released() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pinned.md");
    assert!(check(&page, "console", None) > 30);
}
