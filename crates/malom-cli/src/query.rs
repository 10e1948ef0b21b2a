//! `malom probe` and `malom moves`: answers each position in turn.

use std::{
    ffi::OsString,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;
use malom_db::{Answer, Database, Error, Position, Ranking};

use crate::{
    Failure, Status,
    args::Game,
    input::{
        excerpt,
        lines::Lines,
        positions::{Found, Positions},
    },
    json,
    view::{self, Output},
};

pub const HELP: &str = "\
A position is Sanmill's FEN, or WHITE/BLACK SIDE [CLOCK]: each player's squares, then +N for
stones in hand, and w or b to move (wx or bx to remove a stone).

Examples:
  malom probe \"a7,d7,g4/a4,b6,d6 w\"
  malom moves \"f6,g7,b2/b4,f2,d2 w\" --svg board.svg
  malom moves --db malom \"b4+8/a1+8 w\"
  malom probe --json < positions.txt

Exit status: 0 if every position was answered, 1 if some were not covered, 2 for bad input or a
damaged file.";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Query {
    /// The positions, each in quotes. With none, they are read from standard input, one a line
    #[arg(value_name = "POSITION")]
    positions: Vec<OsString>,

    #[command(flatten)]
    game: Game,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Leave out the drawing of the board
    #[arg(long)]
    no_board: bool,

    /// Also draw the one POSITION into this file, with its best turns marked
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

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
    if query.svg.is_some() && query.positions.len() != 1 {
        return Err(format!(
            "--svg: it draws one POSITION, but {} were given",
            query.positions.len()
        )
        .into());
    }
    let (database, out) = (query.game.source.open()?, view::output(!query.json));
    let mut answerer = Answerer { query, depth, database, out, status, answered: false };
    for argument in &query.positions {
        let text = argument.to_string_lossy();
        let found = Found::in_text(&text, query.game.variant);
        let position = found.position.clone();
        answerer.answer(found, None)?;
        if let (Some(path), Ok(position), true) = (&query.svg, position, answerer.answered) {
            let mut picture = Vec::new();
            view::svg::write(&mut picture, &position, &answerer.database.rank(&position)?)?;
            fs::write(path, picture).map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }
    if query.positions.is_empty() {
        let (mut lines, mut positions) =
            (Lines::new(io::stdin().lock())?, Positions::new(query.game.variant));
        while let Some((number, line)) = lines.next(|| answerer.out.flush())? {
            if let Some(found) = positions.read(&String::from_utf8_lossy(line)) {
                answerer.answer(found, Some(number))?;
            }
        }
    }
    Ok(answerer.out.flush()?)
}

struct Answerer<'a> {
    query: &'a Query,
    depth: Depth,
    database: Database,
    out: Output,
    status: &'a mut Status,
    /// Whether any position has had a reply.
    answered: bool,
}

impl Answerer<'_> {
    fn answer(&mut self, found: Found<'_>, line: Option<u64>) -> io::Result<()> {
        let reply = found
            .position
            .and_then(|position| self.look_up(position).map_err(|error| error.to_string()));
        *self.status = (*self.status).max(match reply {
            Ok(Reply { value: Answer::Known(_), .. }) => Status::Answered,
            Ok(_) => Status::NotCovered,
            Err(_) => Status::Failed,
        });
        match &reply {
            _ if self.query.json => json::write_reply(&mut self.out, found.text, &reply, line)?,
            Ok(reply) => self.write_text(reply)?,
            Err(error) => {
                // Keeps the two streams in order on a terminal.
                self.out.flush()?;
                crate::complain(match line {
                    Some(number) => format!("line {number}: {error}"),
                    None => format!("{}: {error}", excerpt(found.text)),
                });
            }
        }
        self.answered |= reply.is_ok();
        Ok(())
    }

    fn look_up(&self, position: Position) -> Result<Reply, Error> {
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

    fn write_text(&mut self, Reply { position, value, ranking }: &Reply) -> io::Result<()> {
        if self.answered && (ranking.is_some() || !self.query.no_board) {
            writeln!(self.out)?;
        }
        if !self.query.no_board {
            view::board::write(&mut self.out, position, None)?;
        }
        view::write_value(&mut self.out, position, *value)?;
        ranking.as_ref().map_or(Ok(()), |ranking| view::turns::write(&mut self.out, ranking))
    }
}
