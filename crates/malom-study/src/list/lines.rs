//! Finds the positions of a list, a line at a time.

use std::collections::HashMap;

use malom_db::{Position, Variant};

use super::{
    cells::{Quote, Splitter, delimiter},
    notation::{may_hold_a_position, split_position},
    position::trimmed_position,
};
use crate::{
    record::Note,
    text::{NOT_UTF8, bare, is_code_fence, is_padding, is_prose, names_a_square, without_bullet},
};

/// The most text that a line or a row may have.
pub const MOST_BYTES: usize = 1 << 16;

/// What some lines of a list have to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A position, or something that should have been one.
    Position(Listed),
    /// The names of the columns of the rows that follow, and the delimiter between them.
    Header(Vec<String>, u8),
    /// A line that was passed over.
    Note(Note),
}

/// One position of a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// Where it begins, counting from 1.
    pub line: u64,
    /// The text that should be a position.
    pub text: String,
    /// That position, or what is wrong with it.
    pub position: Result<Position, String>,
    /// In a table, all the cells of its row.
    pub cells: Vec<String>,
}

impl Listed {
    /// A text that should be nothing but a position. Its line is 0.
    pub fn in_text(text: &str, variant: Variant) -> Listed {
        let (text, numbered) = trimmed_position(text, variant);
        let position = numbered.map(|(position, _)| position);
        Listed { line: 0, text: text.to_owned(), position, cells: Vec::new() }
    }

    /// A line that is too long, or is no text. Bytes that are no UTF-8 are shown as escapes.
    fn unreadable(line: &[u8]) -> Listed {
        let mut shown = String::new();
        for chunk in line.utf8_chunks().take(200) {
            shown += &format!("{:.200}{}", chunk.valid(), chunk.invalid().escape_ascii());
        }
        let cause = if line.len() < MOST_BYTES {
            NOT_UTF8.to_owned()
        } else {
            format!("it is longer than {MOST_BYTES} bytes")
        };
        Listed::bad(&format!("{shown:.200}"), cause)
    }

    fn bad(text: &str, cause: String) -> Listed {
        Listed {
            line: 0,
            text: text.trim_end().to_owned(),
            position: Err(cause),
            cells: Vec::new(),
        }
    }
}

/// Reads the lines of one list, in order. It never waits for a line that it does not need.
///
/// A line may be a position, with or without a bullet or a number in front, a row of a table with or without a
/// header, or a JSON object with the key `position`. docs/inputs.md has an example of each.
#[derive(Debug)]
pub struct Positions {
    variant: Variant,
    table: Option<Columns>,
    open_row: Option<OpenRow>,
    /// Words before the first position. The next line shows whether they are a header or a title.
    heading: Option<(u64, String)>,
    has_begun: bool,
}

/// A row whose quote is still open.
#[derive(Debug)]
struct OpenRow {
    /// Where it began.
    line: u64,
    text: String,
    delimiter: u8,
}

#[derive(Debug)]
struct Columns {
    splitter: Splitter,
    width: usize,
    position: usize,
    variant: Option<usize>,
}

fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    let plain = |name: &str| {
        name.trim_matches(|c| is_padding(c) || matches!(c, ':' | '#')).to_ascii_lowercase()
    };
    names.iter().position(|name| wanted.contains(&plain(name).as_str()))
}

/// The text after a number such as `12.`, `3)` or `#4`.
fn without_number(line: &str) -> &str {
    let start = line.trim_start_matches(is_padding).trim_start_matches('#');
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_mark = rest.starts_with(['.', ')', ':', ' ']);
    if rest.len() < start.len() && has_mark { &rest[1..] } else { line }
}

impl Positions {
    /// `variant` is the game of the rows that name none.
    pub fn new(variant: Variant) -> Positions {
        Positions { variant, table: None, open_row: None, heading: None, has_begun: false }
    }

    /// Takes the line with that number, without its end, and adds what is now known to `entries`.
    pub fn read(&mut self, number: u64, line: &[u8], entries: &mut Vec<Entry>) {
        let text = match str::from_utf8(line) {
            Ok(text) if line.len() < MOST_BYTES && !text.contains('\0') => text,
            _ => {
                self.give_up_open_row(entries);
                // A comment says nothing that a cut could change.
                if line.len() < MOST_BYTES || !line.starts_with(b"#") {
                    self.add(number, Listed::unreadable(line), entries);
                }
                return;
            }
        };
        let text = text.trim_start_matches('\u{feff}');
        if let Some(open) = &mut self.open_row {
            let quote = Splitter::after_open_quote(open.delimiter, text);
            if quote != Quote::Stray && open.text.len() + text.len() < MOST_BYTES {
                open.text.extend([text, "\n"]);
                if let Some(row) = self.open_row.take_if(|_| quote == Quote::Closed) {
                    self.take_row(row.line, &row.text, entries);
                }
                return;
            }
            self.give_up_open_row(entries);
        }
        self.take_row(number, &format!("{text}\n"), entries);
    }

    fn take_row(&mut self, number: u64, row: &str, entries: &mut Vec<Entry>) {
        if let Some(listed) = self.read_row(number, row, entries) {
            self.add(number, listed, entries);
        }
    }

    fn add(&mut self, line: u64, listed: Listed, entries: &mut Vec<Entry>) {
        self.drop_heading(entries);
        self.has_begun = true;
        entries.push(Entry::Position(Listed { line, ..listed }));
    }

    /// Refuses the line whose quote is open, and reads each of the lines below it as a row.
    fn give_up_open_row(&mut self, entries: &mut Vec<Entry>) {
        let Some(open) = self.open_row.take() else { return };
        for (row, number) in open.text.split_inclusive('\n').zip(open.line..) {
            if number > open.line {
                self.take_row(number, row, entries);
            }
            if number == open.line || self.open_row.take().is_some() {
                self.add(number, Listed::bad(row, "a quote is never closed".to_owned()), entries);
            }
        }
    }

    /// Adds what was left open at the end of the list.
    pub fn finish(mut self, entries: &mut Vec<Entry>) {
        self.give_up_open_row(entries);
        if let Some((line, text)) = self.heading {
            // With no position after it, it was more likely meant as one.
            entries.push(Entry::Position(Listed { line, ..Listed::in_text(&text, self.variant) }));
        }
    }

    fn drop_heading(&mut self, entries: &mut Vec<Entry>) {
        entries.extend(
            self.heading
                .take()
                .map(|(line, text)| Entry::Note(Note::taken_as(line, &text, "a title"))),
        );
    }

    fn read_row(&mut self, number: u64, row: &str, entries: &mut Vec<Entry>) -> Option<Listed> {
        let (line, content) = (&row[..row.len() - 1], row.trim_matches(is_padding));
        // Spreadsheets may name their delimiter on a line of its own, and JSON may be an array.
        if matches!(content, "" | "sep=" | "[" | "]") || is_code_fence(line) {
            return None;
        } else if content.starts_with('{') {
            return Some(self.of_json(content));
        }
        if !may_hold_a_position(row) && self.take_header(row, entries) {
            return None;
        }
        // A row's first cell may begin with `#`, but a comment has a space there or no position.
        let is_comment = content
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with([' ', '#']) || !may_hold_a_position(rest));
        if is_comment {
            return None;
        }
        if let Some(table) = &mut self.table {
            let Some(cells) = table.splitter.cells(row) else {
                let delimiter = table.splitter.delimiter;
                self.open_row = Some(OpenRow { line: number, text: row.to_owned(), delimiter });
                return None;
            };
            let is_struck_out = content.starts_with('#')
                && cells.get(table.position).is_none_or(|it| bare(it).is_empty());
            return (!is_struck_out).then(|| {
                table.row(cells, self.variant).unwrap_or_else(|cause| Listed::bad(row, cause))
            });
        }

        let plain = Listed::in_text(without_number(without_bullet(line)), self.variant);
        if plain.position.is_ok() {
            return Some(plain);
        }
        let mut splitter = Splitter::new(delimiter(row));
        match splitter.cells(row) {
            Some(cells) if cells.len() > 1 && may_hold_a_position(row) => {
                if let Some(listed) = self.row_with_no_known_header(splitter, cells, entries) {
                    return Some(listed);
                }
            }
            // Only after a whole position is an open quote taken to go on, so a stray one waits for nothing.
            None if may_hold_a_position(row) && row.matches('"').count() > 2 => {
                let delimiter = splitter.delimiter;
                self.open_row = Some(OpenRow { line: number, text: row.to_owned(), delimiter });
                return None;
            }
            _ => {}
        }
        if content.starts_with('#') {
            return None;
        }
        // One word is more likely a mistake than a title.
        let is_title =
            is_prose(content) && line.trim_matches(' ').contains([' ', ',', ';', '\t', ':']);
        if !self.has_begun && is_title && split_position(content).is_none() {
            self.drop_heading(entries);
            self.heading = Some((number, row.to_owned()));
            return None;
        }
        Some(plain)
    }

    fn take_header(&mut self, row: &str, entries: &mut Vec<Entry>) -> bool {
        let mut splitter = Splitter::new(delimiter(row));
        let names = splitter.cells(row).unwrap_or_default();
        let Some(position) = column(&names, &["position", "positions", "fen", "fens"]) else {
            return false;
        };
        if row.starts_with('#') && (names.len() == 1 || names[0].contains(' ')) {
            return false;
        }
        self.drop_heading(entries);
        (self.table, self.has_begun) = (None, true);
        if names.len() > 1 {
            self.begin_table(splitter, names, position, entries);
        }
        true
    }

    fn begin_table(
        &mut self,
        splitter: Splitter,
        names: Vec<String>,
        position: usize,
        entries: &mut Vec<Entry>,
    ) {
        let (width, variant) = (names.len(), column(&names, &["variant"]));
        entries.push(Entry::Header(names, splitter.delimiter));
        self.table = Some(Columns { splitter, width, position, variant });
    }

    /// The column is the one that holds a position. Returns nothing unless one does.
    fn row_with_no_known_header(
        &mut self,
        mut splitter: Splitter,
        cells: Vec<String>,
        entries: &mut Vec<Entry>,
    ) -> Option<Listed> {
        let holds_one = |place: &usize| {
            may_hold_a_position(&cells[*place])
                && trimmed_position(&cells[*place], self.variant).1.is_ok()
        };
        let position = match Vec::from_iter((0..cells.len()).filter(holds_one))[..] {
            [] => return None,
            [position] => position,
            _ => {
                let cause =
                    "it has several positions; add a header that calls one column \"position\"";
                return Some(Listed::bad(&cells.join(" "), cause.to_owned()));
            }
        };
        // Without quotes, the end of a mistyped position could pass as a whole one.
        if splitter.delimiter == b','
            && position > 0
            && names_a_square(&cells[position - 1])
            && !cells[position].contains(',')
        {
            return None;
        }
        let names = self.heading.as_ref().and_then(|(_, text)| splitter.cells(text));
        if let Some(names) = names.filter(|names| names.len() == cells.len()) {
            self.heading = None;
            self.begin_table(splitter, names, position, entries);
            return self.table.as_ref()?.row(cells, self.variant).ok();
        }
        let listed = Listed::in_text(&cells[position], self.variant);
        Some(Listed { cells, ..listed })
    }

    fn of_json(&self, line: &str) -> Listed {
        let read = || {
            let object: HashMap<String, serde_json::Value> =
                serde_json::from_str(line).map_err(|error| format!("JSON: {error}"))?;
            let text = |key: &str| object.get(key).and_then(|value| value.as_str());
            let position = text("position")
                .or(text("fen"))
                .ok_or("JSON: it has no text under \"position\" or \"fen\"")?;
            Ok(Listed::in_text(position, variant_named(text("variant"), self.variant)?))
        };
        read().unwrap_or_else(|cause| Listed::bad(line, cause))
    }
}

fn variant_named(name: Option<&str>, usual: Variant) -> Result<Variant, String> {
    match name.map(bare) {
        None | Some("") => Ok(usual),
        Some(name) => name.parse().map_err(|error: malom_db::Error| error.to_string()),
    }
}

impl Columns {
    fn row(&self, cells: Vec<String>, variant: Variant) -> Result<Listed, String> {
        let (count, width) = (cells.len(), self.width);
        let has_extra = cells.iter().skip(width).any(|cell| !bare(cell).is_empty());
        if has_extra || count <= self.position.max(self.variant.unwrap_or(0)) {
            let advice = match cells.iter().map(|cell| cell.matches('\n').count()).sum() {
                0 if has_extra => "; put quotes around the position".to_owned(),
                0 => String::new(),
                lines => format!("; a quote that is left open takes in {lines} more of the lines"),
            };
            return Err(format!("the row has {count} cells, but its header has {width}{advice}"));
        }
        let listed = match variant_named(self.variant.map(|column| cells[column].as_str()), variant)
        {
            Ok(variant) => Listed::in_text(&cells[self.position], variant),
            Err(cause) => Listed::bad(&cells[self.position], cause),
        };
        Ok(Listed { cells, ..listed })
    }
}
