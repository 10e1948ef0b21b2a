//! Counting the replies to a turn that are mistakes, a few at a time.

use std::vec;

use super::{Database, Replies};
use crate::{
    error::Error,
    game::{Outcome, Position, Turn},
};

pub(super) struct ReplyCount {
    position: Position,
    /// What the best reply has.
    due: Outcome,
    untried: vec::IntoIter<Turn>,
    /// Those that are untried count as losing.
    at_most: Replies,
    is_covered: bool,
}

impl ReplyCount {
    /// `position` is the one after a turn that draws or loses.
    pub(super) fn new(position: Position, due: Outcome, has_replies: bool) -> ReplyCount {
        let untried = Vec::from_iter(
            position.by_promise(position.turns().filter(|_| has_replies), Position::promise),
        );
        let at_most = Replies { all: untried.len() as u16, losing: untried.len() as u16 };
        ReplyCount { position, due, untried: untried.into_iter(), at_most, is_covered: true }
    }

    /// It is exact once all are tried, or none if a reply was not covered.
    pub(super) fn at_most(&self) -> Option<Replies> {
        (self.is_covered || self.untried.len() > 0).then_some(self.at_most)
    }

    /// Returns whether there is one more. It goes on past a reply that is not covered, so that a
    /// source learns of all that it lacks.
    pub(super) fn find_a_saving_reply(&mut self, database: &Database) -> Result<bool, Error> {
        let next_best = if self.due == Outcome::Win { Outcome::Draw } else { Outcome::Loss };
        for reply in &mut self.untried {
            let bounds = self.position.bounds_across(reply, [next_best, self.due]);
            let after = database.outcome_between(&self.position.after(reply), bounds)?;
            match after.known().map(|outcome| self.position.across(reply, outcome)) {
                Some(outcome) if outcome < self.due => {}
                Some(_) => {
                    self.at_most.losing -= 1;
                    return Ok(true);
                }
                None => self.is_covered = false,
            }
        }
        Ok(false)
    }
}
