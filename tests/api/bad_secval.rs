//! The `.secval` as people save it, and as they break it.

use fastrand::Rng;
use malom_db::{Database, Error, ErrorKind, Options};
use malom_testkit::{Folder, SectorFile, position, sector};

use crate::{assert_error, every_way, value};

const SOUND: &str =
    "virt_loss_val: -299\nvirt_win_val: 299\n3\n3 4 0 0  40\n4 3 0 0  -40\n0 0 9 9  21\n";

fn grade_of_the_start(secval: impl Into<Vec<u8>>) -> Result<i32, Error> {
    let file = SectorFile::new(sector("std_0_0_9_9")).bytes();
    let files = [("std.secval", secval.into()), ("std_0_0_9_9.sec2", file)];
    let answer = Database::from_bytes(files)?.probe(&position("+9/+9 w"))?;
    Ok(answer.known().unwrap().grade())
}

#[test]
fn line_ends_blanks_and_encodings_do_not_matter() {
    let marked = format!("\u{feff}{}", SOUND.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 9] = [
        SOUND.into(),
        SOUND.trim_end().into(),
        SOUND.replace('\n', "\r").into(),
        SOUND.replace(' ', "\t").into(),
        SOUND.replace('\n', " \n\n\t\n  ").into(),
        SOUND.replace(": ", " :").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(grade_of_the_start(form).unwrap(), 21);
    }
}

#[test]
fn a_malformed_text_is_refused_with_its_line() {
    for (old, new, cause) in [
        (SOUND, "", "line 1: expected \"virt_loss_val: -299\""),
        (SOUND, "<html>", "HTML"),
        ("virt_win_val", "win", "line 2: expected \"virt_win_val: 299\""),
        (": 299", ": 1715", "line 2: the value is 1715, but this variant has 299"),
        ("-299", "-704", "line 1: the value is -704"),
        ("\n3\n", "\n", "line 3: expected the number of rows"),
        ("\n3\n", "\n4\n", "line 3: it announces 4 rows, but 3 follow"),
        ("\n3\n", "\n2\n", "line 3: it announces 2 rows, but 3 follow"),
        ("\n3\n", "\n99999999999999999999\n", "line 3"),
        ("9  21", "9", "line 6: expected a row"),
        ("21", "21 5", "line 6: expected a row"),
        ("21", "2.1", "line 6: expected a row"),
        ("0  -40", "0-40", "line 5: expected a row"),
        ("21", "299", "line 6: the value 299 is not between"),
        ("0 0 9 9", "1 0 9 9", "line 6: each side must have 3 to 9 stones"),
        ("0 0 9 9", "256 0 9 9", "line 6: each side"),
        ("0 0 9 9", "-1 0 9 9", "line 6: each side"),
        ("4 3 0 0", "3 4 0 0", "line 5: this sector already has a row"),
        ("-40", "-41", "line 5: the value is -41, but must be -40"),
        ("3 4 0 0", "3 3 0 0", "line 4: the value is 40, but must be 0"),
        ("0 0 9 9", "0 1 9 8", "no row for std_0_0_9_9"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = SOUND.replace(old, new).replace('\n', line_end);
            assert_error(grade_of_the_start(text), ErrorKind::Damaged, "std.secval", cause);
        }
    }
}

#[test]
fn random_changes_give_a_value_or_an_error() {
    let (mut rng, mut refused) = (Rng::with_seed(7), 0);
    for _ in 0..1000 {
        let mut text = SOUND.as_bytes().to_vec();
        let place = rng.usize(..text.len());
        text[place] = rng.u8(..);
        text.truncate(if rng.u8(..4) == 0 { place } else { usize::MAX });
        match grade_of_the_start(text) {
            Ok(grade) => assert!(grade == 21 || place >= SOUND.len() - "  21\n".len()),
            Err(error) => refused += usize::from(error.subject() == "std.secval"),
        }
    }
    assert!(refused > 900);
}

#[test]
fn a_huge_one_is_refused_unread() {
    let folder = Folder::empty();
    folder.add(&SectorFile::new(sector("std_0_0_9_9")));
    std::fs::File::create(folder.path().join("std.secval")).unwrap().set_len(1 << 32).unwrap();
    let answer = Options::new().open_all([folder.path()]).unwrap().probe(&position("+9/+9 w"));
    assert_error(answer, ErrorKind::Damaged, "std.secval", "too long");
}

#[test]
fn a_missing_one_spoils_only_the_files_of_its_variant() {
    let lasker = malom_db::Position::start(malom_db::Variant::Lasker);
    let folder = Folder::with_values(&[(lasker.sector().unwrap(), 7)]);
    folder.add(&SectorFile::new(lasker.sector().unwrap()));
    folder.add(&SectorFile::new(sector("std_0_0_9_9")));
    for database in every_way(&folder) {
        assert_error(database.probe(&position("+9/+9 w")), ErrorKind::Io, "std.secval", "missing");
        assert_eq!(value(&database, &lasker).grade(), 7);
        assert_eq!(value(&database, &position("a7,d7,g4/a4,b6,d6 w")).plies(), Some(1));
    }
}

#[test]
fn a_file_with_another_win_or_unbalanced_lasker_rows_is_refused() {
    use malom_db::{Database, raw};

    for (name, text, sector, cause) in [
        (
            "std.secval",
            "virt_loss_val: -300\nvirt_win_val: 300\n1\n3 4 0 0 40",
            "std_3_4_0_0",
            "but this variant has -299",
        ),
        (
            "lask.secval",
            "virt_loss_val: -1715\nvirt_win_val: 1715\n1\n1 1 9 9 -5",
            "lask_1_1_9_9",
            "but must be 0",
        ),
        (
            "lask.secval",
            "virt_loss_val: -1715\nvirt_win_val: 1715\n2\n2 1 8 9 7\n1 2 9 8 7",
            "lask_2_1_8_9",
            "but must be -7",
        ),
    ] {
        let error = raw::sector_value(
            &Database::from_bytes([(name, text)]).unwrap(),
            sector.parse().unwrap(),
        )
        .unwrap_err();
        assert!(error.subject() == name && error.reason().contains(cause), "{error}");
    }
}
