//! Repetitions. They depend on the path, so they reach the tree's nodes and never the cache.
//!
//! The game's own are counted by `malom_db::Repetitions`. This copy works on keys, and never
//! allocates, because every step of a simulation asks it.

use malom_db::search::Wdl;

use super::state::{Key, Known, State};
use crate::Game;

/// The positions that the game has recorded, and then those on the way from the root.
#[derive(Default)]
pub(super) struct History {
    /// Each with whether it had occurred before.
    seen: Vec<(Key, bool)>,
    recorded: usize,
    in_force: bool,
}

impl History {
    pub(super) fn start(&mut self, game: &Game, most_depth: usize) {
        self.in_force = game.rules().threefold_repetition_rule;
        self.seen.clear();
        self.seen.reserve_exact(game.recorded().len() + most_depth);
        self.seen.extend(game.recorded().iter().map(|position| (Key::of(position), false)));
        self.recorded = self.seen.len();
        // A line forgets all of these at once, so their order is free.
        self.seen.sort_unstable();
        for place in 1..self.recorded {
            self.seen[place].1 = self.seen[place].0 == self.seen[place - 1].0;
        }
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
        let length = if self.in_force { usize::from(state.clock).saturating_sub(1) } else { 0 };
        &self.seen[self.seen.len().saturating_sub(length)..]
    }

    /// What is left of `known` when `state` comes next, and whether that is a repetition.
    pub(super) fn judge(&self, state: &State, known: Option<Known>) -> (Option<Known>, bool) {
        let (key, before) = (Key::of(&state.position), self.before(state));
        let times = before.iter().filter(|(earlier, _)| *earlier == key).count();
        // The fastest win visits no position twice, so only one that is already there twice can
        // spoil it.
        let in_danger = |known: Known| known.plies > 0 && before.iter().any(|&(_, twice)| twice);
        let known = match known {
            _ if times >= 2 => Some(Known::DRAW),
            Some(known) if in_danger(known) => {
                Some(Known { wdl: known.wdl.clamp(Wdl::LossOrDraw, Wdl::WinOrDraw), ..known })
            }
            known => known,
        };
        (known, times > 0)
    }
}
