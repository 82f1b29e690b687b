//! Planning one part: how many cells, which tiles, where it attaches, and which words it is offered.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;
use tilesat_encode::bananagrams::{ShapeFormula, ShapeSpec, WeightedWords};
use tilesat_model::{Cell, Objective, Word};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Room};

use super::Partial;
use super::context::PartContext;
use crate::Work;

/// The plan for one part.
pub(super) struct Part<'a> {
    problem: &'a Problem,
    anchors: Vec<(Cell, Axis)>,
    affinity: WeightedWords<'a>,
    /// The required words that this part lays, and whether it leaves some for later.
    required: Vec<&'a [Letter]>,
    pub(super) defers_words: bool,
    room: Room,
    size: Size,
    least: Rack,
    most: Rack,
    offer: usize,
    /// How long the solver may try one shape.
    pub(super) conflicts: u64,
    /// What planning took.
    pub(super) cost: Work,
}

#[derive(Clone, Copy)]
struct Size {
    cells: usize,
    most_words: usize,
    is_last: bool,
}

impl<'a> Part<'a> {
    /// The more `setbacks` there have been, the wider it looks.
    pub(super) fn new(
        context: &PartContext<'a>,
        partial: &Partial,
        setbacks: usize,
        rng: &mut impl Rng,
    ) -> Self {
        let (problem, tuning) = (context.problem, context.tuning);
        let mut required = missing_words(problem, partial, rng);
        let spare = defer_words(problem, &partial.rack, &mut required, rng);
        let (defers_words, rack) = (spare.is_some(), spare.as_ref().unwrap_or(&partial.rack));
        let size = if defers_words {
            let joining =
                rng.random_range(usize::from(!partial.layout.is_empty())..=tuning.joining_cells);
            Size {
                cells: rack.size().min(required[0].len() + joining),
                most_words: usize::MAX,
                is_last: false,
            }
        } else {
            Size::new(context, partial, &required, setbacks, rng)
        };
        let room = context.room(partial, setbacks);
        let anchors = context.anchors(partial, room, if context.is_cramped { 16 } else { 3 }, rng);

        let is_exact = size.is_last && problem.may_dump() == 0;
        let mut least = if is_exact {
            rack.clone()
        } else {
            Rack::empty(rack.counts.len())
        };
        let usual = usize::from(problem.may_dump() == 0)..=size.cells / 5 + 1;
        // Required words leave few cells for hard tiles.
        let how_many = rng.random_range(if required.is_empty() { usual } else { 0..=1 });
        let hardest = if size.is_last {
            Vec::new()
        } else {
            context.hardest(rack, how_many, rng)
        };
        hardest
            .iter()
            .for_each(|&letter| *least.count_mut(Some(letter)) += 1);

        let mut wanted =
            context.beyond_reserve(rack, if size.is_last { 0 } else { tuning.last_cells });
        let mut within_reach = rack.clone();
        for letter in anchors
            .iter()
            .filter_map(|anchor| partial.layout.letter(anchor.0))
            .unique()
        {
            *within_reach.count_mut(Some(letter)) += 1;
            wanted[usize::from(letter)] += 1.0 / anchors.len() as f32;
        }

        let usual = size
            .cells
            .div_ceil(size.most_words.max(1))
            .max(problem.hand.rules.min_word_length)
            + 4;
        let usual = if setbacks > 0 && problem.words.longest() > tuning.long_word {
            usize::MAX
        } else {
            usual
        };
        let longest = usual
            .max(tuning.usual_longest + setbacks / 4)
            .min(size.cells + 1)
            .min(problem.words.longest());
        let boost = 1 + setbacks.min(40) / 8;
        let quota = (!size.is_last).then_some(tuning.early_words * boost * boost);
        let (words, cost) = context.words(&within_reach, longest, quota, &hardest, rng);
        let affinity = WeightedWords::new(words, &wanted).favouring(problem.familiar.as_deref());
        let offer = boost
            * if size.is_last || !required.is_empty() {
                tuning.last_offer
            } else {
                tuning.early_offer
            };
        Self {
            problem,
            anchors,
            affinity,
            required,
            defers_words,
            room,
            size,
            least,
            most: rack.clone(),
            offer,
            conflicts: tuning.shape_conflicts * boost as u64,
            cost,
        }
    }

    /// A shape for this part, with the words to offer.
    pub(super) fn draw(&self, partial: &Partial, rng: &mut impl Rng) -> Option<ShapeFormula<'a>> {
        let Self {
            anchors,
            affinity,
            least,
            most,
            required,
            ..
        } = self;
        let (
            room,
            Size {
                cells, most_words, ..
            },
        ) = (self.room, self.size);
        let layout = &partial.layout;
        let sketch = ShapeSpec {
            layout,
            anchors,
            words: affinity,
            required,
            room,
            cells,
            most_words,
            least,
            most,
        };
        let spoken_for = required
            .iter()
            .map(|word| self.problem.identity(word))
            .collect_vec();
        let is_free = |word: Word| !partial.words.contains(&word) && !spoken_for.contains(&word);
        let is_unused = |word: &[Letter]| is_free(self.problem.identity(word));
        sketch.draw(
            self.offer,
            |word| !self.problem.hand.rules.distinct_words || is_unused(word),
            rng,
        )
    }
}

/// A spelling of each required word that is not laid.
fn missing_words<'a>(
    problem: &'a Problem,
    partial: &Partial,
    rng: &mut impl Rng,
) -> Vec<&'a [Letter]> {
    if problem.required.is_empty() || partial.parts.last().is_some_and(|part| !part.defers_words) {
        return Vec::new();
    }
    let laid = partial.layout.runs().map(|run| run.1).collect_vec();
    let missing = problem
        .required
        .iter()
        .filter(|spellings| !spellings.iter().any(|word| laid.contains(word)));
    let mut required = missing
        .filter_map(|spellings| Some(&spellings.choose(rng)?[..]))
        .unique()
        .collect_vec();
    rand::seq::SliceRandom::shuffle(&mut required[..], rng);
    required
}

/// A shape can seldom join several required words, so mostly all but one wait. Returns the tiles that they leave free.
fn defer_words(
    problem: &Problem,
    rack: &Rack,
    required: &mut Vec<&[Letter]>,
    rng: &mut impl Rng,
) -> Option<Rack> {
    // Words that must share tiles, or be few, need to be in view together.
    if required.len() < 2
        || problem.may_dump() > 0
        || problem.limit(Objective::Words).is_some()
        || rng.random_ratio(1, 8)
    {
        return None;
    }
    let mut spare = rack.clone();
    let is_held = required[1..]
        .concat()
        .into_iter()
        .all(|letter| spare.take(Some(letter)) || spare.take(None));
    (is_held && spare.speller()(required[0])).then(|| {
        required.truncate(1);
        spare
    })
}

impl Size {
    fn new(
        context: &PartContext,
        partial: &Partial,
        required: &[&[Letter]],
        setbacks: usize,
        rng: &mut impl Rng,
    ) -> Self {
        let (problem, tuning) = (context.problem, context.tuning);
        let cells_left = partial
            .rack
            .size()
            .saturating_sub(problem.may_dump())
            .max(1);
        // An awkward rack may need all its tiles in view at once, and a tight box may have room for only a few more.
        let (last, most) = match context.is_cramped && setbacks > 0 && rng.random_bool(0.8) {
            true => (
                tuning.squeeze_tiles,
                rng.random_range(4..=tuning.early_cells / 2),
            ),
            false => (
                tuning.last_cells + rng.random_range(0..=setbacks.min(12)),
                tuning.early_cells,
            ),
        };
        // Required words go first, while their tiles are still there, with room for words that join them.
        let for_required = required.iter().map(|word| word.len() + 4).sum::<usize>();
        let early = if required.is_empty() {
            (cells_left + 3).saturating_sub(last).min(most)
        } else {
            for_required
        };
        // A word that is longer than any part would never be laid, so now and then a part is as long as one.
        let long = (setbacks > 0 && problem.words.longest() > tuning.long_word && rng.random())
            .then(|| {
                let lengths = (tuning.long_word..=problem.words.longest())
                    .filter(|&length| problem.words.of_length(length).len() > 0);
                rand::seq::IteratorRandom::choose(lengths, rng).unwrap_or(0)
                    - usize::from(!partial.layout.is_empty())
            });
        let early = early.max(long.unwrap_or(0));
        let cells = if cells_left <= last.max(for_required + 3).max(early) {
            cells_left
        } else {
            early
        };
        let words_laid =
            partial.words_at_start + partial.parts.iter().map(|part| part.slots).sum::<usize>();
        let (cells, most_words) = match problem
            .limit(Objective::Words)
            .map(|words| words.saturating_sub(words_laid))
        {
            Some(words_left) if cells < cells_left && words_left > 1 => {
                // Long words are easiest to find while the rack is full.
                let words = (words_left * cells / cells_left).clamp(1, words_left - 1);
                (
                    ((words * cells_left).div_ceil(words_left) + rng.random_range(0..=2))
                        .min(cells_left),
                    words,
                )
            }
            Some(words_left) => (cells_left, words_left),
            None => (cells, usize::MAX),
        };
        Self {
            cells,
            most_words,
            is_last: cells == cells_left,
        }
    }
}
