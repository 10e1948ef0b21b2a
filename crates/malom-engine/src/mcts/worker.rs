//! One thread's simulations: down the tree, a rollout, and back up.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
};

use fastrand::Rng;
use malom_db::{
    Game, Limits,
    search::{Prober, Wdl},
};

use super::{
    MctsError, MctsSettings,
    history::History,
    state::{Key, Known, State},
    tree::{ROOT, Tree},
    walker::Walker,
};
use crate::evaluation::evaluate;

const MOST_DEPTH: usize = 256;
/// The simulations between two looks at the time.
const STRIDE: u32 = 8;
/// The guess for a win that the move limit may spoil.
const LIKELY: f32 = 0.75;
/// The evaluation that counts as half a win: a stone and a half.
const HALF_A_WIN: f32 = 30.0;

/// One thread's share of a search.
pub(super) struct Task<'a> {
    pub(super) game: &'a Game,
    pub(super) seed: u64,
    pub(super) simulations: u32,
    pub(super) deadline: Option<Instant>,
    /// Set by the first thread to finish. Only timed searches heed it, so others are repeatable.
    pub(super) finished: &'a AtomicBool,
}

/// Its counters change all the time, so no two share a cache line.
#[repr(align(128))]
pub(super) struct Worker {
    pub(super) tree: Tree,
    pub(super) walker: Walker,
    history: History,
    /// The nodes from the root to the current one.
    path: Vec<usize>,
    rollout_plies: u32,
    pub(super) simulations: u64,
}

impl Worker {
    pub(super) fn new(prober: &Prober, settings: &MctsSettings) -> Result<Worker, MctsError> {
        Ok(Worker {
            tree: Tree::new(settings.tree_kib * 1024)?,
            walker: Walker::new(prober, settings)?,
            history: History::default(),
            path: Vec::with_capacity(MOST_DEPTH),
            rollout_plies: settings.rollout_plies,
            simulations: 0,
        })
    }

    /// Builds a new tree for a game that is not over.
    pub(super) fn search(&mut self, task: Task<'_>) -> Result<(), MctsError> {
        let limits = &task.game.limits();
        let root = State::new(task.game.position(), limits);
        self.history.start(task.game, MOST_DEPTH);
        self.tree.restart(root.position.turns().next().expect("the game is not over"));
        self.expand(ROOT, &mut { root }, limits);
        for done in 0..task.simulations {
            let is_late = |deadline| task.finished.load(Relaxed) || Instant::now() >= deadline;
            if self.tree.nodes[ROOT].proven().is_some()
                || self.walker.mismatch.is_some()
                || done % STRIDE == STRIDE - 1 && task.deadline.is_some_and(is_late)
            {
                break;
            }
            self.walker.cache.empty_if_full();
            self.simulate(root, limits, task.seed);
            self.simulations += 1;
        }
        task.finished.store(true, Relaxed);
        self.walker.mismatch.take().map_or(Ok(()), Err)
    }

    fn simulate(&mut self, mut state: State, limits: &Limits, seed: u64) {
        self.history.back_to_the_root();
        self.path.clear();
        let (mut at, mut news) = (ROOT, false);
        let mut value = loop {
            self.path.push(at);
            let node = self.tree.nodes[at];
            if node.proven().is_none() && node.children().is_empty() {
                // Most leaves are visited once, so only a second visit earns them children.
                let may_grow = node.visits > 0 && self.path.len() < MOST_DEPTH;
                if !(may_grow && self.expand(at, &mut state, limits)) {
                    break self.roll_out(state, limits, seed.wrapping_add(node.visits.into()));
                }
                news |= self.tree.nodes[at].at_least != node.at_least
                    || self.tree.nodes[at].at_most != node.at_most;
            }
            if let Some(outcome) = self.tree.nodes[at].proven() {
                break f32::from(outcome as i8);
            }
            let place = self.tree.select(at);
            at = self.tree.nodes[at].children().start + place;
            state = self.walker.step(&mut state, place, self.tree.nodes[at].turn, limits);
            if !self.tree.nodes[at].examined {
                news |= self.examine(at, &mut state);
            }
            self.history.push(&state, self.tree.nodes[at].repeats);
        };
        for (height, &at) in self.path.iter().rev().enumerate() {
            // The leaf's parent may have news of its own, from being expanded.
            if news && height > 0 {
                news = self.tree.tighten(at) || height == 1;
            }
            let node = &mut self.tree.nodes[at];
            value = node.proven().map_or(value, |outcome| f32::from(outcome as i8));
            node.record(value);
            value = -value;
        }
    }

    /// Asks the rules and the database about a new node, and says whether they knew anything.
    fn examine(&mut self, at: usize, state: &mut State) -> bool {
        let known = self.walker.known(state);
        let (known, repeats) = self.history.judge(state, known);
        let node = &mut self.tree.nodes[at];
        (node.examined, node.repeats, node.passes) = (true, repeats, state.passes);
        known.inspect(|&known| node.learn(known)).is_some()
    }

    /// Gives a leaf its children, if there is room. Removals, which end games and lead into the
    /// database, are examined at once, and so is every turn of the root.
    fn expand(&mut self, leaf: usize, state: &mut State, limits: &Limits) -> bool {
        if !self.tree.grow(leaf, self.walker.edges(state)) {
            return false;
        }
        let mut news = false;
        for (place, child) in self.tree.nodes[leaf].children().enumerate() {
            let turn = self.tree.nodes[child].turn;
            if turn.removal().is_some() || leaf == ROOT {
                let mut next = self.walker.step(state, place, turn, limits);
                news |= self.examine(child, &mut next);
            }
        }
        if news {
            self.tree.tighten(leaf);
        }
        true
    }

    /// Plays by the priors until the result is known or the plies run out. If they do, the guess
    /// at its start steadies the one at its end. It proves nothing, so it may ignore repetitions.
    ///
    /// A state and the seed decide the turn, so two rollouts that meet go on together, through
    /// the cache. A leaf that is rolled out again gets another seed.
    pub(super) fn roll_out(&mut self, mut state: State, limits: &Limits, seed: u64) -> f32 {
        let (start, mut sign, mut plies) = (state, 1.0, self.rollout_plies);
        loop {
            if let Some(Known { wdl, .. }) = self.walker.known(&mut state) {
                return sign * worth(wdl);
            }
            if plies == 0 {
                return (guess(&start) + sign * guess(&state)) / 2.0;
            }
            let edges = self.walker.edges(&mut state);
            let mut dice = Rng::with_seed(Key::of(&state.position).hash() ^ seed);
            let drawn = dice.u16(..edges[edges.len() - 1].running_weight);
            let place = edges.partition_point(|edge| edge.running_weight <= drawn);
            let turn = edges[place].turn;
            state = self.walker.step(&mut state, place, turn, limits);
            (sign, plies) = (-sign, plies - 1);
        }
    }
}

#[inline]
fn guess(state: &State) -> f32 {
    let lead = state.sign() * evaluate(&state.position) as f32;
    lead / (lead.abs() + HALF_A_WIN)
}

pub(super) fn worth(wdl: Wdl) -> f32 {
    [-1.0, -LIKELY, 0.0, LIKELY, 1.0][(wdl as i8 + 2) as usize]
}
