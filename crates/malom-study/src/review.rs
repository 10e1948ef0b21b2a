//! Judges each turn of a recorded game, and of its variations.

use malom_db::{
    Answer, Color, Database, Ending, Evaluation, Game, Limits, Outcome, Position, Turn, Variant,
};

use crate::{
    Error,
    explorer::Cancellation,
    judge::{Judgement, Mistake, judge, owed_removals},
    limits::go_on,
    line::numbered,
    list,
    reason::Reason,
    record::{Branch, Note, Number, Numbering, Record, Rules, Written, illegal, marks},
    words::some_of,
};

/// What the caller knows about a game. A record that says otherwise is refused.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings<'a> {
    /// The game, which is otherwise the standard one. A record of rules that the database does not
    /// hold is judged as this one, and is refused without it.
    pub variant: Option<Variant>,
    /// The text of its first position, which is otherwise the empty board.
    pub position: Option<&'a str>,
    /// Those that it was played under, which are otherwise [`Limits::USUAL`].
    pub limits: Limits,
    /// Whether to seek the reason for each blunder, as it does by default. That takes most of the time.
    pub reasons: bool,
    pub(crate) cancellation: Option<&'a Cancellation>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Settings {
            variant: None,
            position: None,
            limits: Limits::USUAL,
            reasons: true,
            cancellation: None,
        }
    }
}

/// A record, with the judgement of each turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review<'a> {
    /// What was reviewed.
    pub record: &'a Record,
    /// The position before the first turn.
    pub start: Position,
    /// What that is worth under the limits, for the side to move.
    pub start_value: Answer<Evaluation>,
    /// Those that it begins under.
    pub limits: Limits,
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
    /// How the game has ended after the last of its turns, if it has.
    pub ending: Option<Ending>,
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
    /// The rules that had drawn the game before it. The players went on, so these no longer hold.
    pub dropped: Vec<Ending>,
    /// What it was worth.
    pub judgement: Judgement,
    /// Why it is a blunder, if it is one and reasons were asked for.
    pub reason: Option<Reason>,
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

    /// Its reason's text, and then the depth and the line. None begins with a turn or a number.
    pub fn explanation(&self) -> Vec<String> {
        let Some(reason) = &self.reason else { return Vec::new() };
        let mut sentences =
            Vec::from_iter(reason.text.split_inclusive(". ").map(|it| it.trim().to_owned()));
        let line = numbered(&self.position, self.number, &reason.line);
        sentences.push(format!("It is {}: {line}", reason.depth_in_words()));
        sentences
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
        let (rules, start) = Rules::of(record, settings.variant, record.start(variant, given)?)?;
        if !record.is_a_game() {
            return Err(Error::input("it has no turn"));
        }
        let numbering = Numbering::of(&record.main, &start)?;
        let Settings { limits, reasons, cancellation, .. } = *settings;
        let game = Game::new(start, limits);
        let mut walk = Walk { database, numbering, game, reasons, cancellation };
        let start_value = database.evaluate_game(&walk.game)?;
        let main = walk.branch(&record.main, "")?;
        Ok(Review { record, start, start_value, limits, main, rules, numbering })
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

impl<'a> ReviewedBranch<'a> {
    fn unplayed(written: &'a Branch, stop: Option<Stop>) -> ReviewedBranch<'a> {
        ReviewedBranch { written, turns: Vec::new(), stop, ending: None }
    }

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
    /// As far as the turn that is judged next.
    game: Game,
    reasons: bool,
    cancellation: Option<&'a Cancellation>,
}

impl Walk<'_> {
    /// Leaves the game as it found it. `place` begins its messages.
    fn branch<'a>(&mut self, branch: &'a Branch, place: &str) -> Result<ReviewedBranch<'a>, Error> {
        let (limits, mut reviewed) = (self.game.limits(), ReviewedBranch::unplayed(branch, None));
        for written in &branch.turns {
            self.cancellation.map_or(Ok(()), Cancellation::check)?;
            if let Err(refusal) = self.game.position().play(written.turn) {
                let is_last = reviewed.turns.len() + 1 == branch.turns.len();
                reviewed.stop = Some(self.stop(written, &refusal, is_last, place));
                break;
            }
            reviewed.turns.push(self.turn(written)?);
        }
        reviewed.ending = self.game.ending();
        for _ in &reviewed.turns {
            self.game.undo();
        }
        self.game.set_limits(limits);
        Ok(reviewed)
    }

    /// Judges a legal turn and its variations, and plays it.
    fn turn<'a>(&mut self, written: &'a Written) -> Result<ReviewedTurn<'a>, Error> {
        let (position, depth) = (self.game.position(), self.game.turns().len());
        let dropped = go_on(&mut self.game);
        let judgement = judge(self.database, &self.game, written.turn)?;
        let reason = match self.reasons {
            true => Reason::of_blunder(self.database, &self.game, written.turn, &judgement)?,
            false => None,
        };
        let mut variations = Vec::new();
        for variation in written.variations() {
            variations.push(match self.numbering.check_variation(variation, depth) {
                Ok(()) => self.branch(variation, "in a variation, ")?,
                Err(error) => ReviewedBranch::unplayed(variation, Some(Stop::Fault(error))),
            });
        }
        self.game.play(written.turn)?;
        let (ply, number) = (depth + 1, self.numbering.at(depth).value);
        Ok(ReviewedTurn { ply, number, position, written, dropped, judgement, reason, variations })
    }

    fn stop(
        &self,
        written: &Written,
        refusal: &malom_db::Error,
        is_last: bool,
        place: &str,
    ) -> Stop {
        let (position, depth) = (self.game.position(), self.game.turns().len());
        if is_last && !owed_removals(&position, written.turn).is_empty() {
            return Stop::Unfinished;
        }
        let (side, number) = (position.side_to_move(), self.numbering.at(depth).value);
        let (ply, cause) = (depth + 1, illegal(&position, written, refusal));
        let reason = format!("{place}{side}'s turn {number} (ply {ply}): {cause}");
        Stop::Fault(Error::at(written.line, reason))
    }
}
