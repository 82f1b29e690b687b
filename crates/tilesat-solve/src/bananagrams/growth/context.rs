//! What parts are made from: which tiles are hard, where there is room, and which words are at hand.

use itertools::{Itertools, izip};
use rand::Rng;
use rand::seq::IndexedRandom;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Room};

use super::Partial;
use crate::bananagrams::table_square::table_side;
use crate::{Tuning, Work};

/// What stays the same from part to part.
pub(super) struct PartContext<'a> {
    pub(super) problem: &'a Problem,
    pub(super) tuning: &'a Tuning,
    /// Whether the grid has to be denser than shapes come out by themselves.
    pub(super) is_cramped: bool,
    /// Each letter's share of the letters in short words.
    commonness: Vec<f32>,
}

impl<'a> PartContext<'a> {
    pub(super) fn new(problem: &'a Problem, tuning: &'a Tuning) -> Self {
        let mut uses = vec![0.5; problem.symbols.len()];
        let lengths = (2..=problem.words.longest())
            .filter(|&length| problem.words.of_length(length).len() > 0);
        for word in lengths
            .take(4)
            .flat_map(|length| problem.words.of_length(length))
        {
            word.iter()
                .for_each(|&letter| uses[usize::from(letter)] += 1.0);
        }
        let total: f32 = uses.iter().sum();
        let is_cramped = Room::new(problem, false).area() < 3 * problem.size();
        Self {
            problem,
            tuning,
            is_cramped,
            commonness: uses.into_iter().map(|uses| uses / total).collect(),
        }
    }

    /// The room that the rules leave, or with no such rule what fits on a table.
    pub(super) fn room(&self, partial: &Partial, setbacks: usize) -> Room {
        let room = Room::new(self.problem, partial.anchored);
        let laid = partial
            .layout
            .extent()
            .map_or(0, |extent| extent.size().0.max(extent.size().1));
        table_side(self.problem, self.tuning)
            .map_or(room, |side| room.or_square(laid.max(side + setbacks / 2)))
    }

    /// The rack's tiles of the `count` letters that it holds most in excess.
    pub(super) fn hardest(&self, rack: &Rack, count: usize, rng: &mut impl Rng) -> Vec<Letter> {
        let mut excess = |letter: usize| {
            (rack.counts[letter] as f32).sqrt() / self.commonness[letter]
                * rng.random_range(0.6..1.0f32)
        };
        let ranked = rack
            .letters()
            .map(|letter| (excess(letter.into()), letter))
            .collect_vec();
        ranked
            .into_iter()
            .sorted_by(|a, b| b.0.total_cmp(&a.0))
            .take(count)
            .map(|(_, letter)| letter)
            .collect()
    }

    /// How many tiles of each letter to use now, so that the makings of an easy last part are held back.
    ///
    /// In a large hand, a letter whose share has grown since the start is wanted far more, lest it pile up.
    pub(super) fn beyond_reserve(&self, rack: &Rack, reserve: usize) -> Vec<f32> {
        let correction = if self.problem.size() > self.tuning.long_stretch {
            self.tuning.drift_correction
        } else {
            0
        };
        let part_left = rack.size() as f32 / self.problem.size() as f32;
        let beyond = |(held, at_start, share): (f32, f32, &f32)| {
            let growth = ((held + 1.0) / (at_start * part_left + 1.0)).clamp(1.0, 2.0);
            (held - reserve as f32 * share).max(0.15 * held)
                * if reserve > 0 {
                    growth.powi(correction)
                } else {
                    1.0
                }
        };
        izip!(rack.wanted(), self.problem.rack.wanted(), &self.commonness)
            .map(beyond)
            .collect()
    }

    /// Tiles of the layout that have room for a new word, common letters first.
    pub(super) fn anchors(
        &self,
        partial: &Partial,
        room: Room,
        count: usize,
        rng: &mut impl Rng,
    ) -> Vec<(Cell, Axis)> {
        const CONSIDERED: usize = 40;
        let layout = &partial.layout;
        let Some(extent) = layout.extent() else {
            return Vec::new();
        };
        let is_free = |cell: Cell| layout.letter(cell).is_none();
        let clearance = |cell: Cell, axis: Axis, sign: i32| {
            let is_clear = |next: Cell| {
                [
                    axis.step(next, sign),
                    axis.other().step(next, 1),
                    axis.other().step(next, -1),
                ]
                .into_iter()
                .all(is_free)
                    && room.holds(extent.with(next))
            };
            (1..=5)
                .take_while(|&steps| is_clear(axis.step(cell, sign * steps)))
                .count()
        };
        // The latest tiles are likeliest to have room, and older ones keep the grid compact.
        let latest = layout.len().saturating_sub(CONSIDERED);
        let older = (0..latest.min(CONSIDERED)).map(|_| rng.random_range(0..latest));
        let slots = older
            .chain(latest..layout.len())
            .unique()
            .map(|i| layout.cell(i))
            .cartesian_product(Axis::BOTH);
        let weighed = slots
            .filter(|&(cell, axis)| is_free(axis.step(cell, -1)) && is_free(axis.step(cell, 1)))
            .filter_map(|(cell, axis)| {
                let space = (clearance(cell, axis, -1) + clearance(cell, axis, 1)) as f32;
                Some((
                    (cell, axis),
                    space * space * self.commonness[usize::from(layout.letter(cell)?)],
                ))
            });
        let weighed = weighed.filter(|entry| entry.1 > 0.0).collect_vec();
        let chosen = weighed.choose_multiple_weighted(rng, count, |entry| entry.1);
        chosen.into_iter().flatten().map(|entry| entry.0).collect()
    }

    /// The words that `tiles` can spell: all of them, or about `quota` of each length and as many with each of `needed`.
    pub(super) fn words(
        &self,
        tiles: &Rack,
        longest: usize,
        quota: Option<usize>,
        needed: &[Letter],
        rng: &mut impl Rng,
    ) -> (Vec<&'a [Letter]>, Work) {
        let (mut can_spell, mut words, mut looked_at) = (tiles.speller(), Vec::new(), 0);
        for lexicon in self.problem.familiar.iter().chain([&self.problem.words]) {
            for length in 2..=longest {
                let all = lexicon.of_length(length);
                looked_at += all.len();
                let stride = quota.map_or(1, |quota| all.len() / quota + 1);
                words.extend(
                    all.clone()
                        .skip(rng.random_range(0..stride))
                        .step_by(stride)
                        .filter(|w| can_spell(w)),
                );
                for letter in needed.iter().filter(|_| stride > 1) {
                    let having = all
                        .clone()
                        .filter(|word| word.contains(letter) && can_spell(word))
                        .collect_vec();
                    words.extend(having.choose_multiple(rng, quota.unwrap_or(0) / 6));
                }
            }
        }
        let cost = looked_at / 100 + words.len() / 5;
        (words, cost as Work)
    }
}
