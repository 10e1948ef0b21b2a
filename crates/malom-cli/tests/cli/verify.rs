//! `malom verify`.

use std::path::Path;

use malom_testkit::{Folder, SectorFile, reference, sector};
use sha2::{Digest, Sha256};

use crate::{Run, run};

const START: &str = "std_0_0_9_9.sec2";

/// A sound folder of the first two sectors, and the sum of the first file.
fn opening() -> (Folder, String) {
    let (start, next) = (sector("std_0_0_9_9"), sector("std_0_1_9_8"));
    let folder = Folder::with_values(&[(start, 10), (next, -10)]);
    let path = folder.add(SectorFile::new(start).set(0, 0, 4));
    folder.add(&SectorFile::new(next).with_redirects());
    let sum = Sha256::digest(std::fs::read(path).unwrap());
    (folder, sum.iter().map(|byte| format!("{byte:02x}")).collect())
}

fn verify(folder: &Path, digests: Option<&Path>) -> Run {
    let mut arguments = vec!["verify", "--db", folder.to_str().unwrap()];
    arguments.extend(digests.iter().flat_map(|list| ["--digests", list.to_str().unwrap()]));
    run(&arguments, "")
}

#[track_caller]
fn assert_says(done: &Run, status: i32, parts: &[&str]) {
    let output = format!("{}{}", done.stdout, done.stderr);
    assert!(
        done.status == status && parts.iter().all(|part| output.contains(part)),
        "{}: {output}",
        done.status
    );
}

#[test]
fn it_says_what_is_proven_what_is_not_and_what_is_missing() {
    let done = verify(opening().0.path(), None);
    let partly = "partly std_0_1_9_8.sec2: 4 of 24 entries are not proven, for their turns lead to std_1_1_8_8.sec2";
    assert_says(
        &done,
        0,
        &[
            "ok     std_0_0_9_9.sec2",
            partly,
            "would complete the folder: ",
            " std_9_9_0_0.sec2",
            "1 ok, 1 partly checked, 0 failed",
        ],
    );
    assert_eq!(done.stderr, "");
}

#[test]
fn a_fault_is_named_and_the_other_files_are_still_checked() {
    let (folder, _) = opening();
    folder.add(SectorFile::new(sector("std_0_0_9_9")).set(0, 299, 9));
    assert_says(
        &verify(folder.path(), None),
        2,
        &["std_0_0_9_9.sec2: the entry for \"+9/+9 w\"", "partly std_0_1_9_8", "1 failed"],
    );

    folder.write("std.secval", "nonsense");
    let done = verify(folder.path(), None);
    assert_says(&done, 2, &["std.secval: line 1", "2 failed"]);
    assert_eq!(done.stdout.matches("FAILED").count(), 1);
    assert_says(&verify(Folder::empty().path(), None), 2, &["no sector file"]);
}

#[test]
fn sums_are_read_in_both_forms_as_tools_and_editors_write_them() {
    let ((folder, sum), other) = (opening(), "0".repeat(64));
    let table = format!(
        "\u{feff}file\tbytes\tsha256\r\n{START}\t71\t{sum}\r\nstd_9_9_0_0.sec2\t9\t{other}\r\n"
    );
    let lists: [Vec<u8>; 5] = [
        format!("{sum}  {START}\n").into(),
        format!("# sums\n\n{} *{START}", sum.to_uppercase()).into(),
        format!("\\{sum}  my files\\\\{START}\n{sum}  ./my files/{START}\n").into(),
        table.clone().into(),
        table.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for list in lists {
        let done = verify(folder.path(), Some(&folder.write("sums", list)));
        assert_says(&done, 0, &["SHA-256: 1 files match", "no sum is given for std_0_1_9_8.sec2"]);
    }
}

#[test]
fn a_wrong_sum_or_a_bad_list_fails() {
    let ((folder, sum), other) = (opening(), "0".repeat(64));
    for (list, cause) in [
        (format!("{other}  {START}"), format!("{START}: its SHA-256 is {sum}")),
        (
            format!("{sum}  {START}\n{other}  {START}"),
            "sums: line 2: std_0_0_9_9.sec2 already has another sum".to_owned(),
        ),
        (format!("\n{}  {START}", &sum[1..]), "sums: line 2: expected".to_owned()),
        (format!("{sum}  elsewhere.sec2"), "sums: it names no file".to_owned()),
        ("\n".repeat(200_000), "more than 150000 lines".to_owned()),
    ] {
        assert_says(&verify(folder.path(), Some(&folder.write("sums", list))), 2, &[&cause]);
    }
    assert_says(&verify(folder.path(), Some(Path::new("absent"))), 2, &["absent: "]);
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_official_files_pass() {
    let done = verify(&reference::path("malom"), Some(&reference::path("official-std.tsv")));
    assert_says(
        &done,
        0,
        &[
            "ok     std_3_4_0_0.sec2",
            "ok     std_4_3_0_0.sec2",
            "SHA-256: 18 files match",
            " 0 failed",
        ],
    );
}
