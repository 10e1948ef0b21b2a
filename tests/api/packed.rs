//! Opening packed files, on one that is made up. `malom-gen` tests the answers of real ones.

use std::{
    fs::File,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use malom_db::{
    Answer, Database, Error, ErrorKind, FileRange, Options, Outcome, Position, Variant,
    tables::{
        Source,
        layout::{
            Coding,
            packed::{Entry, StoredRows},
        },
    },
    tgf::Oracle,
};
use malom_testkit::{
    Folder,
    packed::{
        NAME, Part, damaged_packed_file_gives_no_wrong_answer, made_up, open, verify_checksums,
    },
    sector,
    tables::table_with,
};

fn sound() -> Vec<u8> {
    made_up(|_| {}, |_, _| {})
}

fn options() -> Options {
    Options::new().embedded_fallback(false)
}

fn boards(name: &str) -> impl Iterator<Item = Position> {
    sector(name).shuffled_boards(sector(name).usual_mover(), 1).take(200)
}

fn outcomes(database: &Database, name: &str) -> Vec<Outcome> {
    boards(name).map(|it| database.evaluate(&it).unwrap().known().unwrap().outcome()).collect()
}

#[track_caller]
fn refused(opened: Result<Database, Error>, kind: ErrorKind, cause: &str) {
    let error = opened.unwrap_err();
    assert!(error.kind() == kind && error.reason().contains(cause), "{error}");
    assert!(error.subject().ends_with(NAME), "{error}");
}

/// The answers follow from the format alone, so every platform and every later release must give these.
#[test]
fn format_version_1_reads_alike_everywhere() {
    for portable in [false, true] {
        let database = options().portable(portable).open_bytes([(NAME, sound())]).unwrap();
        let all = ["std_3_3_0_0", "std_4_3_0_0"].map(|name| outcomes(&database, name)).concat();
        let digest = all.iter().fold(0_u32, |sum, &it| sum.wrapping_mul(5).wrapping_add(it as u32));
        let count = |outcome| all.iter().filter(|&&it| it == outcome).count();
        assert_eq!(
            (digest, [Outcome::Win, Outcome::Draw, Outcome::Loss].map(count)),
            (449_825_437, [220, 121, 59])
        );
    }
}

#[test]
fn it_opens_by_path_from_bytes_and_inside_another_file() {
    let (folder, bytes) = (Folder::empty(), sound());
    let app = folder.write("app.apk", [&[1; 999], &bytes[..], &[2; 99]].concat());
    let asset = |length| {
        let range = FileRange::new(File::open(&app).unwrap(), 999, length);
        options().open_tables([(NAME, range)])
    };
    let expected = outcomes(&open(bytes.clone()).unwrap(), "std_3_4_0_0");
    let path = folder.write("any name", &bytes);
    for database in [options().open_all([&path]).unwrap(), asset(bytes.len() as u64).unwrap()] {
        assert_eq!(outcomes(&database, "std_3_4_0_0"), expected);
        let [file] = database.packed_files() else { panic!("{database:?}") };
        assert_eq!((file.variant(), file.version()), (Variant::Standard, 1));
        assert_eq!((file.bytes(), file.fingerprint()), (bytes.len() as u64, "07".repeat(32)));
        assert_eq!((database.sectors().len(), database.folders().len()), (3, 0));
    }
    refused(asset(bytes.len() as u64 + 99), ErrorKind::Damaged, "too long");
    assert_eq!(Oracle::open(&path).unwrap().status(&Default::default()).covered.len(), 3);
}

#[test]
fn the_first_path_with_a_sector_answers_and_a_wrong_path_says_what_to_name() {
    let (folder, beside) = (Folder::empty(), Folder::empty());
    let table = table_with(sector("std_3_3_0_0"), Coding::Plain, |_| Outcome::Draw);
    let (table, file) = (folder.write("std_3_3_0_0.wdl", table), beside.write(NAME, sound()));
    let of = |paths: [_; 2]| outcomes(&options().open_all(paths).unwrap(), "std_3_3_0_0");
    assert_eq!(of([folder.path(), &file]), [Outcome::Draw; 200]);
    assert_eq!(of([&file, folder.path()]), outcomes(&open(sound()).unwrap(), "std_3_3_0_0"));

    assert!(Database::open(table).unwrap_err().reason().contains("name the folder"));
    let error = Oracle::open(beside.path()).unwrap_err();
    assert!(error.reason().ends_with("made-up.malom; name that file"), "{error}");
}

#[test]
fn a_cut_changed_blank_foreign_or_newer_file_is_refused_by_name() {
    let bytes = sound();
    let with = |place: usize, byte: u8| {
        let mut bytes = bytes.clone();
        bytes[place] ^= byte;
        bytes
    };
    for (file, cause) in [
        (Vec::new(), "only 0 bytes"),
        (bytes[..40].to_vec(), "only 40 bytes"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (vec![0; bytes.len()], "all zeros"),
        (b"<!doctype html>".to_vec(), "an HTML or XML page, not a packed file"),
        (table_with(sector("std_3_3_0_0"), Coding::Searched, |_| unreachable!()), "does not begin"),
        (with(30, 1), "header fails its checksum"),
        (with(70, 1), "fails its checksum"),
    ] {
        refused(open(file), ErrorKind::Damaged, cause);
    }
    refused(open(with(8, 3)), ErrorKind::Unsupported, "format version 2");
    let renamed = made_up(|_| {}, |part, bytes| bytes[1] ^= u8::from(part == Part::Directory));
    refused(open(renamed), ErrorKind::Unsupported, "the game \"rtd\"");
}

#[test]
fn every_byte_is_under_a_checksum() {
    let bytes = sound();
    verify_checksums(&open(bytes.clone()).unwrap()).unwrap();
    // The step is shorter than the smallest part.
    for place in (0..400).chain((400..bytes.len()).step_by(23)) {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert!(open(changed).and_then(|it| verify_checksums(&it)).is_err(), "{place}");
    }
}

#[test]
fn a_file_whose_searches_would_not_end_is_refused() {
    let edited = |edit: fn(&mut Vec<Entry>)| open(made_up(edit, |_, _| {}));
    // A flight need not lead to the other half of the rows.
    let half = edited(|entries| entries[0].rows = StoredRows::Even);
    refused(half, ErrorKind::Damaged, "neither all of std_3_3_0_0");
    let circle = edited(|entries| entries[2].rows = StoredRows::Even);
    refused(circle, ErrorKind::Damaged, "neither all of std_3_4_0_0 nor all of std_4_3_0_0");
    let open_ended = edited(|entries| entries[2].sector = sector("std_5_3_0_0"));
    refused(open_ended, ErrorKind::Damaged, "but not std_4_3_0_0");
}

#[test]
fn seeded_damage_gives_no_wrong_answer() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut case = |_: &u32| {
        let data = Vec::from_iter((0..1 + 4 * rng.usize(..3)).map(|_| rng.u8(..)));
        damaged_packed_file_gives_no_wrong_answer(&data)
    };
    assert!((100..550).contains(&(0..600).filter(&mut case).count()));
}

#[derive(Default)]
struct Download {
    reads: AtomicUsize,
    is_stalled: AtomicBool,
}

struct Downloading(Vec<u8>, Arc<Download>);

impl Source for Downloading {
    fn length(&self) -> io::Result<u64> {
        self.0.length()
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.1.reads.fetch_add(1, Relaxed);
        match self.1.is_stalled.load(Relaxed) {
            true => Err(io::ErrorKind::WouldBlock.into()),
            false => self.0.read_at(offset, into),
        }
    }
}

#[test]
fn it_is_read_a_few_ranges_at_a_time_and_bytes_that_are_not_at_hand_leave_no_trace() {
    let download = Arc::<Download>::default();
    let database = options().open_tables([(NAME, Downloading(sound(), download.clone()))]).unwrap();
    assert_eq!(download.reads.swap(0, Relaxed), 2);
    for board in boards("std_3_3_0_0").take(2) {
        assert!(database.evaluate(&board).unwrap().known().is_some());
    }
    // The front, the network and two blocks.
    assert_eq!(download.reads.load(Relaxed), 4);

    download.is_stalled.store(true, Relaxed);
    let stalled = boards("std_3_4_0_0").map(|it| database.evaluate(&it).unwrap());
    assert!(stalled.filter(|it| matches!(it, Answer::NotCovered(_))).count() > 100);
    download.is_stalled.store(false, Relaxed);
    assert_eq!(
        outcomes(&database, "std_3_4_0_0"),
        outcomes(&open(sound()).unwrap(), "std_3_4_0_0")
    );
}
