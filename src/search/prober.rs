//! The probe for the inner nodes of a search.

use std::{fmt, hint::select_unpredictable, sync::Arc};

use super::{MillState, Rules, ScoreBand, Verdict, guard::Guard};
use crate::{database::Database, error::Error, game::Wdl};

/// A [`Database`] seen through an engine's [`Rules`].
///
/// Every probe returns `None` unless it has the exact answer: on a miss, under rules that the
/// database does not describe, for a state that is no position, and for a damaged file. The engine
/// then searches as usual. Once a sector is in memory, a probe of it takes no lock, allocates
/// nothing and touches no file.
///
/// Tables answer for what the sector files lack. That takes microseconds, where a sector file in
/// memory takes nanoseconds. A table does not say how long a win takes, so under a move limit its
/// wins are [`Wdl::WinOrDraw`].
///
/// A clone is cheap. The default one covers nothing.
#[derive(Clone, Default)]
pub struct Prober {
    pub(super) guard: Option<Arc<Guard>>,
    /// No state with more stones than its top byte has an answer. It is kept here, so a miss
    /// follows no pointer.
    reach: u16,
}

impl Prober {
    /// Decides, once, which of the database's sectors hold under these rules.
    /// [`Rules::objection`] says why, if some do not.
    pub fn new(database: &Database, rules: &Rules) -> Prober {
        Prober::over(Guard::new(database, rules, u8::MAX))
    }

    pub(super) fn over(guard: Guard) -> Prober {
        // A pending removal has one stone more than the sector that answers it.
        let reach = u16::from_be_bytes([guard.coverage.most_stones + 1, u8::MAX]);
        Prober { reach, guard: Some(Arc::new(guard)) }
    }

    /// One that uses only sectors of at most that many stones, counting both sides and hands.
    /// With 7 they are 3v3, 3v4 and 4v3.
    #[must_use]
    pub fn with_stone_limit(&self, stones: u8) -> Prober {
        let Some(guard) = &self.guard else { return Prober::default() };
        let narrower = Guard::new(&guard.database, &guard.rules, stones.min(guard.stone_limit));
        #[cfg(feature = "sectors")]
        let narrower = narrower.with_table_of(guard);
        Prober::over(narrower)
    }

    /// The most stones in any sector that it uses, counting both sides and hands. That number
    /// falls only by removals, so a search need not probe at all until it is reached.
    #[inline]
    pub fn most_stones(&self) -> u8 {
        self.guard.as_ref().map_or(0, |guard| guard.coverage.most_stones)
    }

    /// The first error of each file in which this prober or a clone has met one.
    ///
    /// After a failed read, the next probe tries again. A sector file with a bad entry is not read
    /// again by any prober of that database.
    pub fn damage(&self) -> Vec<Error> {
        self.guard.as_deref().map_or(Vec::new(), Guard::errors)
    }

    /// Whether a state with these counts, each `[white, black]`, can have an answer.
    #[inline]
    pub fn covers(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        let has_cell = |guard: &Arc<Guard>| !guard.coverage.cell(on_board, in_hand).is_empty();
        self.in_reach(on_board, in_hand) && self.guard.as_ref().is_some_and(has_cell)
    }

    /// A sum and a product add up the counts in the top byte, which turns away most states.
    #[inline(always)]
    fn in_reach(&self, on_board: [u8; 2], in_hand: [u8; 2]) -> bool {
        let by_side = u16::from_le_bytes(on_board).wrapping_add(u16::from_le_bytes(in_hand));
        by_side.wrapping_mul(0x0101) <= self.reach
    }

    /// Win, draw or loss for the side to move.
    #[inline(always)]
    pub fn probe(&self, state: &impl MillState) -> Option<Wdl> {
        self.verdict(state).map(Verdict::wdl)
    }

    /// The same, with the plies to the end where a sector file has them. It costs no more.
    #[inline(always)]
    pub fn verdict(&self, state: &impl MillState) -> Option<Verdict> {
        self.guard.as_deref()?.quick_verdict(state, Guard::verdict)
    }

    /// The same with a distance from any data. For a table's win or loss that is
    /// [`Verdict::to_removal`], which takes a short search.
    #[inline(always)]
    pub fn probe_distance(&self, state: &impl MillState) -> Option<Verdict> {
        self.guard.as_deref()?.quick_verdict(state, Guard::measured_verdict)
    }

    /// Appends the result of [`Prober::verdict`] for each state. Lookups in sector files overlap
    /// their memory reads.
    pub fn probe_batch<S: MillState>(&self, states: &[S], verdicts: &mut Vec<Option<Verdict>>) {
        match self.guard.as_deref() {
            Some(guard) => guard.quick_verdicts(states, verdicts),
            None => verdicts.extend(states.iter().map(|_| None)),
        }
    }

    /// The score in that band for the player `perspective`, which is 0 for White and 1 for Black.
    ///
    /// It depends on the state alone, not on its depth in the tree. Among a node's children,
    /// pending removals included, the faster win scores strictly more as far as the band reaches.
    #[inline(always)]
    pub fn score(&self, state: &impl MillState, perspective: i8, band: ScoreBand) -> Option<i32> {
        if self.in_reach(state.on_board(), state.in_hand()) {
            self.score_in_reach(state, perspective, band)
        } else {
            None
        }
    }

    /// Out of line, so that a searcher's node keeps its registers.
    #[cold]
    #[inline(never)]
    fn score_in_reach(
        &self,
        state: &impl MillState,
        perspective: i8,
        band: ScoreBand,
    ) -> Option<i32> {
        let score = band.score(self.verdict(state)?, state.pending_removals() != [0; 2]);
        let sign = select_unpredictable(perspective == state.side_to_move(), 1, -1);
        matches!(perspective, 0 | 1).then_some(sign * score)
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prober").field("most_stones", &self.most_stones()).finish_non_exhaustive()
    }
}
