//! The table of `--csv`: the user's columns, and then ours.

use std::io::{self, Write};

use malom_study::{
    analysis::{Analysis, Question},
    columns::{self, as_text},
    list::Listed,
};

pub struct Sheet {
    question: Question,
    delimiter: u8,
    /// The number of the user's columns, once a header is written.
    width: Option<usize>,
}

impl Sheet {
    pub fn new(question: Question) -> Sheet {
        Sheet { question, delimiter: b',', width: None }
    }

    /// Where the user has a column of the same name, ours gets `malom_` in front.
    pub fn write_header(
        &mut self,
        out: &mut impl Write,
        mut names: Vec<String>,
        delimiter: u8,
    ) -> io::Result<()> {
        (self.width, self.delimiter) = (Some(names.len()), delimiter);
        for ours in columns::names(self.question).chain(["error"]) {
            let mut name = ours.to_owned();
            while names.iter().any(|taken| taken.trim().eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "malom_");
            }
            names.push(name);
        }
        self.write(out, &names)
    }

    pub fn write_row(
        &mut self,
        out: &mut impl Write,
        listed: &Listed,
        reply: &Result<Analysis, String>,
    ) -> io::Result<()> {
        let mut cells =
            if listed.cells.is_empty() { vec![listed.text.clone()] } else { listed.cells.clone() };
        if self.width.is_none() {
            let name = |(cell, number): (&String, u32)| {
                if cell.contains(&listed.text) {
                    "position".to_owned()
                } else {
                    format!("column {number}")
                }
            };
            self.write_header(out, cells.iter().zip(1..).map(name).collect(), b',')?;
        }
        // Cells that the header has no name for go to the end, so that ours stay in their columns.
        let width = self.width.unwrap_or(1);
        let mut extra = cells.split_off(width.min(cells.len()));
        while extra.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.resize(width, String::new());
        match reply {
            Ok(analysis) => {
                cells.extend(columns::cells(analysis));
                cells.push(
                    analysis.value.missing().map_or(String::new(), |_| analysis.value.to_string()),
                );
            }
            Err(error) => {
                cells.resize(width + columns::names(self.question).count(), String::new());
                cells.push(error.clone());
            }
        }
        cells.append(&mut extra);
        self.write(out, &cells)
    }

    fn write(&self, out: &mut impl Write, cells: &[String]) -> io::Result<()> {
        let mut row = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .buffer_capacity(256)
            .from_writer(Vec::new());
        row.write_record(cells.iter().map(|cell| as_text(cell).into_owned()))?;
        out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
    }
}
