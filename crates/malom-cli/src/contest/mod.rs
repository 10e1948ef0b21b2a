//! `malom match`.

mod options;
mod report;

use std::io;

use malom_engine::MatchError;

pub use self::options::MatchArgs;
use crate::{Failure, Status};

pub fn run(arguments: &MatchArgs, status: &mut Status) -> Result<(), Failure> {
    let settings = arguments.settings()?;
    let standings = match settings.play(&arguments.source.open()?) {
        Err(lack @ MatchError::NotCovered(_)) => {
            crate::complain(lack);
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
