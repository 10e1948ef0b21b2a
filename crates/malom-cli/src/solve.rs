//! `malom solve`.

use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{DecimalBytes, HumanDuration};
use malom_db::Variant;
use malom_gen::{Room, Solver, SolverOptions, data_folder};
use malom_study::words::counted;

use crate::{
    args::sector,
    status::{Failure, report},
    view::meter::Meter,
};

const HELP: &str = "\
It writes tables, which say for every position whether it is won, drawn or lost. After an
interruption, the same command carries on. RAYON_NUM_THREADS limits the cores used.

Examples:
  malom solve
  malom solve --variant twelve
  malom solve --variant std+take-any+limit-60
  malom solve --out tables 6v6";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct SolveArgs {
    /// Only these sectors, such as 6v6 or std_5_6_1_0, and all that they lead to
    #[arg(value_name = "SECTOR")]
    sectors: Vec<String>,

    /// The folder to write to [default: the per-user data folder, which the other commands read]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The game, such as twelve or std+limit-100. `malom info` lists them [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// Leave out the distances to the next removal, without which a won game cannot be finished
    #[arg(long)]
    no_distances: bool,

    #[command(flatten)]
    work: WorkFlags,
}

/// For solving and for packing.
#[derive(Args)]
pub struct WorkFlags {
    /// Only say what it would take
    #[arg(long)]
    pub dry_run: bool,

    #[command(flatten)]
    pub room: RoomFlag,

    /// Do without AVX2. It is slower, and writes the same bytes
    #[arg(long)]
    pub portable: bool,
}

#[derive(Args)]
pub struct RoomFlag {
    /// Start even if the memory or the disk seems too small. A run that fails can be carried on
    #[arg(long)]
    force: bool,
}

impl RoomFlag {
    /// What is needed and what is free are both estimates, so the user has the last word.
    pub fn check(
        &self,
        folder: &Path,
        fits: impl FnOnce(Room) -> Result<(), malom_gen::Error>,
    ) -> Result<(), Failure> {
        if self.force {
            return Ok(());
        }
        fits(Room::available(folder)?)
            .map_err(|lack| format!("{lack}; --force starts all the same").into())
    }
}

pub fn run(arguments: &SolveArgs) -> Result<(), Failure> {
    let Some(folder) = arguments.out.clone().or_else(data_folder) else {
        return Err("--out: this user has no data folder, so name a folder".into());
    };
    let mut options = SolverOptions::default();
    (options.distances, options.portable) = (!arguments.no_distances, arguments.work.portable);
    let names = arguments.sectors.iter().map(|name| sector(name, arguments.variant));
    let solver = match &names.collect::<Result<Vec<_>, _>>()?[..] {
        [] => Solver::whole_game(&folder, arguments.variant.unwrap_or_default(), options)?,
        sectors => Solver::new(&folder, sectors, options)?,
    };

    let say = |line: String| report(&line, arguments.work.dry_run);
    for damage in solver.damage() {
        say(format!("to make again: {damage}"))?;
    }
    let (tables, needs) =
        (counted(solver.sectors().len() as u64, "table", "tables"), solver.needs());
    if solver.sectors().is_empty() {
        say(format!("nothing to do: {} has them all", folder.display()))?;
    } else {
        say(format!("to solve: {tables}, in {}", folder.display()))?;
        let [memory, scratch, disk] = [needs.memory, needs.scratch, needs.tables].map(DecimalBytes);
        say(format!(
            "needs {memory} of memory, {scratch} of scratch disk, and about {disk} for the tables"
        ))?;
        arguments.work.room.check(&folder, |room| solver.check_room(room))?;
    }
    if arguments.work.dry_run {
        return Ok(());
    }

    let meter = Meter::new();
    let result = solver.run(&false.into(), |progress| meter.show(progress));
    meter.bar.finish_and_clear();
    result?;
    if !solver.sectors().is_empty() {
        say(format!("wrote {tables} in {}", HumanDuration(meter.bar.elapsed())))?;
    }
    Ok(())
}
