//! Judges each turn of a recorded game, and of its variations.

use malom_db::{Answer, Color, Database, Evaluation, Outcome, Position, Turn, Variant};

use crate::{
    Error,
    judge::{Judgement, Mistake, judge, owed_removals},
    list,
    record::{Branch, Note, Number, Numbering, Record, Rules, Written, illegal, marks},
    words::some_of,
};

/// What the caller knows about a game. A record that says otherwise is refused.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// The game, which is otherwise the standard one. A record of rules that the database does not
    /// hold is judged as this one, and is refused without it.
    pub variant: Option<Variant>,
    /// The text of its first position, which is otherwise the empty board.
    pub position: Option<&'a str>,
}

/// A record, with the judgement of each turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review<'a> {
    /// What was reviewed.
    pub record: &'a Record,
    /// The position before the first turn.
    pub start: Position,
    /// Its main line.
    pub main: ReviewedBranch<'a>,
    pub(crate) rules: Rules,
    pub(crate) numbering: Numbering,
}

/// The main line or a variation, as far as it can be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedBranch<'a> {
    /// All of it, as the record has it.
    pub written: &'a Branch,
    /// Up to the stop.
    pub turns: Vec<ReviewedTurn<'a>>,
    /// Why the next of its turns cannot be played, if there is a next.
    pub stop: Option<Stop>,
}

/// Why the review of a line ends early.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Stop {
    /// The turn is illegal, or a variation's numbers do not fit its place.
    Fault(Error),
    /// The game was saved between its last mill and the removal.
    Unfinished,
}

/// One turn of a [`Review`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedTurn<'a> {
    /// Counting both players' turns from the start of the game, from 1.
    pub ply: usize,
    /// As in the record, where both players' turns share a number.
    pub number: u32,
    /// The one before the turn.
    pub position: Position,
    /// What was played, and what the record says of it.
    pub written: &'a Written,
    /// What it was worth.
    pub judgement: Judgement,
    /// Those that take its place.
    pub variations: Vec<ReviewedBranch<'a>>,
}

impl ReviewedTurn<'_> {
    /// What was played.
    pub fn turn(&self) -> Turn {
        self.written.turn
    }

    /// Such as `7.` for White and `7...` for Black.
    pub fn label(&self) -> String {
        let is_blacks = self.position.side_to_move() == Color::Black;
        Number { value: self.number, is_blacks }.to_string()
    }

    /// For the player who made it, if it is judged.
    pub fn outcome(&self) -> Option<Outcome> {
        self.judgement.value.known().map(Evaluation::outcome)
    }

    /// There is none unless one is proven.
    pub fn mistake(&self) -> Option<Mistake> {
        self.judgement.mistake
    }

    /// After a mistake, the best of the covered turns, if they are better.
    pub fn better(&self) -> &[Turn] {
        &self.judgement.better
    }

    /// `??` for a blunder, `?` for a slower win, or nothing.
    pub fn mark(&self) -> &'static str {
        self.mistake().map_or("", marks::of)
    }

    /// Its mistake and the better turns, in words that follow "It".
    pub fn criticism(&self) -> Option<String> {
        const NAMED: usize = 3;
        let Judgement { mistake, better, better_value, .. } = &self.judgement;
        Some(if better.is_empty() {
            format!("{}. The better turn leads to a missing sector", (*mistake)?)
        } else {
            format!("{}. Better: {} ({better_value})", (*mistake)?, some_of(better, NAMED))
        })
    }
}

impl<'a> Review<'a> {
    /// Judges all of it. An illegal turn ends only its own line, and is among the
    /// [faults](Review::faults).
    ///
    /// # Errors
    ///
    /// If the record is no game, its move numbers do not fit its turns, its start or variant is bad
    /// or contradicts the settings, or a file of the database is damaged.
    pub fn new(
        database: &Database,
        record: &'a Record,
        settings: &Settings,
    ) -> Result<Review<'a>, Error> {
        let variant = Rules::variant(record, settings.variant)?;
        let given = settings.position.map(|text| list::position(text, variant)).transpose()?;
        let start = record.start(variant, given)?;
        let rules = Rules::of(record, settings.variant, &start)?;
        if !record.is_a_game() {
            return Err(Error::input("it has no turn"));
        }
        let numbering = Numbering::of(&record.main, start.side_to_move())?;
        let main = Walk { database, numbering }.branch(&record.main, start, 0, "")?;
        Ok(Review { record, start, main, rules, numbering })
    }

    /// The main line, and then each variation before those within it.
    pub fn branches(&self) -> impl Iterator<Item = &ReviewedBranch<'a>> {
        let mut waiting = vec![&self.main];
        std::iter::from_fn(move || {
            let branch = waiting.pop()?;
            waiting.extend(branch.turns.iter().flat_map(|turn| &turn.variations).rev());
            Some(branch)
        })
    }

    /// What is wrong with the main line or with any variation.
    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.branches().filter_map(ReviewedBranch::fault)
    }

    /// What to tell the user of the turns that are not judged, besides the record's own notes.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for branch in self.branches() {
            if let (Some(Stop::Unfinished), Some(last)) =
                (&branch.stop, branch.written.turns.last())
            {
                let text =
                    format!("the last turn, {}, has no removal yet, and is not judged", last.turn);
                notes.push(Note { line: last.line, text });
            }
        }
        notes
    }
}

impl ReviewedBranch<'_> {
    /// That of its own turns.
    pub fn fault(&self) -> Option<&Error> {
        match &self.stop {
            Some(Stop::Fault(error)) => Some(error),
            _ => None,
        }
    }
}

struct Walk<'a> {
    database: &'a Database,
    numbering: Numbering,
}

impl Walk<'_> {
    /// `depth` is the number of plies before it, and `place` begins its messages.
    fn branch<'a>(
        &self,
        branch: &'a Branch,
        mut position: Position,
        depth: usize,
        place: &str,
    ) -> Result<ReviewedBranch<'a>, Error> {
        let mut reviewed = ReviewedBranch { written: branch, turns: Vec::new(), stop: None };
        for (written, depth) in branch.turns.iter().zip(depth..) {
            let (number, ply) = (self.numbering.at(depth).value, depth + 1);
            let after = match position.play(written.turn) {
                Ok(after) => after,
                Err(refusal) => {
                    let is_last = reviewed.turns.len() + 1 == branch.turns.len();
                    reviewed.stop =
                        Some(if is_last && !owed_removals(&position, written.turn).is_empty() {
                            Stop::Unfinished
                        } else {
                            let (side, cause) =
                                (position.side_to_move(), illegal(&position, written, &refusal));
                            let reason =
                                format!("{place}{side}'s turn {number} (ply {ply}): {cause}");
                            Stop::Fault(Error::at(written.line, reason))
                        });
                    break;
                }
            };
            let judgement = self.judgement(&position, written.turn, &after)?;
            let mut variations = Vec::new();
            for variation in written.variations() {
                variations.push(self.variation(variation, position, depth)?);
            }
            reviewed.turns.push(ReviewedTurn {
                ply,
                number,
                position,
                written,
                judgement,
                variations,
            });
            position = after;
        }
        Ok(reviewed)
    }

    fn variation<'a>(
        &self,
        variation: &'a Branch,
        position: Position,
        depth: usize,
    ) -> Result<ReviewedBranch<'a>, Error> {
        match self.numbering.check_variation(variation, depth) {
            Ok(()) => self.branch(variation, position, depth, "in a variation, "),
            Err(error) => Ok(ReviewedBranch {
                written: variation,
                turns: Vec::new(),
                stop: Some(Stop::Fault(error)),
            }),
        }
    }

    /// Most turns keep an outcome that tables give. That takes no look at the others.
    fn judgement(
        &self,
        position: &Position,
        turn: Turn,
        after: &Position,
    ) -> Result<Judgement, Error> {
        let (before, after) = (self.database.evaluate(position)?, self.database.evaluate(after)?);
        if let (Answer::Known(before), Answer::Known(after)) = (before, after)
            && before.outcome() == -after.outcome()
            && (before.value(), after.value()) == (None, None)
        {
            return Ok(Judgement::of_best_turn(before));
        }
        Ok(judge(&self.database.evaluate_turns(position)?, turn).expect("the turn is legal"))
    }
}
