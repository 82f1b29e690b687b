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
use crate::bananagrams::rules::WordUses;

/// For each cell and axis, and then each letter: the placements that put it there.
pub(super) type Covers = BTreeMap<(Cell, usize), BTreeMap<Letter, Vec<Lit>>>;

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
                let cover = covers.entry((cell, span.axis as usize)).or_default();
                for (word, &placed) in words.iter().zip(&placed) {
                    sink.implies(placed, face.reads(word[position]));
                    cover.entry(word[position]).or_default().push(placed);
                }
            }

            for (word, placed) in words.into_iter().zip(placed) {
                uses.record(word, placed);
            }
        }

        Ok(covers)
    }

    /// reads(cell, letter) ∧ a neighbour along the axis is occupied → some placement puts that letter there.
    pub(super) fn spell_every_run(
        &self,
        covers: &Covers,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.group("runs are words");

        for ((&cell, face), axis) in self.faces.iter().cartesian_product(Axis::BOTH) {
            sink.checkpoint()?;
            let has_neighbour =
                sink.any_of([-1, 1].map(|steps| self.occupied(axis.step(cell, steps))));
            let cover = covers.get(&(cell, axis as usize));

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
    const SAMPLE: usize = 24;

    let spans = spans(problem, region).collect_vec();
    let stride = (spans.len() / SAMPLE) | 1;
    let clauses_of = |&span: &Span| words_for(problem, region, span).len() * (span.length + 1);
    let sampled: usize = spans.iter().step_by(stride).map(clauses_of).sum();

    (sampled * stride) as u64
}

/// Every span of the region that a word might fill.
fn spans<'a>(problem: &'a Problem, region: &'a Region) -> impl Iterator<Item = Span> + 'a {
    let loose = region.loose_tiles();
    let from = move |(start, axis): (Cell, Axis)| {
        let (mut vacant, mut nearest) = (0, usize::MAX);
        let fitting = (1..=problem.words.longest()).map_while(move |length| {
            let span = Span {
                start,
                axis,
                length,
            };
            let cell = span.cell(length - 1);
            nearest = nearest.min(*region.cells.get(&cell)?);
            vacant += usize::from(!region.standing.contains_key(&cell));
            // Besides its own tiles, a word needs those that lead to it.
            (vacant <= loose).then_some((span, vacant + nearest.saturating_sub(1)))
        });
        fitting
            .filter(move |&(_, tiles)| tiles <= loose)
            .map(|(span, _)| span)
    };
    let starts = region
        .cells
        .keys()
        .flat_map(|&cell| Axis::BOTH.map(|axis| (cell, axis)));
    starts
        .flat_map(from)
        .filter(|span| problem.words.of_length(span.length).len() > 0)
}

/// The words for `span`.
fn words_for<'a>(problem: &'a Problem, region: &Region, span: Span) -> Vec<&'a [Letter]> {
    let losses = span
        .ends()
        .iter()
        .filter(|end| region.standing.contains_key(end))
        .count();
    if losses > region.losses
        || span
            .ends()
            .iter()
            .any(|end| problem.fixed.contains_key(end))
    {
        return Vec::new();
    }
    let spare = Rack {
        counts: region.spare.counts.clone(),
        blanks: region.spare.blanks + region.lifts,
    };
    let mut walk = Walk {
        problem,
        region,
        span,
        spare,
        found: Vec::new(),
    };
    walk.extend(
        0,
        0..problem.words.of_length(span.length).len(),
        region.losses - losses,
    );
    walk.found
}

/// A walk through the sorted words of one length, as through a trie. Lifted tiles count as blanks.
struct Walk<'a, 'r> {
    problem: &'a Problem,
    region: &'r Region,
    span: Span,
    spare: Rack,
    found: Vec<&'a [Letter]>,
}

impl Walk<'_, '_> {
    /// `words` all share their first `position` letters.
    fn extend(&mut self, position: usize, mut words: Range<usize>, losses_left: usize) {
        let (lexicon, length) = (&self.problem.words, self.span.length);
        if position == length {
            return self.found.push(lexicon.word(length, words.start));
        }
        let cell = self.span.cell(position);
        let standing = self.region.standing.get(&cell);
        let is_fixed = standing.is_some() && self.problem.fixed.contains_key(&cell);
        while !words.is_empty() {
            let letter = lexicon.word(length, words.start)[position];
            let end = partition_point(words.clone(), |index| {
                lexicon.word(length, index)[position] == letter
            });
            let sharing = std::mem::replace(&mut words.start, end)..end;
            // A blank that is not fixed may come to read as another letter.
            let stays = standing.is_some_and(|tile| {
                tile.letter.is_none_or(|l| l == letter) || tile.blank && !is_fixed
            });
            if stays {
                self.extend(position + 1, sharing, losses_left);
            } else if let Some(losses_left) = losses_left.checked_sub(standing.is_some().into())
                && !is_fixed
                && let Some(kind) = [Some(letter), None]
                    .into_iter()
                    .find(|&kind| self.spare.take(kind))
            {
                self.extend(position + 1, sharing, losses_left);
                *self.spare.count_mut(kind) += 1;
            }
        }
    }
}
