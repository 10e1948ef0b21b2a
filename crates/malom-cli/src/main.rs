//! The `malom` command.

mod args;
mod census;
mod command;
mod contest;
mod coverage;
mod digests;
mod export;
mod files;
mod games;
mod generate;
mod info;
mod line;
mod lines;
mod pack;
mod play;
mod process;
mod puzzles;
mod query;
mod report;
mod review;
mod sample;
mod search;
mod serve;
mod solve;
mod status;
mod verify;
mod view;

use std::{io, process::ExitCode};

use malom_gen::with_threads;

use crate::{
    command::Command,
    query::Depth,
    status::{Failure, Status, complain},
};

fn main() -> ExitCode {
    process::prepare();
    let mut status = Status::Answered;
    if let Err(failure) = run(&mut status) {
        match failure.downcast_ref::<io::Error>() {
            // The reader has seen enough, as `head` does.
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::from(status as u8);
            }
            Some(error) => complain(format_args!("standard input or output: {error}")),
            None => complain(failure),
        }
        status = Status::Failed;
    }
    ExitCode::from(status as u8)
}

fn run(status: &mut Status) -> Result<(), Failure> {
    let Some(command) = command::parse(status)? else { return Ok(()) };
    match command {
        Command::Probe(query) => query::run(&query, Depth::Value, status),
        Command::Moves(query) => query::run(&query, Depth::Turns, status),
        Command::Line(arguments) => line::run(&arguments, status),
        Command::Play(arguments) => play::run(&arguments, status),
        Command::Review(arguments) => review::run(&arguments, status),
        Command::Report(arguments) => report::run(&arguments, status),
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Export(arguments) => export::run(&arguments, status),
        Command::Sample(arguments) => sample::run(&arguments, status),
        Command::Puzzles(arguments) => puzzles::run(&arguments, status),
        Command::Match(arguments) => contest::run(&arguments, status),
        Command::Completions { shell } => command::write_completions(shell),
        Command::Info(arguments) => with_threads(|| info::run(&arguments, status))?,
        Command::Verify(arguments) => with_threads(|| verify::run(&arguments, status))?,
        Command::Solve(arguments) => with_threads(|| solve::run(&arguments))?,
        Command::Pack(arguments) => with_threads(|| pack::run(&arguments))?,
        Command::Generate(arguments) => with_threads(|| generate::run(&arguments))?,
    }
}
