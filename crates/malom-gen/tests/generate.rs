//! Generated files against the official ones, and a folder that is not empty.

use std::{fs, path::Path, sync::Mutex};

use malom_db::{Database, Sector, Variant};
use malom_gen::{Error, Plan, Progress, Room};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, position, reference, sector, secval};
use sha2::{Digest, Sha256};

const OFFICIAL: [(&str, &str); 3] = [
    ("std_3_3_0_0", "5792edfb43332c7f43e8cb229547c947b4f546f027c6f4be316823586b0eb41d"),
    ("std_3_4_0_0", "dbfa06401aee823a1ce96706e9c3199e8ecb9a1cd349f5c3d355b5dac4362661"),
    ("std_4_3_0_0", "36761450e035f23d16bd1f0b5d2e116e32af4ab87a462e786cf36da3c1560472"),
];

fn generate(folder: &Path, name: &str) -> Result<Vec<Sector>, Error> {
    let written = Mutex::new(Vec::new());
    Plan::new(folder, &[sector(name)])?.run(|progress| {
        if let Progress::Written(sector) = progress {
            written.lock().unwrap().push(sector);
        }
    })?;
    Ok(written.into_inner().unwrap())
}

fn digest(path: impl AsRef<Path>) -> String {
    Sha256::digest(fs::read(path).unwrap()).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn the_files_are_the_official_ones_with_any_number_of_threads() {
    for threads in [1, 5] {
        let (parent, pool) =
            (Folder::empty(), rayon::ThreadPoolBuilder::new().num_threads(threads));
        let folder = parent.path().join("new/folder");
        let written = pool.build().unwrap().install(|| generate(&folder, "std_4_3_0_0")).unwrap();
        assert_eq!(written, OFFICIAL.map(|(name, _)| sector(name)));
        for (name, official) in OFFICIAL {
            assert_eq!(digest(folder.join(sector(name).file_name())), official);
        }
        assert!(fs::read(folder.join("std_3_3_0_0.sec2")).unwrap() == ASSET_3V3);
        let answer = Database::open(&folder).unwrap().probe(&position("a7,d7,g4/a4,b6,d6,f2 w"));
        assert_eq!(answer.unwrap().to_string(), "draw, grade 40");
    }
}

#[test]
fn only_what_is_missing_is_written_even_half_a_pair() {
    let folder = Folder::empty();
    generate(folder.path(), "std_3_4_0_0").unwrap();
    assert_eq!(generate(folder.path(), "std_3_4_0_0").unwrap(), []);
    fs::remove_file(folder.path().join("std_4_3_0_0.sec2")).unwrap();
    let left_by_a_killed_run = folder.write(".malom-generate.partial", "half a file");
    assert_eq!(generate(folder.path(), "std_3_4_0_0").unwrap(), [sector("std_4_3_0_0")]);
    assert_eq!(digest(folder.path().join("std_4_3_0_0.sec2")), OFFICIAL[2].1);
    assert!(!left_by_a_killed_run.exists());
}

#[test]
fn a_secval_that_is_there_is_used_and_kept() {
    let rows =
        OFFICIAL.map(|(name, _)| sector(name)).into_iter().zip([0, -7, 7]).collect::<Vec<_>>();
    let (folder, text) = (Folder::empty(), secval(Variant::Standard, &rows));
    let path = folder.write("STD.secval", &text);
    generate(folder.path(), "std_3_4_0_0").unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
    let database = Database::open(folder.path()).unwrap();
    for (sector, _) in rows {
        assert_eq!(
            database.verify(sector, ..100_000, |_| {}).unwrap().known().unwrap().unproven,
            0
        );
    }
    assert_refused(generate(folder.path(), "std_4_4_0_0"), "no row for std_4_4_0_0");
}

#[test]
fn a_file_that_it_did_not_write_is_never_replaced() {
    let (name, blank) = ("std_3_3_0_0.sec2", SectorFile::new(Sector::STANDARD_3V3).bytes());
    for (content, cause) in
        [(&b"<html>"[..], "HTML"), (&ASSET_3V3[..9999], "too short"), (&blank, "SHA-256")]
    {
        let folder = Folder::empty();
        let path = folder.write(name, content);
        assert_refused(generate(folder.path(), "std_3_3_0_0"), "no std.secval beside it");
        folder.write("std.secval", secval(Variant::Standard, &[(Sector::STANDARD_3V3, 0)]));
        assert_refused(generate(folder.path(), "std_3_3_0_0"), cause);
        assert!(fs::read(path).unwrap() == content);
    }

    let folder = Folder::empty();
    let plan = Plan::new(folder.path(), &[Sector::STANDARD_3V3]).unwrap();
    let meanwhile = |progress| {
        _ = matches!(progress, Progress::Solving(_)).then(|| folder.write(name, "theirs"))
    };
    assert_refused(plan.run(meanwhile), name);
    assert_eq!(fs::read(folder.path().join(name)).unwrap(), b"theirs");
}

#[test]
fn a_second_run_is_turned_away_and_a_stale_plan_does_no_harm() {
    let (folder, steps) = (Folder::empty(), Mutex::new(0));
    let plan = Plan::new(folder.path(), &[Sector::STANDARD_3V3]).unwrap();
    let watch = |progress| match progress {
        Progress::Steps(done) => *steps.lock().unwrap() += done,
        _ => assert_refused(plan.run(|_| {}), "another run"),
    };
    plan.run(watch).unwrap();
    assert_eq!(*steps.lock().unwrap(), plan.steps());
    plan.run(|progress| panic!("{progress:?}")).unwrap();
}

#[test]
fn what_it_cannot_solve_or_fit_is_refused_before_anything_is_written() {
    let folder = Folder::empty();
    for name in ["std_3_3_1_0", "lask_3_3_0_0", "mora_4_4_0_0"] {
        assert_refused(
            generate(folder.path(), name),
            &format!("{name}: only sectors of the standard game"),
        );
    }
    let plan = Plan::new(folder.path(), &[sector("std_9_9_0_0")]).unwrap();
    let needs = plan.needs();
    assert_eq!((plan.sectors().len(), needs.disk / 100_000_000), (49, 275));
    plan.check_room(needs).unwrap();
    assert_refused(plan.check_room(Room { disk: needs.disk - 1, ..needs }), "disk: ");
    assert_refused(plan.check_room(Room { memory: needs.memory - 1, ..needs }), "memory: ");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_sector_values_are_the_official_ones() {
    let (folder, official) = (Folder::empty(), reference::database());
    generate(folder.path(), "std_3_3_0_0").unwrap();
    let ours = Database::open(folder.path()).unwrap();
    for sector in ours.missing_from([sector("std_9_9_0_0")]) {
        let [ours, official] =
            [&ours, &official].map(|of| malom_db::raw::sector_value(of, sector).unwrap());
        assert_eq!(ours, official, "{sector}");
    }
}

/// `MALOM_GENERATED` may name a folder that is kept, and that may hold larger sectors already.
#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn everything_up_to_5v5_is_official_and_solves_the_puzzles() {
    let (scratch, inventory) = (Folder::empty(), reference::rows("official-std.tsv"));
    let folder = std::env::var_os("MALOM_GENERATED").map_or(scratch.path().to_owned(), Into::into);
    generate(&folder, "std_5_5_0_0").unwrap();
    let database = Database::open(&folder).unwrap();
    for sector in database.sectors() {
        let row = inventory.iter().find(|row| row["file"] == sector.file_name()).unwrap();
        assert_eq!(digest(folder.join(sector.file_name())), row["sha256"], "{sector}");
    }
    assert!(database.sectors().len() >= 9);
    let solved = reference::solve_puzzles(&database);
    assert!(solved >= if database.covers(sector("std_6_6_0_0")) { 52 } else { 35 }, "{solved}");

    let ranking =
        malom_testkit::rank(&database, &position("c3,e4,f6,f4,b4/a7,d2,g1,d5,d3 w")).unwrap();
    let grades: Vec<i32> = ranking
        .turns()
        .iter()
        .map(|ranked| malom_testkit::exact(ranked.value).known().unwrap().grade())
        .collect();
    assert_eq!(Vec::from_iter(ranking.best()), ["b4-b6".parse().unwrap()]);
    assert_eq!(grades, [&[0][..], &[-29; 9]].concat());
}
