//! Sector files are checked against their official sums before they answer.

use std::{fs, path::Path};

use malom_testkit::{Folder, SectorFile, reference, sector};

use crate::{finish, malom, run};

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn a_changed_or_renamed_official_file_is_an_error_even_beside_a_sound_table() {
    let official = |name: &str| fs::read(reference::path("malom").join(name)).unwrap();
    let folder = Folder::empty();
    let path = folder.path().to_str().unwrap();
    assert_eq!(run(&["solve", "--out", path, "3v4"], "").status, 0);
    folder.write("std.secval", official("std.secval"));
    let probe = |bytes: Vec<u8>| {
        folder.write("std_3_4_0_0.sec2", bytes);
        run(&["probe", "--db", path, "c3,c4,d2/b6,d1,e4,e5 w"], "")
    };
    let mut changed = official("std_3_4_0_0.sec2");
    probe(changed.clone()).says("White wins in 21 plies");
    assert_eq!(std::mem::replace(&mut changed[217_864], 2), 3);
    for bytes in [changed, official("std_3_4_5_5.sec2")] {
        assert_eq!(probe(bytes).fails_with(2, "std_3_4_0_0.sec2: its SHA-256").stdout, "");
    }
}

/// A made-up file passes if its value is not the official one, and it is not the official file.
#[test]
fn a_large_file_is_read_whole_once_until_it_changes() {
    let (large, cache) = (sector("std_4_5_0_0"), Folder::empty());
    let (folder, mut file) = (Folder::with_values(&[(large, 1)]), SectorFile::new(large));
    let position = file.index().position(0).unwrap().to_string();
    let receipts_after_a_probe = || {
        let mut command = malom(&["probe", "--db", folder.path().to_str().unwrap(), &position]);
        finish(command.env("XDG_CACHE_HOME", cache.path()).spawn().unwrap(), "").says("draw");
        fs::read_dir(Path::join(cache.path(), "malom/checked")).unwrap().count()
    };
    assert!(folder.add(file.set(0, 0, 1).set(1, 0, 1)).metadata().unwrap().len() > 16 << 20);
    assert_eq!([receipts_after_a_probe(), receipts_after_a_probe()], [1, 1]);
    folder.add(file.set(2, 0, 1));
    assert_eq!(receipts_after_a_probe(), 2);
}
