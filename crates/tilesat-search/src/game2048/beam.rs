//! Beam search: breadth first, keeping only the most promising positions of each layer.
//!
//! It proves nothing, but puts a win in hand and tightens the bound for the exact search. Each beam is wider than the
//! last, until memory forbids that or a beam has had to drop nothing.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;
use tilesat_model::Spawns;
use tilesat_prepare::Bound;

use super::arena::PositionArena;
use super::pool::{Child, WorkerPool};
use super::promise::{Promise, Snake, chose_unpaired_two};
use super::rules::{Origin, Rules};
use super::slide::Points;
use super::{Batch, Win};

/// A beam gives up after this many layers that bring nothing more promising.
const MOST_LAYERS_WITHOUT_PROGRESS: u32 = 100;
const FIRST_WIDTH: usize = 8;
const WIDENING_FACTOR: usize = 4;
/// What a beam keeps of each position of its earlier layers.
const BYTES_A_SEEN_POSITION: usize = 32;

/// A series of beams.
pub(super) struct BeamSearch {
    memory_limit: usize,
    width: usize,
    workers: WorkerPool<Promise>,
    snake: Snake,
    /// The beams begun since the last better play was found.
    beams_without_win: u32,
    is_spent: bool,
    current: Option<Beam>,
}

impl BeamSearch {
    pub fn new(rules: &Rules, memory_limit: usize) -> Self {
        let points = if rules.game.spawns == Spawns::NONE {
            Points::Counted
        } else {
            Points::Ignored
        };
        Self {
            memory_limit,
            width: FIRST_WIDTH,
            workers: WorkerPool::new(rules, points),
            snake: Snake::best_for(rules),
            beams_without_win: 0,
            is_spent: false,
            current: None,
        }
    }

    /// Whether a wider beam would not fit, or would see nothing new.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Whether wider beams have stopped finding better plays.
    pub fn has_stalled(&self) -> bool {
        self.beams_without_win > 2
    }

    /// Expands some of the present beam's layer, or begins the next beam.
    pub fn run_batch(&mut self, rules: &Rules, bound: Bound) -> Batch {
        if self.current.is_none() {
            self.workers.begin_layer(0..1, 0);
            self.beams_without_win += 1;
        }
        let beam = self.current.get_or_insert_with(|| Beam::at_start(rules));

        let positions =
            self.workers
                .expand(rules, &beam.layer, bound, |parent, successors, bound| {
                    if chose_unpaired_two(rules, successors)
                        || !rules.may_beat(&successors.child, bound)
                    {
                        return None;
                    }
                    Some(Promise::of(
                        rules,
                        &self.snake,
                        successors,
                        beam.layer_points[parent],
                    ))
                });
        for (child, packed) in self.workers.children() {
            beam.add_candidate(child, packed, self.memory_limit);
        }

        let win = self.workers.win().map(|child| Win {
            play: rules.play(beam.renumbered(child.origin).actions(&beam.origins)),
            value: child.value,
        });
        if win.is_some() {
            self.beams_without_win = 0;
        }

        if self.workers.has_finished_layer() {
            beam.choose_next_layer(self.width);
            self.workers.begin_layer(0..beam.layer.len(), beam.plies);
            if beam.has_ended() {
                self.is_spent = beam.ran_out_of_memory || !beam.has_dropped;
                self.width *= WIDENING_FACTOR;
                self.current = None;
            }
        }
        Batch {
            positions,
            win,
            ..Batch::default()
        }
    }
}

/// One beam, from the start.
#[derive(Default)]
struct Beam {
    /// The origins of all positions kept. The layer is the last of them.
    origins: Vec<Origin>,
    layer: PositionArena,
    /// The points of the play to each position of the layer.
    layer_points: Vec<f64>,
    /// The plies that lead to the layer.
    plies: u32,
    /// The hashes of the positions kept and of the candidates. A collision only loses a candidate.
    seen: FxHashSet<u64>,
    candidates: Vec<Candidate>,
    candidate_positions: PositionArena,
    best_promise: Promise,
    layers_since_best: u32,
    /// Some layer had more candidates than the beam is wide.
    has_dropped: bool,
    ran_out_of_memory: bool,
}

/// A position that may get into the next layer.
struct Candidate {
    promise: Promise,
    hash: u64,
    origin: Origin,
    /// Its number in [`Beam::candidate_positions`].
    index: usize,
}

impl Candidate {
    /// Hashes break ties, so that the order in which threads found them does not matter.
    fn best_first(&self, other: &Self) -> Ordering {
        let by_promise = other
            .promise
            .partial_cmp(&self.promise)
            .unwrap_or(Ordering::Equal);
        by_promise.then(self.hash.cmp(&other.hash))
    }
}

impl Beam {
    fn at_start(rules: &Rules) -> Self {
        Self {
            origins: vec![Origin::default()],
            layer: PositionArena::with_start(rules),
            layer_points: vec![0.0],
            ..Self::default()
        }
    }

    fn has_ended(&self) -> bool {
        self.layer.len() == 0 || self.layers_since_best >= MOST_LAYERS_WITHOUT_PROGRESS
    }

    fn memory(&self) -> usize {
        self.layer.memory()
            + self.candidate_positions.memory()
            + size_of_val(&self.candidates[..])
            + BYTES_A_SEEN_POSITION * self.seen.len()
    }

    /// Workers number a parent within the layer. This numbers it among all the positions kept.
    fn renumbered(&self, origin: Origin) -> Origin {
        let first_of_layer = (self.origins.len() - self.layer.len()) as u32;
        Origin {
            parent: first_of_layer + origin.parent,
            ..origin
        }
    }

    /// Takes a child, unless it has been seen or memory is full.
    fn add_candidate(&mut self, child: &Child<Promise>, packed: &[u8], memory_limit: usize) {
        if self.memory() > memory_limit {
            self.ran_out_of_memory = true;
        } else if self.seen.insert(child.hash) {
            self.candidates.push(Candidate {
                promise: child.rating,
                hash: child.hash,
                origin: self.renumbered(child.origin),
                index: self.candidate_positions.len(),
            });
            self.candidate_positions.push(packed);
        }
    }

    /// Makes the best `width` candidates the layer.
    fn choose_next_layer(&mut self, width: usize) {
        if self.candidates.len() > width {
            self.candidates
                .select_nth_unstable_by(width, Candidate::best_first);
            for dropped in self.candidates.drain(width..) {
                self.seen.remove(&dropped.hash);
            }
            self.has_dropped = true;
        }

        self.layer.clear();
        self.layer_points.clear();
        self.plies += 1;
        self.layers_since_best += 1;
        for candidate in self.candidates.drain(..) {
            self.layer
                .push(self.candidate_positions.get(candidate.index));
            self.layer_points.push(candidate.promise.points);
            self.origins.push(candidate.origin);

            // A beam that has fallen behind the ideal play may still make progress.
            let mut promise = candidate.promise;
            promise.is_on_time = false;
            if promise > self.best_promise {
                self.best_promise = promise;
                self.layers_since_best = 0;
            }
        }
        self.candidate_positions.clear();
    }
}
