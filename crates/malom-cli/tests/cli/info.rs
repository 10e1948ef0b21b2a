//! `malom info`.

use malom_db::Sector;
use malom_testkit::{ASSET_3V3, Folder, SectorFile, reference, sector};
use serde_json::json;

use crate::run;

#[test]
fn the_built_in_sector_has_the_published_counts() {
    let report = &run(&["info", "--json"], "").objects()[0];
    let row = &report["sectors"][0];
    let counts = [&row["wins"], &row["draws"], &row["losses"], &row["longest_win"]["plies"]];
    assert_eq!(counts.map(|count| count.as_u64().unwrap()), [140_621, 269, 28_736, 25]);
    assert_eq!((&row["turns_covered"], &report["missing"]), (&true.into(), &json!([])));
    run(&["probe", row["longest_win"]["position"].as_str().unwrap()], "")
        .says("White wins in 25 plies");
    run(&["info"], "")
        .says("std_3_3_0_0     all       140621        269      28736  25 ")
        .says("needs no other");
}

#[test]
fn it_names_what_is_missing() {
    let folder = Folder::with_values(&[(sector("std_4_3_0_0"), 0)]);
    folder.add(&SectorFile::new(sector("std_4_3_0_0")));
    let path = folder.path().to_str().unwrap();
    let done = run(&["info", "--db", path, "--no-counts"], "");
    assert_eq!(
        done.says("std_4_3_0_0     some\n")
            .says("1 more:\n  std_3_4_0_0\n`malom solve --out '")
            .status,
        0
    );
    let asked = run(&["info", "--db", path, "--json", "4v4"], "");
    let missing = json!({"sectors": [], "missing": ["std_3_4_0_0.sec2", "std_4_4_0_0.sec2"],
        "whole_game": {"variant": "std", "sectors": 498, "covered": 2}});
    assert_eq!((asked.status, &asked.objects()[0]), (1, &missing));
    run(&["info", "std_0_0_9_9"], "").says("317 more:").says("which --json lists");
}

#[test]
fn the_memory_limit_changes_no_count() {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    let on_disk = run(&["info", "--memory", "0", "--db", folder.path().to_str().unwrap()], "");
    assert_eq!((on_disk.status, on_disk.stdout), (0, run(&["info"], "").stdout));
}

#[test]
fn a_bad_file_spoils_only_its_own_row() {
    let folder = Folder::with_values(&[
        (Sector::STANDARD_3V3, 0),
        (sector("std_1_1_8_8"), 0),
        (sector("std_2_2_7_7"), 0),
    ]);
    let mut bytes = ASSET_3V3.to_vec();
    bytes[64..67].copy_from_slice(&[0xff, 0x17, 0]);
    folder.write("std_3_3_0_0.sec2", bytes);
    folder.write("std_1_1_8_8.sec2", "short");
    folder.add(&SectorFile::new(sector("std_2_2_7_7")));
    let done = run(&["info", "--json", "--db", folder.path().to_str().unwrap()], "");
    let rows = &done.objects()[0]["sectors"];
    assert!(rows[0]["error"].as_str().unwrap().contains("std_1_1_8_8.sec2: "));
    assert!(rows[2]["error"].as_str().unwrap().contains("std_3_3_0_0.sec2: its SHA-256"));
    assert_eq!(
        (done.status, &rows[1]["draws"], &rows[1]["longest_win"]),
        (2, &4200.into(), &().into())
    );
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_official_sectors_have_the_published_counts() {
    let done = run(&["info", "--db", reference::path("malom").to_str().unwrap(), "3v4"], "");
    done.says("std_3_4_0_0     all       102281     658117          0  33 ");
}
