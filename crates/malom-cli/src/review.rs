//! `malom review`: finds the mistakes of a game.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
};

use clap::Args;
use encoding_rs_io::DecodeReaderBytesBuilder;
use malom_db::{Color, Outcome, Position, Turn, Variant};
use serde::Serialize;

use crate::{
    Failure, Status,
    args::{Source, position},
    input::{
        excerpt,
        record::{self, Record},
    },
    json::{self, Verdict},
    judge::{Judgement, Mistake, judge, owed_removals},
    view::{self, FAINT, Output, counted, in_words, style_of},
};

const HELP: &str = "\
The game is a list of turns such as d6, a1-a4 or a1-a4xg7, numbered or not, or Sanmill's export.
?? marks a turn that changed the outcome, and ? one that slowed the win.

Examples:
  malom review game.pgn
  malom review --position \"f6,g7,b2/b4,f2,d2 w\" --moves \"f6-g1 b4-g4 b2-a1\"

Exit status: 0 if a turn could be judged, 1 if none is covered, 2 for bad input, an illegal turn or
a damaged file.";

const MOST_BYTES: u64 = 1 << 20;
/// So many better turns are named in the text.
const NAMED: usize = 3;

#[derive(Args)]
#[command(after_help = HELP)]
pub struct ReviewArgs {
    /// The file that holds the game. With none, or with -, it is read from standard input
    file: Option<PathBuf>,

    /// The turns themselves, in quotes
    #[arg(long, value_name = "TURNS", conflicts_with = "file")]
    moves: Option<String>,

    /// Where the game starts, if its record does not say [default: the empty board]
    #[arg(long)]
    position: Option<OsString>,

    #[command(flatten)]
    source: Source,

    /// The game, if its record does not name it: std, lask or mora [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    /// Print one JSON object for each turn
    #[arg(long)]
    json: bool,
}

impl ReviewArgs {
    /// What messages call the record, and its text.
    fn text(&self) -> (String, io::Result<String>) {
        match (&self.moves, self.file.as_ref().filter(|path| path.as_os_str() != "-")) {
            (Some(moves), _) => ("--moves".to_owned(), Ok(moves.clone())),
            (_, Some(path)) => (path.display().to_string(), File::open(path).and_then(read)),
            _ => ("standard input".to_owned(), read(io::stdin().lock())),
        }
    }

    fn variant(&self, record: &Record<'_>) -> Result<Variant, String> {
        let Some(tag) = record.variant else { return Ok(self.variant.unwrap_or_default()) };
        let letters = tag.item.chars().filter(char::is_ascii_alphanumeric).collect::<String>();
        // Sanmill's own Morabaraba restricts repeated mills, which the database's does not.
        let named = match letters.to_ascii_lowercase().as_str() {
            "ninemensmorris" | "standard9mm" => Some(Variant::Standard),
            "laskermorris" => Some(Variant::Lasker),
            other => other.parse().ok(),
        };
        let cause = match (named, self.variant) {
            (Some(named), Some(given)) if named != given => {
                format!("is not the {given} of --variant")
            }
            (Some(variant), _) | (_, Some(variant)) => return Ok(variant),
            _ => "has rules that the database may not describe; to review the game under the \
                  database's, choose them with --variant"
                .to_owned(),
        };
        Err(format!("line {}: the variant {} {cause}", tag.line, excerpt(tag.item)))
    }

    fn start(
        &self,
        record: &Record<'_>,
        variant: Variant,
        given: Option<Position>,
    ) -> Result<Position, String> {
        let Some(start) = record.start else {
            return Ok(given.unwrap_or(Position::start(variant)));
        };
        match Position::parse(variant, start.item) {
            Ok(own) if given.is_none_or(|given| given == own) => Ok(own),
            Ok(own) => {
                Err(format!("line {}: the game starts at \"{own}\", not at --position", start.line))
            }
            Err(error) => Err(format!("line {}: {error}", start.line)),
        }
    }
}

fn read(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new().build(source).take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other(format!("a game may have at most {MOST_BYTES} bytes")));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn run(arguments: &ReviewArgs, status: &mut Status) -> Result<(), Failure> {
    let (name, text) = arguments.text();
    let named = |cause: String| format!("{name}: {cause}");
    let text = text.map_err(|error| named(error.to_string()))?;
    let record = record::parse(&text).map_err(named)?;
    let variant = arguments.variant(&record).map_err(named)?;
    let given = arguments.position.as_ref().map(|text| position(text, variant)).transpose()?;
    let mut position = arguments.start(&record, variant, given).map_err(named)?;
    if record.turns.is_empty() {
        return Err(named("it has no turn".to_owned()).into());
    }

    let database = arguments.source.open()?;
    let mut report = Report {
        out: view::output(!arguments.json),
        json: arguments.json,
        covered: None,
        first_covered: None,
        mistakes: [[0; 2]; 2],
    };
    if !arguments.json {
        view::write_value(&mut report.out, &position, database.probe(&position)?)?;
    }
    let mut number = 1;
    for (written, ply) in record.turns.iter().zip(1..) {
        let (turn, side) = (written.item.turn, position.side_to_move());
        number = written.item.number.unwrap_or(number);
        // A game can be saved between a mill and its removal.
        if ply == record.turns.len() && !owed_removals(&position, turn).is_empty() {
            report.out.flush()?;
            crate::complain(named(format!(
                "the last turn, {turn}, has no removal yet, and is not judged"
            )));
            break;
        }
        let next = position.play(turn).map_err(|error| {
            named(format!(
                "line {}: {side}'s turn {number} (ply {ply}){}",
                written.line,
                error.to_string().trim_start_matches(error.subject())
            ))
        })?;
        let judgement = judge(&database.rank(&position)?, turn);
        report.add(&Played { ply, number, position, turn, judgement })?;
        (position, number) = (next, number.saturating_add((side == Color::Black).into()));
    }
    if report.first_covered.is_none() {
        *status = Status::NotCovered;
    }
    Ok(report.finish()?)
}

struct Played {
    ply: usize,
    number: u32,
    /// The one before the turn.
    position: Position,
    turn: Turn,
    judgement: Judgement,
}

impl Played {
    fn label(&self) -> String {
        let dots = if self.position.side_to_move() == Color::White { "." } else { "..." };
        format!("{}{dots}", self.number)
    }
}

#[derive(Serialize)]
struct Object {
    ply: usize,
    number: u32,
    side: &'static str,
    position: String,
    #[serde(rename = "move")]
    turn: String,
    #[serde(flatten)]
    verdict: Verdict,
    mistake: Option<&'static str>,
    better: Vec<String>,
}

struct Report {
    out: Output,
    json: bool,
    /// Whether the last turn was covered.
    covered: Option<bool>,
    first_covered: Option<String>,
    /// For each side, the blunders and the slower wins.
    mistakes: [[u32; 2]; 2],
}

impl Report {
    fn add(&mut self, played: &Played) -> io::Result<()> {
        let Played { ply, number, position, turn, judgement } = played;
        let (side, covered) = (position.side_to_move(), judgement.value.known().is_some());
        if covered && self.first_covered.is_none() {
            self.first_covered = Some(format!("{} {turn} (ply {ply})", played.label()));
        }
        if let Some(mistake) = judgement.mistake {
            self.mistakes[side as usize][usize::from(matches!(mistake, Mistake::Slower(_)))] += 1;
        }
        if self.json {
            let object = Object {
                ply: *ply,
                number: *number,
                side: ["white", "black"][side as usize],
                position: position.to_string(),
                turn: turn.to_string(),
                verdict: judgement.value.into(),
                mistake: judgement.mistake.map(|mistake| match mistake {
                    Mistake::Blunder(..) => "blunder",
                    Mistake::Slower(_) => "slower",
                }),
                better: judgement.better.iter().map(Turn::to_string).collect(),
            };
            return json::write_line(&mut self.out, &object);
        }
        if self.covered.replace(covered) != Some(covered) {
            match judgement.value.missing() {
                Some(sector) => {
                    writeln!(self.out, "\nNot covered, for want of {}:", sector.file_name())?
                }
                None => writeln!(self.out, "\nCovered, from {position}:")?,
            }
        }
        self.write_turn(played)
    }

    fn write_turn(&mut self, played: &Played) -> io::Result<()> {
        let Played { position, turn, judgement, .. } = played;
        let label = played.label();
        if judgement.value.known().is_none() {
            return writeln!(self.out, "{FAINT}  {label:<6} {turn}{FAINT:#}");
        }
        let (mark, style) = match judgement.mistake {
            Some(Mistake::Blunder(..)) => ("??", style_of(Outcome::Loss).bold()),
            Some(Mistake::Slower(_)) => ("?", style_of(Outcome::Draw).bold()),
            None => ("", anstyle::Style::new()),
        };
        let (marked, value) = (format!("{turn}{mark}"), in_words(position, judgement.value));
        writeln!(self.out, "  {label:<6} {style}{marked:<11} {value}{style:#}")?;
        let Some(mistake) = judgement.mistake else { return Ok(()) };
        let better = match judgement.better.is_empty() {
            true => "The better turn leads to a missing sector".to_owned(),
            false => format!(
                "Better: {} ({})",
                view::some_of(&judgement.better, NAMED),
                judgement.better_value
            ),
        };
        writeln!(self.out, "         It {mistake}. {better}")
    }

    fn finish(mut self) -> io::Result<()> {
        match &self.first_covered {
            _ if self.json => {}
            None => writeln!(self.out, "\nNo turn is covered.")?,
            Some(first) => {
                writeln!(self.out, "\nCoverage begins at {first}.")?;
                for (side, [blunders, slower]) in
                    [Color::White, Color::Black].into_iter().zip(self.mistakes)
                {
                    let blunders = counted(blunders, "turn", "turns");
                    writeln!(
                        self.out,
                        "{side}: {blunders} changed the outcome, and {slower} slowed the win."
                    )?;
                }
            }
        }
        self.out.flush()
    }
}
