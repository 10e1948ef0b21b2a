//! Huge and hostile folders, with few descriptors, little memory and little time.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    process::{Command, Stdio},
};

use fastrand::Rng;
use malom_db::{Sector, Variant};
use malom_testkit::{Folder, SectorFile, random_position, sector};

use crate::{Run, finish};

/// 64 descriptors, 400 MiB of address space and a minute of processor time.
fn probe_within_limits(folder: &Folder, input: String) -> Run {
    // The files are made up, and too large to read whole.
    let script = r#"ulimit -n 64 && ulimit -v 409600 && ulimit -t 60 &&
        exec "$0" probe --json --trust-sector-files --db "$1""#;
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_malom")]).arg(folder.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(command.spawn().unwrap(), input)
}

/// The files are sparse, and as large as the real ones.
#[test]
fn as_many_sectors_as_the_standard_game_has_are_all_answered() {
    let rows = Vec::from_iter(Sector::all(Variant::Standard).into_iter().map(|sector| (sector, 0)));
    let (folder, mut rng, mut positions, mut bytes) =
        (Folder::with_values(&rows), Rng::with_seed(1), Vec::new(), 0);
    for &(sector, _) in &rows {
        let (position, mut file) = (random_position(sector, &mut rng), SectorFile::new(sector));
        // The entry has neighbours, as it would outside a hole.
        let entry = file.index().locate(&position).unwrap().entry;
        for near in entry.saturating_sub(1)..file.index().entries().min(entry + 2) {
            file.set(near, 0, 1);
        }
        bytes += folder.add(&file).metadata().unwrap().len();
        positions.push(file.index().position(entry).unwrap());
    }
    assert!(rows.len() == 498 && bytes > 80_000_000_000);

    let input = positions.iter().chain(&positions).map(|position| format!("{position}\n"));
    let done = probe_within_limits(&folder, input.collect());
    assert_eq!((done.status, done.stderr.as_str()), (0, ""));
    assert_eq!(done.objects().iter().filter(|object| object["outcome"] == "draw").count(), 2 * 498);
}

#[test]
fn the_largest_sector_is_read_at_its_last_entry_unless_its_escape_count_is_huge() {
    let (largest, mut file) = (sector("std_8_8_0_0"), SectorFile::new(sector("std_8_8_0_0")));
    let (folder, last) = (Folder::with_values(&[(largest, 0)]), file.index().entries() - 1);
    let path = folder.add(file.set(last, 299, 101));
    let input = format!("{}\nf6,g7,b2/b4,f2,d2 w\n", file.index().position(last).unwrap());
    assert_eq!(probe_within_limits(&folder, input.clone()).objects()[0]["plies"], 101);

    // The file is made as long as that count needs.
    let mut file = File::options().write(true).open(path).unwrap();
    let end = file.seek(SeekFrom::End(-4)).unwrap() + 4;
    file.write_all(&last.to_le_bytes()).unwrap();
    file.set_len(end + 8 * u64::from(last)).unwrap();
    let objects = probe_within_limits(&folder, input).objects();
    assert!(objects[0]["error"].as_str().unwrap().contains("std_8_8_0_0.sec2: the escape count"));
    assert_eq!(objects[1]["plies"], 7);
}
