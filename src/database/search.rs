//! The one search over won and lost positions: does the winner get to a removal within so many plies?
//!
//! Asked with no limits, that finds the short distances which files leave out. Asked under a game's
//! limits, it finds whether a win outlives the move limit and the positions that have come twice.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::Database;
use crate::{
    error::Error,
    game::{Answer, Game, Limits, Outcome, Position, Turn},
    tables::Reading,
};

/// Bounds the time and the memory of the search under limits, in turns tried.
const EFFORT: u32 = 1_000_000;
/// Keeps the stack small. No line of the standard game comes near it.
const MOST_DEPTH: u32 = 600;

/// What the search shows of the winner's hopes. A greater one is a better one for the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// More plies would not help.
    Never,
    TooLate,
    /// A file is missing, or the search has run out.
    Unknown,
    /// The next removal comes in time. A later one may not.
    InTime,
    Certain,
}

/// Whether the game's limits count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Terms {
    Unlimited,
    Limited,
}

/// More plies never hurt the winner, so two numbers sum up all searches of a position.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) too_few: u32,
    enough: u32,
    /// What `enough` plies show.
    proof: Proof,
}

impl Bounds {
    const NONE: Bounds = Bounds { too_few: 0, enough: u32::MAX, proof: Proof::Unknown };

    fn at(self, plies: u32) -> Option<Proof> {
        if self.too_few == u32::MAX {
            Some(Proof::Never)
        } else if plies <= self.too_few {
            Some(Proof::TooLate)
        } else {
            (plies >= self.enough).then_some(self.proof)
        }
    }

    fn learn(&mut self, proof: Proof, plies: u32) {
        match proof {
            Proof::Never => self.too_few = u32::MAX,
            Proof::TooLate => self.too_few = self.too_few.max(plies),
            Proof::InTime | Proof::Certain if plies < self.enough => {
                (self.enough, self.proof) = (plies, proof);
            }
            _ => {}
        }
    }
}

/// It serves one ranking, whose positions lie a few moves apart, and remembers what it has found.
pub(super) struct Search<'a> {
    pub(super) database: &'a Database,
    pub(super) limits: Limits,
    /// The positions that draw if they come once more.
    pub(super) drawing: Vec<Position>,
    /// The exact distances found so far.
    pub(super) distances: HashMap<Position, u32, FixedState>,
    /// What the files of distances have said so far.
    pub(super) readings: HashMap<Position, Option<Reading>, FixedState>,
    bounds: HashMap<(Terms, Position), Bounds, FixedState>,
    pub(super) effort_left: u32,
    /// How many more uncovered positions the search for one distance passes over. Another line may
    /// settle it, and a source that fetches what was lacking learns of several pieces at once.
    pub(super) gaps_left: u32,
    depth: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(database: &'a Database, game: &Game) -> Search<'a> {
        Search {
            database,
            limits: game.limits(),
            drawing: game.drawing_positions(),
            distances: HashMap::default(),
            readings: HashMap::default(),
            bounds: HashMap::default(),
            effort_left: EFFORT,
            gaps_left: 0,
            depth: 0,
        }
    }

    /// Whether the winner comes to a placement or removal that keeps the win, or to the end, within
    /// `plies`. `outcome` says whether the side to move is that winner or the loser.
    pub(super) fn within(
        &mut self,
        terms: Terms,
        position: &Position,
        outcome: Outcome,
        plies: u32,
    ) -> Result<Proof, Error> {
        // The plies stand in for the clock.
        let (position, is_limited) = (&position.without_clock(), terms == Terms::Limited);
        if is_limited && self.drawing.contains(position) {
            return Ok(Proof::Never);
        }
        match position.outcome() {
            Some(result) if result != outcome => return Ok(Proof::Never),
            // A block on the last ply that the limit allows only draws.
            Some(_) if !is_limited || plies > 0 => return Ok(Proof::Certain),
            _ if plies == 0 => return Ok(Proof::TooLate),
            _ => {}
        }
        // Without limits, the loser's positions are quicker to search again than to remember.
        if !is_limited && outcome == Outcome::Loss {
            return self.defend(terms, position, plies);
        }
        let bounds = self.bounds_of(terms, position);
        if let Some(proof) = bounds.at(plies) {
            return Ok(proof);
        }
        if is_limited && let Some(proof) = self.by_the_files(position, outcome, Some(plies))? {
            return Ok(proof);
        }
        if is_limited && (self.effort_left == 0 || self.depth == MOST_DEPTH) {
            return Ok(Proof::Unknown);
        }
        self.depth += u32::from(is_limited);
        let guide = if is_limited { None } else { self.guide(position.counts, plies)? };
        let found = match (outcome, guide) {
            (Outcome::Win, Some(file)) if plies > file.skipped() => {
                self.guided_attack(file, position, plies)
            }
            (Outcome::Win, _) => self.attack(terms, position, plies, bounds),
            _ => self.defend(terms, position, plies).map(|proof| (proof, plies)),
        };
        self.depth -= u32::from(is_limited);
        let (proof, plies_taken) = found?;
        self.learn(terms, position, proof, plies_taken);
        Ok(proof)
    }

    pub(super) fn positions_searched(&self) -> usize {
        self.bounds.len()
    }

    pub(super) fn bounds_of(&self, terms: Terms, position: &Position) -> Bounds {
        self.bounds.get(&(terms, position.without_clock())).copied().unwrap_or(Bounds::NONE)
    }

    pub(super) fn learn(&mut self, terms: Terms, position: &Position, proof: Proof, plies: u32) {
        let bounds = self.bounds.entry((terms, position.without_clock()));
        bounds.or_insert(Bounds::NONE).learn(proof, plies);
    }

    /// One good turn is enough for the winner. The proof comes with the plies that it holds for.
    pub(super) fn attack(
        &mut self,
        terms: Terms,
        position: &Position,
        plies: u32,
        bounds: Bounds,
    ) -> Result<(Proof, u32), Error> {
        let mut best = Proof::Never;
        // A removal takes one ply, so any earlier failure here has tried them all.
        if bounds.too_few == 0 {
            for turn in position.turns().filter(|turn| turn.restarts_the_clock()) {
                best = best.max(self.after_restart(terms, position, turn, Outcome::Win)?);
                if best >= Proof::InTime {
                    return Ok((best, 1));
                }
            }
        }
        let by_moves = self.over_moves(terms, position, Outcome::Win, plies)?;
        Ok((best.max(by_moves), plies))
    }

    /// One escape is enough for the loser. Moves come first, because they need no lookup.
    fn defend(&mut self, terms: Terms, position: &Position, plies: u32) -> Result<Proof, Error> {
        let mut worst = self.over_moves(terms, position, Outcome::Loss, plies)?;
        for turn in position.turns().filter(|turn| turn.restarts_the_clock()) {
            if worst <= Proof::TooLate {
                break;
            }
            worst = worst.min(self.after_restart(terms, position, turn, Outcome::Loss)?);
        }
        Ok(worst)
    }

    /// The mover's best among the moves that remove nothing.
    fn over_moves(
        &mut self,
        terms: Terms,
        position: &Position,
        outcome: Outcome,
        plies: u32,
    ) -> Result<Proof, Error> {
        let moves = position.turns().filter(|turn| !turn.restarts_the_clock());
        match terms {
            Terms::Unlimited if plies == 1 => {
                self.try_in_order(terms, position, outcome, plies, moves)
            }
            Terms::Unlimited => {
                let moves = position.by_promise(moves, Position::promise);
                if outcome == Outcome::Loss
                    && let Some(file) =
                        self.guide(position.counts.after(false, false), plies - 1)?
                {
                    return self.guided_defence(file, position, plies, moves);
                }
                self.try_in_order(terms, position, outcome, plies, moves)
            }
            Terms::Limited => {
                let moves = self.likeliest_first(position, outcome, moves)?;
                self.effort_left = self.effort_left.saturating_sub(moves.len() as u32);
                self.try_in_order(terms, position, outcome, plies, moves.into_iter())
            }
        }
    }

    pub(super) fn try_in_order(
        &mut self,
        terms: Terms,
        position: &Position,
        outcome: Outcome,
        plies: u32,
        moves: impl Iterator<Item = Turn>,
    ) -> Result<Proof, Error> {
        let is_winner = outcome == Outcome::Win;
        let mut result = if is_winner { Proof::Never } else { Proof::Certain };
        for turn in moves {
            if terms == Terms::Unlimited && self.gaps_left == 0 {
                return Ok(Proof::Unknown);
            }
            let proof = self.within(terms, &position.after(turn), -outcome, plies - 1)?;
            result = if is_winner { result.max(proof) } else { result.min(proof) };
            if is_winner && result >= Proof::InTime || !is_winner && result <= Proof::TooLate {
                break;
            }
        }
        Ok(result)
    }

    /// Whether the mover still has that outcome after a placement or removal.
    fn after_restart(
        &mut self,
        terms: Terms,
        position: &Position,
        turn: Turn,
        outcome: Outcome,
    ) -> Result<Proof, Error> {
        let (after, outcome) = (position.after(turn), position.across(turn, outcome));
        match terms {
            Terms::Limited => self.under_limits(&after, outcome),
            Terms::Unlimited => self.has_outcome(&after, outcome),
        }
    }

    pub(super) fn has_outcome(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Proof, Error> {
        Ok(match self.database.outcome_between(position, bounds_that_show(outcome))? {
            Answer::Known(found) if found == outcome => Proof::Certain,
            Answer::Known(_) => Proof::Never,
            Answer::NotCovered(_) => {
                self.gaps_left = self.gaps_left.saturating_sub(1);
                Proof::Unknown
            }
        })
    }
}

/// They tell a win from the rest, or a loss.
fn bounds_that_show(outcome: Outcome) -> [Outcome; 2] {
    [outcome.min(Outcome::Draw), outcome.max(Outcome::Draw)]
}
