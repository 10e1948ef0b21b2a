//! The `malom` command.

mod args;
mod contest;
mod digests;
mod generate;
mod input;
mod json;
mod query;
mod text;
mod verify;

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::{args::Command, query::Depth};

/// The exit status. The worst that happened to any position decides it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Answered = 0,
    NotCovered = 1,
    Failed = 2,
}

/// What ends a command early.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let mut status = Status::Answered;
    let result = match args::parse() {
        Command::Probe(query) => query::run(&query, Depth::Value, &mut status),
        Command::Moves(query) => query::run(&query, Depth::Turns, &mut status),
        Command::Verify(arguments) => verify::run(&arguments, &mut status),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Match(arguments) => contest::run(&arguments, &mut status),
    };
    if let Err(failure) = result {
        match failure.downcast_ref::<io::Error>() {
            // The reader has seen enough, as `head` does.
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => return exit(status),
            Some(error) => complain(format_args!("standard input or output: {error}")),
            None => complain(failure),
        }
        status = Status::Failed;
    }
    exit(status)
}

fn exit(status: Status) -> ExitCode {
    ExitCode::from(status as u8)
}

fn complain(message: impl Display) {
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "malom: {message}");
}
