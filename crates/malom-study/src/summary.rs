//! What the review of one game comes to.

use malom_db::{Color, Ending, Outcome};
use serde::Serialize;

use crate::{
    judge::Mistake,
    limits,
    record::Score,
    review::{Review, ReviewedTurn, Stop},
    text::excerpt,
    words::{counted, some_of},
};

/// What some turns come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// All of them.
    pub turns: u64,
    /// Those that have a value.
    pub judged: u64,
    /// Those that changed the outcome.
    pub blunders: u64,
    /// Those that slowed a win, among the winning turns that were measured. There is no count if
    /// none of them was.
    pub slower: Option<u64>,
    /// Those that keep a win, where no distance tells whether it was the quickest.
    pub unmeasured: u64,
    #[serde(skip)]
    measured: u64,
}

/// One player's turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// The games that they are from.
    pub games: u64,
    /// What they come to.
    #[serde(flatten)]
    pub totals: Totals,
}

/// The sum of one game's turns.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// White's turns in the main line.
    pub white: PlayerTotals,
    /// Black's turns in the main line.
    pub black: PlayerTotals,
    /// The first and the last ply of each stretch that is not covered.
    pub gaps: Vec<[usize; 2]>,
    /// The ply of the last blunder, if the whole game is judged and ended as that blunder left it.
    pub deciding_ply: Option<usize>,
    /// The turns that would have held there.
    pub would_have_held: Vec<String>,
    /// The record's result as PGN writes it, if it gives one.
    pub result: Option<String>,
    /// How the main line ends by the rules, if it does, such as `drawn by repetition`.
    pub ending: Option<String>,
    /// The plies without a placement or removal that draw, if any do.
    pub move_limit: Option<u32>,
    /// How often a position must come to draw, if that does.
    pub repetitions: Option<u32>,
    /// The record's name for its rules, if it is judged by others.
    pub other_rules: Option<String>,
    /// The turns of all variations, if it has any.
    pub variations: Option<Totals>,
    #[serde(skip)]
    lines: Vec<String>,
}

impl Totals {
    fn of<'a>(turns: impl Iterator<Item = &'a ReviewedTurn<'a>>) -> Totals {
        let mut sum = Totals::default();
        for turn in turns {
            let is_slower = matches!(turn.mistake(), Some(Mistake::Slower(_)));
            let is_measured = turn.judgement.is_timed;
            sum.add(Totals {
                turns: 1,
                judged: turn.outcome().is_some().into(),
                blunders: is_blunder(turn).into(),
                slower: Some(is_slower.into()),
                unmeasured: (turn.outcome() == Some(Outcome::Win) && !is_measured).into(),
                measured: is_measured.into(),
            });
        }
        sum
    }

    pub(crate) fn add(&mut self, more: Totals) {
        self.turns += more.turns;
        self.judged += more.judged;
        self.blunders += more.blunders;
        self.unmeasured += more.unmeasured;
        self.measured += more.measured;
        let has_a_count = self.measured > 0 || self.judged > 0 && self.unmeasured == 0;
        self.slower = has_a_count.then(|| self.slower.unwrap_or(0) + more.slower.unwrap_or(0));
    }

    fn in_words(self) -> String {
        let blunders = counted(self.blunders, "turn", "turns");
        match self.slower {
            _ if self.judged == 0 => "no turn is judged.".to_owned(),
            Some(slower) if self.unmeasured == 0 => {
                format!("{blunders} changed the outcome, and {slower} slowed the win.")
            }
            Some(slower) => format!(
                "{blunders} changed the outcome, and {slower} slowed the win, of {} that could be \
                 measured.",
                counted(self.measured, "winning turn", "winning turns")
            ),
            None => format!("{blunders} changed the outcome. Slower wins were not measured."),
        }
    }
}

pub(crate) fn is_blunder(turn: &ReviewedTurn) -> bool {
    matches!(turn.mistake(), Some(Mistake::Blunder(..)))
}

fn named(turn: &ReviewedTurn) -> String {
    format!("{} {}", turn.label(), turn.turn())
}

fn with_ply(turn: &ReviewedTurn) -> String {
    format!("{} (ply {})", named(turn), turn.ply)
}

/// The result that best play gives after a turn.
pub(crate) fn score_after(turn: &ReviewedTurn) -> Option<Score> {
    let mover = turn.position.side_to_move();
    Some(match turn.outcome()? {
        Outcome::Win => Score::WonBy(mover),
        Outcome::Draw => Score::Drawn,
        Outcome::Loss => Score::WonBy(!mover),
    })
}

impl Summary {
    /// Sums up a game.
    pub fn of(review: &Review) -> Summary {
        let (turns, result) = (&review.main.turns, review.record.result);
        let [white, black] = [Color::White, Color::Black].map(|side| {
            let own = turns.iter().filter(|turn| turn.position.side_to_move() == side);
            PlayerTotals { games: 1, totals: Totals::of(own) }
        });
        let variations = || review.branches().skip(1);
        let mut summary = Summary {
            white,
            black,
            gaps: Vec::new(),
            deciding_ply: None,
            would_have_held: Vec::new(),
            result: (result != Score::Open).then(|| result.to_string()),
            ending: review.main.ending.map(|ending| ending.to_string()),
            move_limit: review.limits.plies,
            repetitions: review.limits.repetitions,
            other_rules: review.rules.in_place_of.clone(),
            variations: variations()
                .next()
                .map(|_| Totals::of(variations().flat_map(|branch| &branch.turns))),
            lines: Vec::new(),
        };
        summary.tell_coverage(review);
        if white.totals.judged + black.totals.judged > 0 {
            summary.lines.push(format!("White: {}", white.totals.in_words()));
            summary.lines.push(format!("Black: {}", black.totals.in_words()));
            summary.tell_decision(review);
        }
        summary.tell_ending(review);
        match result {
            Score::WonBy(winner) => {
                summary.lines.push(format!("The record's result is {result}: {winner} won."))
            }
            Score::Drawn => summary.lines.push(format!("The record's result is {result}: a draw.")),
            Score::Open => {}
        }
        summary.tell_variations(review);
        if let Some(name) = &summary.other_rules {
            let (name, variant) = (excerpt(name), review.start.variant());
            summary.lines.push(format!(
                "The game is one of {name}, but is judged as {variant}, as was asked."
            ));
        }
        if white.totals.judged + black.totals.judged > 0 {
            summary.lines.push(limits::in_words(review.limits));
        }
        summary
    }

    /// The same in words, a sentence or two a line.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    fn tell_coverage(&mut self, review: &Review) {
        let (turns, written) = (&review.main.turns, &review.main.written.turns);
        let judged = self.white.totals.judged + self.black.totals.judged;
        let is_gap = |turn: &ReviewedTurn| turn.judgement.value.missing().is_some();
        let stretches = turns.chunk_by(|one, next| is_gap(one) == is_gap(next));
        let gaps = Vec::from_iter(stretches.filter(|stretch| is_gap(&stretch[0])));
        self.gaps = gaps.iter().map(|gap| [gap[0].ply, gap[gap.len() - 1].ply]).collect();

        let all = counted(written.len() as u64, "turn", "turns");
        self.lines.push(match turns.iter().find(|turn| turn.outcome().is_some()) {
            None if written.is_empty() => "No turn is written.".to_owned(),
            None if !gaps.is_empty() => "No turn is covered.".to_owned(),
            Some(first) if !gaps.is_empty() => {
                format!("Judged {judged} of {all}. Coverage begins at {}.", with_ply(first))
            }
            _ => format!("Judged {judged} of {all}."),
        });
        for gap in gaps.iter().filter(|_| judged > 0) {
            self.lines.push(match gap {
                [first, .., last] => {
                    format!("Not judged: {} to {}.", with_ply(first), with_ply(last))
                }
                _ => format!("Not judged: {}.", with_ply(&gap[0])),
            });
        }
        if let Some(stop) = &review.main.stop {
            let (number, turn) = (review.numbering.at(turns.len()), written[turns.len()].turn);
            let cause = match stop {
                Stop::Fault(_) => "is illegal",
                Stop::Unfinished => "has no removal yet",
            };
            self.lines.push(format!("The review stops at {number} {turn}, which {cause}."));
        }
    }

    fn tell_decision(&mut self, review: &Review) {
        let (turns, result) = (&review.main.turns, review.record.result);
        let is_whole =
            review.main.stop.is_none() && turns.iter().all(|turn| turn.outcome().is_some());
        let Some(last) = turns.iter().rfind(|turn| is_blunder(turn)) else {
            let scope = if is_whole { "" } else { "judged " };
            return self.lines.push(format!("No {scope}turn changed the outcome."));
        };
        // A player may resign a drawn game, or lose a won one on time.
        let is_as_it_ended =
            turns[last.ply..].iter().all(|later| score_after(later) == score_after(last))
                && turns.iter().all(|turn| turn.dropped.is_empty())
                && (result == Score::Open || Some(result) == score_after(last));
        let mut line = if !is_whole {
            format!("Of the turns judged, the last to change the outcome was {}.", named(last))
        } else if !is_as_it_ended {
            format!("The last turn to change the outcome was {}.", named(last))
        } else {
            self.deciding_ply = Some(last.ply);
            self.would_have_held = last.better().iter().map(ToString::to_string).collect();
            format!("The game was decided by {}.", named(last))
        };
        if let (Some(Mistake::Blunder(before, _)), [_, ..]) = (last.mistake(), last.better()) {
            line += &format!(" {} would have held the {before}.", some_of(last.better(), 3));
        }
        self.lines.push(line);
    }

    /// A win needs no word, since the last turn's value shows it.
    fn tell_ending(&mut self, review: &Review) {
        for turn in review.branches().flat_map(|branch| &branch.turns) {
            for rule in &turn.dropped {
                self.lines.push(format!(
                    "Before {} the game was {rule}. It goes on, so the rest is judged without that \
                     rule.",
                    with_ply(turn)
                ));
            }
        }
        let last = review.main.turns.last().and_then(|turn| turn.judgement.value.known());
        match (review.main.ending, last.and_then(|value| value.drawn_by())) {
            (Some(rule @ (Ending::MoveLimit | Ending::Repetition)), _) => {
                self.lines.push(format!("The game is {rule}."));
            }
            (None, Some(rule)) => {
                self.lines.push(format!("From where it stops, best play has it {rule}."));
            }
            _ => {}
        }
    }

    fn tell_variations(&mut self, review: &Review) {
        const NAMED: usize = 10;
        let Some(totals) = self.variations else { return };
        let variations = Vec::from_iter(review.branches().skip(1));
        let written: usize = variations.iter().map(|branch| branch.written.turns.len()).sum();
        self.lines.push(format!(
            "In {}, with {} of {} judged: {}",
            counted(variations.len() as u64, "variation", "variations"),
            totals.judged,
            counted(written as u64, "turn", "turns"),
            totals.in_words()
        ));
        let mut blunders = Vec::new();
        for branch in variations {
            for turn in branch.turns.iter().filter(|turn| is_blunder(turn)) {
                blunders.push(match &branch.turns[0] {
                    first if first.ply == turn.ply => named(turn),
                    first => format!("{} after {}", named(turn), named(first)),
                });
            }
        }
        if !blunders.is_empty() {
            let more = blunders.len().saturating_sub(NAMED);
            let rest = if more > 0 { format!("; and {more} more") } else { String::new() };
            blunders.truncate(NAMED);
            self.lines.push(format!("Their blunders: {}{rest}.", blunders.join("; ")));
        }
    }
}
