//! The outcomes of many positions at once. They are sorted by where they lie, so that each block is read once
//! and each unit decoded once. Those that are searched go on together, a ply at a time.

use super::{
    Judge, TableSet,
    file::{HeldBlock, TableFile},
    in_shares,
    set::DEEPEST_SEARCH,
};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position, Sector, Turn},
};

const SHARE: usize = 2048;
/// A search tries its likeliest turn, then the next two, and then the rest. Mostly the first settles it.
const ROUNDS: [(usize, usize); 3] = [(0, 1), (1, 2), (3, usize::MAX)];
/// A table's place in the set stands above a position's number.
const NUMBER_BITS: u32 = 40;

/// A position with no removal pending. An outcome beyond a bound may be given as that bound.
type Query = (Position, [Outcome; 2]);
/// A table and a number in it, with the place of the query that has them.
type Lookup = (u64, u32);

enum Route {
    Known(Answer<Outcome>),
    Stored(u64),
    Searched(u64),
}

/// One position that is searched, for all the queries that are forms of it.
struct Search {
    position: Position,
    best: Outcome,
    enough: Outcome,
    missing: Option<Sector>,
}

struct Batch<'a> {
    set: &'a TableSet,
    judge: &'a dyn Judge,
    /// The most queries that one ply has in memory.
    most: usize,
}

impl TableSet {
    /// As [`TableSet::outcome_between`], for positions with no removal pending.
    pub(crate) fn outcomes(
        &self,
        positions: impl Iterator<Item = Position>,
        most: usize,
        judge: &dyn Judge,
    ) -> Result<Vec<Answer<Outcome>>, Error> {
        let queries = Vec::from_iter(positions.map(|position| (position, Outcome::ANY)));
        Batch { set: self, judge, most }.answer(&queries, DEEPEST_SEARCH)
    }
}

impl Batch<'_> {
    fn answer(&self, queries: &[Query], plies_left: u32) -> Result<Vec<Answer<Outcome>>, Error> {
        let routes = in_shares(queries, SHARE, |some| {
            some.iter().map(|query| self.route(query, plies_left)).collect()
        })?;
        let (mut answers, mut stored, mut searched) =
            (Vec::with_capacity(queries.len()), Vec::new(), Vec::new());
        for (route, place) in routes.into_iter().zip(0..) {
            answers.push(Answer::Known(Outcome::Draw));
            match route {
                Route::Known(answer) => answers[place as usize] = answer,
                Route::Stored(key) => stored.push((key, place)),
                Route::Searched(key) => searched.push((key, place)),
            }
        }

        stored.sort_unstable_by_key(|&(key, _)| key);
        let outcomes = in_shares(&stored, SHARE, |some| self.decode(some))?;
        for ((_, place), outcome) in stored.into_iter().zip(outcomes) {
            answers[place as usize] = Answer::Known(outcome);
        }

        searched.sort_unstable_by_key(|&(key, _)| key);
        let alike = || searched.chunk_by(|one, next| one.0 == next.0);
        let mut searches = Vec::from_iter(alike().map(|forms| Search::of(forms, queries)));
        for round in ROUNDS {
            self.search(&mut searches, round, plies_left)?;
        }
        for (forms, search) in alike().zip(searches) {
            let missing = search.missing.filter(|_| search.is_open());
            for &(_, place) in forms {
                answers[place as usize] =
                    missing.map_or(Answer::Known(search.best), Answer::NotCovered);
            }
        }
        Ok(answers)
    }

    /// What no table file has, such as a packed file's positions, is looked up on the spot.
    fn route(&self, (position, bounds): &Query, plies_left: u32) -> Result<Route, Error> {
        if let Some((place, file)) = self.set.file_with(position)? {
            let key = (place as u64) << NUMBER_BITS | file.numbering.number(position);
            if file.model.is_some() {
                return Ok(Route::Stored(key));
            } else if TableSet::may_search(position, plies_left) {
                return Ok(Route::Searched(key));
            }
        }
        self.set.search(position, *bounds, plies_left, self.judge).map(Route::Known)
    }

    fn decode(&self, sorted: &[Lookup]) -> Result<Vec<Outcome>, Error> {
        let mut outcomes = Vec::with_capacity(sorted.len());
        for lookups in sorted.chunk_by(|one, next| one.0 >> NUMBER_BITS == next.0 >> NUMBER_BITS) {
            decode_in(
                self.set.file_at((lookups[0].0 >> NUMBER_BITS) as usize)?,
                lookups,
                &mut outcomes,
            )?;
        }
        Ok(outcomes)
    }

    /// Tries some turns of each search that is still open, in the order of their promise.
    fn search(
        &self,
        searches: &mut [Search],
        (skipped, count): (usize, usize),
        plies_left: u32,
    ) -> Result<(), Error> {
        let open = Vec::from_iter(
            (0..searches.len() as u32).filter(|&it| searches[it as usize].is_open()),
        );
        let mut rest = &open[..];
        while !rest.is_empty() {
            let mut room = self.most;
            let fits = |&&place: &&u32| {
                let turns = if count < usize::MAX {
                    count
                } else {
                    searches[place as usize].position.turns().count()
                };
                room.checked_sub(turns).map(|left| room = left).is_some()
            };
            let group;
            (group, rest) = rest.split_at(rest.iter().take_while(fits).count().max(1));

            let tried: Vec<(u32, Turn)> = in_shares(group, SHARE, |some| {
                let mut tried = Vec::new();
                for &place in some {
                    let position = &searches[place as usize].position;
                    let turns = position.by_promise(position.turns(), Position::promise);
                    tried.extend(turns.skip(skipped).take(count).map(|turn| (place, turn)));
                }
                Ok::<_, Error>(tried)
            })?;
            let queries = Vec::from_iter(
                tried.iter().map(|&(place, turn)| searches[place as usize].after(turn)),
            );
            for (&(place, turn), answer) in tried.iter().zip(self.answer(&queries, plies_left - 1)?)
            {
                searches[place as usize].learn(turn, answer);
            }
        }
        Ok(())
    }
}

fn decode_in(
    file: &TableFile,
    sorted: &[Lookup],
    outcomes: &mut Vec<Outcome>,
) -> Result<(), Error> {
    let (model, length) =
        (file.model.as_ref().expect("it is stored"), u64::from(file.header.unit_length));
    let number = |&(key, _): &Lookup| key % (1 << NUMBER_BITS);
    let (mut block, mut decoded) = (HeldBlock::default(), Vec::new());
    for lookups in sorted.chunk_by(|one, next| number(one) / length == number(next) / length) {
        let last = number(&lookups[lookups.len() - 1]);
        decoded.clear();
        let keep = |_, _, outcome| decoded.push(outcome);
        file.decode(&mut block, model, (last / length) as u32, (last % length) as u32 + 1, keep)?;
        outcomes.extend(lookups.iter().map(|lookup| decoded[(number(lookup) % length) as usize]));
    }
    Ok(())
}

impl Search {
    /// Its bounds span those of all the queries.
    fn of(forms: &[Lookup], queries: &[Query]) -> Search {
        let (position, [mut best, mut enough]) = queries[forms[0].1 as usize];
        for &(_, place) in forms {
            let (_, [least, most]) = queries[place as usize];
            (best, enough) = (best.min(least), enough.max(most));
        }
        Search { position, best, enough, missing: None }
    }

    fn is_open(&self) -> bool {
        self.best < self.enough
    }

    fn after(&self, turn: Turn) -> Query {
        (self.position.after(turn), self.position.bounds_across(turn, [self.best, self.enough]))
    }

    fn learn(&mut self, turn: Turn, answer: Answer<Outcome>) {
        match answer {
            Answer::Known(outcome) => {
                self.best = self.best.max(self.position.across(turn, outcome))
            }
            Answer::NotCovered(sector) => self.missing = Some(sector),
        }
    }
}
