//! Checks a sector's entries against the format and the rules.

use std::{
    ops::{Bound, Range, RangeBounds},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use crate::{
    Answer, Database, Error, ErrorKind, Outcome, Position, Sector,
    children::Children,
    database::best_of_turns,
    ffi::{self, Lookup, Stored},
    merit::{Rated, best_merit},
    raw::{Entry, Index, symmetries},
    store::Slot,
};

/// What [`Database::verify`] covered, when it found nothing wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The entries that were read.
    pub entries: u32,
    /// Those of them with a turn that has no value. No other turn is better than such an entry,
    /// but the entry itself is not proven.
    pub unproven: u32,
    /// The following sectors that are absent or cannot be opened.
    pub lacking: Vec<Sector>,
}

/// The entries that a thread takes at a time.
const SHARE: u32 = 4096;

impl Database {
    /// Checks a range of a sector's entries, or with `..` all of them. With the feature
    /// `parallel` it uses every core.
    ///
    /// The file must be well formed, with exactly the redirects that the format prescribes, and
    /// each entry must equal the best of its turns. `progress` is told the number of entries each
    /// time that some are done.
    ///
    /// The sector and those that follow it are loaded for this call alone, within a
    /// [memory limit](crate::Options::memory_limit) of their own.
    ///
    /// ```
    /// # #[cfg(feature = "embedded")] {
    /// use malom_db::{Database, Sector};
    ///
    /// let verified = Database::embedded().verify(Sector::STANDARD_3V3, ..1000, |_| {})?;
    /// assert_eq!(verified.known().map(|done| (done.entries, done.unproven)), Some((1000, 0)));
    /// # }
    /// # Ok::<(), malom_db::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Names the file and its first bad position. Where an entry and its turns disagree, the
    /// damage may also lie in an entry that they lead to, or in the `.secval`.
    pub fn verify(
        &self,
        sector: Sector,
        entries: impl RangeBounds<u32>,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Answer<Verified>, Error> {
        let opens = |database: &Database, sector| match database.preload(sector) {
            Err(error) if error.kind() != ErrorKind::OutOfMemory => Err(error),
            loaded => Ok(!matches!(loaded, Ok(Answer::NotCovered(_)))),
        };
        let database = Database::over(self.store.fresh_subset(sector.successors().chain([sector])));
        let Some(slot) = database.store.slot(sector.0) else {
            return Ok(Answer::NotCovered(sector));
        };
        opens(&database, sector)?;
        let lacking: Vec<Sector> = sector
            .successors()
            .filter(|next| !matches!(opens(&database, *next), Ok(true)))
            .collect();

        let index = Index::of(&database, sector);
        let entries = within(entries, index.entries());
        let level = database.store.sector_value(sector)?.into();
        let check = Check { database: &database, slot, index, level, lacking: &lacking };
        let unproven = check.all(entries.clone(), &progress)?;
        Ok(Answer::Known(Verified { entries: entries.len() as u32, unproven, lacking }))
    }
}

/// Calls `check` with the start of each share.
fn first_error(entries: Range<u32>, check: impl Fn(u32) -> Option<Error> + Sync) -> Option<Error> {
    // A pool of its own, because the global one panics where no thread can be started.
    #[cfg(feature = "parallel")]
    if entries.len() > SHARE as usize
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().build()
    {
        use rayon::prelude::*;
        return pool
            .install(|| entries.into_par_iter().step_by(SHARE as usize).find_map_first(&check));
    }
    entries.step_by(SHARE as usize).find_map(check)
}

fn within(range: impl RangeBounds<u32>, length: u32) -> Range<u32> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => length,
    };
    start.min(length)..end.min(length)
}

struct Check<'a> {
    database: &'a Database,
    slot: &'a Slot,
    index: Index,
    /// The sector's value.
    level: i32,
    lacking: &'a [Sector],
}

impl Check<'_> {
    /// Counts the unproven entries. An error is that of the first bad entry, with any threads.
    fn all(&self, entries: Range<u32>, progress: &(impl Fn(u32) + Sync)) -> Result<u32, Error> {
        let unproven = AtomicU32::new(0);
        let check_share = |first: u32| {
            let (share, mut children, mut rated) =
                (first..entries.end.min(first + SHARE), Children::new(), Vec::new());
            for number in share.clone() {
                match self.entry(number, (&mut children, &mut rated)) {
                    Ok(true) => {}
                    Ok(false) => _ = unproven.fetch_add(1, Relaxed),
                    Err(error) => return Some(error),
                }
            }
            progress(share.len() as u32);
            None
        };
        match first_error(entries.clone(), check_share) {
            Some(error) => Err(error),
            None => Ok(unproven.into_inner()),
        }
    }

    /// Whether the entry is proven.
    fn entry(
        &self,
        number: u32,
        (children, rated): (&mut Children, &mut Vec<Rated>),
    ) -> Result<bool, Error> {
        let store = &self.database.store;
        let position = self.index.position(number).expect("the range is within the sector");
        let found = Entry::of(store.look_up(self.slot, Lookup::Entry(number), &position)?);
        match (found, ffi::redirect(position.masks())) {
            (Entry::Redirect(found), Some(due)) if found == u32::from(due) => return Ok(true),
            (_, Some(due)) => {
                return Err(self.bad(&position, format!("should be a redirect by symmetry {due}")));
            }
            (Entry::Redirect(_), None) => {
                return Err(
                    self.bad(&position, "is a redirect, but should hold a value".to_owned())
                );
            }
            (Entry::Keys(_), None) => {}
        }
        // A bad entry of another sector is that sector's to report.
        let child = |child: &Position| match self.lacking.contains(&Sector(child.counts)) {
            true => Ok(child.outcome().map(|outcome| Stored::finished(child.variant(), outcome))),
            false => Ok(self.database.settled(child).ok().and_then(Answer::known)),
        };
        children.look_up(self.database, &position, child)?;
        let turns = children.turns.iter().zip(&children.entries);
        rated.clear();
        rated.extend(turns.map(|(&turn, &entry)| Rated::new(turn, entry, Some(self.level))));
        self.against_turns(&position, store.entry(self.slot, &position)?, rated)
    }

    fn against_turns(
        &self,
        position: &Position,
        stored: Stored,
        rated: &[Rated],
    ) -> Result<bool, Error> {
        let win = position.variant().win_grade();
        let value = stored.value(win);
        let Some(best) = rated.iter().max() else {
            let outcome = position.outcome().unwrap_or(Outcome::Loss);
            let right = Stored::finished(position.variant(), outcome).value(win);
            return match value == right {
                true => Ok(true),
                false => {
                    Err(self
                        .bad(position, format!("is a {value}, but the game is over: a {right}")))
                }
            };
        };
        let best_value = best.value(position, win);
        let missing = rated.iter().min().and_then(|worst| worst.value(position, win).missing());
        let proven = matches!(best_of_turns(best_value.known(), missing), Some(Answer::Known(_)));
        if best.merit() > best_merit(stored) || proven && best.merit() != best_merit(stored) {
            let (key2, turn) = (stored.key2(), best.turn());
            let cause = format!(
                "is a {value} (key2 {key2}), which does not follow from its best turn: {turn}, a {best_value}"
            );
            return Err(self.bad(position, cause));
        }
        if proven && stored.key1() == 0 {
            let level_turns = rated.iter().filter(|turn| turn.merit() == best.merit());
            let due = level_turns.map(|turn| symmetries(&position.after(turn.turn()))).sum::<u32>()
                / symmetries(position);
            if stored.key2() as u32 != due {
                return Err(self.bad(
                    position,
                    format!("has the right value, but its counter is {}, not {due}", stored.key2()),
                ));
            }
        }
        Ok(proven)
    }

    fn bad(&self, position: &Position, cause: String) -> Error {
        self.slot.bad_entry(position, ErrorKind::Damaged, cause)
    }
}
