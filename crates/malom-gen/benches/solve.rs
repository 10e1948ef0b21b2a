//! Solves the standard game, and compares the rate with that of generating 5v5. Then it solves the
//! games that the arguments name, and compares them with the standard one. docs/performance.md has
//! the results.
//!
//! The tables stay in the folder `MALOM_TABLES`, if that is set. It must hold none yet.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use malom_db::{Sector, Variant, raw};
use malom_gen::{Plan, Solver};
use malom_testkit::{Folder, sector};

/// As many as Malom's files have.
fn entries(sectors: &[Sector]) -> f64 {
    sectors.iter().map(|it| f64::from(raw::Index::new(*it).entries())).sum()
}

/// Entries a second.
fn rate(name: &str, sectors: &[Sector], job: impl FnOnce()) -> f64 {
    let (entries, start) = (entries(sectors), Instant::now());
    job();
    let seconds = start.elapsed().as_secs_f64();
    println!("{name}: {:.0} million entries in {seconds:.1} s", entries / 1e6);
    entries / seconds
}

fn generating() -> f64 {
    let folder = Folder::empty();
    let plan = Plan::new(folder.path(), &[sector("std_5_5_0_0")]).unwrap();
    rate("generate 5v5", plan.sectors(), || plan.run(|_| {}).unwrap())
}

fn size(folder: &Path, game: Variant, ending: &str) -> u64 {
    let is_wanted = |name: &str| name.starts_with(&format!("{game}_")) && name.ends_with(ending);
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = files.filter(|file| is_wanted(&file.file_name().to_string_lossy()));
    wanted.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

/// In bytes, where Linux says it.
fn memory(name: &str) -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(1024 * value.trim_end_matches("kB").trim().parse::<u64>().ok()?)
}

/// Returns the entries a second, and the bits an entry.
fn solving(folder: &Path, game: Variant) -> [f64; 2] {
    let solver = Solver::whole_game(folder, game, Default::default()).unwrap();
    // Another game's tables may stand in for some of its own.
    assert!(size(folder, game, "") == 0, "the folder has tables of {game} already");

    // Linux then forgets the peak of memory so far.
    let _ = fs::write("/proc/self/clear_refs", "5");
    let (planes, scratch) = (folder.join(".malom-solve.scratch"), AtomicU64::new(0));
    let unmapped = AtomicU64::new(0);
    let measure = |_| {
        scratch.fetch_max(size(&planes, game, ""), Relaxed);
        unmapped.fetch_max(memory("RssAnon:").unwrap_or(0), Relaxed);
    };
    let run = || solver.run(&false.into(), measure).unwrap();
    let rate = rate(&format!("solve {game}"), solver.sectors(), run);

    let [outcomes, distances] = [".wdl", ".dtr"].map(|ending| size(folder, game, ending));
    println!("stated beforehand: {:?}", solver.needs());
    println!("bytes: scratch {scratch:?}, outcomes {outcomes}, distances {distances}");
    if let Some(peak) = memory("VmHWM:") {
        println!("peak memory: {peak} bytes, or {unmapped:?} without mapped files");
    }
    [rate, 8.0 * (outcomes + distances) as f64 / entries(solver.sectors())]
}

fn main() {
    let names = env::args().skip(1).filter(|it| it != "--bench");
    let others = Vec::from_iter(names.map(|name| name.parse::<Variant>().unwrap()));
    let temporary = Folder::empty();
    let folder = env::var_os("MALOM_TABLES").map_or(temporary.path().to_owned(), PathBuf::from);

    let before = generating();
    let [usual_rate, usual_bits] = solving(&folder, Variant::Standard);
    let ratio = usual_rate / before.midpoint(generating());
    println!("std: {ratio:.1} times the generator's rate, and {usual_bits:.3} bits an entry");
    for game in others {
        let [rate, bits] = solving(&folder, game);
        let (rate, bits) = (rate / usual_rate, bits / usual_bits);
        println!("{game}: {rate:.2} times the rate of std, and {bits:.2} times its bits an entry");
    }
}
