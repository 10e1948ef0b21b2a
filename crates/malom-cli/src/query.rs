//! `malom probe` and `malom moves`: answers each position in turn.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use malom_db::{Answer, Database, Position};
use malom_study::{
    analysis::{Analysis, Question},
    json::{Reply, key_text},
    list::{Entry, Listed, Positions},
    picture,
    text::excerpt,
    words::has_grade,
};

use crate::{
    args::{GameFlags, LimitFlag, MovesFlag},
    files,
    lines::Lines,
    status::{Failure, Status, complain},
    view::{self, Output, sheet::Sheet},
};

pub const HELP: &str = "\
A position is Sanmill's FEN, or WHITE/BLACK SIDE [CLOCK]: each player's squares, then +N for
stones in hand, and w or b to move (wx or bx to remove a stone).

Examples:
  malom probe \"a7,d7,g4/a4,b6,d6 w\"
  malom moves \"f6,g7,b2/b4,f2,d2 w\" --svg board.svg
  malom moves --moves \"d2 d6 f4\" --traps
  malom probe --csv positions.csv

Exit status: 0 if every position was answered, 1 if some were not covered, 2 for bad input or a
damaged file.";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Query {
    /// Positions, each in quotes, or files that list them. With none, standard input is read
    #[arg(value_name = "POSITION")]
    positions: Vec<OsString>,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    game: GameFlags,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Print a table: the columns of the input, and then the answers
    #[arg(long, conflicts_with_all = ["json", "traps"])]
    csv: bool,

    /// Add a key that is the same for all turned, mirrored and colour-swapped forms of a position
    #[arg(long)]
    key: bool,

    /// Add the plies to the next placement or removal, and let those decide which turns are best
    #[arg(long)]
    distance: bool,

    #[command(flatten)]
    limit: LimitFlag,

    /// For each drawing turn, count the replies that lose (moves only)
    #[arg(long)]
    traps: bool,

    /// Leave out the drawing of the board
    #[arg(long)]
    no_board: bool,

    /// Also draw the one POSITION into this file, with its best turns marked
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Leave the value and the best turns out of that picture
    #[arg(long, requires = "svg")]
    no_answer: bool,
}

/// So many answers to a list are in memory at once.
const VALUES_TOGETHER: usize = 16_384;
const RANKINGS_TOGETHER: usize = 512;

#[derive(Clone, Copy)]
pub enum Depth {
    Value,
    Turns,
}

pub fn run(query: &Query, depth: Depth, status: &mut Status) -> Result<(), Failure> {
    let starts = if query.positions.is_empty() {
        vec![None]
    } else {
        query.positions.iter().map(|it| Some(&**it)).collect()
    };
    let texts = Vec::from_iter(
        starts.into_iter().filter_map(|start| Some((start, query.moves.text_after(start)?))),
    );
    if let Some(path) = &query.svg {
        files::check_ending("--svg", path, "svg")?;
        if texts.len() != 1 {
            return Err(
                format!("--svg: it draws one POSITION, but {} were given", texts.len()).into()
            );
        }
    }
    if query.traps && matches!(depth, Depth::Value) {
        return Err("--traps: it is about turns, so use `malom moves`".into());
    }
    let mut question = Question::default();
    (question.turns, question.traps, question.key) =
        (matches!(depth, Depth::Turns), query.traps, query.key);
    (question.distance, question.move_limit) = (query.distance, query.limit.move_limit);
    let (database, out) = (query.game.source.open()?, view::output(!query.json && !query.csv));
    let sheet = query.csv.then(|| Sheet::new(question));
    let mut answerer = Answerer {
        query,
        question,
        database,
        out,
        sheet,
        status,
        answered: false,
        has_grade: false,
    };

    for (argument, text) in &texts {
        let listed = Listed::in_text(text, query.game.variant);
        match (&listed.position, argument.map(Path::new).filter(|path| path.exists())) {
            (Err(_), Some(path)) if query.svg.is_some() || query.moves.moves.is_some() => {
                return Err(format!(
                    "{}: --svg and --moves take a position, not a file",
                    path.display()
                )
                .into());
            }
            (Err(_), Some(path)) => {
                let mut file =
                    BufReader::new(File::open(path).map_err(|error| files::at(path, error))?);
                file.fill_buf().map_err(|error| files::at(path, error))?;
                answerer.answer_list(file, &format!("{}: ", path.display()))?;
            }
            _ => answerer.take_all(&mut vec![Entry::Position(listed.clone())], "")?,
        }
        if let (Some(path), Ok(position), true) = (&query.svg, listed.position, answerer.answered) {
            files::replace(path, &answerer.picture(position)?)?;
        }
    }
    if texts.is_empty() {
        answerer.answer_list(io::stdin().lock(), "")?;
    }
    view::explain_grade(&mut answerer.out, answerer.has_grade)?;
    Ok(answerer.out.flush()?)
}

struct Answerer<'a> {
    query: &'a Query,
    question: Question,
    database: Database,
    out: Output,
    sheet: Option<Sheet>,
    status: &'a mut Status,
    /// Whether any position has had a reply, and whether any text has shown a grade.
    answered: bool,
    has_grade: bool,
}

impl Answerer<'_> {
    /// `place` goes before each message.
    fn answer_list(&mut self, source: impl BufRead, place: &str) -> io::Result<()> {
        let (mut lines, mut positions, mut entries) =
            (Lines::new(source)?, Positions::new(self.query.game.variant), Vec::new());
        let most = if self.question.turns { RANKINGS_TOGETHER } else { VALUES_TOGETHER };
        while let Some((number, line)) = lines.next(|| self.out.flush())? {
            positions.read(number, line, &mut entries);
            // Those that have come together are answered together, and none waits for more input.
            if entries.len() >= most || !lines.has_one_at_hand() {
                self.take_all(&mut entries, place)?;
            }
        }
        positions.finish(&mut entries);
        self.take_all(&mut entries, place)
    }

    fn take_all(&mut self, entries: &mut Vec<Entry>, place: &str) -> io::Result<()> {
        let positions = Vec::from_iter(entries.iter().filter_map(|entry| match entry {
            Entry::Position(listed) => listed.position.clone().ok(),
            _ => None,
        }));
        let mut analyses = Analysis::of_all(&self.database, &positions, self.question).into_iter();
        for entry in entries.drain(..) {
            match (entry, &mut self.sheet) {
                (Entry::Position(listed), _) => {
                    let reply = listed.position.clone().and_then(|_| {
                        analyses
                            .next()
                            .expect("each position has one")
                            .map_err(|error| error.to_string())
                    });
                    self.answer(&listed, reply, place)?;
                }
                (Entry::Header(names, delimiter), Some(sheet)) => {
                    sheet.write_header(&mut self.out, names, delimiter)?
                }
                (Entry::Note(note), _) => self.complain(format!("{place}{note}"))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn complain(&mut self, message: String) -> io::Result<()> {
        // Keeps the two streams in order on a terminal.
        self.out.flush()?;
        complain(message);
        Ok(())
    }

    fn answer(
        &mut self,
        listed: &Listed,
        reply: Result<Analysis, String>,
        place: &str,
    ) -> io::Result<()> {
        *self.status = (*self.status).max(match reply {
            Ok(Analysis { value: Answer::Known(_), .. }) => Status::Answered,
            Ok(_) => Status::NotCovered,
            Err(_) => Status::Failed,
        });
        let line = Some(listed.line).filter(|&line| line > 0);
        if let Some(sheet) = &mut self.sheet {
            sheet.write_row(&mut self.out, listed, &reply)?;
        }
        match (&reply, self.query.json) {
            (Ok(analysis), true) => {
                view::write_json(&mut self.out, &Reply::new(&listed.text, analysis))?
            }
            (Err(error), true) => {
                view::write_json(&mut self.out, &Reply::failure(&listed.text, error.clone(), line))?
            }
            (Ok(_), false) if self.query.csv => {}
            (Ok(analysis), false) => self.write_text(analysis)?,
            (Err(error), false) => self.complain(match line {
                Some(number) => format!("{place}line {number}: {error}"),
                None if looks_like_a_file(&listed.text) => format!(
                    "{}: there is no such file, and it is no position",
                    excerpt(&listed.text)
                ),
                None => format!("{}: {error}", excerpt(&listed.text)),
            })?,
        }
        self.answered |= reply.is_ok();
        Ok(())
    }

    fn picture(&self, position: Position) -> Result<String, Failure> {
        if self.query.no_answer {
            return Ok(picture::svg_without_answer(&position));
        }
        let mut question = self.question;
        question.turns = true;
        let ranking = Analysis::of(&self.database, position, question)?.ranking;
        Ok(picture::svg(&position, &ranking.expect("the turns were asked for")))
    }

    fn write_text(&mut self, analysis: &Analysis) -> io::Result<()> {
        let Analysis { position, value, ranking, question, .. } = analysis;
        if self.answered && (ranking.is_some() || !self.query.no_board) {
            writeln!(self.out)?;
        }
        if !self.query.no_board {
            view::board::write(&mut self.out, position, None)?;
        }
        view::write_value_and_limit(&mut self.out, &self.database, position, *value, *question)?;
        let turns = ranking.iter().flat_map(|ranking| ranking.turns());
        self.has_grade |= turns.map(|ranked| ranked.value).chain([*value]).any(has_grade);
        if question.key {
            writeln!(self.out, "Key: {}", key_text(position))?;
        }
        if let Some(hint) = analysis.hint.as_ref().filter(|_| analysis.lacks_distance()) {
            writeln!(self.out, "The distance is not known: {hint}.")?;
        }
        view::turns::write(&mut self.out, analysis)
    }
}

/// No position has a dot before a letter.
fn looks_like_a_file(text: &str) -> bool {
    !text.contains(' ')
        && text.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
}
