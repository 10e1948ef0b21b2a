//! A record is a tree, and all of it survives a review.

use fastrand::Rng;
use malom_db::{Color, Database, Position, Turn, Variant};
use malom_study::{
    pgn,
    record::{Record, Records, Score, parse},
    review::{Review, Settings},
    summary::Summary,
};
use malom_testkit::records::outline;

const WON: &str = "f6,g7,b2/b4,f2,d2 w";
const MARKS: [&str; 18] = [
    "!", "?", "!!", "??", "!?", "?!", "‼", "⁇", "$1", "$2", "$4", "$146", "=", "±", "∓", "+-",
    "-+", "+/-",
];
const WORDS: [&str; 7] = [
    "good",
    "too slow; see p. 3",
    "Müller's idea :(",
    "好棋",
    "two\nlines",
    "[%clk 0:01]",
    "a1/d7 1-0",
];

fn annotated(record: &Record, settings: &Settings) -> String {
    pgn::annotated(&Review::new(&Database::embedded(), record, settings).unwrap())
}

fn tree(text: &str) -> String {
    outline(parse(text).unwrap_or_else(|error| panic!("{error}: {text}")).main_line())
}

/// A seeded tree as someone might type it, and what it must be read as.
struct Typist {
    rng: Rng,
    text: String,
    outline: String,
    /// One if Black begins, so that White's turns have even depths.
    offset: usize,
}

impl Typist {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn comment(&mut self) {
        let words = self.pick(&WORDS);
        let is_plain = words.chars().all(char::is_alphabetic);
        let forms = ["{_}", "{ _ }", "[_]", "(_)", "（_）", "【_】", "; _\n"];
        let form = self.pick(&forms[..if is_plain { forms.len() } else { 2 }]);
        self.text += &format!(" {} ", form.replace('_', words));
        self.outline += &format!("{words:?} ");
    }

    fn turn(&mut self, turn: Turn, depth: usize, is_first: bool) {
        let half = depth + self.offset;
        if half.is_multiple_of(2) || is_first || self.rng.bool() {
            let dots =
                if half.is_multiple_of(2) { "." } else { self.pick(&["...", "…", ". ..."]) };
            self.text += &format!("{}{dots} ", half / 2 + 1);
        }
        self.text += &turn.to_string();
        self.outline += &format!("{turn} ");
        if self.rng.usize(..20) == 0 {
            self.text += "#";
            self.outline += "<#> ";
        }
        for place in 0..self.rng.usize(..5).saturating_sub(2) {
            let (mark, gap) =
                (self.pick(&MARKS), if place == 0 { self.pick(&["", " "]) } else { " " });
            self.text.extend([gap, mark]);
            self.outline += &format!("<{mark}> ");
        }
        let gap =
            if self.text.ends_with('#') { "\n" } else { self.pick(&[" ", " ", "\n", "\r\n"]) };
        self.text += gap;
    }

    fn branch(&mut self, mut position: Position, depth: usize, nesting: usize) {
        if self.rng.usize(..4) == 0 {
            self.text += "{first} ";
            self.outline += "\"first\" ";
        }
        for place in 0..self.rng.usize(1..12 / (nesting + 1)) {
            let Some(turn) = self.rng.choice(Vec::from_iter(position.turns())) else { break };
            self.turn(turn, depth + place, place == 0);
            for _ in 0..self.rng.usize(..5).saturating_sub(2) {
                if nesting == 3 || self.rng.bool() {
                    self.comment();
                } else {
                    self.text += "(";
                    self.outline += "(";
                    self.branch(position, depth + place, nesting + 1);
                    self.text += ") ";
                    self.outline = format!("{}) ", self.outline.trim_end());
                }
            }
            position = position.play(turn).unwrap();
        }
    }
}

#[test]
fn a_seeded_tree_survives_and_its_second_review_is_the_same() {
    let (mut mistakes, mut variations) = (0, 0);
    for seed in 0..600 {
        let start = [WON, "a7,g7,b2/b4,f2,d2 b", "+9/+9 w"][seed % 3];
        let position: Position = start.parse().unwrap();
        let mut typist = Typist {
            rng: Rng::with_seed(seed as u64),
            text: format!("[White \"Müller \\\"M\\\"\"]\n[Odd_1 \"a]\"]\n[FEN \"{start}\"]\n\n"),
            outline: String::new(),
            offset: usize::from(position.side_to_move() == Color::Black),
        };
        typist.branch(position, 0, 0);
        let result = typist.pick(&["1-0", "0-1", "1/2-1/2", "*"]);
        let (text, expected) = (typist.text + result, typist.outline.trim_end());
        assert_eq!(tree(&text), expected, "{text}");

        let written = annotated(&parse(&text).unwrap(), &Settings::default());
        let again = parse(&written).unwrap();
        assert_eq!(outline(again.main_line()), expected, "{written}");
        assert_eq!([again.tag("White"), again.tag("Odd_1")], [Some("Müller \"M\""), Some("a]")]);
        assert_eq!((again.tag("Result"), again.notes()), (Some(result), &[][..]), "{written}");
        assert_eq!(annotated(&again, &Settings::default()), written);
        mistakes += written.matches("Better: ").count();
        variations += expected.matches('(').count();
    }
    assert!(mistakes > 500 && variations > 500, "{mistakes} {variations}");
}

#[test]
fn our_marks_stand_beside_the_users() {
    for (own, both) in [
        ("", "b2-a1?? {malom: It turns"),
        ("!!", "b2-a1!! ?? {malom: It turns"),
        (" ± $1", "b2-a1?? ± $1 {malom: It turns"),
        ("??", "b2-a1?? {malom: As marked, it turns"),
        (" $4", "b2-a1 $4 {malom: As marked, it turns"),
    ] {
        let record = parse(&format!("{WON}\nf6-a7 b4-d7 b2-a1{own}")).unwrap();
        let written = annotated(&record, &Settings::default()).replace('\n', " ");
        assert!(written.contains(both), "{written}");
    }
}

#[test]
fn a_file_that_the_first_release_annotated_opens_whole() {
    let text = "[Site \"PlayOK\"]\n[Result \"0-1\"]\n[Variant \"lask\"]\n[FEN \"d2+9/+10 b\"]\n\n\
        {Club night} (a quiet one) 1... d6?\n{malom: It slows the win by 2 plies. Better: a1 (win)}\n\
        (1... 11 1. 4) 1. f4?? {malom: It turns a win into a loss. Better: a1 (win)} {Why?}\n\
        (f4 was (too) slow; see {this}\n) 2... b4 2. f2\n{malom: Judged 3 of 3 turns.}\n*\n\n";
    let record = parse(text).unwrap();
    assert_eq!(
        outline(record.main_line()),
        "\"Club night\" \"a quiet one\" d6 (b4 b6) f4 \"Why?\" \"f4 was (too) slow; see ｛this｝\" b4 f2"
    );
    let review = Review::new(&Database::embedded(), &record, &Settings::default()).unwrap();
    assert_eq!((review.start.variant(), review.faults().count()), (Variant::Lasker, 0));
    assert_eq!(record.result(), Score::WonBy(Color::Black));
}

#[test]
fn text_as_people_type_it_is_read() {
    for (text, expected) in [
        ("1. d2 [good] d6 ［也好］ 2. f4 [2. b4 a1]", "d2 \"good\" d6 \"也好\" f4 (b4 a1)"),
        ("1. d2 d6\n[White resigns]", "d2 d6 \"White resigns\""),
        ("1. d2 (1.5) d6 (good; solid) (a1/a4)", "d2 \"1.5\" d6 \"good; solid\" \"a1/a4\""),
        ("1. d2 +/- d6 -+ 2. f4∞", "d2 <+/-> d6 <-+> f4 <∞>"),
        ("- 1. d2 d6\n* 2. f4 b4\n•3. a1", "d2 d6 f4 b4 a1"),
        ("| # | White | Black |\n|---|---|---|\n| 1 | d2 | d6 |", "d2 d6"),
        ("│ 1 │ d2 │ d6 │", "d2 d6"),
        ("d2 d6# 1-0", "d2 d6 <#>"),
        ("d2 d6 # f4 next", "d2 d6 \"f4 next\""),
        ("a7 a1 d7 d1 g7 xa1 (xd1 b4)", "a7 a1 d7 d1 g7xa1 (g7xd1 b4)"),
        ("1. 20 5 (1... 11) (12)", "d2 d6 (b4) \"12\""),
        ("1. d2 d6 (1... b4 is safer 1-0)", "d2 d6 (b4 \"is safer 1-0\")"),
    ] {
        assert_eq!(tree(text), expected, "{text}");
    }
    for (tag, value) in [
        (r#"[Event "The "Big" One"]"#, r#"The "Big" One"#),
        (r#"[Event "6" nails" ]"#, r#"6" nails"#),
        (r#"[Event "D:\"]"#, r"D:\"),
        ("[Event “Ada's day”]", "Ada's day"),
        ("[Event: Club night]", "Club night"),
    ] {
        assert_eq!(parse(&format!("{tag}\n1. d2")).unwrap().tag("Event"), Some(value));
    }
}

#[test]
fn a_result_is_read_in_any_spelling_and_agrees_with_its_tag() {
    let (white, black) = (Score::WonBy(Color::White), Score::WonBy(Color::Black));
    let draws =
        ["1/2", "½", "0.5-0.5", "0,5:0,5", "½-½", "1/2 – 1/2"].map(|text| (text, Score::Drawn));
    for (spelling, score) in
        [("1:0", white), ("0:1", black), ("0 - 1", black)].into_iter().chain(draws)
    {
        for text in [format!("1. d2 d6 {spelling}"), format!("[Result \"{spelling}\"] 1. d2 d6 *")]
        {
            let record = parse(&text).unwrap();
            assert_eq!((record.result(), record.turns().len()), (score, 2), "{text}");
            let written = annotated(&record, &Settings::default());
            assert!(written.starts_with(&format!("[Result \"{score}\"]")), "{written}");
            assert!(written.trim_end().ends_with(&score.to_string()), "{written}");
        }
    }
    assert_eq!(parse("1. d2 d6 White resigns, 0-1").unwrap().result(), black);
    let both = parse("[Result \"1-0\"] 1. d2 0-1").unwrap();
    assert_eq!(both.result(), white);
    assert!(both.notes()[0].text.contains("but the turns end with 0-1"));
    assert_eq!(tree("[Result \"adjourned\"] 1. d2"), "d2 \"Result: adjourned\"");
}

/// For each game, its White and the number of its turns, or else its error.
fn games(text: impl AsRef<[u8]>) -> Vec<String> {
    let told = |game: Result<Record, malom_study::Error>| match game {
        Ok(record) => format!("{} {}", record.tag("White").unwrap_or("?"), record.turns().len()),
        Err(error) => error.to_string(),
    };
    Records::new(text.as_ref()).map(told).collect()
}

#[test]
fn a_game_with_tags_and_no_turns_is_a_game() {
    let fen = format!("[FEN \"{WON}\"]");
    for (first, expected) in [
        ("[White \"A\"]\n".to_owned(), "A 0"),
        ("[White \"A\"]\n[Result \"*\"]\n\n*\n\n".to_owned(), "A 0"),
        ("[Round \"1\"]\n[Black \"C\"]\n\n".to_owned(), "? 0"),
        (format!("{fen}\n\n"), "? 0"),
    ] {
        assert_eq!(games(format!("{first}[White \"B\"]\n\n1. d2")), [expected, "B 1"], "{first}");
    }
    assert_eq!(games("[White \"A\"]\n\n[Site \"x\"]\n[White \"B\"]\n1. d2"), ["A 0", "B 1"]);
    for one in ["[Event \"x\"]\n\n[Black \"B\"]\n\n[White \"A\"]", "[White \"A\"]\n[Black \"B\"]"] {
        assert_eq!(games(format!("{one}\n\n{fen}\n\n1. f6-a7")), ["A 1"]);
    }
}

#[test]
fn a_game_that_cannot_be_read_names_its_cause_and_costs_no_other() {
    let too_long = "line 1: a game may have at most 1048576 bytes";
    for (bad, cause) in [
        (b"[White \"M\xfcller\"]\n1. d2 *".to_vec(), "line 1: it is not UTF-8 text"),
        (b"1. d2\n{sch\xf6n} *".to_vec(), "line 2: it is not UTF-8 text"),
        (b"[White \"A\"]\n1. d2 {open".to_vec(), "line 2: the { is never closed"),
        (b"[White \"A\"]\n1. d2 (d6".to_vec(), "line 2: the ( is never closed"),
        (b"[White \"A]\n[Black \"B\"]\n1. d2".to_vec(), "the text up to line 3 is not read"),
        (b"1. d2 zz\n2. f4".to_vec(), "line 1: \"zz\" is not a turn"),
        (format!("1. d2 {{{}}}", "word ".repeat(1 << 20)).into(), too_long),
        (format!("[White \"{}\"]\n1. d2", "é".repeat(3 << 20)).into(), too_long),
        (format!("1. d2 {}", "w".repeat(5 << 20)).into(), too_long),
    ] {
        let read = games([&bad, &b"\n\n[White \"Z\"]\n1. d2 {fine} d6 *"[..]].concat());
        assert!(read.len() == 2 && read[0].contains(cause) && read[1] == "Z 2", "{read:?}");
    }
    assert_eq!(games("1. d2 zz\n2. f4\n\n1. d6")[1], "? 1");
    // Its turns must not be judged from another start.
    assert_eq!(games("+9/+9 w\n+9/+9 b\n\n1. d6").len(), 1);
}

#[test]
fn a_long_word_is_one_remark() {
    let record = parse(&format!("1. d2 {}", "w".repeat(1_000_000))).unwrap();
    assert_eq!((record.notes().len(), record.main_line().turns[0].asides.len()), (1, 1));
}

#[test]
fn a_line_that_sets_a_position_is_never_a_title() {
    let start = |text: &str| {
        let record = parse(text).map_err(|error| error.to_string())?;
        let review = Review::new(&Database::embedded(), &record, &Settings::default());
        let review = review.map_err(|error| error.to_string())?;
        assert!(record.notes().is_empty() && review.faults().count() == 0, "{text}");
        Ok::<_, String>(review.start.to_string())
    };
    let mfen = "MFEN/1.0 mill24-state-v1";
    for (text, expected) in [
        ("FEN: W........B..............|W|1|1\n1. a1".to_owned(), "a7+8/d6+8 w"),
        (".......................W|B|2|1\n1. — d6\n2. a1".to_owned(), "c4+7/+8 b"),
        ("Start position: .W......................|B|1|0 1... d6".to_owned(), "d7+8/+9 b"),
        (format!("{mfen} ...W..../B......./........ w p p 8,8 - 0 2 -\n2. a1"), "g4+8/b6+8 w"),
        (
            format!("{mfen} WWW...../BB.B..../........ w m m 0,0 - 12 40 - a7-a4"),
            "a7,d7,g7/b6,d6,f4 w 12",
        ),
        (
            format!(
                "[FEN \"{mfen} BBB...../......../W....... b p r 8,6 b:mill:b:w:1:010000:w 0 4 -\"] xc5"
            ),
            "c5+8/a7,d7,g7+6 bx",
        ),
    ] {
        let expected: Position = expected.parse().unwrap();
        assert_eq!(start(&text), Ok(expected.to_string()), "{text}");
    }
    for (line, cause) in [
        ("FEN: W........B.............|W|1|1".to_owned(), "is not 24 of W, B and ."),
        ("FEN: WW.......B..............|W|1|1".to_owned(), "White has placed 1 stones, but has 2"),
        ("FEN: see the picture".to_owned(), "line 1: "),
        ("Board WBWB.................... white to play".to_owned(), "line 1: "),
        (format!("{mfen} w......./......../........ w p p 8,9 - 0 2 -"), "a marked stone"),
        (format!("{mfen} WWW...../BB....../........ - o o 0,0 - 0 2 w:x"), "the game is over"),
        ("MFEN/2.0 other".to_owned(), "MFEN: it has 2 fields"),
    ] {
        let error = start(&format!("{line}\n1. d2")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_we_write_has_the_tags_that_sanmill_needs() {
    let written = |text: &str, variant| {
        let mut settings = Settings::default();
        settings.variant = variant;
        let first = annotated(&parse(text).unwrap(), &settings);
        assert_eq!(annotated(&parse(&first).unwrap(), &Settings::default()), first);
        first
    };
    let fen = "********/*O*@@O@*/*O****** w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
    let later = fen.replace(" 1 ids", " 31 ids");
    for (text, variant, tags) in [
        (
            format!("{WON} f6-a7"),
            None,
            format!("[Variant \"Nine Men's Morris\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n"),
        ),
        (format!("[FEN \"{later}\"] f6-a7"), None, format!("[FEN \"{later}\"]")),
        ("[Site \"PlayOK\"] 1. 20 5".to_owned(), None, "[Site  \"PlayOK\"]".to_owned()),
        ("[Weiß \"A\"] d6".to_owned(), None, "\n\n{Weiß: A} 1. d6".to_owned()),
        (
            "d6".to_owned(),
            Some(Variant::Lasker),
            "[Variant \"Lasker Morris\"]\n[MalomVariant \"lask\"]".to_owned(),
        ),
        (
            "[Variant \"mora\"] d6".to_owned(),
            None,
            "[Variant \"Twelve Men's Morris\"]\n[MalomVariant \"mora\"]".to_owned(),
        ),
        (
            "d6".to_owned(),
            "twelve".parse().ok(),
            "[Variant \"Twelve Men's Morris\"]\n\n".to_owned(),
        ),
        (
            "d6".to_owned(),
            "std+take-any".parse().ok(),
            "[Variant \"Custom\"]\n[MalomVariant \"std+take-any\"]".to_owned(),
        ),
        (
            "[Variant \"Nerenchi\"][FEN \"a1,a4,b2+1/g1,g4,d6+1 w\"] 1. c5 f4 2. d6-d7 c5-c4"
                .to_owned(),
            None,
            "1. c5 f4 2... d6-d7 3. c5-c4".to_owned(),
        ),
        (
            "[Variant \"Russian Mill\"] d6".to_owned(),
            Some(Variant::Standard),
            "[Variant \"Russian Mill\"]\n[MalomJudgedAs \"std\"]".to_owned(),
        ),
    ] {
        let text = written(&text, variant);
        assert!(text.contains(&tags), "{text}");
    }
}

#[test]
fn other_rules_are_refused_unless_asked_for_and_then_named() {
    let judged = |name: &str, start: &str, variant| {
        let record = parse(&format!("[Variant \"{name}\"]\n[FEN \"{start}\"]")).unwrap();
        let mut settings = Settings::default();
        settings.variant = variant;
        Review::new(&Database::embedded(), &record, &settings)
            .map(|review| (review.start.variant(), Summary::of(&review).other_rules))
            .map_err(|error| error.to_string())
    };
    for (name, start, variant, cause) in [
        ("Russian Mill", WON, Variant::Standard, "rules that the database does not hold"),
        ("Custom", WON, Variant::Standard, "rules that the database does not hold"),
    ] {
        let error = judged(name, start, None).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(judged(name, start, Some(variant)), Ok((variant, Some(name.to_owned()))));
    }
    for (name, start, own, other) in [
        ("Lasker Morris", "a1,a4+1/d7,g7,g4 w", "sanmill-lasker", "lask"),
        ("Twelve Men's Morris", "+12/+12 w", "twelve", "mora"),
        ("Morabaraba", WON, "sanmill-morabaraba", "mora"),
        ("cham_gonu", WON, "cham-gonu", "mora"),
        ("no-flying", WON, "no-flying", "std"),
    ] {
        let [own, other] = [own, other].map(|name| name.parse().unwrap());
        assert_eq!(judged(name, start, None), Ok((own, None)));
        assert_eq!(judged(name, start, Some(other)), Ok((other, Some(name.to_owned()))));
    }
    assert!(judged("Dooz", "+12/+12 w", None).unwrap_err().contains("with empty hands"));
    assert_eq!(judged("lasker_morris", WON, None), Ok((Variant::Lasker, None)));
    assert_eq!(judged("Twelve Men's Morris", "+11/+12 w", None), Ok((Variant::Morabaraba, None)));
}
