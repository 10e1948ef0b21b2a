//! Allocations and descriptors. Counting needs its own allocator, and so its own program.

// With MinGW a thread-local allocates, so the counter would call itself without end.
#![cfg(not(all(windows, target_env = "gnu")))]
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
};

use fastrand::Rng;
use malom_db::{
    Database, Options, Sector, Variant,
    search::{Prober, Rules},
};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, random_position};

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_allocated_by(job: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    job();
    ALLOCATED.get() - before
}

fn probed_position(sector: Sector) -> malom_db::Position {
    random_position(sector, &mut Rng::with_seed(1))
}

fn probe_once(database: &Database, sector: Sector) {
    let answer = database.probe(&probed_position(sector));
    assert!(answer.unwrap().known().is_some());
}

#[test]
fn a_warm_probe_allocates_nothing() {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    let mut rng = Rng::with_seed(2);
    let mut positions: Vec<_> =
        (0..1000).map(|_| random_position(Sector::STANDARD_3V3, &mut rng)).collect();
    positions.extend(["a7,d7,g7/a4,b6,d6,f2 wx", "+9/+9 w", "a7,d7,g7/a4,b6 b"].map(position));
    for database in [Database::embedded(), Database::open(folder.path()).unwrap()] {
        let prober = Prober::new(&database, &Rules::default());
        let probe_all = || {
            positions
                .iter()
                .for_each(|at| _ = black_box((database.probe(at).unwrap(), prober.probe(at))))
        };
        assert!(bytes_allocated_by(probe_all) > 0);
        assert_eq!(bytes_allocated_by(probe_all), 0);
    }
}

#[test]
fn the_largest_sectors_and_all_tables_fit_in_the_stated_memory() {
    let shape = |w| Sector::new(Variant::Morabaraba, [w, 8], [12 - w, 1]).unwrap();
    let rows: Vec<_> = (0..=12).map(|w| (shape(w), 0)).collect();
    let folder = Folder::with_values(&rows);
    let mut total = 0;
    for &(sector, _) in &rows {
        let mut file = SectorFile::new(sector);
        for image in malom_db::raw::images(&probed_position(sector)) {
            file.set_position(&image, 0, 1);
        }
        total += folder.add(&file).metadata().unwrap().len();
    }
    assert!(total > 5_000_000_000);
    let limit = 3 << 20;
    let allocated = bytes_allocated_by(|| {
        let database = Options::new().memory_limit(limit as u64).open_all([folder.path()]).unwrap();
        rows.iter().for_each(|row| probe_once(&database, row.0));
    });
    assert!(allocated < limit + (8 << 20), "{allocated}");
}

#[cfg(target_os = "linux")]
#[test]
fn descriptors_stay_within_the_limit() {
    use malom_testkit::sector;

    let hands = (2..=8).flat_map(|own| (2..=8).map(move |other| (own, other)));
    let rows: Vec<_> =
        hands.map(|(own, other)| (sector(&format!("std_1_1_{own}_{other}")), 0)).collect();
    let folder = Folder::with_values(&rows);
    rows.iter().for_each(|row| _ = folder.add(&SectorFile::new(row.0)));
    let open_in_folder = || {
        let links = std::fs::read_dir("/proc/self/fd").unwrap().flatten();
        links
            .filter_map(|link| link.path().read_link().ok())
            .filter(|to| to.starts_with(folder.path()))
            .count()
    };
    let on_disk = Options::new().memory_limit(0);
    // SAFETY: the folder is not changed again.
    let mapped = unsafe { Database::open_mapped(folder.path()) };
    for (database, expected) in
        [(on_disk.open_all([folder.path()]), 16), (Database::open(folder.path()), 0), (mapped, 0)]
    {
        let database = database.unwrap();
        let counts = rows.iter().chain(&rows).map(|row| {
            probe_once(&database, row.0);
            open_in_folder()
        });
        assert_eq!(counts.max(), Some(expected));
    }
    assert_eq!(open_in_folder(), 0);
}
