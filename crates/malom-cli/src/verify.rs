//! `malom verify`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use indicatif::ProgressBar;
use malom_db::{Answer, Sector, Verified, raw};

use crate::{Failure, Status, args::Memory, digests::Digests};

const HELP: &str = "\
Exit status: 0 if nothing is wrong in what could be checked, and otherwise 2.

Example:
  malom verify --db malom --digests SHA256SUMS";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct VerifyArgs {
    /// The folder of .sec2 and .secval files
    #[arg(long, env = "MALOM_DB", value_name = "DIR")]
    db: PathBuf,

    /// Also check SHA-256 sums, as sha256sum writes them or as lines of name, size and sum
    #[arg(long, value_name = "FILE")]
    digests: Option<PathBuf>,

    #[command(flatten)]
    memory: Memory,
}

pub fn run(arguments: &VerifyArgs, status: &mut Status) -> Result<(), Failure> {
    let options = arguments.memory.options();
    let files: Vec<Sector> =
        options.clone().embedded_fallback(false).open(&arguments.db)?.sectors().collect();
    if files.is_empty() {
        return Err(format!("{}: the folder has no sector file", arguments.db.display()).into());
    }
    let database = options.open(&arguments.db)?;
    let digests =
        arguments.digests.as_ref().map(|list| Digests::read(list, &arguments.db)).transpose()?;
    // Until the end, so that a run cut short by a closed pipe does not pass.
    *status = Status::Failed;

    let sizes: Vec<u64> =
        files.iter().map(|sector| raw::Index::new(*sector).entries().into()).collect();
    let bar = ProgressBar::new(sizes.iter().sum()).with_style(crate::progress_style());
    let say = |line: String| bar.suspend(|| writeln!(io::stdout(), "{line}"));
    // A bad .secval is the same fault for each of its sectors.
    let mut faults = BTreeSet::new();
    let mut fail = |fault: String| {
        if faults.insert(fault.clone()) { say(format!("FAILED {fault}")) } else { Ok(()) }
    };
    let (mut sound, mut partly) = (0, 0);
    for (&sector, size) in files.iter().zip(sizes) {
        bar.set_message(sector.to_string());
        let end = bar.position() + size;
        match database.verify(sector, .., |done| bar.inc(done.into())).map(Answer::known) {
            Ok(Some(Verified { unproven: 0, .. })) => {
                sound += 1;
                say(format!("ok     {}", sector.file_name()))?;
            }
            Ok(Some(Verified { entries, unproven, lacking, .. })) => {
                partly += 1;
                let need =
                    if lacking.is_empty() { "damaged entries".to_owned() } else { names(&lacking) };
                say(format!(
                    "partly {}: {unproven} of {entries} entries are not proven, for their turns lead to {need}",
                    sector.file_name()
                ))?;
            }
            Ok(None) => unreachable!("the sector was listed from this folder"),
            Err(error) => fail(error.to_string())?,
        }
        bar.set_position(end);
    }
    bar.finish_and_clear();
    if let Some(digests) = digests {
        let (matching, mismatches) = digests.check();
        mismatches.into_iter().try_for_each(&mut fail)?;
        say(format!("SHA-256: {matching} files match"))?;
        if !digests.unlisted.is_empty() {
            say(format!("SHA-256: no sum is given for {}", digests.unlisted.join(", ")))?;
        }
    }

    let missing = database.missing_from(files.iter().copied());
    if !missing.is_empty() {
        say(format!("{} more would complete the folder: {}", missing.len(), names(&missing)))?;
    }
    let failed = files.len() - sound - partly;
    say(format!("sectors: {sound} ok, {partly} partly checked, {failed} failed"))?;
    if faults.is_empty() {
        *status = Status::Answered;
    }
    Ok(())
}

fn names(sectors: &[Sector]) -> String {
    sectors.iter().map(|sector| sector.file_name()).collect::<Vec<_>>().join(" ")
}
