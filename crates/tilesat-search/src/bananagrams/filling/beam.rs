//! A beam search over frontiers, which proves nothing when it fails.
//!
//! A frontier's score estimates the logarithm of its number of fillings: the orders of the labels
//! that are left, times the chance that an order suits every row, times the chance that it suits
//! every column. So awkward letters go early, and vowels and holes are kept in proportion.

use std::hash::BuildHasher;
use std::rc::Rc;

use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tilesat_prepare::bananagrams::Layout;

use super::automaton::PackedAutomaton;
use super::fill_box::{BoxCell, FillBox};
use super::frontier::Frontier;
use super::label::{CellLabel, LABELS, pop_lowest};
use super::likelihood::{PerLabel, edge_gains};
use crate::bananagrams::outcome::SearchOutcome;

/// What each island takes from a score.
const ISLAND_PENALTY: f32 = 1.0;
/// The most that chance adds to a score at each cell.
const NOISE: f32 = 0.3;
/// The share of a label that the rack lacks. It keeps logarithms finite.
const LEAST_SHARE: f64 = 1e-9;
/// Children are taken in batches, of which at most about so many make a layer.
const BATCHES_A_LAYER: usize = 8;
/// The memory for one place in the beam, in frontiers: two layers, and the children between.
const FRONTIERS_A_PLACE: usize = 4;

const STEPS_AN_EDGE: i64 = 30;
const STEPS_A_LAYER: i64 = 320;
const STEPS_A_FRONTIER: i64 = 80;

struct ScoredFrontier {
    score: f32,
    frontier: Frontier,
}

/// How a frontier comes from one in the layer before.
#[derive(Clone, Copy)]
struct BackPointer {
    parent: u32,
    label: CellLabel,
}

/// A frontier of the next layer, before it is worked out.
#[derive(Clone, Copy)]
struct ScoredChild {
    score: f32,
    from: BackPointer,
}

/// A beam search that can pause between cells.
pub struct FillingBeam<'a> {
    fill_box: FillBox<'a>,
    /// Each label's share of the cells.
    shares: PerLabel,
    /// For each row, the gain of each edge of its automaton.
    row_gains: Vec<Rc<[f32]>>,
    /// The same for each column.
    column_gains: Vec<Rc<[f32]>>,
    /// The logarithm of each count that a label can have.
    logarithms: Vec<f32>,
    width: usize,
    layer: Vec<ScoredFrontier>,
    /// For each cell so far, where each frontier after it came from.
    history: Vec<Vec<BackPointer>>,
}

impl<'a> FillingBeam<'a> {
    /// The memory that a beam takes for each frontier that it keeps in a box of so many cells.
    pub fn bytes_a_frontier(cells: usize) -> usize {
        FRONTIERS_A_PLACE * size_of::<Frontier>() + size_of::<BackPointer>() * cells
    }

    /// It must be [restarted](Self::restart) before it runs. Its preparation is paid from `steps`.
    pub fn new(fill_box: FillBox<'a>, steps: &mut i64) -> Self {
        let shares = label_shares(&fill_box);

        // Lines that share an automaton share its gains too.
        let mut known = FxHashMap::default();
        let mut gains_of = |automaton: &Rc<PackedAutomaton>| {
            let gains = known.entry(Rc::as_ptr(automaton)).or_insert_with(|| {
                *steps -= STEPS_AN_EDGE * automaton.edge_count() as i64;
                Rc::<[f32]>::from(edge_gains(automaton, &shares))
            });
            Rc::clone(gains)
        };
        let row_gains = fill_box.rows.iter().map(&mut gains_of).collect();
        let column_gains = fill_box.columns.iter().map(&mut gains_of).collect();

        let counts = 0..=fill_box.cell_count();
        Self {
            fill_box,
            shares,
            row_gains,
            column_gains,
            logarithms: counts.map(|count| (count as f32).ln()).collect(),
            width: 0,
            layer: Vec::new(),
            history: Vec::new(),
        }
    }

    /// Starts again, to keep `width` frontiers a cell.
    pub fn restart(&mut self, width: usize) {
        self.width = width;
        self.history.clear();
        self.layer = match self.fill_box.start() {
            Some(frontier) => vec![ScoredFrontier {
                score: 0.0,
                frontier,
            }],
            None => Vec::new(),
        };
    }

    /// Searches while `steps` last. [`SearchOutcome::Refuted`] says only that this try is over.
    pub fn run(&mut self, steps: &mut i64, rng: &mut impl Rng) -> SearchOutcome {
        while !self.layer.is_empty() && self.history.len() < self.fill_box.cell_count() {
            if *steps <= 0 {
                return SearchOutcome::Paused;
            }
            *steps -= STEPS_A_LAYER + STEPS_A_FRONTIER * self.layer.len() as i64;

            let cell = self.fill_box.cell_at(self.history.len());
            let mut children = self.children(cell, rng);
            self.keep_best(&mut children, cell);
        }

        let found = (0..self.layer.len()).find_map(|index| self.trace_back(index));
        self.layer = Vec::new();
        self.history = Vec::new();
        found.map_or(SearchOutcome::Refuted, SearchOutcome::Found)
    }

    /// Each way to give `cell` a label, from each frontier of the layer.
    fn children(&self, cell: BoxCell, rng: &mut impl Rng) -> Vec<ScoredChild> {
        let fill_box = &self.fill_box;
        let across = &fill_box.rows[cell.row];
        let down = &fill_box.columns[cell.column];
        let row_gains = &self.row_gains[cell.row];
        let column_gains = &self.column_gains[cell.column];

        let mut children = Vec::new();
        for (parent, ScoredFrontier { score, frontier }) in (0..).zip(&self.layer) {
            let column_state = frontier.column_states[cell.column];
            let mut options = fill_box.options(frontier, cell);

            while options != 0 {
                let label = pop_lowest(&mut options);
                if fill_box.blocks_next_cell(frontier, cell, label) {
                    continue;
                }

                let in_rack = self.rack_gain(frontier, label);
                let in_row = row_gains[across.edge_index(frontier.row_state, label)];
                let in_column = column_gains[down.edge_index(column_state, label)];
                let noise = NOISE * rng.random::<f32>();
                children.push(ScoredChild {
                    score: score + in_rack + in_row + in_column + noise,
                    from: BackPointer { parent, label },
                });
            }
        }
        children
    }

    /// The logarithm of how many of `label` are left. A blank counts as the label's share of one.
    #[inline]
    fn rack_gain(&self, frontier: &Frontier, label: CellLabel) -> f32 {
        let label = usize::from(label);
        match frontier.rack[label] {
            0 => (f64::from(frontier.blanks) * self.shares[label]).ln() as f32,
            left => self.logarithms[usize::from(left)],
        }
    }

    /// Makes a layer of the best children. Some prove dead or equal to another, so it takes batches
    /// until the layer is full.
    fn keep_best(&mut self, children: &mut [ScoredChild], cell: BoxCell) {
        let mut layer = Vec::new();
        let mut back_pointers = Vec::new();
        let mut seen = FxHashSet::default();
        let mut untried = children;

        while layer.len() < self.width && !untried.is_empty() {
            let least_batch = self.width / BATCHES_A_LAYER + 1;
            let wanted = (self.width - layer.len()).max(least_batch);
            let count = wanted.min(untried.len());
            untried.select_nth_unstable_by(count - 1, |first, second| {
                second.score.total_cmp(&first.score)
            });
            let (batch, rest) = untried.split_at_mut(count);
            untried = rest;

            for child in &*batch {
                let before = &self.layer[child.from.parent as usize].frontier;
                let mut frontier = *before;
                let is_alive = self.fill_box.advance(&mut frontier, cell, child.from.label);
                if !is_alive || !seen.insert(FxBuildHasher.hash_one(frontier)) {
                    continue;
                }

                let new_islands = island_count(&frontier) - island_count(before);
                let score = child.score - ISLAND_PENALTY * new_islands;
                layer.push(ScoredFrontier { score, frontier });
                back_pointers.push(child.from);
            }
        }

        self.layer = layer;
        self.history.push(back_pointers);
    }

    /// The grid behind a frontier of the last layer, if its words obey the house rules.
    fn trace_back(&self, mut index: usize) -> Option<Layout> {
        let mut labels = Vec::new();
        for back_pointers in self.history.iter().rev() {
            let BackPointer { parent, label } = back_pointers[index];
            labels.push(label);
            index = parent as usize;
        }
        self.fill_box.layout(labels.into_iter().rev())
    }
}

fn island_count(frontier: &Frontier) -> f32 {
    frontier.island_numbers.count_ones() as f32
}

/// Each label's share of the cells, with the blanks spread evenly over the letters.
fn label_shares(fill_box: &FillBox) -> PerLabel {
    let holes = fill_box.hole_count() as f32;
    let counts = std::iter::once(holes).chain(fill_box.problem.rack.wanted());

    let mut shares = [LEAST_SHARE; LABELS];
    for (share, count) in shares.iter_mut().zip(counts) {
        *share += f64::from(count) / fill_box.cell_count() as f64;
    }
    shares
}
