//! The distance to the next removal. Long ones are looked up, and short ones searched for.

use std::{cmp::Reverse, collections::HashMap};

use foldhash::fast::FixedState;

use crate::{
    Answer, Database, Error, Evaluation, Outcome, Position, RankedTurn, Ranking, Sector, Turn,
    Value, rehearsal::if_arrived, tables::DistanceFile,
};

/// How far a win is searched in a sector that has no file of distances.
const REACH_WITHOUT_FILE: u32 = 3;

impl Database {
    /// As [`Database::evaluate`], with [`Evaluation::to_removal`].
    ///
    /// That takes a short search, and costs about as much as some tens of evaluations.
    ///
    /// # Errors
    ///
    /// If a file that the answer takes is damaged or cannot be read.
    pub fn evaluate_with_distance(&self, position: &Position) -> Result<Answer<Evaluation>, Error> {
        let mut answer = self.evaluate(position)?;
        if let Answer::Known(known) = &mut answer {
            known.to_removal = Ruler::new(self).distance(position, known.outcome())?;
        }
        Ok(answer)
    }

    /// As [`Database::evaluate_turns`], with [`Evaluation::to_removal`] for the position and each
    /// turn. Playing any of the best turns, every time, wins a won game.
    ///
    /// Where sector files prove a turn best, the best turns are theirs. Otherwise they are the
    /// quickest wins, or all draws, or the slowest losses. If a distance that would decide this is
    /// not known, no turn is best.
    ///
    /// # Errors
    ///
    /// If a file that the answer takes is damaged or cannot be read.
    pub fn evaluate_turns_with_distance(
        &self,
        position: &Position,
    ) -> Result<Ranking<Evaluation>, Error> {
        let (mut ranking, mut ruler) = (self.evaluate_turns(position)?, Ruler::new(self));
        for ranked in &mut ranking.turns {
            if let Answer::Known(known) = &mut ranked.value {
                known.to_removal =
                    ruler.distance_of_turn(position, ranked.turn, known.outcome())?;
            }
        }
        let mut best = ranking.turns.iter().filter(|it| it.best).peekable();
        let is_exact = best.peek().is_some()
            && best.all(has_exact_value)
            && ranking.value.known().and_then(Evaluation::value).is_some();
        if let Answer::Known(own) = &mut ranking.value {
            own.to_removal = ruler.distance(position, own.outcome())?;
            if !is_exact {
                mark_best(&mut ranking.turns, *own);
            }
        }
        // Beside an exact best turn, such as one that ends the game, the exact values keep their order.
        let may_move = |it: &RankedTurn<Evaluation>| !is_exact || !has_exact_value(it);
        for turns in ranking.turns.chunk_by_mut(|one, next| may_move(one) && may_move(next)) {
            turns.sort_by_key(|ranked| Reverse((ranked.best, ranked.value.known().map(merit))));
        }
        Ok(ranking)
    }

    /// Checks that a position's distance is that of its quickest winning or slowest losing turn.
    ///
    /// # Errors
    ///
    /// If it is not, or a file is damaged. A distance that is not known is no error.
    pub fn verify_distance(&self, position: &Position) -> Result<(), Error> {
        let ranking = self.evaluate_turns_with_distance(position)?;
        let known = ranking.turns.iter().map(|it| it.value.known()).collect::<Option<Vec<_>>>();
        let best = known.and_then(|turns| turns.into_iter().max_by_key(|turn| merit(*turn)));
        let own = ranking.value.known().and_then(Evaluation::to_removal);
        match (own, best.and_then(Evaluation::to_removal)) {
            (Some(own), Some(best)) if own != best => {
                let cause = format!(
                    "it gives \"{position}\" as {own} plies from a removal, but the best turn as {best}; \
                     this file or that of the other side to move is wrong"
                );
                let name = Ruler::new(self).file(position)?.map(|file| file.source.name.clone());
                Err(Error::damaged(name.unwrap_or(Sector(position.counts).distances_name()), cause))
            }
            _ => Ok(()),
        }
    }
}

fn has_exact_value(ranked: &RankedTurn<Evaluation>) -> bool {
    ranked.value.known().and_then(Evaluation::value).is_some()
}

fn mark_best(turns: &mut [RankedTurn<Evaluation>], own: Evaluation) {
    let is_settled = own.outcome() == Outcome::Draw || own.to_removal.is_some();
    for ranked in turns {
        let keeps_both =
            |turn: Evaluation| (turn.outcome(), turn.to_removal) == (own.outcome(), own.to_removal);
        ranked.best = is_settled && ranked.value.known().is_some_and(keeps_both);
    }
}

/// An unknown distance is a long one.
fn merit(turn: Evaluation) -> (Outcome, i64, Option<Value>) {
    let plies = i64::from(turn.to_removal.unwrap_or(u32::MAX));
    (turn.outcome(), -(turn.outcome() as i64) * plies, turn.value())
}

fn restarts_the_clock(turn: &Turn) -> bool {
    turn.from().is_none() || turn.removal().is_some()
}

/// Why a search has no result.
enum Stop {
    NotCovered,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

/// What is known of one position's distance. More plies never hurt, so two numbers say it all.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u32,
    enough: u32,
}

/// Measures positions that lie a few quiet moves apart, and remembers what it has found.
struct Ruler<'a> {
    database: &'a Database,
    /// For the positions in which the winner is to move.
    known: HashMap<Position, Bounds, FixedState>,
    /// In a rehearsal, how often the search for one distance may still go on without an outcome.
    guesses_left: u32,
}

impl<'a> Ruler<'a> {
    fn new(database: &'a Database) -> Ruler<'a> {
        Ruler { database, known: HashMap::default(), guesses_left: 0 }
    }

    fn distance_of_turn(
        &mut self,
        position: &Position,
        turn: Turn,
        outcome: Outcome,
    ) -> Result<Option<u32>, Error> {
        if restarts_the_clock(&turn) {
            return Ok((outcome != Outcome::Draw).then_some(1));
        }
        Ok(self.distance(&position.after(turn), -outcome)?.map(|plies| plies + 1))
    }

    fn distance(&mut self, position: &Position, outcome: Outcome) -> Result<Option<u32>, Error> {
        if outcome == Outcome::Draw {
            return Ok(None);
        } else if position.outcome().is_some() {
            return Ok(Some(0));
        } else if position.turns().all(|turn| restarts_the_clock(&turn)) {
            return Ok(Some(1));
        }
        // In 3v3 the next removal is the end of the game, whose distance a sector file has.
        if position.counts.on_board() == [3, 3]
            && position.counts.in_hand() == [0, 0]
            && let Answer::Known(value) = self.database.probe(position)?
        {
            return Ok(value.plies());
        }
        self.guesses_left = self.database.rehearsal.map_or(0, |it| it.guesses);
        let found =
            if outcome == Outcome::Win { self.of_win(position) } else { self.of_loss(position) };
        match found {
            Ok(plies) => Ok(Some(plies)),
            Err(Stop::NotCovered) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn file(&self, position: &Position) -> Result<Option<&'a DistanceFile>, Error> {
        let file = self.database.store.tables.distances(Sector(position.counts));
        Ok(if_arrived(file, self.database.rehearsal)?.flatten())
    }

    fn long_win(
        &self,
        file: Option<&DistanceFile>,
        position: &Position,
    ) -> Result<Option<u32>, Error> {
        let Some(file) = file else { return Ok(None) };
        Ok(if_arrived(file.long_win(position), self.database.rehearsal)?.flatten())
    }

    fn of_win(&mut self, position: &Position) -> Result<u32, Stop> {
        let file = self.file(position)?;
        if let Some(plies) = self.long_win(file, position)? {
            return Ok(plies);
        }
        self.of_short_win(position, file, 1)
    }

    /// For a win that the file does not list. It is `least` if the win takes no more than that.
    fn of_short_win(
        &mut self,
        position: &Position,
        file: Option<&DistanceFile>,
        least: u32,
    ) -> Result<u32, Stop> {
        // With a file, the longest search is spared: a win that is none of the others is that one.
        for plies in least..file.map_or(REACH_WITHOUT_FILE + 1, DistanceFile::short) {
            if self.wins_within(position, plies)? {
                return Ok(plies);
            }
        }
        file.map(|file| file.short().max(least)).ok_or(Stop::NotCovered)
    }

    fn of_loss(&mut self, position: &Position) -> Result<u32, Stop> {
        let quiet = position.turns().filter(|turn| !restarts_the_clock(turn));
        let children = Vec::from_iter(quiet.map(|turn| position.after(turn)));
        // Moves that remove nothing all lead to one sector.
        let (file, mut longest) = (self.file(&children[0])?, None);
        for child in &children {
            longest = longest.max(self.long_win(file, child)?);
        }
        if let Some(plies) = longest {
            return Ok(plies + 1);
        }
        let mut plies = 1;
        for child in &children {
            plies = self.of_short_win(child, file, plies)?;
        }
        Ok(plies + 1)
    }

    /// Whether some turn that places or removes a stone is worth at least that to the mover.
    fn restart_reaches(&mut self, position: &Position, outcome: Outcome) -> Result<bool, Stop> {
        let mut is_complete = true;
        for turn in position.turns().filter(restarts_the_clock) {
            match self.database.evaluate_without_guess(&position.after(turn))? {
                Answer::Known(after) if -after.outcome() >= outcome => return Ok(true),
                Answer::Known(_) => {}
                Answer::NotCovered(_) => is_complete = false,
            }
        }
        if !is_complete {
            self.guesses_left = self.guesses_left.checked_sub(1).ok_or(Stop::NotCovered)?;
        }
        Ok(false)
    }

    /// Whether the mover wins, at a distance of at most `plies`, which is at least 1.
    ///
    /// Only the turns that place or remove are looked up. The others cost far less to search.
    fn wins_within(&mut self, position: &Position, plies: u32) -> Result<bool, Stop> {
        let key = position.without_clock();
        let mut bounds = match self.known.get(&key).copied() {
            Some(bounds) => bounds,
            None if self.restart_reaches(position, Outcome::Win)? => {
                Bounds { too_few: 0, enough: 1 }
            }
            None => Bounds { too_few: 0, enough: u32::MAX },
        };
        if bounds.too_few < plies && plies < bounds.enough {
            let mut wins = false;
            for turn in position.turns().filter(|turn| !restarts_the_clock(turn)) {
                wins = wins || self.loses_within(&position.after(turn), plies - 1)?;
            }
            *if wins { &mut bounds.enough } else { &mut bounds.too_few } = plies;
        }
        self.known.insert(key, bounds);
        Ok(plies >= bounds.enough)
    }

    fn loses_within(&mut self, position: &Position, plies: u32) -> Result<bool, Stop> {
        if let Some(outcome) = position.outcome() {
            return Ok(outcome == Outcome::Loss);
        } else if plies == 0 {
            return Ok(false);
        }
        for turn in position.turns().filter(|turn| !restarts_the_clock(turn)) {
            if plies == 1 || !self.wins_within(&position.after(turn), plies - 1)? {
                return Ok(false);
            }
        }
        Ok(!self.restart_reaches(position, Outcome::Draw)?)
    }
}
