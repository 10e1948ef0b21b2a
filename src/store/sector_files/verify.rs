//! Checks a sector's entries against the format and the rules.

use std::{
    ops::{Bound, Range, RangeBounds},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread,
};

use super::{SectorFiles, Slot, children::Children, probe::best_of_turns};
use crate::{
    error::{Error, ErrorKind},
    game::{Answer, Outcome, Position, Sector, Value},
    sectors::{self, Index, Lookup, Rated, Stored, best_merit},
};

/// What [`Database::verify`](crate::Database::verify) covered, when it found nothing wrong.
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

impl SectorFiles {
    pub(crate) fn verify(
        &self,
        sector: Sector,
        entries: impl RangeBounds<u32>,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Answer<Verified>, Error> {
        let files = self.fresh_subset(sector.successors().chain([sector]));
        // One that does not fit in memory is read from disk.
        let open = |slot| match files.in_memory(slot) {
            Err(error) if error.kind() != ErrorKind::OutOfMemory => Err(error),
            _ => Ok(()),
        };
        let Some(slot) = files.slot(sector.0) else { return Ok(Answer::NotCovered(sector)) };
        open(slot)?;
        let is_lacking = |next: &Sector| files.slot(next.0).is_none_or(|slot| open(slot).is_err());
        let lacking = Vec::from_iter(sector.successors().filter(is_lacking));

        let index = files.index(sector);
        let entries = within(entries, index.entries());
        let level = files.sector_value(sector)?.into();
        let check = Check { files: &files, slot, index, level, lacking: &lacking };
        let unproven = check.all(entries.clone(), &progress)?;
        Ok(Answer::Known(Verified { entries: entries.len() as u32, unproven, lacking }))
    }
}

/// Calls `check` with the start of each share, on every core. Shares are handed out in order, so
/// all before a bad one are still checked, and the error is the same with any number of threads.
fn first_error(entries: Range<u32>, check: impl Fn(u32) -> Option<Error> + Sync) -> Option<Error> {
    let shares = entries.len().div_ceil(SHARE as usize);
    let waiting = Mutex::new(entries.step_by(SHARE as usize));
    let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || loop {
        let first = waiting().next()?;
        if let Some(error) = check(first) {
            waiting().by_ref().for_each(drop);
            return Some((first, error));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(shares);
    thread::scope(|scope| {
        // Where the system refuses a thread, the others do its work.
        let spawned = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let others = Vec::from_iter(spawned);
        let mut errors = Vec::from_iter(work());
        for other in others {
            errors.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        errors.into_iter().min_by_key(|&(first, _)| first).map(|(_, error)| error)
    })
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
    files: &'a SectorFiles,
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
        let board = self.index.board(number).expect("the range is within the sector");
        let position = Position::settled(self.slot.sector().0, board.mover, board.opponent);
        let found = self.files.look_up(self.slot, Lookup::Entry(number), &position)?;
        match (found.redirect(), sectors::redirect(board)) {
            (Some(found), Some(due)) if found == u32::from(due) => return Ok(true),
            (_, Some(due)) => {
                return Err(self.bad(&position, format!("should be a redirect by symmetry {due}")));
            }
            (Some(_), None) => {
                let cause = "is a redirect, but should hold a value";
                return Err(self.bad(&position, cause.to_owned()));
            }
            (None, None) => {}
        }
        // A bad entry of another sector is that sector's to report.
        let child = |child: &Position| match self.lacking.contains(&Sector(child.counts)) {
            true => Ok(child.outcome().map(|outcome| Stored::finished(child.variant(), outcome))),
            false => Ok(self.files.settled(child).ok().and_then(Answer::known)),
        };
        children.look_up(self.files, &position, child)?;
        let turns = children.turns.iter().zip(&children.entries);
        rated.clear();
        rated.extend(turns.map(|(&turn, &entry)| Rated::new(turn, entry, Some(self.level))));
        self.against_turns(&position, self.files.entry(self.slot, &position)?, rated)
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
            let right = Value::finished(position.variant(), outcome);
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
            let symmetries = |position: &Position| sectors::symmetries(position.masks());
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
