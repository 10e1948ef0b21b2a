//! Runs a search for puzzles or positions, and keeps the user told.

use std::io::{self, IsTerminal};

use indicatif::ProgressBar;
use malom_study::search::{BATCHES_FOR_A_FIND, Search};

use crate::status::{Failure, Status, complain};

/// A quick search says nothing.
const BATCHES_IN_SILENCE: u64 = BATCHES_FOR_A_FIND / 10;
/// For a log, where a line cannot be written over.
const BATCHES_FOR_A_LINE: u64 = BATCHES_FOR_A_FIND / 3;

/// Hands `keep` the finds as they come. If there are too few it says why, and none is a failure.
pub fn run<T>(
    mut search: Search<T>,
    status: &mut Status,
    mut keep: impl FnMut(Vec<T>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (spinner, is_logged) = (ProgressBar::new_spinner(), !io::stderr().is_terminal());
    for number in 1.. {
        let Some(batch) = search.next() else { break };
        spinner.suspend(|| keep(batch?))?;
        if is_logged && number % BATCHES_FOR_A_LINE == 0 {
            complain(search.progress());
        } else if number >= BATCHES_IN_SILENCE {
            spinner.set_message(search.progress().to_string());
        }
    }
    spinner.finish_and_clear();
    if let Some(shortfall) = search.shortfall() {
        complain(shortfall);
        if shortfall.is_total() {
            *status = Status::NotCovered;
        }
    }
    Ok(())
}
