//! The words that could lie on a span, given the tiles that stand there and those to spare.

use std::ops::Range;

use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Span, partition_point};

use super::region::Region;

/// Every span of the region that a word might fill.
pub(super) fn spans<'a>(
    problem: &'a Problem,
    region: &'a Region,
) -> impl Iterator<Item = Span> + 'a {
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
pub(super) fn words_for<'a>(
    problem: &'a Problem,
    region: &Region,
    span: Span,
) -> Vec<&'a [Letter]> {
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
