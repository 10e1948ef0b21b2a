//! `malom pack`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use indicatif::{DecimalBytes, HumanDuration};
use malom_db::{Database, Options, Sector, Variant};
use malom_gen::{Packer, PackerOptions};
use malom_study::{
    remedy::{add_distances, solve_command},
    words::counted,
};

use crate::{
    args::{DbFlag, sector},
    solve::WorkFlags,
    status::{Failure, report},
    view::{self, meter::Meter},
};

const HELP: &str = "\
The file gives the same answers as the folder, more slowly, and every command takes it as --db FILE.
After an interruption, the same command carries on. RAYON_NUM_THREADS limits the cores used.

Examples:
  malom pack --out mill.malom
  malom pack --db tables --out endings.malom 5v5";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct PackArgs {
    /// Only these sectors, such as 5v5, and all that they lead to [default: all in the folder]
    #[arg(value_name = "SECTOR")]
    sectors: Vec<String>,

    #[command(flatten)]
    source: DbFlag,

    /// The file to write
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: PathBuf,

    /// The game, such as twelve or std+limit-100. `malom info` lists them [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    #[command(flatten)]
    work: WorkFlags,
}

fn wanted(arguments: &PackArgs, tables: &Database) -> Result<Vec<Sector>, Failure> {
    if !arguments.sectors.is_empty() {
        return arguments.sectors.iter().map(|name| sector(name, arguments.variant)).collect();
    }
    let variant = arguments.variant.unwrap_or_default();
    let mut sectors = tables.sectors_of(variant);
    sectors.retain(|&sector| tables.has_table(sector));
    if sectors.is_empty() {
        let command = solve_command(tables, variant);
        return Err(format!("--db: there is no table of {variant}; {command} makes them").into());
    }
    Ok(sectors)
}

pub fn run(arguments: &PackArgs) -> Result<(), Failure> {
    let tables = arguments.source.open_with(&Options::new().embedded_fallback(false))?;
    let (mut options, file) = (PackerOptions::default(), &arguments.out);
    options.portable = arguments.work.portable;
    let packer = Packer::new(&tables, &wanted(arguments, &tables)?, file, options)?;

    let say = |line: String| report(&line, arguments.work.dry_run);
    let variant = packer.sectors().next().map(Sector::variant).unwrap_or_default();
    let (count, whole) = (packer.sectors().len(), Sector::all(variant).len());
    if packer.is_done() {
        say(format!("nothing to do: {} has them all", file.display()))?;
    } else {
        say(format!(
            "to pack: {count} of the {whole} sectors of {variant}, into {}",
            file.display()
        ))?;
        if let lacking @ 1.. = packer.without_distances().count() as u64 {
            let (lacking, remedy) =
                (counted(lacking, "sector", "sectors"), add_distances(&tables, variant));
            say(format!("it will not finish wins in {lacking}: {remedy}"))?;
        }
        let needs = packer.needs();
        let [memory, scratch, disk] = [needs.memory, needs.scratch, needs.tables].map(DecimalBytes);
        say(format!(
            "needs {memory} of memory, {scratch} of scratch disk, and about {disk} for the file"
        ))?;
        arguments.work.room.check(file, |room| packer.check_room(room))?;
    }
    if arguments.work.dry_run {
        return Ok(());
    }

    let meter = Meter::new();
    let result = packer.run(&false.into(), |progress| meter.show(progress));
    meter.bar.finish_and_clear();
    result?;
    if !packer.is_done() {
        say(format!("packed in {}", HumanDuration(meter.bar.elapsed())))?;
    }
    for packed in Database::open(file)?.packed_files() {
        view::about_packed(packed).into_iter().try_for_each(say)?;
    }
    Ok(())
}
