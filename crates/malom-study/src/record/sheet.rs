//! A score sheet whose header names White's column and Black's.

use super::{
    Note, Number,
    parser::{Next, Parser},
    tokens::Tokens,
};
use crate::text::{bare, excerpt, is_padding, names_a_square};

const NUMBER_NAMES: [&str; 6] = ["#", "no", "nr", "number", "move", "turn"];

/// What a header says. It holds for the games below it, up to the next header or tag.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    delimiter: char,
    width: usize,
    white: usize,
    black: usize,
    number: Option<usize>,
}

fn cells(row: &str, delimiter: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_a_cell = |character| {
        is_quoted ^= character == '"';
        character == delimiter && !is_quoted
    };
    row.split(ends_a_cell).map(|cell| cell.trim_matches(is_padding)).collect()
}

/// Such as `7`, `7.`, or a spreadsheet's `7.0`.
fn number_in(cell: &str) -> Option<u32> {
    cell.strip_suffix(".0").unwrap_or(cell).trim_end_matches(['.', ')']).parse().ok()
}

impl Columns {
    /// Such a row may begin with a semicolon, as a comment does.
    pub(super) fn has_empty_first_cell(self, line: &str) -> bool {
        let cells = cells(line, self.delimiter);
        cells.len() == self.width && cells[0].is_empty()
    }

    pub(super) fn of_header(line: &str) -> Option<Columns> {
        ['\t', ';', ',', '|', '│'].into_iter().filter(|&sign| line.contains(sign)).find_map(
            |delimiter| {
                let names = cells(line, delimiter);
                let column =
                    |side| names.iter().position(|name| bare(name).eq_ignore_ascii_case(side));
                let (white, black) = (column("white")?, column("black")?);
                let is_number = |name: &&str| {
                    NUMBER_NAMES.contains(&name.trim_end_matches('.').to_lowercase().as_str())
                };
                // Under another name or none, it is the column just before the players'.
                let number = names.iter().position(is_number).or(white.min(black).checked_sub(1));
                Some(Columns { delimiter, width: names.len(), white, black, number })
            },
        )
    }
}

impl<'a> Parser<'a> {
    /// Reads the line by its columns. Returns nothing if it is no row of play.
    pub(super) fn sheet_row(&mut self, columns: Columns) -> Result<Option<Next>, String> {
        let mut after = self.tokens;
        let row = after.take_line();
        let cells = cells(row, columns.delimiter);
        let [white, black] =
            [columns.white, columns.black].map(|place| cells.get(place).copied().unwrap_or(""));
        let is_too_wide = cells.iter().skip(columns.width).any(|cell| !cell.is_empty());
        if is_too_wide || cells.len() == 1 || !names_a_square(white) && !names_a_square(black) {
            // Token by token, the turns are taken in the order in which they stand.
            if columns.black < columns.white && cells.len() > 1 && names_a_square(row) {
                return Err(
                    "the row does not fit its header, which has Black's column first".to_owned()
                );
            }
            return Ok(None);
        }

        let number = columns.number.and_then(|place| number_in(cells.get(place)?));
        if self.is_closed || number == Some(1) && self.record.main.turns.len() > 1 {
            return Ok(Some(Next::Game));
        }
        if let Some(value) = number {
            self.number = Some(Number { value, is_blacks: white.is_empty() });
        } else if white.is_empty() && self.has_turns() {
            return Err("White's cell is empty".to_owned());
        }
        for cell in [white, black] {
            self.tokens = Tokens::new(cell, after.line);
            let is_read = self.run().map(|_| self.tokens.rest.is_empty());
            self.tokens = after;
            if !is_read.map_err(|error| error.reason().to_owned())? {
                return Err(format!("{} cannot follow the turns before it", excerpt(cell)));
            }
        }
        for (place, cell) in cells.into_iter().enumerate() {
            if [Some(columns.white), Some(columns.black), number.and(columns.number)]
                .contains(&Some(place))
            {
                continue;
            }
            if names_a_square(cell) {
                self.record.notes.push(Note::taken_as(after.line, cell, "a comment"));
            }
            self.keep_words(cell);
        }
        Ok(Some(Next::Token))
    }
}
