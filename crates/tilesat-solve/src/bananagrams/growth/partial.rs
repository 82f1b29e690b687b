//! A grid in the making, whose parts can be taken back in the reverse order of their laying.

use std::collections::BTreeSet;

use itertools::Itertools;
use tilesat_cnf::Size;
use tilesat_model::Word;
use tilesat_prepare::bananagrams::{Layout, Problem, Rack};

use super::fill::FilledShape;

pub(super) struct GrowingGrid {
    pub layout: Layout,
    /// The tiles that are not laid.
    pub rack: Rack,
    /// Whether the layout began with tiles on the table, and so cannot slide.
    pub is_anchored: bool,
    parts: Vec<LaidPart>,
    /// The layout's words, as `distinct_words` compares them.
    words: BTreeSet<Word>,
    /// How many words the layout began with.
    words_at_start: usize,
}

struct LaidPart {
    /// The layout's size before it.
    tiles_before: usize,
    slots: usize,
    /// The words that no earlier part has.
    new_words: Vec<Word>,
    /// Whether it left required words for later.
    defers_words: bool,
    formula_size: Size,
}

impl GrowingGrid {
    /// A grid of no parts, which begins with `layout`.
    pub fn new(problem: &Problem, layout: Layout) -> Self {
        let mut rack = problem.rack.clone();
        for (_, tile) in layout.tiles() {
            rack.take(tile.kind());
        }

        let words = layout
            .runs()
            .map(|(_, word)| problem.identity(&word))
            .collect_vec();
        Self {
            is_anchored: !layout.is_empty(),
            layout,
            rack,
            parts: Vec::new(),
            words_at_start: words.len(),
            words: words.into_iter().collect(),
        }
    }

    pub fn parts_laid(&self) -> usize {
        self.parts.len()
    }

    /// How many words it has, counting repeats.
    pub fn words_laid(&self) -> usize {
        let in_parts: usize = self.parts.iter().map(|part| part.slots).sum();
        self.words_at_start + in_parts
    }

    pub fn has_word(&self, word: &Word) -> bool {
        self.words.contains(word)
    }

    /// Required words go first, so none is missing after a part that deferred none.
    pub fn may_lack_required_words(&self) -> bool {
        self.parts.last().is_none_or(|part| part.defers_words)
    }

    /// The size of each part's formula.
    pub fn formula_sizes(&self) -> impl Iterator<Item = Size> {
        self.parts.iter().map(|part| part.formula_size)
    }

    /// Lays a part, which `defers_words` if it leaves required words for later.
    pub fn lay(&mut self, problem: &Problem, shape: FilledShape, defers_words: bool) {
        let tiles_before = self.layout.len();
        for (cell, tile) in shape.tiles {
            self.rack.take(tile.kind());
            self.layout.push(cell, tile);
        }

        let mut new_words = Vec::new();
        for span in &shape.slots {
            let letters = span.cells().filter_map(|cell| self.layout.letter(cell));
            let word = problem.identity(&letters.collect_vec());
            let is_new = self.words.insert(word.clone());
            if is_new {
                new_words.push(word);
            }
        }

        self.parts.push(LaidPart {
            tiles_before,
            slots: shape.slots.len(),
            new_words,
            defers_words,
            formula_size: shape.formula_size,
        });
    }

    /// Returns the tiles of the last part to the rack.
    pub fn take_back_part(&mut self) {
        let Some(part) = self.parts.pop() else { return };

        for word in &part.new_words {
            self.words.remove(word);
        }
        while self.layout.len() > part.tiles_before
            && let Some(tile) = self.layout.pop()
        {
            *self.rack.count_mut(tile.kind()) += 1;
        }
    }
}
