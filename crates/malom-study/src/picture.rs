//! The board as a picture, with the best turns or a reason marked.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::{self, Write},
};

use malom_db::{Color, Outcome, Position, Ranking, Square, Turn};

use crate::{
    judge::by_name,
    layout::{lines, owner, place, squares},
    puzzle::Puzzle,
    reason::Focus,
    words::{hands, has_grade, in_words, some_of, task},
};

const PITCH: f32 = 56.0;
const MARGIN: f32 = 52.0;
const SIDE: f32 = 6.0 * PITCH + 2.0 * MARGIN;
const STONE: f32 = 19.0;
const INK: &str = "#3d3225";
const GOOD: &str = "#12824a";
const TAKEN: &str = "#d92d20";
const NOTED: &str = "#1f5fd1";
/// So many names of turns fit under the board.
const NAMED_TURNS: usize = 3;

/// What is drawn over the stones.
#[derive(Default)]
pub(crate) struct Marks {
    pub(crate) best: Vec<Turn>,
    pub(crate) wrong: Option<Turn>,
    pub(crate) focus: Focus,
    /// For a point to place on, or a stone to move or remove: the best that it leads to.
    pub(crate) values: BTreeMap<Square, Outcome>,
}

fn point(place: [usize; 2]) -> [f32; 2] {
    place.map(|steps| MARGIN + PITCH * steps as f32)
}

/// An SVG image of the position, with its value and the best turns of its ranking.
pub fn svg(position: &Position, ranking: &Ranking) -> String {
    let marks = Marks { best: ranking.best().collect(), ..Marks::default() };
    drawing(position, &captions(position, ranking), &marks)
}

/// The same with a sign on each point that a turn begins with, which says whether it wins, draws or loses.
pub fn svg_with_values(position: &Position, ranking: &Ranking) -> String {
    let mut marks = Marks::default();
    // The best of a point's turns comes first.
    for ranked in ranking.turns().iter().rev() {
        let point = ranked.turn.from().or(ranked.turn.to()).or(ranked.turn.removal());
        marks.values.extend(point.zip(ranked.value.known().map(|value| value.outcome())));
    }
    drawing(position, &captions(position, ranking), &marks)
}

/// An SVG image of a mistake and the better turns, to stand beside others in a page.
pub fn svg_of_a_mistake(position: &Position, wrong: Turn, better: &[Turn]) -> String {
    let best = Vec::from_iter(better.iter().copied().take(NAMED_TURNS));
    let caption = match better.is_empty() {
        true => format!("Played: {wrong}"),
        false => format!("Better: {}", some_of(better, NAMED_TURNS)),
    };
    figure(position, caption, &Marks { best, wrong: Some(wrong), ..Marks::default() })
}

/// An SVG image of the position alone, which gives nothing away.
pub fn svg_without_answer(position: &Position) -> String {
    let captions = Vec::from_iter([task(position)].into_iter().chain(both_hands(position)));
    drawing(position, &captions, &Marks::default())
}

/// One to stand beside others in a page, where an id may come only once. The caption is our own text.
pub(crate) fn figure(position: &Position, caption: String, marks: &Marks) -> String {
    let captions = Vec::from_iter([caption].into_iter().chain(both_hands(position)));
    drawing(position, &captions, marks).replace(" id=", " class=")
}

/// An HTML page to print: the puzzles, six to a sheet, and their answers on a sheet of their own.
pub fn puzzle_sheet(puzzles: &[Puzzle]) -> String {
    let (mut diagrams, mut answers) = (String::new(), String::new());
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let task = format!("{number}. {}", puzzle.task());
        diagrams += &figure(&puzzle.position, task, &Marks::default());
        let (solution, line, brief) = (puzzle.solution(), puzzle.shown_line(), puzzle.in_brief());
        answers += &format!("<li>{solution}<br>{line} ({brief})</li>\n");
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Mill puzzles</title>\n<style>\n\
         body {{ font-family: sans-serif; max-width: 17cm; margin: auto }}\n\
         svg {{ width: 46%; height: 7.4cm; margin: 2mm 1%; break-inside: avoid }}\n\
         section {{ break-before: page }}\n</style>\n\
         <h1>Mill puzzles</h1>\n{diagrams}<section>\n<h2>Answers</h2>\n<ol>\n{answers}</ol>\n</section>\n</html>\n"
    )
}

fn drawing(position: &Position, captions: &[String], marks: &Marks) -> String {
    let mut image = String::new();
    write(&mut image, position, captions, marks).expect("a string takes any text");
    image
}

fn both_hands(position: &Position) -> Option<String> {
    hands(position).reduce(|white, black| format!("{white}, {black}"))
}

fn write(
    out: &mut impl Write,
    position: &Position,
    captions: &[String],
    marks: &Marks,
) -> fmt::Result {
    let height = SIDE + 20.0 + 22.0 * captions.len() as f32;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{height}" viewBox="0 0 {SIDE} {height}" font-family="sans-serif" font-size="15" text-anchor="middle" fill="{INK}">"#
    )?;
    writeln!(out, "<title>{position}</title>")?;
    writeln!(out, r##"<rect width="{SIDE}" height="{height}" rx="12" fill="#ecd9b0"/>"##)?;
    write_board(out, position)?;
    write_turns(out, marks.wrong.as_slice(), "wrong", TAKEN)?;
    write_turns(out, &marks.best, "best", GOOD)?;
    write_focus(out, marks.focus)?;
    write_values(out, &marks.values)?;
    for (row, caption) in captions.iter().enumerate() {
        let (x, y) = (SIDE / 2.0, SIDE + 20.0 + 22.0 * row as f32);
        let weight = if row == 0 { "bold" } else { "normal" };
        writeln!(out, r#"<text x="{x}" y="{y}" font-weight="{weight}">{caption}</text>"#)?;
    }
    writeln!(out, "</svg>")
}

fn captions(position: &Position, ranking: &Ranking) -> Vec<String> {
    let mut value = in_words(position, ranking.value());
    value[..1].make_ascii_uppercase();
    let (mut captions, best) = (vec![value], by_name(ranking.best()));
    if position.outcome().is_none() {
        captions.push(task(position));
        captions.extend(both_hands(position));
    }
    if !best.is_empty() {
        captions.push(format!("Best: {}", some_of(&best, NAMED_TURNS)));
    }
    if has_grade(ranking.value()) {
        captions.push("A higher grade leaves the opponent more to get wrong".to_owned());
    }
    captions
}

fn write_board(out: &mut impl Write, position: &Position) -> fmt::Result {
    let path = lines(position).map(|ends| {
        let [[x0, y0], [x1, y1]] = ends.map(point);
        format!("M{x0} {y0}L{x1} {y1}")
    });
    writeln!(out, r#"<path d="{}" stroke="{INK}" stroke-width="2.5"/>"#, String::from_iter(path))?;
    for (step, file) in ('a'..='g').enumerate() {
        let [x, y] = point([step, step]);
        writeln!(out, r#"<text x="{x}" y="{}">{file}</text>"#, SIDE - 12.0)?;
        writeln!(out, r#"<text x="17" y="{}">{}</text>"#, y + 5.0, 7 - step)?;
    }
    for square in squares() {
        let (radius, fill) = match owner(position, square) {
            Some(Color::White) => (STONE, "#ffffff"),
            Some(Color::Black) => (STONE, "#1d1d1f"),
            None => (4.0, INK),
        };
        let [x, y] = point(place(square));
        writeln!(
            out,
            r#"<circle id="{square}" cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#
        )?;
    }
    Ok(())
}

/// An arrow for a move, a ring for a placement, and a cross for a removal.
fn write_turns(out: &mut impl Write, turns: &[Turn], name: &str, colour: &str) -> fmt::Result {
    let steps =
        BTreeSet::from_iter(turns.iter().filter_map(|turn| Some((turn.from(), turn.to()?))));
    for (from, to) in steps {
        let [x, y] = point(place(to));
        match from {
            Some(from) => write_arrow(out, [from, to], name, colour)?,
            None => writeln!(
                out,
                r#"<circle id="{name}-{to}" cx="{x}" cy="{y}" r="13" fill="none" stroke="{colour}" stroke-width="5"/>"#
            )?,
        }
    }
    for stone in BTreeSet::from_iter(turns.iter().filter_map(|turn| turn.removal())) {
        let [x, y] = point(place(stone)).map(|centre| centre - 9.0);
        writeln!(
            out,
            r#"<path id="{name}-x{stone}" d="M{x} {y}l18 18m0 -18l-18 18" stroke="{TAKEN}" stroke-width="5" stroke-linecap="round"/>"#
        )?;
    }
    Ok(())
}

/// Each outcome has its own sign as well as its own colour.
fn write_values(out: &mut impl Write, values: &BTreeMap<Square, Outcome>) -> fmt::Result {
    for (&square, outcome) in values {
        let [x, y] = point(place(square));
        let (colour, sign) = match outcome {
            Outcome::Win => (GOOD, "m0 -6l6 10h-12z"),
            Outcome::Draw => ("#5a6472", "m-5 -4h10v3h-10zm0 5h10v3h-10z"),
            Outcome::Loss => (TAKEN, "m0 6l6 -10h-12z"),
        };
        writeln!(out, r#"<circle class="{outcome}" cx="{x}" cy="{y}" r="11" fill="{colour}"/>"#)?;
        writeln!(out, r##"<path d="M{x} {y}{sign}" fill="#fff"/>"##)?;
    }
    Ok(())
}

/// A ring round each stone and each point.
fn write_focus(out: &mut impl Write, focus: Focus) -> fmt::Result {
    for square in Square::all_in(focus.stones | focus.points) {
        let [x, y] = point(place(square));
        let radius = if focus.stones & square.mask() != 0 { STONE + 4.0 } else { 11.0 };
        writeln!(
            out,
            r#"<circle id="noted-{square}" cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{NOTED}" stroke-width="4"/>"#
        )?;
    }
    Ok(())
}

fn write_arrow(
    out: &mut impl Write,
    [from, to]: [Square; 2],
    name: &str,
    colour: &str,
) -> fmt::Result {
    let [[x0, y0], [x1, y1]] = [from, to].map(|square| point(place(square)));
    let length = (x1 - x0).hypot(y1 - y0);
    let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
    let (tail, neck, tip) = (STONE - 7.0, length - 21.0, length - 3.0);
    let half = [(tail, 3.0), (neck, 3.0), (neck, 10.0)];
    let outline = half
        .into_iter()
        .chain([(tip, 0.0)])
        .chain(half.into_iter().rev().map(|(along, across)| (along, -across)));
    let corners = outline.map(|(along, across)| {
        format!("{:.1},{:.1}", x0 + along * dx - across * dy, y0 + along * dy + across * dx)
    });
    let corners = Vec::from_iter(corners).join(" ");
    writeln!(out, r#"<polygon id="{name}-{from}-{to}" points="{corners}" fill="{colour}"/>"#)
}
