//! Games in every form that is read.

use fastrand::Rng;
use malom_db::{Position, Square, Turn, Variant};
use malom_study::record::{Records, parse};
use malom_testkit::records::{games_are_refused_or_read_back, outline};

fn random_game(rng: &mut Rng) -> Vec<Turn> {
    let (mut position, mut turns) = (Position::start(Variant::Standard), Vec::new());
    for _ in 0..rng.usize(3..120) {
        let Some(turn) = rng.choice(Vec::from_iter(position.turns())) else { break };
        position = position.play(turn).unwrap();
        turns.push(turn);
    }
    turns
}

/// PlayOK counts the points in reading order.
fn point(square: Square) -> String {
    let key = |square: Square| square.to_string().chars().rev().collect::<String>().into_bytes();
    let is_before =
        |other: &Square| (key(square)[0], key(*other)[1]) < (key(*other)[0], key(square)[1]);
    (1 + Square::all_in(!0).filter(is_before).count()).to_string()
}

/// `signs` are for a placement, between the squares of a move, and before and after a removal.
fn spelt(turn: Turn, square: fn(Square) -> String, signs: [&str; 4]) -> String {
    let start = turn.from().map_or(signs[0].to_owned(), |from| square(from) + signs[1]);
    let removal = turn
        .removal()
        .map_or(String::new(), |stone| format!("{}{}{}", signs[2], square(stone), signs[3]));
    start + &square(turn.to().unwrap()) + &removal
}

fn every_form(turns: &[Turn]) -> Vec<String> {
    let name: fn(Square) -> String = |square| square.to_string();
    let pairs = |square, signs, [after_number, between, end]: [&str; 3]| {
        let row = |(pair, number): (&[Turn], u32)| {
            let cells = Vec::from_iter(pair.iter().map(|turn| spelt(*turn, square, signs)));
            format!("{number}{after_number}{}{end}", cells.join(between))
        };
        String::from_iter(turns.chunks(2).zip(1..).map(row))
    };
    let (plain, names) = (["", "-", "x", ""], Vec::from_iter(turns.iter().map(Turn::to_string)));
    vec![
        names.join(" "),
        names.join("; "),
        format!("position startpos moves {}", names.join(" ").replace('x', " x")),
        format!("+9/+9 w {}", names.join(" ")),
        String::from_iter(names.iter().zip(1..).map(|(name, ply)| format!("{ply}. {name}\n"))),
        format!(
            "Club evening, 12/03/2025\n{}White resigns\n",
            pairs(name, plain, [". ", " ", "\r\n"])
        ),
        format!("{} 1-0 on time", pairs(name, ["", "->", "(x", ")"], [") ", " ", " "])),
        pairs(name, ["", " → ", " × ", ""], [".", "\t", "\r"]).to_uppercase(),
        format!(
            "% skipped a1\n[Site \"D:\\\\\"]\n\n{}*",
            pairs(name, plain, [". ", " {a1 (} ", "; g7 (\n"])
        ),
        format!("\u{feff}sep=;\nNo;White;Black\n{}", pairs(name, plain, [";", ";", ";\n"])),
        format!("\"#\",\"White\",\"Black\"\n{}", pairs(name, plain, [",\"", "\",\"", "\"\n"])),
        format!("[Site \"PlayOK\"]\n\n{}0-1", pairs(point, plain, [".\n", " ", " "])),
        pairs(point, plain, [". ", " ", "\n"]),
        format!(
            "Past Moves\nTurn\t(Player 1)\t(Player 2)\n{}Copyright 2025",
            pairs(name, ["Place to ", " -> ", ", take ", ""], ["\t", "\t", "\n"])
        ),
    ]
}

#[test]
fn a_random_game_in_any_form_reads_back_as_the_same_turns() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let turns = random_game(&mut rng);
        for text in every_form(&turns) {
            let record = parse(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_eq!(Vec::from_iter(record.turns()), turns, "{text}");
            assert!(games_are_refused_or_read_back(text.as_bytes()), "{text}");
        }
    }
}

#[test]
fn games_in_one_text_stay_apart_however_long_it_is() {
    let mut rng = Rng::with_seed(2);
    let games = Vec::from_iter((0..50).map(|_| random_game(&mut rng)));
    for form in [2, 3, 5, 6, 8, 11, 12] {
        let text = String::from_iter(
            games.iter().map(|turns| every_form(turns).swap_remove(form) + "\n{é}\n"),
        );
        let times = if form == 8 { 100 } else { 1 };
        let read = Vec::from_iter(
            Records::new(text.repeat(times).as_bytes())
                .map(|it| Vec::from_iter(it.unwrap().turns())),
        );
        assert!(
            read.len() == 50 * times && read.iter().eq(games.iter().cycle().take(read.len())),
            "form {form}: {}",
            read.len()
        );
    }
}

#[test]
fn what_is_passed_over_is_noted() {
    let notes =
        |text: &str| Vec::from_iter(parse(text).unwrap().notes().iter().map(ToString::to_string));
    assert_eq!(
        notes("Board three\n1. d2 d6 ; f4\n2. b4 Black resigns"),
        [
            "line 1: \"Board three\" is taken as a title",
            "line 2: \"; f4\" is taken as a comment",
            "line 3: \"Black resigns\" is taken as a remark",
        ]
    );
}

#[test]
fn a_sheet_never_gives_a_turn_to_the_wrong_side() {
    let played = |text: &str| {
        malom_study::record::position_after(text, None, Default::default())
            .map(|it| it.0.to_string())
            .map_err(|it| it.to_string())
    };
    for sheet in [
        "1,d2,d6\n2,f4,",
        "1.0;d2;d6\n2.0;f4",
        "1,,d2,d6\n2,f4",
        "#,Black,White\n1,d6,d2\n2,,f4",
        "Black;White;No\nd6;d2;1\n;f4;2",
        "No,,White,Seconds,Black,Note\n1,,d2,12,d6,\"fine, so far\"\n2,,f4",
        "```csv\nWhite\tBlack\n1. d2\td6\n2. f4\n```",
    ] {
        assert_eq!(played(sheet).unwrap(), "f4,d2+7/d6+8 b", "{sheet}");
    }
    for (sheet, cause) in [
        ("1,d2,d6\n2,,f4", "line 2: the number 2... stands before f4"),
        ("1;;d6\n2;;b4", "line 1: the number 1... stands before d6"),
        ("#,Black,White\n1,d6,d2,f4", "line 2: the row does not fit its header"),
        ("White,Black\nd2,d6\n,f4", "line 3: White's cell is empty"),
    ] {
        let error = played(sheet).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_sheets_header_holds_for_all_its_games_and_its_other_columns_are_comments() {
    let sheet = "No;Black;White;Note\n1;d6;d2;b4\n1;g7;a1;";
    let games = Vec::from_iter(
        Records::new(sheet.as_bytes()).map(|game| outline(game.unwrap().main_line())),
    );
    assert_eq!(games, ["d2 d6 \"b4\"", "a1 g7"]);
}

#[test]
fn scraps_in_any_order_are_read_or_refused() {
    let scraps = "d6 |a1 |f4|-|–|x|×|1|1. |2.|99999999999|.|{|}|(|)|[|]|FEN |\"|\\|#|;|%|$|\n|\r| |\u{a0}|é|½|1-0|1/2|*|/|\0|+9/+9 w|: |moves |word |,|{\"a\":|!|?|=|+|（|）|1... |[White \"a\"]|[Result \"1-0\"]|(d2)|{malom: It turns}|- ";
    let (scraps, mut rng) = (Vec::from_iter(scraps.split('|')), Rng::with_seed(1));
    let mut text =
        || String::from_iter((0..rng.usize(..10)).map(|_| scraps[rng.usize(..scraps.len())]));
    let read = (0..40_000).filter(|_| games_are_refused_or_read_back(text().as_bytes())).count();
    assert!((200..20_000).contains(&read), "{read}");
}
