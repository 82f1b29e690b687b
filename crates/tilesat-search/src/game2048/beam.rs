//! Beam search: it proves nothing, but puts a win in hand and tightens the bound for the exact search.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use tilesat_model::{Measure, Spawns};
use tilesat_prepare::Bound;

use super::Batch;
use super::crew::Crew;
use super::rules::{Action, Position, Rules, Successors};
use super::table::{Shelf, line_to};

/// A beam gives up after this many layers that bring nothing more promising.
const PATIENCE: u32 = 100;
const NARROWEST: usize = 8;
const WIDENING: usize = 4;
/// Beyond so many cells of a snake, weights that halve no longer count.
const LONGEST_SNAKE: usize = 48;
/// What a beam keeps of each position of its earlier layers.
const BYTES_A_STEP: usize = 32;

/// How promising a position is: larger is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Promise {
    /// Whether the ceiling still allows the fewest moves that it allows from the start.
    is_on_time: bool,
    worth: f64,
    /// The points of the play so far, which favour large merges made early.
    points: f64,
}

/// Each run is wider than the last, until memory forbids that or a run has had to drop nothing.
pub(super) struct Beam {
    memory: usize,
    width: usize,
    crew: Crew<Promise>,
    /// Where tiles spawn: cells in the order in which a player lines up tiles, largest first.
    snake: Vec<usize>,
    /// The runs since the last that found a better play.
    fruitless: u32,
    is_spent: bool,
    run: Option<Run>,
}

#[derive(Default)]
struct Run {
    plies: u32,
    /// The origins of all positions kept. The layer is the last of them.
    origins: Vec<(u32, Action)>,
    layer: Shelf,
    points: Vec<f64>,
    /// The hashes of those positions and of the candidates. A collision only loses a candidate.
    seen: FxHashSet<u64>,
    candidates: Vec<Candidate>,
    packed: Shelf,
    /// The best promise so far, and the layers since.
    record: (Promise, u32),
    has_dropped: bool,
    is_cramped: bool,
}

struct Candidate {
    promise: Promise,
    hash: u64,
    origin: (u32, Action),
    index: usize,
}

impl Beam {
    pub fn new(rules: &Rules, memory: usize) -> Self {
        let crew = Crew::new(rules, rules.game.spawns == Spawns::NONE);
        Self {
            memory,
            width: NARROWEST,
            crew,
            snake: snake(rules),
            fruitless: 0,
            is_spent: false,
            run: None,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Whether wider runs have stopped finding better plays.
    pub fn has_stalled(&self) -> bool {
        self.fruitless > 2
    }

    /// One batch.
    pub fn run(&mut self, rules: &Rules, bound: Bound) -> Batch {
        let run = self.run.get_or_insert_with(|| {
            self.crew.begin(0..1, 0);
            self.fruitless += 1;
            Run {
                origins: vec![<_>::default()],
                layer: Shelf::of_start(rules),
                points: vec![0.0],
                ..Run::default()
            }
        });
        let positions = self
            .crew
            .expand(rules, &run.layer, bound, |parent, successors, bound| {
                let is_wanted =
                    !is_idle_two(rules, successors) && rules.has_hope(&successors.child, bound);
                is_wanted.then(|| run.promise(rules, &self.snake, parent, successors))
            });
        let first = (run.origins.len() - run.layer.len()) as u32;
        for (child, packed) in self.crew.children() {
            run.is_cramped |= run.memory() > self.memory;
            if run.memory() <= self.memory && run.seen.insert(child.hash) {
                let (origin, index) = ((first + child.origin.0, child.origin.1), run.packed.len());
                run.candidates.push(Candidate {
                    promise: child.rating,
                    hash: child.hash,
                    origin,
                    index,
                });
                run.packed.push(packed);
            }
        }
        let play = |(parent, action)| {
            rules.play(
                line_to(&run.origins, first + parent)
                    .into_iter()
                    .chain([action]),
            )
        };
        let win = self.crew.win().map(|(origin, value)| (play(origin), value));
        self.fruitless *= u32::from(win.is_none());
        if self.crew.is_done() {
            run.choose_layer(self.width);
            self.crew.begin(0..run.layer.len(), run.plies);
            if run.layer.len() == 0 || run.record.1 >= PATIENCE {
                (self.is_spent, self.width) =
                    (run.is_cramped || !run.has_dropped, self.width * WIDENING);
                self.run = None;
            }
        }
        Batch {
            positions,
            win,
            ..Batch::default()
        }
    }
}

impl Run {
    fn memory(&self) -> usize {
        self.layer.memory()
            + self.packed.memory()
            + size_of_val(&self.candidates[..])
            + BYTES_A_STEP * self.seen.len()
    }

    fn promise(
        &self,
        rules: &Rules,
        snake: &[usize],
        parent: usize,
        successors: &Successors,
    ) -> Promise {
        let (child, points) = (
            &successors.child,
            self.points[parent] + successors.merges.points as f64,
        );
        let (most, fewest) = rules.ideal;
        match rules.measure {
            Measure::Tile => Promise {
                is_on_time: !snake.is_empty()
                    && rules.moves(child.plies) < fewest
                    && rules.may_reach(child, most, fewest),
                worth: along(snake, child),
                points,
            },
            Measure::Score => Promise {
                is_on_time: false,
                worth: child.value as f64 + along(snake, child),
                points,
            },
            // Tiles are worth more unmerged.
            Measure::MergingMoves => {
                let tiles = child.cells.iter().filter(|&&exponent| exponent > 0).count() as f64;
                Promise {
                    is_on_time: false,
                    worth: child.value as f64 + tiles / (tiles + 1.0),
                    points,
                }
            }
        }
    }

    fn choose_layer(&mut self, width: usize) {
        let best_first = |a: &Candidate, b: &Candidate| {
            b.promise
                .partial_cmp(&a.promise)
                .unwrap_or(std::cmp::Ordering::Equal)
                .then(a.hash.cmp(&b.hash))
        };
        if self.candidates.len() > width {
            self.candidates.select_nth_unstable_by(width, best_first);
            self.candidates
                .drain(width..)
                .for_each(|dropped| _ = self.seen.remove(&dropped.hash));
            self.has_dropped = true;
        }
        self.layer.clear();
        self.points.clear();
        (self.plies, self.record.1) = (self.plies + 1, self.record.1 + 1);
        for Candidate {
            promise,
            origin,
            index,
            ..
        } in self.candidates.drain(..)
        {
            self.layer.push(self.packed.get(index));
            self.points.push(promise.points);
            self.origins.push(origin);
            let promise = Promise {
                is_on_time: false,
                ..promise
            };
            self.record = if promise > self.record.0 {
                (promise, 0)
            } else {
                self.record
            };
        }
        self.packed.clear();
    }
}

/// A chosen 2 only slows the way to a tile, unless it has another to pair with.
fn is_idle_two(rules: &Rules, Successors { child, action, .. }: &Successors) -> bool {
    let chooses = rules.measure == Measure::Tile && rules.game.spawns == Spawns::Best;
    chooses
        && action.exponent == 1
        && child
            .cells
            .iter()
            .filter(|&&exponent| exponent == 1)
            .count()
            % 2
            == 1
}

/// The tiles along a snake, with weights that halve.
fn along(snake: &[usize], position: &Position) -> f64 {
    let tile = |cell: usize| {
        if position.cells[cell] == 0 {
            0.0
        } else {
            (1u64 << position.cells[cell].min(63)) as f64
        }
    };
    snake
        .iter()
        .rev()
        .fold(0.0, |later, &cell| tile(cell) + later / 2.0)
}

/// Of the eight snakes that start in a corner, the one that suits the start best.
fn snake(rules: &Rules) -> Vec<usize> {
    let board = &rules.game.board;
    if rules.game.spawns == Spawns::NONE {
        return Vec::new();
    }
    let (start, both) = (rules.start(), [true, false]);
    let snakes = iproduct!(both, both, both).map(|(by_columns, from_bottom, from_right)| {
        let length = if by_columns {
            board.rows
        } else {
            board.columns
        };
        let cell = |index: usize| {
            let (line, place) = (index / length, index % length);
            let place = if line % 2 == 1 {
                length - 1 - place
            } else {
                place
            };
            let (row, column) = if by_columns {
                (place, line)
            } else {
                (line, place)
            };
            let row = if from_bottom {
                board.rows - 1 - row
            } else {
                row
            };
            row * board.columns
                + if from_right {
                    board.columns - 1 - column
                } else {
                    column
                }
        };
        (0..board.exponents.len())
            .map(cell)
            .filter(|cell| !board.walls.contains(cell))
            .take(LONGEST_SNAKE)
            .collect_vec()
    });
    snakes
        .max_by(|a, b| along(a, &start).total_cmp(&along(b, &start)))
        .unwrap_or_default()
}
