//! Positions as people type and save them.

use malom_testkit::reference;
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
        ([padded(300_000), b"junk".to_vec()].concat(), "longer than 4096"),
        (b"a7,\xff\0/a4 w".to_vec(), "White's stones"),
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
        ("1,\"std,a7".to_owned(), "the row has 2 cells"),
        ("1,std,\"f6,g7,b2/b4,f2,d2\"".to_owned(), "side to move"),
        (format!("1,std,\"{WON}\"{}", ",".repeat(5000)), "longer than 4096"),
    ] {
        let objects = answers(format!("id,variant,position\n\n{line}\n2,std,\"{WON}\""));
        assert!(objects[0]["error"].as_str().unwrap().contains(cause), "{}", objects[0]["error"]);
        assert_eq!((&objects[0]["line"], &objects[1]["plies"]), (&3.into(), &7.into()));
    }
    run(&["probe"], format!("My endings\n{WON}")).fails_with(2, "line 1: ").says("White wins");
    let unmarked = Vec::from_iter(WON.encode_utf16().flat_map(u16::to_le_bytes));
    run(&["probe"], unmarked).fails_with(2, "save it with a byte order mark");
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
