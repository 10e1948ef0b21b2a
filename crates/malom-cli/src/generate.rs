//! `malom generate`.

use std::path::PathBuf;

use clap::Args;
use indicatif::{DecimalBytes, ProgressBar};
use malom_gen::{Plan, Progress};

use crate::{
    args::sector,
    solve::RoomFlag,
    status::{Failure, report},
    view,
};

const HELP: &str = "\
After an interruption, the same command carries on. RAYON_NUM_THREADS limits the cores used.

Example:
  malom generate --out malom 5v5";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct GenerateArgs {
    /// Sectors with empty hands, such as 5v5 or std_5_4_0_0. All that they lead to are solved too
    #[arg(value_name = "SECTOR", required = true)]
    sectors: Vec<String>,

    /// The folder to write to. It is made if need be, and no file in it is ever replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Only say what it would take
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    room: RoomFlag,
}

pub fn run(arguments: &GenerateArgs) -> Result<(), Failure> {
    let wanted =
        arguments.sectors.iter().map(|name| sector(name, None)).collect::<Result<Vec<_>, _>>()?;
    let plan = Plan::new(&arguments.out, &wanted)?;
    let say = |line: String| report(&line, arguments.dry_run);
    if plan.sectors().is_empty() {
        say(format!("nothing to do: {} has them all", arguments.out.display()))?;
        return Ok(());
    }
    let (names, need) =
        (Vec::from_iter(plan.sectors().iter().map(ToString::to_string)), plan.needs());
    say(format!("to solve: {}", names.join(" ")))?;
    say(format!(
        "needs {} of disk and {} of memory",
        DecimalBytes(need.disk),
        DecimalBytes(need.memory)
    ))?;
    arguments.room.check(&arguments.out, |room| plan.check_room(room))?;
    if arguments.dry_run {
        return Ok(());
    }

    let bar = ProgressBar::new(plan.steps()).with_style(view::progress_style());
    let result = plan.run(|progress| match progress {
        Progress::Solving(sector) => bar.set_message(sector.to_string()),
        Progress::Steps(steps) => bar.inc(steps),
        Progress::Written(sector) => {
            _ = bar.suspend(|| say(format!("wrote {}", sector.file_name())))
        }
        _ => {}
    });
    bar.finish_and_clear();
    Ok(result?)
}
