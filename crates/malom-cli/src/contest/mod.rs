//! `malom match`.

mod options;
mod report;

use std::io;

use malom_engine::MatchError;
use malom_study::remedy::remedy_in_brackets;

pub use self::options::MatchArgs;
use crate::status::{Failure, Status, complain};

pub fn run(arguments: &MatchArgs, status: &mut Status) -> Result<(), Failure> {
    let settings = arguments.settings()?;
    let database = arguments.source.open()?;
    let standings = match settings.play(&database) {
        Err(ref lack @ MatchError::NotCovered(ref sectors)) => {
            let remedy = sectors.last().map(|&sector| remedy_in_brackets(&database, sector));
            complain(format_args!("{lack}{}", remedy.unwrap_or_default()));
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
