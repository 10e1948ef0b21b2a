//! `malom play`: a game against the database.

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
};

use clap::{Args, ValueEnum};
use malom_db::{Answer, Color, Database, Detail, Ending, Game, Missing, Outcome, Position, Turn};
use malom_study::{
    analysis::{Analysis, Question},
    judge::{by_name, judge, owed_removals},
    limits, list, natural,
    opponent::{self, Strength},
    reason::Reason,
    remedy::needed,
    text,
    words::{has_grade, some_of},
};

use crate::{
    args::{GameFlags, GameLimits, MovesFlag, sector},
    lines::Lines,
    status::{Failure, Status, not_covered},
    view::{self, Output, style_of},
};

const COMMANDS: &str = "\
Type a turn, such as a1-a4 or a1-a4xg7, or one of these:
  hint    the best turns      undo    take back your last turn
  moves   every turn's value  board   draw the board again
  draw    offer a draw        resign  give up
  help    this list           quit    leave the game";

const HELP: &str = "\
Type a turn, or hint, moves, undo, board, draw, resign, help or quit.

Examples:
  malom play
  malom play \"+9/+9 w\" --strength club
  malom play \"f6,g7,b2/b4,f2,d2 w\" --side black
  malom play --db malom --from 4v4 --seed 7";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct PlayArgs {
    /// The position to start from, in quotes [default: a random one that takes some winning]
    position: Option<OsString>,

    #[command(flatten)]
    moves: MovesFlag,

    /// The sector of the random start, such as 3v4 or std_3_4_0_0
    #[arg(long, value_name = "SECTOR", default_value = "3v3", conflicts_with_all = ["position", "moves"])]
    from: String,

    /// The same seed gives the same random start, and the same replies
    #[arg(long)]
    seed: Option<u64>,

    /// The opponent: beginner, club, expert or perfect
    #[arg(long, default_value_t)]
    strength: Strength,

    /// Your side [default: the one to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    limits: GameLimits,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

pub fn run(arguments: &PlayArgs, status: &mut Status) -> Result<(), Failure> {
    let database = arguments.game.source.open()?;
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..));
    let start = match arguments.moves.text_after(arguments.position.as_deref()) {
        Some(text) => list::position(&text, arguments.game.variant)?,
        None => {
            let variant =
                Some(arguments.game.variant).filter(|variant| *variant != Default::default());
            match opponent::start(&database, sector(&arguments.from, variant)?, seed)? {
                Answer::Known(start) => start,
                Answer::NotCovered(sector) => return not_covered(&database, sector, status),
            }
        }
    };
    let game = Game::new(start, arguments.limits.limits()?);
    let value = database.rank(&game, Detail::BEST)?.value();
    if let Answer::NotCovered(sector) = value {
        return not_covered(&database, sector, status);
    }
    let person = arguments
        .side
        .map_or(start.side_to_move(), |side| [Color::White, Color::Black][side as usize]);
    let mut session = Session {
        database,
        person,
        opponent: (arguments.strength, seed),
        game,
        mill: None,
        missing: None,
        agreed: None,
        out: view::output(true),
    };
    view::write_value(&mut session.out, &session.database, &start, value)?;
    view::explain_grade(&mut session.out, has_grade(value))?;
    writeln!(session.out, "{}", limits::in_words(session.game.limits()))?;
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
        match text::bare(&line).to_lowercase().as_str() {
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
    /// With its seed.
    opponent: (Strength, u64),
    game: Game,
    /// The person's move or placement, while its removal is awaited.
    mill: Option<Turn>,
    /// What the database lacks for its reply.
    missing: Option<Missing>,
    /// How the players have ended the game, where the rules have not.
    agreed: Option<&'static str>,
    out: Output,
}

impl Session {
    fn position(&self) -> Position {
        self.game.position()
    }

    fn say(&mut self, text: impl std::fmt::Display) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{text}")?)
    }

    fn prompt(&mut self) -> io::Result<()> {
        write!(self.out, "{}> ", if self.mill.is_some() { "remove" } else { "" })?;
        self.out.flush()
    }

    fn obey(&mut self, command: &str) -> Result<(), Failure> {
        match (command, self.halt()) {
            ("", _) => Ok(()),
            ("help" | "?", _) => self.say(COMMANDS),
            ("board", _) => self.show(),
            ("undo" | "u", _) => self.undo(),
            (_, Some(reason)) => self.say(reason),
            ("hint" | "h", _) => self.hint(),
            ("resign", _) => self.end("You have resigned."),
            ("draw", _) if opponent::accepts_a_draw(&self.database, &self.game)? => {
                self.end("The game is drawn by agreement.")
            }
            ("draw", _) => self.say(format_args!("{} plays on.", !self.person)),
            ("moves", _) => {
                let mut question = Question::default();
                (question.turns, question.distance, question.traps) = (true, true, true);
                let analysis = Analysis::of_game(&self.database, &self.game, question)?;
                Ok(view::turns::write(&mut self.out, &analysis)?)
            }
            _ => match text::turn(command) {
                Ok(turn) => self.attempt(turn),
                Err(_) => self.say(format_args!(
                    "{} is no turn or command. Try help.",
                    text::excerpt(command)
                )),
            },
        }
    }

    /// Why the game cannot go on.
    fn halt(&self) -> Option<String> {
        let reason = match self.game.ending().map(|end| (end, end.outcome_for(self.person))) {
            Some((_, Outcome::Win)) => "You have won.".to_owned(),
            Some((_, Outcome::Loss)) => "You have lost.".to_owned(),
            Some((Ending::FullBoard, _)) => "The game is drawn.".to_owned(),
            Some((draw, _)) => format!("The game is {draw}."),
            None => match self.agreed {
                Some(how) => how.to_owned(),
                None => format!("The reply needs {}.", needed(&self.database, self.missing?)),
            },
        };
        Some(format!("{reason} You can undo or quit."))
    }

    fn end(&mut self, how: &'static str) -> Result<(), Failure> {
        (self.agreed, self.mill) = (Some(how), None);
        self.halt().map_or(Ok(()), |reason| self.say(reason))
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let ranking = natural::ranking(&self.database, &self.game)?;
        let mut best = natural::turns(&self.database, &self.game, &ranking)?;
        best.extend(by_name(ranking.best().filter(|turn| !best.contains(turn))));
        match ranking.missing() {
            Some(missing) => {
                self.say(format_args!("A hint needs {}.", needed(&self.database, missing)))
            }
            None => {
                let value = self.database.evaluate_turn(&self.game, best[0])?;
                self.say(format_args!("Best: {} ({value})", some_of(&best, 6)))
            }
        }
    }

    fn attempt(&mut self, typed: Turn) -> Result<(), Failure> {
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
            return self
                .say(format_args!("A mill! Remove one of: {}", some_of(&removals, usize::MAX)));
        }
        if let Err(error) = position.play(turn) {
            return self.say(error);
        }
        let judgement = judge(&self.database, &self.game, turn)?;
        let reason = Reason::of_blunder(&self.database, &self.game, turn, &judgement)?;
        self.game.play(turn)?;
        if let Some(mistake) = judgement.mistake {
            let style = style_of(Outcome::Loss);
            self.say(format_args!("{style}That {mistake}.{style:#}"))?;
        }
        if let Some(reason) = reason {
            self.say(reason.text)?;
        }
        self.mill = None;
        self.reply()
    }

    /// Makes the database's turn, if it is due, and shows the board.
    fn reply(&mut self) -> Result<(), Failure> {
        while self.position().side_to_move() != self.person && self.game.ending().is_none() {
            let (strength, seed) = self.opponent;
            if strength == Strength::Perfect {
                self.missing = self.database.rank(&self.game, Detail::BEST)?.missing();
            }
            if self.missing.is_some() {
                break;
            }
            let turn = opponent::reply(&self.database, &self.game, strength, seed)?;
            self.say(format_args!("{} plays {turn}.\n", !self.person))?;
            self.game.play(turn)?;
        }
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        let (position, last) = (self.position(), self.game.turns().last().map(|&(turn, _)| turn));
        view::board::write(&mut self.out, &position, last)?;
        self.halt().map_or(Ok(()), |reason| self.say(reason))
    }

    fn undo(&mut self) -> Result<(), Failure> {
        if self.mill.take().is_none() && self.agreed.take().is_none() {
            let afters = self.game.turns().iter().map(|&(_, after)| after);
            let mut befores = Vec::from_iter([self.game.start()].into_iter().chain(afters));
            befores.pop();
            let Some(last) = befores.iter().rposition(|it| it.side_to_move() == self.person) else {
                return self.say("There is no turn of yours to take back.");
            };
            while self.game.turns().len() > last {
                self.game.undo();
            }
            self.missing = None;
        }
        self.show()
    }
}
