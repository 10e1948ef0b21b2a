//! The output for people. Its wording and layout may change.

pub mod board;
pub mod svg;
pub mod turns;

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use malom_db::{Answer, Color, Outcome, Position, Square, Turn, Value};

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

pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// The names of the first few turns, and the number of the others.
pub fn some_of(turns: &[Turn], most: usize) -> String {
    let names = Vec::from_iter(turns.iter().take(most).map(Turn::to_string)).join(", ");
    match turns.len().saturating_sub(most) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

/// The value of a position, or of a turn in it, with the players named.
pub fn in_words(position: &Position, answer: Answer) -> String {
    let Answer::Known(value) = answer else { return answer.to_string() };
    let mover = position.side_to_move();
    let winner = if value.outcome() == Outcome::Win { mover } else { !mover };
    match value.plies() {
        None if position.outcome().is_some() => "the game is over, and drawn".to_owned(),
        None => format!("draw, grade {} for {mover}", value.grade()),
        Some(0) => format!("the game is over, and {winner} has won"),
        Some(plies) => format!("{winner} wins in {}", counted(plies, "ply", "plies")),
    }
}

/// The line that gives a position and its value.
pub fn write_value(out: &mut impl Write, position: &Position, answer: Answer) -> io::Result<()> {
    let style = answer.known().map(Value::outcome).map_or(Style::new(), style_of).bold();
    writeln!(out, "{position}: {style}{}{style:#}", in_words(position, answer))
}

/// Who is to do what.
fn task(position: &Position) -> String {
    let mover = position.side_to_move();
    match position.outcome() {
        Some(_) => "The game is over".to_owned(),
        None if position.setup().removal_pending => format!("{mover} to remove a stone"),
        None => format!("{mover} to move"),
    }
}

/// A line for each player who has stones in hand.
fn hands(position: &Position) -> impl Iterator<Item = String> {
    let hands = [Color::White, Color::Black].into_iter().zip(position.setup().in_hand);
    hands
        .filter(|(_, count)| *count > 0)
        .map(|(color, count)| format!("{color} has {count} in hand"))
}

fn squares() -> impl Iterator<Item = Square> {
    Square::all_in((1 << 24) - 1)
}

fn owner(position: &Position, square: Square) -> Option<Color> {
    [Color::White, Color::Black]
        .into_iter()
        .find(|&color| position.setup().stones[color as usize] & square.mask() != 0)
}

/// The column and the row, each from 0 to 6, counted from a7.
fn place(square: Square) -> [usize; 2] {
    let name = square.to_string().into_bytes();
    [name[0] - b'a', b'7' - name[1]].map(usize::from)
}

/// The places at the two ends of each line between neighbours.
fn lines(position: &Position) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let variant = position.variant();
    squares().flat_map(move |one| {
        let later =
            Square::all_in(variant.neighbours(one.mask())).filter(move |other| *other > one);
        later.map(move |other| [place(one), place(other)])
    })
}
