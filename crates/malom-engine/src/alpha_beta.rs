//! Alpha-beta with iterative deepening. One ply is a whole turn.

use std::{
    fmt,
    time::{Duration, Instant},
};

use malom_db::{Limits, Outcome, Position, Turn};

use crate::{
    Probe,
    evaluation::{LOWEST_MATE, MATE, evaluate},
    table::{Transposition, Transpositions},
};

/// The searcher. It knows the move limit, but not repetitions.
pub struct AlphaBeta<P> {
    probe: P,
    limits: Limits,
    table: Transpositions,
    /// The turns of all nodes on the current line, one list after another.
    turns: Vec<Turn>,
    nodes: u64,
    /// Empty if the root may choose any turn.
    root_turns: Vec<Turn>,
    deadline: Option<Instant>,
    is_late: bool,
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The turn to play, unless there is none.
    pub turn: Option<Turn>,
    /// Its score for the side to move. A stone is 20, and anything from 1,000 is a certain win.
    pub score: i32,
    /// The positions visited below the root.
    pub nodes: u64,
}

/// Where a node stands in the tree, and the scores between which its own one matters.
#[derive(Clone, Copy)]
struct Window {
    depth: u8,
    ply: i32,
    alpha: i32,
    beta: i32,
}

impl<P: Probe> AlphaBeta<P> {
    /// A searcher that asks `probe` first. Of `limits`, it reads those on plies.
    pub fn new(probe: P, limits: Limits) -> AlphaBeta<P> {
        AlphaBeta {
            probe,
            limits,
            table: Transpositions::new(),
            turns: Vec::new(),
            nodes: 0,
            root_turns: Vec::new(),
            deadline: None,
            is_late: false,
        }
    }

    /// Searches `depth` plies, and at least one. The result does not depend on earlier searches.
    pub fn search(&mut self, root: &Position, depth: u8) -> Found {
        self.search_among(root, &[], depth, None)
    }

    /// The same, but the root chooses among these `turns` only, or with none among all.
    ///
    /// Once `time` is up, the deepest search that was finished decides. The first always is.
    pub fn search_among(
        &mut self,
        root: &Position,
        turns: &[Turn],
        depth: u8,
        time: Option<Duration>,
    ) -> Found {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        self.table.clear();
        (self.nodes, self.deadline, self.is_late) = (0, None, false);
        if let Some(outcome) = root.outcome() {
            return Found { turn: None, score: outcome as i32 * MATE, nodes: 0 };
        }
        self.root_turns = root.turns().filter(|turn| turns.contains(turn)).collect();
        let (mut turn, mut score) = (None, 0);
        // The root is never probed: a score alone would not say what to play.
        for depth in 1..=depth.max(1) {
            let window = Window { depth, ply: 0, alpha: -MATE - 1, beta: MATE + 1 };
            let found = match self.probe.in_range(root) {
                true => self.expand::<true>(root, window),
                false => self.expand::<false>(root, window),
            };
            if self.is_late {
                break;
            }
            (turn, score, self.deadline) =
                (self.table.get(root).map(|entry| entry.turn), found, deadline);
        }
        Found { turn, score, nodes: self.nodes }
    }

    /// Out of the database's range, `PROBING` is false and the node has no code for it.
    fn visit<const PROBING: bool>(&mut self, position: &Position, window: Window) -> i32 {
        self.nodes += 1;
        if self.limits.plies_left(position) == Some(0) {
            return 0;
        }
        match position.outcome() {
            Some(Outcome::Draw) => return 0,
            Some(outcome) => return outcome as i32 * (MATE - window.ply),
            None => {}
        }
        if PROBING && let Some(score) = self.probe.score(position) {
            return score;
        }
        if window.depth == 0 {
            evaluate(position)
        } else {
            self.expand::<PROBING>(position, window)
        }
    }

    /// Only a removal can bring a line into the database's range.
    #[inline(never)]
    fn visit_after_removal(&mut self, position: &Position, window: Window) -> i32 {
        match self.probe.in_range(position) {
            true => self.visit::<true>(position, window),
            false => self.visit::<false>(position, window),
        }
    }

    /// The remembered turn comes first, and then the removals.
    fn push_turns(&mut self, position: &Position, remembered: Option<Turn>) {
        self.turns.extend(remembered);
        let mut first_quiet = self.turns.len();
        position.turns().filter(|&turn| Some(turn) != remembered).for_each(|turn| {
            let last = self.turns.len();
            self.turns.push(turn);
            if turn.removal().is_some() {
                self.turns.swap(first_quiet, last);
                first_quiet += 1;
            }
        });
    }

    fn expand<const PROBING: bool>(&mut self, position: &Position, window: Window) -> i32 {
        let Window { depth, ply, alpha, beta } = window;
        let known = self.table.get(position);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && ply > 0) {
            if entry.at_least >= beta || entry.at_least == entry.at_most {
                return entry.at_least;
            } else if entry.at_most <= alpha {
                return entry.at_most;
            }
        }

        // Reading the clock costs several nodes, so only nodes with many below them do it.
        if depth >= 2
            && let Some(deadline) = self.deadline
            && (self.is_late || Instant::now() >= deadline)
        {
            self.is_late = true;
            return 0;
        }

        let first = self.turns.len();
        self.push_turns(position, known.map(|entry| entry.turn));
        if ply == 0 && !self.root_turns.is_empty() {
            self.turns.retain(|turn| self.root_turns.contains(turn));
        }
        let (mut best, mut best_turn) = (-MATE - 1, self.turns[first]);
        for place in first..self.turns.len() {
            let turn = self.turns[place];
            let child = position.play(turn).expect("the turn is legal");
            let sign = position.across(turn, 1);
            let [one, other] = [alpha.max(best), beta].map(|bound| sign * bound);
            let below = Window {
                depth: depth - 1,
                ply: ply + 1,
                alpha: one.min(other),
                beta: one.max(other),
            };
            let score = sign
                * match !PROBING && turn.removal().is_some() {
                    true => self.visit_after_removal(&child, below),
                    false => self.visit::<PROBING>(&child, below),
                };
            if score > best {
                (best, best_turn) = (score, turn);
            }
            if best >= beta {
                break;
            }
        }
        self.turns.truncate(first);

        // A mate's score depends on the ply that found it, so only its turn is worth keeping.
        let reusable = best.abs() < LOWEST_MATE;
        self.table.put(Transposition {
            position: *position,
            turn: best_turn,
            depth,
            at_least: if reusable && best > alpha { best } else { i32::MIN },
            at_most: if reusable && best < beta { best } else { i32::MAX },
        });
        best
    }
}

impl<P: fmt::Debug> fmt::Debug for AlphaBeta<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta").field("probe", &self.probe).finish_non_exhaustive()
    }
}
