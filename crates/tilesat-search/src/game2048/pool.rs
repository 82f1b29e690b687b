//! Workers that expand a layer of positions between them, a batch at a time.
//!
//! Each takes parents from a shared queue, and collects their children in buffers of its own. The caller reads those
//! after the batch, so no table is shared between threads.

use std::ops::Range;

use tilesat_prepare::Bound;

use super::arena::PositionArena;
use super::rules::{Origin, Position, Rules};
use super::slide::Points;
use super::successors::{Directions, Successors};
use super::threads::{Load, WorkQueue};

/// A position that is worth keeping.
pub(super) struct Child<R> {
    pub origin: Origin,
    pub hash: u64,
    /// What the caller made of it.
    pub rating: R,
}

/// A position that beats the bound.
#[derive(Clone, Copy)]
pub(super) struct WinningChild {
    pub origin: Origin,
    pub value: u128,
}

/// Aligned, so that no two share a cache line.
#[repr(align(128))]
struct Worker<R> {
    /// The number of the position whose successors it is stepping through. A batch may end in the middle of those.
    parent_index: Option<usize>,
    parent: Position,
    successors: Successors,
    children: Vec<Child<R>>,
    /// The position of each of `children`.
    packed: PositionArena,
    win: Option<WinningChild>,
}

impl<R> Worker<R> {
    fn new(rules: &Rules, points: Points) -> Self {
        Self {
            parent_index: None,
            parent: rules.blank(),
            successors: Successors::new(rules, points),
            children: Vec::new(),
            packed: PositionArena::default(),
            win: None,
        }
    }

    /// Makes the next successor, of a new parent if need be, and returns the parent's number. `None` if none is left.
    #[inline]
    fn next_successor(
        &mut self,
        rules: &Rules,
        layer: &PositionArena,
        parents: &WorkQueue,
    ) -> Option<usize> {
        loop {
            if self.parent_index.is_some() && self.successors.advance(rules, &self.parent) {
                return self.parent_index;
            }
            self.parent_index = parents.take();
            layer.unpack(rules, self.parent_index?, &mut self.parent);
            self.successors.restart(Directions::ALL, 0);
        }
    }
}

/// One worker for each thread. `R` is the rating that the search gives to a child.
pub(super) struct WorkerPool<R> {
    workers: Vec<Worker<R>>,
    parents: WorkQueue,
}

impl<R: Send> WorkerPool<R> {
    pub fn new(rules: &Rules, points: Points) -> Self {
        Self {
            workers: (0..rules.threads.count)
                .map(|_| Worker::new(rules, points))
                .collect(),
            parents: WorkQueue::default(),
        }
    }

    /// Turns to the positions with these numbers, each after so many plies.
    pub fn begin_layer(&mut self, parents: Range<usize>, plies: u32) {
        self.parents = WorkQueue::new(parents);
        for worker in &mut self.workers {
            worker.parent_index = None;
            worker.parent.plies = plies;
        }
    }

    pub fn has_finished_layer(&self) -> bool {
        self.parents.is_empty()
            && self
                .workers
                .iter()
                .all(|worker| worker.parent_index.is_none())
    }

    /// Makes one batch of successors, and keeps those that get a rating. Returns how many it made.
    ///
    /// `rate` is given the parent's number in `layer`, the successor, and the bound as the worker now knows it.
    pub fn expand(
        &mut self,
        rules: &Rules,
        layer: &PositionArena,
        bound: Bound,
        rate: impl Fn(usize, &Successors, &Bound) -> Option<R> + Sync,
    ) -> usize {
        let parents = &self.parents;
        let load = if parents.len() > rules.slice / 2 {
            Load::Heavy
        } else {
            Load::Light
        };

        rules.threads.run(&mut self.workers, load, |worker, quota| {
            worker.children.clear();
            worker.packed.clear();
            worker.win = None;

            let mut bound = bound;
            let mut made = 0;
            while made < quota
                && let Some(parent) = worker.next_successor(rules, layer, parents)
            {
                made += 1;
                let child = &worker.successors.child;
                let origin = Origin {
                    parent: parent as u32,
                    action: worker.successors.action,
                };
                if child.may_end && bound.tighten(child.value, rules.moves(child.plies)) {
                    worker.win = Some(WinningChild {
                        origin,
                        value: child.value,
                    });
                }
                if let Some(rating) = rate(parent, &worker.successors, &bound) {
                    let hash = worker.packed.pack(rules, child);
                    worker.children.push(Child {
                        origin,
                        hash,
                        rating,
                    });
                }
            }
            made
        })
    }

    /// The children of the last batch, each with its packed position.
    pub fn children(&self) -> impl Iterator<Item = (&Child<R>, &[u8])> {
        self.workers.iter().flat_map(|worker| {
            let numbered = worker.children.iter().enumerate();
            numbered.map(|(index, child)| (child, worker.packed.get(index)))
        })
    }

    /// The best successor of the last batch, if it beat the bound.
    pub fn win(&self) -> Option<WinningChild> {
        let wins = self.workers.iter().filter_map(|worker| worker.win);
        wins.max_by_key(|win| win.value)
    }
}
