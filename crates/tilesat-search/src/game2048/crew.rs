//! Workers that expand a layer of positions between them, a batch at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use tilesat_prepare::Bound;

use super::rules::{Action, Position, Rules, Successors};
use super::table::Shelf;

/// A thread is worth starting for so many slices.
const SLICES_A_THREAD: usize = 4;

/// Numbers that threads take one at a time.
#[derive(Default)]
pub(super) struct Queue {
    next: AtomicUsize,
    end: usize,
}

impl Queue {
    pub fn new(numbers: Range<usize>) -> Self {
        Self {
            next: numbers.start.into(),
            end: numbers.end,
        }
    }

    pub fn take(&self) -> Option<usize> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < self.end)
    }

    pub fn len(&self) -> usize {
        self.end.saturating_sub(self.next.load(Ordering::Relaxed))
    }
}

/// Has each worker make up to a quota of positions, on a thread of its own if there is `plenty` to do. Returns their sum.
pub(super) fn share<W: Send>(
    rules: &Rules,
    workers: &mut [W],
    plenty: bool,
    work: impl Fn(&mut W, usize) -> usize + Sync,
) -> usize {
    match workers {
        [own, others @ ..] if plenty && !others.is_empty() => std::thread::scope(|scope| {
            let (work, quota) = (&work, SLICES_A_THREAD * rules.slice);
            let threads: Vec<_> = others
                .iter_mut()
                .map(|other| scope.spawn(move || work(other, quota)))
                .collect();
            let made = work(own, quota);
            threads.into_iter().fold(made, |made, thread| {
                made + thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        }),
        _ => workers
            .iter_mut()
            .map(|worker| work(worker, rules.slice))
            .sum(),
    }
}

/// A position that is worth keeping, by its origin, with its hash and the caller's rating.
pub(super) struct Child<R> {
    pub origin: (u32, Action),
    pub hash: u64,
    pub rating: R,
}

/// Aligned, so that no two share a cache line.
#[repr(align(128))]
struct Worker<R> {
    /// The number of the position whose successors it is stepping through.
    busy_with: Option<usize>,
    parent: Position,
    successors: Successors,
    children: Vec<Child<R>>,
    packed: Shelf,
    win: Option<((u32, Action), u128)>,
}

pub(super) struct Crew<R> {
    workers: Vec<Worker<R>>,
    parents: Queue,
}

impl<R: Send> Crew<R> {
    pub fn new(rules: &Rules, counts_points: bool) -> Self {
        let worker = |_| Worker {
            busy_with: None,
            parent: rules.blank(),
            successors: Successors::new(rules, counts_points),
            children: Vec::new(),
            packed: Shelf::default(),
            win: None,
        };
        Self {
            workers: (0..rules.threads).map(worker).collect(),
            parents: Queue::default(),
        }
    }

    /// Turns to these positions, each after so many plies.
    pub fn begin(&mut self, parents: Range<usize>, plies: u32) {
        self.parents = Queue::new(parents);
        self.workers
            .iter_mut()
            .for_each(|worker| (worker.busy_with, worker.parent.plies) = (None, plies));
    }

    pub fn is_done(&self) -> bool {
        self.parents.len() == 0 && self.workers.iter().all(|worker| worker.busy_with.is_none())
    }

    /// Makes one batch of successors, and keeps those that get a rating. Returns how many it made.
    pub fn expand(
        &mut self,
        rules: &Rules,
        shelf: &Shelf,
        bound: Bound,
        rate: impl Fn(usize, &Successors, &Bound) -> Option<R> + Sync,
    ) -> usize {
        share(
            rules,
            &mut self.workers,
            self.parents.len() > rules.slice / 2,
            |worker, quota| {
                let Worker {
                    busy_with,
                    parent,
                    successors,
                    children,
                    packed,
                    win,
                } = worker;
                let (mut made, mut bound) = (0, bound);
                children.clear();
                packed.clear();
                *win = None;
                while made < quota {
                    let Some(index) = busy_with.filter(|_| successors.advance(rules, parent))
                    else {
                        *busy_with = self.parents.take();
                        let Some(index) = *busy_with else { break };
                        shelf.unpack(rules, index, parent);
                        successors.restart(|_| true, 0);
                        continue;
                    };
                    let (child, origin) = (&successors.child, (index as u32, successors.action));
                    if bound.tighten(child.value, rules.moves(child.plies)) {
                        *win = Some((origin, child.value));
                    }
                    children.extend(rate(index, successors, &bound).map(|rating| Child {
                        origin,
                        hash: packed.pack(rules, child),
                        rating,
                    }));
                    made += 1;
                }
                made
            },
        )
    }

    /// The children of the last batch, each with its packed position.
    pub fn children(&self) -> impl Iterator<Item = (&Child<R>, &[u8])> {
        self.workers.iter().flat_map(|worker| {
            worker
                .children
                .iter()
                .zip((0..).map(|index| worker.packed.get(index)))
                .take(worker.children.len())
        })
    }

    /// The origin and the value of the last batch's best successor, if that beat the bound.
    pub fn win(&self) -> Option<((u32, Action), u128)> {
        self.workers
            .iter()
            .filter_map(|worker| worker.win)
            .max_by_key(|win| win.1)
    }
}
