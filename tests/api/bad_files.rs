//! Sector files whose structure is wrong.

use malom_db::{Database, ErrorKind, Sector};
use malom_testkit::{Folder, SectorFile, position, sector};

use crate::{assert_error, every_way, value};

const NAME: &str = "std_1_1_8_8.sec2";
const INSIDE: &str = "b4+8/a1+8 w";

fn sound() -> SectorFile {
    SectorFile::new(sector("std_1_1_8_8"))
}

fn folder_with_a_sound_neighbour() -> Folder {
    let rows = [(sector("std_1_1_8_8"), 0), (sector("std_0_0_9_9"), 21), (Sector::STANDARD_3V3, 0)];
    let folder = Folder::with_values(&rows);
    folder.add(&SectorFile::new(rows[1].0));
    folder
}

#[track_caller]
fn assert_only_it_fails(database: &Database, kind: ErrorKind, cause: &str) {
    for _ in 0..2 {
        assert_error(database.probe(&position(INSIDE)), kind, NAME, cause);
    }
    assert_error(malom_testkit::rank(database, &position("b4+8/+9 b")), kind, NAME, cause);
    assert_error(database.preload(sector("std_1_1_8_8")), kind, NAME, cause);
    assert_eq!(value(database, &position("+9/+9 w")).grade(), 21);
}

#[track_caller]
fn assert_refused(content: &[u8], kind: ErrorKind, cause: &str) {
    let folder = folder_with_a_sound_neighbour();
    folder.write(NAME, content);
    for database in every_way(&folder) {
        assert_only_it_fails(&database, kind, cause);
    }
}

#[test]
fn every_truncation_is_refused() {
    let bytes = sound().set(3, 1, 9999).bytes();
    assert_refused(&[], ErrorKind::Damaged, "empty");
    for length in 1..bytes.len() {
        assert_refused(&bytes[..length], ErrorKind::Damaged, "too short");
    }
}

#[test]
fn a_long_file_is_refused() {
    for extra in [1, 8, 100_000] {
        assert_refused(&[sound().bytes(), vec![0; extra]].concat(), ErrorKind::Damaged, "too long");
    }
}

#[test]
fn every_wrong_header_byte_is_refused() {
    for offset in 0..64 {
        let mut bytes = sound().bytes();
        bytes[offset] ^= 1;
        let (kind, cause) = match offset {
            0..4 => (ErrorKind::Damaged, "version"),
            4..8 => (ErrorKind::Damaged, "bytes an entry"),
            8..12 => (ErrorKind::Damaged, "bits of key1"),
            12 => (ErrorKind::Unsupported, "stone-difference"),
            _ => (ErrorKind::Damaged, "of the header is 1, not 0"),
        };
        assert_refused(&bytes, kind, cause);
    }
}

#[test]
fn a_bad_escape_table_is_refused() {
    for (count, cause) in [(i32::MAX, "escape count"), (-1, "escape count"), (5, "too short")] {
        let mut bytes = sound().bytes();
        bytes.splice(bytes.len() - 4.., count.to_le_bytes());
        assert_refused(&bytes, ErrorKind::Damaged, cause);
    }
    for entry in [-1, 92] {
        let mut file = sound();
        file.escapes.push((entry, 1));
        assert_refused(&file.bytes(), ErrorKind::Damaged, &format!("for entry {entry}"));
    }
}

#[test]
fn foreign_files_are_named_for_what_they_are() {
    let page = format!("\n<!DOCTYPE html><html>{}</html>", "Not found. ".repeat(50));
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0123\nsize 344\n";
    assert_refused(page.as_bytes(), ErrorKind::Damaged, "HTML");
    assert_refused(pointer.as_bytes(), ErrorKind::Damaged, "Git LFS pointer");
    assert_refused(b"PK\x03\x04\x14\0\0\0", ErrorKind::Damaged, "zip archive");
    assert_refused(&SectorFile::new(sector("lask_1_1_9_9")).bytes(), ErrorKind::Damaged, "key1");
    assert_refused(
        &SectorFile::new(sector("std_1_2_8_7")).bytes(),
        ErrorKind::Damaged,
        "another sector",
    );
    assert_refused(&[sound().bytes(), vec![0; 900]].concat(), ErrorKind::Damaged, "too long");
}

#[cfg(unix)]
#[test]
fn what_is_not_a_file_is_refused_without_waiting() {
    use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

    type Make = fn(&Path);
    let cases: [(Make, &str); 3] = [
        (|path| fs::create_dir(path).unwrap(), "a directory"),
        (|path| symlink("nowhere", path).unwrap(), "a link to nowhere"),
        (
            |path| assert!(Command::new("mkfifo").arg(path).status().unwrap().success()),
            "not a regular",
        ),
    ];
    for (make, cause) in cases {
        let folder = folder_with_a_sound_neighbour();
        make(&folder.path().join(NAME));
        for database in [Database::open(folder.path()).unwrap(), crate::mapped(&folder)] {
            assert_only_it_fails(&database, ErrorKind::Io, cause);
        }
    }
}

#[test]
fn the_embedded_sector_does_not_hide_a_damaged_file() {
    let folder = folder_with_a_sound_neighbour();
    folder.write("std_3_3_0_0.sec2", &malom_testkit::ASSET_3V3[..1000]);
    for database in every_way(&folder) {
        let answer = database.probe(&position("a7,d7,g4/a4,b6,d6 w"));
        assert_error(answer, ErrorKind::Damaged, "std_3_3_0_0.sec2", "too short");
    }
}

#[test]
fn a_repaired_file_is_read_at_the_next_probe() {
    let folder = folder_with_a_sound_neighbour();
    folder.write(NAME, "");
    let database = Database::open(folder.path()).unwrap();
    assert_only_it_fails(&database, ErrorKind::Damaged, "empty");
    folder.add(&sound());
    assert_eq!(value(&database, &position(INSIDE)).grade(), 0);
}
