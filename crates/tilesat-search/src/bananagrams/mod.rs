//! Placing words natively: dives and an exhaustive search for any hand, filling for tight boxes, and layouts of chosen words.

mod capacity;
mod choosing;
pub mod crossings;
mod dive;
mod exhaustive;
pub mod filling;
mod layouts;
mod table;
mod words;

use tilesat_model::Objective;
use tilesat_prepare::bananagrams::{Layout, Problem};

pub use choosing::Chooser;
pub use dive::Diver;
pub use exhaustive::{Exhaustive, Outcome};
pub use layouts::Layouter;
pub use words::Words;

/// The table takes memory by the square of this.
const MOST_TILES: usize = 2_000;
/// So does the list of letter pairs.
const MOST_LETTERS: usize = 1_024;

/// Whether dives and the exhaustive search understand all that `problem` asks.
pub fn applies_to(problem: &Problem) -> bool {
    obeys_rules_of(problem) && problem.suits_drawn_shapes()
}

fn has_allowed_words(problem: &Problem, layout: &Layout) -> bool {
    !problem.restricts_words()
        || problem.allows(&layout.runs().map(|run| run.1).collect::<Vec<_>>())
}

/// What every native search needs of a problem.
fn obeys_rules_of(problem: &Problem) -> bool {
    let size = problem.size();
    let near = |a: i32, b: i32| (a.abs_diff(b) as usize) < size;
    let first_fixed = problem.fixed.keys().next().copied().unwrap_or_default();
    (2..=MOST_TILES).contains(&(size - problem.may_dump()))
        && size <= MOST_TILES
        && problem.familiar.is_none()
        && problem.hand.clauses.is_empty()
        && problem.symbols.len() <= MOST_LETTERS
        && size - problem.rack.blanks > problem.may_dump()
        && problem
            .limit(Objective::Moved)
            .is_none_or(|moved| moved >= problem.keepable())
        && problem.fixed.values().all(|tile| tile.letter.is_some())
        && problem
            .fixed
            .keys()
            .all(|cell| near(cell.0, first_fixed.0) && near(cell.1, first_fixed.1))
}
