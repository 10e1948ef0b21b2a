//! Writes a game, its review or a puzzle as PGN, in a form that Sanmill loads.

use malom_db::{Color, Game, Outcome, Position, Turn};

use crate::{
    puzzle::Puzzle,
    record::{
        Aside, Branch, Number, Numbering, Record, Rules, Score, Tag, Written, first_number,
        marks::{self, OURS},
        second_in_a_row,
    },
    review::{Review, ReviewedBranch, ReviewedTurn},
    summary::Summary,
};

const WIDTH: usize = 79;

/// All of the record, with a mark and a comment on each mistake, and the summary at the end.
///
/// Reviewing the result gives the same text again.
pub fn annotated(review: &Review) -> String {
    game(review, true)
}

/// All of the record, with nothing added.
pub(crate) fn plain(review: &Review) -> String {
    game(review, false)
}

fn game(review: &Review, is_judged: bool) -> String {
    let Review { record, start, rules, numbering, .. } = review;
    let mut writer = Writer::new(record, *start, rules, *numbering);
    writer.tags();
    writer.branch(&record.main, Some(&review.main).filter(|_| is_judged), 0, true);
    if is_judged {
        writer.our_comment(&Summary::of(review).lines().join(" "));
    }
    writer.pieces.push(record.result.to_string());
    // Sanmill reads squares as numbers wherever it finds exactly this. PGN allows more spaces.
    writer.finish().replace("[Site \"PlayOK\"]", "[Site  \"PlayOK\"]")
}

/// A game that starts from the puzzle and plays its solution. `number` names it.
pub fn puzzle(puzzle: &Puzzle, number: usize) -> String {
    let Puzzle { position, reason, .. } = puzzle;
    let mut record = Record::default();
    let difficulty = reason.difficulty().map_or("?".to_owned(), |plies| plies.to_string());
    for (name, value) in [
        ("Event", format!("Puzzle {number}: {}", puzzle.task())),
        ("Theme", reason.kind.to_string()),
        ("Difficulty", difficulty),
    ] {
        record.tags.push(Tag { line: 0, name: name.to_owned(), value });
    }
    written_down(record, *position, puzzle.whole_line(), Some(puzzle.solution()))
}

/// A game that has been played here, with its result if it is over.
pub fn of_a_game(game: &Game) -> String {
    let result = match game.ending().map(|ending| ending.outcome_for(Color::White)) {
        Some(Outcome::Win) => Score::WonBy(Color::White),
        Some(Outcome::Loss) => Score::WonBy(Color::Black),
        Some(Outcome::Draw) => Score::Drawn,
        None => Score::Open,
    };
    let turns = Vec::from_iter(game.turns().iter().map(|&(turn, _)| turn));
    written_down(Record { result, ..Record::default() }, game.start(), &turns, None)
}

/// `remark` follows the first turn.
fn written_down(
    mut record: Record,
    start: Position,
    turns: &[Turn],
    remark: Option<String>,
) -> String {
    record.main.turns = turns.iter().map(|&turn| Written::new(turn, "", 0, None)).collect();
    if let Some(first) = record.main.turns.first_mut() {
        first.asides.extend(remark.map(Aside::Comment));
    }
    let (rules, numbering) =
        (Rules::own(start.variant()), Numbering::from(&start, first_number(&start)));
    let mut writer = Writer::new(&record, start, &rules, numbering);
    writer.tags();
    writer.branch(&record.main, None, 0, true);
    writer.pieces.push(record.result.to_string());
    writer.finish()
}

struct Writer<'a> {
    record: &'a Record,
    start: Position,
    rules: &'a Rules,
    numbering: Numbering,
    text: String,
    /// Those after the tags. A line may break only between them, because its start can have a
    /// meaning.
    pieces: Vec<String>,
}

impl<'a> Writer<'a> {
    fn new(record: &'a Record, start: Position, rules: &'a Rules, numbering: Numbering) -> Self {
        Writer { record, start, rules, numbering, text: String::new(), pieces: Vec::new() }
    }

    fn tags(&mut self) {
        let Writer { record, start, rules, .. } = *self;
        let is_ours = |tag: &Tag| tag.sets_the_start() || tag.is("SetUp") || Rules::replace(tag);
        for tag in record.tags.iter().filter(|tag| !is_ours(tag)) {
            self.tag(&tag.name, &tag.value);
        }
        if record.tag("Result").is_none() {
            self.tag("Result", &record.result.to_string());
        }
        for (name, value) in rules.tags() {
            self.tag(name, &value);
        }
        if start != Position::start(start.variant()) || record.tag("FEN").is_some() {
            self.tag("SetUp", "1");
            self.tag("FEN", &fen(&start, record.tag("FEN")));
        }
    }

    fn tag(&mut self, name: &str, value: &str) {
        let value = value.replace(char::is_control, " ");
        // Sanmill would take a tag with another name for turns, and all tags after it too.
        if name.is_ascii() && name.starts_with(char::is_alphanumeric) {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            self.text += &format!("[{name} \"{value}\"]\n");
        } else {
            self.comment(marks::without_braces(&format!("{name}: {value}")).trim());
        }
    }

    fn comment(&mut self, text: &str) {
        self.pieces.push(format!("{{{text}}}"));
    }

    fn our_comment(&mut self, text: &str) {
        self.comment(&format!("{OURS}{}", marks::without_braces(text)));
    }

    /// `depth` is the number of plies before it. Numbers that do not fit stay as they were written,
    /// since others would change what the user meant.
    fn branch(
        &mut self,
        branch: &Branch,
        reviewed: Option<&ReviewedBranch>,
        depth: usize,
        numbers_fit: bool,
    ) {
        let numbering = self.numbering;
        branch.comments.iter().for_each(|text| self.comment(text));
        let mut needs_number = true;
        for (place, written) in branch.turns.iter().enumerate() {
            let reviewed = reviewed.and_then(|reviewed| reviewed.turns.get(place));
            let is_second = second_in_a_row(&self.start) == Some(depth + place);
            let due = Some(numbering.at(depth + place))
                .filter(|due| needs_number || is_second || !due.is_blacks);
            let before = self.pieces.len();
            self.turn(if numbers_fit { due } else { written.number }, written, reviewed);

            let mut variations = reviewed.iter().flat_map(|turn| &turn.variations);
            for aside in &written.asides {
                match aside {
                    Aside::Comment(text) => self.comment(text),
                    Aside::Variation(variation) => {
                        self.variation(variation, variations.next(), depth + place)
                    }
                }
            }
            needs_number = self.pieces.len() > before + 1;
        }
    }

    fn variation(&mut self, variation: &Branch, reviewed: Option<&ReviewedBranch>, depth: usize) {
        let numbers_fit = self.numbering.check_variation(variation, depth).is_ok();
        let first = self.pieces.len();
        self.branch(variation, reviewed, depth, numbers_fit);
        self.pieces[first].insert(0, '(');
        self.pieces.last_mut().expect("a variation has a turn").push(')');
    }

    fn turn(&mut self, number: Option<Number>, written: &Written, reviewed: Option<&ReviewedTurn>) {
        let mistake = reviewed.and_then(ReviewedTurn::mistake);
        let is_marked = mistake.is_some_and(|mistake| marks::already_show(&written.marks, mistake));
        let mut all = Vec::from_iter(written.marks.iter().map(String::as_str));
        let is_suffix = |mark: &str| mark == "#" || mark.starts_with(marks::is_suffix);
        if let Some(mistake) = mistake.filter(|_| !is_marked) {
            let place = all.iter().take_while(|mark| is_suffix(mark)).count();
            all.insert(place, marks::of(mistake));
        }

        let mut piece = number.map_or(String::new(), |number| format!("{number} "));
        piece += &written.turn.to_string();
        for (place, mark) in all.iter().enumerate() {
            let is_joined = is_suffix(mark) && (place == 0 || all[place - 1] == "#");
            piece.extend([if is_joined { "" } else { " " }, mark]);
        }
        self.pieces.push(piece);
        if let Some(words) = reviewed.and_then(ReviewedTurn::criticism) {
            let mut sentences = reviewed.map(ReviewedTurn::explanation).unwrap_or_default();
            let (subject, stop) = (
                if is_marked { "As marked, it" } else { "It" },
                if sentences.is_empty() { "" } else { "." },
            );
            sentences.insert(0, format!("{subject} {words}{stop}"));
            self.our_comment(&sentences.join(" "));
        }
    }

    fn finish(self) -> String {
        let (mut text, mut width) = (self.text, WIDTH);
        for piece in self.pieces {
            // A word after `#` on its line would be a comment.
            let is_cut_off = text.ends_with('#') && piece.starts_with(char::is_alphanumeric);
            let length = piece.chars().count();
            let fits = width + 1 + length <= WIDTH && !is_cut_off;
            width = length + if fits { width + 1 } else { 0 };
            text.push(if fits { ' ' } else { '\n' });
            text += &piece;
        }
        text + "\n\n"
    }
}

/// Sanmill's own stays as it is, because it has the move number and the last mills too.
fn fen(start: &Position, written: Option<&str>) -> String {
    /// Those from the board to the removals that are owed.
    const POSITION_FIELDS: usize = 10;
    let ours = start.to_fen();
    let is_sanmills = |written: &&str| {
        let fields = Vec::from_iter(written.split(' '));
        fields.len() >= 17
            && ours.split(' ').zip(&fields).take(POSITION_FIELDS).all(|(one, other)| one == *other)
    };
    written.filter(is_sanmills).map_or(ours.clone(), str::to_owned)
}
