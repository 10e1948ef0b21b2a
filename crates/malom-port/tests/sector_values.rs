//! Made-up `.secval` files, sound and damaged.

mod common;

use common::{GAMES, LASK, STD, assert_refused};
use malom_port::{Error, SectorValues};

const SAMPLE: &str = "virt_loss_val: -299\nvirt_win_val: 299\n2\n4 3 0 0  -40\n3 4 0 0  40\n";

fn parse(file: impl AsRef<[u8]>) -> Result<SectorValues, Error> {
    SectorValues::parse(STD.variant, file.as_ref())
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn only_listed_sectors_have_values() {
    let values = parse(SAMPLE).unwrap();
    assert_eq!(values.get(STD.id([4, 3], [0, 0])), Some(-40));
    assert_eq!(values.get(STD.id([3, 4], [0, 0])), Some(40));
    assert_eq!(values.get(STD.id([3, 3], [0, 0])), None);
    assert_eq!(values.get(LASK.id([4, 3], [0, 0])), None);
    assert!(parse(STD.secval(&[])).is_ok());
}

#[test]
fn encodings_and_spacing_make_no_difference() {
    let expected = parse(SAMPLE).unwrap();
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\n {}", SAMPLE.replace('\n', " \t\n \r\t")),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(": ", ":"),
        SAMPLE.replace(':', " \t:"),
        SAMPLE.replace("40", "000000040").replace("0 0", "-0 0"),
        SAMPLE.trim_end().into(),
    ] {
        assert_eq!(parse(&text).unwrap(), expected);
        assert_eq!(parse(format!("\u{feff}{text}")).unwrap(), expected);
        assert_eq!(parse(utf16(&text, u16::to_le_bytes)).unwrap(), expected);
        assert_eq!(parse(utf16(&text, u16::to_be_bytes)).unwrap(), expected);
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (old, new, line, cause) in [
        ("virt_loss", "VIRT_LOSS", 1, "virt_loss_val: -299"),
        ("-299", "299", 1, "virt_loss_val: -299"),
        (": 299", ": +299", 2, "virt_win_val: 299"),
        (": 299", " 299", 2, "virt_win_val: 299"),
        (": 299", ": 299 2", 2, "virt_win_val: 299"),
        ("\n2\n", "\n", 3, "expected the row count"),
        ("\n2\n", "\n1\n", 3, "count is 1, not 2"),
        ("\n2\n", "\n-2\n", 3, "count is -2"),
        ("\n2\n", "\n\n999999999\n", 4, "count is 999999999"),
        ("  -40", "", 4, "five numbers"),
        ("  -40", "-40", 4, "five numbers"),
        ("-40", "-40 0", 4, "five numbers"),
        ("-40", "-", 4, "five numbers"),
        ("-40", "--40", 4, "five numbers"),
        ("-40", "-0000000040", 4, "five numbers"),
        ("-40", "-40\x0c", 4, "five numbers"),
        ("-40", "\u{a0}-40", 4, "five numbers"),
        ("4 3 0 0", "4 3 -1 0", 4, "no sector"),
        ("4 3 0 0", "260 3 0 0", 4, "no sector"),
        ("4 3 0 0", "4 2 0 0", 4, "no sector"),
        ("4 3 0 0", "4 4 0 0", 4, "opposite"),
        (" 40", " 41", 5, "opposite"),
        ("3 4 0 0  40", "4 3 0 0 -40", 5, "twice"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let file = SAMPLE.replace(old, new).replace('\n', line_end);
            assert_refused(parse(file), &format!("std.secval: line {line}:"), cause);
        }
    }
}

#[test]
fn each_game_has_its_own_limits() {
    for game in GAMES {
        let parse_row = |stones: u8, value: i32| {
            let file = game.secval(&[&format!("0 0 {stones} {stones} {value}")]);
            SectorValues::parse(game.variant, file.as_bytes())
        };
        for sign in [1, -1] {
            assert!(parse_row(game.stones, sign * (game.win - 1)).is_ok());
            assert_refused(parse_row(game.stones, sign * game.win), game.prefix, "strictly");
        }
        assert_refused(parse_row(game.stones + 1, 0), game.prefix, "no sector");
    }
    assert_refused(parse(LASK.secval(&[])), "std.secval: line 1:", "-299");
}

#[test]
fn a_file_that_stops_early_is_refused() {
    assert_refused(parse(""), "std.secval: line 1:", "ends before virt_loss_val");
    for length in 0..SAMPLE.len() - 1 {
        assert_refused(parse(&SAMPLE[..length]), "std.secval:", "line");
    }
}

#[test]
fn broken_encodings_are_refused() {
    let marked = utf16(SAMPLE, u16::to_le_bytes);
    assert_refused(parse(&marked[..marked.len() - 1]), "std.secval:", "odd");
    assert_refused(parse(&marked[2..]), "std.secval:", "line 1");
    assert_refused(parse([&marked[..], &[0x20, 0xd8]].concat()), "std.secval:", "line 6");
    assert_refused(parse([SAMPLE.as_bytes(), &[0xff]].concat()), "std.secval:", "line 6");
    assert_refused(parse(format!("\u{feff}\u{feff}{SAMPLE}")), "std.secval:", "line 1");
}

#[test]
fn the_size_limit_is_one_mebibyte() {
    let mut file = SAMPLE.as_bytes().to_vec();
    file.resize(1 << 20, b'\n');
    assert!(parse(&file).is_ok());
    file.push(b'\n');
    assert_refused(parse(&file), "std.secval:", "1 MiB");
}

#[test]
fn damaged_text_is_read_or_refused_by_name() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..10_000 {
        let mut file = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.usize(1..6) {
            let start = rng.usize(..file.len());
            let byte = *rng.choice(b"0139-: \t\r\n\0\xfe\xff").unwrap();
            file.splice(start..start + rng.usize(..2), vec![byte; rng.usize(..11)]);
        }
        if let Err(error) = parse(&file) {
            assert!(error.to_string().starts_with("std.secval: "));
            refused += 1;
        }
    }
    assert!((5000..9950).contains(&refused), "{refused}");
}
