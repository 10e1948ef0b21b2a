//! Finds the position on a line, which may be a row of a table.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use malom_db::{Position, Variant};

use super::{bare, is_padding};

/// What a line has to say: its text, and the position or what is wrong with it.
pub struct Found<'a> {
    pub text: &'a str,
    pub position: Result<Position, String>,
}

impl Found<'_> {
    /// A text that is nothing but a position.
    pub fn in_text(text: &str, variant: Variant) -> Found<'_> {
        // A line that was cut short must stay too long, or its start might pass as a position.
        let text = if text.len() > Position::MAX_TEXT_LEN { text } else { bare(text) };
        let position = Position::parse(variant, text).map_err(|error| match text.contains('\0') {
            true => format!("{error}; if this is UTF-16, save it with a byte order mark"),
            false => error.to_string(),
        });
        Found { text, position }
    }
}

pub struct Positions {
    variant: Variant,
    table: Option<Table>,
    cells: Vec<String>,
}

impl Positions {
    pub fn new(variant: Variant) -> Positions {
        Positions { variant, table: None, cells: Vec::new() }
    }

    /// There is nothing in a blank line, a comment or a header.
    pub fn read<'a>(&'a mut self, line: &'a str) -> Option<Found<'a>> {
        if line.len() > Position::MAX_TEXT_LEN && !line.trim_start().starts_with('#') {
            return Some(Found::in_text(line, self.variant));
        }
        // Spreadsheets may name their delimiter on a line of its own.
        let content = line.trim_matches(is_padding);
        if content.is_empty() || content.starts_with('#') || content == "sep=" {
            return None;
        }
        // Every position has a slash, so only the other lines can be headers.
        if !line.contains('/')
            && let Some(table) = Table::under(line)
        {
            self.table = (table.width > 1).then_some(table);
            return None;
        }
        let Some(table) = &mut self.table else { return Some(Found::in_text(line, self.variant)) };
        split(&mut table.reader, line, &mut self.cells);
        Some(
            table
                .row(&self.cells, self.variant)
                .unwrap_or_else(|cause| Found { text: line, position: Err(cause) }),
        )
    }
}

struct Table {
    reader: Reader,
    width: usize,
    position: usize,
    variant: Option<usize>,
}

impl Table {
    /// A header names a column of positions. Any other text may be a mistyped position, so it is
    /// not passed over.
    fn under(header: &str) -> Option<Table> {
        let delimiter = [b'\t', b';'].into_iter().find(|byte| header.as_bytes().contains(byte));
        let mut reader = ReaderBuilder::new().delimiter(delimiter.unwrap_or(b',')).build();
        let mut names = Vec::new();
        split(&mut reader, header, &mut names);
        let column = |wanted: &[&str]| {
            let is_wanted = |name: &str| wanted.iter().any(|it| name.eq_ignore_ascii_case(it));
            names.iter().position(|name| is_wanted(bare(name).trim_end_matches(':')))
        };
        let position = column(&["position", "positions", "fen", "fens"])?;
        Some(Table { reader, width: names.len(), position, variant: column(&["variant"]) })
    }

    fn row<'a>(&self, cells: &'a [String], variant: Variant) -> Result<Found<'a>, String> {
        let (count, width) = (cells.len(), self.width);
        let has_extra = cells.iter().skip(width).any(|cell| !bare(cell).is_empty());
        if has_extra || count <= self.position.max(self.variant.unwrap_or(0)) {
            let advice = if has_extra { "; put quotes around the position" } else { "" };
            return Err(format!("the row has {count} cells, but its header has {width}{advice}"));
        }
        let variant = match self.variant.map(|column| bare(&cells[column])) {
            None | Some("") => variant,
            Some(name) => name.parse().map_err(|error: malom_db::Error| error.to_string())?,
        };
        Ok(Found::in_text(&cells[self.position], variant))
    }
}

/// A quote that is left open ends with the line, so that it cannot swallow the next ones.
fn split(reader: &mut Reader, line: &str, cells: &mut Vec<String>) {
    let (mut rest, mut cell, mut filled) = (line.as_bytes(), vec![0; line.len() + 1], 0);
    reader.reset();
    cells.clear();
    loop {
        let (result, read, written) = reader.read_field(rest, &mut cell[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                cells.push(String::from_utf8_lossy(&cell[..std::mem::take(&mut filled)]).into());
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return,
        }
    }
}
