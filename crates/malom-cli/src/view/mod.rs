//! The output for people. Its wording and layout may change.

pub mod board;
pub mod meter;
pub mod rows;
pub mod sheet;
pub mod turns;

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressStyle;
use malom_db::{Answer, Database, Evaluation, Outcome, Position};
use malom_study::{
    analysis::Question,
    remedy::remedy_in_brackets,
    words::{ABOUT_GRADES, about_the_limit, in_words},
};
use serde::Serialize;

pub type Output = BufWriter<Box<dyn Write>>;

/// Standard output. Text loses its styles unless it goes to a terminal that wants them.
pub fn output(is_text: bool) -> Output {
    let stdout = io::stdout().lock();
    let choice = if stdout.is_terminal() { ColorChoice::Auto } else { ColorChoice::Never };
    let sink: Box<dyn Write> =
        if is_text { Box::new(AutoStream::new(stdout, choice)) } else { Box::new(stdout) };
    BufWriter::with_capacity(1 << 16, sink)
}

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Win => AnsiColor::Green.on_default(),
        Outcome::Draw => AnsiColor::Yellow.on_default(),
        Outcome::Loss => AnsiColor::Red.on_default(),
    }
}

/// The line that gives a position and its value.
pub fn write_value(
    out: &mut impl Write,
    database: &Database,
    position: &Position,
    answer: Answer<Evaluation>,
) -> io::Result<()> {
    let style = answer.known().map(Evaluation::outcome).map_or(Style::new(), style_of).bold();
    let remedy =
        answer.missing().map_or(String::new(), |sector| remedy_in_brackets(database, sector));
    writeln!(out, "{position}: {style}{}{style:#}{remedy}", in_words(position, answer))
}

/// The value without the move limit, and then what the limit does to it.
pub fn write_value_and_limit(
    out: &mut impl Write,
    database: &Database,
    position: &Position,
    value: Answer<Evaluation>,
    question: Question,
) -> io::Result<()> {
    write_value(out, database, position, value.map(|value| question.shown(value)))?;
    about_the_limit(value, question).map_or(Ok(()), |words| writeln!(out, "{words}"))
}

pub fn explain_grade(out: &mut impl Write, was_shown: bool) -> io::Result<()> {
    if was_shown { writeln!(out, "{FAINT}{ABOUT_GRADES}{FAINT:#}") } else { Ok(()) }
}

pub fn write_json(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    out.write_all(b"\n")
}

pub fn progress_style() -> ProgressStyle {
    ProgressStyle::with_template("{msg:16} {wide_bar} {percent:>3}%, {eta} left")
        .expect("the template is sound")
}

/// What a packed file says about itself, in two lines.
pub fn about_packed(file: &malom_db::tables::PackedFile) -> [String; 2] {
    let (game, size) = (file.variant(), indicatif::DecimalBytes(file.bytes()));
    [
        format!("{file}: the game {game} in {size}, format version {}", file.version()),
        format!("fingerprint {}", file.fingerprint()),
    ]
}
