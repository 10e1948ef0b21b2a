//! `malom generate`.

use std::io::{self, Write};

use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use malom_gen::{Plan, Progress, Room};

use crate::{
    Failure,
    args::{GenerateArgs, sector},
};

pub fn run(arguments: &GenerateArgs) -> Result<(), Failure> {
    let wanted =
        arguments.sectors.iter().map(|name| sector(name, None)).collect::<Result<Vec<_>, _>>()?;
    let plan = Plan::new(&arguments.out, &wanted)?;
    // The files matter more than the report, so a closed pipe does not stop the work.
    let say = |line: String| _ = writeln!(io::stdout(), "{line}");
    if plan.sectors().is_empty() {
        say(format!("nothing to do: {} has them all", arguments.out.display()));
        return Ok(());
    }
    let (names, need) =
        (Vec::from_iter(plan.sectors().iter().map(ToString::to_string)), plan.needs());
    say(format!("to solve: {}", names.join(" ")));
    say(format!(
        "needs {} of disk and {} of memory",
        DecimalBytes(need.disk),
        DecimalBytes(need.memory)
    ));
    plan.check_room(Room::available(&arguments.out)?)?;
    if arguments.dry_run {
        return Ok(());
    }

    let style = ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}%, {eta} left")?;
    let bar = ProgressBar::new(plan.steps()).with_style(style);
    let result = plan.run(|progress| match progress {
        Progress::Solving(sector) => bar.set_message(sector.to_string()),
        Progress::Steps(steps) => bar.inc(steps),
        Progress::Written(sector) => bar.suspend(|| say(format!("wrote {}", sector.file_name()))),
        _ => {}
    });
    bar.finish_and_clear();
    Ok(result?)
}
