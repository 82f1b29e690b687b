//! The sizes that native search is built for.

use tilesat_prepare::bananagrams::Problem;

/// A board takes memory by the square of this.
pub(super) const MOST_TILES: usize = 2_000;
/// The table of letter pairs takes memory by the square of this.
const MOST_LETTERS: usize = 1_024;

/// Every position looks at each name in the user's clauses.
const MOST_NAMES: usize = 5_000;

/// Whether the problem fits a board, and has a word to lay on it.
pub(super) fn is_within_limits(problem: &Problem) -> bool {
    let tiles = problem.size();
    let has_a_word = tiles - problem.may_dump() >= 2;

    tiles <= MOST_TILES
        && problem.symbols.len() <= MOST_LETTERS
        && tilesat_model::names(&problem.hand.clauses).count() <= MOST_NAMES
        && has_a_word
        && fixed_tiles_fit(problem)
}

/// Whether each fixed tile has a letter, and is near enough to the first to be on its board.
fn fixed_tiles_fit(problem: &Problem) -> bool {
    let (first_row, first_column) = problem.fixed.keys().next().copied().unwrap_or_default();
    let is_near = |index: i32, other: i32| (index.abs_diff(other) as usize) < problem.size();

    problem.fixed.iter().all(|(&(row, column), tile)| {
        tile.letter.is_some() && is_near(row, first_row) && is_near(column, first_column)
    })
}
