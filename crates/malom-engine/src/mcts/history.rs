//! Repetitions. They depend on the path, so they reach the tree's nodes and never the cache.
//!
//! A line of the tree is counted as [`Game`] would count it. That works on keys here, and never
//! allocates, because every step of a simulation asks it.

use malom_db::{Game, Wdl};

use super::state::{Key, Known, State};

/// The positions that the game has recorded, and then those on the way from the root.
#[derive(Default)]
pub(super) struct History {
    /// Each with whether it draws the game if it comes once more.
    seen: Vec<(Key, bool)>,
    recorded: usize,
    /// How often a position may come without drawing, if there is such a rule.
    allowed: Option<usize>,
}

impl History {
    pub(super) fn start(&mut self, game: &Game, most_depth: usize) {
        self.allowed = game.limits().repetitions.map(|times| times.max(2) as usize - 1);
        self.seen.clear();
        self.seen.reserve_exact(game.recorded().count() + most_depth);
        self.seen.extend(game.recorded().map(|position| (Key::of(&position), false)));
        self.recorded = self.seen.len();
        // A line forgets all of these at once, so their order is free.
        self.seen.sort_unstable();
        for equals in self.seen.chunk_by_mut(|one, next| one.0 == next.0) {
            equals[0].1 = self.allowed.is_some_and(|allowed| equals.len() >= allowed);
        }
    }

    /// Whether some position of the game itself draws if it comes once more.
    pub(super) fn is_in_danger(&self) -> bool {
        self.seen[..self.recorded].iter().any(|&(_, draws_next)| draws_next)
    }

    #[inline]
    pub(super) fn back_to_the_root(&mut self) {
        self.seen.truncate(self.recorded);
    }

    #[inline]
    pub(super) fn push(&mut self, state: &State, repeats: bool) {
        self.seen.push((Key::of(&state.position), repeats));
    }

    /// Those before `state` that count: the ones after the last placement or removal.
    fn before(&self, state: &State) -> &[(Key, bool)] {
        let length = self.allowed.map_or(0, |_| usize::from(state.clock).saturating_sub(1));
        &self.seen[self.seen.len().saturating_sub(length)..]
    }

    /// What is left of `known` when `state` comes next, and whether its next coming would draw.
    pub(super) fn judge(&self, state: &State, known: Option<Known>) -> (Option<Known>, bool) {
        let (key, before) = (Key::of(&state.position), self.before(state));
        let times = before.iter().filter(|(earlier, _)| *earlier == key).count();
        let allowed = self.allowed.unwrap_or(usize::MAX);
        // The fastest win visits no position twice, so only one that may not come again can spoil it.
        let in_danger =
            |known: Known| known.plies > 0 && before.iter().any(|&(_, draws_next)| draws_next);
        let known = match known {
            _ if times >= allowed => Some(Known::DRAW),
            Some(known) if in_danger(known) => {
                Some(Known { wdl: known.wdl.clamp(Wdl::LossOrDraw, Wdl::WinOrDraw), ..known })
            }
            known => known,
        };
        (known, state.clock > 0 && times + 1 >= allowed)
    }
}
