//! `malom match`.

mod options;
mod report;

use std::io;

use malom_engine::MatchError;
use malom_study::words::remedy_in_brackets;

pub use self::options::MatchArgs;
use crate::status::{Failure, Status, complain};

pub fn run(arguments: &MatchArgs, status: &mut Status) -> Result<(), Failure> {
    let settings = arguments.settings()?;
    let standings = match settings.play(&arguments.source.open()?) {
        Err(ref lack @ MatchError::NotCovered(ref sectors)) => {
            let remedy = sectors.last().copied().map_or(String::new(), remedy_in_brackets);
            complain(format_args!("{lack}{remedy}"));
            *status = Status::NotCovered;
            return Ok(());
        }
        played => played?,
    };
    let mut out = io::stdout().lock();
    match arguments.json {
        true => report::write_json(&mut out, &standings)?,
        false => report::write_text(&mut out, &settings, &standings)?,
    }
    Ok(())
}
