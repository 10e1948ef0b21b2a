//! The order that sector files give to the turns of a position.

use super::{SectorFiles, children::Children, probe::best_of_turns};
use crate::{
    error::Error,
    game::{Answer, Position, Turn, Value},
    sectors::{best_merit, sorted_groups},
};

pub(crate) struct Order<T> {
    /// The position's value. It is also known if the turns prove it: all are covered, or one wins
    /// at once.
    pub(crate) value: Answer,
    /// Best first. Those into a missing sector come last, whatever they may be worth.
    pub(crate) turns: Vec<T>,
    /// Whether every turn has a value.
    pub(crate) is_complete: bool,
}

impl SectorFiles {
    /// Whether there is a file for the position, or for where any turn leads.
    pub(crate) fn touch(&self, position: &Position) -> bool {
        let has_file = |counts| self.slot(counts).is_some();
        let ([on_board, others], [in_hand, _]) =
            (position.counts.on_board(), position.counts.in_hand());
        let leads_to_one = |(placed, removed): (bool, bool)| {
            let is_possible = if placed { in_hand > 0 } else { on_board > 0 };
            is_possible
                && (others > 0 || !removed)
                && has_file(position.counts.after(placed, removed))
        };
        has_file(position.counts)
            || [(false, false), (false, true), (true, false), (true, true)]
                .into_iter()
                .any(leads_to_one)
    }

    /// Values every legal turn. The best are the fastest wins, or else the draws of the highest
    /// grade, or else the slowest losses. Among draws of one grade, the files' own distance decides.
    ///
    /// `entry_of` makes a list's entries from a value and from whether that is proven best.
    #[inline]
    pub(crate) fn order<T, F: Fn(Turn) -> T>(
        &self,
        position: &Position,
        entry_of: impl Fn(Answer, bool) -> F,
    ) -> Result<Order<T>, Error> {
        let win = position.variant().win_grade();
        let own = match position.removal_pending {
            true => None,
            false => Some(self.settled(position)?),
        };
        let level = match own {
            Some(Answer::Known(entry)) => Some(entry.grade() - entry.key1()),
            _ => position.sector().and_then(|sector| self.sector_value(sector).ok()).map(i32::from),
        };

        let mut children = Children::new();
        children.look_up(self, position, |child| Ok(self.settled(child)?.known()))?;
        let groups = sorted_groups(&children.turns, &children.entries, level);
        let [top, last] = [groups.last(), groups.first()].map(|group| Some(group?.rated));
        let top_value = top.and_then(|top| top.value(position, win).known());
        let missing = last.and_then(|last| last.value(position, win).missing());
        let proven = best_of_turns(top_value, missing);
        if let Some(Answer::Known(entry)) = own {
            self.check_against_turns(position, entry.value(win), top_value, proven)?;
        }
        let top_merit = top.map(|top| top.merit());
        let (value, best) = match (proven, own) {
            (Some(Answer::Known(value)), _) => (Answer::Known(value), top_merit),
            (_, Some(own)) => (own.map(|entry| entry.value(win)), own.known().map(best_merit)),
            (proven, None) => (proven.expect("a pending removal has a stone to remove"), None),
        };
        let best = best.filter(|_| best == top_merit);
        let mut turns = Vec::with_capacity(children.turns.len());
        for group in groups.iter().rev() {
            let is_best = Some(group.rated.merit()) == best;
            let entry = entry_of(group.rated.value(position, win), is_best);
            group.list(&children.turns, &mut turns, entry);
        }
        Ok(Order { value, turns, is_complete: missing.is_none() })
    }

    fn check_against_turns(
        &self,
        position: &Position,
        stored: Value,
        top: Option<Value>,
        proven: Option<Answer>,
    ) -> Result<(), Error> {
        let (Some(top), Some(slot)) = (top, self.slot(position.counts)) else {
            return Ok(());
        };
        if top == stored || top < stored && proven != Some(Answer::Known(top)) {
            return Ok(());
        }
        let cause = format!(
            "it gives \"{position}\" as a {stored}, but the best turn is a {top}; \
             this file, one that it leads to or the .secval is damaged"
        );
        Err(Error::damaged(slot.name(), cause))
    }
}
