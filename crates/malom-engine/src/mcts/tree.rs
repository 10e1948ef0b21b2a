//! The tree: its nodes, the choice among children, and the proofs that rise through it.

use std::ops::Range;

use malom_db::{
    Outcome::{self, Draw, Loss, Win},
    Turn,
    search::Wdl,
};

use super::{MctsError, cache::Edge, state::Known};

pub(super) const ROOT: usize = 0;
/// Small, as the values are: a stone is worth 0.4, and a square of mobility 0.03.
const EXPLORATION: f32 = 0.044;

/// A position with the path to it. Its values are for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node {
    /// The turn that leads here. The root's means nothing.
    pub(super) turn: Turn,
    /// That turn's share of its position's weights.
    prior: f32,
    pub(super) visits: u32,
    /// One over the root of `visits + 1`. It is read far more often than it changes.
    rarity: f32,
    /// From -1 to 1, and within the bounds.
    pub(super) mean: f32,
    first_child: u32,
    children: u16,
    /// In a proven win or loss, the distance to the end.
    pub(super) plies: u16,
    pub(super) at_least: Outcome,
    pub(super) at_most: Outcome,
    /// Whether the rules and the database have been asked.
    pub(super) examined: bool,
    /// Whether its position has occurred before.
    pub(super) repeats: bool,
    /// Whether its one turn is a pass, which takes no ply.
    pub(super) passes: bool,
}

impl Node {
    fn new(turn: Turn, prior: f32) -> Node {
        Node {
            turn,
            prior,
            visits: 0,
            rarity: 1.0,
            mean: 0.0,
            first_child: 0,
            children: 0,
            plies: 0,
            at_least: Loss,
            at_most: Win,
            examined: false,
            repeats: false,
            passes: false,
        }
    }

    #[inline]
    pub(super) fn proven(&self) -> Option<Outcome> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    #[inline]
    pub(super) fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    #[inline]
    pub(super) fn learn(&mut self, known: Known) {
        ([self.at_least, self.at_most], self.plies) = (bounds(known.wdl), known.plies);
        self.mean = self.within_bounds(self.mean);
    }

    /// `value`, as far as the proven bounds allow it.
    #[inline]
    fn within_bounds(&self, value: f32) -> f32 {
        let [least, most] = [self.at_least, self.at_most].map(|bound| f32::from(bound as i8));
        let value = if value < least { least } else { value };
        if value > most { most } else { value }
    }

    #[inline]
    pub(super) fn record(&mut self, value: f32) {
        self.visits += 1;
        self.mean = self.within_bounds(self.mean + (value - self.mean) / self.visits as f32);
        self.rarity = 1.0 / (self.visits as f32 + 1.0).sqrt();
    }
}

/// An uncertain verdict proves one bound, and leaves the other to the search.
#[inline]
pub(super) fn bounds(wdl: Wdl) -> [Outcome; 2] {
    match wdl {
        Wdl::Loss => [Loss, Loss],
        Wdl::LossOrDraw => [Loss, Draw],
        Wdl::Draw => [Draw, Draw],
        Wdl::WinOrDraw => [Draw, Win],
        Wdl::Win => [Win, Win],
    }
}

pub(super) struct Tree {
    /// The children of a node lie together. It never outgrows its first capacity.
    pub(super) nodes: Vec<Node>,
    most_nodes: usize,
}

impl Tree {
    pub(super) fn new(bytes: usize) -> Result<Tree, MctsError> {
        let mut nodes = Vec::new();
        let reserved = nodes.try_reserve_exact(bytes / size_of::<Node>());
        reserved.map_err(|_| MctsError::no_memory("tree size"))?;
        Ok(Tree { nodes, most_nodes: 0 })
    }

    /// Leaves only a root. `any_turn` fills a field that it does not use.
    pub(super) fn restart(&mut self, any_turn: Turn) {
        self.most_nodes = self.most_nodes.max(self.nodes.len());
        self.nodes.clear();
        self.nodes.push(Node { examined: true, ..Node::new(any_turn, 1.0) });
    }

    /// The most that has been in use at once.
    pub(super) fn most_bytes(&self) -> usize {
        self.most_nodes.max(self.nodes.len()) * size_of::<Node>()
    }

    /// Gives a leaf its children, if they fit.
    #[inline]
    pub(super) fn grow(&mut self, leaf: usize, edges: &[Edge]) -> bool {
        let first = self.nodes.len();
        let Some(last) = edges.last().filter(|_| edges.len() <= self.nodes.capacity() - first)
        else {
            return false;
        };
        let (share, mut before) = (1.0 / f32::from(last.running_weight), 0);
        self.nodes.extend(edges.iter().map(|edge| {
            let weight = edge.running_weight - std::mem::replace(&mut before, edge.running_weight);
            Node::new(edge.turn, f32::from(weight) * share)
        }));
        (self.nodes[leaf].first_child, self.nodes[leaf].children) =
            (first as u32, edges.len() as u16);
        true
    }

    /// The place among the children of an unproven node that UCT visits next.
    ///
    /// A child that cannot better what is proven is passed over. A proven draw competes with its
    /// exact value and no bonus, so that the mean of a node that can do no better tends to 0.
    #[inline]
    pub(super) fn select(&self, parent: usize) -> usize {
        let parent = &self.nodes[parent];
        // A whole logarithm is quick, and the same on every platform.
        let reach = EXPLORATION * ((parent.visits + 1).ilog2() as f32).sqrt();
        let (mut best, mut best_score) = (0, f32::NEG_INFINITY);
        for (place, child) in self.nodes[parent.children()].iter().enumerate() {
            let score = if child.proven() == Some(Draw) {
                0.0
            } else if -child.at_least > parent.at_least {
                let mean = if child.visits == 0 { -parent.mean } else { child.mean };
                child.rarity * (reach + child.prior * child.rarity) - mean
            } else {
                continue;
            };
            if score > best_score {
                (best, best_score) = (place, score);
            }
        }
        best
    }

    /// Narrows a node's bounds to those of its children, and says whether they changed.
    pub(super) fn tighten(&mut self, parent: usize) -> bool {
        let old = self.nodes[parent];
        let children = self.nodes[old.children()].iter();
        let best = |bound: fn(&Node) -> Outcome| {
            children.clone().map(|child| -bound(child)).max().unwrap_or(Loss)
        };
        // The old bounds prevail, so a wrong entry in a file cannot make them cross.
        let at_least = best(|child| child.at_most).clamp(old.at_least, old.at_most);
        let at_most = best(|child| child.at_least).clamp(at_least, old.at_most);
        let plies = match (at_least, at_most) {
            (Win, _) => {
                children.filter(|child| child.at_most == Loss).map(|child| child.plies).min()
            }
            (_, Loss) => children.map(|child| child.plies).max(),
            _ => None,
        };
        let plies = plies.map_or(0, |plies| plies.saturating_add((!old.passes).into()));
        self.nodes[parent] = Node { at_least, at_most, plies, ..old };
        (at_least, at_most) != (old.at_least, old.at_most)
    }
}
