//! The cases into which the exhaustive search is split.
//!
//! Every solution, or its transpose, extends one of the openings.

use itertools::iproduct;
use tilesat_model::{BoxSize, Cell};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem};

use crate::bananagrams::words::SearchWords;

/// One way to begin.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    /// The fixed tiles are the beginning.
    FixedTiles,
    /// A word starts at the centre.
    FirstWord {
        letters: &'a [Letter],
        axis: Axis,
        /// No tile of so many of the scarcest letters is played.
        dumped_letters: usize,
    },
}

/// The fixed tiles, or else a required word, or else a word through the scarcest letter that is
/// not dumped.
pub(super) fn openings<'a>(
    words: &'a SearchWords<'a>,
    scarcest_first: &[Letter],
) -> Vec<Opening<'a>> {
    let problem = words.problem;
    if !problem.fixed.is_empty() {
        return vec![Opening::FixedTiles];
    }

    let axes: &[Axis] = if problem.is_transposable() {
        &[Axis::Across]
    } else {
        &Axis::BOTH
    };
    let openings_of = |letters: &'a [Letter], dumped_letters: usize| {
        axes.iter().map(move |&axis| Opening::FirstWord {
            letters,
            axis,
            dumped_letters,
        })
    };

    if let Some(spellings) = problem.required.first() {
        return spellings
            .iter()
            .flat_map(|spelling| openings_of(spelling, 0))
            .collect();
    }

    let mut openings = Vec::new();
    let mut dumped_tiles = 0;
    for (dumped_letters, letter) in scarcest_first.iter().enumerate() {
        for word in &words.list {
            if word.letters.contains(letter) {
                openings.extend(openings_of(word.letters, dumped_letters));
            }
        }

        dumped_tiles += problem.rack.counts[usize::from(*letter)];
        if dumped_tiles > problem.may_dump() {
            break;
        }
    }
    openings
}

/// The box, if a clause names a cell and no fixed tile says where the grid lies. A first word may
/// then start on any of its cells.
pub(in crate::bananagrams) fn box_to_start_in(problem: &Problem) -> Option<BoxSize> {
    let place_is_open = problem.hand.names_a_cell() && problem.fixed.is_empty();
    problem.hand.bounds.filter(|_| place_is_open)
}

/// The cells on which a first word may start. One is enough for a grid that is free to slide.
pub(in crate::bananagrams) fn starting_cells(problem: &Problem) -> Vec<Cell> {
    match box_to_start_in(problem) {
        Some(size) => iproduct!(0..size.rows as i32, 0..size.columns as i32).collect(),
        None => vec![problem.fixed.keys().next().copied().unwrap_or_default()],
    }
}
