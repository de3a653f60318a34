//! The search tree of one seed, and the choice of what to try next. No I/O.

use serde::{Deserialize, Serialize};

use super::Strategy;

/// How the next scenario to mutate is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumMessage, strum::VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    /// Follow the rewards
    Ucb1,
    /// Ignore them: the control against which the search is measured
    Random,
}

/// What to do in one iteration. Nodes are numbered in the order in which they were added; the seed is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Mutate(usize, Strategy),
    /// Play a mutant again, once the tree may not grow.
    Replay(usize),
}

#[derive(Default)]
struct Node {
    parent: Option<usize>,
    children: Vec<usize>,
    untried: Vec<Strategy>,
    visits: f64,
    total: f64,
}

/// A Monte Carlo search tree, with the seed scenario at its root and a node for each mutant.
pub struct Tree {
    nodes: Vec<Node>,
    strategies: &'static [Strategy],
    expansions: usize,
    random: fastrand::Rng,
}

impl Tree {
    pub fn new(strategies: &'static [Strategy], expansions: usize, seed: u64) -> Self {
        let root = Node { untried: strategies.to_vec(), ..Node::default() };
        Self { nodes: vec![root], strategies, expansions, random: fastrand::Rng::with_seed(seed) }
    }

    /// A strategy is used up at a node once it is returned. `None` when the seed gave no mutant.
    pub fn next(&mut self, policy: Policy, exploration: f64) -> Option<Move> {
        let node = match policy {
            Policy::Ucb1 => self.descend(exploration),
            Policy::Random => {
                let open: Vec<usize> = (0..self.nodes.len()).filter(|node| self.is_open(*node)).collect();
                self.random.choice(open).or_else(|| self.random.choice(1..self.nodes.len()))?
            }
        };
        if !self.is_open(node) {
            return (node > 0).then_some(Move::Replay(node));
        }
        let untried = &mut self.nodes[node].untried;
        Some(Move::Mutate(node, untried.remove(self.random.usize(..untried.len()))))
    }

    pub fn add(&mut self, parent: usize) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { parent: Some(parent), untried: self.strategies.to_vec(), ..Node::default() });
        self.nodes[parent].children.push(node);
        node
    }

    /// Credits a value to a node and to all its ancestors.
    pub fn record(&mut self, node: usize, value: f64) {
        let mut at = Some(node);
        while let Some(node) = at.map(|at| &mut self.nodes[at]) {
            node.visits += 1.0;
            node.total += value;
            at = node.parent;
        }
    }

    /// Whether the tree may still grow, and the node has a strategy left to try.
    fn is_open(&self, node: usize) -> bool {
        self.nodes.len() <= self.expansions && !self.nodes[node].untried.is_empty()
    }

    fn descend(&self, exploration: f64) -> usize {
        let mut at = 0;
        while !self.is_open(at) {
            let parent = &self.nodes[at];
            let bound = |child: &usize| {
                let Node { visits, total, .. } = self.nodes[*child];
                total / visits + exploration * (parent.visits.ln() / visits).sqrt()
            };
            let Some(best) = parent.children.iter().max_by(|a, b| bound(a).total_cmp(&bound(b))) else { break };
            at = *best;
        }
        at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rarely_visited_child_is_tried_again_when_its_bound_is_the_highest() {
        let mut tree = Tree::new(&Strategy::BY_MODEL, 2, 0);
        for value in [2.0, 1.0] {
            let node = tree.add(0);
            tree.record(node, value);
        }
        // With n visits in all, the bounds are 2 + 1.41·√(ln n / (n − 1)) and 1 + 1.41·√(ln n): 2.84 and 2.89 at n = 6.
        for _ in 2..6 {
            assert_eq!(tree.next(Policy::Ucb1, 1.41), Some(Move::Replay(1)));
            tree.record(1, 2.0);
        }
        assert_eq!(tree.next(Policy::Ucb1, 1.41), Some(Move::Replay(2)));
    }

    #[test]
    fn no_strategy_is_tried_twice_and_the_tree_stops_growing_at_its_limit() {
        for (seed, policy) in (0..50).zip([Policy::Ucb1, Policy::Random].into_iter().cycle()) {
            let (mut tree, mut tried) = (Tree::new(&Strategy::BY_MODEL, 7, seed), Vec::new());
            for iteration in 0..14 {
                let step = tree.next(policy, 1.41).unwrap();
                let node = match step {
                    Move::Mutate(parent, _) => {
                        assert!(iteration < 7 && !tried.contains(&step));
                        tried.push(step);
                        tree.add(parent)
                    }
                    Move::Replay(node) => node,
                };
                tree.record(node, (node * seed as usize % 6) as f64);
            }
            assert_eq!((tree.nodes.len(), tree.nodes[0].visits), (8, 14.0));
        }
    }
}
