//! The first half of cube and conquer: splitting a formula on a game's own choices.
//!
//! The cubes are the leaves of a binary tree of decisions, so they cover every assignment. A choice
//! among the literals a, b, c has the outcomes a | ¬a b | ¬a ¬b c | ¬a ¬b ¬c. Each outcome is taken
//! to hold an equal share of the work, and the leaf with the largest share is split next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use tilesat_cnf::Lit;

/// A path in the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube {
    /// One for each of the first choices.
    decisions: Vec<Decision>,
}

/// The first options of a choice are declined, and the next one is taken or still open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Decision {
    declined: usize,
    takes_next: bool,
    options: Arc<[Lit]>,
}

impl Decision {
    fn is_open(&self) -> bool {
        !self.takes_next && self.declined < self.options.len()
    }

    fn taken(&self) -> Option<Lit> {
        self.takes_next.then(|| self.options[self.declined])
    }

    /// The negation of each declined option.
    fn negations(&self) -> impl Iterator<Item = Lit> {
        self.options[..self.declined].iter().map(|&option| !option)
    }
}

impl Cube {
    /// Every literal on the path.
    pub fn literals(&self) -> Vec<Lit> {
        let mut literals = Vec::new();
        for decision in &self.decisions {
            literals.extend(decision.negations());
            literals.extend(decision.taken());
        }
        literals
    }

    /// The same, less the declined options that a taken one rules out anyway. There can be
    /// thousands of those.
    pub(super) fn assumptions(&self) -> Vec<Lit> {
        let mut literals = Vec::new();
        for decision in &self.decisions {
            match decision.taken() {
                Some(option) => literals.push(option),
                None => literals.extend(decision.negations()),
            }
        }
        literals
    }
}

/// A cube that may be split further. The order of the fields is the order of the heap.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    /// Its estimated share of the work.
    share: u64,
    /// Breaks ties in favour of a shallow tree.
    depth: Reverse<usize>,
    /// How many outcomes of its last decision are still open.
    outcomes: u64,
    cube: Cube,
}

impl Leaf {
    fn root() -> Self {
        Self {
            share: u64::MAX,
            depth: Reverse(0),
            outcomes: 0,
            cube: Cube::default(),
        }
    }

    fn has_open_decision(&self) -> bool {
        self.cube.decisions.last().is_some_and(Decision::is_open)
    }

    /// Declines the next option of its open decision, and returns the sibling that takes it.
    fn branch(&mut self) -> Self {
        let share_of_option = self.share / self.outcomes;
        let Reverse(depth) = self.depth;
        self.depth = Reverse(depth + 1);
        self.outcomes -= 1;

        let last = self.cube.decisions.len() - 1;
        let mut sibling = self.clone();
        sibling.share = share_of_option;
        sibling.cube.decisions[last].takes_next = true;

        self.share -= share_of_option;
        self.cube.decisions[last].declined += 1;
        sibling
    }

    /// Adds an open decision among those literals of `choice` that are not refuted here.
    fn open_decision(&mut self, choice: &[Lit], is_refuted: &mut impl FnMut(&[Lit]) -> bool) {
        let path = self.cube.assumptions();
        let mut is_possible = |more: &[Lit]| !is_refuted(&[&path, more].concat());

        let options: Arc<[Lit]> = choice
            .iter()
            .copied()
            .filter(|&lit| !lit.is_constant() && is_possible(&[lit]))
            .collect();
        let none_of_them: Vec<Lit> = options.iter().map(|&option| !option).collect();

        self.outcomes = options.len() as u64 + u64::from(is_possible(&none_of_them));
        self.cube.decisions.push(Decision {
            declined: 0,
            takes_next: false,
            options,
        });
    }
}

/// Up to `count` cubes, fewer if `choices` run out. A branch that `is_refuted` accepts is left out.
pub fn split_into_cubes(
    choices: &[Vec<Lit>],
    count: usize,
    mut is_refuted: impl FnMut(&[Lit]) -> bool,
) -> Vec<Cube> {
    let mut leaves = BinaryHeap::from([Leaf::root()]);
    let mut cubes = Vec::new();

    while leaves.len() + cubes.len() < count {
        let Some(mut leaf) = leaves.pop() else { break };

        if leaf.has_open_decision() {
            leaves.push(leaf.branch());
            if leaf.outcomes > 0 {
                leaves.push(leaf);
            }
        } else if let Some(choice) = choices.get(leaf.cube.decisions.len()) {
            leaf.open_decision(choice, &mut is_refuted);
            leaves.push(leaf);
        } else {
            cubes.push(leaf.cube);
        }
    }

    cubes.extend(leaves.into_iter().map(|leaf| leaf.cube));
    cubes.sort();
    cubes
}
