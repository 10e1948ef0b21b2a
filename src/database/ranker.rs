//! The one ranker. It values a position's turns in steps, and each step measures only the turns
//! that are still of interest. [`Key`] then orders them.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Database, Detail, Evaluation, Missing, RankedTurn, Ranking,
    candidate::{Candidate, Key},
    evaluation::Effect,
    search::{Proof, Search},
    traps::ReplyCount,
};
use crate::{
    error::Error,
    game::{Answer, Ending, Game, Outcome, Position, Sector, Turn, Value},
};

pub(super) struct Ranker<'a> {
    database: &'a Database,
    game: &'a Game,
    position: Position,
    detail: Detail,
    search: Search<'a>,
    value: Answer<Evaluation>,
    /// Whether the plies to the end, or the grades, prove which turns are best without limits. If
    /// not, progress is measured to the next removal.
    is_exact: bool,
    /// The first of the sectors that a turn leads to and the database lacks.
    missing: Option<Sector>,
}

impl<'a> Ranker<'a> {
    /// `exact` is what sector files and finished games say.
    pub(super) fn new(
        database: &'a Database,
        game: &'a Game,
        detail: Detail,
        exact: &Ranking,
    ) -> Ranker<'a> {
        Ranker {
            database,
            game,
            position: game.position(),
            detail,
            search: Search::new(database, game),
            value: exact.value,
            is_exact: exact.best().next().is_some(),
            missing: None,
        }
    }

    pub(super) fn rank(mut self, exact: Vec<RankedTurn>) -> Result<Ranking, Error> {
        let mut turns = Vec::from_iter(exact.into_iter().map(Candidate::new));
        let best_only = self.detail.best_only;

        // 1. Outcomes. The quickest wins spare telling the other turns apart.
        self.look_up_the_position()?;
        let may_win = best_only && self.outcome().is_none_or(|own| own == Outcome::Win);
        if !(may_win
            && (self.keep_immediate_wins(&mut turns)? || self.keep_quickest_wins(&mut turns)?))
        {
            self.look_up_all(&mut turns)?;
        }

        // 2. What the limits and the history make of them.
        for candidate in &mut turns {
            self.apply_limits(candidate)?;
        }
        let limits = self.effect_on_the_position(&turns);
        if best_only {
            let top = turns.iter().map(Candidate::standing).max();
            turns.retain(|candidate| Some(candidate.standing()) == top);
            // Turns that end the game in a draw are tied, however slow a loss they would be.
            if matches!(top, Some(Some((_, Outcome::Loss))))
                && self.outcome() == Some(Outcome::Loss)
            {
                turns = self.as_far_as_the_position(&turns)?.unwrap_or(turns);
            }
        }

        // 3. Progress, and then traps.
        for candidate in &mut turns {
            self.measure_progress(candidate)?;
        }
        if self.detail.traps {
            self.measure_traps(&mut turns, Outcome::Draw)?;
        }

        turns.sort_by_key(|candidate| Reverse(self.key(candidate)));
        self.finish(turns, limits)
    }

    /// The steps of [`Ranker::rank`] for one turn.
    pub(super) fn evaluate(mut self, exact: RankedTurn) -> Result<Answer<Evaluation>, Error> {
        let mut candidate = Candidate::new(exact);
        self.look_up(&mut candidate)?;
        self.apply_limits(&mut candidate)?;
        self.measure_distance(&mut candidate)?;
        Ok(candidate.value)
    }

    /// The last step of [`Ranker::rank`] alone, for a loser too.
    pub(super) fn trickiest(self, exact: Vec<RankedTurn>) -> Result<Vec<Turn>, Error> {
        let mut turns = Vec::from_iter(exact.into_iter().map(Candidate::new));
        for candidate in &mut turns {
            self.look_up(candidate)?;
            candidate.ends_the_game = self.game.ending_after(candidate.turn).is_some();
        }
        let best = turns.iter().filter_map(Candidate::unlimited).max();
        if let Some(outcome @ (Outcome::Draw | Outcome::Loss)) = best {
            self.measure_traps(&mut turns, outcome)?;
        }
        let top = turns.iter().map(|candidate| self.key(candidate)).max();
        turns.retain(|candidate| Some(self.key(candidate)) == top);
        Ok(turns.iter().map(|candidate| candidate.turn).collect())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.value.known().map(Evaluation::outcome)
    }

    /// The position's own outcome bounds those of its turns. A full ranking does without that, so
    /// that it can tell when the files contradict each other.
    fn look_up(&self, candidate: &mut Candidate) -> Result<(), Error> {
        if candidate.value.known().is_none() {
            let most = self.outcome().filter(|_| self.detail.best_only).unwrap_or(Outcome::Win);
            let outcome = self.outcome_of(candidate.turn, [Outcome::Loss, most])?;
            candidate.value = outcome.map(Evaluation::of_table);
        }
        Ok(())
    }

    /// A turn that does not win is left without a value.
    fn look_for_a_win(&self, candidate: &mut Candidate) -> Result<(), Error> {
        if candidate.value.known().is_none()
            && self.outcome_of(candidate.turn, [Outcome::Draw, Outcome::Win])?
                == Answer::Known(Outcome::Win)
        {
            candidate.value = Answer::Known(Evaluation::of_table(Outcome::Win));
        }
        Ok(())
    }

    /// What the tables say of a turn. One beyond a bound may be given as that bound.
    fn outcome_of(&self, turn: Turn, bounds: [Outcome; 2]) -> Result<Answer<Outcome>, Error> {
        let (after, bounds) =
            (self.position.after(turn), self.position.bounds_across(turn, bounds));
        Ok(self.database.table_outcome(&after, bounds)?.map(|it| self.position.across(turn, it)))
    }

    fn look_up_the_position(&mut self) -> Result<(), Error> {
        if self.value.known().is_none() && !self.position.removal_pending {
            let own = self.database.table_outcome(&self.position, Outcome::ANY)?;
            self.value = own.map(Evaluation::of_table);
        }
        Ok(())
    }

    /// Checks the position against them too.
    fn look_up_all(&mut self, turns: &mut [Candidate]) -> Result<(), Error> {
        for candidate in turns.iter_mut() {
            self.look_up(candidate)?;
        }
        self.missing = turns.iter().filter_map(|candidate| candidate.value.missing()).min();
        let Some(top) = turns.iter().filter_map(Candidate::unlimited).max() else { return Ok(()) };
        let is_proven = self.missing.is_none() || top == Outcome::Win;
        match self.outcome() {
            Some(own) if top > own || top < own && is_proven => {
                return Err(self.database.contradiction(&self.position, own, top));
            }
            // Sector files alone give a value only with its plies, which a missing turn may beat.
            None if is_proven && turns.iter().any(Candidate::is_from_a_table) => {
                self.value = Answer::Known(Evaluation::of_table(top));
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps the exact best wins, or else the wins that place or remove a stone, if no limit is in
    /// their way. Returns whether it did.
    fn keep_immediate_wins(&mut self, turns: &mut Vec<Candidate>) -> Result<bool, Error> {
        let mut wins = Vec::new();
        for candidate in turns.iter_mut() {
            let is_immediate = match self.is_exact {
                true => candidate.is_exact_best,
                false => candidate.turn.restarts_the_clock(),
            };
            if is_immediate {
                self.look_for_a_win(candidate)?;
                wins.extend(Some(*candidate).filter(|win| win.unlimited() == Some(Outcome::Win)));
            }
        }
        let is_known = self.value.known().is_some() || wins.iter().any(Candidate::is_from_a_table);
        if !is_known || !self.beat_the_others(&wins, turns)? {
            return Ok(false);
        }
        if self.value.known().is_none() {
            self.value = Answer::Known(Evaluation::of_table(Outcome::Win));
        }
        *turns = wins;
        Ok(true)
    }

    /// The same for the wins that take some moves.
    fn keep_quickest_wins(&mut self, turns: &mut Vec<Candidate>) -> Result<bool, Error> {
        if self.outcome().is_none() || self.is_exact {
            return Ok(false);
        }
        for candidate in turns.iter_mut().filter(|candidate| !candidate.turn.restarts_the_clock()) {
            self.look_for_a_win(candidate)?;
        }
        if let Some(quickest) = self.as_far_as_the_position(turns)?
            && self.beat_the_others(&quickest, turns)?
        {
            *turns = quickest;
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether wins that are the quickest without limits are also the best with them.
    fn beat_the_others(&mut self, wins: &[Candidate], all: &[Candidate]) -> Result<bool, Error> {
        if !self.search.has_limits() {
            return Ok(!wins.is_empty());
        }
        // A slower win from a sector file may be certain, where a table's is not.
        let has_exact_move =
            |other: &Candidate| other.has_value() && !other.turn.restarts_the_clock();
        if !self.is_exact && all.iter().any(has_exact_move) {
            return Ok(false);
        }
        for win in wins {
            if self.is_unhindered(win.turn)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the quickest win after a winning turn is safe from the limits.
    fn is_unhindered(&mut self, turn: Turn) -> Result<bool, Error> {
        let (after, outcome) =
            (self.position.after(turn), self.position.across(turn, Outcome::Win));
        Ok(!self.search.has_limits()
            || self.search.without_search(&after, outcome)? >= Some(Proof::InTime))
    }

    /// The turns that have the position's own outcome and distance: the quickest wins or the slowest
    /// losses. Testing a turn for one distance costs far less than measuring it.
    fn as_far_as_the_position(
        &mut self,
        turns: &[Candidate],
    ) -> Result<Option<Vec<Candidate>>, Error> {
        let Some(outcome) = self.outcome().filter(|_| !self.is_exact) else { return Ok(None) };
        let Some(plies) = self.search.distance(&self.position, outcome)? else { return Ok(None) };
        let after = plies.saturating_sub(1);
        let nearby =
            if outcome == Outcome::Win { after..=plies } else { after.saturating_sub(1)..=after };
        let mut kept = Vec::new();
        for candidate in turns.iter().filter(|candidate| candidate.unlimited() == Some(outcome)) {
            let child = self.position.after(candidate.turn);
            let found = match candidate.turn.restarts_the_clock() {
                true => Some(0),
                false => self.search.distance_among(&child, -outcome, nearby.clone())?,
            };
            match found {
                Some(found) if found == after => kept.push(candidate.with_distance(Some(plies))),
                Some(_) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(kept).filter(|kept| !kept.is_empty()))
    }

    fn apply_limits(&mut self, candidate: &mut Candidate) -> Result<(), Error> {
        let ending = self.game.ending_after(candidate.turn);
        candidate.ends_the_game = ending.is_some();
        let Answer::Known(value) = &mut candidate.value else { return Ok(()) };
        if value.outcome() == Outcome::Draw || !self.search.has_limits() {
            return Ok(());
        }
        let after = self.position.after(candidate.turn);
        let outcome = self.position.across(candidate.turn, value.outcome());
        candidate.proof = match ending {
            Some(Ending::Repetition) => Proof::Never,
            Some(Ending::MoveLimit) => Proof::TooLate,
            Some(_) => Proof::Certain,
            None => self.search.under_limits(&after, outcome)?,
        };
        // A win that is late only because it must go round a repetition is drawn by that.
        let is_late_anyway = candidate.proof == Proof::TooLate
            && (self.search.drawing.is_empty()
                || candidate.turn.restarts_the_clock()
                || ending.is_some()
                || self.search.without_search(&after, outcome)? == Some(Proof::TooLate));
        value.limits = match candidate.proof {
            Proof::TooLate if is_late_anyway => Effect::DrawsByMoveLimit,
            Proof::Never | Proof::TooLate => Effect::DrawsByRepetition,
            Proof::Unknown | Proof::InTime => Effect::MayDraw,
            Proof::Certain => Effect::None,
        };
        Ok(())
    }

    fn measure_distance(&mut self, candidate: &mut Candidate) -> Result<(), Error> {
        if let Some(outcome) = candidate.unlimited()
            && candidate.distance().is_none()
        {
            let plies = self.search.distance_of_turn(&self.position, candidate.turn, outcome)?;
            *candidate = candidate.with_distance(plies);
        }
        Ok(())
    }

    /// Whether the distance to the next removal is what tells wins apart, and losses.
    fn goes_by_distance(&self) -> bool {
        !self.is_exact && (self.detail.distances || self.detail.best_only)
    }

    fn measure_progress(&mut self, candidate: &mut Candidate) -> Result<(), Error> {
        let Some(value) = candidate.value.known() else { return Ok(()) };
        let is_won = value.outcome() == Outcome::Win;
        // Beside an exact best turn, a table's win comes after the exact ones.
        let by_distance = candidate.unlimited() != Some(Outcome::Draw)
            && (self.goes_by_distance() || self.is_exact && is_won && !candidate.has_value());
        if self.detail.distances || by_distance && self.detail.best_only {
            self.measure_distance(candidate)?;
        }
        let is_measured = self.is_exact || self.goes_by_distance();
        let must_hurry = is_won
            && is_measured
            && candidate.proof >= Proof::InTime
            && !self.is_unhindered(candidate.turn)?;
        candidate.plies = if must_hurry && candidate.turn.restarts_the_clock() {
            Some(1)
        } else if must_hurry {
            Some(
                1 + self
                    .search
                    .plies_needed(&self.position.after(candidate.turn), Outcome::Loss)?,
            )
        } else if by_distance {
            candidate.distance()
        } else {
            Some(0)
        };
        Ok(())
    }

    /// Each count starts as if all replies lost, and falls. The highest is always taken further, so
    /// where only the best are wanted, most turns are dropped after a few replies.
    fn measure_traps(&self, turns: &mut [Candidate], outcome: Outcome) -> Result<(), Error> {
        // With one turn to play, there is nothing to tell apart.
        if self.detail.best_only && turns.len() == 1 {
            return Ok(());
        }
        let (mut counts, mut highest_first) = (Vec::new(), BinaryHeap::new());
        for candidate in turns.iter_mut().filter(|turn| turn.unlimited() == Some(outcome)) {
            let after = self.position.after(candidate.turn);
            let count = ReplyCount::new(
                after,
                -outcome,
                !candidate.ends_the_game && !self.position.keeps_the_turn(candidate.turn),
            );
            candidate.times_seen = self.game.times_recorded(&after);
            candidate.replies = count.at_most();
            highest_first.push((self.key(candidate), counts.len()));
            counts.push((candidate, count));
        }
        let mut best = None;
        while let Some((key, place)) = highest_first.pop() {
            let (candidate, count) = &mut counts[place];
            if self.detail.best_only && Some(key) < best {
                candidate.replies = None;
                continue;
            }
            let has_fallen = count.find_a_saving_reply(self.database)?;
            candidate.replies = count.at_most();
            match has_fallen {
                true => highest_first.push((self.key(candidate), place)),
                false => best = best.max(Some(self.key(candidate))),
            }
        }
        Ok(())
    }

    fn key(&self, candidate: &Candidate) -> Key {
        candidate.key(self.place_in_the_files(candidate))
    }

    fn place_in_the_files(&self, candidate: &Candidate) -> (bool, Option<Value>) {
        let is_draw = candidate.unlimited() == Some(Outcome::Draw);
        let is_asked_for = if is_draw { self.detail.grades } else { !self.goes_by_distance() };
        let has_own_value = self.value.known().and_then(Evaluation::value).is_some();
        if !is_asked_for {
            (true, None)
        } else if self.is_exact {
            (candidate.is_exact_best, candidate.value_without_limits())
        } else {
            // No exact turn attains the position's exact value, so the best is among the others.
            (!(has_own_value && candidate.has_value()), None)
        }
    }

    /// The limits do to a position what they do to the best of the turns that keep its outcome.
    fn effect_on_the_position(&self, turns: &[Candidate]) -> Effect {
        if !self.search.has_limits() || self.outcome() == Some(Outcome::Draw) {
            return Effect::None;
        }
        let keeping = turns.iter().filter(|candidate| candidate.unlimited() == self.outcome());
        match keeping.max_by_key(|candidate| candidate.standing()).map(|best| best.value) {
            // A turn that is not covered cannot beat a win, but may beat anything else.
            Some(Answer::Known(best))
                if self.missing.is_none() || best.outcome() == Outcome::Win =>
            {
                best.limits
            }
            _ => Effect::MayDraw,
        }
    }

    /// Whether the first of the sorted turns is at least as good as any that is not covered.
    fn keeps_the_outcome(&self, first: &Candidate) -> bool {
        let Some(own) = self.outcome() else { return false };
        let is_won = first.value.known().is_some_and(|first| first.outcome() == Outcome::Win);
        self.missing.is_none()
            || first.unlimited() == Some(own)
                && (own == Outcome::Draw || is_won || !self.search.has_limits())
    }

    /// Whether it is also as quick, or as slow, and as high in the files' order.
    fn is_proven_best(&self, first: &Candidate) -> bool {
        let own_distance = self.value.known().and_then(Evaluation::to_removal);
        let (is_in_order, _) = self.place_in_the_files(first);
        self.keeps_the_outcome(first)
            && first.plies.is_some()
            && (is_in_order || self.missing.is_none())
            && (self.missing.is_none()
                || !self.goes_by_distance()
                || own_distance == first.distance())
    }

    fn finish(mut self, mut turns: Vec<Candidate>, limits: Effect) -> Result<Ranking, Error> {
        if (self.detail.distances || self.goes_by_distance())
            && let Answer::Known(own) = &mut self.value
        {
            own.set_distance(self.search.distance(&self.position, own.outcome())?);
        }
        let first = turns[0];
        let (top, is_playable) = (self.key(&first), self.keeps_the_outcome(&first));
        let is_proven = self.is_proven_best(&first);
        if self.detail.best_only {
            turns.retain(|candidate| top.ties_but_for_traps(&self.key(candidate)));
        }
        let ranked = |candidate: &Candidate| RankedTurn {
            turn: candidate.turn,
            value: candidate.value,
            best: is_proven && top.ties_but_for_traps(&self.key(candidate)),
            replies: candidate.replies,
            is_strongest: is_playable && self.key(candidate) == top,
        };
        Ok(Ranking {
            value: self.value.map(|own| own.under(limits)),
            turns: turns.iter().map(ranked).collect(),
            missing: (!is_proven).then(|| self.what_is_missing()),
        })
    }

    fn what_is_missing(&self) -> Missing {
        if let Some(sector) = self.missing.or(self.value.missing()) {
            return Missing::Outcomes(sector);
        }
        // Only wins are listed, so a lost position takes the distances of the sector after it.
        Missing::Distances(Sector(match self.outcome() {
            Some(Outcome::Loss) => self.position.counts.after(false, false),
            _ => self.position.counts,
        }))
    }
}
