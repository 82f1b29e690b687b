//! Planning one part: how many cells, which tiles, where it attaches, and which words it is
//! offered.
//!
//! The more setbacks there have been, the more words it looks at, and the longer the solver may
//! try.

use itertools::Itertools;
use rand::Rng;
use tilesat_encode::bananagrams::{ShapeFormula, ShapeSpec, WeightedWords};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Rack, Room};

use super::anchors::choose_anchors;
use super::context::PartContext;
use super::part_size::PartSize;
use super::partial::GrowingGrid;
use super::required::RequiredWords;
use crate::tuning::Work;

/// Offers and budgets grow by their first size after so many setbacks.
const SETBACKS_A_BOOST: usize = 8;
/// They grow no more after so many setbacks.
const MOST_BOOSTING_SETBACKS: usize = 40;
/// An early part must use up to one hard letter, and one more for so many of its cells.
const CELLS_A_HARD_LETTER: usize = 5;
/// A word may be so many letters longer than the part's words need to be.
const LENGTH_SLACK: usize = 4;
/// Words of one more letter are looked at after so many setbacks.
const SETBACKS_A_LETTER: usize = 4;

pub(super) struct PartPlan<'a> {
    problem: &'a Problem,
    size: PartSize,
    room: Room,
    anchors: Vec<(Cell, Axis)>,
    words: WeightedWords<'a>,
    /// How many of the words each slot is offered.
    offer: usize,
    /// The required words that this part lays.
    required: Vec<&'a [Letter]>,
    /// Whether it leaves other required words for later.
    pub defers_words: bool,
    must_use: Rack,
    may_use: Rack,
    /// How long the solver may try one shape.
    pub conflicts: u64,
    /// What planning took.
    pub cost: Work,
}

impl<'a> PartPlan<'a> {
    pub fn new(
        context: &PartContext<'a>,
        grid: &GrowingGrid,
        setbacks: usize,
        rng: &mut impl Rng,
    ) -> Self {
        let problem = context.problem;
        let tuning = context.tuning;
        let boost = 1 + setbacks.min(MOST_BOOSTING_SETBACKS) / SETBACKS_A_BOOST;

        let required = RequiredWords::choose(problem, grid, rng);
        let size = PartSize::choose(context, grid, &required, setbacks, rng);
        let room = context.room(grid, setbacks);
        let anchors = choose_anchors(context, &grid.layout, room, rng);
        let hard_letters = choose_hard_letters(context, &required, size, rng);

        // Words may have the letters of the anchors too.
        let reserve = if size.is_last { 0 } else { tuning.last_cells };
        let mut wanted = context.wanted_beyond(&required.rack, reserve);
        let mut within_reach = required.rack.clone();
        let anchor_letters = anchors
            .iter()
            .filter_map(|&(cell, _)| grid.layout.letter(cell));
        for letter in anchor_letters.unique() {
            *within_reach.count_mut(Some(letter)) += 1;
            wanted[usize::from(letter)] += 1.0 / anchors.len() as f32;
        }

        let longest = longest_word(context, size, setbacks);
        let quota = (!size.is_last).then_some(tuning.early_words * boost * boost);
        let at_hand = context.words_at_hand(&within_reach, longest, quota, &hard_letters, rng);
        let words =
            WeightedWords::new(at_hand.words, &wanted).favouring(problem.familiar.as_deref());

        let first_offer = if size.is_last || !required.words.is_empty() {
            tuning.last_offer
        } else {
            tuning.early_offer
        };
        Self {
            problem,
            size,
            room,
            anchors,
            words,
            offer: first_offer * boost,
            required: required.words,
            defers_words: required.defers_others,
            must_use: tiles_to_use(problem, &required.rack, size, &hard_letters),
            may_use: required.rack,
            conflicts: tuning.shape_conflicts * boost as u64,
            cost: at_hand.cost,
        }
    }

    /// A random shape for this part, with the words to offer.
    pub fn draw(&self, grid: &GrowingGrid, rng: &mut impl Rng) -> Option<ShapeFormula<'a>> {
        let problem = self.problem;
        let spec = ShapeSpec {
            layout: &grid.layout,
            anchors: &self.anchors,
            words: &self.words,
            required: &self.required,
            room: self.room,
            cells: self.size.cells,
            most_words: self.size.most_words,
            least: &self.must_use,
            most: &self.may_use,
        };

        let required = self
            .required
            .iter()
            .map(|word| problem.identity(word))
            .collect_vec();
        let is_usable = |letters: &[Letter]| {
            if !problem.hand.rules.distinct_words {
                return true;
            }
            let word = problem.identity(letters);
            !grid.has_word(&word) && !required.contains(&word)
        };
        spec.draw(self.offer, is_usable, rng)
    }
}

/// The hard letters of which an early part must use a tile each.
fn choose_hard_letters(
    context: &PartContext,
    required: &RequiredWords,
    size: PartSize,
    rng: &mut impl Rng,
) -> Vec<Letter> {
    let count = if required.words.is_empty() {
        // Where tiles may be dumped, the hard ones may be those.
        let fewest = usize::from(context.problem.may_dump() == 0);
        rng.random_range(fewest..=size.cells / CELLS_A_HARD_LETTER + 1)
    } else {
        // Required words leave few cells for hard tiles.
        rng.random_range(0..=1)
    };

    if size.is_last {
        Vec::new()
    } else {
        context.hardest(&required.rack, count, rng)
    }
}

/// The tiles that the part must use: all if it has to come out exactly, and else the hard ones.
fn tiles_to_use(problem: &Problem, rack: &Rack, size: PartSize, hard_letters: &[Letter]) -> Rack {
    if size.is_last && problem.may_dump() == 0 {
        return rack.clone();
    }

    let mut tiles = Rack::empty(rack.counts.len());
    for &letter in hard_letters {
        *tiles.count_mut(Some(letter)) += 1;
    }
    tiles
}

/// The length of the longest words that are worth a look.
fn longest_word(context: &PartContext, size: PartSize, setbacks: usize) -> usize {
    let problem = context.problem;

    // A word may take every new cell, and an anchor.
    let possible = problem.words.longest().min(size.cells + 1);
    if setbacks > 0 && context.has_long_words() {
        return possible;
    }

    let average = size.cells.div_ceil(size.most_words.max(1));
    let needed = average.max(problem.hand.rules.min_word_length) + LENGTH_SLACK;
    let usual = context.tuning.usual_longest + setbacks / SETBACKS_A_LETTER;
    needed.max(usual).min(possible)
}
