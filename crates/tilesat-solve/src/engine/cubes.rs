//! Cube and conquer: splitting a formula on a game's own decisions, and sharing the cubes out among lanes.
//!
//! The cubes are the leaves of a binary tree of decisions, so they cover. A choice among literals a, b, c becomes
//! a | ¬a b | ¬a ¬b c | ¬a ¬b ¬c. Each is taken to hold an equal share of the work, and the leaf with the most is split next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tilesat_cnf::{Assignment, Lit};
use tilesat_runtime::Failure;

use crate::{Session, Solver, Status, Work};

/// A path in the tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube(Vec<Decision>);

/// The first options of a choice are declined, and the next one is taken or still open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Decision {
    declined: usize,
    takes_next: bool,
    options: Arc<[Lit]>,
}

impl Cube {
    /// Every literal on the path.
    pub fn literals(&self) -> Vec<Lit> {
        self.collect(|decision| decision.declined)
    }

    /// The same, less the declined options that a taken one rules out anyway. There can be thousands.
    fn assumptions(&self) -> Vec<Lit> {
        self.collect(|decision| {
            if decision.takes_next {
                0
            } else {
                decision.declined
            }
        })
    }

    fn collect(&self, declined: impl Fn(&Decision) -> usize) -> Vec<Lit> {
        let mut lits = Vec::new();
        for decision in &self.0 {
            lits.extend(
                decision.options[..declined(decision)]
                    .iter()
                    .map(|&option| !option),
            );
            lits.extend(
                decision
                    .takes_next
                    .then(|| decision.options[decision.declined]),
            );
        }
        lits
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    /// Its estimated share of the work. It comes first, to order the heap.
    share: u64,
    /// Breaks ties in favour of a shallow tree.
    depth: Reverse<usize>,
    /// How many outcomes of its last decision are still open.
    outcomes: u64,
    cube: Cube,
}

/// Up to `count` cubes, fewer if `choices` run out. A branch that `is_refuted` accepts is left out.
pub fn split_into_cubes(
    choices: &[Vec<Lit>],
    count: usize,
    mut is_refuted: impl FnMut(&[Lit]) -> bool,
) -> Vec<Cube> {
    let root = Leaf {
        share: u64::MAX,
        depth: Reverse(0),
        outcomes: 0,
        cube: Cube::default(),
    };
    let (mut open, mut cubes) = (BinaryHeap::from([root]), Vec::new());
    while open.len() + cubes.len() < count {
        let Some(mut leaf) = open.pop() else { break };
        if let Some(decision) = leaf
            .cube
            .0
            .last_mut()
            .filter(|last| !last.takes_next && last.declined < last.options.len())
        {
            let taken = Decision {
                takes_next: true,
                ..decision.clone()
            };
            decision.declined += 1;
            let (share, mut cube) = (leaf.share / leaf.outcomes, leaf.cube.clone());
            cube.0.splice(cube.0.len() - 1.., [taken]);
            (leaf.share, leaf.outcomes, leaf.depth) = (
                leaf.share - share,
                leaf.outcomes - 1,
                Reverse(leaf.depth.0 + 1),
            );
            open.push(Leaf {
                share,
                cube,
                ..leaf
            });
            open.extend((leaf.outcomes > 0).then_some(leaf));
        } else if let Some(choice) = choices.get(leaf.cube.0.len()) {
            let so_far = leaf.cube.assumptions();
            let mut is_open = |more: &[Lit]| !is_refuted(&[&so_far, more].concat());
            let options: Arc<[Lit]> = choice
                .iter()
                .copied()
                .filter(|&lit| !lit.is_constant() && is_open(&[lit]))
                .collect();
            let none_of_them: Vec<Lit> = options.iter().map(|&option| !option).collect();
            leaf.outcomes = options.len() as u64 + u64::from(is_open(&none_of_them));
            leaf.cube.0.push(Decision {
                declined: 0,
                takes_next: false,
                options,
            });
            open.push(leaf);
        } else {
            cubes.push(leaf.cube);
        }
    }
    cubes.extend(open.into_iter().map(|leaf| leaf.cube));
    cubes.sort();
    cubes
}

/// Hands out the cases of one question, each once, and counts those refuted.
#[derive(Debug, Default)]
pub(crate) struct CubeQueue {
    taken: AtomicUsize,
    refuted: AtomicUsize,
}

impl CubeQueue {
    /// One of `cases` that nobody has taken yet.
    pub fn take(&self, cases: usize) -> Option<usize> {
        Some(self.taken.fetch_add(1, SeqCst)).filter(|&case| case < cases)
    }

    /// Records that a case has no solution, and returns whether it was the last.
    pub fn refute(&self, cases: usize) -> bool {
        self.refuted.fetch_add(1, SeqCst) + 1 == cases
    }
}

/// What came of a lane's work on a question.
pub(crate) enum Attempt {
    Model(Assignment),
    /// Every cube is refuted, by whichever lane.
    Refuted,
    /// The credit is spent.
    Paused,
    /// Other lanes hold the last cubes.
    NoCubeLeft,
}

/// One lane's part in one question. By default it has the question to itself, as one empty cube.
pub(crate) struct CubeSolver {
    cubes: Vec<Cube>,
    queue: Arc<CubeQueue>,
    current: Option<usize>,
    pub is_shared: bool,
}

impl Default for CubeSolver {
    fn default() -> Self {
        Self {
            cubes: vec![Cube::default()],
            queue: Arc::default(),
            current: None,
            is_shared: false,
        }
    }
}

impl CubeSolver {
    /// Every lane that shares `queue` must give choices of the same sizes and meanings, and the same `count`.
    pub fn shared(choices: &[Vec<Lit>], count: usize, queue: &Arc<CubeQueue>) -> Self {
        Self {
            cubes: split_into_cubes(choices, count, |_| false),
            queue: queue.clone(),
            current: None,
            is_shared: true,
        }
    }

    /// Solves cubes under `assumptions` while `credit` lasts.
    pub fn advance(
        &mut self,
        solver: &mut Solver,
        assumptions: &[Lit],
        credit: &mut Work,
        cost_of_conflict: Work,
        session: &Session,
    ) -> Result<Attempt, Failure> {
        while *credit > 0 {
            let Some(index) = self.current.or_else(|| self.queue.take(self.cubes.len())) else {
                return Ok(Attempt::NoCubeLeft);
            };
            let conflicts =
                ((*credit / cost_of_conflict) as u64).max(session.options.tuning.least_conflicts);
            let before = solver.conflicts();
            let status = solver.solve(
                &[assumptions, &self.cubes[index].assumptions()].concat(),
                Some(conflicts),
            )?;
            let spent = solver
                .conflicts()
                .zip(before)
                .map(|(after, before)| (after - before + 1) as Work * cost_of_conflict);
            *credit -= spent.unwrap_or(*credit / 16 + 1);
            self.current = None;
            match status {
                Status::Satisfiable(model) => return Ok(Attempt::Model(model)),
                Status::OverBudget => (self.current, *credit) = (Some(index), 0),
                Status::Unsatisfiable if self.queue.refute(self.cubes.len()) => {
                    self.is_shared.then(|| session.count("shared refutations"));
                    return Ok(Attempt::Refuted);
                }
                Status::Unsatisfiable => session.count("cubes"),
            }
        }
        Ok(Attempt::Paused)
    }
}
