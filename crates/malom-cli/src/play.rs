//! `malom play`: an ending against the database.

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
};

use clap::{Args, ValueEnum};
use malom_db::{Answer, Color, Database, Outcome, Position, Ranking, Sector, Turn};

use crate::{
    Failure, Status,
    args::{Game, sector},
    boards::Boards,
    input::{self, lines::Lines},
    judge::{best_turn, by_name, judge, lacking, owed_removals},
    view::{self, Output, style_of},
};

const COMMANDS: &str = "\
Type a turn, such as a1-a4 or a1-a4xg7, or one of these:
  hint    the best turns      undo    take back your last turn
  moves   every turn's value  board   draw the board again
  help    this list           quit    leave the game";

const HELP: &str = "\
Type a turn, or hint, moves, undo, board, help or quit. There is no move limit, and a third
repetition ends only a game that is drawn.

Examples:
  malom play
  malom play \"f6,g7,b2/b4,f2,d2 w\" --side black
  malom play --db malom --from 4v4 --seed 7";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct PlayArgs {
    /// The position to start from, in quotes [default: a random one that takes some winning]
    position: Option<OsString>,

    /// The sector of the random start, such as 3v4 or std_3_4_0_0
    #[arg(long, value_name = "SECTOR", default_value = "3v3", conflicts_with = "position")]
    from: String,

    /// The same seed gives the same random start
    #[arg(long, conflicts_with = "position")]
    seed: Option<u64>,

    /// Your side [default: the one to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,

    #[command(flatten)]
    game: Game,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

/// The first of some random boards that is won in five plies or more. Not every sector has one.
fn random_start(database: &Database, sector: Sector, seed: u64) -> Result<Position, Failure> {
    let (boards, mut best) = (Boards::all(sector), None);
    for position in boards.shuffled(seed).filter(|board| board.outcome().is_none()).take(2000) {
        let Answer::Known(value) = database.probe(&position)? else { return Ok(position) };
        let interest = (value.outcome(), value.plies().unwrap_or(0).min(5));
        if best.is_none_or(|(most, _)| interest > most) {
            best = Some((interest, position));
        }
    }
    Ok(best.ok_or_else(|| format!("--from: every game of {sector} is over"))?.1)
}

pub fn run(arguments: &PlayArgs, status: &mut Status) -> Result<(), Failure> {
    let database = arguments.game.source.open()?;
    let start = match &arguments.position {
        Some(text) => arguments.game.position(text)?,
        None => {
            let variant =
                Some(arguments.game.variant).filter(|variant| *variant != Default::default());
            let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
            random_start(&database, sector(&arguments.from, variant)?, seed)?
        }
    };
    let value = database.rank(&start)?.value();
    if let Answer::NotCovered(sector) = value {
        return crate::not_covered(sector, status);
    }
    let person = arguments
        .side
        .map_or(start.side_to_move(), |side| [Color::White, Color::Black][side as usize]);
    let mut session = Session {
        database,
        person,
        history: vec![(start, None)],
        mill: None,
        out: view::output(true),
    };
    view::write_value(&mut session.out, &start, value)?;
    writeln!(session.out, "You play {person}. {COMMANDS}\n")?;
    session.reply()?;

    // Asked for before the reader is made, which waits for the first input.
    session.prompt()?;
    let mut lines = Lines::new(io::stdin().lock())?;
    while let Some((_, line)) = lines.next(|| Ok(()))? {
        let line = String::from_utf8_lossy(line);
        if !io::stdin().is_terminal() {
            writeln!(session.out, "{}", format!("{line:.80}").escape_debug())?;
        }
        match input::bare(&line).to_lowercase().as_str() {
            _ if line.len() > Position::MAX_TEXT_LEN => session.say("The line is too long.")?,
            "quit" | "exit" | "q" => return Ok(session.out.flush()?),
            command => session.obey(command)?,
        }
        session.prompt()?;
    }
    writeln!(session.out)?;
    Ok(session.out.flush()?)
}

struct Session {
    database: Database,
    person: Color,
    /// Each position of the game, with the turn that led to it.
    history: Vec<(Position, Option<Turn>)>,
    /// The person's move or placement, while its removal is awaited.
    mill: Option<Turn>,
    out: Output,
}

impl Session {
    fn position(&self) -> Position {
        self.history[self.history.len() - 1].0
    }

    fn say(&mut self, text: impl std::fmt::Display) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{text}")?)
    }

    fn prompt(&mut self) -> io::Result<()> {
        write!(self.out, "{}> ", if self.mill.is_some() { "remove" } else { "" })?;
        self.out.flush()
    }

    fn obey(&mut self, command: &str) -> Result<(), Failure> {
        let ranking = self.database.rank(&self.position())?;
        match (command, self.halt(&ranking)) {
            ("", _) => Ok(()),
            ("help" | "?", _) => self.say(COMMANDS),
            ("board", _) => self.show(),
            ("undo" | "u", _) => self.undo(),
            (_, Some(reason)) => self.say(reason),
            ("hint" | "h", _) => self.hint(&ranking),
            ("moves", _) => Ok(view::turns::write(&mut self.out, &ranking)?),
            _ => match input::turn(command) {
                Ok(turn) => self.attempt(turn, &ranking),
                Err(_) => self.say(format_args!(
                    "{} is no turn or command. Try help.",
                    input::excerpt(command)
                )),
            },
        }
    }

    /// Why the game cannot go on.
    fn halt(&self, ranking: &Ranking) -> Option<String> {
        let position = self.position();
        let now = position.without_clock();
        let times = self.history.iter().filter(|(earlier, _)| earlier.without_clock() == now);
        let is_drawn =
            ranking.value().known().is_some_and(|value| value.outcome() == Outcome::Draw);
        let is_persons = position.side_to_move() == self.person;
        let reason = match position
            .outcome()
            .map(|outcome| if is_persons { outcome } else { -outcome })
        {
            Some(Outcome::Win) => "You have won.".to_owned(),
            Some(Outcome::Loss) => "You have lost.".to_owned(),
            Some(Outcome::Draw) => "The game is drawn.".to_owned(),
            None if is_drawn && times.count() >= 3 => "The game is drawn by repetition.".to_owned(),
            None if is_persons || best_turn(ranking).is_some() => return None,
            None => format!("The reply needs {}.", lacking(ranking)?.file_name()),
        };
        Some(format!("{reason} You can undo or quit."))
    }

    fn hint(&mut self, ranking: &Ranking) -> Result<(), Failure> {
        let best = by_name(ranking.best());
        match lacking(ranking).filter(|_| best.is_empty()) {
            Some(sector) => self.say(format_args!("A hint needs {}.", sector.file_name())),
            None => {
                self.say(format_args!("Best: {} ({})", view::some_of(&best, 6), ranking.value()))
            }
        }
    }

    fn attempt(&mut self, typed: Turn, ranking: &Ranking) -> Result<(), Failure> {
        let position = self.position();
        // Where a removal is due, a bare square names the stone.
        let stone = match (typed.from(), typed.to(), typed.removal()) {
            (None, Some(stone), None) | (None, None, Some(stone)) => Some(stone),
            _ => None,
        };
        let turn = match (self.mill, stone) {
            (Some(mill), Some(stone)) => mill.with_removal(stone),
            (None, Some(stone)) if position.setup().removal_pending => Turn::removing(stone),
            _ => typed,
        };
        let removals = owed_removals(&position, turn);
        if !removals.is_empty() {
            self.mill = Some(turn);
            return self.say(format_args!(
                "A mill! Remove one of: {}",
                view::some_of(&removals, usize::MAX)
            ));
        }
        let next = match position.play(turn) {
            Ok(next) => next,
            Err(error) => return self.say(error),
        };
        if let Some(mistake) = judge(ranking, turn).mistake {
            let style = style_of(Outcome::Loss);
            self.say(format_args!("{style}That {mistake}.{style:#}"))?;
        }
        self.mill = None;
        self.history.push((next, Some(turn)));
        self.reply()
    }

    /// Makes the database's turn, if it is due, and shows the board.
    fn reply(&mut self) -> Result<(), Failure> {
        let position = self.position();
        let ranking = self.database.rank(&position)?;
        if position.side_to_move() != self.person
            && self.halt(&ranking).is_none()
            && let Some(turn) = best_turn(&ranking)
        {
            self.say(format_args!("{} plays {turn}.\n", !self.person))?;
            self.history.push((position.play(turn)?, Some(turn)));
        }
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        let (position, last) = self.history[self.history.len() - 1];
        view::board::write(&mut self.out, &position, last)?;
        self.halt(&self.database.rank(&position)?).map_or(Ok(()), |reason| self.say(reason))
    }

    fn undo(&mut self) -> Result<(), Failure> {
        if self.mill.take().is_none() {
            let earlier = &self.history[..self.history.len() - 1];
            match earlier.iter().rposition(|(position, _)| position.side_to_move() == self.person) {
                Some(place) => self.history.truncate(place + 1),
                None => return self.say("There is no turn of yours to take back."),
            }
        }
        self.show()
    }
}
