//! Positions as people type and save them.

use malom_testkit::{Folder, reference};
use serde_json::Value;

use crate::{UNCOVERED, WON, run};

fn answers(input: String) -> Vec<Value> {
    run(&["probe", "--json"], input).objects()
}

#[test]
fn input_is_read_as_editors_save_it() {
    let plain = format!("{WON}\n{UNCOVERED}\n");
    let windows = format!("\u{feff}# two positions\r\n {WON}\r\n\r\n{UNCOVERED}");
    let expected = run(&["probe", "--json"], plain.clone()).stdout;
    assert_eq!(expected.lines().count(), 2);
    let forms: [Vec<u8>; 4] = [
        plain.replace('\n', "\r").into(),
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(run(&["probe", "--json"], form).stdout, expected);
    }
}

#[test]
fn a_bad_line_does_not_disturb_the_next() {
    let padded = |length: usize| format!("{WON}{}", " ".repeat(length - WON.len())).into_bytes();
    for (line, cause) in [
        (padded(4097), "longer than 4096"),
        ([padded(300_000), b"junk".to_vec()].concat(), "longer than 65536"),
        (b"a7,\xff\0/a4 w".to_vec(), "it is not UTF-8"),
        (b"# sch\xf6n".to_vec(), "it is not UTF-8"),
    ] {
        let input = [line, b"\r\n".to_vec(), padded(4096)].concat();
        let objects = run(&["probe", "--json"], input).objects();
        assert_eq!(objects.len(), 2);
        assert!(objects[0]["error"].as_str().unwrap().contains(cause), "{}", objects[0]["error"]);
        assert_eq!(objects[1]["plies"], 7);
    }
}

#[test]
fn case_spaces_quotes_and_remarks_do_not_matter() {
    let fen = "********/*O*@@O@*/*O****** w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
    for text in [
        "F6, G7,\u{a0}B2 / b4 f2 d2\u{202f}W".to_owned(),
        format!("\"{WON}\""),
        format!("'{WON}',"),
        format!("“{WON}”;;"),
        format!("\u{200b}{WON}  # from a book, page 7/8"),
        format!("\"{fen}\""),
    ] {
        assert_eq!(run(&["probe", "--json", &text], "").objects()[0]["plies"], 7, "{text}");
        let objects = answers(format!(",,\n\u{feff}# a note\n{text}\n"));
        assert_eq!((objects.len(), &objects[0]["plies"]), (1, &7.into()), "{text}");
    }
}

#[test]
fn a_header_names_the_column_of_the_positions() {
    for table in [
        format!("Position\n{WON}"),
        format!("\"FEN\"\n\"{WON}\""),
        format!("id,position,note\n#2,\"\",\n1,\"{WON}\",\"a \"\"long\"\" one, 3/4\",,"),
        format!("sep=;\nid;position\n1;{WON}"),
        format!("note\tposition\tplies\n\t{WON}\t99"),
        format!("id,position\nposition\n{WON}"),
    ] {
        let objects = answers(table.clone());
        assert_eq!(objects.len(), 1, "{table}");
        assert_eq!(
            (&objects[0]["position"], &objects[0]["plies"]),
            (&WON.into(), &7.into()),
            "{table}"
        );
    }
    let objects = answers(format!("variant;position\nMORA;{WON}\n;{WON}"));
    assert_eq!(
        (&objects[0]["missing"][0], &objects[1]["plies"]),
        (&"mora_3_3_0_0.sec2".into(), &7.into())
    );
}

#[test]
fn what_is_ambiguous_is_named_with_its_line() {
    for (line, cause) in [
        (format!("1,std,{WON}"), "the row has 7 cells, but its header has 3; put quotes around"),
        ("1".to_owned(), "the row has 1 cells"),
        (format!("1,chess,\"{WON}\""), "variant: \"chess\""),
        ("1,std,\"f6,g7,b2/b4,f2,d2\"".to_owned(), "side to move"),
        (format!("1,std,\"{WON}\"{}", ",".repeat(70_000)), "longer than 65536"),
    ] {
        let objects = answers(format!("id,variant,position\n\n{line}\n2,std,\"{WON}\""));
        assert!(objects[0]["error"].as_str().unwrap().contains(cause), "{}", objects[0]["error"]);
        assert_eq!((&objects[0]["line"], &objects[1]["plies"]), (&3.into(), &7.into()));
    }
    run(&["probe"], format!("My endings\n{WON}"))
        .fails_with(0, "line 1: \"My endings\" is taken as a title");
    run(&["probe"], format!("{WON}\nMy endings")).fails_with(2, "line 2: ").says("White wins");
    run(&["probe"], "My endings").fails_with(2, "line 1: ");
    run(&["probe"], format!("id,position\n1,\"{WON}\n2,{WON}"))
        .fails_with(2, "line 2: a quote is never closed");
    run(&["probe"], format!("\"{WON}\",\"{WON}\"")).fails_with(2, "several positions");
    let unmarked = Vec::from_iter(WON.encode_utf16().flat_map(u16::to_le_bytes));
    run(&["probe"], unmarked).fails_with(2, "as UTF-16 with a byte order mark");
}

#[test]
fn a_quote_that_is_never_closed_costs_only_its_own_row() {
    for (note, rows) in [("plain", 2), ("plain", 5000), ("\"quoted\"", 2), ("\"two\nlines\"", 2)] {
        let rest = format!("{WON};{note}\n").repeat(rows);
        let objects = answers(format!("position;note\n{WON};\"open\n{rest}"));
        assert_eq!(
            (&objects[0]["error"], &objects[0]["line"]),
            (&"a quote is never closed".into(), &2.into())
        );
        assert_eq!(objects.len(), 1 + rows, "{note}");
        assert!(objects[1..].iter().all(|object| object["plies"] == 7), "{note}");
    }
}

#[test]
fn lists_are_read_in_the_forms_that_people_have() {
    let fen = "********/*O*@@O@*/*O****** w m s 3 0 3 0";
    for list in [
        format!("#;position\n#1;{WON}\n# a remark, 1/2\n#2;{WON}"),
        format!("1. {WON}\n12) {WON}"),
        format!("- {WON}\n* 2. {WON}"),
        format!("•{WON}\n  – {WON}"),
        "FEN: ..W.......W.BBWB........|W|9|9\n".repeat(2),
        "MFEN/1.0 mill24-state-v1 ..W...../..W.BBWB/........ w m m 0,0 - 0 40 -\n".repeat(2),
        format!("```json\n[\n{{\"fen\":\"{WON}\"}},\n{{\"fen\":\"{WON}\"}}\n]\n```"),
        format!("Endings,\nid,position\n1,\"{WON}\"\n2,\"{WON}\""),
        format!("#1 {WON}\n# {WON}\n#2: {WON}"),
        format!("Endings, part two\nFrom a book:\n{WON}\n{WON}"),
        format!("note,position\n\"one\n\n# two\",\"{WON}\"\n,\"{WON}\""),
        format!("\"{WON}\",win,\"one\ntwo\"\n7\t{WON}"),
        format!("Nr;Stellung\n1;{WON}\n2;{WON}"),
        run(&["moves", "--json", WON, WON], "").stdout,
        run(&["probe", "--no-board", WON, WON], "").stdout,
        run(&["probe", "--csv", WON, WON], "").stdout,
        format!("{fen} 0 4 31\n{fen} 0 0 4 31"),
        format!("position fen {fen} 0 0 -1 -1 -1 -1 0 0 1 ids:nodes\nFEN: {fen} 0 4 31"),
        format!("f6,g7,b2/b4,f2,d1 b moves d1-d2\n{fen} 0 4 31 f6-g1 b4-a1 g1-f6 a1-b4"),
    ] {
        let plies =
            Vec::from_iter(answers(list.clone()).iter().map(|object| object["plies"].clone()));
        assert_eq!(plies, [7, 7], "{list}");
    }
}

#[test]
fn turns_give_a_position_wherever_one_is_taken() {
    run(&["probe", "--moves", "1. d2 d6 2. f4"], "").says("f4,d2+7/d6+8 b: not covered");
    run(&["probe", "position startpos moves a7 a1 d7 d1 g7"], "").says("a7,d7,g7+6/d1,a1+7 wx");
    run(&["moves", WON, "--moves", "f6-a7"], "").says("White wins in 6 plies");
    run(&["line", WON, "--moves", "f6-a7"], "").says("White wins in 6 plies");
    run(&["play", WON, "--moves", "f6-a7"], "").says("You play Black");
    run(&["probe", "--moves", "d2 d2"], "").fails_with(2, "ply 2: d2 is illegal");
}

#[test]
fn a_table_comes_out_with_its_own_columns_and_stays_text() {
    let folder = Folder::empty();
    let table = format!("outcome;position;note\n-5;{WON};\"=1+1\nx\"\n;+9/+9 w;\n;a7/a7 w;@a\n");
    let done =
        run(&["probe", "--csv", "--key", folder.write("list.csv", table).to_str().unwrap()], "");
    let key = format!("k{:015x}", malom_testkit::position(WON).canonical_key());
    done.says("outcome;position;note;malom_outcome;plies;grade;key;error\n");
    done.says(&format!("-5;{WON};\"'=1+1\nx\";win;7;299;{key};\n"))
        .says(";'+9/+9 w;;;;;k")
        .says(";'@a;;;;;stones: ");
    assert_eq!((done.status, answers(done.stdout).len()), (2, 3));
    run(&["probe", "lost.csv"], "").fails_with(2, "there is no such file");
    run(&["moves", "--csv", WON], "").says(",f6-a7:win ");
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn every_case_of_the_reference_inputs_is_read_rightly() {
    let cases = reference::rows("inputs/cases.tsv");
    assert_eq!(cases.len(), 26);
    for case in cases {
        let input = std::fs::read(reference::path("inputs").join(&case["file"])).unwrap();
        let done = run(&[&case["command"], "--json"], input);
        if let Some(words) = case["right"].strip_prefix("says: ") {
            done.fails_with(2, words);
            continue;
        }
        let reading = |object: &Value| match &case["command"] {
            "review" => object["move"].as_str().unwrap().to_owned(),
            _ => format!("{}{}", object["outcome"].as_str().unwrap(), object["plies"]),
        };
        let read = Vec::from_iter(done.objects().iter().map(reading)).join(" ");
        assert_eq!(
            (read.as_str(), done.status < 2),
            (&case["right"], true),
            "{}: {}",
            &case["file"],
            done.stderr
        );
    }
}

#[test]
#[ignore = "needs the reference material in MALOM_REFERENCE"]
fn the_reference_tables_are_read_as_they_are() {
    let read = |name| answers(std::fs::read_to_string(reference::path(name)).unwrap());
    let (puzzles, objects) = (reference::rows("puzzles.tsv"), read("puzzles.tsv"));
    assert_eq!(puzzles.len(), objects.len());
    for (row, object) in puzzles.iter().zip(objects) {
        assert!(object["outcome"] == row["outcome"] || object["missing"].is_array(), "{object}");
    }
    let (states, objects) = (reference::rows("tgf/states.tsv"), read("tgf/states.tsv"));
    assert_eq!(states.len(), objects.len());
    for (row, object) in states.iter().zip(objects) {
        let is_drawn_by_rule =
            row["outcome"].starts_with("draw:") && row.position("w").outcome().is_none();
        assert_eq!(object["error"].is_string(), is_drawn_by_rule, "{object}");
    }
}

#[test]
fn a_ban_belongs_to_the_position_and_not_to_the_turns_after_it() {
    const START: &str = "a7,d7,g7,b6,f6/g1,a1,e3,c3 b not d7-d6";
    for turns in ["moves a1-a4", "1... a1-a4"] {
        run(&["probe", "--variant", "sanmill-morabaraba"], format!("{START} {turns}"))
            .says("a7,d7,g7,b6,f6/a4,g1,e3,c3 w 1 not d7-d6: not covered");
    }
}
