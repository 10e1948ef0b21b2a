//! A search among random positions, which ends even if what it wants is not there.
//!
//! Its effort is counted and not timed, so a seed gives the same result on every machine.

use std::fmt;

use malom_db::Sector;

use crate::Error;

/// What a search may spend for each find. A unit is about a microsecond, so this is some seconds.
pub(crate) const EFFORT_FOR_A_FIND: u64 = 10_000_000;
/// So many batches use that up.
pub const BATCHES_FOR_A_FIND: u64 = 200;

/// So many positions fit in the cache. Among more, each lookup decodes a block.
const CACHED_POSITIONS: u64 = 1 << 27;

/// A step of a search.
#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// Looking up a position.
    Lookup,
    /// Looking for it among the long wins.
    LongWin,
    /// Working out its distance.
    Distance,
    /// Looking up its turns until a second one is good.
    SomeTurns,
    /// Looking up and measuring them all.
    AllTurns,
    /// Playing a game by sight.
    Game,
    /// Seeking a reason, which may be deep.
    Reason,
    /// Looking ahead through so many positions.
    Steps(u64),
}

/// The work that a search has done.
pub(crate) struct Effort {
    spent: u64,
    /// How many positions it picks from.
    among: u64,
}

impl Effort {
    /// For a search that picks from all of these sectors at once.
    pub(crate) fn among(sectors: &[Sector]) -> Effort {
        Effort { spent: 0, among: sectors.iter().map(|sector| sector.size()).sum() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether its positions are too many for the cache.
    pub(crate) fn is_scattered(&self) -> bool {
        self.among > CACHED_POSITIONS
    }

    pub(crate) fn spend(&mut self, work: Work) {
        // In three against three, cached and not cached.
        let [tiny, cached, scattered] = match work {
            Work::Lookup => [1, 2, 100],
            Work::LongWin => [2, 2, 10],
            Work::Distance => [10, 200, 1000],
            Work::SomeTurns => [5, 5, 300],
            Work::AllTurns => [100, 1000, 10_000],
            Work::Game => [2000; 3],
            Work::Reason => [50_000; 3],
            Work::Steps(steps) => [steps / 16; 3],
        };
        self.spent += if self.among <= Sector::STANDARD_3V3.size() {
            tiny
        } else if self.is_scattered() {
            scattered
        } else {
            cached
        };
    }
}

/// What came of one position.
pub(crate) enum Try<T> {
    Fits(T),
    Misses,
    /// There was none to try, for this reason.
    NoneLeft(&'static str),
}

type Tries<T> = Box<dyn FnMut(&mut Effort) -> Result<Try<T>, Error> + Send>;

/// Yields what it finds in batches, which may be empty. Each takes a fraction of a second, so between
/// two the caller can show progress, or stop.
///
/// It ends when it has all that was wanted, after an error, or with a [`Shortfall`].
pub struct Search<T> {
    /// None once it has ended.
    tries: Option<Tries<T>>,
    /// What to say to a user if it gives up.
    advice: &'static str,
    effort: Effort,
    progress: Progress,
    shortfall: Option<Shortfall>,
}

/// How far a [`Search`] has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    wanted: usize,
    found: usize,
    tried: u64,
}

/// Why a [`Search`] found fewer than were wanted.
#[derive(Clone, Debug)]
pub struct Shortfall {
    found: usize,
    cause: String,
}

impl<T> Search<T> {
    pub(crate) fn new(
        wanted: usize,
        effort: Effort,
        advice: &'static str,
        tries: impl FnMut(&mut Effort) -> Result<Try<T>, Error> + Send + 'static,
    ) -> Search<T> {
        Search {
            tries: Some(Box::new(tries)),
            advice,
            effort,
            progress: Progress { wanted, found: 0, tried: 0 },
            shortfall: None,
        }
    }

    /// Its counts so far.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Why it has ended early, if it has.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.shortfall.as_ref()
    }

    fn batch(&mut self, mut tries: Tries<T>) -> Result<Vec<T>, Error> {
        let pause_at = self.effort.spent + EFFORT_FOR_A_FIND / BATCHES_FOR_A_FIND;
        let mut batch = Vec::new();
        while self.progress.found < self.progress.wanted {
            let Progress { found, tried, .. } = self.progress;
            // What the lucky finds have not used is kept, so a long run does not end by chance.
            if self.effort.spent / EFFORT_FOR_A_FIND > found as u64 {
                let cause = format!(
                    "they are too rare or do not exist, and the search gave up after {tried} positions; {}",
                    self.advice
                );
                self.shortfall = Some(Shortfall { found, cause });
                break;
            }
            if self.effort.spent >= pause_at {
                self.tries = Some(tries);
                break;
            }
            match tries(&mut self.effort)? {
                Try::Fits(item) => {
                    batch.push(item);
                    self.progress.found += 1;
                }
                Try::Misses => {}
                Try::NoneLeft(cause) => {
                    self.shortfall = Some(Shortfall { found, cause: cause.to_owned() });
                    break;
                }
            }
            self.progress.tried += 1;
        }
        Ok(batch)
    }
}

impl<T> Iterator for Search<T> {
    type Item = Result<Vec<T>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let tries = self.tries.take()?;
        Some(self.batch(tries))
    }
}

impl Shortfall {
    /// Whether it found none at all.
    pub fn is_total(&self) -> bool {
        self.found == 0
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.found {
            0 => write!(f, "none was found: {}", self.cause),
            1 => write!(f, "only 1 was found: {}", self.cause),
            found => write!(f, "only {found} were found: {}", self.cause),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "found {} of {} among {} positions", self.found, self.wanted, self.tried)
    }
}

impl<T> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("progress", &self.progress).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each try costs a thousandth of what a find may, and those with these numbers fit.
    fn search(wanted: usize, fitting: &'static [u64]) -> (Vec<Vec<u64>>, Option<String>) {
        let mut number = 0;
        let mut search = Search::new(wanted, Effort::among(&[]), "ask for less", move |effort| {
            effort.spent += EFFORT_FOR_A_FIND / 1000;
            number += 1;
            Ok(if fitting.contains(&number) { Try::Fits(number) } else { Try::Misses })
        });
        let batches = search.by_ref().map(Result::unwrap).collect();
        (batches, search.shortfall().map(Shortfall::to_string))
    }

    #[test]
    fn it_pauses_often_and_gives_up_when_its_effort_is_spent() {
        let (batches, shortfall) = search(1, &[1001]);
        assert_eq!(batches, vec![Vec::<u64>::new(); BATCHES_FOR_A_FIND as usize]);
        assert_eq!(
            shortfall.unwrap(),
            "none was found: they are too rare or do not exist, and the search gave up after 1000 \
             positions; ask for less"
        );
    }

    #[test]
    fn each_find_earns_more_effort() {
        let (batches, shortfall) = search(3, &[1, 2, 3000]);
        assert_eq!((batches.concat(), shortfall), (vec![1, 2, 3000], None));
        let (batches, shortfall) = search(3, &[1, 2, 3001]);
        assert_eq!(batches.concat(), [1, 2]);
        assert!(shortfall.unwrap().starts_with("only 2 were found: they are too rare"));
    }
}
