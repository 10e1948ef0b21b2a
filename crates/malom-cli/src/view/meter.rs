//! The progress of solving and of packing.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use malom_gen::SolverProgress;

/// A bar on a terminal, and otherwise a line for each tenth of a long run.
pub struct Meter {
    pub bar: ProgressBar,
    tenths_told: AtomicU64,
}

impl Meter {
    const STEPS: u64 = 1000;

    pub fn new() -> Meter {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%{msg}");
        let bar = ProgressBar::new(Meter::STEPS).with_style(style.expect("the template is sound"));
        Meter { bar, tenths_told: 0.into() }
    }

    pub fn show(&self, progress: SolverProgress) {
        let left = progress
            .time_left
            .map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
        let tenths = (progress.share * 10.0) as u64;
        let is_new = self.tenths_told.fetch_max(tenths, Relaxed) < tenths;
        if is_new && tenths < 10 && self.bar.elapsed().as_secs() >= 2 && !io::stderr().is_terminal()
        {
            let _ = writeln!(io::stderr(), "{}%{left}", 10 * tenths);
        }
        self.bar.set_message(left);
        self.bar.set_position((progress.share * Meter::STEPS as f64) as u64);
    }
}
