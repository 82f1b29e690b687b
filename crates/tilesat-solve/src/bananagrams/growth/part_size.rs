//! How many cells and words the next part has.
//!
//! Early parts are as large as the solver fills with ease, but leave enough tiles for a last part
//! that has some choice of words. Setbacks vary both sizes.

use rand::Rng;
use rand::seq::IteratorRandom;
use tilesat_model::Objective;

use super::context::PartContext;
use super::partial::GrowingGrid;
use super::required::RequiredWords;

/// After a setback in a tight box, parts are small with this probability.
const SMALL_PARTS_CHANCE: f64 = 0.8;
/// The fewest cells that such a small part aims at.
const SMALLEST_PART: usize = 4;
/// Each setback lets the last part have one more cell, up to so many.
const MOST_EXTRA_LAST_CELLS: usize = 12;
/// The cells for words that join a required word to the rest.
const CELLS_AROUND_REQUIRED_WORD: usize = 4;
/// No part should have as few cells as this, so the one before it takes them or leaves more.
const TOO_FEW_CELLS: usize = 3;
/// Where words are limited, a part has up to so many cells more than its words' average.
const MOST_EXTRA_CELLS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct PartSize {
    pub cells: usize,
    pub most_words: usize,
    /// Whether it finishes the grid.
    pub is_last: bool,
}

impl PartSize {
    pub fn choose(
        context: &PartContext,
        grid: &GrowingGrid,
        required: &RequiredWords,
        setbacks: usize,
        rng: &mut impl Rng,
    ) -> Self {
        if required.defers_others {
            return Self::for_one_required_word(context, grid, required, rng);
        }

        let problem = context.problem;
        let cells_left = grid.rack.size().saturating_sub(problem.may_dump()).max(1);
        let cells = choose_cells(context, grid, required, cells_left, setbacks, rng);

        match problem.limit(Objective::Words) {
            Some(limit) => {
                let words_left = limit.saturating_sub(grid.words_laid());
                Self::with_few_words(cells, cells_left, words_left, rng)
            }
            None => Self {
                cells,
                most_words: usize::MAX,
                is_last: cells == cells_left,
            },
        }
    }

    /// Just enough for the word, and to join it to the grid.
    fn for_one_required_word(
        context: &PartContext,
        grid: &GrowingGrid,
        required: &RequiredWords,
        rng: &mut impl Rng,
    ) -> Self {
        let fewest_joining = usize::from(!grid.layout.is_empty());
        let joining = rng.random_range(fewest_joining..=context.tuning.joining_cells);

        Self {
            cells: required.rack.size().min(required.words[0].len() + joining),
            most_words: usize::MAX,
            is_last: false,
        }
    }

    /// A part of about so many cells, with its share of the words that the limit has left.
    fn with_few_words(
        cells: usize,
        cells_left: usize,
        words_left: usize,
        rng: &mut impl Rng,
    ) -> Self {
        if cells >= cells_left || words_left <= 1 {
            return Self {
                cells: cells_left,
                most_words: words_left,
                is_last: true,
            };
        }

        // Long words are easiest to find while the rack is full, so the cells are rounded up.
        let most_words = (words_left * cells / cells_left).clamp(1, words_left - 1);
        let average = (most_words * cells_left).div_ceil(words_left);
        let cells = (average + rng.random_range(0..=MOST_EXTRA_CELLS)).min(cells_left);
        Self {
            cells,
            most_words,
            is_last: cells == cells_left,
        }
    }
}

/// The most cells of a part.
struct CellLimits {
    early: usize,
    last: usize,
}

impl CellLimits {
    /// A tight box may have room for only a few more tiles. Elsewhere an awkward rack may need all
    /// its tiles in one part.
    fn choose(context: &PartContext, setbacks: usize, rng: &mut impl Rng) -> Self {
        let tuning = context.tuning;

        if context.is_cramped && setbacks > 0 && rng.random_bool(SMALL_PARTS_CHANCE) {
            Self {
                early: rng.random_range(SMALLEST_PART..=tuning.early_cells / 2),
                last: tuning.squeeze_tiles,
            }
        } else {
            let extra = rng.random_range(0..=setbacks.min(MOST_EXTRA_LAST_CELLS));
            Self {
                early: tuning.early_cells,
                last: tuning.last_cells + extra,
            }
        }
    }
}

/// How many of `cells_left` the part takes, if words are not limited.
fn choose_cells(
    context: &PartContext,
    grid: &GrowingGrid,
    required: &RequiredWords,
    cells_left: usize,
    setbacks: usize,
    rng: &mut impl Rng,
) -> usize {
    let limits = CellLimits::choose(context, setbacks, rng);
    let for_required: usize = required
        .words
        .iter()
        .map(|word| word.len() + CELLS_AROUND_REQUIRED_WORD)
        .sum();

    let mut early = if required.words.is_empty() {
        let beyond_last = (cells_left + TOO_FEW_CELLS).saturating_sub(limits.last);
        beyond_last.min(limits.early)
    } else {
        for_required
    };

    // A word that is longer than any part would never be laid, so now and then a part is as long.
    if setbacks > 0 && context.has_long_words() && rng.random() {
        early = early.max(cells_of_a_long_word(context, grid, rng));
    }

    let takes_all = cells_left <= limits.last || cells_left <= for_required + TOO_FEW_CELLS;
    if takes_all {
        cells_left
    } else {
        early.min(cells_left)
    }
}

/// The new cells that a long word of a random length needs.
fn cells_of_a_long_word(context: &PartContext, grid: &GrowingGrid, rng: &mut impl Rng) -> usize {
    let words = &context.problem.words;
    let lengths = (context.tuning.long_word..=words.longest())
        .filter(|&length| words.of_length(length).len() > 0);

    let crossed_tiles = usize::from(!grid.layout.is_empty());
    lengths.choose(rng).unwrap_or(0) - crossed_tiles
}
