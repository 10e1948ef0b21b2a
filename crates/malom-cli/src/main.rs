//! The `malom` command.

mod args;
mod boards;
mod contest;
mod digests;
mod export;
mod generate;
mod info;
mod input;
mod json;
mod judge;
mod line;
mod play;
mod query;
mod review;
mod verify;
mod view;

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use indicatif::ProgressStyle;
use malom_db::{Answer, Sector};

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
        Command::Line(arguments) => line::run(&arguments, &mut status),
        Command::Play(arguments) => play::run(&arguments, &mut status),
        Command::Review(arguments) => review::run(&arguments, &mut status),
        Command::Info(arguments) => info::run(&arguments, &mut status),
        Command::Export(arguments) => export::run(&arguments, &mut status),
        Command::Completions { shell } => args::write_completions(shell),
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

/// Ends a command that cannot start without that sector.
fn not_covered(sector: Sector, status: &mut Status) -> Result<(), Failure> {
    let answer: Answer = Answer::NotCovered(sector);
    complain(answer);
    *status = Status::NotCovered;
    Ok(())
}

fn progress_style() -> ProgressStyle {
    ProgressStyle::with_template("{msg:16} {wide_bar} {percent:>3}%, {eta} left")
        .expect("the template is sound")
}

fn complain(message: impl Display) {
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "malom: {message}");
}
