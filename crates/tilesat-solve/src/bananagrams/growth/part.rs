//! Planning one part: how many cells, which tiles, where it attaches, and which words it is offered.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use tilesat_encode::bananagrams::{Affinity, Filling, Sketch};
use tilesat_model::{Cell, Objective, Word};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Room};

use super::Partial;
use super::context::PartContext;
use crate::Work;

/// The plan for one part.
pub(super) struct Part<'a> {
    problem: &'a Problem,
    anchors: Vec<(Cell, Axis)>,
    affinity: Affinity<'a>,
    duties: Duties<'a>,
    room: Room,
    size: Size,
    least: Rack,
    offer: usize,
    /// How long the solver may try one shape.
    pub(super) conflicts: u64,
    /// What planning took.
    pub(super) cost: Work,
}

/// What the house rules ask of the next part.
#[derive(Default)]
struct Duties<'a> {
    /// The required words that are not yet laid.
    required: Vec<&'a [Letter]>,
    /// Under `distinct_words`, the words that are spoken for.
    used: BTreeSet<Word>,
}

#[derive(Clone, Copy)]
struct Size {
    cells: usize,
    most_words: usize,
    is_last: bool,
}

impl<'a> Part<'a> {
    /// The more `setbacks` there have been, the wider it looks.
    pub(super) fn new(context: &PartContext<'a>, partial: &Partial, setbacks: usize, rng: &mut impl Rng) -> Self {
        let (problem, tuning, rack) = (context.problem, context.tuning, &partial.rack);
        let duties = Duties::new(problem, partial, rng);
        let size = Size::new(context, partial, &duties, setbacks, rng);
        let room = Room::new(problem, partial.anchored);
        let anchors = context.anchors(partial, room, if context.is_cramped { 16 } else { 3 }, rng);

        let is_exact = size.is_last && problem.may_dump() == 0;
        let mut least = if is_exact { rack.clone() } else { Rack::empty(rack.counts.len()) };
        let how_many = rng.random_range(usize::from(problem.may_dump() == 0)..=size.cells / 5 + 1);
        let hardest = if size.is_last { Vec::new() } else { context.hardest(rack, how_many, rng) };
        hardest.iter().for_each(|&letter| *least.count_mut(Some(letter)) += 1);

        let mut wanted = context.beyond_reserve(rack, if size.is_last { 0 } else { tuning.last_cells });
        let mut within_reach = rack.clone();
        for letter in anchors.iter().filter_map(|anchor| partial.layout.letter(anchor.0)).unique() {
            *within_reach.count_mut(Some(letter)) += 1;
            wanted[usize::from(letter)] += 1.0 / anchors.len() as f32;
        }

        let usual = size.cells.div_ceil(size.most_words.max(1)).max(problem.hand.rules.min_word_length) + 4;
        let usual = if setbacks > 0 && problem.words.longest() > tuning.long_word { usize::MAX } else { usual };
        let longest = usual.max(tuning.usual_longest + setbacks / 4).min(size.cells + 1).min(problem.words.longest());
        let boost = 1 + setbacks.min(40) / 8;
        let quota = (!size.is_last).then_some(tuning.early_words * boost * boost);
        let (words, cost) = context.words(&within_reach, longest, quota, &hardest, rng);
        let affinity = Affinity::new(words, &wanted).favouring(problem.familiar.as_deref());
        let offer =
            boost * if size.is_last || !duties.required.is_empty() { tuning.last_offer } else { tuning.early_offer };
        Self {
            problem,
            anchors,
            affinity,
            duties,
            room,
            size,
            least,
            offer,
            conflicts: tuning.shape_conflicts * boost as u64,
            cost,
        }
    }

    /// A shape for this part, with the words to offer.
    pub(super) fn draw(&self, partial: &Partial, rng: &mut impl Rng) -> Option<Filling<'a>> {
        let Self { anchors, affinity, least, duties: Duties { required, used }, .. } = self;
        let (room, Size { cells, most_words, .. }) = (self.room, self.size);
        let (layout, most) = (&partial.layout, &partial.rack);
        let sketch = Sketch { layout, anchors, affinity, required, room, cells, most_words, least, most };
        sketch.draw(self.offer, |word| used.is_empty() || !used.contains(&self.problem.identity(word)), rng)
    }
}

impl<'a> Duties<'a> {
    fn new(problem: &'a Problem, partial: &Partial, rng: &mut impl Rng) -> Self {
        let distinct = problem.hand.rules.distinct_words;
        if !distinct && problem.required.is_empty() {
            return Self::default();
        }
        let laid = partial.layout.runs().map(|run| run.1).collect_vec();
        let missing = problem.required.iter().filter(|spellings| !spellings.iter().any(|word| laid.contains(word)));
        let mut required = missing.filter_map(|spellings| Some(&spellings.choose(rng)?[..])).unique().collect_vec();
        rand::seq::SliceRandom::shuffle(&mut required[..], rng);
        let used = laid.iter().map(Vec::as_slice).chain(required.iter().copied()).filter(|_| distinct);
        Self { used: used.map(|word| problem.identity(word)).collect(), required }
    }
}

impl Size {
    fn new(context: &PartContext, partial: &Partial, duties: &Duties, setbacks: usize, rng: &mut impl Rng) -> Self {
        let (problem, tuning) = (context.problem, context.tuning);
        let cells_left = partial.rack.size().saturating_sub(problem.may_dump()).max(1);
        // An awkward rack may need all its tiles in view at once, and a tight box may have room for only a few more.
        let (last, most) = match context.is_cramped && setbacks > 0 && rng.random_bool(0.8) {
            true => (tuning.squeeze_tiles, rng.random_range(4..=tuning.early_cells / 2)),
            false => (tuning.last_cells + rng.random_range(0..=setbacks.min(12)), tuning.early_cells),
        };
        // Required words go first, while their tiles are still there, with room for words that join them.
        let for_required = duties.required.iter().map(|word| word.len() + 4).sum::<usize>();
        let early = (cells_left + 3).saturating_sub(last).min(most).max(for_required);
        // A word that is longer than any part would never be laid, so now and then a part is as long as one.
        let long = (setbacks > 0 && problem.words.longest() > tuning.long_word && rng.random()).then(|| {
            let lengths = (tuning.long_word..=problem.words.longest())
                .filter(|&length| problem.words.of_length(length).len() > 0);
            rand::seq::IteratorRandom::choose(lengths, rng).unwrap_or(0) - usize::from(!partial.layout.is_empty())
        });
        let early = early.max(long.unwrap_or(0));
        let cells = if cells_left <= last.max(for_required + 3).max(early) { cells_left } else { early };
        let words_laid = partial.words_at_start + partial.parts.iter().map(|part| part.1).sum::<usize>();
        let (cells, most_words) = match problem.limit(Objective::Words).map(|words| words.saturating_sub(words_laid)) {
            Some(words_left) if cells < cells_left && words_left > 1 => {
                // Long words are easiest to find while the rack is full.
                let words = (words_left * cells / cells_left).clamp(1, words_left - 1);
                (((words * cells_left).div_ceil(words_left) + rng.random_range(0..=2)).min(cells_left), words)
            }
            Some(words_left) => (cells_left, words_left),
            None => (cells, usize::MAX),
        };
        Self { cells, most_words, is_last: cells == cells_left }
    }
}
