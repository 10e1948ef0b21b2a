//! The `malom` command, run as a script would run it.

mod contest;
#[cfg(target_os = "linux")]
mod damage;
mod draws;
mod export;
mod generate;
mod info;
#[cfg(target_os = "linux")]
mod limits;
mod line;
#[cfg(target_os = "linux")]
mod manual;
mod pack;
mod play;
mod query;
mod report;
mod review;
mod sample;
mod serve;
mod solve;
mod sums;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod systems;
#[cfg(target_os = "linux")]
mod transcript;
mod typed;
mod verify;
mod view;

use std::{
    io::Write,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

/// White wins in 7 plies, by f6-a7 alone.
const WON: &str = "f6,g7,b2/b4,f2,d2 w";
const UNCOVERED: &str = "c3,e4,f6,f4,b4/a7,d2,g1,d5,d3 w";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn says(&self, text: &str) -> &Run {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn fails_with(&self, status: i32, text: &str) -> &Run {
        assert!(
            self.status == status && self.stderr.contains(text),
            "{}: {}",
            self.status,
            self.stderr
        );
        self
    }

    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn malom(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_malom"));
    command.args(arguments).env_remove("MALOM_DB");
    // The tester may have solved the game.
    for variable in ["XDG_DATA_HOME", "XDG_CACHE_HOME", "HOME"] {
        command.env(variable, env!("CARGO_TARGET_TMPDIR"));
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(mut child: Child, input: impl Into<Vec<u8>>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // The command may rightly stop reading early.
    std::thread::spawn(move || _ = stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(malom(arguments).spawn().unwrap(), input)
}
