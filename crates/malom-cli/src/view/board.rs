//! The board in characters.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use malom_db::{Color, Position, Turn};
use malom_study::{
    layout::{lines, owner, place, squares},
    words::{hands, task},
};

use super::FAINT;

/// The characters from one column of squares to the next, and from one row to the next.
const PITCH: [usize; 2] = [4, 2];
const SIZE: [usize; 2] = [6 * PITCH[0] + 1, 6 * PITCH[1] + 1];

/// The stone that `last` has put down stands out, where there is colour.
pub fn write(out: &mut impl Write, position: &Position, last: Option<Turn>) -> io::Result<()> {
    let mut cells = [[(' ', FAINT); SIZE[0]]; SIZE[1]];
    for ends in lines(position) {
        let [[x0, y0], [x1, y1]] = ends.map(|[x, y]| [x * PITCH[0], y * PITCH[1]]);
        if y0 == y1 {
            cells[y0][x0.min(x1)..x0.max(x1)].fill(('─', FAINT));
        } else if x0 == x1 {
            cells[y0.min(y1)..y0.max(y1)].iter_mut().for_each(|row| row[x0].0 = '│');
        } else {
            cells[(y0 + y1) / 2][(x0 + x1) / 2].0 =
                if (x0 < x1) == (y0 < y1) { '╲' } else { '╱' };
        }
    }
    for square in squares() {
        let (letter, style) = match owner(position, square) {
            Some(Color::White) => ('W', Style::new().bold()),
            Some(Color::Black) => ('B', AnsiColor::Cyan.on_default().bold()),
            None => ('·', Style::new()),
        };
        let [x, y] = place(square);
        let is_new = last.and_then(Turn::to) == Some(square);
        cells[y * PITCH[1]][x * PITCH[0]] = (letter, if is_new { style.invert() } else { style });
    }

    let mut notes = [task(position)].into_iter().chain(hands(position));
    for (y, row) in cells.iter().enumerate() {
        match y % PITCH[1] {
            0 => write!(out, "{}  ", 7 - y / PITCH[1])?,
            _ => write!(out, "   ")?,
        }
        for run in row.chunk_by(|one, next| one.1 == next.1) {
            let (text, style) = (String::from_iter(run.iter().map(|cell| cell.0)), run[0].1);
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out, "{}", notes.next().map_or(String::new(), |note| format!("    {note}")))?;
    }
    writeln!(out, "   a   b   c   d   e   f   g\n")
}
