//! Runs are words, by a variable placed(word, span) for each word that could lie on each span.
//!
//! Which words could lie there follows from the tiles that stand on the span, and those to spare.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Span, partition_point};
use tilesat_runtime::Halted;

use super::grid::CellGrid;
use super::region::Region;
use crate::bananagrams::word_uses::{Place, WordUses};

/// For each cell and axis, and then each letter: the placements that put it there.
pub(super) type Covers = BTreeMap<(Cell, Axis), BTreeMap<Letter, Vec<Lit>>>;

impl<'a> CellGrid<'a> {
    /// placed(word, span) → each cell reads as its letter, and both ends are empty.
    pub(super) fn place_words(
        &self,
        uses: &mut WordUses<'a>,
        sink: &mut dyn Sink,
    ) -> Result<Covers, Halted> {
        sink.group("placed words");
        let mut covers = Covers::new();

        for span in spans(self.problem, &self.region) {
            sink.checkpoint()?;
            let words = words_for(self.problem, &self.region, span);
            if words.is_empty() {
                continue;
            }

            let placed = sink.fresh_many(words.len());
            let is_run = sink.any_of(placed.iter().copied());
            for end in span.ends() {
                sink.implies(is_run, !self.occupied(end));
            }

            for (position, cell) in span.cells().enumerate() {
                sink.implies(is_run, self.occupied(cell));
                let face = &self.faces[&cell];
                let cover = covers.entry((cell, span.axis)).or_default();
                for (word, &placed) in words.iter().zip(&placed) {
                    sink.implies(placed, face.reads(word[position]));
                    cover.entry(word[position]).or_default().push(placed);
                }
            }

            for (word, placed) in words.into_iter().zip(placed) {
                uses.record_at(Place::Cell(span.start, span.axis), word, placed);
            }
        }

        Ok(covers)
    }

    /// reads(cell, letter) ∧ a neighbour along the axis is occupied → some placement puts that
    /// letter there.
    pub(super) fn spell_every_run(
        &self,
        covers: &Covers,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.group("runs are words");

        for ((&cell, face), axis) in self.faces.iter().cartesian_product(Axis::BOTH) {
            sink.checkpoint()?;
            let beside = axis.either_side(cell).map(|other| self.occupied(other));
            let has_neighbour = sink.any_of(beside);
            let cover = covers.get(&(cell, axis));

            for &(letter, reads) in &face.letters {
                let placements = cover
                    .and_then(|cover| cover.get(&letter))
                    .into_iter()
                    .flatten();
                sink.implies_any([reads, has_neighbour], placements.copied());
            }
        }

        Ok(())
    }
}

/// Roughly how many clauses the placements take, from a sample of the spans.
pub(super) fn estimate(problem: &Problem, region: &Region) -> u64 {
    const SAMPLED_SPANS: usize = 24;

    // An odd stride does not fall into step with the two axes.
    let spans = spans(problem, region);
    let stride = (spans.len() / SAMPLED_SPANS) | 1;
    let clauses_of = |&span: &Span| words_for(problem, region, span).len() * (span.length + 1);
    let sampled: usize = spans.iter().step_by(stride).map(clauses_of).sum();

    (sampled * stride) as u64
}

/// Every span of the region that a word might fill.
fn spans(problem: &Problem, region: &Region) -> Vec<Span> {
    let loose = region.loose_tiles();
    let mut spans = Vec::new();

    for (&start, axis) in region.cells.keys().cartesian_product(Axis::BOTH) {
        let mut vacant = 0;
        let mut nearest = usize::MAX;
        for length in 1..=problem.words.longest() {
            let span = Span {
                start,
                axis,
                length,
            };
            let last = span.cell(length - 1);
            let Some(&distance) = region.cells.get(&last) else {
                break;
            };

            nearest = nearest.min(distance);
            if !region.standing.contains_key(&last) {
                vacant += 1;
            }
            if vacant > loose {
                break;
            }

            // Besides its own tiles, a word needs those that lead to it.
            let tiles_needed = vacant + nearest.saturating_sub(1);
            if tiles_needed <= loose && problem.words.of_length(length).len() > 0 {
                spans.push(span);
            }
        }
    }
    spans
}

/// The words that could lie on `span`.
fn words_for<'a>(problem: &'a Problem, region: &Region, span: Span) -> Vec<&'a [Letter]> {
    // A tile that stands on either end would have to go.
    let ends = span.ends();
    let losses = ends
        .iter()
        .filter(|end| region.standing.contains_key(end))
        .count();
    if losses > region.losses || ends.iter().any(|end| problem.fixed.contains_key(end)) {
        return Vec::new();
    }

    let spare = Rack {
        counts: region.spare.counts.clone(),
        blanks: region.spare.blanks + region.lifts,
    };
    let mut walk = TrieWalk {
        problem,
        region,
        span,
        spare,
        found: Vec::new(),
    };
    let all_words = 0..problem.words.of_length(span.length).len();
    walk.extend(0, all_words, region.losses - losses);
    walk.found
}

/// A depth-first walk through the sorted words of one length, as through a trie.
struct TrieWalk<'a, 'r> {
    problem: &'a Problem,
    region: &'r Region,
    span: Span,
    /// The tiles that the prefix so far leaves. Those that may be lifted count as blanks.
    spare: Rack,
    found: Vec<&'a [Letter]>,
}

impl TrieWalk<'_, '_> {
    /// Finds those of `words` that can be finished. They all share their first `position` letters.
    fn extend(&mut self, position: usize, mut words: Range<usize>, losses_left: usize) {
        let lexicon = &self.problem.words;
        let length = self.span.length;
        if position == length {
            self.found.push(lexicon.word(length, words.start));
            return;
        }

        let cell = self.span.cell(position);
        let standing = self.region.standing.get(&cell);
        let is_fixed = standing.is_some() && self.problem.fixed.contains_key(&cell);
        let losses = usize::from(standing.is_some());
        let may_lay_a_tile = !is_fixed && losses <= losses_left;

        let letter_of = |index: usize| lexicon.word(length, index)[position];
        while !words.is_empty() {
            let letter = letter_of(words.start);
            let end = partition_point(words.clone(), |index| letter_of(index) == letter);
            let with_letter = words.start..end;
            words.start = end;

            // A blank that is not fixed may come to read as another letter.
            let can_stay = standing.is_some_and(|tile| {
                tile.letter.is_none_or(|own| own == letter) || (tile.blank && !is_fixed)
            });
            if can_stay {
                self.extend(position + 1, with_letter, losses_left);
            } else if may_lay_a_tile {
                // A blank is taken only once the letter's own tiles are gone.
                let kind = (self.spare.count(letter) > 0).then_some(letter);
                if self.spare.take(kind) {
                    self.extend(position + 1, with_letter, losses_left - losses);
                    *self.spare.count_mut(kind) += 1;
                }
            }
        }
    }
}
