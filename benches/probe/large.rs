//! Sectors far larger than the processor's caches. The baseline is a random read of the same file.

#![allow(unsafe_code)]

use std::{fs::File, path::Path};

use malom_db::Database;
use malom_testkit::sector;
use memmap2::Mmap;

use crate::{
    batches, bounds, distances,
    inputs::states,
    meter::{Meter, RandomReads},
    prober,
};

/// Enough inputs that their cache lines do not stay in any cache between rounds.
const COUNT: usize = 1 << 20;
const FEW: usize = 1 << 13;

fn map(file: &Path) -> Mmap {
    // SAFETY: nothing changes a generated file.
    unsafe { Mmap::map(&File::open(file).unwrap()) }.unwrap()
}

fn mapped(folder: &Path) -> Database {
    // SAFETY: nothing changes a generated file.
    unsafe { Database::open_mapped(folder) }.unwrap()
}

pub fn measure(meter: &mut Meter, folder: &Path) {
    for name in ["std_6_6_0_0", "std_7_7_0_0"] {
        let file = folder.join(sector(name).file_name());
        if file.exists() {
            #[cfg(target_os = "linux")]
            cold(meter, folder, &file, name);
            warm(meter, folder, &file, name);
        }
    }
}

fn warm(meter: &mut Meter, folder: &Path, file: &Path, name: &str) {
    let (map, states, mut verdicts) = (map(file), states(&[name], COUNT), Vec::new());
    let (baseline, in_memory) = (RandomReads::new(&map, COUNT), prober(&mapped(folder)));
    let on_disk = prober(&Database::open(folder).unwrap());
    // The first touch of each page is a read or a fault, which a warm figure leaves out.
    std::hint::black_box(map.iter().step_by(4096).fold(0, |sum, byte| sum ^ byte));
    distances(&in_memory, &states);
    meter.case(&format!("{name}, mapped"), &baseline, COUNT, || distances(&in_memory, &states));
    meter.case(&format!("{name}, mapped, batch"), &baseline, COUNT, || {
        batches(&in_memory, &states, &mut verdicts)
    });
    bounds::instructions(meter, &baseline, name, &in_memory, &states);
    meter.case(&format!("{name}, safe"), &baseline, FEW, || distances(&on_disk, &states[..FEW]));
}

/// Each timing starts with none of the file in the page cache.
#[cfg(target_os = "linux")]
fn cold(meter: &mut Meter, folder: &Path, file: &Path, name: &str) {
    let evict = || {
        let file = File::open(file).unwrap();
        let descriptor = std::os::fd::AsRawFd::as_raw_fd(&file);
        // SAFETY: the descriptor is open, and the call touches no memory.
        assert_eq!(unsafe { libc::posix_fadvise(descriptor, 0, 0, libc::POSIX_FADV_DONTNEED) }, 0);
    };
    evict();
    let bare = map(file);
    bare.advise(memmap2::Advice::Random).unwrap();
    let unit = RandomReads::new(&bare, FEW).nanoseconds_each();
    drop(bare);
    let states = states(&[name], FEW);
    for (way, database) in [("safe", Database::open(folder).unwrap()), ("mapped", mapped(folder))] {
        evict();
        let (prober, start) = (prober(&database), std::time::Instant::now());
        distances(&prober, &states);
        meter.once(
            &format!("{name}, {way}, cold"),
            start.elapsed().as_secs_f64() * 1e9 / FEW as f64,
            unit,
        );
    }
}
