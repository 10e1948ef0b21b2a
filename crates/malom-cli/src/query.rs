//! `malom probe` and `malom moves`: answers each position in turn.

use std::io::{self, BufWriter, Write};

use malom_db::{Answer, Database, Error, Position, Ranking};

use crate::{Failure, Status, args::Query, input::Lines, json, text};

#[derive(Clone, Copy)]
pub enum Depth {
    Value,
    Turns,
}

pub struct Reply {
    pub position: Position,
    pub value: Answer,
    pub ranking: Option<Ranking>,
}

pub fn run(query: &Query, depth: Depth, status: &mut Status) -> Result<(), Failure> {
    let database = query.source.open()?;
    let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut answerer = Answerer { query, depth, database, out, status };
    for argument in &query.positions {
        answerer.answer(argument.to_string_lossy().trim(), None)?;
    }
    if query.positions.is_empty() {
        let mut lines = Lines::new(io::stdin().lock())?;
        while let Some((number, line)) = lines.next(|| answerer.out.flush())? {
            let line = String::from_utf8_lossy(line);
            // A line that was cut short must stay too long, or its start might pass as a position.
            let text = if line.len() > Position::MAX_TEXT_LEN { &line } else { line.trim() };
            if !text.is_empty() && !text.starts_with('#') {
                answerer.answer(text, Some(number))?;
            }
        }
    }
    Ok(answerer.out.flush()?)
}

struct Answerer<'a, W> {
    query: &'a Query,
    depth: Depth,
    database: Database,
    out: W,
    status: &'a mut Status,
}

impl<W: Write> Answerer<'_, W> {
    fn answer(&mut self, text: &str, line: Option<u64>) -> io::Result<()> {
        let reply = self.look_up(text);
        *self.status = (*self.status).max(match reply {
            Ok(Reply { value: Answer::Known(_), .. }) => Status::Answered,
            Ok(_) => Status::NotCovered,
            Err(_) => Status::Failed,
        });
        match reply {
            reply if self.query.json => json::write_reply(&mut self.out, text, &reply),
            Ok(reply) => text::write_reply(&mut self.out, &reply),
            Err(error) => {
                // Keeps the two streams in order on a terminal.
                self.out.flush()?;
                crate::complain(match line {
                    Some(number) => format!("line {number}: {error}"),
                    None => format!("\"{}\": {error}", format!("{text:.80}").escape_debug()),
                });
                Ok(())
            }
        }
    }

    fn look_up(&self, text: &str) -> Result<Reply, Error> {
        let position = Position::parse(self.query.variant, text)?;
        Ok(match self.depth {
            Depth::Value => {
                Reply { position, value: self.database.probe(&position)?, ranking: None }
            }
            Depth::Turns => {
                let ranking = self.database.rank(&position)?;
                Reply { position, value: ranking.value(), ranking: Some(ranking) }
            }
        })
    }
}
