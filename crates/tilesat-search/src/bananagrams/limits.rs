//! The sizes that native search is built for.

use tilesat_prepare::bananagrams::Problem;

/// A board takes memory by the square of this.
pub(super) const MOST_TILES: usize = 2_000;
/// So does the list of letter pairs.
const MOST_LETTERS: usize = 1_024;

/// Whether the problem fits a board, and has a word to lay on it.
pub(super) fn is_within_limits(problem: &Problem) -> bool {
    let tiles = problem.size();
    let has_a_word = tiles - problem.may_dump() >= 2;

    let (first_row, first_column) = problem.fixed.keys().next().copied().unwrap_or_default();
    let is_near = |index: i32, other: i32| (index.abs_diff(other) as usize) < tiles;
    let fixed_tiles_fit = problem.fixed.iter().all(|(&(row, column), tile)| {
        tile.letter.is_some() && is_near(row, first_row) && is_near(column, first_column)
    });

    tiles <= MOST_TILES && problem.symbols.len() <= MOST_LETTERS && has_a_word && fixed_tiles_fit
}
