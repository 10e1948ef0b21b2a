//! The three questions that a search asks of a state, answered from the cache where it can be.

use malom_db::{Limits, Position, Square, Turn, search::Prober};

use super::{
    MctsError, MctsSettings,
    cache::{Cache, Edge, MOST_TURNS},
    prior::Priors,
    state::{EntryId, Key, Known, State},
};

/// Its turn is never played.
static PASS: [Edge; 1] =
    [Edge { turn: Turn::placing(Square::new(0).unwrap()), running_weight: 1, next: None }];

pub(super) struct Walker {
    prober: Prober,
    pub(super) cache: Cache,
    is_cached: bool,
    checking: bool,
    /// The turns of a state that the cache does not hold.
    spare: Vec<Edge>,
    /// The first that the checking mode has found.
    pub(super) mismatch: Option<MctsError>,
}

impl Walker {
    pub(super) fn new(prober: &Prober, settings: &MctsSettings) -> Result<Walker, MctsError> {
        Ok(Walker {
            prober: prober.clone(),
            cache: match settings.cache {
                false => Cache::default(),
                true => Cache::new(settings.cache_kib * 1024)?,
            },
            is_cached: settings.cache,
            checking: settings.check_cache,
            spare: Vec::with_capacity(MOST_TURNS),
            mismatch: None,
        })
    }

    #[inline(always)]
    fn entry(&mut self, state: &mut State) -> Option<EntryId> {
        if !self.is_cached {
            return None;
        }
        if state.entry.is_none() {
            state.entry = self.cache.find(&state.position);
            if let Some(edge) = state.edge {
                self.cache.edges[edge as usize].next = state.entry;
            }
        }
        state.entry
    }

    /// The result that the limit, the end of the game or the database gives. It knows no history.
    #[inline(always)]
    pub(super) fn known(&mut self, state: &mut State) -> Option<Known> {
        let known = self.known_for_the_mover(state)?;
        Some(if state.passes { Known { wdl: -known.wdl, ..known } } else { known })
    }

    #[inline(always)]
    fn known_for_the_mover(&mut self, state: &mut State) -> Option<Known> {
        // The limit is asked before a block, which on the last ply only draws.
        if state.plies_left == 0 {
            return Some(Known::DRAW);
        }
        if let Some(id) = self.entry(state) {
            let entry = self.cache.entry(id);
            let at_zero = || Known::of(&entry.position, &entry.position, &self.prober);
            let kept = *entry.known.get_or_insert_with(at_zero);
            let has_own_limit =
                || state.position.sector().is_some_and(|it| it.move_limit().is_some());
            if kept.is_none_or(|known| known.holds_with(state.plies_left) && !has_own_limit()) {
                if self.checking && kept != self.probe(state) {
                    self.report("probes", state);
                }
                return kept;
            }
        }
        self.probe(state)
    }

    #[inline]
    fn probe(&self, state: &State) -> Option<Known> {
        Known::of(&state.position, state, &self.prober)
    }

    /// The legal turns with their weights, in the same order every time.
    #[inline(always)]
    pub(super) fn edges(&mut self, state: &mut State) -> &[Edge] {
        let position = state.position;
        if state.passes {
            return &PASS;
        }
        if let Some(id) = self.entry(state) {
            let usable = if self.cache.edges_of(id).is_empty() {
                self.cache.add_edges(id, |edges| append_edges(&position, edges))
            } else {
                !self.checking || self.edges_are_right(id, state)
            };
            if usable {
                return self.cache.edges_of(id);
            }
        }
        self.fresh_edges(&position)
    }

    #[inline]
    fn fresh_edges(&mut self, position: &Position) -> &[Edge] {
        self.spare.clear();
        append_edges(position, &mut self.spare);
        &self.spare
    }

    #[cold]
    fn edges_are_right(&mut self, id: EntryId, state: &State) -> bool {
        self.fresh_edges(&state.position);
        let (kept, fresh) = (self.cache.edges_of(id).iter(), self.spare.iter());
        if !kept.clone().map(|edge| edge.turn).eq(fresh.clone().map(|edge| edge.turn)) {
            self.report("turns", state);
        } else if kept.zip(fresh).any(|(kept, fresh)| kept.running_weight != fresh.running_weight) {
            self.report("priors", state);
        }
        self.mismatch.is_none()
    }

    /// The state after `turn`, which has that place among the edges of `state`.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        state: &mut State,
        place: usize,
        turn: Turn,
        limits: &Limits,
    ) -> State {
        if state.passes {
            return State { passes: false, ..*state };
        }
        let from = self.entry(state);
        let edge = from.and_then(|id| self.cache.edge_number(id, place));
        if let Some(id) = edge.and_then(|edge| self.cache.edges[edge as usize].next) {
            self.cache.hits += 1;
            let position = self.cache.entry(id).position;
            if !self.checking || Key::of(&position) == Key::of(&play(state, turn)) {
                return State { entry: Some(id), ..state.after(turn, position, limits) };
            }
            self.report("transitions", state);
        }
        // The end of a rollout needs no entry, so the transition waits until one is asked for.
        State { edge, ..state.after(turn, play(state, turn), limits) }
    }

    #[cold]
    fn report(&mut self, part: &'static str, state: &State) {
        self.mismatch.get_or_insert(MctsError::CacheMismatch { part, position: state.position });
    }
}

#[inline(always)]
fn play(state: &State, turn: Turn) -> Position {
    state.position.play(turn).expect("the turn was generated here")
}

#[inline(never)]
fn append_edges(position: &Position, edges: &mut Vec<Edge>) {
    let (priors, mut running_weight) = (Priors::of(position), 0);
    position.turns().for_each(|turn| {
        running_weight += priors.weight(turn);
        edges.push(Edge { turn, running_weight, next: None });
    });
}
