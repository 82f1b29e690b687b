//! A beam over frontiers, which proves nothing when it fails.
//!
//! A frontier's score estimates the logarithm of its fillings: the orders of the labels that are left, times the chance
//! that an order suits every row, times the chance that it suits every column. So awkward letters go early, and
//! vowels and holes are kept in proportion.

use std::hash::BuildHasher;
use std::rc::Rc;

use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Frame, Frontier, LABELS, Label, Lines};
use crate::bananagrams::Outcome;

/// What each island beyond the first costs, and how far chance moves a score at each cell.
const ISLAND: f32 = 1.0;
const NOISE: f32 = 0.3;

/// What one frontier of a layer costs, in the steps of other searches.
const STEPS_A_FRONTIER: i64 = 80;

/// A search that can pause between cells.
pub struct Beam<'a> {
    frame: Frame<'a>,
    shares: [f64; LABELS],
    /// For each row, and each column: the gain of each edge of its automaton.
    gains: [Vec<Rc<[f32]>>; 2],
    width: usize,
    layer: Vec<(f32, Frontier)>,
    /// For each cell so far and each frontier after it: the one before, and the label.
    trail: Vec<Vec<(u32, Label)>>,
}

impl<'a> Beam<'a> {
    /// The memory that a beam takes for each frontier that it keeps in a box of so many cells.
    pub fn bytes_a_frontier(cells: usize) -> usize {
        4 * size_of::<Frontier>() + 8 * cells
    }

    /// It must be [restarted](Self::restart) before it runs. Its preparation is paid from `steps`.
    pub fn new(frame: Frame<'a>, steps: &mut i64) -> Self {
        let (mut shares, holes) = ([1e-9; LABELS], frame.cells() - frame.problem.size());
        let counts = [holes as f32]
            .into_iter()
            .chain(frame.problem.rack.wanted());
        shares
            .iter_mut()
            .zip(counts)
            .for_each(|(share, count)| *share += f64::from(count) / frame.cells() as f64);
        let mut known = FxHashMap::default();
        let mut gains = |lines: &Rc<Lines>| {
            let gains = known.entry(Rc::as_ptr(lines)).or_insert_with(|| {
                *steps -= 30 * lines.size() as i64;
                Rc::<[f32]>::from(lines.gains(&shares))
            });
            gains.clone()
        };
        let gains =
            [&frame.rows, &frame.columns].map(|lines| lines.iter().map(&mut gains).collect());
        Self {
            frame,
            shares,
            gains,
            width: 0,
            layer: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Starts again, to keep `width` frontiers a cell.
    pub fn restart(&mut self, width: usize) {
        (self.width, self.layer) = (
            width,
            Vec::from_iter(self.frame.start().map(|start| (0.0, start))),
        );
        self.trail.clear();
    }

    /// Searches while `steps` last. [`Outcome::Refuted`] says only that this try is over.
    pub fn run(&mut self, steps: &mut i64, rng: &mut impl Rng) -> Outcome {
        while !self.layer.is_empty() && self.trail.len() < self.frame.cells() {
            if *steps <= 0 {
                return Outcome::Paused;
            }
            *steps -= STEPS_A_FRONTIER * (self.layer.len() as i64 + 4);
            self.fill_cell(rng);
        }
        let found = (0..std::mem::take(&mut self.layer).len() as u32).find_map(|mut index| {
            let mut labels: Vec<Label> = Vec::new();
            for layer in self.trail.iter().rev() {
                labels.push(layer[index as usize].1);
                index = layer[index as usize].0;
            }
            self.frame.layout(labels.into_iter().rev())
        });
        self.trail = Vec::new();
        found.map_or(Outcome::Refuted, Outcome::Found)
    }

    fn fill_cell(&mut self, rng: &mut impl Rng) {
        let (frame, mut children) = (&self.frame, Vec::new());
        let cell = (
            self.trail.len() / frame.width,
            self.trail.len() % frame.width,
        );

        let logarithms: Vec<f32> = (0..=frame.cells())
            .map(|count| (count as f32).ln())
            .collect();
        for (parent, (score, frontier)) in (0..).zip(&self.layer) {
            let mut options = frame.options(frontier, cell);
            while options != 0 {
                let label = options.trailing_zeros() as Label;
                options &= options - 1;
                if frame.blocks_next_cell(frontier, cell, label) {
                    continue;
                }
                let orders = match frontier.rack[usize::from(label)] {
                    0 => (f64::from(frontier.blanks) * self.shares[usize::from(label)]).ln() as f32,
                    left => logarithms[usize::from(left)],
                };
                let in_row = self.gains[0][cell.0][frame.rows[cell.0].edge(frontier.row, label)];
                let in_column = self.gains[1][cell.1]
                    [frame.columns[cell.1].edge(frontier.columns[cell.1], label)];
                children.push((
                    score + orders + in_row + in_column + NOISE * rng.random::<f32>(),
                    parent,
                    label,
                ));
            }
        }
        let best_first = |a: &(f32, u32, Label), b: &(f32, u32, Label)| b.0.total_cmp(&a.0);
        let (mut layer, mut trail, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut untried = &mut children[..];
        while layer.len() < self.width && !untried.is_empty() {
            let count = (self.width - layer.len())
                .max(self.width / 8 + 1)
                .min(untried.len());
            untried.select_nth_unstable_by(count - 1, best_first);
            for &(score, parent, label) in &*untried.split_off_mut(..count).unwrap_or_default() {
                let (before, mut after) = (
                    self.layer[parent as usize].1.numbers,
                    self.layer[parent as usize].1,
                );
                if frame.advance(&mut after, cell, label)
                    && seen.insert(FxBuildHasher.hash_one(after))
                {
                    let new_islands =
                        after.numbers.count_ones() as f32 - before.count_ones() as f32;
                    layer.push((score - ISLAND * new_islands, after));
                    trail.push((parent, label));
                }
            }
        }
        self.layer = layer;
        self.trail.push(trail);
    }
}
