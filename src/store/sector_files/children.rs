//! Looking up where every turn of a position leads.
//!
//! The turns that remove nothing share the next mover's stones, so the reader places those once. The
//! benchmark's row "rank every turn" shows a turn, sorting included, at about the cost of one probe.

use super::SectorFiles;
use crate::{
    error::Error,
    game::{Position, Turn},
    sectors::{self, Stored},
};

/// Room for the turns of a flying ending.
const USUAL_TURNS: usize = 96;

/// The turns of one position, in no order, and the entry after each.
pub(super) struct Children {
    pub(super) turns: Vec<Turn>,
    /// Some may be [`Stored::missing`].
    pub(super) entries: Vec<Stored>,
    /// Room to work in.
    removing: Vec<Turn>,
}

impl Children {
    #[inline]
    pub(super) fn new() -> Children {
        Children {
            turns: Vec::with_capacity(USUAL_TURNS),
            entries: Vec::with_capacity(USUAL_TURNS),
            removing: Vec::new(),
        }
    }

    /// Replaces them by those of `position`.
    ///
    /// `child` gives the entry after a turn, where that takes more than a lookup in memory.
    #[inline]
    pub(super) fn look_up(
        &mut self,
        files: &SectorFiles,
        position: &Position,
        child: impl Fn(&Position) -> Result<Option<Stored>, Error>,
    ) -> Result<(), Error> {
        self.turns.clear();
        self.entries.clear();
        self.removing.clear();
        position.turns().split(&mut self.turns, &mut self.removing);

        // Turns that remove nothing leave the next mover as it is. All moves lead to one sector,
        // and all placements to another.
        let moves = self.turns.iter().rposition(|turn| turn.from().is_some());
        let moves = moves.map_or(0, |last| last + 1);
        for (range, placed) in [(0..moves, false), (moves..self.turns.len(), true)] {
            let steps = &self.turns[range.clone()];
            let reader = || files.reader_in_memory(position.counts.after(placed, false));
            if !steps.is_empty()
                && !reader()
                    .is_some_and(|reader| reader.probe_steps(position, steps, &mut self.entries))
            {
                self.catch_up(files, position, range.end, &child)?;
            }
        }
        self.turns.append(&mut self.removing);
        self.catch_up(files, position, self.turns.len(), &child)
    }

    /// Looks up the turns before `end` that have no entry yet.
    fn catch_up(
        &mut self,
        files: &SectorFiles,
        position: &Position,
        end: usize,
        child: &impl Fn(&Position) -> Result<Option<Stored>, Error>,
    ) -> Result<(), Error> {
        let request = |&turn: &Turn| files.request(&position.after(turn));
        sectors::probe_many(&self.turns[self.entries.len()..end], request, |&turn, found| {
            self.entries.push(match found {
                Some((stored, _)) => stored,
                None => {
                    let after = position.after(turn);
                    child(&after)?.unwrap_or(Stored::missing(after.counts))
                }
            });
            Ok(())
        })
    }
}
