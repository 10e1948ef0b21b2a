//! The `malom` command, run as a script would run it.

mod contest;
mod generate;
#[cfg(target_os = "linux")]
mod limits;
mod query;
mod verify;

use std::{
    io::Write,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn malom(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_malom"));
    command.args(arguments).env_remove("MALOM_DB");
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
