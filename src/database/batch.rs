//! Sending each position of a batch to the kind of file that has it.

use super::{Database, Evaluation};
use crate::{
    error::Error,
    game::{Answer, Outcome, Position},
    tables::in_shares,
};

/// What a position takes at each ply of the search, at the most.
const BYTES_A_POSITION: u64 = 4 * 128;
/// Fewer are quicker one by one, through the cache.
const FEWEST_TOGETHER: usize = 256;

pub(super) fn size_within(bytes: u64) -> usize {
    (bytes / BYTES_A_POSITION).clamp(FEWEST_TOGETHER as u64 - 1, 1 << 28) as usize
}

impl Database {
    pub(super) fn evaluate_together(
        &self,
        positions: &[Position],
        answers: &mut Vec<Answer<Evaluation>>,
    ) -> Result<(), Error> {
        let (first, mut left) = (answers.len(), Vec::new());
        let in_memory = self.each_value_in_memory(positions, |_, value| {
            left.extend(value.is_none().then(|| (answers.len() - first) as u32));
            answers.push(Answer::Known(
                value.map_or(Evaluation::of_table(Outcome::Draw), Evaluation::from),
            ));
            Ok(())
        });
        let answers_of = &mut answers[first..];
        if left.len() >= FEWEST_TOGETHER && self.fill_in(positions, &left, answers_of).is_ok() {
            return in_memory;
        }
        // This also finds the first position of a batch that has failed.
        for place in left.into_iter().map(|place| place as usize) {
            let answer = self
                .evaluate(&positions[place])
                .inspect_err(|_| answers.truncate(first + place))?;
            answers[first + place] = answer;
        }
        in_memory
    }

    fn fill_in(
        &self,
        positions: &[Position],
        places: &[u32],
        answers: &mut [Answer<Evaluation>],
    ) -> Result<(), Error> {
        let at = |&place: &u32| positions[place as usize];
        let is_in_tables =
            |place: &u32| at(place).sector().is_some_and(|it| !self.has_sector_file(it));
        let (in_tables, others): (Vec<u32>, Vec<u32>) =
            places.iter().partition(|it| is_in_tables(it));
        let outcomes =
            self.store.tables.outcomes(in_tables.iter().map(at), self.batch_size(), self)?;
        let values =
            in_shares(&others, 64, |some| some.iter().map(|it| self.evaluate(&at(it))).collect())?;

        let outcomes = outcomes.into_iter().map(|outcome| outcome.map(Evaluation::of_table));
        for (place, answer) in
            in_tables.into_iter().zip(outcomes).chain(others.into_iter().zip(values))
        {
            answers[place as usize] = answer;
        }
        Ok(())
    }
}
