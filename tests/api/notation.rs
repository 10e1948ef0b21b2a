//! Positions, turns and names as text.

use fastrand::Rng;
use malom_db::{ErrorKind::InvalidInput, Position, Sector, Setup, Turn, Variant};
use malom_testkit::{position, random_position, random_sector};

use crate::assert_error;

const FEN: &str = "*@**@***/*****@**/OO*****O w m r 3 0 3 0 1 0 -1 -1 -1 -1 0 99 30 ids:nodes";

#[test]
fn what_is_printed_reads_back() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..3000 {
        let variant = rng.choice(Variant::ALL).copied().unwrap();
        let sector = random_sector(variant, &mut rng);
        assert_eq!(sector.to_string().parse::<Sector>().unwrap(), sector);
        let settled = random_position(sector, &mut rng);
        let setup = Setup { clock: rng.u16(..), removal_pending: rng.bool(), ..settled.setup() };
        let original = Position::new(setup).unwrap_or(settled);
        for text in [original.to_string(), original.to_string().to_uppercase()] {
            assert_eq!(Position::parse(variant, &text).unwrap(), original);
        }
        for turn in original.turns() {
            assert_eq!(turn.to_string().to_uppercase().parse::<Turn>().unwrap(), turn);
        }
    }
}

#[test]
fn case_and_spacing_are_free() {
    for (text, plain) in [
        ("  A7 D7, g4 / a4 b6 d6\tW  ", "a7,d7,g4/a4,b6,d6 w"),
        ("a7d7g4/a4b6d6b 12", "a7,d7,g4/a4,b6,d6 b 12"),
        ("a7,d7,g7/a4,b6,d6\u{a0}Wx", "a7,d7,g7/a4,b6,d6 wx"),
        ("a7,d7,g4/a4,d6,b4 b 4", "a7,d7,g4/a4,b4,d6 b 4"),
        ("- + 9 / -+9w", "+9/+9 w"),
        ("b4 +8/ +9 b 0", "b4+8/+9 b"),
        ("a7,d7,g7/ b", "a7,d7,g7/- b"),
    ] {
        assert_eq!(position(text).to_string(), plain);
    }
}

#[test]
fn both_fen_dialects_and_their_oddities_are_read() {
    let pending = "a7,d7,g7/b2,e5,d3 wx 99";
    for (text, plain) in [
        (FEN.to_owned(), pending),
        (FEN.to_lowercase(), pending),
        (FEN.to_uppercase().replace(' ', " \t"), pending),
        (FEN.replace("0 1 0", "0 0 0"), pending),
        (FEN.replace("ids:nodes", "p:3 s:0 c:w-0-|b-0- future:1"), pending),
        (FEN.replace("m r 3 0 3 0 1", "m p 3 0 3 0 0"), "a7,d7,g7/b2,e5,d3 w 99"),
        ("********/********/O******* b p p 1 8 0 9 0 0 0 0 0 0 0 0 1".to_owned(), "d7+8/+9 b"),
        // A win by removal is written with the action r, and nothing is pending.
        (
            "*@**@***/********/OO*****O w o r 3 0 2 0 0 0 -1 -1 -1 -1 0 0 9".to_owned(),
            "a7,d7,g7/e5,d3 w",
        ),
    ] {
        assert_eq!(position(&text).to_string(), plain);
    }
}

#[test]
fn a_bad_position_names_the_field_and_the_cause() {
    for (text, field, cause) in [
        ("", "position", "is not a FEN or WHITE/BLACK"),
        ("a7,d7,g4/a7,b6,d7 w", "stones", "overlap on a7, d7"),
        ("a7,a7,g4/a4,b6,d6 w", "White's stones", "a7 is listed twice"),
        ("a7,d7,g4/a4,b6,d4 w", "Black's stones", "\"d4\" is not a square"),
        ("a7+9/+9 b", "White's stones", "1 on the board and 9 in hand"),
        ("+9/a7+255 b", "Black's stones", "too many"),
        ("+9/+256 w", "Black's stones in hand", "not a number"),
        ("+/+9 w", "White's stones in hand", "not a number"),
        ("+8 a1/+9 w", "White's stones", "out of place"),
        ("a7/a4 w", "stones", "fewer than three"),
        ("+9/+9", "side to move", "found nothing"),
        ("+9/+9 white", "side to move", "found \"white\""),
        ("+9/+9/+9 w", "side to move", "found \"/\""),
        ("+9/+9 w -1", "clock", "not a number"),
        ("+9/+9 w 65536", "clock", "from 0 to 65535"),
        ("+9/+9 w 1 2", "position", "follows the clock"),
        ("a7,d7,g4/a4,b6,d6 wx", "pending removal", "no mill"),
        ("a7,d7,g7/+3 wx", "pending removal", "no stone on the board"),
        ("a7,d7,g7/a4,b6 wx", "pending removal", "already lost"),
        (&" ".repeat(4097), "position", "longer than 4096"),
    ] {
        assert_error(text.parse::<Position>(), InvalidInput, field, cause);
    }
    let off_the_board = Setup { stones: [1 << 24, 0], in_hand: [3, 3], ..Setup::default() };
    assert_error(Position::new(off_the_board), InvalidInput, "White's stones", "bits above 23");
}

#[test]
fn a_bad_fen_names_the_field_and_the_cause() {
    for (old, new, field, cause) in [
        ("r 3 0 3", "r 4 0 3", "field 5", "disagrees with the board, which has 3"),
        ("r 3 0 3", "r 3 0 2", "field 7", "disagrees with the board"),
        ("r 3 0 3", "r 3 7 3", "White's stones", "too many"),
        ("r 3 0 3", "r 3 -1 3", "field 6", "not a number"),
        ("*@**@***/", "*@**@**/", "field 1", "three rings of eight"),
        ("*@**@***/", "*@**@*é/", "field 1", "three rings of eight"),
        ("*@**@***/", "*@**@**X/", "field 1", "marked stone"),
        (" w ", " x ", "field 2", "not w or b"),
        (" m ", " q ", "field 3", "not p, m or o"),
        (" m r", " o ?", "field 3", "the game is over"),
        ("r 3 0 3 0 1", "? 3 0 3 0 0", "field 4", "the game is over"),
        ("0 1 0", "0 2 0", "field 9", "from 0 to 1"),
        ("0 1 0", "0 -1 0", "field 9", "from 0 to 1"),
        ("0 1 0", "0 0 1", "field 10", "only the side to move"),
        ("-1 0 99", "-1 z 99", "field 15", "not a number"),
        ("99", "99999", "field 16", "not a number"),
        (" 30 ids:nodes", "", "field 17", "missing"),
        ("ids:nodes", "c:w-1-4|b-0-", "extension", "custodian capture"),
        ("ids:nodes", "s:1", "extension", "stalemate"),
    ] {
        assert_error(FEN.replace(old, new).parse::<Position>(), InvalidInput, field, cause);
    }
}

#[test]
fn other_bad_names_are_refused() {
    for text in ["", "x", "a1-", "a1-a4-a7", "a1xx", "h1", "a1 a4", "xa1xa4"] {
        assert_error(text.parse::<Turn>(), InvalidInput, "turn", "is not of the form");
    }
    for text in ["std_3_3_0", "std_3_3_0_0_0", "std_03_3_0_0", "std_2_3_0_0", "std_9_9_255_0"] {
        assert_error(text.parse::<Sector>(), InvalidInput, "sector", "");
    }
    assert_error(
        "nine".parse::<Variant>(),
        InvalidInput,
        "variant",
        "is not a game; there are std, lask, mora",
    );
}

#[test]
fn mangled_text_is_refused_or_read_as_a_valid_position() {
    let (mut rng, mut accepted, mut turns) = (Rng::with_seed(13), 0, 0);
    let alphabet: Vec<char> = "abdgwxO@*/+-, 01479:é€\0\u{feff}".chars().collect();
    for _ in 0..50_000 {
        let mut text: Vec<char> =
            [FEN, "a7,d7,g7+1/a4,b6+2 wx 5", "a1-a4xg7"][rng.usize(..3)].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..text.len());
            text.splice(
                place..place + rng.usize(..2),
                rng.choice(&alphabet).copied().filter(|_| rng.bool()),
            );
        }
        let text = String::from_iter(text);
        if let Ok(read) = text.parse::<Position>() {
            assert_eq!(Position::new(read.setup()).unwrap(), read);
            accepted += 1;
        }
        if let Ok(turn) = text.parse::<Turn>() {
            assert_eq!(turn.to_string(), text.replace(' ', ""));
            turns += 1;
        }
    }
    assert!(accepted > 1000 && turns > 100);
}
