//! Placing words natively: quick dives for a `yes`, and an exhaustive search that can also give a `no`.

mod capacity;
pub mod crossings;
mod dive;
mod exhaustive;
mod table;
mod words;

use tilesat_model::Objective;
use tilesat_prepare::bananagrams::Problem;

pub use dive::Diver;
pub use exhaustive::{Exhaustive, Outcome};
pub use words::Words;

/// The table takes memory by the square of this.
const MOST_TILES: usize = 2_000;
/// So does the list of letter pairs.
const MOST_LETTERS: usize = 1_024;

/// Whether look-ahead understands all that `problem` asks.
pub fn applies_to(problem: &Problem) -> bool {
    let size = problem.size();
    let near = |a: i32, b: i32| (a.abs_diff(b) as usize) < size;
    let first_fixed = problem.fixed.keys().next().copied().unwrap_or_default();
    (2..=MOST_TILES).contains(&(size - problem.may_dump()))
        && size <= MOST_TILES
        && problem.familiar.is_none()
        && problem.hand.clauses.is_empty()
        && problem.symbols.len() <= MOST_LETTERS
        && size - problem.rack.blanks > problem.may_dump()
        && problem.limit(Objective::Moved).is_none_or(|moved| moved >= problem.keepable())
        && problem.fixed.values().all(|tile| tile.letter.is_some())
        && problem.fixed.keys().all(|cell| near(cell.0, first_fixed.0) && near(cell.1, first_fixed.1))
}
