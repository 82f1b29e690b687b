//! Choosing the one formula to hand to an outside solver, and the samples of words that narrow it.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tilesat_model::Hand;
use tilesat_prepare::bananagrams::{Problem, Room, TOO_MANY_SPELLINGS};
use tilesat_runtime::Failure;

use super::{Affinity, Recipe, estimate};
use crate::{Encoding, Request, catalogue};

/// Up to this many tiles, a stock solver decides the complete formula in seconds.
const COMPLETE_UP_TO: usize = 11;
/// A complete formula with rules about positions is exported by default while it is no larger than this.
const MODEST_CLAUSES: u64 = 3_000_000;
/// All the shapes of one formula together have about this many cells.
const SHAPE_CELLS: usize = 500;
const PLENTY_OF_WORDS: usize = 4_000;
const WORDS_A_SLOT: usize = 400;

pub(crate) fn export_recipe(
    hand: &Hand,
    encoding: Option<Encoding>,
    request: &Request,
) -> Result<Recipe, Failure> {
    let &Request {
        complete,
        weighted,
        seed,
        ..
    } = request;
    let unsuitable = |advice: &str| Err(Failure::Unsuitable(advice.into()));
    match (hand.minimize, hand.at_most, weighted) {
        (Some(_), None, false) => {
            return unsuitable(
                "a formula answers yes or no: give `minimize` an `at_most`, or use --format wcnf",
            );
        }
        (None, _, true) => {
            return unsuitable("MaxSAT needs something to optimise: give `minimize`");
        }
        _ => {}
    }
    let problem = Problem::new(hand)?;
    if (complete || encoding == Some(catalogue::NAMED_CELLS)) && problem.lacks_spellings {
        return Err(Failure::TooLarge(TOO_MANY_SPELLINGS.into()));
    }
    Ok(match encoding {
        Some(catalogue::SHAPES) => shapes(&problem, seed),
        Some(catalogue::COUNTING) => Recipe::Counting {},
        Some(catalogue::CROSSINGS) => Recipe::Crossings {},
        Some(catalogue::LINKS) => Recipe::LINKS,
        Some(catalogue::CELLS) => Recipe::CELLS,
        Some(catalogue::LINES) => Recipe::Lines {},
        Some(_) => Recipe::Named { weighted },
        None if complete => Recipe::complete(&problem),
        None => practical(&problem, seed),
    })
}

/// A complete formula if a stock solver can be expected to decide it, and else a narrowed one.
fn practical(problem: &Problem, seed: u64) -> Recipe {
    // With few words, shapes drawn blind seldom fit, and the complete formula is small.
    let few_words = problem.words.len() <= 4 * problem.size().min(100);
    let is_small = problem.size() - problem.may_dump() <= COMPLETE_UP_TO || few_words;
    let is_roomy = Room::new(problem, false).area() >= 3 * problem.size();
    if is_small && Recipe::links_give_solutions(problem) {
        Recipe::complete(problem)
    } else if !is_small && is_roomy && problem.has_only(super::shapes::RULES) {
        shapes(problem, seed)
    } else if estimate(problem, &Recipe::complete(problem)) <= MODEST_CLAUSES {
        Recipe::complete(problem)
    } else {
        cells_within(problem, MODEST_CLAUSES, seed)
    }
}

fn shapes(problem: &Problem, seed: u64) -> Recipe {
    // A hand with few words fits fewer shapes, but each shape costs less.
    let cells = SHAPE_CELLS * (PLENTY_OF_WORDS / problem.words.len().max(1)).clamp(1, 8);
    Recipe::Shapes {
        shapes: cells.div_ceil(problem.size().max(1)),
        words_a_slot: WORDS_A_SLOT,
        seed,
    }
}

/// The formula of cells, narrowed as far as it takes to stay near `clauses`.
pub fn cells_within(problem: &Problem, clauses: u64, seed: u64) -> Recipe {
    let whole = estimate(problem, &Recipe::CELLS);
    if whole <= clauses {
        return Recipe::CELLS;
    }
    let side = 2 * problem.size().isqrt();
    let is_boxed = Room::new(problem, false).area() < usize::MAX;
    let reach = if problem.has_standing_tiles() {
        Some(side / 2 + 1)
    } else {
        Some(side).filter(|_| !is_boxed)
    };
    let near = estimate(
        problem,
        &Recipe::Cells {
            break_symmetry: true,
            sample: None,
            reach,
        },
    );
    let words = (problem.words.len() as u64 * clauses / near.max(1)) as usize;
    Recipe::Cells {
        break_symmetry: true,
        sample: (near > clauses).then_some((words, seed)),
        reach,
    }
}

/// The problem with about so many words that suit the rack, short ones first, and those already on the table.
pub fn sampled(problem: &Problem, sample: Option<(usize, u64)>) -> Problem {
    let Some((mut count, seed)) = sample else {
        return problem.clone();
    };
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let affinity = Affinity::new(problem.words.iter(), &problem.rack.wanted());
    let mut words = Vec::new();
    for length in 2..=problem.words.longest() {
        let drawn = affinity.sample(length, count / 2, &mut rng, |_| true);
        count -= drawn.len();
        words.extend(drawn);
    }
    let on_table: Vec<_> = problem
        .table()
        .runs()
        .map(|run| run.1)
        .filter(|word| problem.words.contains(word))
        .collect();
    problem.narrowed_to(words.into_iter().chain(on_table.iter().map(Vec::as_slice)))
}
