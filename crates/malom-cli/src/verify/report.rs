//! The lines that `malom verify` prints, above its progress bar.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use indicatif::ProgressBar;
use malom_study::text::printable;

use crate::view;

pub struct Findings {
    pub bar: ProgressBar,
    faults: BTreeSet<String>,
}

impl Findings {
    pub fn new() -> Findings {
        Findings {
            bar: ProgressBar::no_length().with_style(view::progress_style()),
            faults: BTreeSet::new(),
        }
    }

    pub fn begin(&self, steps: u64) {
        self.bar.reset();
        self.bar.set_length(steps);
    }

    pub fn say(&self, line: String) -> io::Result<()> {
        self.bar.suspend(|| writeln!(io::stdout(), "{}", printable(&line)))
    }

    /// A fault is told once, though many files may lead to it.
    pub fn fail(&mut self, fault: String) -> io::Result<()> {
        match self.faults.insert(fault.clone()) {
            true => self.say(format!("FAILED {fault}")),
            false => Ok(()),
        }
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty()
    }
}

/// The closing lines for one kind of file. `missing` names those that play can reach from them.
pub fn totals(kind: &str, [all, sound, partly]: [usize; 3], missing: Vec<String>) -> Vec<String> {
    let mut lines = Vec::new();
    if !missing.is_empty() {
        lines.push(format!(
            "{} more would complete the folder: {}",
            missing.len(),
            missing.join(" ")
        ));
    }
    lines.push(format!(
        "{kind}: {sound} ok, {partly} partly checked, {} failed",
        all - sound - partly
    ));
    lines
}
