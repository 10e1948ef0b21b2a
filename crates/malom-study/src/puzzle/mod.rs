//! Positions in which exactly one turn wins, or exactly one holds the draw.

mod games;
mod seek;

use std::ops::RangeInclusive;

use malom_db::{Database, Error, Evaluation, Game, Limits, Outcome, Position, Sector, Turn};

pub use self::seek::puzzles;
use crate::{
    line::numbered,
    natural,
    reason::{Comparison, Kind, Reason},
    record::first_number,
    sample::{Filter, Phase},
    sight::after,
    words::counted,
};

/// Where no gain is in sight, the solver is asked for three turns at the most.
const MOST_PLIES_WITHOUT_A_GAIN: usize = 5;

/// A position, and its one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// It has at least two turns.
    pub position: Position,
    /// A win or a draw. Every other turn does worse.
    pub goal: Outcome,
    /// The one turn that reaches it.
    pub answer: Turn,
    /// How far one must see, if that is known. For a win it is the plies to the next placement or
    /// removal. For a draw it is those of the wrong turn that takes the longest to fail.
    pub length: Option<u32>,
    /// The solver's turns, with the replies between them. Each is the only one that keeps the goal, but
    /// for a last one that puts the gain on the board. It ends early where a second way opens.
    pub line: Vec<Turn>,
    /// Why the answer is right. Its kind is the puzzle's theme.
    pub reason: Reason,
}

/// Which puzzles are wanted. By default, any of the standard game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wish {
    /// Its outcomes are the goals, and its distance is the length.
    pub filter: Filter,
    /// One of [`Kind::THEMES`].
    pub theme: Option<Kind>,
    /// A range with no upper end takes the deep ones too.
    pub difficulty: Option<RangeInclusive<u32>>,
}

impl Wish {
    /// Whether a puzzle is one of those.
    pub fn fits(&self, puzzle: &Puzzle) -> bool {
        let Filter { sectors, phase, outcomes, .. } = &self.filter;
        let in_place = |sector: Sector| {
            (sectors.is_empty() || sectors.contains(&sector))
                && phase.is_none_or(|phase| phase == Phase::of(sector))
        };
        let difficulty = puzzle.reason.difficulty().unwrap_or(u32::MAX);
        puzzle.position.sector().is_some_and(in_place)
            && (outcomes.is_empty() || outcomes.contains(&puzzle.goal))
            && self.has_length(puzzle.length)
            && self.theme.is_none_or(|theme| theme == puzzle.reason.kind)
            && self.difficulty.as_ref().is_none_or(|range| range.contains(&difficulty))
    }

    fn has_length(&self, length: Option<u32>) -> bool {
        let range = self.filter.distance.as_ref();
        range.is_none_or(|range| length.is_some_and(|length| range.contains(&length)))
    }
}

/// A position with one good turn, before the costlier work is done on it.
struct Sketch {
    /// A puzzle has no history and no limits.
    game: Game,
    goal: Outcome,
    answer: [Turn; 1],
    others: Vec<Turn>,
    /// The best that those have.
    kept: Outcome,
}

impl Sketch {
    fn at(database: &Database, position: Position) -> Result<Option<Sketch>, Error> {
        let goal = database.evaluate(&position)?.known().map(Evaluation::outcome);
        let Some(goal) = goal.filter(|&goal| goal != Outcome::Loss) else { return Ok(None) };
        let (mut answer, mut others, mut kept) = (None, Vec::new(), Outcome::Loss);
        // Most positions have a second good turn, and that shows early.
        for turn in position.turns() {
            let value = database.evaluate(&after(&position, turn))?.known();
            match value.map(|value| position.across(turn, value.outcome())) {
                Some(outcome) if outcome < goal => {
                    others.push(turn);
                    kept = kept.max(outcome);
                }
                Some(_) if answer.is_none() => answer = Some(turn),
                _ => return Ok(None),
            }
        }
        let (game, answer) =
            (Game::new(position, Limits::NONE), answer.filter(|_| !others.is_empty()));
        Ok(answer.map(|answer| Sketch { game, goal, answer: [answer], others, kept }))
    }

    fn comparison<'a>(&'a self, database: &'a Database) -> Comparison<'a> {
        let Sketch { game, goal, answer, others, kept } = self;
        Comparison { database, game, good: answer, due: *goal, bad: others, kept: *kept }
    }

    fn length(&self, database: &Database) -> Result<Option<u32>, Error> {
        let telling = if self.goal == Outcome::Win { &self.answer[..] } else { &self.others };
        let mut longest = 0;
        for &turn in telling {
            match database.evaluate_turn(&self.game, turn)?.known().and_then(|it| it.to_removal()) {
                Some(plies) => longest = longest.max(plies),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }

    fn finish(&self, database: &Database) -> Result<Puzzle, Error> {
        let reason = self.comparison(database).for_the_answer()?;
        let ([answer], position) = (self.answer, self.game.position());
        let (length, line) = (self.length(database)?, self.line(database, &reason)?);
        Ok(Puzzle { position, goal: self.goal, answer, length, line, reason })
    }

    /// It follows the reason's line, if that begins with the answer.
    fn line(&self, database: &Database, reason: &Reason) -> Result<Vec<Turn>, Error> {
        let ([answer], solver) = (self.answer, self.game.position().side_to_move());
        let shown = Some(&reason.line).filter(|line| line[0] == answer && reason.claim.is_some());
        let (mut game, mut asked) = (self.game.clone(), 1);
        game.play(answer)?;
        while game.turns().len() < shown.map_or(MOST_PLIES_WITHOUT_A_GAIN, Vec::len) {
            let (position, plies) = (game.position(), game.turns().len());
            let next = match shown {
                Some(line) => Some(line[plies]),
                None => natural::turn(database, &game)?,
            };
            let Some(turn) = next else { break };
            if position.side_to_move() == solver {
                let is_the_gain = shown.is_some_and(|line| plies + 1 == line.len());
                // A solver who holds by going back and forth has nothing new to find.
                let is_new = game.turns().iter().all(|&(made, _)| made != turn);
                if !is_the_gain
                    && (shown.is_none() && !is_new || Sketch::at(database, position)?.is_none())
                {
                    break;
                }
                asked = plies + 1;
            }
            game.play(turn)?;
        }
        Ok(game.turns()[..asked].iter().map(|&(turn, _)| turn).collect())
    }
}

impl Puzzle {
    /// The position as a puzzle, if it is one.
    ///
    /// # Errors
    ///
    /// If a file is damaged or cannot be read.
    pub fn at(database: &Database, position: Position) -> Result<Option<Puzzle>, Error> {
        Sketch::at(database, position)?.map(|sketch| sketch.finish(database)).transpose()
    }

    /// Such as `White to move and win`.
    pub fn task(&self) -> String {
        let goal = if self.goal == Outcome::Win { "win" } else { "hold the draw" };
        format!("{} to move and {goal}", self.position.side_to_move())
    }

    /// The answer and its reason, in some sentences.
    pub fn solution(&self) -> String {
        let verb = if self.goal == Outcome::Win { "wins" } else { "holds" };
        format!("Only {} {verb}. {}", self.answer, self.reason.text)
    }

    /// The play that shows it, with numbers. That goes on to the gain, where the solver's part ends
    /// before it.
    pub fn shown_line(&self) -> String {
        numbered(&self.position, first_number(&self.position), self.whole_line())
    }

    pub(crate) fn whole_line(&self) -> &[Turn] {
        if self.reason.line.starts_with(&self.line) { &self.reason.line } else { &self.line }
    }

    /// Its theme and difficulty, such as `two threats, 5 plies deep`.
    pub fn in_brief(&self) -> String {
        let theme = self.reason.kind.to_string().replace('_', " ");
        match self.reason.difficulty() {
            Some(plies) => format!("{theme}, {} deep", counted(plies, "ply", "plies")),
            None => theme,
        }
    }
}
