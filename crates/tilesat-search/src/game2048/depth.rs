//! Iterative deepening from the last layer that breadth-first search could hold.
//!
//! For one length after another, the threads take the positions of that layer as roots, and [`Dive`] from each.

use std::cmp::Reverse;

use tilesat_prepare::Bound;

use super::breadth::BreadthFirst;
use super::dive::{Dive, Wins};
use super::rules::{Rules, actions_to};
use super::threads::{Load, WorkQueue};
use super::{Batch, Win};

/// With a win in hand, so many last lengths are tried in one go, since the last costs as much as all before it.
const LENGTHS_AT_ONCE: u32 = 2;

pub(super) struct DepthFirst {
    workers: Vec<Worker>,
    /// The positions that are yet to be tried at this length.
    roots: WorkQueue,
    /// The fewest moves that are not refuted.
    shortest: u32,
    /// The most moves of the plays being tried. `None` between two lengths.
    length: Option<u32>,
}

/// Aligned, so that no two share a cache line.
#[repr(align(128))]
struct Worker {
    dive: Dive,
    /// The number of the position that it dives from.
    root: u32,
    /// The value of the win at which its last batch ended.
    win: Option<u128>,
}

impl DepthFirst {
    pub fn new(rules: &Rules, breadth: &BreadthFirst) -> Self {
        let mut workers = Vec::new();
        for _ in 0..rules.threads.count {
            let mut root = rules.blank();
            root.plies = breadth.plies;
            workers.push(Worker {
                dive: Dive::new(root, Wins::SomeShortest),
                root: 0,
                win: None,
            });
        }
        Self {
            workers,
            roots: WorkQueue::default(),
            shortest: rules.moves(breadth.plies) + 1,
            length: None,
        }
    }

    /// Goes on with the present length, or begins the next.
    pub fn run_batch(&mut self, rules: &Rules, breadth: &BreadthFirst, bound: Bound) -> Batch {
        let Some(wanted) = bound.wanted(self.shortest) else {
            return Batch::exhausted();
        };
        let length = match self.length {
            Some(length) => length.min(bound.horizon()),
            None => self.begin_length(rules, breadth, &bound, wanted),
        };

        let positions = self.dive(rules, breadth, wanted, length);
        let mut batch = Batch {
            positions,
            win: self.best_win(rules, breadth),
            ..Batch::default()
        };

        let is_finished =
            self.roots.is_empty() && self.workers.iter().all(|worker| worker.dive.is_over());
        if is_finished {
            self.shortest = length + 1;
            self.length = None;
            batch.finished_length = Some(length);
            batch.is_last = !self.workers.iter().any(|worker| worker.dive.was_cut_short);
        } else {
            self.length = Some(length);
        }
        batch
    }

    /// Chooses the next length and returns it. Queues its roots, unless the ceiling refutes it.
    fn begin_length(
        &mut self,
        rules: &Rules,
        breadth: &BreadthFirst,
        bound: &Bound,
        wanted: u128,
    ) -> u32 {
        let is_near_the_end = wanted == bound.most_reward()
            && bound.horizon() <= self.shortest.saturating_add(LENGTHS_AT_ONCE);
        let length = if is_near_the_end {
            bound.horizon()
        } else {
            self.shortest.min(bound.horizon())
        };

        let is_possible = rules.may_reach_from_start(wanted, length);
        self.roots = WorkQueue::new(if is_possible {
            breadth.layer.clone()
        } else {
            0..0
        });
        for worker in &mut self.workers {
            worker.dive.was_cut_short = !is_possible;
        }
        length
    }

    /// Each worker dives until it finds a win, or runs out of quota or of roots. Returns the positions made.
    fn dive(&mut self, rules: &Rules, breadth: &BreadthFirst, wanted: u128, length: u32) -> usize {
        let roots = &self.roots;
        let load = if roots.is_empty() {
            Load::Light
        } else {
            Load::Heavy
        };

        rules.threads.run(&mut self.workers, load, |worker, quota| {
            let mut positions_left = quota;
            loop {
                worker.win = worker
                    .dive
                    .next_win(rules, wanted, length, &mut positions_left);
                if worker.win.is_some() || positions_left == 0 {
                    break;
                }
                let Some(root) = roots.take() else {
                    break;
                };
                breadth
                    .visited
                    .positions
                    .unpack(rules, root, &mut worker.dive.root);
                worker.root = root as u32;
                worker.dive.begin(rules);
                positions_left -= 1;
            }
            quota - positions_left
        })
    }

    /// The shortest win of the last batch, and of those the one with the highest value.
    fn best_win(&self, rules: &Rules, breadth: &BreadthFirst) -> Option<Win> {
        let winner = self
            .workers
            .iter()
            .filter(|worker| worker.win.is_some())
            .max_by_key(|worker| (Reverse(worker.dive.depth), worker.win))?;

        let mut actions = actions_to(breadth.visited.origins(), winner.root);
        actions.extend(winner.dive.actions());
        Some(Win {
            play: rules.play(actions),
            value: winner.win?,
        })
    }
}
