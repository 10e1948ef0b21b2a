//! `malom verify`.

mod report;
mod sectors;
mod tables;

use std::path::PathBuf;

use clap::Args;
use malom_db::Sector;

use self::{report::Findings, tables::Extent};
use crate::{
    args::{DbFlag, Memory, sector},
    digests::Digests,
    status::{Failure, Status},
};

const HELP: &str = "\
A position must be worth the best of its turns. That is checked for every entry of a sector file.
A table, in a folder or a packed file, has all its checksums checked, and a sample of its
positions.

Exit status: 0 if nothing is wrong in what could be checked, and otherwise 2.

Examples:
  malom verify
  malom verify --all 4v4 5v4
  malom verify --db malom --digests SHA256SUMS";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct VerifyArgs {
    /// Only these sectors, such as 3v4 or std_3_4_0_0
    #[arg(value_name = "SECTOR")]
    sectors: Vec<String>,

    #[command(flatten)]
    source: DbFlag,

    /// Also check SHA-256 sums, as sha256sum writes them or as lines of name, size and sum
    #[arg(long, value_name = "FILE")]
    digests: Option<PathBuf>,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    extent: Extent,
}

pub fn run(arguments: &VerifyArgs, status: &mut Status) -> Result<(), Failure> {
    let paths = arguments.source.paths();
    if paths.is_empty() {
        return Err("--db: name the folder to check, or make one with `malom solve`".into());
    }
    let name = Vec::from_iter(paths.iter().map(|it| it.display().to_string())).join(", ");
    let options = arguments.memory.options();
    let (listed, database) = (
        options.clone().embedded_fallback(false).open_all(&paths)?,
        arguments.source.open_with(&options)?,
    );
    let asked =
        arguments.sectors.iter().map(|name| sector(name, None)).collect::<Result<Vec<_>, _>>()?;
    if let Some(absent) = asked.iter().find(|&&sector| !listed.covers(sector)) {
        return Err(format!("{name}: it has no file of {absent}").into());
    }
    let is_asked = |sector: &Sector| asked.is_empty() || asked.contains(sector);
    let files =
        Vec::from_iter(malom_db::raw::files(&listed).map(|(sector, _)| sector).filter(is_asked));
    let tables = {
        let is_asked = |own: &Sector| asked.iter().any(|it| own.in_game(it.variant()) == Some(*it));
        Vec::from_iter(listed.tables().filter(|own| asked.is_empty() || is_asked(own)))
    };
    if files.is_empty() && tables.is_empty() {
        return Err(format!("{name}: the folder has no sector file or table").into());
    }
    let digests = arguments.digests.as_ref().map(|list| Digests::read(list, &paths)).transpose()?;
    // Until the end, so that a run cut short by a closed pipe does not pass.
    *status = Status::Failed;

    let mut report = Findings::new();
    let mut totals = Vec::new();
    if !files.is_empty() {
        totals.extend(sectors::check(&database, &files, &mut report)?);
    }
    if !tables.is_empty() {
        totals.extend(tables::check(&database, &tables, &arguments.extent, &mut report)?);
    }
    report.bar.finish_and_clear();
    if let Some(digests) = digests {
        let (matching, mismatches) = digests.check();
        mismatches.into_iter().try_for_each(|fault| report.fail(fault))?;
        report.say(format!("SHA-256: {matching} files match"))?;
        if !digests.unlisted.is_empty() {
            report.say(format!("SHA-256: no sum is given for {}", digests.unlisted.join(", ")))?;
        }
    }
    totals.into_iter().try_for_each(|line| report.say(line))?;
    if report.is_clean() {
        *status = Status::Answered;
    }
    Ok(())
}
