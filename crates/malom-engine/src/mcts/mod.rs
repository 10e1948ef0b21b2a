//! Monte Carlo tree search with proven results. One ply is a whole turn.

mod cache;
mod decision;
mod error;
mod history;
mod prior;
mod settings;
mod state;
#[cfg(test)]
mod tests;
mod tree;
mod walker;
mod worker;

use std::{fmt, panic::resume_unwind, sync::atomic::AtomicBool, thread, time::Instant};

use fastrand::Rng;
use malom_db::{
    Game, Outcome, Turn,
    search::{Draws, Prober},
};

pub use self::{
    decision::{Candidate, Decision},
    error::MctsError,
    settings::{Budget, MctsSettings},
};
use self::{
    history::History,
    settings::MOST_SIMULATIONS,
    tree::{ROOT, bounds},
    worker::{Task, Worker},
};

/// UCT, in which a position that the database covers is an exact leaf.
///
/// ```
/// use malom_db::{Database, Game, Outcome, search::{Prober, Rules}};
/// use malom_engine::{Mcts, MctsSettings};
///
/// let rules = Rules::default();
/// let mut engine = Mcts::new(&Prober::new(&Database::embedded(), &rules), &MctsSettings::default())?;
///
/// // Three against four is not built in, but a removal leads to a sector that is.
/// let decision = engine.search(&Game::new("a7,d7,g4/a4,b6,d6,f2 w".parse()?, rules.limits()), 1)?;
/// let mill = "g4-g7xa4".parse()?;
/// let mill = decision.candidates.iter().find(|candidate| candidate.turn == mill).unwrap();
/// assert_eq!((mill.at_most, mill.plies), (Outcome::Loss, Some(2)));
/// assert_ne!(decision.turn, Some(mill.turn));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mcts {
    prober: Prober,
    settings: MctsSettings,
    workers: Vec<Worker>,
    proof: Option<Proof>,
}

/// A proven win, kept because a new search might miss it, or go round between two of them.
struct Proof {
    /// The game after the turn that was chosen.
    game: Game,
    worker: usize,
    node: usize,
}

/// The work of a searcher since it was made, summed over its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MctsStatistics {
    /// Simulations run.
    pub simulations: u64,
    /// States found in the cache, by their key or by a transition.
    pub cache_hits: u64,
    /// States not found there.
    pub cache_misses: u64,
    /// States dropped from it to make room.
    pub cache_evictions: u64,
    /// The most bytes of the cache in use.
    pub cache_bytes: u64,
    /// The most bytes of the tree in use.
    pub tree_bytes: u64,
}

impl Mcts {
    /// A searcher, with all its memory reserved. `prober` must have the rules of the games that
    /// it will search. With `Prober::default()` it uses no database.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the memory is refused.
    pub fn new(prober: &Prober, settings: &MctsSettings) -> Result<Mcts, MctsError> {
        settings.check()?;
        let workers = (0..settings.threads).map(|_| Worker::new(prober, settings));
        let workers = workers.collect::<Result<_, _>>()?;
        Ok(Mcts { prober: prober.clone(), settings: settings.clone(), workers, proof: None })
    }

    /// Chooses a turn, under the game's move limit and with its repetitions.
    ///
    /// A root that the database covers needs no simulation. Nor does one in the proof of a win
    /// that the last search found, whose distance so falls with every turn. Otherwise the decision
    /// depends only on the game, the seed, the settings and the database. Keep one seed through a
    /// game: a search then finds many of the last one's rollouts in the cache.
    ///
    /// # Errors
    ///
    /// If a thread cannot be started, or the checking mode finds a wrong entry in the cache.
    pub fn search(&mut self, game: &Game, seed: u64) -> Result<Decision, MctsError> {
        let (start, proof) = (Instant::now(), self.proof.take());
        let (position, recorded) = (game.position(), Vec::from_iter(game.recorded()));
        if let Some(ending) = game.ending() {
            return Ok(Decision::over(ending.outcome_for(position.side_to_move())));
        }
        if let Some(root) = self.prober.root_turns(&position, &recorded, Draws::Traps) {
            return Ok(Decision::of_root(&position, &root));
        }
        let roots = match proof.and_then(|proof| self.follow(&proof, game)) {
            Some(root) => vec![root],
            None => {
                self.simulate(game, seed, start)?;
                (0..self.workers.len()).map(|worker| (worker, ROOT)).collect()
            }
        };

        let mut candidates: Vec<_> = self.candidates(roots[0]).map(|(_, turn)| turn).collect();
        for &root in &roots[1..] {
            let pairs = candidates.iter_mut().zip(self.candidates(root));
            pairs.for_each(|(sum, (_, turn))| sum.merge(turn));
        }
        let decision = Decision::among(candidates, self.promised(game));
        if decision.proven == Some(Outcome::Win) {
            self.proof = self.proof_of(&decision.candidates[0], game, &roots);
        }
        Ok(decision)
    }

    /// The counters, and the memory in use.
    pub fn statistics(&self) -> MctsStatistics {
        let sum = |count: fn(&Worker) -> u64| self.workers.iter().map(count).sum();
        MctsStatistics {
            simulations: sum(|worker| worker.simulations),
            cache_hits: sum(|worker| worker.walker.cache.hits),
            cache_misses: sum(|worker| worker.walker.cache.misses),
            cache_evictions: sum(|worker| worker.walker.cache.evictions),
            cache_bytes: sum(|worker| worker.walker.cache.most_bytes() as u64),
            tree_bytes: sum(|worker| worker.tree.most_bytes() as u64),
        }
    }

    /// The outcome that the database assures the root of. A repetition might spoil a win.
    fn promised(&self, game: &Game) -> Outcome {
        let least = self.prober.probe(&game.position()).map_or(Outcome::Loss, |wdl| bounds(wdl)[0]);
        let mut history = History::default();
        history.start(game, 0);
        if history.is_in_danger() { least.min(Outcome::Draw) } else { least }
    }

    /// Each thread searches a tree of its own, so they share nothing that changes.
    fn simulate(&mut self, game: &Game, seed: u64, start: Instant) -> Result<(), MctsError> {
        let (simulations, deadline) = match self.settings.budget {
            Budget::Simulations(count) => (count, None),
            Budget::Time(time) => (MOST_SIMULATIONS, Some(start + time)),
        };
        let (threads, finished) = (self.workers.len() as u32, &AtomicBool::new(false));
        let mut seeds = Rng::with_seed(seed);
        let mut jobs = self.workers.iter_mut().zip(0..).map(|(worker, number)| {
            let simulations = (simulations + number) / threads;
            let task = Task { game, seed: seeds.u64(..), simulations, deadline, finished };
            move || worker.search(task)
        });
        let own = jobs.next().expect("there is a thread");
        thread::scope(|scope| {
            let others = jobs.map(|job| thread::Builder::new().spawn_scoped(scope, job));
            let others = others.collect::<Result<Vec<_>, _>>().map_err(|error| {
                let cause = format!("the system refuses to start {threads}: {error}");
                MctsError::Setting { field: "threads", cause }
            })?;
            let mut result = own();
            for other in others {
                result = result.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            result
        })
    }

    /// The children of a node in a worker's tree, each with its number.
    fn candidates(
        &self,
        (worker, node): (usize, usize),
    ) -> impl Iterator<Item = (usize, Candidate)> {
        let nodes = &self.workers[worker].tree.nodes;
        nodes[node].children().map(|child| (child, Candidate::of_node(&nodes[child])))
    }

    fn proof_of(&self, best: &Candidate, game: &Game, roots: &[(usize, usize)]) -> Option<Proof> {
        roots.iter().find_map(|&root| {
            let proves = |own: &Candidate| (own.turn, own.plies) == (best.turn, best.plies);
            let (node, _) = self.candidates(root).find(|(_, own)| proves(own))?;
            Some(Proof { game: after(game, best.turn)?, worker: root.0, node })
        })
    }

    /// The node that the opponent's reply has led to, if the proof goes on from there.
    fn follow(&self, proof: &Proof, game: &Game) -> Option<(usize, usize)> {
        let mut replies = self.candidates((proof.worker, proof.node));
        let (node, _) =
            replies.find(|(_, reply)| after(&proof.game, reply.turn).as_ref() == Some(game))?;
        self.candidates((proof.worker, node)).next().map(|_| (proof.worker, node))
    }
}

fn after(game: &Game, turn: Turn) -> Option<Game> {
    let mut game = game.clone();
    game.play(turn).ok().map(|()| game)
}

impl fmt::Debug for Mcts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Mcts");
        fields
            .field("prober", &self.prober)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
